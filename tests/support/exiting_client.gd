extends SceneTree
## The real game on its command line's world. It says when it plays, and ends as `ENDING` says.


func _initialize():
	Engine.max_fps = 60
	var game = load("res://game/game.tscn").instantiate()
	root.add_child(game)
	await process_frame
	game.server.failed.connect(quit.bind(1).unbind(3))
	while game.session.get_state() != GoannaSession.STATE_PLAYING:
		await game.session.state_changed
	printerr("server ", game.server.get_process_id())
	match OS.get_environment("ENDING"):
		"quit":
			InputSimulator.press(KEY_ESCAPE)
			game.menu.pause.get_node("%Quit").grab_focus()
			InputSimulator.press(KEY_ENTER)
		"close":
			root.close_requested.emit()
