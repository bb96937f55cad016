class_name SettingsDialog
extends ColorRect
## Lets the player change the text size and the controls.

const ROW: PackedScene = preload("binding_row.tscn")
## In pixels at 100% text.
const WIDTH: float = 600.0
const WINDOW_SHARE: float = 0.94
const MODIFIERS: Array[Key] = [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META]

var _settings: Settings
## The action that the next press will be bound to, or nothing.
var _action: String = ""
var _wants_pad: bool = false

@onready var _panel: Control = %Panel
@onready var _close: Button = %Close
@onready var _sizes: Control = %Sizes
@onready var _rows: VBoxContainer = %Bindings
@onready var _patience: Timer = %Patience


func _input(event: InputEvent) -> void:
	if _action.is_empty():
		return
	get_viewport().set_input_as_handled()
	if not _is_deliberate(event):
		return
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	var is_escape: bool = event is InputEventKey and event.keycode == KEY_ESCAPE
	if Bindings.is_pad(event) == _wants_pad and not is_click and not is_escape:
		_settings.rebind(_action, event)
	_stop_listening()


func _unhandled_input(event: InputEvent) -> void:
	if not is_visible_in_tree():
		return
	get_viewport().set_input_as_handled()
	if event.is_action_pressed("ui_cancel") or event.is_action_pressed("planning_settings"):
		hide()


func start(settings: Settings) -> void:
	_settings = settings
	settings.changed.connect(_refresh)
	resized.connect(_refresh)
	visibility_changed.connect(_on_toggled)


## The row of one of [constant Bindings.ACTIONS], while the dialog shows.
func row(action: String) -> BindingRow:
	return Rows.find(_rows, action)


func _is_deliberate(event: InputEvent) -> bool:
	if event is InputEventJoypadMotion:
		return absf(event.axis_value) >= Settings.PUSHED
	if event is InputEventKey and (event.keycode in MODIFIERS or event.is_echo()):
		return false
	return event.is_pressed() and not Bindings.encode(event).is_empty()


func _refresh() -> void:
	if not visible:
		return
	_panel.custom_minimum_size.x = minf(WIDTH * _settings.text_scale, size.x * WINDOW_SHARE)
	for button: Button in _sizes.get_children():
		button.set_pressed_no_signal(button.get_meta("scale") == _settings.text_scale)
	var entries: Array[Dictionary] = []
	for action: String in Bindings.ACTIONS:
		entries.append({"action": action})
	Rows.show(_rows, ROW, entries, "action", _display)


func _display(binding: BindingRow, entry: Dictionary) -> void:
	if not binding.pressed.has_connections():
		binding.pressed.connect(_listen.bind(entry.action))
	binding.display(entry.action)


func _listen(button: Button, is_pad: bool, action: String) -> void:
	_action = action
	_wants_pad = is_pad
	button.text = "Press a button…" if is_pad else "Press a key…"
	_patience.start()


func _stop_listening() -> void:
	_action = ""
	_patience.stop()
	_refresh()


func _on_toggled() -> void:
	_stop_listening()
	if is_visible_in_tree():
		_close.grab_focus()


func _on_size_pressed(factor: float) -> void:
	_settings.set_text_scale(factor)


func _on_guide_pressed() -> void:
	hide()
	_settings.set_guided(false)


func _on_reset_pressed() -> void:
	_settings.reset_controls()
