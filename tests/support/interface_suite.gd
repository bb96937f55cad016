extends "mock_server_suite.gd"
## For suites that work the planning interface as a player does.

## Formspec escapes, markup, a format and three other scripts. It must show as typed.
const AWKWARD := "[b]a;b\\]</i> %s {0} Зал 山の砦 قاعة"

var ui: OverseerPanels:
	get:
		return game.view.panels


## Levels the land around ana's home to bare stone, and returns home. `reach` is how far: east and
## west, down, and north and south. `more` is Lua that furnishes it, in the same server step.
func level_glade(reach, more = ""):
	var code = """
		local home = fortress.of('ana').home
		for x = -arg[1], arg[1] do for z = -arg[3], arg[3] do for y = -arg[2], 8 do
			local pos = vector.offset(home, x, y, z)
			if core.get_node(pos).name ~= "default:chest" then
				core.set_node(pos, {name = y < 0 and "default:stone" or "air"})
			end
		end end end
	"""
	var home = await lua(code + more + " return home", [reach.x, reach.y, reach.z])
	return Vector3i(home.x, home.y, home.z)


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
			# A page may arrive meanwhile, and push the control out of sight again.
			var is_in_sight = func():
				ancestor.ensure_control_visible(control)
				await settle()
				return ancestor.get_global_rect().has_point(control.get_global_rect().get_center())
			await until("%s is in sight" % control.name, is_in_sight)
		ancestor = ancestor.get_parent()
	return control.get_global_rect().get_center()


func click(control):
	InputSimulator.click(await reach(control))
	await settle()


func tap(control):
	InputSimulator.tap(await reach(control))
	await settle()


func choose(id):
	var tool = view.get_tools().filter(func(each): return each.id == id)[0]
	await click(ui.tool_groups.button(tool.family))
	if view.get_tool() != id:
		await click(ui.tools.button(id))
	equal(view.get_tool(), id, "the tool")


func open_list(list):
	if ui.lists.shown != list:
		await click(ui.header.get_node("%" + list.capitalize()))


## Opens the list and the tab that have an alert, a proposal or a plan, and returns its row.
func entry_row(id):
	var is_listed = func():
		var found = view.get_plans().filter(func(entry): return entry.id == id)
		if found.is_empty():
			return false
		var section = OverseerEntries.section_of(found[0])
		await open_list("alerts" if section == "alerts" else "plans")
		if ui.lists.entries.section != section:
			await click(ui.lists.entries.tabs[section])
		return ui.lists.row(id) != null
	await until(id + " is listed", is_listed)
	return ui.lists.row(id)


## Chooses an alert, a proposal or a plan in its list, and returns the card that has its buttons.
func card_of(id):
	var is_chosen = func():
		var row = await entry_row(id)
		var middle = row.choose.get_global_rect().get_center()
		# Rows keep their places only once the pointer is on them.
		InputSimulator.move(middle)
		if not row.choose.button_pressed:
			await click(row.choose)
		return is_instance_valid(row) and row.choose.button_pressed
	await until(id + " is chosen", is_chosen)
	return ui.lists.entries.card


## The text in one column of a line of Workers.
func cell_of(cells, column):
	return cells.get_node(column).text


## The text of one of a panel's labels or buttons, or null while that is hidden.
func text_of(panel, part):
	var control = panel.get_node("%" + part)
	return control.text if control.is_visible_in_tree() else null


func rows_in_sight(rows, scroll):
	var fits = func(row): return scroll.get_global_rect().grow(0.5).encloses(row.get_global_rect())
	return rows.get_children().filter(fits).size()


func draw(first, second):
	await settle()
	InputSimulator.drag(
		view.get_cell_position(first.x, first.y),
		view.get_cell_position(second.x, second.y),
		MOUSE_BUTTON_LEFT
	)


func pitch():
	return view.get_cell_position(1, 0).x - view.get_cell_position(0, 0).x


func pixel_of(cell):
	return view.get_cell_position(cell.x, cell.z)


## Answers the next request of a type, and returns it without its envelope.
func answer(type, reply = {"ok": true}):
	await until("a request is out", view.is_waiting)
	await lua("return true")
	var request = await last_heard(type)
	await say(reply.merged({"t": "reply", "req": request.req}))
	for field in ["v", "t", "req"]:
		request.erase(field)
	return request


## Clicks a field, and types over what it holds.
func type_in(field, text):
	await click(field)
	field.select_all()
	push_letters(text)
	await settle()


## Checks that every control has a name, and lies within its parent.
func check_layout(what):
	await settle()
	var faults = []
	for control in ui.find_children("", "Control", true, false):
		if not control.is_visible_in_tree() or ui.labels.is_ancestor_of(control):
			continue
		if control is Button and control.accessibility_name.is_empty() and control.text.is_empty():
			faults.append("%s has no name" % control.name)
		var outer = control.get_parent().get_global_rect().grow(1)
		var rect = control.get_global_rect()
		if control.get_parent() is ScrollContainer:
			var scroll = control.get_parent()
			var across = (
				0.0 if scroll.horizontal_scroll_mode == scroll.SCROLL_MODE_DISABLED else 1e6
			)
			outer = outer.grow_individual(across, 1e6, across, 1e6)
		if rect.has_area() and not outer.encloses(rect):
			faults.append("%s sticks out" % ui.get_path_to(control))
	equal(faults, [], what)
