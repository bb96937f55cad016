class_name OverseerTables
extends VBoxContainer
## Shows the tables that the server's mods offer, one at a time.

const TAB: PackedScene = preload("overlay_toggle.tscn")
const ROW: PackedScene = preload("table_row.tscn")

## The id of the table on show.
var chosen: String = ""

var _view: OverseerView

@onready var rows: Container = %Rows
@onready var tabs: Container = %Tabs
@onready var _heading: OverseerTableRow = %Heading
@onready var _empty: Label = %Empty


func start(view: OverseerView) -> void:
	_view = view
	view.tools_changed.connect(_refresh)
	view.table_changed.connect(_refresh.unbind(1))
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
	OverseerRows.show(tabs, TAB, tables, "id", _display_tab)
	var entries: Array[Dictionary] = _view.get_table_rows(chosen)
	var has_places: bool = entries.any(func(entry: Dictionary) -> bool: return "cell" in entry)
	for index: int in entries.size():
		entries[index].key = str(index)
	_heading.display({"cells": shown.columns}, _view, has_places)
	OverseerRows.show(rows, ROW, entries, "key", _display_row.bind(has_places))
	_empty.visible = entries.is_empty()


func _display_tab(tab: Button, table: Dictionary) -> void:
	if tab.pressed.get_connections().is_empty():
		tab.pressed.connect(_on_tab_pressed.bind(table.id))
	tab.text = table.title
	tab.set_pressed_no_signal(table.id == chosen)


func _display_row(row: OverseerTableRow, entry: Dictionary, has_places: bool) -> void:
	row.display(entry, _view, has_places)


func _on_tab_pressed(id: String) -> void:
	chosen = id
	_refresh()
