extends "support/suite.gd"
## setting: enable_mod_channels = false


func says_why():
	await until(
		"a notice shows", func(): return game.notice.get_node("%Action").is_visible_in_tree()
	)
	equal(game.notice.get_node("%Title").text, "Mod channels are switched off", "the cause")
	check("enable_mod_channels = true" in game.notice.get_node("%Text").text, "the fix")
	InputSimulator.press(KEY_ESCAPE)
	check(not game.notice.visible and not view.is_open(), "the game goes on in first person")


func test_our_modpack_says_why():
	await start_game("mute", ["--view", "overseer"])
	await says_why()


func test_a_server_that_grants_a_channel_anyway_is_found_out():
	var grant = "player:hud_add({type = 'text', name = 'dorfcraft:overseer', text = arg})"
	await lua(grant, "dorfcraft:o:" + "a".repeat(32))
	await says_why()
