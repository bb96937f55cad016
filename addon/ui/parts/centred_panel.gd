class_name OverseerCentredPanel
extends Container
## Centres one panel, which grows with the text and never leaves the window.

const MARGIN: float = 12.0

## In pixels at 100% text.
@export var width: float = 500.0
## Likewise, or 0 to be as tall as what is in it.
@export var height: float = 0.0
## What gives way when the panel is too tall.
@export var scroll: ScrollContainer


func _ready() -> void:
	if scroll != null:
		scroll.get_child(0).minimum_size_changed.connect(queue_sort)


func _notification(what: int) -> void:
	if what != NOTIFICATION_SORT_CHILDREN:
		return
	var panel: Control = get_child(0)
	var wanted: Vector2 = Vector2(width, height) * get_theme_default_base_scale()
	if height == 0.0:
		var content: Control = scroll.get_child(0)
		wanted.y = panel.get_combined_minimum_size().y + content.get_combined_minimum_size().y
	wanted = wanted.min(size - Vector2.ONE * 2.0 * MARGIN).max(panel.get_combined_minimum_size())
	fit_child_in_rect(panel, Rect2(((size - wanted) / 2.0).floor(), wanted.ceil()))
