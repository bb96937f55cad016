class_name OverseerSettingsDialog
extends ColorRect
## Lets the player change the settings and the controls, a page at a time.

const SETTING_ROW: PackedScene = preload("setting_row.tscn")
const BINDING_ROW: PackedScene = preload("binding_row.tscn")
# TRANSLATE
const PAGES: Dictionary = {
	"display": "Display",
	"graphics": "Graphics",
	"sound": "Sound",
	"controls": "Controls",
	"overseer": "Overseer",
}
const MODIFIERS: Array[Key] = [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META]
## In pixels at 100% text. A lower window has no room for the title.
const ROOM_FOR_TITLE: float = 400.0

## One of [constant PAGES].
@export var page: String = "overseer"

var _settings: OverseerSettings
## The action that the next press will be bound to, or nothing.
var _action: String = ""
var _wants_pad: bool = false

@onready var tabs: OverseerChoiceButtons = %Tabs
@onready var packs: OverseerPackList = %Packs
@onready var _title: Label = %Title
@onready var _scroll: ScrollContainer = %Scroll
@onready var _values: VBoxContainer = %Values
@onready var _columns: Control = %Columns
@onready var _rows: VBoxContainer = %Bindings
@onready var _guide: Button = %Guide
@onready var _patience: Timer = %Patience


func _input(event: InputEvent) -> void:
	if _action.is_empty():
		return
	get_viewport().set_input_as_handled()
	var is_overseers: bool = (
		_action in OverseerBindings.ACTIONS or _action in OverseerBindings.OPERATOR
	)
	if not _is_deliberate(event, is_overseers):
		return
	# The overseer's panels need the left button, so there a click means "never mind".
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	var is_escape: bool = event is InputEventKey and event.keycode == KEY_ESCAPE
	if (
		OverseerBindings.is_pad(event) == _wants_pad
		and not (is_click and is_overseers)
		and not is_escape
	):
		_settings.rebind(_action, event if is_overseers else OverseerBindings.bare(event))
	_stop_listening()


func _unhandled_input(event: InputEvent) -> void:
	if not is_visible_in_tree():
		return
	get_viewport().set_input_as_handled()
	if event.is_action_pressed("ui_cancel") or event.is_action_pressed("planning_settings"):
		hide()


func start(settings: OverseerSettings) -> void:
	_settings = settings
	settings.changed.connect(_refresh)
	resized.connect(_refresh)
	visibility_changed.connect(_on_toggled)


## The row of an action, while its page shows.
func row(action: String) -> OverseerBindingRow:
	return OverseerRows.find(_rows, action)


## The row of one of the settings in [OverseerSettingDefinitions], while its page shows.
func setting(key: String) -> OverseerSettingRow:
	return OverseerRows.find(_values, key)


## In first person, Shift and its like are keys in their own right.
func _is_deliberate(event: InputEvent, takes_modifiers: bool) -> bool:
	if event is InputEventJoypadMotion:
		return absf(event.axis_value) >= OverseerSettings.PUSHED
	if (
		event is InputEventKey
		and (takes_modifiers and event.keycode in MODIFIERS or event.is_echo())
	):
		return false
	return event.is_pressed() and not OverseerBindings.encode(event).is_empty()


func _actions() -> Array:
	if page == "controls":
		return OverseerBindings.FIRST_PERSON.keys() + OverseerBindings.ANYWHERE.keys()
	return (
		OverseerBindings.ACTIONS.keys() + OverseerBindings.OPERATOR.keys()
		if page == "overseer"
		else []
	)


func _refresh() -> void:
	if not visible:
		return
	_title.visible = size.y >= ROOM_FOR_TITLE * _settings.text_scale
	tabs.display(tr("Page"), OverseerLanguage.labels(PAGES), page)
	OverseerRows.show(
		_values,
		SETTING_ROW,
		_entries(OverseerSettingDefinitions.keys_on(page)),
		"key",
		_display_setting
	)
	OverseerRows.show(_rows, BINDING_ROW, _entries(_actions()), "key", _display_binding)
	_values.visible = _values.get_child_count() > 0
	_columns.visible = _rows.get_child_count() > 0
	_guide.visible = page == "overseer"
	packs.visible = page == "graphics"
	packs.display(_settings)


func _entries(keys: Array) -> Array[Dictionary]:
	var entries: Array[Dictionary] = []
	for key: String in keys:
		entries.append({"key": key})
	return entries


func _display_setting(shown: OverseerSettingRow, entry: Dictionary) -> void:
	shown.display(_settings, entry.key)


func _display_binding(binding: OverseerBindingRow, entry: Dictionary) -> void:
	if not binding.pressed.has_connections():
		binding.pressed.connect(_listen.bind(entry.key))
	binding.display(entry.key)


func _listen(button: Button, is_pad: bool, action: String) -> void:
	_action = action
	_wants_pad = is_pad
	_settings.is_listening = true
	button.text = tr("Press a button…") if is_pad else tr("Press a key…")
	_patience.start()


func _stop_listening() -> void:
	_action = ""
	_settings.is_listening = false
	_patience.stop()
	_refresh()


func _on_toggled() -> void:
	_stop_listening()
	if is_visible_in_tree():
		tabs.button(page).grab_focus()


func _on_page_chosen(chosen: String) -> void:
	page = chosen
	_scroll.scroll_vertical = 0
	_refresh()


func _on_guide_pressed() -> void:
	hide()
	_settings.set_guided(false)


func _on_reset_pressed() -> void:
	_settings.reset(OverseerSettingDefinitions.keys_on(page), _actions())
