extends "support/menu_suite.gd"
## The keys that need a window.
## server: none
## display: required


func test_the_screenshot_key_saves_the_window():
	await launch()
	InputSimulator.press(KEY_F12)
	await until("it is saved", func(): return text_of(menu, "Toast") != null)
	var file = text_of(menu, "Toast").trim_prefix("Saved ")
	var picture = Image.load_from_file(file)
	DirAccess.remove_absolute(file)
	equal(picture.get_size(), root.size, "its size")
	var panel = front.get_theme_stylebox("panel", "PanelContainer").bg_color
	var middle = picture.get_pixelv(
		Vector2i(part(front.worlds, "New").global_position) - Vector2i(40, 0)
	)
	check(
		Vector3(middle.r - panel.r, middle.g - panel.g, middle.b - panel.b).length() < 0.02,
		"the menu"
	)


func test_the_fullscreen_key_works_while_typing():
	await click(part(front, "ServersTab"))
	# With no window manager, the mode holds only until the next frame.
	InputSimulator.press(KEY_F11)
	equal([root.mode, game.settings.value("fullscreen")], [Window.MODE_FULLSCREEN, true], "on")
	InputSimulator.press(KEY_F11)
	equal([root.mode, game.settings.value("fullscreen")], [Window.MODE_WINDOWED, false], "off")
