class_name Lists
extends Shelf
## The panel that lists the fortress's plans or its workers.

signal closed

const PLAN_ROW: PackedScene = preload("plan_row.tscn")
const WORKER_ROW: PackedScene = preload("worker_row.tscn")

## `plans`, `workers` or nothing.
var shown: String = ""

var _view: OverseerView

@onready var _title: Label = %Title
@onready var _close: Button = %Close
@onready var _empty: Label = %Empty
@onready var _plan_rows: VBoxContainer = %PlanRows
@onready var _worker_rows: VBoxContainer = %WorkerRows
@onready var _recruit: Button = %Recruit


func start(view: OverseerView) -> void:
	_view = view
	for changed: Signal in [
		view.opened, view.tools_changed, view.plans_changed, view.workers_changed
	]:
		changed.connect(_refresh)
	_refresh()


func open(list: String) -> void:
	shown = list
	_refresh()


func take_focus() -> void:
	if visible:
		_close.grab_focus()


## The row of a plan or a worker in the list on show, or null.
func row(id: String) -> Control:
	return Rows.find(_plan_rows if shown == "plans" else _worker_rows, id)


func _refresh() -> void:
	if shown == "workers" and not _view.has_feature("workers"):
		shown = ""
	visible = not shown.is_empty()
	_view.watch_workers = shown == "workers"
	_plan_rows.visible = shown == "plans"
	_worker_rows.visible = shown == "workers"
	_recruit.visible = shown == "workers" and _view.has_feature("recruit")
	if shown == "plans":
		_list(
			_plan_rows, PLAN_ROW, _view.get_plans(), "Choose a tool and mark the map to make one."
		)
	elif shown == "workers":
		_list(_worker_rows, WORKER_ROW, _view.get_workers(), "Nobody has reported yet.")


func _list(rows: Container, scene: PackedScene, entries: Array[Dictionary], hint: String) -> void:
	_title.text = "No %s" % shown if entries.is_empty() else shown.capitalize()
	Rows.put(_empty, hint if entries.is_empty() else "")
	rows.visible = not entries.is_empty()
	Rows.show(rows, scene, entries, "id", _display)


func _display(entry_row: Control, entry: Dictionary) -> void:
	entry_row.display(_view, entry)


func _on_close_pressed() -> void:
	closed.emit()


func _on_recruit_pressed() -> void:
	_view.recruit()
