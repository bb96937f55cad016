class_name Options
extends RefCounted
## The game's command line: the arguments after Godot's own `--`.

const VIEWS: PackedStringArray = ["first-person", "overseer", "cavalier", "operator"]
const PATH_FLAGS: PackedStringArray = [
	"--world",
	"--password-file",
	"--texture-pack",
	"--settings",
	"--screenshot",
	"--stats",
	"--capture",
	"--demo"
]
const MODPACK_FLAGS: Dictionary[String, int] = {
	"--modpack": LuantiLocalServer.MODPACK_ADD, "--no-modpack": LuantiLocalServer.MODPACK_SKIP
}
const DEFAULT_PORT: int = 30000
const MAX_PASSWORD_BYTES: int = 4096
const SHORTEST_RANGE: int = OverseerSettingDefinitions.SHORTEST_RANGE
const LONGEST_RANGE: int = OverseerSettingDefinitions.LONGEST_RANGE
const HELP: String = """With no flag, the menu opens.

--world DIR                Serve and join a local world
--modpack, --no-modpack    Add the modpack to that world without asking; or play without it
--address HOST --port N    Join a server. Needs --name
--name NAME                The player. A new name is registered
--password-file FILE       A file that holds the player's password
--view VIEW                first-person, overseer, cavalier or operator
--embark                   Found a fortress without asking, if there is none
--vr, --no-vr              Start in VR or say what is missing; or stay on the desktop
--texture-pack DIR         Textures that replace the server's. May be repeated
--language CODE            The language, such as de
--range NODES              How far to see, from 32 to 512
--settings FILE            Where the settings are kept
--quit-after SECONDS       Leave that long after joining
--screenshot FILE.png      On leaving, save the window
--stats FILE.json          On leaving, save the counters
--capture FILE.tres        On leaving, save the planning view's level for the editor
--demo DIR                 Plan a tunnel unattended, and save pictures in DIR"""

## The folder of a local world to serve and join, instead of an address.
var world: String = ""
var modpack_use: int = LuantiLocalServer.MODPACK_IF_AGREED
var address: String = ""
var port: int = DEFAULT_PORT
var player_name: String = ""
var password: String = ""
var view: String = "first-person"
var embark: bool = false
## Folders of textures that replace the server's, the first foremost.
var texture_packs: PackedStringArray = []
## Empty for the session's own choice.
var language: String = ""
## In nodes, or 0 for the saved setting.
var view_range: int = 0
## Where the settings are kept. Empty for nowhere.
var settings_file: String = "user://settings.json"
## Seconds from joining to leaving, or less than zero to stay.
var quit_after: float = -1.0
var screenshot: String = ""
var stats: String = ""
var capture: String = ""
var demo_folder: String = ""
var wants_help: bool = false
## Why the arguments cannot be used, or empty.
var error: String = ""


func _init(arguments: PackedStringArray) -> void:
	var index: int = 0
	while index < arguments.size() and error.is_empty():
		var flag: String = arguments[index]
		index += 1
		if flag == "--embark":
			embark = true
		elif flag in MODPACK_FLAGS:
			if modpack_use not in [LuantiLocalServer.MODPACK_IF_AGREED, MODPACK_FLAGS[flag]]:
				error = "--modpack and --no-modpack cannot be used together."
			modpack_use = MODPACK_FLAGS[flag]
		elif flag == "--help":
			wants_help = true
		elif flag in ["--vr", "--no-vr"]:
			# The addon has acted on these already.
			continue
		elif index == arguments.size():
			error = "%s needs a value." % flag
		else:
			_take(flag, arguments[index])
			index += 1
	if error.is_empty() and not address.is_empty():
		if not world.is_empty():
			error = "--world and --address cannot be used together."
		elif player_name.is_empty():
			error = "--address needs --name."


## Whether they name somewhere to go. If not, the menu opens.
func has_destination() -> bool:
	return not world.is_empty() or not address.is_empty()


func destination() -> Destination:
	var named: Destination = Destination.new()
	named.title = Destination.written(address, port) if world.is_empty() else world.get_file()
	named.world = world
	named.modpack_use = modpack_use
	named.address = address
	named.port = port
	named.player_name = player_name
	named.password = password
	return named


## Keeps only what is meant for the whole run, and not for its first world.
func forget_destination() -> void:
	world = ""
	address = ""
	player_name = ""
	password = ""
	view = VIEWS[0]
	embark = false


## Whether nobody is there to read a failure on the screen.
func is_unattended() -> bool:
	return quit_after >= 0.0 or not demo_folder.is_empty()


func _take(flag: String, value: String) -> void:
	if flag in PATH_FLAGS and not value.is_empty() and value.is_relative_path():
		# Godot has moved to its own folder by now.
		value = OS.get_environment("PWD").path_join(value)
	match flag:
		"--world":
			world = value.simplify_path()
		"--address":
			address = value
		"--port":
			port = value.to_int()
			_require(value.is_valid_int(), flag, "a whole number")
		"--name":
			player_name = value
		"--password-file":
			_read_password(value)
		"--view":
			view = value
			_require(value in VIEWS, flag, " or ".join(VIEWS))
		"--texture-pack":
			texture_packs.append(value)
			_require(DirAccess.dir_exists_absolute(value), flag, "a folder, and %s is none" % value)
		"--language":
			language = value
		"--range":
			view_range = value.to_int()
			var is_allowed: bool = view_range >= SHORTEST_RANGE and view_range <= LONGEST_RANGE
			var wanted: String = "%d to %d nodes" % [SHORTEST_RANGE, LONGEST_RANGE]
			_require(value.is_valid_int() and is_allowed, flag, wanted)
		"--settings":
			settings_file = value
		"--quit-after":
			quit_after = value.to_float()
			_require(value.is_valid_float() and quit_after >= 0.0, flag, "a number of seconds")
		"--screenshot":
			screenshot = value
		"--stats":
			stats = value
		"--capture":
			capture = value
			_require(value.get_extension() in ["tres", "res"], flag, "a file that ends in .tres")
		"--demo":
			demo_folder = value
			# The demo presses the default keys.
			settings_file = ""
		_:
			error = "%s is not an option. See --help." % flag


func _require(holds: bool, flag: String, wanted: String) -> void:
	if not holds:
		error = "%s takes %s." % [flag, wanted]


func _read_password(path: String) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	if file == null:
		error = "Cannot read %s: %s." % [path, error_string(FileAccess.get_open_error())]
	elif file.get_length() > MAX_PASSWORD_BYTES:
		error = "%s is over %d bytes: too long for a password." % [path, MAX_PASSWORD_BYTES]
	else:
		password = file.get_line()
