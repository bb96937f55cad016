extends "support/fortress_suite.gd"
## In the pseudo-locale, all that the game shows is translated and fits, and users' text is not.
## setting: labour_speed = 5

## The pseudo-locale accents each of these letters, so a word that has one was not translated.
const UNACCENTED := "[aceinosuyACEINOSUY]"
## Chat commands, units and the names of keys are the same in every language.
const UNIVERSAL := (
	r"/[a-z]+|\b(Overseer|FXAA|MSAA|[A-Z]|Ctrl|Shift|Alt|Enter|Escape|Space|Tab|Page (Up|Down)"
	+ r"|Up|Down|Left|Right|Home|End|Equal|Minus|Plus|Comma|Period|Slash|Backspace|Delete"
	+ r"|Pause|Bracket\w+|Kp \w+)\b"
)

## What players, the game and the modpack have named, longest first.
var names = []
var unaccented = RegEx.create_from_string(UNACCENTED)
var universal = RegEx.create_from_string(UNIVERSAL)


func tooltip_of(control):
	var is_always = control.tooltip_auto_translate_mode == Node.AUTO_TRANSLATE_MODE_ALWAYS
	return tr(control.tooltip_text) if is_always else control.atr(control.tooltip_text)


## The texts of a control, as Godot will show or speak them.
func texts_of(control):
	var texts = [control.accessibility_name, control.accessibility_description]
	if control is Label or control is Button:
		texts.append(control.atr(control.text))
	elif control is LineEdit:
		texts.append(control.atr(control.placeholder_text))
	return texts + [tooltip_of(control)]


func is_translated(text):
	if unaccented.search(text) != null:
		for name in names:
			text = text.replace(name, "")
	return unaccented.search(universal.sub(text, "", true)) == null


## Whether a control's translated words are cut off, or broken in the middle.
func is_cut(control):
	if not (control is Label or control is Button) or "«" not in control.atr(control.text):
		return false
	var text = control.atr(control.text)
	var wraps = control.autowrap_mode != TextServer.AUTOWRAP_OFF
	var font = control.get_theme_font("font")
	var font_size = control.get_theme_font_size("font_size")
	for piece in text.replace("\n", " ").split(" ") if wraps else text.split("\n"):
		if font.get_string_size(piece, 0, -1, font_size).x > control.size.x + 1:
			return true
	return false


func check_screen(what):
	await check_layout(what)
	var faults = {}
	var read = 0
	var controls = game.find_children("", "Control", true, false)
	controls = controls.filter(func(control): return control.is_visible_in_tree())
	var tooltips = "\n".join(controls.map(tooltip_of))
	for control in controls:
		for text in texts_of(control):
			read += int("«" in text)
			if not is_translated(text):
				faults["%s is not translated: %s" % [control.name, text]] = true
		if is_cut(control) and control.atr(control.text) not in tooltips:
			faults["%s is cut off: %s" % [control.name, control.text]] = true
	check(read > 0, what + " shows translated text")
	equal(faults.keys(), [], what)


func inspect(cell):
	await choose("inspect")
	InputSimulator.click(pixel_of(cell))
	await until("a sheet shows", func(): return ui.tools.inspector.sheets.get_child_count() > 0)


func test_the_server_is_told_the_language():
	await embark(["--language", "qps"])
	equal(await lua("return fortress.language_of('ana')"), "qps", "the server's language")
	var code = """
		local fort = fortress.of('ana')
		fortress.members.rename('ana', 'Recentre')
		local names = {'ana', 'Recentre', 'Whole file'}
		for _, record in ipairs(fort.workers) do table.insert(names, record.name) end
		for item in pairs(core.registered_items) do
			table.insert(names, fortress.plain_text(fortress.nodes.label(item), 'qps'))
		end
		fortress.pages.raise(fort, {
			topic = 'lava', key = '1', level = 'danger', pos = fort.home,
			from = officers.holder(fort, 'miner'), text = fortress.S('Lava found on level @1.', -9),
		})
		local a, b = vector.offset(fort.home, 5, 0, 5), vector.offset(fort.home, 8, 0, 8)
		labour.order('ana', {tool = 'room:bedroom', a = a, b = b, name = 'Whole file'}, function() end)
		a = vector.offset(fort.home, -5, 4, 5)
		labour.order('ana', {tool = 'wall', a = a, b = a, node = 'default:cobble'}, function() end)
		return names
	"""
	names = (await lua(code)).filter(func(name): return not name.is_empty())
	names.sort_custom(func(a, b): return a.length() > b.length())
	await until("the name arrives", func(): return view.get_fortress_name() == "Recentre")


func test_users_text_is_not_translated():
	check(tr("Recentre") != "Recentre", "the fortress's name is also a message")
	await settle()
	var label = ui.header.get_node("%Fortress")
	equal(label.atr(label.text), "Recentre", "the fortress's name")
	check(not is_translated("Leave"), "English is told from the pseudo-locale")


func test_every_tool():
	for tool in view.get_tools():
		view.select_tool(tool.id)
		await check_screen("the tool " + tool.id)
	mark("dig", at(2, 2, -3), at(5, 5, -3))
	await until("the dry run is answered", func(): return not view.get_dry_run().is_empty())
	await check_screen("a draft")
	view.discard_draft()
	await look_at_cell(home)


func test_sheets():
	var chest = await lua("return fortress.of('ana').chests[1].pos")
	for cell in [Vector3i(chest.x, chest.y, chest.z), at(6, 6)]:
		await inspect(cell)
		await check_screen("the sheet at %s" % (cell - home))
	var worker = await lua("return labour.workers(fortress.of('ana'))[1]")
	view.open_sheet("worker:" + worker.id)
	var is_open = func(): return view.get_sheets().any(func(it): return it.title == worker.name)
	await until("a worker's sheet shows", is_open)
	await check_screen("a worker's sheet")


func test_every_list():
	for size in [Vector2i(1280, 720), Vector2i(880, 600)]:
		root.size = size
		for entry in view.get_plans():
			await card_of(entry.id)
			await check_screen("the entry %s at %s" % [entry.id, size])
		for list in OverseerLists.TITLES:
			ui.lists.open(list)
			await check_screen("%s at %s" % [list, size])
		ui.lists.open("tables")
		await settle()
		for tab in ui.lists.tables.tabs.get_children():
			await click(tab)
			await check_screen("the table %s at %s" % [tab.text, size])
	root.size = Vector2i(1280, 720)


func test_the_menus():
	game.menu.pause.open()
	await check_screen("the pause menu")
	game.menu.close_pause()
	ui.dialog.show()
	for page in OverseerSettingsDialog.PAGES:
		await settle()
		await click(ui.dialog.tabs.button(page))
		await check_screen("the settings' page " + page)


func test_the_front_menu():
	ui.dialog.hide()
	var front = game.menu.front
	game.menu.open(game.destination)
	await click(front.get_node("%WorldsTab"))
	await check_screen("the worlds")
	await click(front.get_node("%ServersTab"))
	await check_screen("the servers")


func test_the_setting_changes_the_language():
	await click(game.menu.front.get_node("%Settings"))
	var dialog = game.menu.dialog
	await click(dialog.tabs.button("display"))
	await click(dialog.setting("language").choice.button("en"))
	equal(dialog.tabs.button("display").text, "Display", "a tab")
	equal(session.language, "en", "what the server will be told")
	await click(dialog.setting("language").choice.button(OverseerLanguage.SYSTEM))
	equal(session.language, new_session().language, "the system's language")
