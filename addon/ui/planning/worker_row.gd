class_name OverseerWorkerRow
extends HBoxContainer
## One worker's line in the table of workers.

## Less vigour than this stands out.
const TIRED: float = 0.25

var _view: OverseerView
var _worker: Dictionary

@onready var cells: OverseerWorkerCells = %Cells
@onready var _open: Button = %Open
@onready var _enlist: Button = %Enlist
@onready var _locate: Button = %Locate


## Shows an entry of [method OverseerView.get_workers].
func display(view: OverseerView, worker: Dictionary, is_narrow: bool) -> void:
	_view = view
	_worker = worker
	var health: float = OverseerWorkerCells.health_of(worker)
	var vigour: float = OverseerWorkerCells.vigour_of(worker)
	var cautions: Array[StringName] = []
	if worker.idle:
		cautions.append(&"Activity")
	if health >= 0.0 and health < 1.0:
		cautions.append(&"Health")
	if vigour >= 0.0 and vigour < TIRED:
		cautions.append(&"Vigour")
	var texts: Array[String] = [
		worker.name,
		worker.activity,
		str(worker.cell.y),
		str(worker.load) if worker.load > 0 else "",
		OverseerWorkerCells.percent(health),
		OverseerWorkerCells.percent(vigour),
	]
	cells.display(texts, cautions, is_narrow)
	_open.accessibility_name = worker.name
	_open.tooltip_text = "%s: %s" % [worker.name, worker.activity]
	_locate.self_modulate = worker.colour
	_locate.accessibility_name = tr("Locate %s") % worker.name
	_enlist.disabled = not view.has_feature("enlist")
	_enlist.self_modulate.a = 0.0 if _enlist.disabled and not worker.enlisted else 1.0
	_enlist.set_pressed_no_signal(worker.enlisted)
	_enlist.tooltip_text = (
		tr("Dismiss from the militia") if worker.enlisted else tr("Enlist in the militia")
	)
	_enlist.accessibility_name = tr("Enlist %s") % worker.name


func _on_locate_pressed() -> void:
	_view.locate(_worker.cell)


func _on_open_pressed() -> void:
	if _view.has_feature("sheets"):
		_view.open_sheet("worker:" + _worker.id)
	else:
		_on_locate_pressed()


func _on_enlist_pressed() -> void:
	# The button shows what the server says, not what was asked.
	_enlist.set_pressed_no_signal(_worker.enlisted)
	_view.set_worker_enlisted(_worker.id, not _worker.enlisted)
