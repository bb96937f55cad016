extends "support/cavalier_suite.gd"
## The ghosts of plans in ordinary play: who gets them, how they look, and their toggle.
## display: required
## setting: labour_speed = 20

## It has no workers, who could walk into a picture.
## `probe.sent` counts what the server writes to the channel.
const FORTRESS := """
	local home = vector.new(-12, probe.base, -12)
	local fort = fortress.found("ana", home, {home, home:offset(1, 0, 1)})
	while fort.workers[1] do fortress.roster.remove(fort, fort.workers[1]) end
	function probe.request(tool, x, y, z, node, facing)
		local pos = vector.new(x, y + probe.base, z)
		return {tool = tool, a = pos, b = pos, node = node, facing = facing}
	end
	probe.plans, probe.sent = {}, 0
	local send_chunk = overseer.TileStream.send_chunk
	function overseer.TileStream:send_chunk()
		probe.sent = probe.sent + 1
		send_chunk(self)
	end
"""
const IS_SEEN := """
	for x = -6, 6 do for y = -1, 2 do for z = -3, 4 do
		if fortress.of("ana").knowledge:node(x, y + probe.base, z).unknown then return false end
	end end end
	return true
"""
## All but the chest, which is to be blocked, are paused as they are given.
const ORDER := """
	labour.order("ana", probe.request(unpack(arg)), function(ok, reason, plan)
		assert(ok, reason)
		probe.plans[arg[1]] = plan:id()
		labour.adjust("ana", plan:id(), {paused = arg[1] ~= "chest"})
	end)
"""
const WALL := Vector3(3, 0, 2)
const DIG := Vector3(-3, -1, 2)
const PROPOSED := Vector3(6, 0, 2)
const BLOCKED := Vector3(-6, 2, 2)

var ghosts: OverseerPlanGhosts


func ghost_at(cell):
	return ghosts.get_ghost(Vector3i(cell + BASE))


func order(tool, cell, node = "", facing = 0):
	await lua(ORDER, [tool, cell.x, cell.y, cell.z, node, facing])


func until_ghost(cell, state):
	var is_there = func(): return ghost_at(cell).get("state") == state and not ghosts.is_loading()
	await until("the ghost at %s is %s" % [cell, state], is_there)


## The mean colour of a cell's top, inside its frame.
func top_colour(picture, cell):
	var top = picture.get_region(Rect2i(cube(cell).position, Vector2i(SCALE, SCALE)).grow(-4))
	top.resize(1, 1, Image.INTERPOLATE_LANCZOS)
	return top.get_pixel(0, 0)


func until_hidden():
	await until("the ghosts go", func(): return ghost_at(WALL).is_empty())


func test_only_a_member_is_offered_plans():
	await start_in_cavalier("ana")
	ghosts = game.first_person.ghosts
	game.settings.set_value("cavalier_shadows", false)
	InputSimulator.press(KEY_MINUS)
	await fill([-9, -1, -4, 9, -1, 6], "wool:white")
	check(not game.first_person.hud.plans_button.visible, "there is no button without a fortress")
	await lua(FORTRESS)
	await until("the fortress has seen the ground", lua.bind(IS_SEEN))
	await until("the button shows", func(): return game.first_person.hud.plans_button.visible)
	await until("the server has answered", func(): return await lua("return probe.sent > 0"))

	var ben = await join(new_session(), "ben")
	var his = OverseerGhostRenderer.new()
	his.session = ben
	root.add_child(his)
	await lua("core.get_player_by_name('ben'):set_physics_override({gravity = 0})")
	await order("wall", WALL, "default:wood")
	await until_ghost(WALL, "planned")
	check(not his.is_offered(), "a stranger is offered nothing")
	await lua("fortress.members.set_role('ana', 'ben', 'viewer') fortress.members.join('ben')")
	var sees = func(): return not his.get_ghost(Vector3i(WALL + BASE)).is_empty()
	var comes_and_sees = func():
		await lua("core.get_player_by_name('ben'):set_pos(vector.new(0, probe.base, -14))")
		return sees.call()
	await until("a viewer sees the wall", comes_and_sees)
	await lua("core.get_player_by_name('ben'):set_pos(vector.new(200, probe.base, 0))")
	await until("but not from far away", func(): return not sees.call())
	await until("and again from near", comes_and_sees)
	await lua("fortress.members.set_role('ana', 'ben', 'none')")
	await until("a former member does not", func(): return not his.is_offered() and not sees.call())
	his.free()
	ben.disconnect_from_server()


func test_each_kind_of_cell_looks_different():
	await order("detail", DIG)
	await order("chest", BLOCKED, "default:chest")
	await order("stairs", Vector3(0, 0, 4), "stairs:stair_wood", 1)
	await order("floor", Vector3(2, 0, -3), "default:wood")
	var code = """assert(labour.propose(fortress.of("ana"), {author = "Urist", title = "A wall",
		orders = {probe.request("wall", arg[1], arg[2], arg[3], "default:wood")}}))"""
	await lua(code, _listed(PROPOSED))
	await until_ghost(PROPOSED, "proposed")
	await until_ghost(BLOCKED, "blocked")
	var stair = {"state": "planned", "node": "stairs:stair_wood", "param2": 1}
	equal(ghost_at(Vector3(0, 0, 4)), stair, "a stair that faces east")
	equal(ghost_at(Vector3(2, -1, -3)).get("node"), "default:wood", "a floor, in the ground")
	equal(ghost_at(DIG), {"state": "planned"}, "a cell to dig")

	await put(WALL + Vector3(0, -1, 1), "wool:black")
	var over_black = top_colour(await photograph(), WALL)
	await put(WALL + Vector3(0, -1, 1), "wool:white")
	var picture = await photograph()
	var wall = top_colour(picture, WALL)
	var ground = top_colour(picture, Vector3(-1, -1, -3))
	check(wall.v > over_black.v + 0.1, "the ground shows through the wall")
	check(wall.get_luminance() < ground.get_luminance() - 0.08, "which shows on the ground")
	var dig = top_colour(picture, DIG)
	check(dig.r - dig.b > ground.r - ground.b + 0.03 and dig.v > 0.7, "a light marking: %s" % dig)
	var blocked = top_colour(picture, BLOCKED)
	check(blocked.r > maxf(blocked.g, blocked.b) + 0.08, "a blocked cell is red: %s" % blocked)
	var proposed = top_colour(picture, PROPOSED)
	check(
		proposed.b > proposed.r and proposed.r > proposed.g, "a proposal is purple: %s" % proposed
	)

	await put(Vector3(0, 2, 0), "default:stone")
	var clipped = top_colour(await photograph(), BLOCKED)
	check(absf(clipped.r - clipped.g) < 0.04, "a ghost above the clip is hidden: %s" % clipped)
	await put(Vector3(0, 2, 0), "air")


func test_a_saved_project_shows_at_its_full_height():
	var code = """local rooms = {tool = "dig", node = "", facing = 0, y = arg - 4, runs = "0,0,3"}
		labour.large_plans.order("ana", {cell_runs = {rooms}}, true, assert)"""
	await lua(code, BASE.y)
	await until_ghost(Vector3(2, -3, 0), "proposed")
	equal(ghost_at(Vector3(2, -2, 0)), {}, "the room's ceiling")


func test_a_key_a_controller_and_a_finger_toggle_them():
	var button = game.first_person.hud.plans_button
	var presses = [
		InputSimulator.press.bind(KEY_L),
		InputSimulator.press_pad.bind(JOY_BUTTON_DPAD_LEFT),
		func(): InputSimulator.tap(button.get_global_rect().get_center()),
	]
	for press in presses:
		press.call()
		await until_hidden()
		equal(game.settings.value("plan_ghosts"), false, "what is remembered")
		equal(button.text, "Show plans (L)", "the button")
		press.call()
		await until_ghost(WALL, "planned")
		equal(game.settings.value("plan_ghosts"), true, "what is remembered")


func test_nothing_is_sent_while_they_are_hidden():
	game.settings.set_value("plan_ghosts", false)
	await until_hidden()
	await process_frame
	await lua("probe.sent = 0")
	await lua("labour.cancel('ana', probe.plans.floor) probe.since = fortress.budget.now()")
	var code = "return fortress.budget.now() > probe.since + 1.2"
	await until("two rounds would have passed", lua.bind(code))
	equal(await lua("return probe.sent"), 0.0, "messages")
	game.settings.set_value("plan_ghosts", true)
	await until_ghost(WALL, "planned")
	equal(ghost_at(Vector3(2, -1, -3)), {}, "the floor that was cancelled meanwhile")


func test_no_nametag_shows_through_rock():
	var named = """troupe.add("a", vector.new(-3, arg, -2), {visual = "cube", nametag = "MMMM",
		nametag_color = "#f0f", nametag_bgcolor = "#f0f"})"""
	await lua(named, BASE.y)
	var around = Rect2i(shown_at(Vector3(-5, 3, -2)), Vector2i(4, 4) * SCALE)
	var has_tag = func(): return extent(await photograph(), around, is_magenta).has_area()
	await until("the name shows in the open", has_tag)
	await fill([-4, 0, -4, -2, 3, -3], "default:stone")
	check(not await has_tag.call(), "it does not show behind rock")
	InputSimulator.press(KEY_C)
	check(await has_tag.call(), "it shows once that is cut away")
	InputSimulator.press(KEY_C)
	await lua("troupe.clear()")
	await fill([-4, 0, -4, -2, 3, -3], "air")


func test_they_show_in_first_person_and_follow_the_work():
	InputSimulator.press(KEY_F6)
	await until("first person shows", func(): return not cavalier.is_shown())
	await process_frame
	await until_ghost(WALL, "planned")
	await point_at(DIG, Vector3(0, 0.5, 0))
	var middle = func():
		set_drawing(true)
		await RenderingServer.frame_post_draw
		set_drawing(false)
		return root.get_texture().get_image().get_pixelv(Vector2i(MIDDLE) + Vector2i(12, 3))
	var marked = await middle.call()
	InputSimulator.press(KEY_L)
	await until_hidden()
	var plain = await middle.call()
	check(marked.r - marked.b > plain.r - plain.b + 0.03, "%s is marked on %s" % [marked, plain])
	InputSimulator.press(KEY_L)
	await until_ghost(DIG, "planned")
	await lua("labour.add_worker(fortress.of('ana'))")
	await lua("labour.adjust('ana', probe.plans.detail, {paused = false})")
	await until_node(DIG, "air")
	await until("what is dug has no ghost", func(): return ghost_at(DIG).is_empty())
	equal(session.get_stats().problems, PackedStringArray(), "the problems")
