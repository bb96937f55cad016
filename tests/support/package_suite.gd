extends "checks.gd"
## For suites that use what we ship as a stranger would: outside the checkout, in their own home.

const EMPTY_PROJECT := 'config_version=5\n[application]\nconfig/name="Empty"\n'
const PATIENCE_SECONDS := 300
const FAULTS := "ERROR|FAILED|leaked|panic"
## An editor that a script drives reports these of itself, with or without the addon.
const EDITOR_FAULTS := "ERROR(?!.*(RID allocations|current_window))|FAILED|panic"

var packages := OS.get_environment("OVERSEER_PACKAGES")
var home := OS.get_environment("OVERSEER_CACHE").path_join("a home")
var project := home.path_join("my project")


func write(file, contents):
	DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	var bytes = contents.to_utf8_buffer() if contents is String else contents
	FileAccess.open(file, FileAccess.WRITE).store_buffer(bytes)


## Drops the files' modes, as Godot's Asset Library does. Returns their names.
func unzip(package, folder):
	var archive = ZIPReader.new()
	equal(archive.open(packages.path_join(package)), OK, "opening " + package)
	for file in archive.get_files():
		write(folder.path_join(file), archive.read_file(file))
	return Array(archive.get_files())


## Gives the exit `code` and the `output`. `changes` are arguments of `env`.
func run(command, changes = []):
	var own = ["HOME=" + home]
	for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "OVERSEER_WORLDS"]:
		own = ["-u", variable] + own
	var unset = changes.filter(func(word): return "=" not in word)
	var output = []
	var words = unset + own + changes.filter(func(word): return "=" in word)
	words += ["timeout", str(PATIENCE_SECONDS)] + command
	return {"code": OS.execute("env", words, output, true), "output": "".join(output)}


func run_godot(flags):
	return run([OS.get_executable_path(), "--audio-driver", "Dummy", "--path", project] + flags)


## Checks that a run has ended well and quietly, and has said something.
func succeeded(what, result, words, pattern = FAULTS):
	var faults = RegEx.create_from_string(pattern).search(result.output)
	var is_well = result.code == 0 and faults == null and result.output.contains(words)
	return check(is_well, "%s ended with %d:\n%s" % [what, result.code, result.output])


## Runs one of the scripts in `tests/editor/`.
func run_checks(file, flags):
	var script = get_script().resource_path.get_base_dir().path_join("editor").path_join(file)
	var pattern = EDITOR_FAULTS if "--editor" in flags else FAULTS
	return succeeded(file, run_godot(flags + ["--script", script]), " passed, 0 failed", pattern)
