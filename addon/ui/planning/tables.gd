class_name OverseerTables
extends VBoxContainer
## Shows the tables that the server's mods offer, one at a time.

const TAB: PackedScene = preload("overlay_toggle.tscn")
const ROW: PackedScene = preload("table_row.tscn")
const STOCKS: String = "stocks"

## The id of the table on show.
var chosen: String = STOCKS

var _view: OverseerView
## Whether the rows that come next answer a new search.
var _is_searching: bool = false

@onready var rows: OverseerSteadyRows = %Rows
@onready var tabs: Container = %Tabs
@onready var search: LineEdit = %Search
@onready var actions: OverseerTableActions = %Actions
@onready var _heading: OverseerTableRow = %Heading
@onready var _empty: Label = %Empty


static func has_stocks(view: OverseerView) -> bool:
	return view.get_tables().any(func(table: Dictionary) -> bool: return table.id == STOCKS)


## What the tables are called together: after the one that players want most, if it is there.
static func title_of(view: OverseerView) -> String:
	return view.tr("Stocks") if has_stocks(view) else view.tr("Tables")


func start(view: OverseerView) -> void:
	_view = view
	actions.start(view)
	view.tools_changed.connect(_refresh)
	view.table_changed.connect(_on_table_changed.unbind(1))
	visibility_changed.connect(_refresh)


func _refresh() -> void:
	var tables: Array[Dictionary] = _view.get_tables()
	if not is_visible_in_tree() or tables.is_empty():
		if _view.watched_table == chosen:
			_view.watched_table = ""
		return
	var is_chosen: Callable = func(table: Dictionary) -> bool: return table.id == chosen
	var shown: Dictionary = tables[maxi(tables.find_custom(is_chosen), 0)]
	chosen = shown.id
	_view.watched_table = chosen
	var is_stocks: Callable = func(table: Dictionary) -> bool: return table.id == STOCKS
	OverseerRows.show(tabs, TAB, tables.filter(is_stocks) + tables, "id", _display_tab)
	var entries: Array[Dictionary] = _view.get_table_rows(chosen)
	var room: Dictionary = {"cell": false, "item": false, "key": false}
	var uses: Dictionary[String, int] = {}
	for entry: Dictionary in entries:
		# A row stays with what it is about, and rows that are about the same are numbered.
		var subject: String = entry.key if entry.key or entry.cells.is_empty() else entry.cells[0]
		uses[subject] = uses.get(subject, 0) + 1
		entry.id = "%d %s" % [uses[subject], subject]
		room.cell = room.cell or "cell" in entry
		room.item = room.item or not entry.item.is_empty()
		room.key = room.key or not (entry.key.is_empty() or shown.actions.is_empty())
	_heading.display({"cells": shown.columns}, _view, room)
	rows.show_entries(ROW, entries, _display_row.bind(shown, room))
	_empty.visible = entries.is_empty()


func _display_tab(tab: Button, table: Dictionary) -> void:
	if tab.pressed.get_connections().is_empty():
		tab.pressed.connect(_on_tab_pressed.bind(table.id))
	tab.text = table.title
	tab.set_pressed_no_signal(table.id == chosen)


func _display_row(
	row: OverseerTableRow, entry: Dictionary, table: Dictionary, room: Dictionary
) -> void:
	for connection: Dictionary in row.chosen.get_connections():
		row.chosen.disconnect(connection.callable)
	row.chosen.connect(actions.open.bind(table, entry))
	row.keep_height(rows.is_held)
	row.display(entry, _view, room)


func _on_table_changed() -> void:
	if _is_searching:
		rows.release()
	_is_searching = false
	_refresh()


func _on_search_changed(text: String) -> void:
	_is_searching = true
	_view.table_search = text


func _on_tab_pressed(id: String) -> void:
	chosen = id
	actions.close()
	search.clear()
	rows.release()
	_refresh()
