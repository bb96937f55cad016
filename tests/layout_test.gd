extends "support/interface_suite.gd"
## Nothing moves under the pointer, lists scale, and the view comes back to where it was.
## server: without modpack

const TOOLS := [
	{"id": "dig", "title": "Dig"},
	{"id": "wall", "title": "Wall"},
	{"id": "room:hall", "title": "Hall"},
	{"id": "furniture", "title": "Bed", "single": true},
	{"id": "chest", "title": "Chest", "single": true},
	{"id": "bench", "title": "Bench", "family": "Devices", "single": true},
]
const STOCKS := {"id": "stocks", "title": "Stocks", "columns": ["Item", "Held", "A", "B", "C"]}
const PLAN := {
	"kind": "dig",
	"state": "Queued",
	"by": "ana",
	"total": 9,
	"done": 0,
	"can_cancel": true,
	"pos": {"x": 6, "y": LEVEL, "z": 1},
}
const BLOCKED := {"state": "Blocked", "reason": "Water is behind it. ", "can_act": true}
const LAVA := {"id": "p1", "level": "danger", "state": "new", "text": "Lava is near the hall"}

var settings_file := OS.get_environment("OVERSEER_CACHE").path_join("settings.json")


func offer():
	features = ["priority", "pause", "workers", "members", "enlist"]
	tables = [STOCKS]
	await say({"t": "pong", "capabilities": {"tools": TOOLS}})


## Lists plans, each given as its number and what is special about it.
func list_plans(plans):
	var listed = plans.keys().map(func(n): return plans[n].merged({"id": "o%d" % n}).merged(PLAN))
	await say({"t": "plans", "plans": listed})
	await settle()


func list_workers(vigour_of):
	var describe = func(n):
		var worker = {"id": "w%d" % n, "name": "Worker %02d" % (21 - n), "pos": PLAN.pos, "load": 2}
		return worker.merged({"idle": n <= 5, "enlisted": n == 1, "vigour": vigour_of.call(n)})
	await say({"t": "workers", "workers": range(1, 21).map(describe)})
	await settle()


func ids(rows):
	return rows.get_children().map(func(row): return row.get_meta("key"))


## Where each button within `holder` is, by its instance.
func places_in(holder):
	var found = {}
	for button in holder.find_children("", "BaseButton", true, false):
		if button.is_visible_in_tree():
			found[button] = button.get_global_rect()
	return found


## Checks that whatever shows both before and after a change is in the same place, as is the map.
func check_still(what, change, holder = ui):
	# A server that says nothing for twelve seconds loses its view.
	await lua("probe.puppet.say(arg)", JSON.stringify({"v": 1, "t": "pong"}))
	await settle()
	var before = places_in(holder)
	var panels = [ui.header, ui.overlay_bar, ui.minimap, ui.tools]
	var frame = func(): return [view.get_cell_position(0, 0), panels.map(func(it): return it.size)]
	var framed = frame.call()
	await change.call()
	await settle()
	var after = places_in(holder)
	var moved = after.keys().filter(func(it): return before.get(it, after[it]) != after[it])
	equal(moved.map(ui.get_path_to), [], "what moves when " + what)
	equal(frame.call(), framed, "the map and the bars when " + what)


func order(tool):
	await choose(tool)
	view.pick(1, 1)
	if not view.get_draft().complete:
		view.pick(2, 2)
	view.submit()


func come_back():
	view.leave()
	await until("the view closes", func(): return not view.is_open())
	await lua("probe.puppet.heard = {}")
	await grant()
	await say({"t": "hello", "claim": CLAIM, "y": LEVEL, "body": PLAN.pos, "tools": TOOLS})
	await until("it is ready", view.is_ready)
	await settle()


func test_the_guide_follows_what_the_player_does_as_far_as_a_workshop():
	await start_game("ana", ["--settings", settings_file])
	await open()
	await offer()
	var step = func(): return text_of(ui.guide, "Step")
	await choose("wall")
	equal(step.call(), "1 of 7: Go underground", "the step with a tool chosen too soon")
	view.step_level(-3)
	check("Terrain on the left, then Dig" in text_of(ui.guide, "Text"), "it asks for Dig")
	await order("wall")
	await answer("order")
	await order("dig")
	await answer("order", {"ok": false, "reason": "No"})
	equal(step.call(), "2 of 7: Dig a hall", "the step after a wall and a refusal")
	view.submit()
	await answer("order")
	InputSimulator.press(KEY_HOME)
	equal(step.call(), "3 of 7: Watch the work", "the step back on the surface")
	await open_list("plans")
	await order("chest")
	await answer("order")
	game.settings.use_file(settings_file)
	equal(step.call(), "4 of 7: Give them beds", "the step, as saved, after a chest out of turn")
	await tap(ui.guide.get_node("%Skip"))
	equal(step.call(), "6 of 7: Count the stock", "the step after skipping")
	InputSimulator.press(KEY_I)
	InputSimulator.press(KEY_I)
	equal(step.call(), "7 of 7: Build a workshop", "the last step")
	await order("bench")
	await answer("order")
	equal(step.call(), "The fortress is yours", "the farewell")
	view.select_tool("inspect")


func test_nothing_moves_when_a_list_opens_or_news_comes():
	for size in [Vector2i(880, 600), Vector2i(1280, 720)]:
		root.size = size
		await list_plans({})
		for key in [KEY_P, KEY_J, KEY_K, KEY_I, KEY_M, KEY_L]:
			await check_still("a list opens", InputSimulator.press.bind(key))
			await check_still("it closes", InputSimulator.press.bind(key))
		await check_still("plans are counted", list_plans.bind({1: BLOCKED, 2: {}, 3: {}}))
		await check_still("danger shows", say.bind({"t": "page", "what": "raised", "page": LAVA}))
		check(ui.alarm.visible, "the danger shows")
		await check_still("it goes", say.bind({"t": "page", "what": "done", "page": LAVA}))
		await check_still("a reply shows", ui.toast.say.bind(BLOCKED.reason.repeat(4), "done"))
		for on in [true, false]:
			await check_still("the legend changes", view.set_overlay_shown.bind("rooms", on))
	var before = places_in(ui.header)
	for levels in [-19, 19]:
		view.step_level(levels)
		await settle()
		equal(places_in(ui.header), before, "the header on another level")


func test_messages_are_whole_beside_a_wide_list_and_in_alerts():
	for size in [Vector2i(880, 600), Vector2i(1280, 720)]:
		root.size = size
		await open_list("tables")
		var is_clear = func(panel):
			var list = ui.lists.panel.get_global_rect()
			return panel.is_visible_in_tree() and not list.intersects(panel.get_global_rect())
		ui.toast.say(BLOCKED.reason, "done")
		await check_layout("the guide beside Stocks at %s" % size)
		equal([ui.guide, ui.toast].map(is_clear), [true, true], "the guide and a reply")
		await say({"t": "page", "what": "raised", "page": LAVA})
		await settle()
		check(is_clear.call(ui.alarm), "the danger is clear of Stocks at %s" % size)
		await say({"t": "page", "what": "done", "page": LAVA})
	var text = BLOCKED.reason.repeat(5)
	await list_plans({1: {"kind": "page", "state": "Seen", "reason": text}})
	var title = (await entry_row("o1")).get_node("%Title")
	await settle()
	check(title.get_line_count() > 1, "it wraps")
	equal([title.text, title.get_visible_line_count()], [text, title.get_line_count()], "its lines")


func test_rows_and_their_card_keep_still_under_the_pointer():
	await list_plans({1: {}, 2: {}, 3: {}})
	var card = await card_of("o2")
	var rows = ui.lists.entries.rows
	InputSimulator.move(card.get_node("%Cancel").get_global_rect().get_center())
	var stalled = BLOCKED.merged({"reason": BLOCKED.reason.repeat(9)}, true)
	await check_still("a plan stalls", list_plans.bind({1: {}, 2: stalled, 3: {}}))
	var badges = [text_of(ui.header, "Blocked"), text_of(ui.lists.row("o2"), "Badge")]
	equal(badges, ["1", "Blocked"], "the badges")
	await check_still("plans come and go", list_plans.bind({4: {}, 3: {}, 1: {"state": "Done"}}))
	equal(ids(rows), ["o1", "o2", "o3", "o4"], "the rows under the pointer")
	check(card.get_node("%Cancel").disabled, "Cancel does not pass to another plan")
	InputSimulator.move(view.size / 2)
	await settle()
	equal(ids(rows), ["o4", "o3"], "the rows once it has left")
	await tap(ui.lists.entries.tabs.history)
	equal(ids(rows), ["o1"], "the history")
	await tap(ui.lists.entries.tabs.work)
	var many = {}
	for number in 30:
		many[number] = {}
	await check_still("the list needs a scroll bar", list_plans.bind(many), ui.lists.entries.card)
	check(rows_in_sight(rows, rows.get_parent().get_parent()) >= 7, "seven plans show at once")


func test_twenty_workers_show_at_once_sorted_and_added_up():
	await open_list("workers")
	await list_workers(func(n): return 4 * n)
	var table = ui.lists.workers
	equal(rows_in_sight(table.rows, table.get_node("Scroll")), 20, "workers in sight")
	var total = func(column): return cell_of(table.totals, column)
	equal(
		["Name", "Activity", "Load", "Vigour"].map(total) + [text_of(table, "Militia")],
		["20 in all", "15 busy, 5 idle", "40", "42%", "1"],
		"the totals"
	)
	await click(table.headings.get_node("Name"))
	equal(ids(table.rows).slice(0, 2), ["w20", "w19"], "the first by name")
	await tap(table.headings.get_node("Vigour"))
	equal(ids(table.rows)[0], "w1", "the most tired")
	table.headings.get_node("Vigour").grab_focus()
	InputSimulator.press_pad(JOY_BUTTON_A)
	InputSimulator.press_pad(JOY_BUTTON_B)
	equal(ids(table.rows)[0], "w20", "the freshest")
	InputSimulator.move(await reach(ui.lists.row("w20")))
	await check_still("their order changes", list_workers.bind(func(n): return 100 - n))
	InputSimulator.move(view.size / 2)
	await settle()
	equal(ids(table.rows)[0], "w1", "the freshest once the pointer has left")


func test_the_stocks_have_their_word_and_low_rows():
	equal(text_of(ui.header, "Tables"), "Stocks", "the button")
	await open_list("tables")
	var rows = range(40).map(func(n): return {"cells": ["Item %d" % n, "1"], "key": str(n)})
	await say({"t": "table", "id": "stocks", "rows": rows})
	await settle()
	var table = ui.lists.tables
	check(rows_in_sight(table.rows, table.get_node("Scroll")) >= 16, "sixteen show at once")
	InputSimulator.move(await reach(table.rows.get_child(3)))
	var top = table.rows.get_child(3).global_position
	rows[1].cells[1] = "A much longer text than before"
	await say({"t": "table", "id": "stocks", "rows": rows.slice(1)})
	await settle()
	equal(OverseerRows.find(table.rows, "1 3").global_position, top, "the row under the pointer")


func test_the_level_keys_work_whatever_has_the_focus():
	var search = ui.lists.tables.search
	for control in [ui.lists.get_node("%Close"), search]:
		control.grab_focus()
		InputSimulator.press(KEY_PAGEDOWN)
		for pull in [0.7, 0.9, 1.0, 0.0]:
			InputSimulator.tilt(JOY_AXIS_TRIGGER_LEFT, pull)
		equal([view.get_level(), control.has_focus()], [LEVEL - 2, true], "in " + control.name)
		view.step_level(2)
	game.settings.rebind("overseer_level_down", OverseerBindings.decode(["key", KEY_Y]))
	var letter = InputEventKey.new()
	letter.physical_keycode = KEY_Y
	letter.unicode = "y".unicode_at(0)
	letter.pressed = true
	root.push_input(letter)
	equal([view.get_level(), search.text], [LEVEL, "y"], "a letter that is a level's key")
	game.settings.reset([], ["overseer_level_down"])
	await click(ui.header.get_node("%Settings"))
	InputSimulator.press(KEY_PAGEDOWN)
	equal(view.get_level(), LEVEL, "the level behind the settings")
	InputSimulator.press(KEY_ESCAPE)


func test_bookmarks_by_touch_keyboard_and_controller():
	await say({"t": "pong"})
	var mine = Vector4(30.5, LEVEL - 6, -20, 12)
	var gate = Vector4(-9, LEVEL + 1, 14, 40)
	view.set_viewpoint(mine)
	await tap(ui.get_node("%ShowBookmarks"))
	await tap(ui.lists.bookmarks.add)
	await type_in(ui.lists.bookmarks.rows.get_child(0).get_node("%Name"), AWKWARD)
	await tap(ui.get_node("%ShowBookmarks"))
	view.set_viewpoint(gate)
	InputSimulator.press(KEY_L)
	InputSimulator.press_pad(JOY_BUTTON_A)
	InputSimulator.press(KEY_ESCAPE)
	InputSimulator.press(KEY_F1)
	equal(view.get_viewpoint(), mine, "the first, by its key")
	InputSimulator.press(KEY_N)
	equal(view.get_viewpoint(), gate, "the next")
	await tap(ui.lists.bookmarks.rows.get_child(0).get_node("%Go"))
	equal(view.get_viewpoint(), mine, "the first, by touch")
	await click(ui.lists.bookmarks.rows.get_child(1).get_node("%Delete"))
	InputSimulator.press(KEY_F2)
	check("no such bookmark" in text_of(ui.toast, "Text"), "the second is gone")


func test_the_view_reopens_where_it_was_left_even_after_joining_again():
	var left = Vector4(-40.25, LEVEL - 9, 33, 16)
	view.set_viewpoint(left)
	await settle()
	await come_back()
	equal(view.get_viewpoint(), left, "the place after leaving")
	left.y += 1
	InputSimulator.press(KEY_PAGEUP)
	await settle()
	session.disconnect_from_server()
	await until("the view closes", func(): return not view.is_open())
	game.settings.use_file(settings_file)
	await rejoin("ana")
	await come_back()
	equal(view.get_viewpoint(), left, "the place after joining again")
	equal(ui.places.bookmarks.map(func(each): return each.name), [AWKWARD], "the bookmarks")


func test_damaged_places_lose_only_what_is_damaged():
	var key = view.get_fortress_key()
	view.leave()
	await until("the view closes", func(): return not view.is_open())
	var good = {"name": "Gate", "at": [1.0, 490.0, 2.0, 20.0]}
	var bookmarks = [7, {"name": 1, "at": good.at}, {"name": "x", "at": [1.0, "a", 2.0, 3.0]}, good]
	game.settings.set_places([null, {"key": key, "at": [1e300], "bookmarks": bookmarks}])
	await come_back()
	equal([view.get_level(), ui.places.bookmarks.size()], [LEVEL, 1], "the level and the bookmarks")


func test_the_shadow_setting_reaches_the_view():
	var sun = view.get_world_viewport().find_children("", "DirectionalLight3D", true, false)[0]
	for choice in ["off", "near"]:
		game.settings.set_value("shadows", choice)
		await until("they are " + choice, func(): return sun.shadow_enabled == (choice != "off"))


func test_the_file_dialog_has_the_panels_colours():
	var dialog = ui.tools.blueprints.opener
	var panel = ui.lists.panel.get_theme_stylebox("panel")
	equal(dialog.get_theme_stylebox("panel").bg_color, panel.bg_color, "its background")
	equal(dialog.get_theme_color("title_color"), ui.get_theme_color("font_color", "Title"), "title")
