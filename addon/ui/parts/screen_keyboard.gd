class_name OverseerScreenKeyboard
extends CanvasLayer
## For filling in an [OverseerTextField] with a controller or a headset's ray.

const GROUP: StringName = &"keypad"
const PLAIN: String = "1234567890-=qwertyuiop[]asdfghjkl;:'zxcvbnm,./_@"
const SHIFTED: String = '!"#$%^&*()~+QWERTYUIOP{}ASDFGHJKL\\|`ZXCVBNM<>?_@'

var _field: LineEdit

@onready var _title: Label = %Title
@onready var _echo: LineEdit = %Echo
@onready var _keys: GridContainer = %Keys
@onready var _shift: Button = %Shift


func _enter_tree() -> void:
	OverseerTheme.apply_to_layer(self)


func _ready() -> void:
	for letter: String in PLAIN:
		var key: Button = Button.new()
		key.theme_type_variation = &"Binding"
		key.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		key.pressed.connect(func() -> void: _type(key.text))
		_keys.add_child(key)


func _input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("ui_cancel"):
		get_viewport().set_input_as_handled()
		close()


func open(field: LineEdit) -> void:
	_field = field
	_title.text = field.accessibility_name
	_echo.secret = field.secret
	_shift.button_pressed = false
	_label_keys(false)
	_echo_field()
	field.hidden.connect(close)
	show()
	_keys.get_child(0).grab_focus()


func close() -> void:
	_field.hidden.disconnect(close)
	_echo.clear()
	hide()
	if _field.is_visible_in_tree():
		_field.grab_focus()


func _label_keys(is_shifted: bool) -> void:
	for key: Button in _keys.get_children():
		key.text = (SHIFTED if is_shifted else PLAIN)[key.get_index()]


func _type(letter: String) -> void:
	_put(_field.text + letter)


func _erase() -> void:
	_put(_field.text.left(-1))


func _put(text: String) -> void:
	_field.text = text
	_field.text_changed.emit(_field.text)
	_echo_field()


func _echo_field() -> void:
	_echo.text = _field.text
	_echo.caret_column = _echo.text.length()
