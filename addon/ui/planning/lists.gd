class_name OverseerLists
extends OverseerScrollPanel
## The panel that lists the fortress's plans, its workers, its members or a mod's tables.

signal closed

const PAGE_ROW: PackedScene = preload("page_row.tscn")
const PLAN_ROW: PackedScene = preload("plan_row.tscn")
const WORKER_ROW: PackedScene = preload("worker_row.tscn")

## With none, the nearest is used.
@export var view: OverseerView
## The list on show. With none, the panel is hidden.
@export_enum("plans", "workers", "members", "tables") var shown: String = "plans"

var _watched: String = ""

@onready var members: OverseerMembers = %Members
@onready var tables: OverseerTables = %Tables
@onready var _title: Label = %Title
@onready var _close: Button = %Close
@onready var _empty: Label = %Empty
@onready var _page_rows: VBoxContainer = %PageRows
@onready var _plan_rows: VBoxContainer = %PlanRows
@onready var _worker_rows: VBoxContainer = %WorkerRows
@onready var _recruit: Button = %Recruit


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	tables.start(view)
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
	for rows: Container in [_page_rows, _plan_rows, _worker_rows, members.rows]:
		if rows.is_visible_in_tree() and OverseerRows.find(rows, id) != null:
			return OverseerRows.find(rows, id)
	return null


func _refresh() -> void:
	if view.is_ready() and not _is_offered(shown):
		shown = ""
	visible = not shown.is_empty()
	_watch(shown)
	tables.visible = shown == "tables"
	_page_rows.visible = shown == "plans"
	_plan_rows.visible = shown == "plans"
	_worker_rows.visible = shown == "workers"
	members.visible = shown == "members"
	_recruit.visible = shown == "workers" and view.has_feature("recruit")
	if shown == "plans":
		var entries: Array[Dictionary] = view.get_plans()
		_show_heading(entries.is_empty(), "Choose a tool and mark the map to make one.")
		_list(_page_rows, PAGE_ROW, entries.filter(_is_page))
		_list(_plan_rows, PLAN_ROW, entries.filter(_is_work))
	elif shown == "workers":
		var entries: Array[Dictionary] = view.get_workers()
		_show_heading(entries.is_empty(), "Nobody has reported yet.")
		_list(_worker_rows, WORKER_ROW, entries)
	else:
		_show_heading(false, "")


func _is_offered(list: String) -> bool:
	if list == "tables":
		return not view.get_tables().is_empty()
	return list == "plans" or view.has_feature(list)


## Another panel may be watching another list, so only this one's last is let go.
func _watch(list: String) -> void:
	if "workers" in [list, _watched]:
		view.watch_workers = list == "workers"
	_watched = list


func _is_page(entry: Dictionary) -> bool:
	return entry.kind == "page" or entry.proposed


func _is_work(entry: Dictionary) -> bool:
	return not _is_page(entry)


func _show_heading(is_empty: bool, hint: String) -> void:
	_title.text = "No %s" % shown if is_empty else shown.capitalize()
	OverseerRows.put(_empty, hint if is_empty else "")


func _list(rows: Container, scene: PackedScene, entries: Array[Dictionary]) -> void:
	rows.visible = not entries.is_empty()
	OverseerRows.show(rows, scene, entries, "id", _display)


func _display(entry_row: Control, entry: Dictionary) -> void:
	entry_row.display(view, entry)


func _on_close_pressed() -> void:
	open("")
	closed.emit()


func _on_recruit_pressed() -> void:
	view.recruit()
