extends SceneTree
## Has three cells dug, and waits until that is done.


func _initialize() -> void:
	var session: GoannaSession = GoannaSession.new()
	var view: OverseerView = OverseerView.new()
	view.session = session
	root.add_child(session)
	root.add_child(view)
	for trouble: Signal in [session.failed, view.blocked]:
		trouble.connect(_give_up)

	var port: int = OS.get_environment("OVERSEER_PORT").to_int()
	session.connect_to_server("127.0.0.1", port if port > 0 else 30000, "scribe", "")
	session.send_chat("/embark")  # Commands wait until the session is playing.
	session.send_chat("/overseer")
	while not view.is_live():
		await view.changed

	var body: Vector3i = Vector3i(session.get_body_position().round())
	view.step_level(-4)
	view.select_tool("dig")
	view.pick(body.x + 4, body.z + 4)
	view.pick(body.x + 6, body.z + 4)
	view.submit()
	var reply: Array = await view.replied
	if not reply[0]:
		return _give_up(reply[1])
	var plan: Dictionary = await view.plan_finished
	print("Workers dug %d cells." % plan.done)
	quit()


func _give_up(reason: String) -> void:
	printerr(reason)
	quit(1)
