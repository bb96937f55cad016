class_name OverseerPlaceBox
extends VBoxContainer
## The Place tool's choices: any node, which way up it is, and its colour.

## The kind of material of a tool that takes any node.
const KIND: String = "node"
# TRANSLATE
const AUTOMATIC: Dictionary = {"param2": -1, "title": "Turned as a player would"}

var _view: OverseerView
var _orientations: Array = []
var _colours: int = 1

@onready var nodes: OverseerNodePicker = %Nodes
@onready var _choice: Label = %Choice
@onready var _orientation: Control = %Orientation
@onready var _orientation_name: Label = %OrientationName
@onready var _colour: Control = %Colour
@onready var _colour_name: Label = %ColourName


func start(view: OverseerView) -> void:
	_view = view
	nodes.start(view)
	OverseerRefreshQueue.watch(view, _refresh)


func _refresh() -> void:
	if _view == null or not is_visible_in_tree():
		return
	var node: Dictionary = _view.get_chosen_node()
	nodes.choice = node.get("name", "")
	_choice.text = node.get("title", "")
	_orientations = [AUTOMATIC] + Array(node.get("orientations", []))
	_colours = node.get("colours", 1)
	_orientation.visible = _orientations.size() > 2
	var orientation: Dictionary = _orientations[_orientation_index()]
	_orientation_name.text = tr(AUTOMATIC.title) if orientation == AUTOMATIC else orientation.title
	_colour.visible = _colours > 1
	_colour_name.text = tr("Colour %d of %d") % [_colour_index() + 1, _colours]


## How far apart two colours are in `param2`.
func _colour_step() -> int:
	return roundi(256.0 / _colours)


func _colour_index() -> int:
	return floori(maxf(_view.get_param2(), 0.0) / _colour_step())


func _orientation_index() -> int:
	var turn: int = _view.get_param2() - _colour_index() * _colour_step()
	return maxi(
		_orientations.find_custom(func(it: Dictionary) -> bool: return it.param2 == turn), 0
	)


func _on_chosen(node: String) -> void:
	_view.finish_shape()
	_view.select_stock(node)
	_refresh()


func _on_stepped(orientations: int, colours: int) -> void:
	var colour: int = posmod(_colour_index() + colours, _colours)
	# A colour is part of `param2`, so it cannot go with the server's own choice of that.
	var first: int = 1 if colour > 0 else 0
	var index: int = maxi(_orientation_index(), first) + orientations
	_view.finish_shape()
	if first == _orientations.size():
		_view.set_param2(colour * _colour_step())
	else:
		var turn: int = _orientations[wrapi(index, first, _orientations.size())].param2
		_view.set_param2(colour * _colour_step() + turn)
	_refresh()
