extends Button
## A button with its picture above its word. Left to itself, Godot allows room for two lines.


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		var line: float = get_theme_font("font").get_height(get_theme_font_size("font_size"))
		var picture: Vector2 = Vector2.ONE * get_theme_constant("icon_max_width")
		var frame: Vector2 = get_theme_stylebox("normal").get_minimum_size()
		custom_minimum_size = picture + frame + Vector2(0.0, line)
