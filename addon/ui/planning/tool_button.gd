class_name OverseerToolButton
extends Button
## A button with its picture above its word. Left to itself, Godot allows room for two lines.

## Without this, the picture is beside the word, which takes less height.
var is_stacked: bool = true:
	set(value):
		is_stacked = value
		expand_icon = value
		vertical_icon_alignment = VERTICAL_ALIGNMENT_TOP if value else VERTICAL_ALIGNMENT_CENTER
		_fit()


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_fit()


func _fit() -> void:
	var line: float = get_theme_font("font").get_height(get_theme_font_size("font_size"))
	var picture: Vector2 = Vector2.ONE * get_theme_constant("icon_max_width")
	var frame: Vector2 = get_theme_stylebox("normal").get_minimum_size()
	custom_minimum_size = picture + frame + Vector2(0.0, line if is_stacked else 0.0)
