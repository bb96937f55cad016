class_name Hud
extends CanvasLayer
## What first person shows over the world: a crosshair, the keys and the chat.

signal view_wanted

const LINES: int = 6
const LINE_LENGTH: int = 500

@export var session: GoannaSession

var _lines: PackedStringArray = []

@onready var _log: Label = %Log
@onready var _entry: LineEdit = %Entry
@onready var _fade: Timer = %Fade


func _ready() -> void:
	session.chat_received.connect(_on_chat_received)
	visibility_changed.connect(_entry.hide)


func _input(event: InputEvent) -> void:
	if is_typing() and event.is_action_pressed("ui_cancel"):
		_entry.hide()
		get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("chat"):
		_entry.clear()
		_entry.show()
		_entry.edit()
		get_viewport().set_input_as_handled()


func is_typing() -> bool:
	return _entry.visible


func _on_chat_received(text: String) -> void:
	_lines.append(text.left(LINE_LENGTH))
	_lines = _lines.slice(-LINES)
	_log.text = "\n".join(_lines)
	_fade.start()


func _on_submitted(text: String) -> void:
	_entry.hide()
	if not text.is_empty():
		session.send_chat(text)


func _on_overseer_pressed() -> void:
	view_wanted.emit()


func _on_faded() -> void:
	_lines.clear()
	_log.text = ""
