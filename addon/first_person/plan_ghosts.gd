class_name OverseerPlanGhosts
extends OverseerGhostRenderer
## The ghosts of plans, with the action and the HUD's button that show and hide them.

## The player has shown or hidden them.
signal toggled(is_shown: bool)

const ACTION: String = "toggle_plans"

@export var hud: OverseerHud


func _ready() -> void:
	hud.plans_pressed.connect(toggle)


func _process(_delta: float) -> void:
	if hud.visible:
		hud.show_plans_button(is_offered(), visible)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(ACTION) and hud.player.steering:
		get_viewport().set_input_as_handled()
		toggle()


## Shows or hides them, or says why there are none.
func toggle() -> void:
	if not is_offered():
		hud.status.say(tr("Only a fortress's members see its plans"))
		return
	visible = not visible
	hud.status.say(tr("Plans shown") if visible else tr("Plans hidden"))
	toggled.emit(visible)
