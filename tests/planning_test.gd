extends "support/fortress_suite.gd"
## Every tool and every device, through input events, with the modpack's workers doing the work.
## setting: labour_speed = 20
## setting: needs_appetite = 0
## setting: needs_free_recruits = true

const GARDEN := """
	for y = 0, 2 do core.set_node(vector.offset(home, -4, y, 7), {name = "default:tree"}) end
	core.set_node(vector.offset(home, -2, 0, 7), {name = "default:blueberry_bush_leaves_with_berries"})
	core.set_node(vector.offset(home, 0, 0, 7), {name = "default:chest"})
"""


func becomes(cell, node_name):
	var is_there = func(): return (await node_at(cell))[0].begins_with(node_name)
	await until("%s is %s" % [cell - home, node_name], is_there, WORK_SECONDS)


## Makes a plan with the mouse: a drag, or one click when there is one corner.
func plan(tool, corners, item = "", facing = -1):
	await choose(tool)
	if item:
		await click(ui.tools.stock.button(item))
	if facing >= 0:
		await click(ui.tools.facing_button(facing))
	if corners.size() == 2:
		InputSimulator.drag(pixel_of(corners[0]), pixel_of(corners[1]), MOUSE_BUTTON_LEFT)
	else:
		InputSimulator.click(pixel_of(corners[0]))
	await agreed(tool, click.bind(ui.tools.draft.submit_button))


func test_a_fortress_in_a_glade():
	await start_game("ana", ["--view", "overseer", "--embark"])
	replies = record(view.replied, 2)
	await until("the view opens", view.is_live, 90.0)
	home = await level_glade(Vector3i(12, 6, 11), GARDEN)
	var is_known = func():
		var cells = [at(-4, 7), at(0, 7), at(8, -8), at(-6, -8), at(8, 7)]
		var seen = cells.map(func(cell): return view.inspect(cell.x, cell.z))
		return (
			seen.all(
				func(facts): return facts.get("node") != "air" or facts.floor == "default:stone"
			)
			and [seen[0].get("node"), seen[1].get("node")] == ["default:tree", "default:chest"]
		)
	await until("the glade is seen", is_known, WORK_SECONDS)
	await click(ui.guide.get_node("%Dismiss"))


func test_building_by_mouse():
	await plan("wall", [at(-5, -5), at(-3, -5)], "default:stonebrick")
	await plan("floor", [at(-1, -5), at(0, -4)], "default:wood")
	await plan("stairs", [at(2, -5), at(3, -5)], "stairs:stair_wood", 2)
	await plan("door", [at(5, -5)], "", 0)
	await plan("furniture", [at(6, -2)], "", 1)
	await plan("chest", [at(6, 1)], "", 3)
	for x in [-5, -4, -3]:
		await becomes(at(x, -5), "default:stonebrick")
	await plan("ladder", [at(-5, -4), at(-4, -4)], "", 2)
	await becomes(at(0, -4, -1), "default:wood")
	await becomes(at(3, -5), "stairs:stair_wood")
	await becomes(at(5, -5), "doors:door_wood")
	await becomes(at(6, -2), "beds:bed_bottom")
	await becomes(at(7, -2), "beds:bed_top")
	await becomes(at(6, 1), "default:chest")
	await becomes(at(-4, -4), "default:ladder_wood")
	equal((await node_at(at(3, -5)))[1], 2.0, "the stairs' facing")


func test_gathering_and_the_stock_by_mouse():
	await plan("chop", [at(-5, 6), at(-4, 7)])
	await plan("harvest", [at(-2, 6), at(-1, 7)])
	await plan("stock", [at(0, 6), at(1, 7)])
	await becomes(at(-4, 7, 2), "air")
	var bush = at(-2, 7)
	var is_picked = func(): return "berries" not in (await node_at(bush))[0]
	await until("the bush is picked", is_picked, WORK_SECONDS)
	var chests = lua.bind("return #fortress.of('ana').chests")
	await until("three chests are stock", func(): return await chests.call() == 3, WORK_SECONDS)
	await plan("unstock", [at(0, 6), at(1, 7)])
	equal(await chests.call(), 2.0, "stock chests afterwards")


func test_digging_by_mouse():
	await plan("detail", [at(-3, -5), at(-3, -6)])
	await plan("stairwell", [at(3, 4), at(5, 4)], "", 1)
	await becomes(at(-3, -5), "air")
	await becomes(at(5, 4, -3), "air")
	for _level in 3:
		await click(ui.header.get_node("%Down"))
	await plan("dig", [at(6, 4, -3), at(7, 5, -3)])
	await becomes(at(7, 5, -2), "air")
	await click(ui.get_node("%Recentre"))
	await until("the surface shows", view.is_live)
	await until("every plan is finished", func(): return open_plans().is_empty(), WORK_SECONDS)


func test_a_plan_that_waits_is_explained_located_changed_and_cancelled():
	# With no way in, nobody can reach a hollow in the rock, so the plan stays as it is.
	view.way_in = false
	for _level in 6:
		await click(ui.header.get_node("%Down"))
	await until("the rock shows", view.is_live)
	await plan("detail", [at(-5, -2, -6), at(0, 1, -6)])
	var is_blocked = func(): return open_plans().any(func(each): return each.state == "Blocked")
	await until("it is blocked", is_blocked, WORK_SECONDS)
	var row = await card_of(open_plans()[0].id)
	var cell = open_plans()[0].cell
	await click(ui.get_node("%Recentre"))
	await click(ui.lists.row(open_plans()[0].id).get_node("%Locate"))
	equal(view.get_level(), home.y - 6, "the located level")
	var middle = view.clear_area.get_global_rect().get_center()
	check(pixel_of(cell).distance_to(middle) < 1.0, "its cell is in the middle")
	await choose("inspect")
	InputSimulator.click(pixel_of(cell))
	var is_explained = func():
		return "Detail dig order: blocked\n" in str(text_of(ui.tools.inspector, "Orders"))
	await until("Inspect gives the reason", is_explained)
	await agreed("a priority", click.bind(row.get_node("%Raise")))
	await until("the priority shows", func(): return text_of(row, "Rank") == "High priority")
	await agreed("a pause", click.bind(row.get_node("%Pause")))
	await until("the pause shows", func(): return "Paused" in text_of(row, "State"))
	await agreed("cancelling", click.bind(row.get_node("%Cancel")))
	await until("the plan is gone", func(): return open_plans().is_empty())


func test_undo_cancels_the_last_plan_only():
	await plan("detail", [at(-5, -2, -6), at(-4, -2, -6)])
	await plan("detail", [at(-5, 0, -6), at(-3, 0, -6)])
	for totals in [[2], []]:
		await until("Undo is ready", view.can_undo)
		await agreed("Undo", InputSimulator.press.bind(KEY_Z, true))
		var is_left = func(): return open_plans().map(func(each): return each.total) == totals
		await until("the plans left are %s" % [totals], is_left)
	view.way_in = true


func test_workers_are_listed_found_and_recruited():
	await click(ui.header.get_node("%Workers"))
	await until("seven are listed", func(): return view.get_workers().size() == 7)
	var worker = view.get_workers()[0]
	var row = ui.lists.row(worker.id)
	equal(cell_of(row.cells, "Name"), worker.name, "the first")
	await click(row.get_node("%Locate"))
	check(view.get_level() > home.y - 6, "the view has come up to the worker")
	view.select_tool("dig")
	await tap(row.get_node("%Open"))
	var is_its = func(sheet): return sheet.id == "worker:" + worker.id
	await until("its row opens its sheet", func(): return view.get_sheets().any(is_its))
	await agreed("recruiting", click.bind(ui.lists.get_node("%Recruit")))
	await until("eight are listed", func(): return view.get_workers().size() == 8)
	await click(ui.lists.get_node("%Close"))


## Leaves the view, and opens it again with `reopen`.
func start_afresh(reopen):
	# It reopens where it was left.
	view.recentre()
	await settle()
	view.leave()
	await until("the view closes", func(): return not view.is_open())
	await until("the grant goes", func(): return session.get_hud_text("dorfcraft:overseer") == "")
	await reopen.call()
	await until("the view opens", view.is_live)
	await settle()


## Walls two cells with whatever presses the four controls, and waits for the wall.
func wall_with(next_tool, step, pick, submit):
	for _tool in view.get_tools().size():
		if view.get_tool() != "wall":
			next_tool.call()
	for _cell in 4:
		step.call()
	pick.call()
	step.call()
	pick.call()
	var draft = view.get_draft()
	equal([draft.get("complete"), draft.get("cells")], [true, 2], "the draft")
	var item = view.get_stock_choice()
	await agreed("the wall", submit)
	await becomes(draft.first, item)


func test_a_plan_by_keyboard_alone():
	await start_afresh(InputSimulator.press.bind(KEY_O))
	var keys = [KEY_E, KEY_UP, KEY_SPACE, KEY_ENTER]
	await callv("wall_with", keys.map(func(key): return InputSimulator.press.bind(key)))


func test_a_plan_by_controller_alone():
	await start_afresh(InputSimulator.press_pad.bind(JOY_BUTTON_START))
	var buttons = [JOY_BUTTON_RIGHT_SHOULDER, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A, JOY_BUTTON_X]
	await callv(
		"wall_with", buttons.map(func(button): return InputSimulator.press_pad.bind(button))
	)


func test_a_plan_by_touch_alone():
	await start_afresh(tap.bind(game.first_person.hud.get_node("%Overseer")))
	# The view opens where it was left, which may have the wall's place under a panel.
	await look_at_cell(at(-5, 2))
	await tap(ui.tool_groups.button("Build"))
	await tap(ui.tools.stock.button("default:glass"))
	InputSimulator.touch(0, pixel_of(at(-5, 2)), true)
	InputSimulator.slide(0, pixel_of(at(-5, 2)), pixel_of(at(-5, 4)))
	InputSimulator.touch(0, pixel_of(at(-5, 4)), false)
	equal(view.get_draft().get("size"), Vector2i(1, 3), "the dragged draft")
	await agreed("the wall", tap.bind(ui.tools.draft.submit_button))
	await becomes(at(-5, 4), "default:glass")
	await tap(ui.header.get_node("%Leave"))
	check(not view.is_open(), "the view is closed")
