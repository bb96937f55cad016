class_name OverseerWorkerTable
extends VBoxContainer
## The fortress's workers, one to a line, under headings that sort them and over their totals.

const ROW: PackedScene = preload("worker_row.tscn")
const RISING: Texture2D = preload("../icons/up.svg")
const FALLING: Texture2D = preload("../icons/down.svg")
## In pixels at 100% text. A narrower table has fewer columns.
const ROOM_FOR_ALL: float = 480.0

var _view: OverseerView
var _column: String = "arrival"
var _is_reversed: bool = false

@onready var rows: OverseerSteadyRows = %Rows
@onready var headings: Container = %Headings
@onready var totals: OverseerWorkerCells = %Totals
@onready var _by_arrival: Button = %ByArrival
@onready var _by_militia: Button = %ByMilitia
@onready var _indent: Control = %Indent
@onready var _militia: Label = %Militia


func start(view: OverseerView) -> void:
	_view = view
	for changed: Signal in [
		view.opened, view.tools_changed, view.workers_changed, visibility_changed, resized
	]:
		changed.connect(_refresh)
	_refresh()


## Sorts by a column, or the other way round if it is sorted by that already.
func sort_by(column: String) -> void:
	_is_reversed = column == _column and not _is_reversed
	_column = column
	rows.release()
	_refresh()


func _refresh() -> void:
	if not is_visible_in_tree():
		return
	var is_narrow: bool = size.x < ROOM_FOR_ALL * get_theme_default_base_scale()
	var workers: Array[Dictionary] = _view.get_workers()
	for index: int in workers.size():
		# Those who tie stay in the order of their arrival.
		workers[index].rank = [_sort_key(workers[index]), index]
	workers.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.rank < b.rank)
	if _is_reversed:
		workers.reverse()
	rows.show_entries(ROW, workers, _display.bind(is_narrow))
	_show_headings(is_narrow)
	_show_totals(workers, is_narrow)


func _sort_key(worker: Dictionary) -> Variant:
	var keys: Dictionary[String, Variant] = {
		"arrival": 0,
		"name": worker.name.to_lower(),
		"activity": [int(not worker.idle), worker.activity],
		"level": worker.cell.y,
		"load": worker.load,
		"health": OverseerWorkerCells.health_of(worker),
		"vigour": worker.vigour,
		"militia": int(not worker.enlisted),
	}
	return keys[_column]


func _display(row: OverseerWorkerRow, worker: Dictionary, is_narrow: bool) -> void:
	row.display(_view, worker, is_narrow)


func _show_headings(is_narrow: bool) -> void:
	for heading: Button in headings.get_children():
		var is_sorted: bool = heading.name.to_lower() == _column
		heading.visible = not OverseerWorkerCells.is_left_out(heading, is_narrow)
		heading.tooltip_text = heading.text
		heading.set_pressed_no_signal(is_sorted)
		heading.icon = (FALLING if _is_reversed else RISING) if is_sorted else null
	_by_arrival.set_pressed_no_signal(false)
	_by_militia.set_pressed_no_signal(_column == "militia")


func _show_totals(workers: Array[Dictionary], is_narrow: bool) -> void:
	var idle: int = 0
	var carried: int = 0
	var enlisted: int = 0
	for worker: Dictionary in workers:
		idle += int(worker.idle)
		carried += worker.load
		enlisted += int(worker.enlisted)
	var texts: Array[String] = [
		tr("%d in all") % workers.size(),
		tr("%d busy, %d idle") % [workers.size() - idle, idle],
		"",
		str(carried),
		OverseerWorkerCells.percent(_mean(workers.map(OverseerWorkerCells.health_of))),
		OverseerWorkerCells.percent(_mean(workers.map(OverseerWorkerCells.vigour_of))),
	]
	totals.display(texts, [], is_narrow)
	totals.tooltip_text = "%s: %s" % [texts[0], texts[1]]
	_militia.text = str(enlisted)
	for beside: Control in [_indent, _militia]:
		beside.custom_minimum_size.x = _by_militia.get_combined_minimum_size().x


## It is negative if the server gives none of them.
func _mean(shares: Array) -> float:
	var sum: float = 0.0
	var count: int = 0
	for share: float in shares:
		if share >= 0.0:
			sum += share
			count += 1
	return sum / count if count > 0 else -1.0
