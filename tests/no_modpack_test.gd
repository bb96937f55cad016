extends "support/suite.gd"
## server: without modpack


func test_the_cause_and_the_fix_are_on_screen():
	await start_game("lost", ["--view", "overseer"])
	await until(
		"a notice shows", func(): return game.notice.get_node("%Action").is_visible_in_tree()
	)
	equal(game.notice.get_node("%Title").text, "This server has no Overseer modpack", "the cause")
	check("mods folder" in game.notice.get_node("%Text").text, "the fix")
	InputSimulator.press(KEY_ESCAPE)
	check(not game.notice.visible and not view.is_open(), "the game goes on in first person")


func test_the_cause_is_known_in_any_language():
	var chat = record(session.chat_received)
	var causes = record(game.view.opener.refused)
	session.language = "de"
	await join(session, "verloren")
	await until("the view is refused", func(): return "no_modpack" in causes)
	check("-!- Ungültiger Befehl: overseer" in chat, "the server's words")


func test_the_example_script_fails_with_the_cause():
	var output = []
	var flags = ["--headless", "--path", ProjectSettings.globalize_path("res://"), "--script"]
	flags.append("res://addons/overseer/examples/headless.gd")
	var code = OS.execute("timeout", ["60", OS.get_executable_path()] + flags, output, true)
	check(
		code == 1 and "has no Overseer modpack" in output[0], "it ends with %d: %s" % [code, output]
	)
