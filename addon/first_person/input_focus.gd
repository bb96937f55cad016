class_name OverseerInputFocus
extends Node
## Decides, each frame, whether the player has the input. It is derived, so nothing sticks.

## While a visible node is in this group, the player is not steered and the pointer is free.
const GROUP: StringName = &"takes_input"

@export var session: GoannaSession
@export var player: LuantiPlayerController

## Whether the player has gone to another program, which must keep the pointer.
var _is_away: bool = false


func _notification(what: int) -> void:
	if what in [NOTIFICATION_APPLICATION_FOCUS_IN, NOTIFICATION_APPLICATION_FOCUS_OUT]:
		_is_away = what == NOTIFICATION_APPLICATION_FOCUS_OUT


func _process(_delta: float) -> void:
	refresh()


func _input(_event: InputEvent) -> void:
	refresh()


func _exit_tree() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## Whether a form, a menu, the chat or the overseer view has the input.
static func is_taken(tree: SceneTree) -> bool:
	return tree.get_nodes_in_group(GROUP).any(_is_shown)


static func _is_shown(node: Node) -> bool:
	var item: CanvasItem = node as CanvasItem
	return item.is_visible_in_tree() if item != null else node.get("visible")


func refresh() -> void:
	var is_playing: bool = session != null and session.get_state() == GoannaSession.STATE_PLAYING
	player.steering = is_playing and not _is_away and not is_taken(get_tree())
	var looks: bool = player.steering and player.get_camera_mode() != "cavalier"
	var wanted: Input.MouseMode = Input.MOUSE_MODE_CAPTURED if looks else Input.MOUSE_MODE_VISIBLE
	if Input.mouse_mode != wanted:
		Input.mouse_mode = wanted
