extends "support/world_suite.gd"
## Local worlds from the menu and from the command line, and every way in which their server ends.

const OWN_PASSWORD := "my own words"
const RULES := """return {
	core.settings:get_bool('creative_mode'), core.settings:get_bool('enable_damage'),
	core.get_mapgen_setting('mg_name'), core.get_mapgen_setting('seed')}"""

var world := worlds_folder.path_join("my-world-1")
var saves := 0


func check_saves(what):
	var text = FileAccess.get_file_as_string(world.path_join("xtask/server.log"))
	check("farewell: saved %d times" % saves in text, "the world was saved on " + what)


func test_a_new_world_is_made_as_chosen_and_cancel_stops_its_server():
	await launch()
	await has_games()
	check(part(front.worlds, "Empty").visible, "there are no worlds yet")
	await press(KEY_ENTER)
	await press(KEY_BACKSPACE)
	await press(KEY_ENTER)
	equal(text_of(front.form, "Error"), "Give the world a name.", "with no name")
	await type("My world")
	await fill(part(front.form, "Seed"), " 0x10 ")
	await click(part(front.form, "Mapgen").button("flat"))
	await click(part(front.form, "Creative").button(true))
	await click(part(front.form, "Damage").button(false))
	InputSimulator.click(await reach(part(front.form, "Submit")))
	equal(notice_text(), "Opening My world\nStarting the server…", "the progress")
	InputSimulator.press(KEY_ESCAPE)
	await at_menu()
	add_mod("mods/probe", world)
	add_mod("support/farewell", world)
	await press(KEY_ENTER)
	await plays()
	equal(await lua(RULES), [true, false, "flat", "16"], "the rules, the mapgen and the seed")
	check(await lua("return core.get_modpath('fortress') ~= nil"), "the modpack is in")
	check(await lua("return core.check_player_privs(player, 'privs')"), "the player runs the world")


func test_the_server_is_private():
	var code = "return {core.settings:get('bind_address'), core.settings:get('server_announce')}"
	equal(await lua(code), ["127.0.0.1", "false"], "the address and announcing")
	var stranger = new_session()
	var failures = record(stranger.failed)
	stranger.connect_to_server("127.0.0.1", game.server.get_port(), "stranger", "a guess")
	await until("a stranger is refused", func(): return not failures.is_empty())
	equal(failures, ["Wrong password for this name."], "the refusal")
	stranger.free()
	var key = FileAccess.get_file_as_string(world.path_join("xtask/password"))
	equal(files_holding(key, world), ["luanti.conf", "password"], "files with the key")
	equal(FileAccess.get_unix_permissions(world.path_join("xtask")) & 0x1FF, 0x1C0, "their folder")
	for what in ["cmdline", "environ"]:
		var file = FileAccess.open(
			"/proc/%d/%s" % [game.server.get_process_id(), what], FileAccess.READ
		)
		var bytes = file.get_buffer(1 << 20).hex_encode()
		check(not bytes.is_empty() and key.to_utf8_buffer().hex_encode() not in bytes, what)


func test_an_open_world_is_not_opened_twice():
	var second = LuantiLocalServer.new()
	root.add_child(second)
	var failures = record(second.failed, 3)
	second.start(world, "", "")
	await until("it is refused", func(): return not failures.is_empty())
	check("is open in another run" in failures[0][0], "the reason")
	second.free()


func test_leaving_saves_and_the_rules_can_be_changed():
	var pid = game.server.get_process_id()
	await lua("player:get_inventory():set_stack('main', 9, 'default:mese 3')")
	await leave()
	saves += 1
	check(has_ended(pid), "the server has gone before the menu shows")
	var said = read(world.path_join("xtask/server.log"))
	check("Shutting down" in said and "got SIG" not in said, "no signal stopped it")
	await click(front.worlds.row(world).side)
	await type("Renamed")
	await click(part(front.form, "Creative").button(false))
	await click(part(front.form, "Damage").button(true))
	await click(part(front.form, "Submit"))
	equal(text_of(front.worlds.row(world), "Title"), "Renamed", "the name")
	await press_pad(JOY_BUTTON_A)
	await plays()
	check_saves("leaving")
	equal(await lua(RULES), [false, true, "flat", "16"], "the rules, the mapgen and the seed")
	var code = "return player:get_inventory():get_stack('main', 9):to_string()"
	equal(await lua(code), "default:mese 3", "what the same player carried")


func test_a_dead_server_shows_its_cause_and_starts_again():
	tell("core.after(0, error, 'The roof fell in')")
	await fails_with("Renamed is not running")
	check("The roof fell in" in notice_text() and "server.log" in notice_text(), "the rest")
	saves += 1
	await press(KEY_ENTER)
	await plays()
	check_saves("a Lua error")
	send_signal("KILL", game.server.get_process_id())
	await fails_with("SIGKILL")
	await press(KEY_ESCAPE)
	await at_menu()


func test_a_world_that_cannot_start_says_why():
	var broken = worlds_folder.path_join("broken")
	write(broken.path_join("world.mt"), "gameid = no_such\n")
	await launch()
	await has_games()
	check("not installed" in text_of(front.worlds.row(broken), "Detail"), "the list warns")
	await open_world(broken)
	await press(KEY_ENTER)
	await fails_with("has no game `no_such`")
	write(broken.path_join("world.mt"), "gameid = minetest\n")
	write(broken.path_join("worldmods/bad/init.lua"), "error('A mod is broken')")
	await press(KEY_ENTER)
	await fails_with("A mod is broken")


func test_a_players_own_password_is_never_written_down():
	var file = OS.get_environment("OVERSEER_CACHE").path_join("password")
	write(file, OWN_PASSWORD + "\n")
	await launch(["--world", world, "--name", "Bo", "--password-file", file])
	await plays()
	equal(await lua("return player:get_player_name()"), "Bo", "the player")
	equal(files_holding(OWN_PASSWORD, world), [], "files with the password")
	await leave()
	saves += 1
	await open_world(world)
	await plays()
	equal(await lua("return player:get_player_name()"), "overseer", "the menu's player")
	await launch(["--world", world, "--name", "Bo"])
	await fails_with("--password-file")
	await launch()
	saves += 2


func test_the_world_is_saved_however_the_game_ends():
	var previous = "freeing the scene"
	for ending in ["quit", "close", "TERM", "KILL", "ABRT"]:
		var player = start_other_game(ending, ["--world", world])
		var said = await says(player, "server (\\d+)\\n")
		if said == null:
			OS.kill(player.pid)
			return
		check_saves(previous)
		if ending == ending.to_upper():
			send_signal(ending, player.pid)
		await ends(player)
		await until("its server ends", has_ended.bind(said.get_string(1).to_int()), 60.0)
		saves += 1
		previous = ending
	game.server.start(world, "", "")
	await plays()
	check_saves(previous)
