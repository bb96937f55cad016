extends CanvasLayer
## The layers of ordinary play. Godot does not hide a layer with its parent, so this does.


func _ready() -> void:
	visibility_changed.connect(_on_visibility_changed)


func _on_visibility_changed() -> void:
	for layer: Node in get_children():
		layer.set("visible", visible)
