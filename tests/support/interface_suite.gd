extends "puppet_suite.gd"
## For suites that work the planning interface as a player does.

var ui: PlanningInterface:
	get:
		return game.interface


## Containers take a few frames to lay out wrapped text.
func settle():
	for _frame in 5:
		await process_frame


## Scrolls a control into view, and returns its middle.
func reach(control):
	await settle()
	check(control.is_visible_in_tree(), "%s shows" % control.name)
	var ancestor = control.get_parent()
	while ancestor is Control:
		if ancestor is ScrollContainer:
			ancestor.ensure_control_visible(control)
			await settle()
		ancestor = ancestor.get_parent()
	return control.get_global_rect().get_center()


func click(control):
	Hands.click(await reach(control))
	await settle()


func tap(control):
	Hands.tap(await reach(control))
	await settle()


func choose(id):
	var tool = view.get_tools().filter(func(each): return each.id == id)[0]
	await click(ui.rail.button(tool.family))
	if view.get_tool() != id:
		await click(ui.tools.button(id))
	equal(view.get_tool(), id, "the tool")


## The text of one of a panel's labels or buttons, or null while that is hidden.
func text_of(panel, part):
	var control = panel.get_node("%" + part)
	return control.text if control.is_visible_in_tree() else null


func draw(first, second):
	await settle()
	Hands.drag(
		view.get_cell_position(first.x, first.y),
		view.get_cell_position(second.x, second.y),
		MOUSE_BUTTON_LEFT
	)


func pitch():
	return view.get_cell_position(1, 0).x - view.get_cell_position(0, 0).x


func pixel_of(cell):
	return view.get_cell_position(cell.x, cell.z)
