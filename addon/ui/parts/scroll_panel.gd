class_name OverseerScrollPanel
extends Container
## Holds one panel, as tall as its contents but no taller than itself. The rest scrolls.

## The child of the panel's [ScrollContainer]. With none, the panel takes the whole height.
@export var content: Control:
	set(value):
		if value != content:
			content = value
			queue_sort()
		if value != null and not value.minimum_size_changed.is_connected(queue_sort):
			value.minimum_size_changed.connect(queue_sort)

## In pixels. The panel keeps at least this much room besides its contents, if it can.
var reserved: float = 0.0:
	set(value):
		if reserved != value:
			reserved = value
			queue_sort()


func _notification(what: int) -> void:
	if what == NOTIFICATION_SORT_CHILDREN:
		var panel: Control = get_child(0)
		var wanted: float = size.y
		if content != null:
			var frame: float = maxf(panel.get_combined_minimum_size().y, reserved)
			wanted = frame + content.get_combined_minimum_size().y
		fit_child_in_rect(panel, Rect2(0.0, 0.0, size.x, minf(wanted, size.y)))
