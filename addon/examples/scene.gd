extends Control
## Joins a server, opens the view, and has a room dug. The mouse and the keys work meanwhile.

signal finished

@export var address: String = "127.0.0.1"
@export_range(1, 65535) var port: int = 30000
@export var player_name: String = "designer"

@onready var session: GoannaSession = $Session
@onready var view: OverseerView = $View
@onready var status: Label = %Status


func _ready() -> void:
	session.connect_to_server(address, port, player_name, "")
	session.send_chat("/embark")
	session.send_chat("/overseer")
	while not view.is_live():
		await view.changed

	var body: Vector3i = Vector3i(session.get_body_position().round())
	view.step_level(-4)
	view.select_tool("dig")
	view.pick(body.x + 3, body.z + 3)
	view.pick(body.x + 5, body.z + 4)
	view.submit()
	var plan: Dictionary = await view.plan_finished
	status.text = "Workers dug %d cells." % plan.done
	finished.emit()


func _on_replied(_ok: bool, reason: String) -> void:
	status.text = reason


func _on_capture_pressed() -> void:
	var saved: SavedObservation = view.capture()
	if saved != null:
		var error: Error = ResourceSaver.save(saved, "res://captured.tres")
		status.text = "Saved captured.tres." if error == OK else error_string(error)
