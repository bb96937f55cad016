class_name OverseerTextField
extends LineEdit
## A line of text that the arrow keys can leave, and that a controller can fill in.

const WAYS: Dictionary[String, Side] = {"ui_up": SIDE_TOP, "ui_down": SIDE_BOTTOM}


func _ready() -> void:
	keep_editing_on_text_submit = true
	focus_entered.connect(edit)


func _gui_input(event: InputEvent) -> void:
	if OverseerBindings.is_pad(event) and event.is_action_pressed("ui_accept"):
		accept_event()
		get_tree().call_group(OverseerScreenKeyboard.GROUP, "open", self)
	elif event is InputEventKey and event.is_action_pressed("ui_cancel"):
		# Escape then goes on to close whatever this is in.
		unedit()
		_resume.call_deferred()
	for action: String in WAYS:
		if event is InputEventKey and event.is_action_pressed(action):
			accept_event()
			var next: Control = find_valid_focus_neighbor(WAYS[action])
			if next != null:
				next.grab_focus()


func _resume() -> void:
	if has_focus():
		edit()
