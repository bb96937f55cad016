class_name OverseerForms
extends CanvasLayer
## The server's forms, the inventory key, and the question before a link is opened.

@export var session: GoannaSession
## A factor on the size of forms and their text.
@export_range(0.5, 4.0) var text_scale: float = 1.0:
	set = set_text_scale

@onready var view: LuantiFormView = %View
@onready var link: Control = %Link
@onready var _host: Label = %Host
@onready var _address: Label = %Address
@onready var _cancel: Button = %Cancel


func _enter_tree() -> void:
	OverseerTheme.apply_to_layer(self)


func _ready() -> void:
	if session == null:
		return
	view.session = session
	session.state_changed.connect(link.hide.unbind(1))
	visibility_changed.connect(link.hide)
	set_text_scale(text_scale)


func _input(event: InputEvent) -> void:
	if link.visible and event.is_action_pressed("ui_cancel"):
		link.hide()
		get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	if (
		event.is_action_pressed("inventory")
		and visible
		and not OverseerInputFocus.is_taken(get_tree())
	):
		view.open_inventory()
		get_viewport().set_input_as_handled()


func set_text_scale(factor: float) -> void:
	text_scale = factor
	if is_node_ready():
		view.text_scale = factor
		view.hud_scale = factor


func _on_sound_wanted(sound: String) -> void:
	get_tree().call_group("sound", "play", sound)


func _on_keypad_wanted(field: LineEdit) -> void:
	get_tree().call_group(OverseerScreenKeyboard.GROUP, "open", field)


func _on_url_wanted(url: String, host: String) -> void:
	_host.text = host
	_address.text = url
	link.show()
	_cancel.grab_focus()


func _on_open_pressed() -> void:
	link.hide()
	OS.shell_open(_address.text)


func _on_copy_pressed() -> void:
	link.hide()
	DisplayServer.clipboard_set(_address.text)
