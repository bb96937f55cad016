extends "support/yard_suite.gd"
## Fortress life against the modpack: each event is caused in the world, answered through input
## events, and checked both in what workers do and in what the view draws.
## display: required
## setting: mg_name = singlenode
## setting: labour_speed = 20
## setting: needs_appetite = 0
## setting: fortress_workers = 3
## setting: fortress_sight_range = 24
## setting: miasma_rot_time = 1
## setting: defence_crawler_interval = 1

## One worker walks up and down for as long as it is told to, so its trail never fades.
const PATROL := """
	probe.is_patrolling = true
	labour.register_duty(9, function(worker)
		if probe.is_patrolling and worker.record == probe.fort.workers[3] then
			local pos = vector.new(worker.record.pos.x < 0 and 3 or -3, 0, -4)
			return {activity = "Walking", pos = pos, stand = pos, duration = 1}
		end
	end)
	labour.reconsider(probe.fort)
"""
const RED := 0.0
const BROWN := 0.08
const LIME := 0.23
const GREEN := 0.37
const PALE_BLUE := 0.59


func node_becomes(x, y, z, node):
	var expression = "core.get_node(vector.new(%d, %d, %d)).name == '%s'" % [x, y, z, node]
	await server_until("(%d, %d, %d) is %s" % [x, y, z, node], expression)


func test_a_room_is_grey_until_it_is_known():
	await found_yard()
	await mark("room:bedroom", Vector2i(4, 2), Vector2i(8, 5))
	await type_in(ui.tools.get_node("%RoomName"), AWKWARD)
	await ask(ui.tools.draft.submit_button)
	var is_grey = func(picture):
		return (
			brightness(picture, 8, 5) > brightness(picture, -6, 4) + 0.1
			and is_untinted(picture, 8, 5)
		)
	await drawn("the unseen room is grey", is_grey)
	equal(ui.labels.rooms.get_child(0).text, AWKWARD, "its name on the map")
	await survey(6, 3)
	await drawn("a bare room is blue-grey", is_tinted.bind(8, 5, PALE_BLUE))


func test_rotting_food_stinks_and_slows_until_it_is_hauled_away():
	var drop = """probe.slowest = 1
		core.add_item(vector.new(-4, 0, -6), 'default:apple'):get_luaentity().dropped_by = 'ana'"""
	await lua(drop)
	await click(ui.overlay_bar.get_node("%Miasma"))
	var stinks = func(picture):
		return is_tinted(picture, -5, -6, LIME) and is_untinted(picture, 1, -6)
	await drawn("the miasma", stinks)
	await inspect_until(-5, -6, "Notes", "from rotting food\nSource: x -4, z -6, level 0")
	await ask((await card_with({"title": "Refuse area", "proposed": true})).get_node("%Cancel"))
	await plan("refuse", Vector2i(6, -7), Vector2i(8, -6))
	await server_until(
		"it is buried", "core.find_node_near(vector.new(7, 0, -6), 1, 'miasma:heap', true)"
	)
	check(await lua("return probe.slowest") < 0.9, "the hauler was slowed")
	var is_brown = func(picture):
		return range(6, 9).any(func(x): return is_hatched(picture, x, -7, BROWN))
	await drawn("the refuse area is brown", is_brown)
	await drawn("the air is clear", is_untinted.bind(-5, -6))


func test_the_director_proposes_beds_which_are_built_once_confirmed():
	var row = await card_with({"title": "Beds", "proposed": true})
	equal([text_of(row, "Author"), text_of(row, "Act")], ["By Director", "Confirm"], "its row")
	var is_purple = func(colour): return absf(colour.h - 0.76) < 0.03 and colour.s > 0.4
	await drawn("it is purple", func(picture): return patch(picture, 6, 3.5, 60).any(is_purple))
	equal(await lua("return #rooms.beds(probe.fort) + #probe.board.plans"), 0.0, "work unasked")
	await ask(row.get_node("%Act"))
	await server_until("beds stand", "#rooms.beds(probe.fort) >= 2")


func test_a_furnished_room_is_green_and_rests_a_sleeper():
	var is_green = func(picture):
		return range(4, 9).any(func(x): return is_tinted(picture, x, 5, GREEN))
	await drawn("the room is green", is_green)
	await inspect_until(8, 5, "Quality", "Bedroom, furnished, ")
	check("points, read on day " in text_of(ui.tools.inspector.overlays, "Quality"), "its score")
	var tire = """local worker = labour.live_workers(probe.fort)[1]
		probe.lies_in = true
		worker:add_vigour(-1)
		worker:interrupt()"""
	await lua(tire)
	await server_until("a worker sleeps", "probe.bed")
	var bed = await lua("return probe.bed")
	check(Rect2i(4, 2, 5, 4).has_point(Vector2i(bed.x, bed.z)), "in the room")
	var lying = await lua("return labour.live_workers(probe.fort)[1]:duty_task().lie.pos")
	await until("the sleeper is drawn on the bed", shows_actor_at.bind(lying.x, lying.z))
	await server_until("it is rested", "probe.fort.workers[1].vigour > 0.9")
	await lua("probe.lies_in = false")


func test_traffic_shades_where_workers_have_walked_and_trails_follow_them():
	InputSimulator.press(KEY_3)
	await lua(PATROL)
	var has_trail = func(picture):
		var has_dot = func(x): return is_cyan(mean(patch(picture, x, -4, 1)))
		return range(-3, 4).filter(has_dot).size() > 3
	await drawn("its way has more cyan dots than there are workers", has_trail)
	var is_worn = func(picture):
		return is_tinted(picture, 0, -4, RED + 0.03) and is_untinted(picture, 0, -9)
	await drawn("its way is reddened, and the ground beside it is not", is_worn)
	await inspect_until(0, -4, "Notes", "traffic: ")
	var is_ringed = func(picture):
		var has_ring = func(x): return is_cyan(mean(patch(picture, x + 0.28, -3.72, 1)))
		return range(-3, 4).any(has_ring)
	await drawn("a cyan ring marks the walker", is_ringed)
	await lua("probe.is_patrolling = false")
	InputSimulator.press(KEY_3)


func test_a_pulled_lever_locks_its_door_against_workers():
	await survey(-6, 4)
	await plan("lever", Vector2i(0, 5))
	await node_becomes(0, 0, 5, "devices:lever")
	await plan("link", Vector2i(0, 5), Vector2i(-4, 4))
	await until("both have a tag", func(): return ui.labels.links.get_child_count() == 2)
	await plan("pull", Vector2i(0, 5))
	await node_becomes(0, 0, 5, "devices:lever_thrown")
	await drawn("the door is dark red", is_locked_at.bind(-4, 4))
	await plan("floor", Vector2i(-7, 4))
	await card_with({"kind": "floor", "state": "Blocked"})
	await plan("unlock", Vector2i(-4, 4))
	await card_with({"kind": "floor", "state": "Done", "author": "ana"})
	await drawn("the lock has gone", func(picture): return not is_locked_at(picture, -4, 4))


func test_found_lava_is_paged_located_counted_and_cleared():
	await lua("probe.fill(-13, -1, -6, -13, -1, -6, 'default:lava_source')")
	await card_with({"level": "danger", "state": "New"})
	view.leave()
	await until("the grant goes", func(): return session.get_hud_text("dorfcraft:overseer") == "")
	await open_view()
	check("Lava found on level -1" in str(text_of(ui, "Alarm")), "the hello has the page")
	equal(text_of(ui.header, "Unseen"), "1", "unseen pages")
	await click(ui.alarm)
	equal([view.get_level(), text_of(ui, "Alarm")], [-1, null], "the level and the line")
	check(view.clear_area.get_global_rect().has_point(view.get_cell_position(-13, -6)), "the place")
	await card_with({"level": "danger", "state": "Seen"})
	await lua("probe.fill(-13, -1, -5, -13, -1, -5, 'default:lava_source')")
	var row = await card_with({"level": "danger", "total": 2})
	check("2 times" in text_of(row, "State"), "the repeat is counted")
	await ask(row.get_node("%Act"))
	await server_until("Act forbids the place", "labour.zones.of(probe.fort, 'forbid')[1]")
	await lua("probe.fill(-13, -1, -6, -13, -1, -5, 'default:stone')")
	await until("the page is cleared", func(): return view.get_pages().is_empty())
	InputSimulator.press(KEY_HOME)


func test_workers_walk_round_a_forbidden_area():
	await plan("forbid", Vector2i(4, -4), Vector2i(6, 0))
	await drawn("it is red", is_hatched.bind(5, -2, RED))
	var is_within = func(at): return Rect2i(4, -4, 3, 5).has_point(Vector2i(at.x, at.z))
	var has_emptied = func():
		var workers = await lua("return labour.workers(probe.fort)")
		return not workers.any(func(worker): return is_within.call(worker.pos))
	await until("nobody is in it", has_emptied)
	await lua("probe.steps = {}")
	await plan("wall", Vector2i(9, -2))
	await card_with({"kind": "wall", "state": "Done"})
	var steps = await lua("return probe.steps")
	check(steps.any(func(step): return step.x > 6) and not steps.any(is_within), "the way round")


func test_the_militia_holds_its_station_and_kills_a_crawler_that_comes_by_night():
	await plan("station", Vector2i(1, -5))
	await plan("watch", Vector2i(3, 3))
	var is_posted = func(picture):
		return [Vector2i(-2, -7), Vector2i(3, 3)].all(
			func(at): return is_blue(mean(patch(picture, at.x, at.y, 1)))
		)
	await drawn("the station's ring and the watch are blue", is_posted)
	await open_list("workers")
	await until("workers are listed", func(): return view.get_workers().size() == 3)
	for id in ["w1", "w2"]:
		await ask(ui.lists.row(id).get_node("%Enlist"))
	for duty in ["Holding a station", "Guarding a door"]:
		var is_done = func():
			return view.get_workers().any(func(each): return each.activity == duty)
		await until(duty, is_done, WORK_SECONDS)
	await until("the station is manned", shows_actor_at.bind(1, -5))

	await lua("probe.pen = vector.new(-7, -0.15, -7) core.set_timeofday(0)")
	await server_until("a crawler comes", "probe.crawler")
	await set_time(0.5)
	await until("it is paged", func(): return "Crawler" in str(text_of(ui, "Alarm")))
	await until("it is drawn", shows_actor_at.bind(-7, -7))
	await plan("protect", Vector2i(-8, -8), Vector2i(-4, -5))
	await server_until("it is killed", "not probe.crawler:is_valid()")
	await drawn("the area is pale blue", is_hatched.bind(-4, -8, PALE_BLUE))
	await until("the page is cleared", func(): return text_of(ui, "Alarm") == null)


func test_a_leavers_plan_is_adopted_from_plans():
	var leave = """core.get_auth_handler().create_auth("cy", "")
		fortress.members.set_role("ana", "cy", "manager")
		fortress.members.join("cy")
		local pos = vector.new(-2, 0, 8)
		labour.order("cy", {tool = "wall", a = pos, b = pos, node = "default:stonebrick"}, assert)
		fortress.members.leave("cy")"""
	await lua(leave)
	var row = await card_with({"state": "Halted", "author": "cy"})
	equal(text_of(row, "Act"), "Adopt", "its button")
	await ask(row.get_node("%Act"))
	await node_becomes(-2, 0, 8, "default:stonebrick")


func test_rights_change_while_the_view_is_open():
	var bo = await join(new_session(), "bo")
	await open_list("members")
	await type_in(ui.lists.members.get_node("%Fortress"), AWKWARD)
	await ask(ui.lists.members.get_node("%Rename"))
	await until("it is renamed", func(): return text_of(ui.header, "Fortress") == AWKWARD)
	await type_in(ui.lists.members.get_node("%Player"), "bo")
	await ask(ui.lists.members.get_node("%Invite"))
	bo.send_chat("/fortress join")
	var has_joined = func(): return view.get_members().any(func(m): return not (m.you or m.invited))
	await until("bo joins", has_joined)
	await click(ui.lists.row("bo").get_node("%Owner"))
	await ask(ui.lists.row("bo").get_node("%HandOver"))
	await card_with({"title": "Hand-over", "can_act": false})

	bo.send_chat("/fortress accept")
	bo.send_chat("/fortress role ana planner")
	await until("ana is a planner", func(): return "Planner" in str(text_of(ui.header, "Rights")))
	await mark("wall", Vector2i(1, 3))
	equal(text_of(ui.tools.draft, "Submit"), "Propose", "a planner's button")
	await ask(ui.tools.draft.submit_button)
	await card_with({"kind": "wall", "proposed": true, "author": "ana", "can_act": false})
	await until("it can be undone", view.can_undo)
	await ask(ui.header.get_node("%Undo"))
	equal(replies[0][1], "Proposal withdrawn", "Undo")

	await mark("wall", Vector2i(1, 3))
	bo.send_chat("/fortress role ana viewer")
	await until("ana is a viewer", func(): return "Viewer" in str(text_of(ui.header, "Rights")))
	check("viewer" in str(text_of(ui.tools.draft, "Problem")), "the draft is kept, and says why")
	InputSimulator.press(KEY_ENTER)
	check(not view.is_waiting() and ui.tools.draft.submit_button.disabled, "a viewer cannot order")
	await node_becomes(1, 0, 3, "air")

	bo.send_chat("/fortress role ana none")
	await until("a stranger's view closes", func(): return not view.is_open())
	await until("the grant goes", func(): return session.get_hud_text("dorfcraft:overseer") == "")
