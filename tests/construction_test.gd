extends "support/fortress_suite.gd"
## Placing any node, stamping schematics and the dry run, through input events, with real workers.
## setting: labour_speed = 40
## setting: needs_appetite = 0

const STOCK := [
	"default:cobble 99",
	"default:wood 40",
	"default:tree 20",
	"default:furnace 2",
	"default:torch 4",
	"doors:door_wood 3",
	"doors:trapdoor 2",
	"stairs:slab_wood 4",
	"stairs:stair_wood 30",
	"stairs:stair_inner_wood 2",
	"stairs:stair_outer_wood 2",
]

var schematics = get_script().resource_path.get_base_dir().path_join("server/modpack/schematics")


## The nodes in these cells, each as its name and its param2.
func nodes_at(cells):
	var code = """local found = {}
		for i, cell in ipairs(arg) do
			local node = core.get_node(vector.new(unpack(cell)))
			found[i] = node.name .. " " .. node.param2
		end
		return found"""
	return await lua(code, cells.map(func(cell): return [cell.x, cell.y, cell.z]))


func drop(file_name):
	root.files_dropped.emit(PackedStringArray([schematics.path_join(file_name)]))
	await settle()


func click_cell(cell):
	await look_at_cell(cell)
	InputSimulator.click(pixel_of(cell))
	await settle()


func submit(what):
	await agreed(what, click.bind(ui.tools.draft.submit_button))


func test_place_offers_any_node_in_any_orientation():
	await embark()
	var code = """
		local chest = core.find_node_near(fortress.of('ana').home, 8, {'default:chest'}, true)
		local inventory = core.get_meta(chest):get_inventory()
		inventory:set_size('main', 64)
		for _, stack in ipairs(arg) do inventory:add_item('main', stack) end
	"""
	await lua(code, STOCK)
	var is_stocked = func(): return view.find_nodes("outer wooden stair", 1)[0].count > 0
	await until("the stock is counted", is_stocked)
	await look_at_cell(at(0, 0))
	await choose("place")
	var box = ui.tools.place
	check(box.nodes.button("default:cobble") != null, "what is in stock is on show")
	await type_in(box.nodes.search, "SLAB wooden")
	equal(box.nodes.button("default:cobble"), null, "what does not match")
	await click(box.nodes.button("stairs:slab_wood"))
	for _step in 2:
		await click(box.get_node("Orientation/Next"))
	equal(
		[text_of(box, "Choice"), text_of(box, "OrientationName")],
		["Wooden Slab", "Upside down"],
		"the choice"
	)
	await click(ui.tools.facing_button(1))
	await click_cell(at(-9, -7))
	await click_cell(at(-8, -7))
	await submit("two slabs")
	await work_ends()
	equal(
		await nodes_at([at(-9, -7), at(-8, -7)]),
		["stairs:slab_wood 23", "stairs:slab_wood 23"],
		"they"
	)


func test_schematics_are_built_as_drawn():
	await drop("old-door.mts")
	await click_cell(at(-8, 7))
	await submit("an old door")
	await drop("upright-logs.mts")
	await click_cell(at(-2, 7))
	await submit("logs")
	await drop("slab-and-upside-down-stair.mts")
	await click_cell(at(-8, 4))
	await submit("a slab")
	await drop("facings.mts")
	InputSimulator.press(KEY_X)
	await click_cell(at(7, 5))
	await submit("facings, flipped")
	await drop("vl-barrel.mts")
	var list = ui.tools.blueprints.stand_ins
	equal(list.button("mcl_core:cobble").text, "1 mcl_core:cobble: not in this game", "its line")
	await click(list.button("mcl_core:cobble"))
	await click(list.nodes.button("default:cobble"))
	equal(view.get_blueprint().left_out, 1, "what is still left out")
	await click_cell(at(-4, 4))
	await submit("another game's cobble")
	await drop("floor-in-ground.mts")
	await click_cell(at(8, -6, -1))
	await submit("a floor in the ground")
	await work_ends()
	var expected = {
		at(-9, 7): "default:wood 0",
		at(-8, 7): "doors:door_wood_a 0",
		at(-7, 7): "default:wood 0",
		at(-9, 4): "stairs:stair_wood 20",
		at(-8, 4): "stairs:slab_wood 0",
		at(-7, 4): "default:wood 0",
		at(-5, 4): "default:cobble 0",
		at(-4, 4): "air 0",
		at(9, 3): "stairs:stair_wood 3",
		at(8, 3): "stairs:stair_inner_wood 1",
		at(7, 3): "stairs:stair_outer_wood 1",
		at(9, 5): "default:tree 16",
		at(7, 5): "default:furnace 3",
		at(6, 5, 1): "default:torch_wall 3",
		at(6, 7): "doors:door_wood_a 0",
	}
	for index in 6:
		expected[at(-4 + index % 2 * 3, 7, index / 2)] = "default:tree 0"
	for index in 9:
		expected[at(7 + index % 3, -7 + index / 3, -1)] = "default:wood 0"
	equal(await nodes_at(expected.keys()), expected.values(), "what is built")


func test_a_roof_is_put_up_and_a_door_taken_down():
	await choose("roof")
	await click(ui.tools.stock.button("stairs:stair_wood"))
	await click(ui.tools.facing_button(1))
	await click_cell(at(-5, -8))
	await click_cell(at(-3, -7))
	equal(text_of(ui.tools.draft, "Save"), null, "the button for a project")
	await submit("a roof")
	await choose("take_down")
	await click_cell(at(-9, 7))
	await click_cell(at(-7, 7, 1))
	await submit("taking down")
	await work_ends()
	equal(
		await nodes_at([at(-4, -8), at(-4, -7), at(-9, 7), at(-8, 7), at(-8, 7, 1)]),
		["stairs:stair_wood 0", "stairs:stair_wood 2", "air 0", "air 0", "air 0"],
		"the two slopes, and where the door was"
	)


func test_a_stairwell_goes_between_two_levels():
	await choose("stairwell")
	await click_cell(at(2, -8, -1))
	await click_cell(at(3, -7, -5))
	equal(view.get_draft().levels, 5, "its levels")
	await submit("a spiral")
	await work_ends()
	equal(await nodes_at([at(2, -8, -5), at(2, -8, -6)]), ["air 0", "default:stone 0"], "its foot")


## The lines of the dry run in the tool panel, once it has come.
func report_lines():
	await until("the dry run comes", func(): return not view.get_dry_run().is_empty(), 20.0)
	await settle()
	var rows = ui.tools.draft.dry_run.get_node("%Lines").get_children()
	return rows.map(func(row): return text_of(row, "Text"))


func test_the_dry_run_shows_before_submit_and_changes_nothing():
	var plans = view.get_plans().size()
	await choose("wall")
	await click(ui.tools.stock.button("default:cobble"))
	await click_cell(at(4, -3))
	await click_cell(at(4, -3, 6))
	var lines = await report_lines()
	var scaffolds = view.get_dry_run_cells("scaffolding")
	check("7 cells can be finished" in lines and "7 Cobblestone" in lines, "a pillar: %s" % [lines])
	check("%d cells of scaffolding" % scaffolds.size() in lines, "its scaffolding: %s" % [lines])
	check("scaffolding" in view.get_signs(), "the legend has it")
	for size in [Vector2i(640, 360), Vector2i(1280, 720)]:
		root.size = size
		await check_layout("with a dry run at %s" % size)
	view.discard_draft()

	await choose("dig")
	await click_cell(at(-4, 7))
	await click_cell(at(-3, 7))
	lines = await report_lines()
	check("Removes 2 Apple Tree" in lines, "digging through a post: %s" % [lines])
	view.discard_draft()

	await click_cell(at(-6, -2, -5))
	await click_cell(at(-5, -1, -5))
	lines = await report_lines()
	var way = view.get_dry_run_cells("way")
	check("A way in of %d cells" % way.size() in lines, "a cellar: %s" % [lines])
	await click(ui.tools.get_node("%WayIn"))
	lines = await report_lines()
	check(lines[0].begins_with("8 cells cannot be finished: "), "with no way in: %s" % [lines])
	view.way_in = true
	check(view.request_dry_run(), "a script may ask")
	await view.dry_run_answered
	equal(view.get_dry_run_cells("way"), way, "its way in")
	equal(view.get_plans().size(), plans, "the plans meanwhile")
	await submit("the cellar")
	await work_ends()
	var left = (await nodes_at(way)).filter(func(node): return node == "default:stone 0")
	equal(left, [], "the stone in the way that was shown")
