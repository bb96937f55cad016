extends "support/table_suite.gd"
## A whole visit in the headset, worked by the controllers alone, on the modpack's real fortress.
## headset: simulated
## setting: labour_speed = 20

## To the north-east, at a noon that lasts.
const POOL := """
	core.settings:set('time_speed', 0)
	core.set_timeofday(0.5)
	for x = 5, 11 do for z = 2, 9 do
		core.set_node(vector.offset(home, x, -1, z), {name = "default:water_source"})
	end end
"""
const SOMEONE_NEAR := """
	for _, object in ipairs(core.get_objects_inside_radius(arg, 2)) do
		local offset = object:get_pos() - arg
		if math.hypot(offset.x, offset.z) < 0.3 then return true end
	end
	return false
"""
const FILL_STOCK := """
	local chest = core.get_meta(fortress.of(player:get_player_name()).chests[1].pos)
	for _, colour in ipairs({"red", "blue", "green", "white", "black", "pink", "cyan", "grey"}) do
		chest:get_inventory():add_item("main", "wool:" .. colour)
		chest:get_inventory():add_item("main", "dye:" .. colour)
	end
"""
const WORK_SECONDS := 90.0

var home: Vector3i


func at(x, z, y = 0):
	return home + Vector3i(x, y, z)


func as_table(place):
	return {"x": place.x, "y": place.y, "z": place.z}


func level_with(place, other):
	return Vector3(place.x, other.y, place.z)


func test_embarking_from_the_panel():
	await start_in_headset("ana")
	var window = root.get_visible_rect().size
	equal(
		[window, root.disable_3d], [Vector2(OverseerVr.PANEL_SIZE), true], "the window is the panel"
	)
	check(headset.get_xr_viewport().find_world_3d() != root.find_world_3d(), "no hidden map")
	# The desk's own mouse is no longer over the window.
	DisplayServer.window_set_position(Vector2i(900, 500))
	await answer_notice("Embark")
	await until("the view opens", view.is_live, WORK_SECONDS)
	var worlds = [
		headset.get_xr_viewport().find_world_3d(), view.get_world_viewport().find_world_3d()
	]
	check(worlds[0] == worlds[1], "the headset shows the view's world")
	home = await level_glade(Vector3i(12, 6, 11), POOL)
	await show_cell(home)
	var is_known = func():
		var floors = []
		for cell in [at(-4, -8), at(8, -8), at(9, -8), at(9, 5)]:
			floors.append(view.inspect(cell.x, cell.z).get("floor"))
		return floors == ["default:stone", "default:stone", "default:stone", "default:water_source"]
	await until("the glade is seen", is_known, WORK_SECONDS)
	near_point(in_map(vr.get_table_pose().origin), Vector3(home) + Vector3.UP * 0.5, "the middle")


func test_a_stick_steps_levels_and_moves_the_map_not_the_table():
	var table = vr.get_table_pose()
	for hand in [RIGHT, LEFT, RIGHT, RIGHT]:
		await push(hand, BACK)
	equal(view.get_level(), home.y - 4, "the level")
	await push(RIGHT, FORWARD)
	equal(view.get_level(), home.y - 3, "the level")
	await until("the map has risen", is_settled)
	equal(vr.get_table_pose(), table, "the table")


func test_the_ray_ticks_once_on_each_cell():
	await until("the layer is there", view.is_live)
	pulses.clear()
	for cell in [at(-5, -4, -3), at(-5, -4, -3), at(-4, -4, -3)]:
		await point_at_cell(cell)
		equal(view.get_pointed_cell(), cell, "the cell")
	equal(pulses.map(func(pulse): return pulse[0]), [RIGHT, RIGHT], "the ticks")
	near(vr.get_ray_length(), 0.25, 0.01, "the ray ends on the rock")
	await rest()
	equal(view.get_pointed_cell(), null, "beside the table")


func test_the_hand_says_when_there_is_nobody_to_follow():
	var refusals = record(view.blocked)
	await tap_input(LEFT, "ax_button")
	equal(refusals, [OverseerCameraBar.NOBODY], "the answer, in solid rock")


func test_a_dig_is_drawn_and_submitted_on_the_panel_and_a_worker_digs_it():
	await press(ui.tool_groups.button("Terrain"))
	equal(view.get_tool(), "dig", "the tool")
	await sweep(at(-6, 5, -3), at(-4, 4, -3))
	var draft = view.get_draft()
	equal([draft.get("complete"), draft.get("size")], [true, Vector2i(3, 2)], "the draft")
	await until(
		"the hand gives its size", func(): return "3 × 2" in vr.room.hands[RIGHT].status.text
	)
	var replies = record(view.replied, 2)
	await press(ui.tools.draft.submit_button)
	await until("the server agrees", func(): return replies.any(func(reply): return reply[0]))
	var is_dug = func():
		var code = "return #core.find_nodes_in_area(arg, vector.offset(arg, 2, 1, 1), 'air') == 12"
		return await lua(code, as_table(at(-6, 4, -3)))
	await until("the workers have dug it", is_dug, WORK_SECONDS)


func test_buttons_discard_submit_undo_and_change_the_tool():
	await sweep(at(2, -8, -3), at(3, -8, -3))
	check(not view.get_draft().is_empty(), "there is a draft")
	await tap_input(RIGHT, "by_button")
	equal([view.get_draft(), view.is_open()], [{}, true], "discarded")
	# Nobody can get there, so the plan is still open when it is undone.
	view.way_in = false
	await sweep(at(2, -8, -3), at(3, -8, -3))
	var is_marked = func():
		return not view.inspect(home.x + 2, home.z - 8).get("orders", []).is_empty()
	await tap_input(RIGHT, "ax_button")
	await until("the plan is marked", func(): return is_marked.call() and view.can_undo())
	await tap_input(LEFT, "by_button")
	await until("it is undone", func(): return view.is_live() and not is_marked.call())
	await push(RIGHT, Vector2.LEFT)
	equal(view.get_tool(), "inspect", "the tool before")


func test_one_grip_drags_and_far_enough_fetches_new_ground():
	var hand = Vector3(0.3, 1.05, -0.6)
	await move_hand(RIGHT, Transform3D(Basis.IDENTITY, hand))
	var gripped = in_map(hand)
	var far = at(68, 0)
	equal(view.inspect(far.x, far.z).sight, "unavailable", "before the drag")
	await set_input(RIGHT, "grip", 1.0)
	hand += Vector3(-1.4, 0, 0.1)
	await move_hand(RIGHT, Transform3D(Basis.IDENTITY, hand))
	await set_input(RIGHT, "grip", 0.0)
	near_point(in_map(hand), gripped, "the point under the hand")
	var has_come = func():
		return view.inspect(far.x, far.z).get("sight", "unavailable") != "unavailable"
	await until("the far ground has come", has_come)


func test_two_grips_scale_and_turn():
	await show_cell(home)
	var from = [Vector3(-0.2, 1, -0.7), Vector3(0.2, 1, -0.7)]
	var to = [Vector3(0.1, 1, -0.4), Vector3(0.1, 1, -1)]
	var gripped = from.map(in_map)
	var nodes_a_metre = XRServer.world_scale
	for places in [from, to]:
		for hand in [LEFT, RIGHT]:
			move_hand(hand, Transform3D(Basis.IDENTITY, places[hand]))
			set_input(hand, "grip", 1.0)
		await settle()
	check(not vr.room.panel.visible, "the panel is out of the way")
	set_input(LEFT, "grip", 0.0)
	await set_input(RIGHT, "grip", 0.0)
	for hand in [LEFT, RIGHT]:
		near_point(in_map(to[hand]), gripped[hand], "the point under a hand")
	near(XRServer.world_scale, nodes_a_metre / 1.5, 0.01, "the scale")
	near(headset.get_origin().rotation_degrees.y, -90.0, 0.1, "the turn")


func test_recentre_brings_the_table_to_the_head():
	await rest()
	await move_head(Transform3D(Basis(Vector3.UP, PI / 2), Vector3(1, 1.7, 2)))
	await press(card("Recentre"))
	near_point(vr.get_table_pose().origin, Vector3(0.22, 1.1, 2), "ahead and below")
	var north = in_room(view.get_focus() + Vector3.BACK) - in_room(view.get_focus())
	near_point(north.normalized(), Vector3.LEFT, "north is at the far side")
	await move_head(STANDING)
	XRServer.primary_interface.emit_signal("pose_recentered")
	await settle()
	near_point(vr.get_table_pose().origin, Vector3(0, 1, -0.78), "after the runtime's own")


func test_seated_and_left_handed_are_settings():
	await press(card("Seated"))
	near_point(vr.get_table_pose().origin, Vector3(0, 1.14, -0.68), "the seated table")
	await press(card("LeftHanded"))
	equal(["vr_seated", "vr_left_handed"].map(game.settings.value), [true, true], "the settings")
	await rest()
	check(
		vr.get_panel_pose().origin.distance_to(RESTS[RIGHT]) < 0.4, "the right hand has the panel"
	)
	check("Pick" in vr.room.hands[LEFT].does.text, "the hints have changed hands")
	await press(card("Seated"), LEFT)
	await press(card("LeftHanded"), LEFT)
	equal([vr.seated, vr.left_handed], [false, false], "the left hand has pressed them")


func test_life_size_with_teleport_and_snap_turn():
	await show_cell(at(-2, -4))
	await point_at_cell(at(-4, -8))
	await tap_input(LEFT, "trigger")
	equal([vr.is_life_size(), XRServer.world_scale], [true, 1.0], "life size")
	near_point(in_map(STANDING.origin), Vector3(at(-4, -8)) + Vector3.UP * 1.1, "the eyes")
	await until("the layer is there", view.is_live)
	var hand = Vector3(0, 1.2, 0)
	await point(RIGHT, hand, hand + Vector3(1, 0.75, 0))
	await push(RIGHT, FORWARD)
	near_point(in_map(STANDING.origin), Vector3(at(9, -8)) + Vector3.UP * 1.1, "after a teleport")
	var eyes = in_map(STANDING.origin)
	await until("the layer is there", view.is_live)
	await point(RIGHT, hand, hand + Vector3(0, 0.75, -1))
	await set_input(RIGHT, "primary", FORWARD)
	check(vr.get_arc().size() > 10 and vr.get_landing() == null, "the pool is no floor")
	await set_input(RIGHT, "primary", Vector2.ZERO)
	await push(RIGHT, Vector2.RIGHT)
	near(headset.get_origin().rotation_degrees.y, -30.0, 0.1, "a turn to the right")
	near_point(in_map(STANDING.origin), eyes, "the eyes have stayed")
	await tap_input(LEFT, "trigger")
	check(not vr.is_life_size() and XRServer.world_scale > 10.0, "back at the table")


func test_follow_slides_the_map_and_never_the_head():
	await show_cell(at(9, -9))
	var table = vr.get_table_pose()
	await tap_input(LEFT, "trigger")
	check(vr.is_life_size(), "it begins at life size")
	# Nobody is in sight while a slow server's layer is stale.
	var is_following = func():
		await tap_input(LEFT, "ax_button")
		return card("Follow").button_pressed
	await until("it follows", is_following)
	check(not vr.is_life_size(), "from the table")
	var has_caught_up = func():
		# Whoever is followed may walk out of sight.
		if not game.observer.rig.is_following():
			await tap_input(LEFT, "ax_button")
		return await lua(SOMEONE_NEAR, as_table(view.get_focus()))
	await until("someone is in the middle of the table", has_caught_up, WORK_SECONDS)
	check(view.get_focus().distance_to(at(9, -9)) > 2.0, "the map has slid")
	equal(vr.get_table_pose(), table, "the table")
	check(
		level_with(in_room(view.get_focus()), table.origin).distance_to(table.origin) < 0.1,
		"the middle"
	)
	await tap_input(RIGHT, "grip")
	check(not game.observer.rig.is_following(), "a grip stops it")


func test_a_stick_scrolls_the_panel_and_a_room_is_named_there():
	await press(ui.header.get_node("%Tables"))
	await lua(FILL_STOCK)
	var scroll = ui.lists.tables.get_node("Scroll")
	await until("the list is long", func(): return scroll.get_v_scroll_bar().visible)
	await point_at_pixel(scroll.get_global_rect().get_center())
	var level = view.get_level()
	await push(RIGHT, BACK)
	check(scroll.scroll_vertical > 0 and view.get_level() == level, "it scrolls, on the same level")
	var room = view.get_tools().filter(func(tool): return tool.named)[0]
	await press(ui.tool_groups.button(room.family))
	await press(ui.tools.button(room.id))
	await type_with_ray(ui.tools.get_node("%RoomName"), "a")
	equal(view.get_room_name(), "a", "the room's name")


func test_forms_and_chat_are_on_the_panel():
	await press(ui.header.get_node("%Leave"))
	await until("the view closes", func(): return not view.is_open())
	check(headset.get_xr_viewport().find_world_3d() != root.find_world_3d(), "no hidden map")
	check(game.first_person.hud.layer < vr.lobby.layer, "nor its minimap")
	await lua("player:get_inventory():set_list('main', {'default:dirt 5'})")
	await press(vr.lobby.get_node("%Inventory"))
	var form = game.first_person.forms.view
	var has_dirt = func(slot): return form.get_slot_stack("current_player", "main", slot) != ""
	await until("the inventory shows", has_dirt.bind(0))
	for slot in [0, 3]:
		await point_at_pixel(form.get_slot_rect("current_player", "main", slot).get_center())
		await tap_input(RIGHT, "trigger")
	var has_moved = func():
		return await lua("return player:get_inventory():get_stack('main', 4):get_count() == 5")
	await until("the server has moved the dirt", has_moved)
	await tap_input(RIGHT, "by_button")
	check(not form.is_open(), "the upper button closes it")
	vr.lobby.get_node("%Line").text = "/overseer"
	await press(vr.lobby.get_node("%Send"))
	await until("the view opens", view.is_live)


func test_respawning_reconnecting_and_the_menu_are_on_the_panel():
	# The probe's answer is a form, and would take the place of the one for respawning.
	await lua("core.after(0, player.set_hp, player, 0)")
	await answer_notice("Respawn")
	await until("the view is back", func(): return session.get_health() > 0 and view.is_live())
	session.send_fields("", {"probe": "core.kick_player('ana')", "id": 0, "argument": "[]"})
	await answer_notice("Reconnect")
	await until("the view opens by itself", view.is_live)
	await tap_input(LEFT, "menu_button")
	check(not game.menu.pause.get_node("%View").visible, "the menu offers no cavalier view")
	var successors = record(game.replaced)
	await point_at(game.menu.pause.get_node("%Leave"))
	await tap_input(RIGHT, "trigger")
	await until("the menu shows", func(): return not successors.is_empty())
	game = successors[0]
	session = game.session
	session.formspec_received.connect(_on_formspec_received)
	game.first_person.forms.view.ignored_prefixes += PackedStringArray(["probe:"])
	view = game.view
	await stand()
	await press(game.menu.front.servers.get_node("%Join"))
	await until("the view opens by itself", view.is_live)


func test_both_eyes_see_the_map_and_the_panel():
	var seen = {}
	# The first picture compiles shaders, which can take long enough for the view to be closed.
	var is_taken = func():
		if not view.is_open():
			game.view.opener.open()
			await until("the view opens again", view.is_live)
		await show_cell(home)
		view.select_tool("wall")
		await sweep(at(2, -8), at(3, -8))
		await rest()
		var pool = in_room(at(8, 5))
		seen.pool = await middles_of_eyes(pool + Vector3(0, 0.4, 0.01), pool)
		var had_map = view.is_live()
		var submit = on_panel(ui.tools.draft.submit_button.get_global_rect().get_center())
		var before = submit + vr.get_panel_pose().basis.z.normalized() * 0.2
		seen.submit = await middles_of_eyes(before, submit)
		await lua("return true")
		return had_map and view.get_draft().get("complete", false)
	await until("the pictures are taken", is_taken, 300.0)
	check(seen.pool.all(func(it): return it.b > 2 * it.r and it.b > it.g), "blue: %s" % [seen.pool])
	check(seen.submit.all(func(it): return it.r > 0.7 and it.b < 0.5), "amber: %s" % [seen.submit])
	await move_head(STANDING)
	await tap_input(RIGHT, "by_button")


func test_the_desktop_works_again_when_the_session_is_lost():
	await show_cell(at(0, 0, -3))
	view.select_tool("dig")
	await sweep(at(2, -8, -3), at(3, -8, -3))
	await point_at(ui.header.get_node("%Leave"))
	await set_input(RIGHT, "trigger", 1.0)
	game.settings.set_value("frame_limit", 60.0)
	equal(Engine.max_fps, 0, "the frame limit, while the headset paces")
	await end_runtime()
	await settle()
	equal(Engine.max_fps, 60, "the frame limit that was chosen meanwhile")
	var state = [view.is_open(), view.draws_map, view.camera, root.disable_3d, vr.lobby.visible]
	equal(state, [true, true, null, false, false], "the desktop's view")
	equal(root.get_visible_rect().size, Vector2(root.size), "the window is its own size")
	equal(view.get_draft().get("size"), Vector2i(2, 1), "the draft is kept")
	await click(ui.tools.draft.get_node("%Discard"))
	await draw(Vector2i(home.x, home.z), Vector2i(home.x + 2, home.z + 1))
	equal(view.get_draft().get("size"), Vector2i(3, 2), "the mouse drafts")
	var replies = record(view.replied, 2)
	await click(ui.tools.draft.submit_button)
	await until("the server agrees", func(): return replies.any(func(reply): return reply[0]))
