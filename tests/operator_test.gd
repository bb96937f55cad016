extends "support/yard_suite.gd"
## The operator's camera over a real fortress: the positions, the keys, planning and Follow.
## setting: mg_name = singlenode
## setting: fortress_sight_range = 24

var rig: OperatorRig
var camera: Camera3D


func until_camera_at(offset, what):
	var is_there = func():
		return (camera.global_position - rig.global_position).distance_to(offset) < 0.001
	await until("the camera is %s" % what, is_there)


func until_following(what, position):
	var is_there = func(): return view.get_focus().distance_to(position) < 0.05
	await until("the focus is " + what, is_there, WORK_SECONDS)


func put_guest(x, y, z):
	await lua("core.get_player_by_name('guest'):set_pos(vector.new(unpack(arg)))", [x, y - 0.5, z])


func test_the_cameras_come_in_turn():
	await found_yard()
	rig = game.observer.rig
	camera = game.observer.get_node("OperatorRig/CameraPivot/SpringArm3D/Camera3D")
	InputSimulator.press(KEY_C)
	equal([view.projection, view.camera], [OverseerView.PROJECTION_CAVALIER, null], "the second")
	await click(ui.cameras.get_node("%Camera"))
	equal(view.camera, camera, "the third")


func test_it_stands_where_it_is_computed_to():
	await until_camera_at(Vector3(0, 32.798, 22.897), "south of the rig")
	equal([camera.projection, camera.size], [Camera3D.PROJECTION_ORTHOGONAL, 40.0], "the start")
	var tool = view.get_tool()
	InputSimulator.press(KEY_E)
	await until_camera_at(Vector3(22.897, 32.798, 0), "east of the rig")
	equal([rig.get_heading(), view.get_tool()], ["west", tool], "the heading and the tool")
	InputSimulator.press(KEY_Q)
	InputSimulator.press(KEY_Q)
	await until_camera_at(Vector3(-22.897, 32.798, 0), "west of the rig")
	for notch in 4:
		InputSimulator.click(Vector2(640, 400), MOUSE_BUTTON_WHEEL_UP)
	await until_camera_at(Vector3(-22.897, 32.798, 0) / 2, "half as far")
	equal([camera.size, rig.arm.spring_length], [20.0, 20.0], "the size and the arm")
	InputSimulator.press(KEY_TAB)
	await settle()
	equal(camera.projection, Camera3D.PROJECTION_PERSPECTIVE, "the projection after Tab")
	check(root.gui_get_focus_owner() == null, "Tab leaves the panels alone")


func test_forward_is_up_the_picture_and_keeps_the_height():
	var before = rig.global_position
	InputSimulator.hold(KEY_W, true)
	await until("the rig moves east", func(): return rig.global_position.x > before.x + 0.5)
	InputSimulator.hold(KEY_W, false)
	var moved = rig.global_position - before
	check(moved.y == 0.0 and absf(moved.z) < 0.01, "it moves along x alone: %s" % moved)


func test_a_dig_is_planned_from_it():
	await lua("probe.fill(6, 0, -6, 7, 1, -6, 'default:dirt')")
	await survey(4, -6)
	view.jump_to(Vector3i(5, 0, -6))
	await until(
		"the mound is seen", func(): return view.inspect(6, -6).get("node") == "default:dirt"
	)
	await plan("dig", Vector2i(6, -6), Vector2i(7, -6))
	var dug = "core.get_node(vector.new(%d, 0, -6)).name == 'air'"
	await server_until("it is dug", dug % 6 + " and " + dug % 7)


func test_it_follows_a_worker():
	var is_taken = func():
		# Once the diggers have walked off, our own body may be the nearest.
		if rig.get_followed_name() in ["", "ana"]:
			InputSimulator.press(KEY_F)
		return rig.get_followed_name() not in ["", "ana"]
	await until("someone is followed", is_taken)
	var is_worker = """
		for _, record in ipairs(probe.fort.workers) do
			if record.name == arg then return true end
		end
	"""
	check(await lua(is_worker, rig.get_followed_name()), "a worker is followed")
	var zoom = rig.get_zoom()
	InputSimulator.press(KEY_E)
	InputSimulator.click(Vector2(640, 400), MOUSE_BUTTON_WHEEL_UP)
	equal([rig.get_heading(), rig.get_zoom()], ["east", zoom], "the heading and zoom in Follow")
	InputSimulator.press(KEY_ESCAPE)
	var left_at = view.get_focus()
	await settle()
	equal([rig.is_following(), view.is_open()], [false, true], "Follow and the view after Escape")
	equal(view.get_focus(), left_at, "where it stays")


func test_it_follows_a_player_across_levels_until_they_leave():
	var guest = await join(new_session(), "guest")
	await lua("core.get_player_by_name('guest'):set_armor_groups({immortal = 1})")
	await lua("probe.fill(-12, 0, -10, -12, 0, -10, 'default:stone')")
	await survey(-10, -8)
	await put_guest(-10, 0, -10)
	view.jump_to(Vector3i(-9, 0, -10))
	await until("the guest shows", shows_actor_at.bind(-10, -10), WORK_SECONDS)
	# Nobody is in sight while a new layer is on its way.
	var is_taken = func():
		await click(ui.cameras.get_node("%Follow"))
		return rig.is_following()
	await until("the button follows", is_taken, WORK_SECONDS)
	equal(text_of(ui.cameras, "Status"), "Following guest", "the line over the map")
	await until_following("on the guest", Vector3(-10, 0, -10))
	await put_guest(-12, 1, -10)
	await until_following("a level up", Vector3(-12, 1, -10))
	guest.disconnect_from_server()
	await until("Follow ends", func(): return not rig.is_following())
	await until_following("where it was", Vector3(-12, 1, -10))


func test_nobody_in_sight_is_nobody_to_follow():
	view.step_level(-12)
	await until("the level shows", view.is_live, WORK_SECONDS)
	var before = view.get_focus()
	InputSimulator.press(KEY_F)
	await settle()
	equal([rig.is_following(), view.get_focus()], [false, before], "Follow and the focus")
