extends "support/fortress_suite.gd"
## Shapes, large plans, projects and blueprints, through input events, with workers doing the work.
## setting: labour_speed = 20

## A stair down from the surface. Below, a corridor goes east and then north.
const CROOK := "#dig start(1;3)\r\n;;;\r\n;;;\r\nj;;;\r\n#>\r\n;;;d\r\n;;T;d\r\nu;d;d;d\r\n"

var folder := DirAccess.create_temp("blueprints")


func file(file_name, text = null):
	var path = folder.get_current_dir().path_join(file_name)
	if text != null:
		FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func exported(file_name = "out.csv"):
	check(view.save_blueprint(file(file_name)), "it is exported as " + file_name)
	return FileAccess.get_file_as_bytes(file(file_name))


## The marks around home on the shown level, with north at the top.
func marks(x0, z0, x1, z1):
	var rows = []
	for z in range(z1, z0 - 1, -1):
		rows.append("")
		for x in range(x0, x1 + 1):
			var orders = view.inspect(home.x + x, home.z + z).get("orders", [])
			rows[-1] += "." if orders.is_empty() else "?" if orders[0].state == "proposed" else "#"
	return rows


func are_marked(what, area, rows):
	if not await until(what, func(): return marks.callv(area) == rows, 10.0):
		printerr(marks.callv(area))


func drag_between(first, second):
	await settle()
	InputSimulator.drag(pixel_of(first), pixel_of(second), MOUSE_BUTTON_LEFT)
	await settle()


func cancel_all(count = 1):
	await until("the plans are listed", func(): return open_plans().size() == count)
	for plan in open_plans():
		await agreed("cancelling", view.cancel_plan.bind(plan.id))
	await until("none is left", func(): return open_plans().is_empty())


func test_shapes_and_erasing():
	await embark()
	view.way_in = false
	await look_at_cell(at(0, 0, -8))
	await choose("dig")
	await click(ui.tools.shapes.get_node("Hollow"))
	await drag_between(at(-2, 1), at(2, 4))
	equal(text_of(ui.tools.draft, "Size"), "5 × 4  ·  28 cells", "the draft")
	await agreed("a hollow box", click.bind(ui.tools.draft.submit_button))
	await are_marked("it is hollow", [-2, 1, 2, 4], ["#####", "#...#", "#...#", "#####"])
	await choose("erase")
	await drag_between(at(0, 3), at(3, 5))
	equal(
		await agreed("erasing", click.bind(ui.tools.draft.submit_button)), "Erased: 8 cells", "it"
	)
	await are_marked("a corner has gone", [-2, 1, 2, 4], ["##...", "#....", "#...#", "#####"])
	await cancel_all()


func test_a_large_box_across_levels_is_one_plan():
	view.set_shape("box")
	mark("dig", at(-30, -30, -40), at(29, 29, -35))
	equal([view.get_draft().cells, view.get_draft().levels], [25200, 6], "its cells and levels")
	equal(await agreed("the box", view.submit), "Planned: 25200 cells", "the reply")
	await until(
		"it is listed", func(): return open_plans().map(func(plan): return plan.total) == [25200]
	)
	await cancel_all()
	mark("dig", at(-100, -100, -40), at(99, 99, -33))
	check("one plan can hold 262144" in view.get_draft().problem, "a larger one names the limit")
	view.discard_draft()


func test_a_project_is_saved_and_released_in_parts():
	await look_at_cell(at(0, 0, -8))
	await choose("dig")
	await drag_between(at(-2, 1), at(1, 2))
	await click(ui.tools.draft.get_node("%Save"))
	await type_in(ui.tools.draft.get_node("%ProjectName"), AWKWARD)
	await agreed("saving", click.bind(ui.tools.draft.submit_button))
	await are_marked("it is only saved", [-2, 1, 1, 2], ["????", "????"])
	equal(open_plans(), [], "the plans meanwhile")
	await choose("release")
	await drag_between(at(0, 0), at(3, 3))
	await agreed("releasing half", click.bind(ui.tools.draft.submit_button))
	await are_marked("half is planned", [-2, 1, 1, 2], ["??##", "??##"])
	await until("the half is listed", func(): return open_plans().size() == 1)
	var projects = view.get_plans().filter(func(plan): return plan.kind == "project")
	equal(projects.map(func(plan): return plan.title), [AWKWARD], "the projects")
	var card = await card_of(projects[0].id)
	await agreed("starting the rest", click.bind(card.get_node("%Act")))
	await are_marked("all is planned", [-2, 1, 1, 2], ["####", "####"])
	await cancel_all(2)


func test_a_dropped_blueprint_is_turned_dug_and_walked():
	await look_at_cell(at(0, 0))
	var box = ui.tools.blueprints
	root.files_dropped.emit(PackedStringArray([file("Crook.csv", CROOK)]))
	await settle()
	equal([view.get_tool(), text_of(box, "Name")], ["blueprint:stamp", "Crook"], "what is in hand")
	check("Ladder" in text_of(box, "Bill"), "the bill: " + text_of(box, "Bill"))
	await click(box.get_node("%LeftOut"))
	check("C7" in text_of(box, "Notes"), "the cell that is left out: " + text_of(box, "Notes"))

	var original = exported()
	for turn in 4:
		InputSimulator.press(KEY_R)
		await settle()
		equal(exported() == original, turn == 3, "after %d turns it is the same" % (turn + 1))
	InputSimulator.press(KEY_R)
	await click(box.get_node("%Flip"))
	await lua(
		"""
		local fort = fortress.of('ana')
		local chest = core.find_node_near(fort.home, 8, {'default:chest'}, true)
		core.get_meta(chest):get_inventory():add_item('main', 'default:ladder_wood 9')
	"""
	)
	await until("ladders are in stock", func(): return view.get_blueprint().bill[0].missing == 0)
	InputSimulator.click(pixel_of(at(5, -3)))
	await agreed("the blueprint", click.bind(ui.tools.draft.submit_button))
	await work_ends()
	# Flipped, it goes west and then north. Turned as well, it goes north and then east.
	var dug = []
	for z in range(1, -4, -1):
		dug.append("")
		for x in range(4, 9):
			var node_name = (await node_at(at(x, z, -3)))[0]
			dug[-1] += {"air": ".", "default:stone": "#"}.get(node_name, "H")
	equal(dug, ["#####", "#...#", "#.###", "#.###", "#H###"], "the lower level")
	await look_at_cell(at(0, 0, -3))
	view.set_overlay_shown("reach", true)
	var is_walkable = func():
		return view.inspect_overlays(home.x + 7, home.z).get("reachable", false)
	await until("its far end can be walked to", is_walkable)


func test_a_copy_survives_both_formats():
	await look_at_cell(at(0, 0, -3))
	await choose("blueprint:copy")
	await drag_between(at(4, -4), at(8, 2))
	await click(ui.tools.draft.submit_button)
	equal([view.get_tool(), view.get_blueprint().get("cells")], ["blueprint:stamp", 12], "the copy")
	var copied = exported()
	for file_name in ["copy.csv", "copy.MTS"]:
		var bytes = exported(file_name)
		check(view.load_blueprint(file(file_name), ""), file_name + " is read")
		equal([view.get_blueprint().cells, exported(file_name)], [12, bytes], file_name + " again")
	check(view.load_blueprint(file("copy.csv"), "") and exported() == copied, "the CSV is the copy")
	var code = "return core.read_schematic(arg, {}).size.y"
	var readable = (await lua("return core.get_worldpath()")).path_join("copy.mts")
	DirAccess.copy_absolute(file("copy.MTS"), readable)
	equal(await lua(code, readable), 2.0, "the height that Luanti reads")


func test_files_of_the_game_and_bad_ones():
	var box = ui.tools.blueprints
	check(box.shipped.get_child_count() >= 4, "blueprints are shipped")
	for button in box.shipped.get_children():
		await click(button)
		equal(
			[view.get_blueprint().name, view.get_blueprint().left_out],
			[button.name, 0],
			"one of ours"
		)
	await click(box.shipped.get_node("cottage"))
	equal(
		text_of(box, "Missing"), null, "what the cottage takes beyond a fortress's first supplies"
	)
	for size in [Vector2i(640, 360), Vector2i(1000, 600), Vector2i(1280, 720)]:
		root.size = size
		await check_layout("with a blueprint in hand at %s" % size)
	var schematics = await lua("return core.get_modpath('default') .. '/schematics'")
	await click(box.get_node("%Open"))
	check(box.opener.visible, "the dialog shows")
	var focus = view.get_focus()
	InputSimulator.hold(KEY_W, true)
	await settle()
	InputSimulator.hold(KEY_W, false)
	equal(view.get_focus(), focus, "the map, while a name is typed there")
	box.opener.current_path = schematics.path_join("apple_tree.mts")
	box.opener.get_ok_button().pressed.emit()
	await settle()
	var names = view.get_blueprint().bill.map(func(line): return line.name)
	var taken = ["default:apple", "default:leaves", "default:tree"]
	equal(names, taken, "what one of the game's own schematics takes")

	var refusals = record(view.blocked)
	for path in [file("vast.csv", "#dig\nd(9999x9999)\n"), file("absent.csv")]:
		check(not view.load_blueprint(path, ""), "a bad file is refused")
	check("vast.csv" in refusals[0] and "262,144" in refusals[0], "with the limit: " + refusals[0])
	equal(refusals[1], "absent.csv: It cannot be read.", "or the cause")
	equal(view.get_blueprint().name, "apple_tree", "what is still in hand")
