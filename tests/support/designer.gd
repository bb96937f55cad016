extends RefCounted
## A throw-away project that has only the addon and one scene, run as its designer would run it.

const PROJECT := """config_version=5
[application]
run/main_scene="res://main.tscn"
[display]
window/size/viewport_width=160
window/size/viewport_height=120
[rendering]
renderer/rendering_method="mobile"
"""
const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
[node name="Headset" type="OverseerHeadset" parent="."]
"""
const WHEN_PRESENT := "[overseer]\nvr/start_when_present=true\n"

var folder := OS.get_environment("OVERSEER_CACHE").path_join("designer")


func _init():
	var here = get_script().resource_path.get_base_dir()
	for part in ["addons", ".godot"]:
		DirAccess.make_dir_recursive_absolute(folder.path_join(part))
	var addon = ProjectSettings.globalize_path("res://addons/overseer")
	DirAccess.open(folder).create_link(addon, folder.path_join("addons/overseer"))
	_write(".godot/extension_list.cfg", "res://addons/overseer/overseer.gdextension\n")
	_write("main.tscn", SCENE)
	_write("main.gd", FileAccess.get_file_as_string(here.path_join("designer_scene.gd")))


## What the scene reports, with the `output` and the exit `code`. `settings` go in project.godot.
func run(settings, flags = [], environment = []):
	_write("project.godot", PROJECT + settings)
	var result = launch(folder, flags, environment + ["XDG_DATA_HOME=" + folder.path_join(".data")])
	var report = RegEx.create_from_string("REPORT (.*)").search(result.output)
	if report == null:
		printerr(result.output)
	return result.merged(JSON.parse_string(report.get_string(1)) if report != null else {})


static func launch(project, flags, environment):
	var output = []
	var godot = [OS.get_executable_path(), "--audio-driver", "Dummy", "--path", project]
	var code = OS.execute("env", environment + godot + flags, output, true)
	return {"code": code, "output": "".join(output)}


## The lines that tell of an error, or of XR at all.
static func noise(output):
	var pattern = RegEx.create_from_string("(?m)^.*(ERROR|OpenXR|\\bVR\\b).*$")
	var lines = pattern.search_all(output).map(func(found): return found.get_string())
	return lines.filter(func(line): return not line.begins_with("REPORT"))


func _write(file, text):
	FileAccess.open(folder.path_join(file), FileAccess.WRITE).store_string(text)
