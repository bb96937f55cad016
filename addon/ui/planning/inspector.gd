class_name OverseerInspector
extends VBoxContainer
## Puts what [method OverseerView.inspect] returns into words.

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

@onready var overlays: OverseerOverlayNotes = %Overlays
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


func _refresh() -> void:
	_has_cell = _has_cell and view.get_tool() == "inspect"
	var facts: Dictionary = view.inspect(_cell.x, _cell.z) if _has_cell else {}
	visible = facts.get("cell") == _cell
	if not visible:
		return
	_place.text = "x %d, z %d, level %d" % [_cell.x, _cell.z, _cell.y]
	var pictured: String = facts.floor if facts.node == "air" else facts.node
	_icon.visible = not pictured.is_empty()
	_icon.texture = view.get_item_icon(pictured) if _icon.visible else null
	if facts.sight == "unexplored":
		_title.text = "Unexplored"
		_facts.text = "Nobody has seen this. You can still order it dug."
	elif facts.sight == "unavailable":
		_title.text = "Out of bounds"
		_facts.text = "This is outside what the server shows."
	else:
		_title.text = _headline(facts)
		_facts.text = ("%s\n%s" % [_below(facts), _sight(facts)]).strip_edges()
	overlays.display(view.inspect_overlays(_cell.x, _cell.z))
	_order.visible = not facts.orders.is_empty()
	if _order.visible:
		OverseerIcons.show_state(_sign, facts.orders[0].state)
		_orders.text = "\n".join(facts.orders.slice(0, MAX_ORDERS).map(_describe_order))


func _headline(facts: Dictionary) -> String:
	if facts.node != "air":
		return _name_of(facts.node)
	return "Open ground" if facts.bottom == "surface" and facts.depth == 1 else "Open air"


## With no description, `default:dirt_with_grass` reads as "Dirt With Grass".
func _name_of(node: String) -> String:
	var title: String = view.get_item_title(node)
	return title if title else node.substr(node.find(":") + 1, 80).capitalize()


func _sight(facts: Dictionary) -> String:
	if facts.sight == "visible":
		return "In sight now"
	return "Remembered" if facts.day < 0 else "Remembered from day %d" % facts.day


func _below(facts: Dictionary) -> String:
	if facts.depth == 0:
		return ""
	if facts.bottom == "too_deep":
		return "Open for more than %d levels" % (facts.depth - 1)
	if facts.bottom != "surface":
		return "Bottom unknown"
	if facts.depth == 1:
		return "Floor: %s" % _name_of(facts.floor)
	return "Ground %d levels down" % facts.depth


func _describe_order(order: Dictionary) -> String:
	var title: String = order.kind.capitalize()
	for tool: Dictionary in view.get_tools():
		if tool.id == order.kind:
			title = tool.title
	return ("%s order: %s\n%s" % [title, STATES[order.state], order.reason]).strip_edges()


func _on_inspected(cell: Vector3i) -> void:
	_cell = cell
	_has_cell = true
	_refresh()
