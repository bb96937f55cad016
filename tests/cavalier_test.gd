extends "support/cavalier_suite.gd"
## The playable cavalier view: its picture, measured in pixels, and play by pointer.
## display: required

const WOOL := "wool:white"
## Blocks hang in empty air around this height, each so many steps below the player.
const ALOFT := 100
const DEPTHS := [0, 3, 4, 5, 7, 8, 12]


func is_red(colour):
	return colour.r > 1.8 * maxf(colour.g, colour.b)


func is_alarm(colour):
	return is_red(colour) and colour.r > 0.9


func is_blue(colour):
	return colour.b > 1.4 * colour.r


func test_every_axis_is_at_full_scale():
	await start_in_cavalier("ana")
	await fill([-16, -1, -16, 16, -1, 16], WOOL)
	InputSimulator.press(KEY_F1)
	game.settings.set_value("cavalier_shadows", false)
	var cells = [Vector3(3, 0, 0), Vector3(5, 0, 2), Vector3(7, 2, 0), Vector3(-3, 2, -2)]
	for cell in cells:
		await put(cell, "wool:red")
	for zoom in [48, SCALE]:
		if zoom == SCALE:
			InputSimulator.press(KEY_MINUS)
		var picture = await photograph()
		for cell in cells:
			var corner = Vector2(cell.x - 0.5, -(cell.y + 1) - (cell.z + 0.5)) * zoom + MIDDLE
			var expected = Rect2i(corner, Vector2i(zoom, 2 * zoom))
			equal(extent(picture, expected.grow(12), is_red), expected, "%s at %d" % [cell, zoom])


func test_the_land_comes_from_all_around():
	for way in [Vector3(1, 0, 0), Vector3(-1, 0, 0), Vector3(0, 0, 1), Vector3(0, 0, -1)]:
		await until_node(way * 44 + Vector3(0, 8, 0), "air")


func test_the_higher_and_more_southern_is_in_front():
	await put(Vector3(3, 1, -1), "wool:blue")
	await put(Vector3(-3, 0, 0), "wool:blue")
	var picture = await photograph()
	var east = cube(Vector3(3, 0, 0))
	equal(extent(picture, east.grow(12), is_blue), east, "blue covers red")
	equal(extent(picture, east.grow(12), is_red), Rect2i(), "what shows of that red")
	equal(extent(picture, cube(Vector3(-3, 0, 0)), is_blue), Rect2i(), "blue under red")
	await point_to(Vector3(3, 0.5, 0), Vector3(3, 1, -1))
	await point_to(Vector3(-3, 0, -0.5), Vector3(-3, 2, -2))
	await clear()


func test_light_is_the_same_at_midnight():
	var before = (await photograph()).get_region(cube(Vector3(3, 0, 0)))
	await lua("core.set_timeofday(0)")
	await until("it is midnight", func(): return session.get_time_of_day() < 0.01)
	var after = (await photograph()).get_region(cube(Vector3(3, 0, 0)))
	check(before.get_pixel(9, 9).get_luminance() > 0.6, "white wool is bright")
	check(before.get_data() == after.get_data(), "and just as bright at midnight")


func test_a_shadow_is_displaced_by_its_height_along_both_axes():
	var cells = [Vector3(-10, 1, 1), Vector3(2, 3, 1)]
	for cell in cells:
		await put(cell, "wool:red")
	var plain = await photograph()
	game.settings.set_value("cavalier_shadows", true)
	var shaded = await photograph()
	for cell in cells:
		# Its underside is `cell.y` above the floor, and its top one more.
		var corner = shown_at(Vector3(cell.x - 0.5 + cell.y, -0.5, cell.z + 0.5 - cell.y))
		var expected = Rect2i(corner, Vector2i(2 * SCALE, 2 * SCALE))
		var found = shadow_in(expected.grow(20), plain, shaded)
		var error = (found.position - expected.position).abs().max((found.end - expected.end).abs())
		check(error.x <= 6 and error.y <= 6, "a shadow at %s, not %s" % [found, expected])
		var offset = Vector2(found.get_center() - expected.get_center())
		check(offset.length() <= 4, "its middle is %s off" % offset)
	await put(cells[1], "air")
	var area = Rect2i(shown_at(Vector3(4, -0.5, -1)), Vector2i(96, 96))
	equal(
		shadow_in(area, plain, await photograph()), Rect2i(), "the shadow of a block that has gone"
	)
	game.settings.set_value("cavalier_shadows", false)
	await clear()


func test_a_block_overhead_hides_everything_from_its_height_up():
	await fill([4, 0, 0, 4, 5, 0], "wool:blue")
	await add_mob(Vector3(-4, 3.5, 0))
	await add_particle(Vector3(-7, 3.5, 0))
	var tower = Rect2i(shown_at(Vector3(3.5, 5.5, 0.5)), Vector2i(SCALE, 7 * SCALE))
	var west = Rect2i(shown_at(Vector3(-9, 6, 0)), Vector2i(7, 5) * SCALE)
	var picture = await photograph()
	equal(extent(picture, tower.grow(8), is_blue), tower, "the whole tower")
	check(extent(picture, west, is_magenta).has_area(), "the mob shows")
	var spark = extent(picture, west, is_red).size
	equal(spark, Vector2i(SCALE, SCALE), "a particle of one node")
	var open_floor = picture.get_pixelv(shown_at(Vector3(2, -0.5, -3)))

	for height in [3, 2]:
		await fill([-2, height, -4, 2, height, 2], "default:stone")
		picture = await photograph()
		equal(cavalier.get_clip_height(), int(BASE.y) + height, "the clip")
		var corner = shown_at(Vector3(3.5, height - 0.5, 0.5))
		var stump = Rect2i(corner, Vector2i(SCALE, (height + 1) * SCALE))
		equal(extent(picture, tower.grow(8), is_blue), stump, "the tower under %d" % height)
		var cut = picture.get_pixelv(corner + Vector2i(16, 16))
		check(is_blue(cut) and cut.v < 0.45, "its cut face is closed and dark: %s" % cut)
		equal(extent(picture, west, is_magenta), Rect2i(), "the mob above the clip")
		equal(extent(picture, west, is_red), Rect2i(), "the particle above the clip")
		equal(picture.get_pixelv(shown_at(Vector3(2, -0.5, -3))), open_floor, "light under a roof")
		await point_to(Vector3(4, height - 0.5, 0), Vector3(4, height - 1, 0))
	await point_to(Vector3(-4, 3.5, 0), Vector3(-4, -1, 4))

	InputSimulator.press(KEY_C)
	equal(extent(await photograph(), tower.grow(8), is_blue), cube(Vector3(4, 0, 0)), "a low cut")
	InputSimulator.press(KEY_C)
	await fill([-2, 2, -4, 2, 3, 2], "air")
	equal(extent(await photograph(), tower.grow(8), is_blue), tower, "the tower with no roof")
	await lua("troupe.clear()")
	await clear()


func test_a_cut_does_not_give_away_buried_ore():
	await fill([2, 0, -2, 8, 3, 2], "default:stone")
	await put(Vector3(0, 2, 0), "default:stone")
	var tops = func():
		var picture = await photograph()
		var top_of = func(x):
			return picture.get_region(cube(Vector3(x, 1, 0)).grow_side(SIDE_BOTTOM, -SCALE))
		return [top_of.call(2).get_data(), top_of.call(5).get_data()]
	var before = await tops.call()
	await fill([2, 1, 0, 5, 1, 0], "default:mese")
	var after = await tops.call()
	check(after[0] != before[0], "ore in the wall shows")
	check(after[1] == before[1], "ore within the rock does not")
	await clear()


func test_the_player_shows_even_behind_a_wall():
	var body = Rect2i(shown_at(Vector3(-1, 2, 0)), Vector2i(2, 3) * SCALE)
	var is_green = func(colour): return colour.g > 1.5 * maxf(colour.r, colour.b)
	check(extent(await photograph(), body, is_green).has_area(), "the player's shirt")
	await fill([-2, 0, -1, 2, 4, -1], "wool:red")
	var picture = await photograph()
	equal(extent(picture, body, is_green), Rect2i(), "the shirt behind a wall")
	var outline = extent(picture, body, func(colour): return colour.g > 0.4)
	check(outline.size.y > 1.5 * SCALE and outline.size.x < SCALE, "a silhouette: %s" % outline)
	await clear()


func test_fog_begins_4_steps_below_and_outlines_end_at_8():
	await go_aloft(ALOFT)
	# Their tops lie in one row of the picture.
	var cells = []
	for index in DEPTHS.size():
		cells.append(Vector3(3 * index - 10, ALOFT - 1 - DEPTHS[index], DEPTHS[index] + 4))
		await put(cells[-1], "wool:red")
	var foggy = await photograph()
	game.settings.set_value("cavalier_fog", false)
	var plain = await photograph()
	var last = 0.0
	for index in DEPTHS.size():
		var top = Rect2i(cube(cells[index]).position, Vector2i(SCALE, SCALE))
		var steps = DEPTHS[index]
		var fog = foggy.get_pixelv(top.get_center()).b - plain.get_pixelv(top.get_center()).b
		check(fog > last + 0.005 if steps >= 4 else fog == 0.0, "fog %f at %d steps" % [fog, steps])
		last = fog
		equal(outlines(plain, top), [steps < 8, steps < 8, steps < 8, steps < 8], "at %d" % steps)
	var empty = plain.get_region(Rect2i(0, 330, 800, 100))
	var flat = empty.duplicate()
	flat.fill(empty.get_pixel(0, 0))
	check(empty.get_data() == flat.get_data(), "the meadow is below the rendering bounds")
	check(empty.get_pixel(0, 0).v < 0.15, "and nothing is drawn in its place")

	await put(cells[0] + Vector3.RIGHT, "wool:red")
	var first = Rect2i(cube(cells[0]).position, Vector2i(SCALE, SCALE))
	equal(outlines(await photograph(), first), [true, false, true, true], "beside a new block")
	await put_at(Vector3(0, -0.5, 0))


func test_keys_walk_along_the_screen_and_the_body_faces_that_way():
	InputSimulator.press(KEY_F1)
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE, "the pointer")
	# However late the server answers, a sneaking body stays on the meadow.
	InputSimulator.hold(KEY_SHIFT, true)
	for way in [[KEY_D, Vector3.RIGHT], [KEY_S, Vector3(0, 0, -1)]]:
		await until_still()
		var start = feet()
		InputSimulator.hold(way[0], true)
		await until("the body faces %s" % way[1], func(): return await faces(way[1]))
		await until("it walks", func(): return feet().distance_to(start) > 0.5)
		InputSimulator.hold(way[0], false)
		check((feet() - start).normalized().dot(way[1]) > 0.99, "it went to %s" % feet())
	InputSimulator.hold(KEY_SHIFT, false)
	await until_still()
	await put_at(Vector3(0, -0.5, 0))
	check(not game.first_person.hud.view.crosshair_shown, "there is no crosshair")


func test_a_waypoint_stands_over_its_place():
	var code = """probe.mark = player:hud_add({type = "image_waypoint", name = "mark",
		text = "[fill:8x8:#f00", scale = {x = 1, y = 1}, world_pos = vector.new(6, arg + 1, 2)})"""
	await lua(code, BASE.y)
	var is_there = func(drawn):
		var place = Vector2(shown_at(Vector3(6, 1, 2)))
		return drawn.name == "mark" and drawn.rect.get_center().distance_to(place) < 2
	await until(
		"it is drawn there", func(): return game.first_person.hud.view.get_drawn().any(is_there)
	)
	await lua("player:hud_remove(probe.mark)")


func test_the_pointer_digs_places_and_tells_its_height():
	await lua("player:get_inventory():add_item('main', 'wool:red 20')")
	await put(Vector3(-3, 1, 0), "wool:blue")
	await point_to(Vector3(-3, 1.5, 0), Vector3(-3, 1, 0))
	equal(cavalier.note.text, "2 above you", "the note")
	await hold_until(MOUSE_BUTTON_LEFT, Vector3(-3, 1, 0), "air")
	check(await faces(Vector3.LEFT), "the body faces its work")
	await wield("wool:red")
	await point_to(Vector3(2, -0.5, 1), Vector3(2, -1, 1))
	equal(cavalier.note.text, "Level with you", "the note")
	InputSimulator.click(pointer, MOUSE_BUTTON_RIGHT)
	await until_node(Vector3(2, 0, 1), "wool:red")
	await point_to(Vector3(2, 0, 0.5), Vector3(2, 0, 1))
	InputSimulator.click(pointer, MOUSE_BUTTON_RIGHT)
	await until_node(Vector3(2, 0, 0), "wool:red")

	await point_to(Vector3(9, -0.5, 0), Vector3(9, -1, 0))
	equal(cavalier.note.text, "Level with you, out of reach", "the note")
	var top = Rect2i(cube(Vector3(9, -1, 0)).position, Vector2i(SCALE, SCALE))
	equal(extent(await photograph(), top.grow(8), is_alarm).size, top.grow(1).size, "a red frame")
	InputSimulator.click(pointer, MOUSE_BUTTON_RIGHT)
	InputSimulator.click(pointer)
	await process_frame
	await process_frame
	equal(await server_node(Vector3(9, 0, 0)), "air", "what is built out of reach")
	await clear()


func test_a_locked_ghost_obeys_occlusion_and_is_built_in_the_air():
	await point_to(Vector3(3, -0.5, 0), Vector3(3, -1, 0))
	InputSimulator.press(KEY_R)
	InputSimulator.press(KEY_PAGEUP)
	var cell = Vector3(3, 1, 0)
	await point_to(cell + Vector3.UP / 2, cell)
	equal(cavalier.note.text, "2 above you, locked", "the note")
	# The middle of its top, and of its front.
	var probes = [16, 48].map(func(down): return cube(cell).position + Vector2i(16, down))
	var ghost_shows = func():
		var picture = await photograph()
		return probes.map(
			func(at): return picture.get_pixelv(at).r > picture.get_pixelv(at).g + 0.1
		)
	equal(await ghost_shows.call(), [true, true], "the ghost in the open")
	await put(Vector3(3, 0, 1), "wool:green")
	equal(await ghost_shows.call(), [true, true], "the ghost before a block")
	await put(Vector3(3, 2, -2), "wool:green")
	equal(await ghost_shows.call(), [true, false], "the ghost half behind a block")
	InputSimulator.click(pointer, MOUSE_BUTTON_RIGHT)
	await until_node(cell, "wool:red")

	InputSimulator.press(KEY_PAGEDOWN)
	await point_to(Vector3(3, 0.5, 1), Vector3(3, 0, 1))
	await hold_until(MOUSE_BUTTON_LEFT, Vector3(3, 0, 1), "air")
	InputSimulator.press(KEY_R)
	await point_to(Vector3(3, 0.5, 1), cell)
	await clear()


func test_the_pointer_punches_and_opens_a_chest():
	await add_mob(Vector3(-2, 0, 0))
	await point_to(Vector3(-2, 0.5, 0), Vector3(-2, 0, 0))
	await lua("troupe.objects.a:get_luaentity().on_punch = function() probe.is_hit = true end")
	InputSimulator.click(pointer)
	await until("the mob is hit", func(): return await lua("return probe.is_hit"))
	await put(Vector3(2, 0, 2), "default:chest")
	await point_to(Vector3(2, 0.5, 2), Vector3(2, 0, 2))
	check("ghost" not in cavalier.get_pointed(), "there is no ghost at a chest")
	InputSimulator.click(pointer, MOUSE_BUTTON_RIGHT)
	await until("the chest opens", forms.is_open)
	await until("the form has the pointer", func(): return cavalier.get_pointed().is_empty())
	InputSimulator.press(KEY_ESCAPE)
	await until("it closes", func(): return not forms.is_open())
	check("interacted" not in await lua("return table.concat(probe.cheats)"), "all was in reach")


func test_the_overseer_view_opens_out_of_it_and_returns_to_it():
	var found = """local home = vector.new(8, probe.base, 8)
		fortress.found("ana", home, {home, home:offset(1, 0, 1)})"""
	await lua(found)
	InputSimulator.press(KEY_O)
	await until("it gives way", func(): return view.is_open() and not cavalier.is_shown())
	InputSimulator.press(KEY_ESCAPE)
	await until("it is back", func(): return cavalier.is_shown() and not view.is_open())
	await process_frame
	var world = cavalier.get_camera().get_world_3d()
	equal(game.first_person.entities.get_actors()[0].get_world_3d(), world, "the actors' world")
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE, "the pointer")


func test_the_key_the_menu_and_the_game_choose_the_view():
	var is_first = func(): return Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	InputSimulator.press(KEY_F6)
	await until("first person has the pointer", is_first)
	check(
		not root.disable_3d and game.first_person.hud.view.crosshair_shown, "first person is drawn"
	)
	equal(
		game.first_person.entities.get_actors()[0].get_world_3d(),
		root.world_3d,
		"the actors' world"
	)
	InputSimulator.press(KEY_ESCAPE)
	var choose = func():
		await process_frame
		await process_frame
		if game.menu.pause.visible:
			InputSimulator.click_on(game.menu.pause.get_node("%View"))
		return cavalier.active
	await until("the menu opens the view", choose)
	await until("it shows", cavalier.is_shown)
	await lua("player:set_camera({mode = 'first'})")
	await until("the game's wish is obeyed", is_first)
	InputSimulator.press(KEY_F6)
	equal(
		game.first_person.hud.status.text, "The game has fixed the camera", "the answer to the key"
	)
	equal(session.get_stats().problems, PackedStringArray(), "the problems")
