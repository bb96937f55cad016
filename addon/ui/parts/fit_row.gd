class_name OverseerFitRow
extends Container
## Lays its children out in one line, and shows as many as fit whole.

## In pixels at 100% text.
@export var gap: float = 14.0


func _get_minimum_size() -> Vector2:
	var height: float = 0.0
	for child: Control in get_children():
		height = maxf(height, child.get_combined_minimum_size().y)
	return Vector2(0.0, height)


func _notification(what: int) -> void:
	if what == NOTIFICATION_SORT_CHILDREN:
		var left: float = 0.0
		for child: Control in get_children():
			var width: float = child.get_combined_minimum_size().x
			fit_child_in_rect(child, Rect2(left, 0.0, width, size.y))
			child.visible = left + width <= size.x
			left += width + gap * get_theme_default_base_scale()
