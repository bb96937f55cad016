class_name Hands
extends RefCounted
## Makes the input events of a keyboard and a mouse, as the operating system would.


static func press(key: Key) -> void:
	hold(key, true)
	hold(key, false)


static func hold(key: Key, pressed: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	_send(event)


static func move(to: Vector2, by: Vector2 = Vector2.ZERO) -> void:
	var event: InputEventMouseMotion = InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.relative = by
	_send(event)


static func click(
	at: Vector2, button: MouseButton = MOUSE_BUTTON_LEFT, shift: bool = false
) -> void:
	move(at)
	_hold_button(at, button, true, shift)
	_hold_button(at, button, false, shift)


static func drag(from: Vector2, to: Vector2, button: MouseButton) -> void:
	_hold_button(from, button, true, false)
	move(to, to - from)
	_hold_button(to, button, false, false)


static func click_on(control: Control) -> void:
	click(control.get_global_rect().get_center())


static func _hold_button(at: Vector2, button: MouseButton, pressed: bool, shift: bool) -> void:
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
