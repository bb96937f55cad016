class_name InputSimulator
extends RefCounted
## Makes the input events of a keyboard, a mouse, a controller and fingers, as the operating
## system would.


static func press(key: Key, ctrl: bool = false) -> void:
	hold(key, true, ctrl)
	hold(key, false, ctrl)


static func hold(key: Key, pressed: bool, ctrl: bool = false) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.ctrl_pressed = ctrl
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	_send(event)


static func type(text: String) -> void:
	for character: String in text:
		for pressed: bool in [true, false]:
			var event: InputEventKey = InputEventKey.new()
			event.unicode = character.unicode_at(0)
			event.pressed = pressed
			_send(event)


static func move(to: Vector2, by: Vector2 = Vector2.ZERO) -> void:
	var event: InputEventMouseMotion = InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.relative = by
	event.screen_relative = by
	_send(event)


static func click(
	at: Vector2, button: MouseButton = MOUSE_BUTTON_LEFT, shift: bool = false
) -> void:
	move(at)
	hold_button(at, button, true, shift)
	hold_button(at, button, false, shift)


static func drag(from: Vector2, to: Vector2, button: MouseButton) -> void:
	hold_button(from, button, true)
	move(to, to - from)
	hold_button(to, button, false)


static func click_on(control: Control) -> void:
	click(control.get_global_rect().get_center())


static func press_pad(button: JoyButton) -> void:
	for pressed: bool in [true, false]:
		var event: InputEventJoypadButton = InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		_send(event)


static func tilt(axis: JoyAxis, value: float) -> void:
	var event: InputEventJoypadMotion = InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	_send(event)


static func touch(finger: int, at: Vector2, pressed: bool) -> void:
	var event: InputEventScreenTouch = InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = pressed
	_send(event)


static func slide(finger: int, from: Vector2, to: Vector2) -> void:
	var event: InputEventScreenDrag = InputEventScreenDrag.new()
	event.index = finger
	event.position = to
	event.relative = to - from
	_send(event)


static func tap(at: Vector2) -> void:
	touch(0, at, true)
	touch(0, at, false)


static func hold_button(
	at: Vector2, button: MouseButton, pressed: bool, shift: bool = false
) -> void:
	var event: InputEventMouseButton = InputEventMouseButton.new()
	event.position = at
	event.global_position = at
	event.button_index = button
	event.pressed = pressed
	event.shift_pressed = shift
	_send(event)


static func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
