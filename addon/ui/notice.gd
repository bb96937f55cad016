class_name OverseerNotice
extends CanvasLayer
## A panel over everything that says what is happening, or what went wrong and what to do.

## In pixels, for each press of up or down.
const SCROLL_STEP: int = 60

var _action: Callable
var _alternative: Callable
var _way_out: Callable

@onready var _title: Label = %Title
@onready var _text: Label = %Text
@onready var _detail: Label = %Detail
@onready var _scroll: ScrollContainer = %Scroll
@onready var _progress: ProgressBar = %Progress
@onready var _close: Button = %Close
@onready var _alternative_button: Button = %Alternative
@onready var _action_button: Button = %Action


func _enter_tree() -> void:
	OverseerTheme.apply_to_layer(self)


func _unhandled_input(event: InputEvent) -> void:
	if not visible:
		return
	get_viewport().set_input_as_handled()
	if _close.visible and event.is_action_pressed("ui_cancel"):
		_on_close_pressed()
	elif event.is_action_pressed("ui_down", true):
		_scroll.scroll_vertical += SCROLL_STEP
	elif event.is_action_pressed("ui_up", true):
		_scroll.scroll_vertical -= SCROLL_STEP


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


## Gives what is showing a button, also worked by Escape, that closes it and calls `way_out`.
func set_way_out(label: String, way_out: Callable) -> void:
	_way_out = way_out
	_close.text = label
	_close.show()
	if not _action_button.visible:
		_close.grab_focus()


## Gives an offer a second answer. It has the focus, so it should be the one that changes less.
func set_alternative(label: String, alternative: Callable) -> void:
	_alternative = alternative
	_alternative_button.text = label
	_alternative_button.show()
	_alternative_button.grab_focus()


func set_progress(fraction: float) -> void:
	_progress.indeterminate = false
	_progress.value = fraction


## Adds the server's own words.
func set_detail(text: String) -> void:
	OverseerRows.put(_detail, text)


## Whether it is showing under this title.
func says(title: String) -> bool:
	return visible and _title.text == title


func _present(title: String, text: String) -> void:
	_title.text = title
	_text.text = text
	_close.text = tr("Close")
	_way_out = Callable()
	_scroll.scroll_vertical = 0
	for part: Control in [_detail, _progress, _close, _alternative_button, _action_button]:
		part.hide()
	show()


func _on_action_pressed() -> void:
	hide()
	_action.call()


func _on_alternative_pressed() -> void:
	hide()
	_alternative.call()


func _on_close_pressed() -> void:
	hide()
	if _way_out.is_valid():
		_way_out.call()
