class_name OverseerSheet
extends PanelContainer
## One entry of [method OverseerView.get_sheets]: a thing, and what can be done with it.

const BUTTON: PackedScene = preload("sheet_button.tscn")
const FACT: PackedScene = preload("sheet_fact.tscn")
const GROUP: PackedScene = preload("sheet_group.tscn")
const ITEM: PackedScene = preload("sheet_item.tscn")
const SWITCH: PackedScene = preload("sheet_switch.tscn")
const WORKER: Texture2D = preload("../icons/worker.svg")
## A button's text is cut at this many characters, so that it cannot widen the panel.
const MAX_BUTTON_CHARS: int = 24
const ACTIVITY_LINES: int = 2

var _view: OverseerView
var _sheet: Dictionary
## The id of the action whose field or choices are open, or nothing.
var _open: String = ""
var _is_awaiting_reply: bool = false

@onready var buttons: Container = %Buttons
@onready var choices: Container = %Choices
@onready var facts: Container = %Facts
@onready var items: Container = %Items
@onready var field: LineEdit = %Field
@onready var follow: Button = %Follow
@onready var _icon: OverseerIconRect = %Icon
@onready var _title: Label = %Title
@onready var _subtitle: Label = %Subtitle
@onready var _entry: Control = %Entry
@onready var _send: Button = %Send
@onready var _groups: Container = %Groups
@onready var _items_title: Label = %ItemsTitle


func display(view: OverseerView, sheet: Dictionary) -> void:
	if _view == null:
		view.replied.connect(_on_replied)
		view.changed.connect(_show_following)
	_view = view
	_sheet = sheet
	_show_heading()
	var numbered: Array[Dictionary] = sheet.facts
	for index: int in numbered.size():
		numbered[index].place = str(index)
	_list(facts, FACT, numbered, "place", _display_fact)
	_list(_groups, GROUP, _group_switches(), "title", _display_group)
	OverseerRows.put(_items_title, sheet.items_title)
	_list(items, ITEM, sheet.items, "name", _display_item)
	_show_buttons()


## The switch of an action, or null.
func switch(id: String) -> CheckBox:
	for group: Control in _groups.get_children():
		var found: CheckBox = OverseerRows.find(group.get_node("Switches"), id)
		if found != null:
			return found
	return null


func _list(
	list: Control, scene: PackedScene, entries: Array[Dictionary], key: String, fill: Callable
) -> void:
	list.visible = not entries.is_empty()
	OverseerRows.show(list, scene, entries, key, fill)


func _show_heading() -> void:
	var is_worker: bool = not _sheet.worker.is_empty()
	accessibility_name = _sheet.title
	_title.text = _sheet.title
	OverseerRows.put(_subtitle, _sheet.subtitle)
	if is_worker:
		_keep_height(_subtitle, ACTIVITY_LINES)
	_icon.visible = is_worker or not _sheet.item.is_empty()
	if _icon.visible:
		_icon.texture = WORKER if is_worker else _view.get_item_icon(_sheet.item)
	_icon.self_modulate = _sheet.colour
	follow.visible = is_worker
	_show_following()


## What is said of a worker changes all the time, and must not move the switches under it.
func _keep_height(label: Label, lines: int) -> void:
	var spacing: int = label.get_theme_constant("line_spacing")
	label.max_lines_visible = lines
	label.custom_minimum_size.y = lines * (label.get_line_height() + spacing)
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	label.tooltip_text = label.text


func _show_following() -> void:
	follow.set_pressed_no_signal(follow.visible and _view.get_followed_worker() == _sheet.worker)


func _show_buttons() -> void:
	var is_button: Callable = func(action: Dictionary) -> bool: return "on" not in action
	_list(buttons, BUTTON, _sheet.actions.filter(is_button), "id", _display_button)
	var open: Dictionary = _find_action(_open)
	_entry.visible = not open.get("prompt", "").is_empty()
	var offered: Array[Dictionary] = []
	offered.assign(open.get("choices", []))
	_list(choices, BUTTON, offered, "id", _display_choice)


func _find_action(id: String) -> Dictionary:
	for action: Dictionary in _sheet.actions:
		if action.id == id:
			return action
	return {}


## Those with no heading come first.
func _group_switches() -> Array[Dictionary]:
	var groups: Dictionary[String, Dictionary] = {"": {"title": "", "switches": []}}
	for action: Dictionary in _sheet.actions:
		if "on" in action:
			(
				groups
				. get_or_add(action.group, {"title": action.group, "switches": []})
				. switches
				. append(action)
			)
	return groups.values().filter(
		func(group: Dictionary) -> bool: return not group.switches.is_empty()
	)


func _display_fact(row: Control, fact: Dictionary) -> void:
	var bar: ProgressBar = row.get_node("Value/Bar")
	var text: Label = row.get_node("Value/Text")
	row.get_node("Label").text = fact.label
	OverseerRows.put(text, fact.text)
	if _sheet.worker:
		text.autowrap_mode = TextServer.AUTOWRAP_OFF
		_keep_height(text, fact.text.count("\n") + 1)
	bar.visible = fact.percent >= 0
	bar.value = fact.percent
	bar.accessibility_name = fact.label


func _display_item(row: Control, item: Dictionary) -> void:
	row.get_node("Icon").texture = _view.get_item_icon(item.name)
	row.get_node("Title").text = item.title
	row.get_node("Count").text = str(item.count)


func _display_group(row: Control, group: Dictionary) -> void:
	var switches: Array[Dictionary] = []
	switches.assign(group.switches)
	OverseerRows.put(row.get_node("Title"), group.title)
	_list(row.get_node("Switches"), SWITCH, switches, "id", _display_switch)


func _display_switch(box: CheckBox, action: Dictionary) -> void:
	if box.toggled.get_connections().is_empty():
		box.toggled.connect(_on_switch_toggled.bind(box, action.id))
	box.text = action.title
	box.disabled = action.disabled
	box.set_pressed_no_signal(action.on)


func _display_button(button: Button, action: Dictionary) -> void:
	_fill_button(button, action, _on_button_pressed)
	button.disabled = action.disabled
	button.toggle_mode = _asks_first(action)
	button.set_pressed_no_signal(action.id == _open)


func _display_choice(button: Button, choice: Dictionary) -> void:
	_fill_button(button, choice, _send_value)


func _fill_button(button: Button, entry: Dictionary, on_pressed: Callable) -> void:
	if button.pressed.get_connections().is_empty():
		button.pressed.connect(on_pressed.bind(entry.id))
	button.text = entry.title.left(MAX_BUTTON_CHARS)
	button.accessibility_name = entry.title


func _asks_first(action: Dictionary) -> bool:
	return not (action.prompt.is_empty() and action.choices.is_empty())


func _send_text() -> void:
	_send_value(field.text)


func _send_value(text: String) -> void:
	_is_awaiting_reply = _view.act_on_sheet(_sheet.id, _open, text)


func _on_button_pressed(id: String) -> void:
	var action: Dictionary = _find_action(id)
	if not _asks_first(action):
		_view.act_on_sheet(_sheet.id, id, "")
		return
	_open = "" if _open == id else id
	_show_buttons()
	if _entry.visible:
		field.text = action.text
		field.placeholder_text = action.prompt
		field.accessibility_name = action.prompt
		_send.accessibility_name = action.title
		_send.tooltip_text = action.title
		field.grab_focus()
		field.select_all()


func _on_switch_toggled(on: bool, box: CheckBox, id: String) -> void:
	# The box shows what the server says, not what was asked.
	box.set_pressed_no_signal(not on)
	_view.set_sheet_switch(_sheet.id, id, on)


func _on_follow_toggled(on: bool) -> void:
	if on:
		_view.follow_worker(_sheet.worker)
	else:
		_view.stop_following()


## After a refusal, what was typed stays to be corrected.
func _on_replied(ok: bool, _reason: String) -> void:
	if ok and _is_awaiting_reply:
		_open = ""
		_show_buttons()
	_is_awaiting_reply = false
