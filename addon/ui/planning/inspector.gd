class_name OverseerInspector
extends VBoxContainer
## Shows the sheets of what has been clicked, and puts [method OverseerView.inspect] into words.

const SHEET: PackedScene = preload("sheet.tscn")
# TRANSLATE_ALL
const STATES: Dictionary[String, String] = {
	"accepted": "planned",
	"in_progress": "being worked on",
	"blocked": "blocked",
	"done": "done",
	"proposed": "proposed",
}
const MAX_ORDERS: int = 4

## With none, the nearest is used.
@export var view: OverseerView

var _cell: Vector3i
var _has_cell: bool = false
## The ids of the overlays whose notes the sheets make needless.
var _covered: Array = []
## The sheets' titles, which the cell's heading does not repeat.
var _titles: Array = []

@onready var sheets: Container = %Sheets
@onready var overlays: OverseerOverlayNotes = %Overlays
@onready var _about_cell: Control = %Cell
@onready var _icon: OverseerIconRect = %Icon
@onready var _title: Label = %Title
@onready var _place: Label = %Place
@onready var _facts: Label = %Facts
@onready var _order: Control = %Order
@onready var _sign: OverseerIconRect = %Sign
@onready var _orders: Label = %Orders


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	OverseerRefreshQueue.watch(view, _refresh)
	view.inspected.connect(_on_inspected)
	view.sheet_opened.connect(_on_sheet_opened)
	view.sheets_changed.connect(_show_sheets)
	view.opened.connect(_show_sheets)
	_show_sheets()


func _show_sheets() -> void:
	var entries: Array[Dictionary] = view.get_sheets()
	_covered = entries.map(func(entry: Dictionary) -> String: return entry.overlay)
	_titles = entries.map(func(entry: Dictionary) -> String: return entry.title)
	sheets.visible = not entries.is_empty()
	OverseerRows.show(sheets, SHEET, entries, "id", _display_sheet)
	_refresh()


func _display_sheet(sheet: OverseerSheet, entry: Dictionary) -> void:
	sheet.display(view, entry)


func _refresh() -> void:
	_has_cell = _has_cell and view.get_tool() == "inspect"
	var facts: Dictionary = view.inspect(_cell.x, _cell.z) if _has_cell else {}
	_about_cell.visible = facts.get("cell") == _cell
	visible = _about_cell.visible or sheets.visible
	if not _about_cell.visible:
		return
	_place.text = tr("x %d, z %d, level %d") % [_cell.x, _cell.z, _cell.y]
	var pictured: String = facts.floor if facts.node == "air" else facts.node
	_icon.visible = not pictured.is_empty()
	_icon.texture = view.get_item_icon(pictured) if _icon.visible else null
	if facts.sight == "unexplored":
		_title.text = tr("Unexplored")
		_facts.text = tr("Nobody has seen this. You can still order it dug.")
	elif facts.sight == "unavailable":
		_title.text = tr("Out of bounds")
		_facts.text = tr("This is outside what the server shows.")
	else:
		_title.text = _headline(facts)
		_facts.text = ("%s\n%s" % [_below(facts), _sight(facts)]).strip_edges()
	_title.visible = _title.text not in _titles
	_icon.visible = _icon.visible and _title.visible
	var notes: Dictionary = view.inspect_overlays(_cell.x, _cell.z)
	if "notes" in notes:
		notes.notes = notes.notes.filter(
			func(note: Dictionary) -> bool: return note.id not in _covered
		)
	overlays.display(notes)
	_order.visible = not facts.orders.is_empty()
	if _order.visible:
		OverseerIcons.show_state(_sign, facts.orders[0].state)
		_orders.text = "\n".join(facts.orders.slice(0, MAX_ORDERS).map(_describe_order))


func _headline(facts: Dictionary) -> String:
	if facts.node != "air":
		return _name_of(facts.node)
	return tr("Open ground" if facts.bottom == "surface" and facts.depth == 1 else "Open air")


## With no description, `default:dirt_with_grass` reads as "Dirt With Grass".
func _name_of(node: String) -> String:
	var title: String = view.get_item_title(node)
	return title if title else node.substr(node.find(":") + 1, 80).capitalize()


func _sight(facts: Dictionary) -> String:
	if facts.sight == "visible":
		return tr("In sight now")
	return tr("Remembered") if facts.day < 0 else tr("Remembered from day %d") % facts.day


func _below(facts: Dictionary) -> String:
	if facts.depth == 0:
		return ""
	if facts.bottom == "too_deep":
		var levels: int = facts.depth - 1
		return tr_n("Open for more than %d level", "Open for more than %d levels", levels) % levels
	if facts.bottom != "surface":
		return tr("Bottom unknown")
	if facts.depth == 1:
		return tr("Floor: %s") % _name_of(facts.floor)
	return tr_n("Ground %d level down", "Ground %d levels down", facts.depth) % facts.depth


func _describe_order(order: Dictionary) -> String:
	var title: String = order.kind.capitalize()
	for tool: Dictionary in view.get_tools():
		if tool.id == order.kind:
			title = tool.title
	return (tr("%s order: %s\n%s") % [title, tr(STATES[order.state]), order.reason]).strip_edges()


func _on_inspected(cell: Vector3i) -> void:
	_cell = cell
	_has_cell = true
	_refresh()


func _on_sheet_opened() -> void:
	_has_cell = false
	_refresh()
