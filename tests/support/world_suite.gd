extends "menu_suite.gd"
## For suites about local worlds: their files, and other programs that open them.

const StockServer := preload("stock_server.gd")
const STOCK_SETTINGS := """
mg_name = flat
mg_flags = light, biomes, nocaves, nodungeons, nodecorations, noores
"""

var tests := (get_script() as Script).resource_path.get_base_dir()
var scratch := OS.get_environment("OVERSEER_CACHE")

var _outputs := 0


func add_mod(source, folder):
	var copy = folder.path_join("worldmods").path_join(source.get_file())
	DirAccess.make_dir_recursive_absolute(copy)
	for file in ["init.lua", "mod.conf"]:
		DirAccess.copy_absolute(tests.path_join(source).path_join(file), copy.path_join(file))


func write(path, text):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func read(path):
	return FileAccess.get_file_as_string(path)


## The names of a folder's files and folders, in order.
func names_in(folder):
	var names = DirAccess.get_files_at(folder) + DirAccess.get_directories_at(folder)
	names.sort()
	return Array(names)


func open_world(folder):
	await click(front.worlds.row(folder).button)


## Whether a process has ended, even if nobody has collected it yet.
func has_ended(pid):
	var file = FileAccess.open("/proc/%d/stat" % pid, FileAccess.READ)
	return file == null or not RegEx.create_from_string("\\) [^ZX]").search(file.get_line())


func send_signal(signal_name, pid):
	OS.execute("sh", ["-c", "kill -%s %d" % [signal_name, pid]])


## Starts a program that has no input and ends with us. Gives its `pid` and its `output` file.
func start_program(command):
	_outputs += 1
	var output = scratch.path_join("output%d" % _outputs)
	write(output, "")
	var start = 'ulimit -c 0; exec setpriv --pdeathsig TERM "$@" </dev/null >"$0" 2>&1'
	return {"pid": OS.create_process("sh", ["-c", start, output] + command), "output": output}


## Waits until a program has printed a match, and returns that.
func says(program, pattern):
	var find = func(): return RegEx.create_from_string(pattern).search(read(program.output))
	if not await until("a program says " + pattern, func(): return find.call() != null, 120.0):
		printerr(read(program.output))
	return find.call()


## Returns its exit code.
func ends(program):
	await until("a program ends", func(): return not OS.is_process_running(program.pid), 60.0)
	return OS.get_process_exit_code(program.pid)


func end_program(program):
	send_signal("TERM", program.pid)
	return await ends(program)


## Starts Luanti on a world as its host would. The program also has a `port`.
func start_stock_server(folder):
	var settings = scratch.path_join("stock.conf")
	var free_port = StockServer.write_settings(settings, STOCK_SETTINGS)
	var luanti = OS.get_environment("LUANTI_SERVER")
	var help = []
	OS.execute(luanti, ["--help"], help)
	var command = [luanti, "--world", folder, "--config", settings, "--logfile", ""]
	if "  --server " in help[0]:
		command.append("--server")
	return start_program(command).merged({"port": free_port})


## Starts the real game in another process, on a world. `ending` is as `exiting_client.gd` takes it.
func start_other_game(ending, flags):
	var command = ["env", "ENDING=" + ending, OS.get_executable_path(), "--headless", "--path"]
	command += [ProjectSettings.globalize_path("res://"), "--script"]
	command += [tests.path_join("support/exiting_client.gd"), "--", "--settings", ""]
	return start_program(command + flags)
