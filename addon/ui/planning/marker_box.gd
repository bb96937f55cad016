class_name OverseerMarkerBox
extends VBoxContainer
## The chosen jellyfish and what it is doing, and the other operators.

const OPERATOR_ROW: PackedScene = preload("operator_row.tscn")
# TRANSLATE_ALL
const INTENTS: Dictionary[String, String] = {
	"go_to": "on its way",
	"patrol": "on patrol",
	"follow": "following",
	"gather": "gathering",
	"hand_over": "being handed over",
}

var _view: OverseerView
var _markers: OverseerMarkers

@onready var operators: VBoxContainer = %Operators
@onready var _problem: Label = %Problem
@onready var _own: Control = %Own
@onready var _doing: Label = %Doing
@onready var _next: Button = %Next
@onready var _alone: Label = %Alone


func start(view: OverseerView, markers: OverseerMarkers) -> void:
	_view = view
	_markers = markers


func _refresh() -> void:
	if _markers == null or not is_visible_in_tree():
		return
	var fabric: FabricClient = _markers.fabric
	var cause: String = " (%s)" % fabric.get_problem() if fabric.get_problem() else ""
	OverseerRows.put(_problem, "" if fabric.is_joined() else tr("Reaching the zone…") + cause)
	var ids: PackedInt32Array = _markers.own()
	_own.visible = _markers.settle() or not ids.is_empty()
	var rank: int = ids.find(_markers.chosen) + 1
	if rank > 0:
		_doing.text = (
			tr("%d of %d: %s") % [rank, ids.size(), _describe(fabric.get_entity(_markers.chosen))]
		)
	elif _markers.chosen == 0:
		_doing.text = tr("None is chosen")
	_next.disabled = ids.size() < 2 and rank > 0
	var others: Array[Dictionary] = fabric.get_operators()
	_alone.visible = others.is_empty() and fabric.is_joined()
	OverseerRows.show(operators, OPERATOR_ROW, others, "name", _display)


func _describe(jellyfish: Dictionary) -> String:
	if jellyfish.get("stuck", false):
		return tr("it found no way")
	if jellyfish.get("arrived", false):
		return tr("it has arrived")
	return tr(INTENTS[jellyfish.intent]) if jellyfish.get("intent") in INTENTS else tr("hovering")


func _display(row: Control, operator: Dictionary) -> void:
	row.display(_view, _markers, operator, _own.visible)


func _on_locate_pressed() -> void:
	var jellyfish: Dictionary = _markers.fabric.get_entity(_markers.chosen)
	if not jellyfish.is_empty():
		_view.locate((jellyfish.position - OverseerMarkers.LIFT).round())


func _on_dismiss_pressed() -> void:
	_markers.dismiss()


func _on_next_pressed() -> void:
	_markers.choose_next()
	_refresh()


func _on_stop_pressed() -> void:
	_markers.fabric.stop(_markers.chosen)


func _on_follow_pressed() -> void:
	_markers.send_to(_markers.fabric.get_owner_id(), false)
