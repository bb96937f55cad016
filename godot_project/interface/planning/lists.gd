class_name Lists
extends Shelf
## The panel that lists the fortress's plans, its workers or its members.

signal closed

const MATTER_ROW: PackedScene = preload("matter_row.tscn")
const PLAN_ROW: PackedScene = preload("plan_row.tscn")
const WORKER_ROW: PackedScene = preload("worker_row.tscn")

## `plans`, `workers`, `members` or nothing.
var shown: String = ""

var _view: OverseerView

@onready var members: Members = %Members
@onready var _title: Label = %Title
@onready var _close: Button = %Close
@onready var _empty: Label = %Empty
@onready var _matter_rows: VBoxContainer = %MatterRows
@onready var _plan_rows: VBoxContainer = %PlanRows
@onready var _worker_rows: VBoxContainer = %WorkerRows
@onready var _recruit: Button = %Recruit


func start(view: OverseerView) -> void:
	_view = view
	members.start(view)
	for changed: Signal in [
		view.opened,
		view.tools_changed,
		view.plans_changed,
		view.pages_changed,
		view.workers_changed
	]:
		changed.connect(_refresh)
	_refresh()


func open(list: String) -> void:
	shown = list
	_refresh()


func take_focus() -> void:
	if visible:
		_close.grab_focus()


## The row of a page, a proposal, a plan, a worker or a member in the list on show, or null.
func row(id: String) -> Control:
	for rows: Container in [_matter_rows, _plan_rows, _worker_rows, members.rows]:
		if rows.is_visible_in_tree() and Rows.find(rows, id) != null:
			return Rows.find(rows, id)
	return null


func _refresh() -> void:
	if shown != "plans" and not _view.has_feature(shown):
		shown = ""
	visible = not shown.is_empty()
	_view.watch_workers = shown == "workers"
	_view.watch_members = shown == "members"
	_matter_rows.visible = shown == "plans"
	_plan_rows.visible = shown == "plans"
	_worker_rows.visible = shown == "workers"
	members.visible = shown == "members"
	_recruit.visible = shown == "workers" and _view.has_feature("recruit")
	if shown == "plans":
		var entries: Array[Dictionary] = _view.get_plans()
		_head(entries.is_empty(), "Choose a tool and mark the map to make one.")
		_list(_matter_rows, MATTER_ROW, entries.filter(_is_matter))
		_list(_plan_rows, PLAN_ROW, entries.filter(_is_work))
	elif shown == "workers":
		var entries: Array[Dictionary] = _view.get_workers()
		_head(entries.is_empty(), "Nobody has reported yet.")
		_list(_worker_rows, WORKER_ROW, entries)
	else:
		_head(false, "")


func _is_matter(entry: Dictionary) -> bool:
	return entry.kind == "page" or entry.proposed


func _is_work(entry: Dictionary) -> bool:
	return not _is_matter(entry)


func _head(is_empty: bool, hint: String) -> void:
	_title.text = "No %s" % shown if is_empty else shown.capitalize()
	Rows.put(_empty, hint if is_empty else "")


func _list(rows: Container, scene: PackedScene, entries: Array[Dictionary]) -> void:
	rows.visible = not entries.is_empty()
	Rows.show(rows, scene, entries, "id", _display)


func _display(entry_row: Control, entry: Dictionary) -> void:
	entry_row.display(_view, entry)


func _on_close_pressed() -> void:
	closed.emit()


func _on_recruit_pressed() -> void:
	_view.recruit()
