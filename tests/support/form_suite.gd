extends "suite.gd"
## For suites that work forms as a player does.

const MINE := "current_player"
## An inventory's list on the server, without its empty slots.
const LIST := """
	local inventory = arg[1] and core.get_meta(probe.spot):get_inventory() or player:get_inventory()
	local stacks = {}
	for index, stack in ipairs(inventory:get_list(arg[2])) do
		if not stack:is_empty() then
			table.insert(stacks, ("%d:%s %d"):format(index - 1, stack:get_name():sub(9), stack:get_count()))
		end
	end
	return table.concat(stacks, ", ")
"""

var forms: LuantiFormView
var _heard := []
var _spot: Vector3i


func present(form_name, text):
	session.send_fields("", {"forms_show": form_name, "text": text})
	await until(form_name + " shows", func(): return forms.get_formspec() == text)


## The next fields that the server has been sent.
func heard():
	var has_come = await until("the server hears the form", func(): return not _heard.is_empty())
	return _heard.pop_front() if has_come else {}


func middle(rect):
	check(rect.has_area(), "it is on the screen")
	return rect.get_center()


func click(element, part = -1):
	InputSimulator.click(
		middle(forms.get_part_rect(element, part) if part >= 0 else forms.get_element_rect(element))
	)


func slot(list, index, location = MINE):
	return middle(forms.get_slot_rect(location, list, index))


func type(text):
	for letter in text:
		var event = InputEventKey.new()
		event.keycode = OS.find_keycode_from_string(letter)
		event.physical_keycode = event.keycode
		event.unicode = letter.unicode_at(0)
		for is_down in [true, false]:
			event.pressed = is_down
			Input.parse_input_event(event.duplicate())
		Input.flush_buffered_events()


func until_list(list, stacks, is_node = false):
	var agrees = func(): return await lua(LIST, [is_node, list]) == stacks
	if not await until("%s is %s" % [list, stacks], agrees):
		printerr(await lua(LIST, [is_node, list]))


func until_held(stack):
	await until("%s is held" % stack, func(): return forms.get_held_stack() == stack)


func carry(stacks):
	await lua("player:get_inventory():set_list('main', arg)", stacks)
	await until(
		"the first stack shows", func(): return forms.get_slot_stack(MINE, "main", 0) == stacks[0]
	)


func shut():
	InputSimulator.press(KEY_ESCAPE)
	check(not forms.is_open(), "Escape closes it")
	check(not OverseerInputFocus.is_taken(self), "nothing else has the input")


func open_inventory():
	InputSimulator.press(KEY_I)
	await until("the inventory opens", forms.is_open)


func open_node(node_name):
	var code = """
		core.set_node(probe.spot, {name = arg})
		core.get_meta(probe.spot):set_string("text", "up")
	"""
	await lua(code, node_name)
	var is_open = func():
		session.node_form_wanted.emit(_spot)
		return forms.is_open()
	await until(node_name + " opens", is_open)
