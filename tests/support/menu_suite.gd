extends "interface_suite.gd"
## For suites that go through the menus as a player does, from one game scene to the next.

var settings_file := OS.get_environment("OVERSEER_CACHE").path_join("settings.json")
var worlds_folder := OS.get_environment("OVERSEER_WORLDS")
var menu: Menu:
	get:
		return game.menu
var front: Front:
	get:
		return game.menu.front


## Starts the game afresh, with the saved settings and these flags.
func launch(arguments = []):
	if game != null:
		game.free()
	var fresh = GAME.instantiate()
	fresh.options = Options.new(["--settings", settings_file] + arguments)
	root.add_child(fresh)
	root.size = Vector2i(1280, 720)
	_follow(fresh)
	await settle()


func part(scene, unique_name):
	return scene.get_node("%" + unique_name)


func press(key):
	InputSimulator.press(key)
	await settle()


func press_pad(button):
	InputSimulator.press_pad(button)
	await settle()


func type(text):
	push_letters(text)
	await settle()


func fill(field, text):
	await click(field)
	field.select_all()
	InputSimulator.press(KEY_BACKSPACE)
	await type(text)


## Runs Lua whose answer may never come.
func tell(code):
	session.send_fields("", {"probe": code, "id": 0, "argument": "[]"})


func focused():
	return root.gui_get_focus_owner()


func plays():
	var is_in = func(): return session.get_state() == GoannaSession.STATE_PLAYING
	if not await until("the game plays", is_in, 60.0):
		printerr(notice_text())
	await settle()


func at_menu():
	await until("the menu shows", func(): return front.is_visible_in_tree(), 60.0)
	await settle()


func has_games():
	await until("the games are found", func(): return not part(front.worlds, "New").disabled)


func leave():
	await press(KEY_ESCAPE)
	InputSimulator.click(await reach(part(menu.pause, "Leave")))
	await at_menu()


func notice_text():
	var texts = ["Title", "Text", "Detail"].map(func(each): return text_of(game.notice, each))
	return "\n".join(texts.filter(func(text): return text != null))


func fails_with(cause, action = "Reconnect"):
	var is_said = func(): return text_of(game.notice, "Action") != null and cause in notice_text()
	if not await until("the failure says: " + cause, is_said, 60.0):
		printerr(notice_text())
	var buttons = [text_of(game.notice, "Close"), text_of(game.notice, "Action")]
	equal(buttons, ["Back to menu", action], "the ways on")


## Every file beneath a folder that holds this text.
func files_holding(text, folder):
	var found = []
	for file in DirAccess.get_files_at(folder):
		var bytes = FileAccess.get_file_as_bytes(folder.path_join(file))
		if text.to_utf8_buffer().hex_encode() in bytes.hex_encode():
			found.append(file)
	for inner in DirAccess.get_directories_at(folder):
		found += files_holding(text, folder.path_join(inner))
	return found


## Checks that each control of a screen has a name, lies within its parent, and can be reached
## with the D-pad, which never leaves the screen.
func check_screen(screen, what):
	await settle()
	var faults = []
	var reached = [focused()]
	for control in reached:
		for side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
			var next = control.find_valid_focus_neighbor(side)
			if next != null and next not in reached:
				reached.append(next)
		if not screen.is_ancestor_of(control.find_next_valid_focus()):
			faults.append("Tab leaves from %s" % control.name)
	for control in screen.find_children("", "Control", true, false):
		if not control.is_visible_in_tree() or control is ScrollBar:
			continue
		if control.focus_mode == Control.FOCUS_ALL:
			if control not in reached:
				faults.append("%s is out of reach" % screen.get_path_to(control))
			if control.accessibility_name.is_empty() and not (control is Button and control.text):
				faults.append("%s has no name" % control.name)
		var parent = control.get_parent()
		var outer = (
			(parent.get_global_rect() if parent is Control else root.get_visible_rect()).grow(1)
		)
		if parent is ScrollContainer:
			outer = outer.grow_individual(0, 1e6, 0, 1e6)
		if control.get_global_rect().has_area() and not outer.encloses(control.get_global_rect()):
			faults.append("%s sticks out" % screen.get_path_to(control))
	check(reached.all(screen.is_ancestor_of), what + ": the focus stays on it")
	equal(faults, [], what)


func _follow(next):
	game = next
	game.first_person.forms.view.ignored_prefixes += PackedStringArray(["probe:"])
	session = game.session
	view = game.view
	session.formspec_received.connect(_on_formspec_received)
	game.replaced.connect(_follow)
