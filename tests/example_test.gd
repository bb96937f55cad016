extends SceneTree
## Plans three cells and waits until they are dug, with nothing but the addon.
## setting: labour_speed = 6


func _initialize():
	var session = GoannaSession.new()
	var view = OverseerView.new()
	view.session = session
	root.add_child(session)
	root.add_child(view)
	session.failed.connect(give_up)
	view.blocked.connect(give_up)
	view.closed.connect(give_up)

	var port = OS.get_environment("OVERSEER_PORT").to_int()
	session.connect_to_server(OS.get_environment("OVERSEER_ADDRESS"), port, "ana", "")
	session.send_chat("/embark")  # Commands wait until the session is playing.
	session.send_chat("/overseer")
	while not view.is_live():
		await view.changed

	var body = Vector3i(session.get_body_position().round())
	view.step_level(-4)
	view.select_tool("dig")
	view.pick(body.x + 4, body.z + 4)
	view.pick(body.x + 6, body.z + 4)
	view.submit()
	while view.inspect(body.x + 6, body.z + 4).get("node") != "air":
		await view.changed

	view.closed.disconnect(give_up)
	print("1 passed, 0 failed")
	quit()


func give_up(reason):
	printerr(reason)
	quit(1)
