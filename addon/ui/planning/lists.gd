class_name OverseerLists
extends OverseerScrollPanel
## The panel that shows one list at a time: alerts, plans, workers, members, tables or bookmarks.

signal closed

# TRANSLATE
const TITLES: Dictionary[String, String] = {
	"alerts": "Alerts",
	"plans": "Plans",
	"workers": "Workers",
	"members": "Members",
	"bookmarks": "Bookmarks",
}

## A list has these shares of a panel's margins, across and down, to leave room for its rows.
const MARGIN_SHARES: Vector2 = Vector2(5.0 / 6.0, 0.5)

## With none, the nearest is used.
@export var view: OverseerView
## The list on show. With none, the panel is hidden.
@export_enum("plans", "alerts", "workers", "members", "tables", "bookmarks")
var shown: String = "plans"

var _watched: String = ""
var _places: OverseerPlaces

@onready var panel: Control = $Panel
@onready var entries: OverseerEntryList = %Entries
@onready var workers: OverseerWorkerTable = %Workers
@onready var members: OverseerMembers = %Members
@onready var tables: OverseerTables = %Tables
@onready var bookmarks: OverseerBookmarks = %Bookmarks
@onready var _title: Label = %Title
@onready var _close: Button = %Close
@onready var _scroll: Control = %Scroll
@onready var _others: Control = %Others
@onready var _recruit: Button = %Recruit


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	theme_changed.connect(_tighten_panel)
	_tighten_panel()
	if view == null:
		return
	for part: Control in [entries, workers, tables]:
		part.start(view)
	_places = OverseerLookup.find(self, OverseerPlaces)
	if _places != null:
		bookmarks.start(_places)
	view.opened.connect(_refresh)
	view.tools_changed.connect(_refresh)
	open(shown)


func open(list: String) -> void:
	if shown == "alerts" and list != shown and view.is_ready():
		entries.mark_read()
	shown = list
	_refresh()
	if list in ["alerts", "plans"]:
		entries.open("alerts" if list == "alerts" else _first_tab())


func take_focus() -> void:
	if visible:
		(bookmarks.add if shown == "bookmarks" else _close).grab_focus()


## The row of an alert, a proposal, a plan, a worker or a member in the list on show, or null.
func row(id: String) -> Control:
	for rows: Container in [entries.rows, workers.rows, members.rows]:
		if rows.is_visible_in_tree() and OverseerRows.find(rows, id) != null:
			return OverseerRows.find(rows, id)
	return null


## Plans opens on the work, unless there is none and a proposal is waiting.
func _first_tab() -> String:
	var sections: Array = view.get_plans().map(OverseerEntries.section_of)
	return "proposals" if "proposals" in sections and "work" not in sections else "work"


func _refresh() -> void:
	if view.is_ready() and not _is_offered(shown):
		shown = ""
	_watch(shown)
	entries.visible = shown in ["alerts", "plans"]
	workers.visible = shown == "workers"
	tables.visible = shown == "tables"
	members.visible = shown == "members"
	bookmarks.visible = shown == "bookmarks"
	_scroll.visible = members.visible or bookmarks.visible
	_recruit.visible = workers.visible and view.has_feature("recruit")
	_title.text = OverseerTables.title_of(view) if tables.visible else tr(TITLES.get(shown, ""))
	# A list with buttons at its foot takes the whole height, so that those stay where they are.
	content = _others if _scroll.visible else (workers.rows if workers.visible else null)
	visible = not shown.is_empty()


func _is_offered(list: String) -> bool:
	match list:
		"tables":
			return not view.get_tables().is_empty()
		"bookmarks":
			return _places != null
	return list in ["alerts", "plans"] or view.has_feature(list)


## Another panel may be watching another list, so only this one's last is let go.
func _watch(list: String) -> void:
	if "workers" in [list, _watched]:
		view.watch_workers = list == "workers"
	_watched = list


func _on_close_pressed() -> void:
	open("")
	closed.emit()


func _on_recruit_pressed() -> void:
	view.recruit()


## A theme variation would keep a designer's own style for panels from reaching this one.
func _tighten_panel() -> void:
	var style: StyleBox = get_theme_stylebox("panel", "PanelContainer").duplicate()
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		style.set_content_margin(side, style.get_margin(side) * MARGIN_SHARES[side % 2])
	panel.add_theme_stylebox_override("panel", style)
