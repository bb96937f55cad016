class_name OverseerNodePicker
extends VBoxContainer
## A searchable list of all that a player could place, with what is in stock first.

signal chosen(node: String)

const TILE: PackedScene = preload("tool_button.tscn")
## Each needs an icon drawn, so a game's thousands of nodes come a few at a time.
const PAGE: int = 10

## The node whose button is down.
var choice: String = "":
	set(value):
		choice = value
		_mark_choice()

var _view: OverseerView
var _limit: int = PAGE

@onready var search: LineEdit = %Search
@onready var _slots: HFlowContainer = %Slots
@onready var _empty: Label = %Empty
@onready var _more: Button = %More


func start(view: OverseerView) -> void:
	_view = view
	view.stock_changed.connect(_count)


## Null for a node that is not on show.
func button(node: String) -> Button:
	return OverseerRows.find(_slots, node)


func _list() -> void:
	if _view == null or not is_visible_in_tree():
		return
	var found: Array[Dictionary] = _view.find_nodes(search.text, _limit + 1)
	_more.visible = found.size() > _limit
	_empty.visible = found.is_empty()
	OverseerRows.show(_slots, TILE, found.slice(0, _limit), "name", _display)
	_mark_choice()


## The order goes by the stock, and must not change under the pointer as workers haul.
func _count() -> void:
	if not is_visible_in_tree():
		return
	for node: Dictionary in _view.find_nodes(search.text, _limit + PAGE):
		if button(node.name) != null:
			_display(button(node.name), node)


func _display(slot: Button, node: Dictionary) -> void:
	if slot.pressed.get_connections().is_empty():
		slot.pressed.connect(_on_pressed.bind(node.name))
	OverseerStockPicker.show_slot(slot, node, _view.get_item_icon(node.name))


func _mark_choice() -> void:
	for slot: Button in _slots.get_children():
		slot.set_pressed_no_signal(slot == button(choice))


func _on_pressed(node: String) -> void:
	chosen.emit(node)
	_mark_choice()


func _on_search_changed() -> void:
	_limit = PAGE
	_list()


func _on_search_submitted() -> void:
	search.release_focus()
	for node: Dictionary in _view.find_nodes(search.text, 1):
		_on_pressed(node.name)


func _on_more_pressed() -> void:
	_limit += 3 * PAGE
	_list()
