class_name OverseerStandInList
extends VBoxContainer
## A blueprint's materials, any of which can be swapped. Those that are left out always show.

const ROW: PackedScene = preload("material_row.tscn")
const LEFT_OUT: Texture2D = preload("../icons/impossible.svg")
# TRANSLATE
const WHY: Dictionary[String, String] = {
	"lacking": "not in this game", "unplaceable": "cannot be placed"
}
## Of those that are left out, this many show until all are asked for.
const MAX_LEFT_OUT: int = 4

var _view: OverseerView
var _materials: Array[Dictionary] = []
## The name of the material for which a stand-in is being chosen. The others hide meanwhile.
var _open: String = ""

@onready var nodes: OverseerNodePicker = %Nodes
@onready var _all: Button = %All
@onready var _rows: VBoxContainer = %Materials
@onready var _others: Control = %Others


func start(view: OverseerView) -> void:
	_view = view
	nodes.start(view)


## Takes the `materials` of [method OverseerView.get_blueprint].
func display(materials: Array[Dictionary]) -> void:
	if materials != _materials:
		_materials = materials
		_open = ""
		_list()


## Null for a material that is not on show.
func button(material_name: String) -> Button:
	return OverseerRows.find(_rows, material_name)


func _list() -> void:
	var shown: Array[Dictionary] = _materials
	if not _open.is_empty():
		shown = _materials.filter(func(it: Dictionary) -> bool: return it.name == _open)
	elif not _all.button_pressed:
		shown = _materials.filter(func(it: Dictionary) -> bool: return it.state in WHY)
		shown = shown.slice(0, MAX_LEFT_OUT)
		shown.append_array(_materials.filter(func(it: Dictionary) -> bool: return it.swapped))
	_all.text = tr("Swap materials (%d)") % _materials.size()
	_rows.visible = not shown.is_empty()
	OverseerRows.show(_rows, ROW, shown, "name", _display)
	nodes.visible = not _open.is_empty()
	_others.visible = nodes.visible


func _display(row: Button, entry: Dictionary) -> void:
	if row.pressed.get_connections().is_empty():
		row.pressed.connect(_on_row_pressed.bind(entry.name))
	row.text = "%d %s" % [entry.count, entry.title]
	row.tooltip_text = tr("Choose a stand-in for %s") % entry.name
	row.set_pressed_no_signal(entry.name == _open)
	if entry.state in WHY:
		row.text += ": " + tr(WHY[entry.state])
		row.icon = LEFT_OUT
	elif entry.state == "replaced":
		row.text += " → " + entry.stand_in_title
		row.icon = _view.get_item_icon(entry.stand_in)
	else:
		row.icon = _view.get_item_icon(entry.name) if ":" in entry.name else null
	if entry.name == _open:
		nodes.choice = entry.stand_in


func _on_all_pressed() -> void:
	_open = ""
	_list()


func _on_row_pressed(material_name: String) -> void:
	_open = "" if _open == material_name else material_name
	_list()
	# The list of nodes has no size until it has been laid out.
	await get_tree().process_frame
	await get_tree().process_frame
	var scroll: ScrollContainer = _find_scroll(self)
	if scroll != null and nodes.visible:
		scroll.scroll_vertical += roundi(_rows.global_position.y - scroll.global_position.y)


func _find_scroll(node: Node) -> ScrollContainer:
	return node if node == null or node is ScrollContainer else _find_scroll(node.get_parent())


func _on_chosen(node: String) -> void:
	_view.set_stand_in(_open, node)
	_open = ""
	_list()
