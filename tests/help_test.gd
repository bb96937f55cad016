extends "support/checks.gd"
## Each class's help has an example that compiles, and no name of the addon's is a general one.
## server: none

const PREFIXES := ["Overseer", "Luanti", "Fabric"]
## These are specific enough, or are in the manual's examples and in users' files.
const OTHER_NAMES := [
	"CavalierView",
	"EntityRenderer",
	"GoannaSession",
	"OperatorRig",
	"SandboxedBehaviour",
	"SavedObservation",
	"SkyRenderer",
]


func sources_in(folder):
	var text = ""
	for file in DirAccess.get_files_at(folder):
		text += FileAccess.get_file_as_string(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		text += sources_in(folder.path_join(inner))
	return text


func classes():
	var is_ours = func(title): return ClassDB.class_get_api_type(title) == ClassDB.API_EXTENSION
	return Array(ClassDB.get_class_list()).filter(is_ours)


func test_each_class_has_an_example_that_compiles():
	var source = sources_in(get_script().resource_path.get_base_dir() + "/../rust/godot/src")
	var pattern = RegEx.create_from_string(
		"```gdscript\n((?:///.*\n)+?)/// ```\n(?:#.*\n)+.*struct (\\w+)"
	)
	var examples = {}
	for found in pattern.search_all(source):
		examples[found.get_string(2)] = found.get_string(1).replace("/// ", "    ")
	for kind in ["method", "property"]:
		ProjectSettings.set_setting("debug/gdscript/warnings/unsafe_%s_access" % kind, 2)
	await process_frame
	for title in classes():
		var script = GDScript.new()
		script.source_code = "extends Node\nfunc _ready():\n" + examples.get(title, "")
		check(title in examples and script.reload() == OK, title + "'s example")


func test_no_global_name_is_one_that_a_game_would_want():
	var names = classes()
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/overseer/"):
			names.append(entry["class"])
	check(names.size() > 60, "scripts are among them")
	var is_general = func(title):
		return title not in OTHER_NAMES and not PREFIXES.any(title.begins_with)
	equal(names.filter(is_general), [], "general names")
