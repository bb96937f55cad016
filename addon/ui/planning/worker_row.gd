extends PanelContainer
## One worker, and what they are doing.

var _view: OverseerView
var _worker: Dictionary

@onready var _figure: OverseerIconRect = %Figure
@onready var _name: Label = %Name
@onready var _activity: Label = %Activity
@onready var _health: ProgressBar = %Health
@onready var _rest: Control = %Rest
@onready var _vigour: ProgressBar = %Vigour
@onready var _enlist: Button = %Enlist
@onready var _locate: Button = %Locate


## Shows an entry of [method OverseerView.get_workers].
func display(view: OverseerView, worker: Dictionary) -> void:
	_view = view
	_worker = worker
	_figure.self_modulate = worker.colour
	_name.text = worker.name
	_locate.accessibility_name = "Locate %s" % worker.name
	_health.visible = worker.health < worker.max_health
	_health.max_value = worker.max_health
	_health.value = worker.health
	_rest.visible = worker.vigour >= 0
	_vigour.value = worker.vigour
	_enlist.visible = view.has_feature("enlist")
	_enlist.set_pressed_no_signal(worker.enlisted)
	_enlist.tooltip_text = (
		"Dismiss from the militia" if worker.enlisted else "Enlist in the militia"
	)
	_enlist.accessibility_name = "Enlist %s" % worker.name
	var notes: PackedStringArray = [worker.activity] if worker.activity else []
	if worker.enlisted and not _enlist.visible:
		notes.append("enlisted")
	if worker.load > 0:
		notes.append("carrying %d" % worker.load)
	if _health.visible:
		notes.append("hurt")
	_activity.text = ", ".join(notes)


func _on_locate_pressed() -> void:
	_view.locate(_worker.cell)


func _on_enlist_pressed() -> void:
	# The button shows what the server says, not what was asked.
	_enlist.set_pressed_no_signal(_worker.enlisted)
	_view.set_worker_enlisted(_worker.id, not _worker.enlisted)
