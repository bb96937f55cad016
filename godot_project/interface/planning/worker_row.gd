extends PanelContainer
## One worker, and what they are doing.

var _view: OverseerView
var _cell: Vector3i

@onready var _figure: Glyph = %Figure
@onready var _name: Label = %Name
@onready var _activity: Label = %Activity
@onready var _health: ProgressBar = %Health
@onready var _locate: Button = %Locate


## Shows an entry of [method OverseerView.get_workers].
func display(view: OverseerView, worker: Dictionary) -> void:
	_view = view
	_cell = worker.cell
	_figure.self_modulate = worker.colour
	_name.text = worker.name
	_locate.accessibility_name = "Locate %s" % worker.name
	_health.visible = worker.health < worker.max_health
	_health.max_value = worker.max_health
	_health.value = worker.health
	var notes: PackedStringArray = [worker.activity] if worker.activity else []
	if worker.load > 0:
		notes.append("carrying %d" % worker.load)
	if _health.visible:
		notes.append("hurt")
	_activity.text = ", ".join(notes)


func _on_locate_pressed() -> void:
	_view.locate(_cell)
