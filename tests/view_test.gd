extends "support/mock_server_suite.gd"
## The view's structure and authority, against a server other than our modpack.
## server: without modpack

var closings
var request


func test_only_the_exact_grant_opens_the_view():
	await start_game("planner")
	closings = record(view.closed)
	var token = "0123456789abcdef0123456789abcdef"
	for wrong in [
		["dorfcraft:o:" + token, "dorfcraft:overseer2"],
		["dorfcraft:o:" + token + "0", "dorfcraft:overseer"],
		["dorfcraft:x:" + token, "dorfcraft:overseer"],
	]:
		await lua("probe.puppet.grant(player, arg[1], arg[2])", wrong)
		await until("the HUD arrives", func(): return session.get_hud_text(wrong[1]) == wrong[0])
		await process_frame
		check(not view.is_open(), "%s opens nothing" % [wrong])
	await grant()
	check(view.is_open() and not view.is_ready(), "the view is open and empty before hello")
	equal((await last_heard("ready")).prefetch, true, "prefetch is asked for")


func test_the_view_has_its_own_world():
	request = await open()
	var viewport = view.get_world_viewport()
	check(viewport.find_world_3d() != root.find_world_3d(), "the worlds differ")
	equal(viewport.get_camera_3d().projection, Camera3D.PROJECTION_ORTHOGONAL, "projection")
	equal(root.get_camera_3d().cull_mask, 0, "the ordinary camera's mask")
	check(not game.first_person.layers.visible, "the ordinary interface is hidden")
	equal(view.get_meshes(), [], "meshes before any layer")
	var rect = request.rect
	equal([rect.x1 - rect.x0, rect.z1 - rect.z0], [62.0, 62.0], "the rectangle's spans")


func test_terrain_comes_from_the_layer_alone():
	var message = layer(request)
	put(message, 1, 2, [STONE, VISIBLE], [STONE, REMEMBERED])
	put(message, 3, 2, [AIR, VISIBLE], [0, UNEXPLORED])
	put(message, 5, 2, [0, UNEXPLORED], [0, WITHHELD])
	put(message, 7, 2, [GRASS, VISIBLE], [STONE, VISIBLE])
	await say(message)
	check(view.is_live(), "the layer shows")
	equal(heights_at(0, 0), [-0.5], "an ordinary floor")
	equal(heights_at(1, 2), [0.5], "a wall, cut at the level")
	equal(heights_at(3, 2), [], "an unknown floor")
	equal(heights_at(5, 2), [], "an unexplored column")
	check(-0.44 in heights_at(7, 2), "a plant lies flat")
	var room = AABB(Vector3(-0.5, LEVEL - 1, -0.5), Vector3(8, 1.51, 8))
	check(tops().all(func(top): return room.has_point(top)), "all is inside the rectangle")
	var own_world = view.get_world_viewport().find_world_3d()
	check(view.get_meshes().all(func(mesh): return mesh.get_world_3d() == own_world), "isolated")
	equal(view.inspect(3, 2).bottom, "unknown", "Inspect on an unknown floor")
	equal(view.inspect(5, 2).sight, "unexplored", "Inspect on the unexplored")
	equal(view.inspect(8, 2).sight, "unavailable", "Inspect outside the rectangle")


func test_support_cells_and_shaft_walls_are_meshed():
	var message = layer(request)
	message.palette.append({"name": "stairs:slab_wood", "texture": ""})
	put(message, 1, 1, [4, VISIBLE], [STONE, VISIBLE])
	put(message, 4, 4, [AIR, VISIBLE], [AIR, VISIBLE])
	var shaft = {"cells": [], "states": [], "walls": []}
	for index in 64:
		shaft.cells.append(AIR if index == 4 * 8 + 4 else 0)
		shaft.states.append(VISIBLE if index == 4 * 8 + 4 else WITHHELD)
		shaft.walls.append(STONE if index == 4 * 8 + 5 else 0)
	message.below.append(shaft)
	await say(message)
	equal(heights_at(1, 1), [-0.5, 0.0], "a slab and its support")
	var corners = Array(view.get_meshes()[0].mesh.get_faces())
	var origin = view.get_meshes()[0].global_position
	var lowest = corners.filter(func(corner): return corner.y + origin.y < LEVEL - 2)
	var is_wall = func(corner): return is_equal_approx(corner.x + origin.x, 4.5)
	check(lowest.size() == 3 and lowest.all(is_wall), "only the known wall reaches down the shaft")


func test_only_a_change_is_meshed_again():
	await say(layer(request))
	var before = view.get_rebuilt_count()
	var same_but_older = put(layer(request), 0, 0, [AIR, REMEMBERED], [STONE, REMEMBERED])
	await say(same_but_older)
	equal(view.inspect(0, 0).sight, "remembered", "the refresh was taken")
	equal(view.get_rebuilt_count(), before, "blocks rebuilt for the same cells")
	await say(put(layer(request), 4, 4, [STONE, VISIBLE], [STONE, VISIBLE]))
	equal([view.get_rebuilt_count(), heights_at(4, 4)], [before + 1, [0.5]], "after a change")
	await say(layer(request))


func test_a_stale_or_bad_layer_is_counted_and_never_drawn():
	var stats = session.get_stats()
	var faults = [
		{"rev": 0},
		{"seq": request.seq + 1},
		{"rect": {"x0": 100, "x1": 107, "z0": 0, "z1": 7}},
		{"dates": [1]},
		{"palette": []},
		{"states": null},
	]
	for fault in faults + [{"seq": request.seq - 1}]:
		await say(layer(request))
		await say(put(layer(request), 4, 4, [STONE, VISIBLE], [STONE, VISIBLE]).merged(fault, true))
		equal(heights_at(4, 4), [-0.5], "the floor after a layer with %s" % fault)
	await say("{not json")
	var after = session.get_stats()
	equal(after.layers_rejected - stats.layers_rejected, faults.size(), "layers rejected")
	equal(after.layers_late - stats.layers_late, 1, "late layers")
	equal(after.problem_count - stats.problem_count, faults.size() + 1, "problems")


func test_a_chunked_layer_is_put_together_in_any_order():
	var message = put(layer(request), 6, 6, [STONE, VISIBLE], [STONE, VISIBLE])
	var bytes = JSON.stringify(message.merged({"v": 1})).to_utf8_buffer()
	for part in [[2, bytes.slice(100)], [1, bytes.slice(0, 100)]]:
		var data = Marshalls.raw_to_base64(part[1]).rstrip("=")
		await say({"t": "part", "id": 1, "i": part[0], "n": 2, "data": data})
	equal(heights_at(6, 6), [0.5], "the wall that came in parts")


func test_actors_show_only_where_someone_is_looking():
	await freeze_body()
	await lua("player:set_pos(vector.new(4, arg - 0.5, 4))", LEVEL)
	await say(layer(request))
	var actor = actor_named("planner")
	await until("the body shows", func(): return actor.visible)
	check(actor.get_world_3d() == view.get_world_viewport().find_world_3d(), "it is in the view")
	for case in [
		[[AIR, REMEMBERED], [STONE, REMEMBERED], false],
		[[GRASS, VISIBLE], [STONE, VISIBLE], true],
		[[STONE, VISIBLE], [STONE, VISIBLE], false],
		[[0, UNEXPLORED], [0, WITHHELD], false],
		[[AIR, VISIBLE], [STONE, VISIBLE], true],
	]:
		await say(put(layer(request), 4, 4, case[0], case[1]))
		equal(actor.visible, case[2], "the actor in %s" % [case[0]])


func test_a_kept_level_shows_at_once_as_remembered():
	await say(layer(request))
	await say(layer(request, LEVEL - 1))
	equal(view.get_kept_levels(), [LEVEL - 1, LEVEL], "the kept levels")
	InputSimulator.press(KEY_PAGEDOWN)
	await process_frame
	equal([view.get_level(), heights_at(0, 0)], [LEVEL - 1, [-1.5]], "one frame after the step")
	InputSimulator.click(view.size / 2, MOUSE_BUTTON_WHEEL_UP, true)
	await process_frame
	equal([view.get_level(), view.inspect(4, 4).sight], [LEVEL, "remembered"], "after Shift-wheel")
	check(not view.is_live() and not actor_named("planner").visible, "no actor from a kept copy")
	var earlier = request
	await until("it asks anew", func(): return (await last_heard("view")).seq == earlier.seq + 2)
	request = await last_heard("view")
	await say(layer(earlier))
	check(not view.is_live(), "an answer to the earlier request changes nothing")
	await say(layer(request))
	check(view.is_live() and actor_named("planner").visible, "the fresh layer brings actors back")


func test_eight_levels_are_kept_and_an_empty_layer_drops_them():
	for below in range(1, 10):
		await say(layer(request))
		await say(layer(request, LEVEL - below))
	equal(view.get_kept_levels(), range(LEVEL - 7, LEVEL + 1), "the nearest eight")
	InputSimulator.press(KEY_PAGEUP)
	await process_frame
	equal([view.has_layer(), view.get_meshes()], [false, []], "a level that is not kept")
	request = await asked_for(LEVEL + 1)
	await say({"t": "layer", "seq": request.seq, "rev": rev, "y": LEVEL + 1, "empty": true})
	equal(view.get_kept_levels(), [], "after an empty layer")
	InputSimulator.press(KEY_HOME)
	request = await asked_for(LEVEL)


func test_the_camera_pans_and_zooms_and_a_new_rectangle_clears_the_map():
	await say(layer(request))
	var pitch = func(): return view.get_cell_position(1, 0).x - view.get_cell_position(0, 0).x
	equal(pitch.call(), 30.0, "pixels to a cell")
	InputSimulator.click(view.size / 2, MOUSE_BUTTON_WHEEL_UP)
	check(is_equal_approx(pitch.call(), 30.0 / 0.85), "the wheel zooms in")
	InputSimulator.click(view.size / 2, MOUSE_BUTTON_WHEEL_DOWN)
	var before = view.get_cell_position(0, 0)
	InputSimulator.drag(view.size / 2, view.size / 2 + Vector2(60, -30), MOUSE_BUTTON_MIDDLE)
	equal((view.get_cell_position(0, 0) - before).round(), Vector2(60, -30), "a drag")
	await say(layer(request))
	check(view.is_live(), "a small pan keeps the rectangle")
	var camera = view.get_world_viewport().get_camera_3d()
	var drawn_at = camera.unproject_position(Vector3(2, LEVEL, -7))
	equal(drawn_at.round(), view.get_cell_position(2, 7).round(), "where a cell is drawn")
	InputSimulator.hold(KEY_D, true)
	await until("it asks anew", func(): return (await last_heard("view")).seq > request.seq)
	InputSimulator.hold(KEY_D, false)
	check((await last_heard("view")).rect.x0 > request.rect.x0, "D pans east")
	equal([view.get_meshes(), view.get_kept_levels()], [[], []], "what is left of the old one")


func test_a_draft_survives_a_refusal_and_a_retry_repeats_its_id():
	InputSimulator.press(KEY_HOME)
	await process_frame
	InputSimulator.click_on(game.view.panels.tool_groups.button("Terrain"))
	for corner in [Vector2i(5, 1), Vector2i(2, 3)]:
		InputSimulator.click(view.get_cell_position(corner.x, corner.y))
	equal(view.get_draft().cells, 24, "cells in the draft")
	equal(await heard("order"), [], "orders before Submit")
	for count in [1, 2]:
		await process_frame
		InputSimulator.click_on(game.view.panels.tools.draft.submit_button)
		await until("the order arrives", func(): return (await heard("order")).size() == count)
	var orders = await heard("order")
	equal(orders[0], orders[1], "the retry")
	equal([orders[0].tool, orders[0].a.x, orders[0].b.z], ["dig", 5.0, 3.0], "the order")
	check("way_in" not in orders[0], "an extension that this server did not offer is not used")
	await say({"t": "reply", "req": orders[0].req, "ok": false, "reason": "[b]No[/b]"})
	equal(
		game.view.panels.tools.draft.get_node("%Problem").text, "[b]No[/b]", "the refusal on screen"
	)
	InputSimulator.press(KEY_ESCAPE)
	await process_frame
	equal([view.get_draft(), view.is_open()], [{}, true], "Escape discards the draft first")


func test_long_lists_scroll_and_leave_submit_on_screen():
	var tools = range(40).map(func(n): return {"id": "t%d" % n, "title": "A rather long title"})
	var plan = {"kind": "dig", "state": "Queued", "by": "x", "total": 2, "done": 0}
	var plans = range(30).map(func(n): return plan.merged({"id": "o%d" % n}))
	await say({"t": "pong", "capabilities": {"tools": tools + [{"id": "dig"}]}})
	view.select_tool("t0")
	view.pick(1, 1)
	await say({"t": "plans", "plans": plans})
	InputSimulator.press(KEY_P)
	await process_frame
	equal(game.view.panels.lists.entries.rows.get_child_count(), 30, "plans listed")
	for part in [
		game.view.panels.tools.draft.submit_button, game.view.panels.lists.get_node("Panel")
	]:
		check(view.get_rect().encloses(part.get_global_rect()), "%s is on screen" % part.name)
	InputSimulator.press(KEY_P)
	view.discard_draft()


func test_scripts_may_call_the_session_from_node_signals_and_free_our_nodes():
	var states = []
	var ask = func(_node):
		states.append([session.get_state(), game.first_person.entities.get_actors().size()])
	node_added.connect(ask)
	await say(layer(await last_heard("view")))
	view.get_meshes()[0].free()
	actor_named("planner").free()
	await say(put(layer(await last_heard("view")), 1, 1, [STONE, VISIBLE], [STONE, VISIBLE]))
	node_added.disconnect(ask)
	check(states.size() >= 2 and actor_named("planner") != null, "the actor is made again")
	equal(heights_at(1, 1), [0.5], "the block, made again")


func test_every_way_of_closing_restores_the_game():
	var eyes = root.get_camera_3d()
	var endings = {
		"left": func(): InputSimulator.press(KEY_ESCAPE),
		"bye": func(): await say({"t": "bye"}),
		"grant_removed": func(): await lua("probe.puppet.revoke(player)"),
		"timed_out":
		func(): await until("the layer goes stale", func(): return not view.has_layer()),
	}
	await lua("probe.puppet.revoke(player)")
	await until("the first view closes", func(): return not view.is_open())
	eyes.cull_mask = 5
	for reason in endings:
		await say(layer(await open()))
		var actor = actor_named("planner")
		await endings[reason].call()
		await until("the view closes", func(): return not view.is_open())
		equal(closings.back(), reason, "the reason")
		equal(
			[eyes.cull_mask, game.first_person.layers.visible, view.visible],
			[5, true, false],
			reason
		)
		check(actor.get_world_3d() == root.find_world_3d(), "the same actor is back")
		if reason in ["left", "timed_out"]:
			await until("the server is told", func(): return await last_heard("leave") != null)


func test_freeing_an_open_view_returns_the_actors():
	await open()
	var actor = actor_named("planner")
	for script_that_uses_it in [game.first_person.player, game.view.opener]:
		script_that_uses_it.process_mode = Node.PROCESS_MODE_DISABLED
	view.free()
	check(actor.get_world_3d() == root.find_world_3d(), "the actor is back")
	equal(root.get_camera_3d().cull_mask, 5, "the camera's mask")
	await until("the server is told", func(): return await last_heard("leave") != null)
