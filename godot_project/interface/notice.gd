class_name Notice
extends CanvasLayer
## A panel over everything that says what is happening, or what went wrong and what to do.

var _action: Callable

@onready var _title: Label = %Title
@onready var _text: Label = %Text
@onready var _detail: Label = %Detail
@onready var _progress: ProgressBar = %Progress
@onready var _close: Button = %Close
@onready var _action_button: Button = %Action


func _unhandled_input(event: InputEvent) -> void:
	if not visible:
		return
	get_viewport().set_input_as_handled()
	if _close.visible and event.is_action_pressed("ui_cancel"):
		hide()


## Says what the player is waiting for.
func wait(title: String, text: String) -> void:
	_present(title, text)
	_progress.indeterminate = true
	_progress.show()


## Says what went wrong, with a button that calls `action`.
func offer(
	title: String, text: String, label: String, action: Callable, can_close: bool = true
) -> void:
	_present(title, text)
	_action = action
	_action_button.text = label
	_action_button.show()
	_action_button.grab_focus()
	_close.visible = can_close


func set_progress(fraction: float) -> void:
	_progress.indeterminate = false
	_progress.value = fraction


## Adds the server's own words.
func set_detail(text: String) -> void:
	_detail.text = text
	_detail.visible = not text.is_empty()


func _present(title: String, text: String) -> void:
	_title.text = title
	_text.text = text
	for part: Control in [_detail, _progress, _close, _action_button]:
		part.hide()
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	show()


func _on_action_pressed() -> void:
	hide()
	_action.call()


func _on_close_pressed() -> void:
	hide()
