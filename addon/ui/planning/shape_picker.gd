class_name OverseerShapePicker
extends HBoxContainer
## A button for each shape that a tool can mark. Each is named after its shape.

var _view: OverseerView


func start(view: OverseerView) -> void:
	_view = view
	for shape: Button in get_children():
		shape.pressed.connect(_on_pressed.bind(shape.name.to_lower()))


func refresh() -> void:
	for shape: Button in get_children():
		shape.set_pressed_no_signal(shape.name.to_lower() == _view.get_shape())


func _on_pressed(shape: String) -> void:
	_view.finish_shape()
	_view.set_shape(shape)
	refresh()
