extends "support/world_suite.gd"
## What a local world's server is told: by the player's files, by us, and through Flatpak.
## server: without modpack

const OPEN_UP := """
bind_address = 0.0.0.0
port = 1
server_announce = true
default_password =
name = thief
"""
const PLAYERS := (
	"\ufeffmine=player's\r\n  both =  player's \r\ncreative_mode = true\r\n"
	+ 'noise = {\r\n\tseed = 3\r\n}\r\npoem = """\r\none\r\ntwo\r\n"""\r\n'
	+ "max_block_send_distance = 2\r\n"
)
const WORLDS := "\ufeffboth = world's\r\nsecure.enable_security = false\r\n"
## It passes on only the world that it is given, as the sandbox would, and has its own user folder.
const FLATPAK := """#!/bin/sh
shift
while [ "$1" != org.luanti.luanti ]; do granted="$granted $1"; shift; done
shift
for word; do
	if [ "$last" = --world ]; then
		case "$granted" in *"--filesystem=$word:rw"*) ;; *) exit 1 ;; esac
	fi
	last=$word
done
export MINETEST_USER_PATH='%s' LUANTI_USER_PATH='%s'
exec '%s' "$@"
"""

var world := worlds_folder.path_join("own-1")
var worlds_file := world.path_join("overseer.conf")
var user_folder := scratch.path_join("luanti")
var players_file := user_folder.path_join("minetest.conf")


func settings(keys):
	var code = "for i, key in ipairs(arg) do arg[i] = core.settings:get(key) or '' end return arg"
	return await lua(code, keys)


func test_a_world_takes_the_players_settings_and_its_own_but_stays_private():
	OS.unset_environment("OVERSEER_LUANTI_CONF")
	for variable in ["MINETEST_USER_PATH", "LUANTI_USER_PATH"]:
		OS.set_environment(variable, user_folder)
	await launch()
	await has_games()
	part(front, "Local").create_world({"name": "Own", "game": "minetest", "mapgen": "singlenode"})
	add_mod("mods/probe", world)
	write(user_folder.path_join("mods/pack/modpack.conf"), "")
	write(user_folder.path_join("mods/pack/extra/mod.conf"), "name = extra\ndepends = default")
	write(user_folder.path_join("mods/pack/extra/init.lua"), "core.extra = core.is_singleplayer()")
	write(world.path_join("world.mt"), read(world.path_join("world.mt")) + "load_mod_extra = true")
	write(players_file, PLAYERS + OPEN_UP)
	write(worlds_file, WORLDS + OPEN_UP)
	var written = [players_file, worlds_file].map(FileAccess.get_md5)
	await launch(["--world", world, "--range", "32"])
	await plays()
	equal(await settings(["mine", "both", "poem"]), ["player's", "world's", "one\ntwo"], "values")
	equal(await lua("return core.settings:get_np_group('noise').seed"), 3.0, "a group")
	var kept = ["bind_address", "server_announce", "name", "creative_mode"]
	equal(await settings(kept), ["127.0.0.1", "false", "overseer", "false"], "what is ours to set")
	equal(await settings(["secure.enable_security"]), ["true"], "the mods' sandbox")
	await lua("core.settings:set('mine', 'changed') core.settings:write()")
	equal([players_file, worlds_file].map(FileAccess.get_md5), written, "the two files")


func test_single_player_defaults_hold_and_the_player_is_still_the_administrator():
	check(await lua("return core.registered_nodes['tnt:tnt'] ~= nil"), "there is TNT")
	equal(await lua("return core.extra"), true, "what an installed mod was told")
	check(await lua("return core.check_player_privs(player, 'server')"), "the administrator")
	var code = "core.set_player_password('guest', '') return core.get_player_privs('guest').privs"
	equal(await lua(code), null, "another name's right to grant")


func test_the_view_range_sets_how_far_the_server_goes():
	await freeze_body()
	var code = """
		player:set_pos(vector.new(8, 8, 8))
		player:set_look_horizontal(0)
		player:set_look_vertical(0)
		player:set_fov(20)
	"""
	await lua(code)
	game.settings.override("view_range", 272.0)
	code = "return core.get_node(vector.new(8, 8, 250)).name == 'air'"
	await until("the map is made past Luanti's usual limit", func(): return await lua(code), 120.0)
	await lua("core.set_node(vector.new(8, 8, 250), {name = 'default:stone'})")
	var is_sent = func(): return session.get_node_name(Vector3i(8, 8, 250)) == "default:stone"
	await until("it is sent", is_sent, 120.0)
	await leave()


func test_a_file_that_cannot_be_used_is_named():
	write(worlds_file, "a = 1\nnoise = {\nseed = 3\n")
	await open_world(world)
	await fails_with("overseer.conf: the value that starts on line 2 has no closing }")
	DirAccess.remove_absolute(worlds_file)


func test_luanti_is_found_in_flatpak_with_its_own_settings():
	var sandbox = scratch.path_join("sandbox")
	var programs = scratch.path_join("bin")
	var launcher = scratch.path_join("flatpak/exports/bin/org.luanti.luanti")
	var luanti = OS.get_environment("LUANTI_SERVER")
	write(programs.path_join("flatpak"), FLATPAK % [sandbox, sandbox, luanti])
	write(launcher, '#!/bin/sh\nexec flatpak run org.luanti.luanti "$@"\n')
	write(sandbox.path_join("minetest.conf"), "mine = Flatpak's\n")
	DirAccess.rename_absolute(user_folder.path_join("mods"), sandbox.path_join("mods"))
	for program in [programs.path_join("flatpak"), launcher]:
		FileAccess.set_unix_permissions(program, 0x1C0)
	OS.set_environment("PATH", programs + ":" + OS.get_environment("PATH"))
	OS.set_environment("LUANTI_SERVER", "org.luanti.luanti")
	OS.set_environment("FLATPAK_USER_DIR", scratch.path_join("flatpak"))
	await launch(["--world", world])
	await plays()
	equal(await settings(["mine"]), ["Flatpak's"], "the setting")
	await leave()
