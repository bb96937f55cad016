extends "support/mock_server_suite.gd"
## What the view really draws, and the pointer, which only a display has.
## server: without modpack
## display: required


func colour_at(picture, x, z):
	return picture.get_pixelv(view.get_cell_position(x, z))


func test_each_kind_of_column_has_its_own_look():
	await start_game("painter")
	await lua("core.settings:set('time_speed', 0) core.set_timeofday(0.5)")
	InputSimulator.click(Vector2(640, 360))
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "the pointer in first person")
	# Software rendering is slow, and a first-person landscape is not what is under test.
	game.first_person.terrain.hide()
	var request = await open()
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE, "the pointer in the view")
	InputSimulator.move(Vector2.ZERO)
	var picture
	# The first frames compile shaders, which can take longer than a layer stays fresh.
	while picture == null or not view.is_live():
		var message = layer(request)
		put(message, 1, 6, [0, UNEXPLORED], [0, WITHHELD])
		put(message, 3, 6, [AIR, VISIBLE], [0, UNEXPLORED])
		await say(message)
		await RenderingServer.frame_post_draw
		picture = root.get_texture().get_image()

	var outside = colour_at(picture, 10, 6).v
	var unexplored = colour_at(picture, 1, 6).v
	equal(colour_at(picture, 3, 6).v, 0.0, "an unknown bottom's brightness")
	check(unexplored > 0.08 and outside > unexplored + 0.08, "two dark greys")
	var texels = {}
	for step in 20:
		texels[picture.get_pixelv(view.get_cell_position(2, 2) + Vector2.ONE * (step - 10))] = true
	check(texels.size() >= 3, "the floor has a texture")


## The window, once it shows a fresh layer with these fields.
func picture_with(fields):
	var picture
	while picture == null or not view.is_live():
		await say(layer(await last_heard("view")).merged(fields))
		await RenderingServer.frame_post_draw
		picture = root.get_texture().get_image()
	return picture


func test_order_states_differ_in_shape():
	var states = ["accepted", "in_progress", "blocked", "done", "proposed"]
	var orders = range(5).map(
		func(x): return {"pos": {"x": x, "y": LEVEL, "z": 3}, "state": states[x]}
	)
	var picture = await picture_with({"orders": orders})
	var shapes = []
	for x in 5:
		var corner = Vector2i(view.get_cell_position(x, 3)) - Vector2i(9, 9)
		var is_inked = func(index):
			return picture.get_pixelv(corner + Vector2i(index % 18, index / 18)).v > 0.75
		var shape = range(18 * 18).map(is_inked)
		for other in shapes:
			var differences = range(shape.size()).filter(func(at): return shape[at] != other[at])
			check(
				differences.size() > 25, "%s differs in %d pixels" % [states[x], differences.size()]
			)
		shapes.append(shape)


func test_a_bed_has_an_icon_and_a_ghost_in_both_of_its_cells():
	var bed = {"name": "beds:bed_bottom", "title": "Bed", "kind": "furniture"}
	await say({"t": "pong", "capabilities": {"tools": [{"id": "furniture"}]}})
	await picture_with({"materials": [bed]})
	view.select_tool("furniture")
	view.pick(3, 3)
	for turn in [[1, Vector2i(4, 3)], [2, Vector2i(3, 2)]]:
		view.set_facing(turn[0])
		var shows_bed = func():
			var picture = await picture_with({"materials": [bed]})
			var is_red = func(x, z):
				var colour = picture.get_pixelv(view.get_cell_position(x, z) + Vector2(-9, -9))
				return colour.r > colour.g * 1.5
			return is_red.call(3, 3) and is_red.call(turn[1].x, turn[1].y) and not is_red.call(3, 4)
		await until("a red blanket reaches %s" % turn[1], shows_bed)
	view.discard_draft()
	for item in ["beds:bed_bottom", "stairs:stair_wood"]:
		var icon = view.get_item_icon(item)
		await until(item + " has an icon", func(): return icon.get_width() == 64)
		check(icon.get_image().get_pixel(32, 36).a > 0.9, "its middle")
		equal(icon.get_image().get_pixel(0, 0).a, 0.0, "its corner")


func test_closing_gives_the_pointer_back():
	InputSimulator.press(KEY_ESCAPE)
	await until("the view closes", func(): return not view.is_open())
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "the pointer afterwards")


func test_a_notice_keeps_the_pointer_when_the_view_closes_under_it():
	await open()
	session.send_fields("", {"probe": "core.kick_player('painter')", "id": 0, "argument": "[]"})
	await until("the view closes", func(): return not view.is_open())
	await process_frame
	equal([game.notice.visible, Input.mouse_mode], [true, Input.MOUSE_MODE_VISIBLE], "the notice")
