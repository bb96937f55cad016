class_name OverseerIconRect
extends TextureRect
## A square picture that grows with the text.

## In pixels, at 100%.
@export var side: float = 20.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		custom_minimum_size = Vector2.ONE * side * get_theme_default_base_scale()
