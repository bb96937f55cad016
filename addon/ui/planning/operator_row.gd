extends PanelContainer
## Another operator, and what a jellyfish can be told about them.

var _view: OverseerView
var _markers: OverseerMarkers
var _operator: Dictionary

@onready var _name: Label = %Name
@onready var _orders: Control = %Orders


## Shows an entry of [method FabricClient.get_operators].
func display(
	view: OverseerView, markers: OverseerMarkers, operator: Dictionary, has_jellyfish: bool
) -> void:
	_view = view
	_markers = markers
	_operator = operator
	_name.text = operator.name
	_name.self_modulate = operator.colour
	_orders.visible = has_jellyfish


func _on_locate_pressed() -> void:
	_view.locate(_operator.focus.round())


func _on_send_pressed(is_gift: bool) -> void:
	_markers.send_to(_operator.owner, is_gift)
