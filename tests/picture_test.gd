extends "support/puppet_suite.gd"
## What the view really draws, and the pointer, which only a display has.
## server: without modpack
## display: required


func colour_at(picture, x, z):
	return picture.get_pixelv(view.get_cell_position(x, z))


func test_each_kind_of_column_has_its_own_look():
	await start_game("painter")
	await lua("core.settings:set('time_speed', 0) core.set_timeofday(0.5)")
	Hands.click(Vector2(640, 360))
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "the pointer in first person")
	# Software rendering is slow, and a first-person landscape is not what is under test.
	game.get_node("Terrain").hide()
	var request = await open()
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE, "the pointer in the view")
	Hands.move(Vector2.ZERO)
	var picture
	# The first frames compile shaders, which can take longer than a layer stays fresh.
	while picture == null or not view.is_live():
		var message = layer(request)
		put(message, 1, 6, [0, UNEXPLORED], [0, WITHHELD])
		put(message, 3, 6, [AIR, VISIBLE], [0, UNEXPLORED])
		put(message, 5, 6, [AIR, REMEMBERED], [STONE, REMEMBERED])
		await say(message)
		await RenderingServer.frame_post_draw
		picture = root.get_texture().get_image()

	var outside = colour_at(picture, 10, 6).v
	var unexplored = colour_at(picture, 1, 6).v
	equal(colour_at(picture, 3, 6).v, 0.0, "an unknown bottom's brightness")
	check(unexplored > 0.08 and outside > unexplored + 0.08, "two dark greys")
	var memory = colour_at(picture, 5, 6).get_luminance() / colour_at(picture, 5, 2).get_luminance()
	check(absf(memory - 0.84) < 0.04, "remembered stone keeps 84%% of its light, not %f" % memory)
	var texels = {}
	for step in 20:
		texels[picture.get_pixelv(view.get_cell_position(2, 2) + Vector2.ONE * (step - 10))] = true
	check(texels.size() >= 3, "the floor has a texture")


func test_closing_gives_the_pointer_back():
	Hands.press(KEY_ESCAPE)
	await until("the view closes", func(): return not view.is_open())
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "the pointer afterwards")


func test_a_notice_keeps_the_pointer_when_the_view_closes_under_it():
	await open()
	session.send_fields("", {"probe": "core.kick_player('painter')", "id": 0, "argument": "[]"})
	await until("the view closes", func(): return not view.is_open())
	equal([game.notice.visible, Input.mouse_mode], [true, Input.MOUSE_MODE_VISIBLE], "the notice")
