extends "support/pixel_suite.gd"
## What a layer's liquids, turned nodes, shafts and drops become, and what is left when it goes.
## server: without modpack
## display: required
## setting: mg_name = singlenode
## setting: movement_gravity = 0

## The code of the node that `with_node` adds.
const ADDED := 8


func with_node(message, node, param2 = 0):
	message.palette.append({"name": node, "texture": "", "param2": param2})
	return message


func is_outside_grey(picture):
	var colour = mean(patch(picture, 4, 4))
	return absf(colour.v - 0.25) < 0.02 and colour.s < 0.1


func test_lava_glows_by_night_and_crusts_at_the_layers_own_shore():
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	await start_game("painter")
	await lua("core.settings:set('time_speed', 0) player:set_pos(vector.new(-9, arg, 4))", LEVEL)
	await set_time(0.0)
	request = await open()
	game.view.panels.hide()
	InputSimulator.move(Vector2.ZERO)
	var pool = {}
	for index in 25:
		pool[Vector2i(1 + index % 5, 1 + index / 5)] = [[AIR, VISIBLE], [ADDED, VISIBLE]]
	var picture = await shoot(with_node(room(pool), "default:lava_source"))
	var middle = mean(patch(picture, 3, 3, 15))
	check(middle.r > 0.7 and middle.r > 3.0 * middle.b, "it glows: %s" % middle)
	var shore = mean(range(2, 5).map(func(z): return mean(patch(picture, 0.62, z, 3))))
	check(shore.r < middle.r * 0.9, "its shore is darker: %s" % shore)
	await set_time(0.5)


func test_a_stair_is_turned_by_its_param2():
	var high_sides = []
	for param2 in 4:
		var columns = {Vector2i(3, 3): [[ADDED, VISIBLE], [BRICK, VISIBLE]]}
		await say(with_node(room(columns), "stairs:stair_wood", param2))
		var upper = tops().filter(func(top): return top.y > LEVEL + 0.25)
		var offset = mean(upper) - Vector3(3, 0, 3)
		high_sides.append(Vector2i((Vector2(offset.x, offset.z) * 4).round()))
	equal(high_sides, [Vector2i(0, 1), Vector2i(1, 0), Vector2i(0, -1), Vector2i(-1, 0)], "steps")


func test_only_a_drop_of_two_levels_has_a_rim_and_its_width_is_fixed():
	var widths = []
	for depth in [2, 3, 8]:
		var message = put(room({}, [], depth), 2, 2, [AIR, VISIBLE], [BRICK, VISIBLE])
		var pictures = [await shoot(message), await shoot(room({}, [], depth))]
		var edge = Vector2i(view.get_cell_position(3, 2).round()) - Vector2i(15, 0)
		var is_rim = func(across):
			var pair = pictures.map(func(each): return each.get_pixelv(edge + Vector2i(across, 0)))
			var steep = pair[0].get_luminance() < 0.8 * pair[1].get_luminance()
			return steep and across >= 2
		widths.append(range(15).filter(is_rim).size())
	check(widths[0] == 0 and widths[1] > 0 and widths[1] == widths[2], "rims: %s" % [widths])


func test_an_actor_shows_down_a_shaft_only_while_all_of_it_is_seen():
	await add_mob("miner", Vector3(4, LEVEL - 3, 4), 1)
	var miner = actor_named("troupe:miner")
	await say(room({}, [], 5))
	await until("it shows", func(): return miner.visible)
	var message = room({}, [], 5)
	message.below[1].states[4 * 8 + 4] = REMEMBERED
	await say(message)
	check(not miner.visible, "one remembered cell hides it")
	message = room({Vector2i(4, 4): [[STONE, VISIBLE], [STONE, VISIBLE]]}, [], 5)
	for slice in message.below.slice(1):
		slice.walls = slice.cells.map(func(_code): return 0)
		slice.cells[4 * 8 + 4] = 0
		slice.states[4 * 8 + 4] = WITHHELD
		slice.walls[4 * 8 + 4] = GRASS
	await say(message)
	check(view.is_live() and not miner.visible, "a shaft's wall does not open its column")


func test_an_empty_or_stale_layer_leaves_grey_and_no_actor():
	var miner = actor_named("troupe:miner")
	check(not is_outside_grey(await shoot(room({}, [], 5))), "a layer is not grey")
	rev += 1
	await say({"t": "layer", "seq": request.seq, "rev": rev, "y": LEVEL, "empty": true})
	check(is_outside_grey(await photograph()) and not miner.visible, "after an empty one")
	await say(room({}, [], 5))
	var is_stale = func():
		await say({"t": "pong"})
		return view.is_stale()
	await until("layers stop coming", is_stale)
	await process_frame
	check(is_outside_grey(await photograph()) and not miner.visible, "after a stale one")
	await remove_mobs()


func test_a_running_game_follows_the_look():
	request = await last_heard("view")
	view.look = OverseerLook.new()
	view.look.unavailable_colour = Color.MAGENTA
	check(is_magenta(mean(patch(await shoot(room()), -4, 4))), "what is outside the layer")
	check(not view.is_stale(), "the view is fresh again")


func test_a_script_can_mesh_a_layer_as_the_view_does():
	var message = room({Vector2i(2, 2): [[GLASS, VISIBLE], [BRICK, VISIBLE]]})
	await say(message)
	var describe = func(each): return [each.position, each.mesh.get_faces()]
	var own = session.mesh_layer(message).meshes
	equal(own[0].position, view.get_meshes()[0].position, "its place")
	check(own.map(describe) == view.get_meshes().map(describe), "its faces")
	own.map(func(each): each.free())
	check("dates" in session.mesh_layer(message.merged({"dates": []}, true)).error, "a refusal")


func test_leaving_discards_a_draft():
	view.select_tool("dig")
	view.pick(1, 1)
	view.pick(2, 2)
	check(view.get_draft().complete, "there is a draft")
	view.leave()
	await until("the view closes", func(): return not view.is_open())
	await open()
	equal(view.get_draft(), {}, "the draft, once it is open again")
