extends "support/fortress_suite.gd"
## The tiled channel between the game and the modpack, beside version 1.
## setting: labour_speed = 20

var old: OverseerView


func cells_of(shown):
	var cells = []
	for z in range(home.z - 30, home.z + 31):
		for x in range(home.x - 30, home.x + 31):
			cells.append(shown.inspect(x, z))
	return cells


## The corners of all faces in the block of home, which is far from the edge of either view.
func faces_of(shown):
	var corners = []
	for mesh in shown.get_meshes():
		var origin = Vector3i(mesh.position.x, 0, -mesh.position.z)
		if origin == Vector3i(home.x & ~15, 0, home.z & ~15):
			corners.append(mesh.mesh.get_faces())
	return corners


func test_both_protocols_give_the_same_cells():
	await embark()
	mark("stairwell", at(2, 2), at(2, 8))
	await agreed("a stairwell", view.submit)
	mark("dig", at(-6, -6, -4), at(-2, -3, -2))
	await agreed("a pit", view.submit)
	await work_ends()
	mark("dig", at(8, -8, -9), at(12, -4, -9))
	view.way_in = false
	await agreed("a room out of reach", view.submit)
	var is_blocked = func(): return open_plans().any(func(plan): return plan.state == "Blocked")
	await until("it is blocked", is_blocked, WORK_SECONDS)

	var ben = await join(new_session(), "ben")
	old = OverseerView.new()
	old.session = ben
	old.use_tiles = false
	root.add_child(old)
	root.move_child(old, 0)
	old.size = Vector2(1280, 720)
	await lua("assert(fortress.members.set_role('ana', 'ben', 'viewer'))")
	ben.send_chat("/fortress join")
	ben.send_chat("/overseer")
	await until("the second view opens", old.is_live)
	equal([view.is_tiled(), old.is_tiled()], [true, false], "which is tiled")
	var seen = {}
	for level in [9, 2, 0, -1, -3, -9]:
		for shown in [view, old]:
			shown.jump_to(at(0, 0, level))
		var is_same = func():
			await create_timer(0.2).timeout
			var is_drawn = view.is_live() and old.is_live()
			return is_drawn and cells_of(view) == cells_of(old) and faces_of(view) == faces_of(old)
		await until("level %d is the same in both" % level, is_same, 15.0)
		seen["faces"] = seen.get("faces", false) or not faces_of(view).is_empty()
		for facts in cells_of(view):
			for word in (
				[facts.sight, facts.bottom] + facts.orders.map(func(order): return order.state)
			):
				seen[word] = true
	for word in ["faces", "visible", "remembered", "unexplored", "surface", "too_deep", "blocked"]:
		check(seen.get(word), "the scenes had " + word)
	ben.disconnect_from_server()
	old.free()


func test_received_ground_never_blanks():
	await look_at_cell(at(-40, 0))
	await until("the levels around are ready", func(): return not view.is_building())
	var blank = 0
	for step in 160:
		view.set_focus(Vector3(at(-40, 0)) + Vector3(step / 2.0, 0, 0))
		await create_timer(0.02).timeout
		blank += int(not (view.has_layer() and view.is_point_drawn(view.get_focus())))
	equal(blank, 0, "blank frames while panning")

	await look_at_cell(at(0, 0))
	var is_ready = func(): return home.y + 1 in view.get_kept_levels() and not view.is_building()
	await until("the level above is ready", is_ready)
	equal(view.inspect(home.x + 5, home.z).sight, "visible", "a cell in the glade")
	view.step_level(1)
	equal(view.inspect(home.x + 5, home.z).sight, "remembered", "the cell over it, at once")
	await until("it is confirmed", view.is_live)
	equal(view.inspect(home.x + 5, home.z).sight, "visible", "that cell then")

	view.zoom(-40)
	await until("the whole claim shows", view.is_live)
	var claim = await lua("return fortress.of('ana').claim")
	equal(claim.max.x - claim.min.x + 1, 256.0, "the claim's width")
	for corner in [claim.min, claim.max]:
		equal(view.inspect(corner.x, corner.z).sight, "unexplored", "a corner of the claim")
	view.zoom(14.5)


func test_the_minimap_jumps():
	await look_at_cell(at(0, 0))
	var minimap = ui.minimap
	await until("the minimap is drawn", minimap.is_drawn)
	var chart = view.get_chart()
	var pixel = Vector2i(home.x + 5 - chart.low.x, chart.high.z - home.z)
	var has_ground = func(): return view.get_chart().top.get_image().get_pixelv(pixel).a == 1.0
	await until("it has the glade", has_ground)
	equal(
		view.get_crew().size(), int(await lua("return #fortress.of('ana').workers")), "its workers"
	)
	InputSimulator.click(minimap.top.global_position + minimap.pixel_of(minimap.top, at(20, -15)))
	await settle()
	check(view.get_focus().distance_to(at(20, -15)) < 4.0, "a click went to %s" % view.get_focus())
	InputSimulator.click(
		minimap.side.global_position + minimap.pixel_of(minimap.side, at(0, 0, -9))
	)
	await settle()
	check(absi(view.get_level() - home.y + 9) <= 1, "a click went to level %d" % view.get_level())
	await click(ui.get_node("%ShowMinimap"))
	check(not minimap.visible, "it can be hidden")


func test_reach_is_where_workers_can_walk():
	# A pillar's top is seen, and is too high to climb.
	var code = """
		for y = 0, 2 do core.set_node(vector.offset(arg, 7, y, 0), {name = "default:stone"}) end
	"""
	await lua(code, {"x": home.x, "y": home.y, "z": home.z})
	await look_at_cell(at(0, 0, 3))
	await click(ui.overlay_bar.get_node("%Reach"))
	var reach = func(x): return view.inspect_overlays(home.x + x, home.z).get("reachable")
	await until(
		"the glade can be walked, but no pillar", func(): return [6, 7].map(reach) == [true, false]
	)
	InputSimulator.press(KEY_4)
	await settle()
	equal(reach.call(6), null, "with the overlay off")


func test_closing_drops_everything_and_far_workers_have_figures():
	await look_at_cell(at(0, 0))
	await until("near workers have figures", func(): return not view.get_figures().is_empty())
	view.leave()
	await until("the view closes", func(): return not view.is_open())
	equal([view.get_chart(), view.get_crew(), view.get_kept_levels()], [{}, [], []], "what is left")
	equal(view.get_figures(), [], "the figures")
	await until(
		"the grant has gone", func(): return session.get_hud_text("dorfcraft:overseer") == ""
	)
	await freeze_body()
	await lua("player:set_pos(vector.offset(fortress.of('ana').home, 400, 60, 0))")
	session.send_chat("/overseer")
	await until("the view opens again", view.is_ready)
	await look_at_cell(at(0, 0))
	await until("far workers have figures", func(): return not view.get_figures().is_empty())


func test_a_silent_server_leaves_remembered_ground_and_says_so():
	await look_at_cell(home)
	var waiting = ui.get_node("%Waiting")
	check(not waiting.visible, "nothing is said while it speaks")
	signal_server("STOP")
	await until("the view says that it waits", func(): return waiting.visible)
	var facts = [view.has_layer(), view.is_live(), view.inspect(home.x, home.z).sight]
	signal_server("CONT")
	equal(facts, [true, false, "remembered"], "the view meanwhile")
	await until("it is live again", func(): return view.is_live() and not waiting.visible)
