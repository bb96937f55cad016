extends Camera3D
## Looks out of the player's body, and steers it while nothing else has the input.

const RADIANS_PER_PIXEL: float = 0.003

@export var session: GoannaSession
@export var view: OverseerView
@export var hud: Hud
@export var notice: Notice


func _process(_delta: float) -> void:
	if _is_steering():
		session.set_controls(
			Input.get_vector("move_left", "move_right", "move_back", "move_forward"),
			Input.is_action_pressed("jump"),
			Input.is_action_pressed("sneak")
		)
	else:
		session.set_controls(Vector2.ZERO, false, false)
	global_transform = session.get_eye_transform()


func _unhandled_input(event: InputEvent) -> void:
	if not _is_steering():
		return
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		session.turn(motion.screen_relative * RADIANS_PER_PIXEL)
	elif event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _is_steering() -> bool:
	return not view.is_open() and not hud.is_typing() and not notice.visible
