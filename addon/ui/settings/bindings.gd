class_name OverseerBindings
extends RefCounted
## The actions that a player can remap, and the names of the buttons on them.

enum Device { KEYS, PAD, TOUCH, HEADSET }

# TRANSLATE
const FIRST_PERSON: Dictionary[String, String] = {
	"move_forward": "Forward",
	"move_back": "Back",
	"move_left": "Left",
	"move_right": "Right",
	"jump": "Jump, or go up",
	"sneak": "Sneak, or go down",
	"aux1": "Aux1 (go fast)",
	"dig": "Dig or punch",
	"place": "Place or use",
	"drop": "Drop",
	"inventory": "Inventory",
	"chat": "Chat",
	"chat_command": "Command",
	"chat_console": "Chat history",
	"open_overseer": "Overseer view",
	"pause": "Menu",
	"zoom": "Zoom",
	"camera_mode": "Camera",
	"cavalier_view": "Cavalier view",
	"cavalier_lock": "Cavalier: lock the height",
	"cavalier_raise": "Cavalier: raise the lock",
	"cavalier_lower": "Cavalier: lower the lock",
	"cavalier_zoom_in": "Cavalier: zoom in",
	"cavalier_zoom_out": "Cavalier: zoom out",
	"marker_release": "Release a jellyfish",
	"marker_send": "Send the jellyfish",
	"marker_dismiss": "Recall the jellyfish",
	"fly": "Fly",
	"fast": "Fast",
	"noclip": "Noclip",
	"pitch_move": "Pitch move",
	"hotbar_next": "Next item",
	"hotbar_previous": "Previous item",
	"hotbar_1": "Item 1",
	"hotbar_2": "Item 2",
	"hotbar_3": "Item 3",
	"hotbar_4": "Item 4",
	"hotbar_5": "Item 5",
	"hotbar_6": "Item 6",
	"hotbar_7": "Item 7",
	"hotbar_8": "Item 8",
	"hotbar_9": "Item 9",
	"look_up": "Look up",
	"look_down": "Look down",
	"look_left": "Look left",
	"look_right": "Look right",
	"minimap": "Minimap",
	"toggle_hud": "Show the HUD",
	"toggle_plans": "Show plans",
	"toggle_debug": "Debug text",
	"mute": "Mute",
}
## These work in both modes.
# TRANSLATE
const ANYWHERE: Dictionary[String, String] = {
	"screenshot": "Screenshot", "fullscreen": "Fullscreen"
}
## The overseer view's.
# TRANSLATE
const ACTIONS: Dictionary[String, String] = {
	"overseer_pick": "Inspect or mark",
	"overseer_submit": "Submit",
	"overseer_discard": "Take back a shape",
	"overseer_back": "Discard, or leave",
	"overseer_undo": "Undo",
	"overseer_next_tool": "Next tool",
	"overseer_previous_tool": "Previous tool",
	"overseer_next_material": "Next material",
	"overseer_turn": "Turn",
	"overseer_flip": "Flip a blueprint",
	"overseer_level_up": "Level up",
	"overseer_level_down": "Level down",
	"overseer_zoom_in": "Zoom in",
	"overseer_zoom_out": "Zoom out",
	"overseer_recentre": "Back to your body",
	"overseer_rooms": "Rooms",
	"overseer_miasma": "Miasma",
	"overseer_traffic": "Traffic",
	"overseer_reach": "Reach",
	"overseer_ore": "Ore",
	"overseer_next_overlay": "Next overlay",
	"overseer_cursor_up": "Cursor up",
	"overseer_cursor_down": "Cursor down",
	"overseer_cursor_left": "Cursor left",
	"overseer_cursor_right": "Cursor right",
	"overseer_pan_up": "Pan up",
	"overseer_pan_down": "Pan down",
	"overseer_pan_left": "Pan left",
	"overseer_pan_right": "Pan right",
	"overseer_drag": "Drag the map",
	"planning_panels": "Go to the panels",
	"planning_alerts": "Alerts",
	"planning_plans": "Plans",
	"planning_workers": "Workers",
	"planning_tables": "Stocks",
	"planning_members": "Members",
	"planning_bookmarks": "Bookmarks",
	"planning_next_bookmark": "Next bookmark",
	"planning_bookmark_1": "Bookmark 1",
	"planning_bookmark_2": "Bookmark 2",
	"planning_bookmark_3": "Bookmark 3",
	"planning_bookmark_4": "Bookmark 4",
	"planning_alarm": "Go to the danger",
	"planning_pause": "Pause the fortress",
	"planning_slower": "Slower",
	"planning_faster": "Faster",
	"planning_settings": "Settings",
	"planning_camera": "Next camera",
}
## The operator camera's. While it is in use, these get a button before the overseer view's do.
# TRANSLATE
const OPERATOR: Dictionary[String, String] = {
	"operator_turn_left": "Operator: orbit left",
	"operator_turn_right": "Operator: orbit right",
	"operator_follow": "Operator: follow",
	"operator_projection": "Operator: perspective",
}
## These three are in the order of Godot's numbers. An axis has a name for each direction.
# TRANSLATE
const MOUSE_BUTTONS: Array[String] = [
	"", "Click", "Right click", "Middle button", "Wheel up", "Wheel down"
]
# TRANSLATE
const PAD_BUTTONS: Array[String] = [
	"A",
	"B",
	"X",
	"Y",
	"Back",
	"Guide",
	"Start",
	"Left stick press",
	"Right stick press",
	"LB",
	"RB",
	"D-pad up",
	"D-pad down",
	"D-pad left",
	"D-pad right"
]
# TRANSLATE
const PAD_AXES: Array[String] = [
	"Left stick left",
	"Left stick right",
	"Left stick up",
	"Left stick down",
	"Right stick left",
	"Right stick right",
	"Right stick up",
	"Right stick down",
	"LT",
	"LT",
	"RT",
	"RT"
]
## The names of their directions begin with these.
# TRANSLATE
const STICKS: Array[String] = ["Left stick", "Right stick", "D-pad"]
const MAX_CODE: int = 1 << 30


## Every action, with its name for the player.
static func titles() -> Dictionary:
	return FIRST_PERSON.merged(ANYWHERE).merged(ACTIONS).merged(OPERATOR)


## The other actions that work at the same time as this one, and so cannot share its buttons.
static func rivals(action: String) -> Array:
	var found: Dictionary = ANYWHERE.duplicate()
	for mode: Dictionary in [FIRST_PERSON, ACTIONS, OPERATOR]:
		if action in mode or action in ANYWHERE:
			found.merge(mode)
	found.erase(action)
	return found.keys()


## The same button, without whatever modifiers are held.
static func bare(event: InputEvent) -> InputEvent:
	var code: Array = encode(event)
	return decode([code[0], code[1] & KEY_CODE_MASK])


static func is_pad(event: InputEvent) -> bool:
	return event is InputEventJoypadButton or event is InputEventJoypadMotion


## The names of an action's buttons on one device.
static func names(action: String, device: Device) -> PackedStringArray:
	var found: PackedStringArray = []
	for event: InputEvent in InputMap.action_get_events(action):
		if is_pad(event) == (device == Device.PAD):
			found.append(_name_of(event))
	return found


## The name of one of an action's buttons that the actions in `taken_first` leave it, or nothing.
static func first(action: String, device: Device, taken_first: Array = []) -> String:
	var found: PackedStringArray = names(action, device)
	for other: String in [] if action in taken_first else taken_first:
		for taken: String in names(other, device):
			found.erase(taken)
	return "" if found.is_empty() else found[0]


## Such as "W A S D" or "Left stick".
static func for_panning(device: Device) -> String:
	var keys: PackedStringArray = []
	for way: String in ["up", "left", "down", "right"]:
		var key: String = first("overseer_pan_" + way, device)
		for stick: String in STICKS:
			if key == OverseerLanguage.translate("%s %s" % [stick, way]):
				key = OverseerLanguage.translate(stick)
		if key not in keys:
			keys.append(key)
	return " ".join(keys)


## Replaces each `{action}` with the name of its button.
static func fill(text: String, device: Device, taken_first: Array) -> String:
	for action: String in titles():
		if action in text:
			text = text.replace("{%s}" % action, first(action, device, taken_first))
	return text


## An event as a kind and a number, which is all that a binding is. Empty for any other event.
static func encode(event: InputEvent) -> Array:
	if event is InputEventKey:
		return ["key", event.get_physical_keycode_with_modifiers()]
	if event is InputEventMouseButton:
		return ["mouse", event.button_index | event.get_modifiers_mask()]
	if event is InputEventJoypadButton:
		return ["button", event.button_index]
	if event is InputEventJoypadMotion:
		return ["axis", event.axis * 2 + int(event.axis_value > 0.0)]
	return []


## The reverse of [method encode]. Null for anything that it cannot have made.
static func decode(code: Variant) -> InputEvent:
	if code is not Array or code.size() != 2 or not (code[1] is int or code[1] is float):
		return null
	var number: int = int(clampf(code[1], 0.0, MAX_CODE))
	var event: InputEvent
	match code[0]:
		"key":
			event = InputEventKey.new()
			event.physical_keycode = number & KEY_CODE_MASK
		"mouse":
			event = InputEventMouseButton.new()
			event.button_index = clampi(number & KEY_CODE_MASK, 1, MOUSE_BUTTON_XBUTTON2)
		"button":
			event = InputEventJoypadButton.new()
			event.button_index = mini(number, JOY_BUTTON_MAX - 1)
		"axis":
			event = InputEventJoypadMotion.new()
			event.axis = mini(number >> 1, JOY_AXIS_MAX - 1)
			event.axis_value = 1.0 if number & 1 else -1.0
		_:
			return null
	if event is InputEventWithModifiers:
		event.shift_pressed = number & KEY_MASK_SHIFT != 0
		event.ctrl_pressed = number & KEY_MASK_CTRL != 0
		event.alt_pressed = number & KEY_MASK_ALT != 0
		event.meta_pressed = number & KEY_MASK_META != 0
	# Any keyboard, mouse or controller.
	event.device = -1
	return event


static func _name_of(event: InputEvent) -> String:
	var code: Array = encode(event)
	if event is InputEventKey:
		return _name_key(event)
	if event is InputEventMouseButton:
		var held: String = OS.get_keycode_string(event.get_modifiers_mask() | KEY_A).trim_suffix(
			"A"
		)
		return held + _pick(MOUSE_BUTTONS, event.button_index, OverseerLanguage.translate("Mouse"))
	if event is InputEventJoypadButton:
		return _pick(PAD_BUTTONS, code[1], OverseerLanguage.translate("Button"))
	return _pick(PAD_AXES, code[1], OverseerLanguage.translate("Axis"))


## What is printed on the key, in the player's own layout.
static func _name_key(event: InputEventKey) -> String:
	var key: Key = event.physical_keycode
	if DisplayServer.get_name() != "headless":
		key = DisplayServer.keyboard_get_keycode_from_physical(key)
	return OS.get_keycode_string(key | event.get_modifiers_mask()).replace("Page", "Page ")


static func _pick(known: Array[String], index: int, kind: String) -> String:
	if index < known.size():
		return OverseerLanguage.translate(known[index])
	return "%s %d" % [kind, index]
