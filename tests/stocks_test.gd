extends "support/fortress_suite.gd"
## The stocks, standing orders and a dry run's chain, through input events, with real workers.
## setting: labour_speed = 20

const RESTOCK := """
	local chest = fortress.of('ana').chests[1].pos
	core.get_meta(chest):get_inventory():set_list('main', arg)
"""


func cells_of(row):
	var labels = row.cells.get_children().filter(func(label): return label.visible)
	return labels.map(func(label): return label.text)


func row_of(title):
	for row in ui.lists.tables.rows.get_children():
		if cells_of(row)[0] == title:
			return row
	return null


func shows(cells):
	return row_of(cells[0]) != null and cells_of(row_of(cells[0])) == cells


func open_table(id):
	await click(OverseerRows.find(ui.lists.tables.tabs, id))


func give(title, text, action):
	var tables = ui.lists.tables
	await until(title + " is listed", func(): return row_of(title) != null)
	await click(row_of(title).choose)
	await type_in(tables.actions.field, text)
	return await agreed(action, click.bind(OverseerRows.find(tables.actions.buttons, action)))


func test_a_door_that_is_not_in_stock_is_offered_explained_and_made():
	await embark()
	game.settings.set_guided(true)
	await lua(RESTOCK, ["default:pine_tree 9", "default:cobble 20", "farming:bread 20"])
	await look_at_cell(at(0, 0))
	await choose("door")
	var is_offered = func(item): return item.name == "doors:door_wood" and item.count == 0
	await until("a door is on offer", func(): return view.get_stock().any(is_offered))
	await click(ui.tools.stock.button("doors:door_wood"))
	InputSimulator.click(pixel_of(at(-7, -6)))
	await until("the dry run comes", func(): return not view.get_dry_run().is_empty())
	equal(
		view.get_dry_run().chain.map(func(line): return line.text),
		[
			"Build a bench",
			"Make 8 Pine Wood Planks from 2 Pine Tree",
			"Make 1 Wooden Door from 6 Pine Wood Planks"
		],
		"the chain"
	)
	await check_layout("the chain's layout")
	await agreed("the door", click.bind(ui.tools.draft.submit_button))
	var is_built = func(): return (await node_at(at(-7, -6)))[0] == "doors:door_wood_a"
	await until("it is built", is_built, WORK_SECONDS)


func test_a_search_finds_an_item_and_an_order_keeps_it_in_stock():
	await click(ui.header.get_node("%Tables"))
	await open_table("stocks")
	await until("the logs are listed", shows.bind(["Pine Tree", "7", "", "", ""]))
	await type_in(ui.lists.tables.search, "STICK")
	await until("only sticks are", func(): return row_of("Pine Tree") == null)
	equal(await give("Stick", "12", "keep"), "Workers will keep 12 Stick", "the reply")
	check(not ui.lists.tables.actions.visible, "the buttons go")
	await until("they are made", shows.bind(["Stick", "12", "12", "", ""]), WORK_SECONDS)


func test_a_refused_order_keeps_what_was_typed():
	var actions = ui.lists.tables.actions
	await click(row_of("Stick").choose)
	await type_in(actions.field, AWKWARD)
	replies.clear()
	InputSimulator.press(KEY_ENTER)
	await until("it is answered", func(): return not replies.is_empty())
	equal(replies[0], [false, "Give a whole number from 0 to 9999"], "the refusal")
	equal([actions.visible, actions.field.text], [true, AWKWARD], "the field")


func test_a_workshop_takes_an_order_that_names_what_it_lacks():
	await open_table("workshops")
	await give("Bench 1", "2 steel pickaxes", "make")
	await open_table("standing_orders")
	var is_short = func():
		var row = row_of("Make 2 Steel Pickaxe")
		return row != null and "6 Iron Lump" in cells_of(row)[1]
	await until("it lacks iron", is_short)
	await open_table("stocks")
	await until("iron is wanted", shows.bind(["Iron Lump", "0", "", "", "6"]))
	await click(row_of("Bread").choose)
	await check_layout("the table's layout")
