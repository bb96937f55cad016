extends "support/pixel_suite.gd"
## The view's treatments, light and secrecy, measured in pixels.
## server: without modpack
## display: required
## setting: mg_name = singlenode

const UNKNOWN := [[0, UNEXPLORED], [0, WITHHELD]]
const WALL := [[STONE, VISIBLE], [STONE, VISIBLE]]
const RECALLED := [[AIR, REMEMBERED], [BRICK, REMEMBERED]]


func test_memory_takes_saturation_and_brightness_from_terrain_and_orders():
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	await start_game("painter")
	await freeze_body()
	await lua("core.settings:set('time_speed', 0) player:set_pos(vector.new(-4, arg, 4))", LEVEL)
	await set_time(0.5)
	request = await open()
	game.view.panels.hide()
	InputSimulator.move(Vector2.ZERO)
	var orders = [order(5, 5, "accepted")]
	var seen = await shoot(room({}, orders))
	var recalled = await shoot(room({Vector2i(2, 2): RECALLED, Vector2i(5, 5): RECALLED}, orders))
	var chroma = func(colour): return (colour.r - colour.b) / colour.get_luminance()
	for case in [["brick", 2, 8], ["an order's sign", 5, 1]]:
		var before = mean(patch(seen, case[1], case[1], case[2]))
		var after = mean(patch(recalled, case[1], case[1], case[2]))
		near(after.get_luminance() / before.get_luminance(), 0.84, 0.01, "brightness of " + case[0])
		near(chroma.call(after) / chroma.call(before), 0.70, 0.02, "saturation of " + case[0])
	check(patch(seen, 3, 2, 14) == patch(recalled, 3, 2, 14), "the next column is as it was")


func test_seven_sheets_keep_most_contrast_and_dim_at_night():
	near((await haze_at(2)).kept, 0.955, 0.02, "contrast under one sheet")
	var by_day = await haze_at(8)
	near(by_day.kept, 0.72, 0.02, "contrast under seven")
	await set_time(0.0)
	var by_night = await haze_at(8)
	check(by_night.added < by_day.added * 0.6, "haze: %s, then %s" % [by_day, by_night])
	await set_time(0.5)


func test_a_drop_has_a_rim_and_the_view_limit_is_grey():
	var message = room({}, [], 8)
	message.below[7].cells[6 * 8 + 6] = AIR
	put(message, 2, 2, [AIR, VISIBLE], [BRICK, VISIBLE])
	var picture = await shoot(message)
	var limit = mean(patch(picture, 6, 6))
	check(limit.s < 0.2 and limit.v > 0.3, "the limit is grey, not %s" % limit)
	var strip = func(x): return mean(patch(picture, x, 2, 2)).get_luminance()
	check(strip.call(2.58) < strip.call(4.58) * 0.8, "a rim beside the higher ground")


func test_a_shadow_moves_with_the_sun():
	var sides = []
	for time in [0.35, 0.65]:
		await set_time(time)
		var picture = await shoot(room({Vector2i(4, 4): WALL}))
		sides.append(brightness(picture, 3, 4) / brightness(picture, 5, 4))
	check(sides[0] < 0.9 and sides[1] > 1.1, "west over east, early and late: %s" % [sides])


func test_caps_stop_a_body_and_its_shadow_but_leave_its_name_whole():
	var cells = [Vector2i(6, 4), Vector2i(6, 5), Vector2i(7, 5), Vector2i(8, 4), Vector2i(8, 5)]
	var message = room({cells[0]: UNKNOWN, cells[1]: UNKNOWN})
	put(message, 7, 5, [AIR, VISIBLE], [0, UNEXPLORED])
	var empty = await shoot(message)
	await add_mob("a", Vector3(7, LEVEL, 4), 2)
	var letters = patch(await shoot(message), 6, 5, 12).filter(func(colour): return colour.b > 0.9)
	check(letters.size() > 20, "its name shows over a cap")
	await lua("troupe.objects.a:set_properties({ nametag = '' })")
	await until("it has no name", func(): return not actor_named("troupe:a").has_node("Nametag"))
	var picture = await shoot(message)
	check(is_magenta(mean(patch(picture, 7, 4))), "the body shows in its own cell")
	for cell in cells + [Vector2i(9, 4)]:
		var is_same = patch(picture, cell.x, cell.y, 14) == patch(empty, cell.x, cell.y, 14)
		check(is_same, "nothing shows through the cap at %s" % cell)
	await remove_mobs()
	await set_time(0.5)


func test_an_attachment_shows_when_its_body_does():
	await add_mob("a", Vector3(2, LEVEL, 2), 0.8)
	await add_mob("b", Vector3(2, LEVEL, 2), 0.8)
	await lua("troupe.objects.b:set_attach(troupe.objects.a, '', vector.new(50, 0, 0))")
	var shows = func(recalled):
		return is_magenta(mean(patch(await shoot(room({recalled: RECALLED})), 6, 2)))
	await until("it shows over a remembered cell", shows.bind(Vector2i(6, 2)))
	check(not await shows.call(Vector2i(2, 2)), "it is hidden with its body")
	await remove_mobs()


func test_a_body_and_its_name_are_over_orders():
	await add_mob("a", Vector3(4, LEVEL, 4), 0.8)
	var plain = await shoot(room())
	var marked = await shoot(room({}, [order(4, 4, "blocked"), order(4, 5, "blocked")]))
	check(patch(plain, 4, 4) == patch(marked, 4, 4), "the body is as it was")
	var letters = func(picture):
		return patch(picture, 4, 5, 12).filter(func(colour): return colour.b > 0.9).size()
	check(letters.call(plain) > 20, "the name shows")
	near(letters.call(marked), letters.call(plain), 3, "its white pixels over an order")
	await remove_mobs()


func test_neighbours_names_do_not_cover_each_other():
	await add_mob("a", Vector3(3, LEVEL, 4), 0.8)
	await add_mob("b", Vector3(4, LEVEL, 4), 0.8)
	var picture = await shoot(room())
	for z in [5, 3]:
		var letters = patch(picture, 4, z, 12).filter(func(colour): return colour.b > 0.9)
		check(letters.size() > 20, "a name shows at z = %d" % z)
	await remove_mobs()


func test_names_grow_with_the_text_size():
	await add_mob("a", Vector3(4, LEVEL, 4), 0.8)
	var font_size = func():
		var pieces = actor_named("troupe:a").find_children("", "Label3D", true, false)
		return pieces[0].font_size
	var before = font_size.call()
	game.settings.set_text_scale(2.0)
	await until("the name doubles", func(): return font_size.call() == before * 2)
	game.settings.set_text_scale(1.0)
	await remove_mobs()


func test_the_hidden_map_its_light_and_its_mobs_change_no_pixel():
	await set_time(0.0)
	await add_mob("a", Vector3(2, LEVEL, 5), 0.8)
	var message = room({Vector2i(5, 5): UNKNOWN, Vector2i(5, 2): RECALLED, Vector2i(1, 1): WALL})
	var before = await shoot(message)
	var fill = """
		local low, high = vector.new(-1, arg[1] - 4, -1), vector.new(8, arg[1] + 2, 8)
		core.load_area(low, high)
		for index in VoxelArea(low, high):iterp(low, high) do
			core.set_node(VoxelArea(low, high):position(index), { name = arg[2] })
		end
		player:send_mapblock(vector.new(0, math.floor(arg[1] / 16), 0))
	"""
	for node in ["default:stone", "default:meselamp", "default:water_source", "air"]:
		await lua(fill, [LEVEL, node])
		var has_come = func(): return session.get_node_name(Vector3i(2, LEVEL, 5)) == node
		await until(node + " reaches the client", has_come)
		check((await shoot(message)).get_data() == before.get_data(), "the view over " + node)
	for cave in [Vector3(5, 0, 5), Vector3(5, 0, 2), Vector3(3, -3, 3), Vector3(3, 2, 3)]:
		await add_mob("b", cave + Vector3.UP * LEVEL, 3)
		check((await shoot(message)).get_data() == before.get_data(), "a mob at %s" % cave)
		await lua("troupe.objects.b:remove()")
		await until("it has gone", func(): return actor_named("troupe:b") == null)
	await remove_mobs()


func test_automatic_exposure_ignores_the_light_that_the_body_is_in():
	var expose = "player:set_lighting({ exposure = { luminance_min = arg } })"
	var plain = await shoot(room())
	game.first_person.sky.automatic_exposure = true
	await lua(expose, -4)
	await until("it applies", func(): return (await shoot(room())).get_data() != plain.get_data())
	var before = await shoot(room())
	for node in ["default:meselamp", "air"]:
		await set_node(
			Vector3i(game.first_person.player.position.round()) * Vector3i(1, 1, -1), node
		)
		check((await shoot(room())).get_data() == before.get_data(), "the view from " + node)
	game.first_person.sky.automatic_exposure = false
	await lua(expose, -3)


func test_a_known_torch_lights_its_own_side_of_a_wall():
	var columns = {}
	for z in 8:
		columns[Vector2i(4, z)] = WALL
	await add_mob("a", Vector3(2, LEVEL, 2), 0.8)
	var dark = await shoot(room(columns))
	columns[Vector2i(2, 4)] = [[TORCH, VISIBLE], [BRICK, VISIBLE]]
	var lit = await shoot(room(columns))
	check(brightness(lit, 1, 4) > brightness(dark, 1, 4) * 1.2, "the floor beside the torch")
	check(brightness(lit, 2, 2) > brightness(dark, 2, 2) * 1.05, "a body near it")
	check(patch(lit, 6, 4) == patch(dark, 6, 4), "the floor behind the wall")
	await remove_mobs()


func test_an_unlit_corridor_stands_out_by_night():
	var columns = {}
	for x in 8:
		columns.merge({Vector2i(x, 2): UNKNOWN, Vector2i(x, 3): WALL, Vector2i(x, 5): WALL})
		columns[Vector2i(x, 4)] = [[AIR, VISIBLE], [STONE, VISIBLE]]
	var picture = await shoot(room(columns))
	var shades = [2, 3, 4].map(func(z): return brightness(picture, 4, z))
	check(shades[1] > shades[0] * 1.3, "its wall against the unexplored: %s" % [shades])
	check(shades[2] > shades[1] * 1.4, "its floor against its wall: %s" % [shades])
	await set_time(0.5)


func test_a_door_shows_and_glass_is_no_hole():
	var door = [[DOOR, VISIBLE], [STONE, VISIBLE]]
	var glass = [[GLASS, VISIBLE], [0, UNEXPLORED]]
	var picture = await shoot(room({Vector2i(2, 2): door, Vector2i(5, 5): glass}))
	var wood = mean(patch(picture, 2, 2))
	check(wood.r > wood.b * 1.3 and wood.v > 0.3, "the door's middle is wood, not %s" % wood)
	check(brightness(picture, 5, 5) > 0.3, "glass over the unknown is pale")


func test_particles_show_only_in_cells_that_are_seen():
	var message = room({Vector2i(3, 4): RECALLED, Vector2i(5, 4): UNKNOWN})
	var before = await shoot(message)
	var code = """for _, at in ipairs({ { 3, 0 }, { 5, 0 }, { 7, 2 }, { 1, 0 } }) do
		core.add_particle({ pos = vector.new(at[1], arg[1] + at[2], 4), size = 8,
			expirationtime = 600, vertical = true, texture = arg[2] })
	end"""
	await lua(code, [LEVEL, MAGENTA])
	await until("one shows", func(): return is_magenta(mean(patch(await shoot(message), 1, 4))))
	var picture = await shoot(message)
	for x in [3, 5, 7]:
		check(patch(picture, x, 4) == patch(before, x, 4), "none shows at x = %d" % x)


func test_a_particle_falls_through_a_hidden_roof_and_lands_on_a_known_floor():
	await set_node(Vector3i(1, LEVEL + 1, 1), "default:stone")
	await shoot(room())
	var code = """core.add_particle({ pos = vector.new(1, arg[1] + 3, 1), size = 8, texture = arg[2],
		velocity = vector.new(0, -4, 0), collisiondetection = true, expirationtime = 600 })"""
	await lua(code, [LEVEL, MAGENTA])
	await until("it shows", func(): return is_magenta(mean(patch(await shoot(room()), 1, 1))))


func test_cracks_grow_between_layers():
	var dig = func(more): return room({Vector2i(4, 6): WALL}, [order(4, 6, "in_progress", more)])
	var begun = await shoot(dig.call({"progress": 0}))
	var ending = await shoot(dig.call({"progress": 1}))
	check(patch(begun, 4, 6) != patch(ending, 4, 6), "the first and last stages differ")
	var message = dig.call({"progress": 0, "seconds": 1})
	var has_ended = func():
		rev += 1
		await say(message.merged({"rev": rev}, true))
		return patch(await photograph(), 4, 6) == patch(ending, 4, 6)
	await until("the same mark reaches the last stage", has_ended)


func test_a_mark_and_its_terrain_change_in_the_same_frame():
	var old = await shoot(room({Vector2i(4, 2): [[AIR, VISIBLE], [STONE, VISIBLE]]}))
	var text = JSON.stringify(room({}, [order(6, 2, "done")]).merged({"v": 1}))
	lua("probe.puppet.say(arg)", text)
	var changes = []
	var has_changed = func():
		var picture = await photograph()
		changes.assign([4, 6].map(func(x): return patch(picture, x, 2) != patch(old, x, 2)))
		return true in changes
	await until("the layer shows", has_changed)
	equal(changes, [true, true], "the floor and the mark")


func test_exposure_and_grading_follow_the_server():
	var before = brightness(await shoot(room()), 6, 2)
	await lua("player:set_lighting({ saturation = 0, exposure = { exposure_correction = 1 } })")
	var follows = func():
		var colour = mean(patch(await shoot(room()), 6, 2))
		return colour.s < 0.05 and colour.v > before * 1.2
	await until("the floor is grey and brighter", follows)
	await lua("player:set_lighting({ saturation = 1, exposure = { exposure_correction = 0 } })")
	await until("it is red again", func(): return mean(patch(await shoot(room()), 6, 2)).s > 0.2)


func test_a_kept_level_is_in_the_next_frame():
	await shoot(room())
	await say(layer(request, LEVEL - 1))
	view.step_level(-1)
	var colour = mean(patch(await photograph(), 6, 2))
	check(colour.s < 0.15 and colour.v > 0.27, "its stone floor shows, not %s" % colour)
