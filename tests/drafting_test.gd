extends "support/fortress_suite.gd"
## Drafts of many shapes, through input events, with the modpack's workers doing the work.
## setting: labour_speed = 100
## setting: needs_appetite = 0

## For each bedroom: whether the server counts it, its beds' cells, and the doors in its walls.
const BEDROOMS := """
	local fort, found = fortress.of('ana'), {}
	for i, zone in ipairs(labour.zones.of(fort, rooms.BEDROOM)) do
		local low = vector.new(zone.rect.x0, zone.y, zone.rect.z0)
		local high = vector.new(zone.rect.x1, zone.y, zone.rect.z1)
		local beds = core.find_nodes_in_area(low, high, {'group:bed'})
		local doors = core.find_nodes_in_area(low:offset(-1, 0, -1), high:offset(1, 0, 1), {'group:door'})
		found[i] = ('%s %d %d'):format(rooms.tier_at(fort, low) and 'valid' or 'invalid', #beds, #doors)
	end
	return found
"""
const TREES := """
	for _, tree in ipairs({{-2, 8, 0}, {1, 9, 0}, {4, 8, 1}}) do
		local foot = vector.offset(fortress.of('ana').home, tree[1], tree[3], tree[2])
		core.set_node(foot:offset(0, -1, 0), {name = 'default:stone'})
		for y = 0, 2 do core.set_node(foot:offset(0, y, 0), {name = 'default:tree'}) end
		core.set_node(foot:offset(0, 3, 0), {name = 'default:leaves', param2 = 1})
	end
"""


## Counts each press of a key, a button or a finger that reaches the window.
class ActionCounter:
	extends Node

	var count: int = 0

	func _input(event: InputEvent) -> void:
		count += int(event.is_pressed() and event.device != InputEvent.DEVICE_ID_EMULATION)


func drag(first, second):
	await settle()
	InputSimulator.drag(pixel_of(first), pixel_of(second), MOUSE_BUTTON_LEFT)


## Submits the draft, and waits until the server has agreed to all of it.
func submit_all():
	replies.clear()
	await click(ui.tools.draft.submit_button)
	await until("the draft is taken", func(): return view.get_draft().is_empty())
	check(replies.all(func(reply): return reply[0]), "the replies: %s" % [replies])


## Waits until the shown level's marks around home are these, with north at the top.
func are_marked(what, corner, rows):
	var read = func():
		var found = []
		for row in rows.size():
			found.append("")
			for column in rows[0].length():
				var cell = corner + Vector3i(column, 0, -row)
				found[-1] += "#" if view.inspect(cell.x, cell.z).get("orders") else "."
		return found
	if not await until(what, func(): return read.call() == rows):
		printerr(read.call())


func test_seven_bedrooms_take_at_most_twelve_actions():
	await embark()
	var actions = ActionCounter.new()
	root.add_child(actions)
	for _level in 4:
		InputSimulator.press(KEY_PAGEDOWN)
	await click(ui.tool_groups.button("Zones"))
	await click(ui.tools.button("bedroom_row"))
	await drag(at(-2, 0), at(7, 0))
	await settle()
	equal(text_of(ui.tools.draft, "Size"), "11 × 9  ·  7 rooms", "the draft")
	await submit_all()
	check(actions.count >= 8 and actions.count <= 12, "%d actions" % actions.count)
	actions.queue_free()
	# It is a long job, so a slow machine gets its time for each stretch of it.
	for done in range(20, 120, 20):
		var has_got_on = func(): return view.get_plans().any(func(plan): return plan.done >= done)
		await until("%d cells are done" % done, has_got_on, WORK_SECONDS)
	await work_ends()
	var expected = range(7).map(func(_room): return "valid 2 1")
	if not await until("all count", func(): return await lua(BEDROOMS) == expected, WORK_SECONDS):
		printerr(await lua(BEDROOMS))


func test_a_click_zones_a_room_that_is_built():
	await until("the rooms are listed", func(): return view.get_rooms().size() == 7)
	await choose("unzone")
	InputSimulator.click(pixel_of(at(1, 2)))
	await choose("room:bedroom")
	InputSimulator.tap(pixel_of(at(1, 3)))
	await settle()
	equal(text_of(ui.tools.draft, "Size"), "2 shapes  ·  1 room", "the draft")
	await submit_all()
	equal(replies.map(func(reply): return reply[1]), ["Bedroom removed", "Bedroom marked"], "both")
	equal((await lua(BEDROOMS)).count("valid 2 1"), 7, "the bedrooms")


func test_fell_counts_trees_from_any_level():
	await lua(TREES)
	await look_at_cell(at(0, 8, 6))
	await choose("chop")
	await drag(at(-3, 7), at(5, 10))
	var is_counted = func():
		if not view.get_dry_run().is_empty() and view.get_dry_run().trees != 3:
			view.request_dry_run()
		return text_of(ui.tools.draft, "Size") == "9 × 4  ·  3 trees"
	await until("three trees are counted", is_counted, WORK_SECONDS)
	await submit_all()
	equal(replies[0][1], "Felling planned: 3 trees", "the reply")


func test_shapes_are_added_painted_and_subtracted_by_every_device():
	view.way_in = false
	await look_at_cell(at(0, 0, -10))
	await choose("dig")
	await drag(at(0, 0), at(4, 2))
	await tap(ui.tools.shapes.get_node("Brush"))
	InputSimulator.touch(0, pixel_of(at(0, 3)), true)
	InputSimulator.slide(0, pixel_of(at(0, 3)), pixel_of(at(0, 4)))
	InputSimulator.slide(0, pixel_of(at(0, 4)), pixel_of(at(2, 4)))
	InputSimulator.touch(0, pixel_of(at(2, 4)), false)
	InputSimulator.move(pixel_of(at(4, 0)))
	InputSimulator.hold(KEY_SPACE, true, true)
	InputSimulator.press(KEY_LEFT)
	InputSimulator.hold(KEY_SPACE, false)
	check(not view.is_subtracting(), "Ctrl subtracts for one stroke")
	await reach(ui.tools.draft.get_node("%Subtract"))
	ui.tools.draft.get_node("%Subtract").grab_focus()
	InputSimulator.press_pad(JOY_BUTTON_A)
	InputSimulator.press_pad(JOY_BUTTON_B)
	for cell in [at(1, 1), at(3, 2)]:
		InputSimulator.move(pixel_of(cell))
		InputSimulator.press_pad(JOY_BUTTON_A)
	InputSimulator.press_pad(JOY_BUTTON_BACK)
	await settle()
	equal(text_of(ui.tools.draft, "Size"), "4 shapes  ·  32 cells", "the draft")
	await submit_all()
	await are_marked("it is planned", at(0, 4), ["###..", "#....", "#####", "#.###", "###.."])
	await click(ui.tools.shapes.get_node("Box"))


func test_one_draft_digs_furnishes_and_zones_across_tools_and_levels():
	await drag(at(6, -4), at(8, -2))
	await drag(at(7, -1), at(7, 0))
	await choose("door")
	InputSimulator.click(pixel_of(at(7, -1)))
	InputSimulator.press(KEY_PAGEDOWN)
	await choose("dig")
	await drag(at(0, -4), at(1, -4))
	InputSimulator.press(KEY_PAGEUP)
	await until("the level is back", view.is_live)
	await choose("room:bedroom")
	InputSimulator.click(pixel_of(at(7, -3)))
	await type_in(ui.tools.get_node("%RoomName"), "Loft")
	InputSimulator.press(KEY_ENTER)
	await choose("inspect")
	equal([view.get_draft().shapes, view.get_draft().orders], [5, 2], "its shapes and orders")
	await submit_all()
	equal(
		replies.map(func(reply): return reply[1]),
		["Bedroom marked", "Planned: 27 cells"],
		"replies"
	)
	var code = """local zone = labour.zones.of(fortress.of('ana'), rooms.BEDROOM)[8]
		return zone.name .. ' ' .. labour.zones.area(zone.rect)"""
	equal(await lua(code), "Loft 9", "the room")


func test_a_click_zones_a_room_that_is_only_planned():
	await are_marked("it is planned", at(6, 0), [".#.", ".#.", "###", "###", "###"])
	await choose("room:bedroom")
	InputSimulator.click(pixel_of(at(8, -4)))
	equal([view.get_draft().complete, view.get_draft().size], [true, Vector2i(3, 3)], "the room")
	InputSimulator.click(pixel_of(at(8, -4)), MOUSE_BUTTON_RIGHT)
	equal(view.get_draft(), {}, "the draft, once that is taken back")


func test_stairs_follow_the_drag():
	for case in [["stairwell", at(-1, 5), 3], ["stairwell", at(4, 2), 2], ["stairs", at(7, 6), 1]]:
		await choose(case[0])
		await drag(at(3, 5), case[1])
		check(ui.tools.facing_button(case[2]).button_pressed, "%s faces %d" % [case[0], case[2]])
		view.discard_draft()


func test_a_draft_moves_no_tool_and_its_dry_run_no_button():
	for size in [Vector2i(1280, 720), Vector2i(880, 600), Vector2i(800, 450)]:
		root.size = size
		await choose("wall")
		var tools = ui.tools.content.get_parent()
		var controls = ["wall", "door", "roof"].map(ui.tools.button) + [ui.tools.shapes]
		var places = func():
			return controls.map(func(each): return each.get_global_rect().position.y)
		var before = places.call()
		view.pick(home.x, home.z)
		await settle()
		var submit = ui.tools.draft.submit_button.get_global_rect()
		view.pick(home.x + 2, home.z)
		await until("the dry run comes", func(): return not view.get_dry_run().is_empty())
		await check_layout("a draft at %s" % size)
		equal(places.call(), before, "the tools at %s" % size)
		equal(ui.tools.draft.submit_button.get_global_rect().end, submit.end, "Submit at %s" % size)
		for control in controls:
			var is_in_sight = tools.get_global_rect().encloses(control.get_global_rect())
			check(control.is_visible_in_tree() and is_in_sight, "%s at %s" % [control.name, size])
		view.discard_draft()
