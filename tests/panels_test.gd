extends "support/interface_suite.gd"
## The panels, against a server other than our modpack that says whatever the test needs.
## server: without modpack

const TOOLS := [
	{"id": "dig", "title": "Dig"},
	{"id": "wall", "title": "Wall", "material": "block"},
	{"id": "stairs", "title": "Stairs", "material": "stairs"},
	{"id": "door", "title": "Door", "disabled": true, "reason": "Masons only"},
	{"id": "room:hall", "title": "Hall"},
]
const STOCK := [
	{"name": "default:glass", "title": "Glass\nIt breaks", "count": 4},
	{"name": "default:wood", "title": "[b]Wood[/b]", "count": 90},
	{"name": "stairs:stair_wood", "title": "Wooden Stair", "kind": "stairs"},
]
const PLAN := {
	"id": "o1",
	"kind": "wall",
	"title": "Wall",
	"state": "Blocked",
	"reason": "Water is behind it, and the nearest dry ground is a long way off",
	"by": "planner",
	"total": 9,
	"done": 2,
	"pos": {"x": 6, "y": LEVEL, "z": 1},
	"can_cancel": true,
	"can_act": true,
	"act_title": "Build anyway",
	"missing": {"name": "default:glass", "title": "Glass", "count": 5},
}
const WORKER := {
	"id": "w1",
	"name": "Brok",
	"pos": {"x": 1, "y": LEVEL, "z": 6},
	"activity": "Digging",
	"health": 5,
	"max_health": 20,
	"load": 3,
}

var settings_file := OS.get_environment("OVERSEER_CACHE").path_join("settings.json")


func show_stock(stock = STOCK):
	var mark = {"pos": PLAN.pos, "kind": "wall", "state": "blocked", "reason": PLAN.reason}
	await say(layer(await last_heard("view")).merged({"materials": stock, "orders": [mark]}))


func test_the_guide_leads_to_a_first_plan_in_the_words_of_the_device():
	await start_game("planner", ["--settings", settings_file])
	await open()
	await say({"t": "pong", "capabilities": {"tools": TOOLS}})
	check("Page Down" in text_of(ui.guide, "Text"), "the first step names its key")
	for _level in 3:
		for pull in [0.7, 0.9, 1.0, 0.0]:
			InputSimulator.tilt(JOY_AXIS_TRIGGER_LEFT, pull)
	equal(view.get_level(), LEVEL - 3, "the level after three pulls")
	check("RB" in text_of(ui.guide, "Text"), "the second step names a controller's button")
	await tap(ui.tool_groups.button("Terrain"))
	check("Two fingers" in text_of(ui.guide, "Text"), "marking speaks of fingers")
	await draw(Vector2i(1, 1), Vector2i(3, 2))
	check("Nothing happens until" in text_of(ui.guide, "Text"), "the draft is to be sent")
	InputSimulator.press(KEY_ENTER)
	await until("the order is heard", func(): return await last_heard("order") != null)
	# While the view is held, other news and the reply pile up, and it meets both in one frame.
	view.set_process(false)
	var reply = {"t": "reply", "ok": true, "req": (await last_heard("order")).req}
	for message in [{"t": "pong", "capabilities": {"fortress": "Renamed"}}, reply]:
		await lua("probe.puppet.say(arg)", JSON.stringify(message.merged({"v": 1})))
	await lua("return true")
	view.set_process(true)
	await until("the reply is taken", func(): return not view.is_waiting())
	equal(text_of(ui.guide, "Step"), "3 of 3: Watch the work", "the next step")
	await click(ui.guide.get_node("%Dismiss"))
	check(not ui.guide.visible and game.settings.is_guided, "the guide is over")
	InputSimulator.press(KEY_HOME)
	await asked_for(LEVEL)


func test_the_picker_lists_the_tools_own_kind_and_the_draft_counts_what_is_missing():
	await show_stock()
	await choose("wall")
	var stock = ui.tools.stock
	equal(stock.button("stairs:stair_wood"), null, "another kind's button")
	equal(text_of(stock, "Choice"), "[b]Wood[/b]", "the most plentiful, as plain text")
	await click(stock.button("default:glass"))
	equal([text_of(stock, "Choice"), stock.button("default:glass").text], ["Glass", "4"], "glass")
	InputSimulator.click(view.get_cell_position(1, 1))
	InputSimulator.move(view.get_cell_position(3, 2))
	await settle()
	var shown = ["Size", "Needed", "Missing"].map(func(part): return text_of(ui.tools.draft, part))
	equal(
		shown, ["3 × 2  ·  6 cells", "6 needed, 4 in stock", "2 missing: it will wait"], "the bill"
	)
	check(ui.tools.draft.submit_button.disabled, "one corner is not enough")
	InputSimulator.click(view.get_cell_position(3, 2))


func test_a_refused_draft_keeps_its_choices_on_any_level():
	await click(ui.tools.draft.submit_button)
	var refused = await answer("order", {"ok": false, "reason": "Not there"})
	equal([refused.node, text_of(ui.tools.draft, "Problem")], ["default:glass", "Not there"], "no")
	await click(ui.header.get_node("%Up"))
	check(not ui.tools.draft.submit_button.disabled, "it can be sent from another level")
	await click(ui.header.get_node("%Down"))
	await asked_for(LEVEL)
	await show_stock(STOCK.slice(1))
	check(ui.tools.draft.submit_button.disabled, "no other material stands in")
	await show_stock()
	await click(ui.tools.draft.submit_button)
	equal(await answer("order"), refused, "the second order")


func test_undo_finds_the_plan_when_the_reply_names_none():
	check(ui.header.get_node("%Undo").disabled, "there is nothing to undo until it is listed")
	await say({"t": "plans", "plans": [PLAN, PLAN.merged({"id": "o2", "by": "bo"}, true)]})
	await click(ui.header.get_node("%Undo"))
	equal(await answer("cancel"), {"id": "o1"}, "the cancellation")


func test_a_reason_says_how_many_cells_it_holds_for():
	var unreachable = "No way to reach it"
	for case in [
		[unreachable, 12, "No way to reach it (12 cells)"],
		[unreachable, 1, "No way to reach it (1 cell)"],
		[unreachable, 0, unreachable],
		[unreachable, "many", unreachable],
		["", 12, null],
	]:
		var plan = PLAN.merged({"reason": case[0], "reason_cells": case[1]}, true)
		await say({"t": "plans", "plans": [plan]})
		equal(text_of(await card_of("o1"), "Reason"), case[2], "the reason")
	await say({"t": "plans", "plans": [PLAN]})
	equal(text_of(await card_of("o1"), "Reason"), PLAN.reason, "the reason with no count")


func test_a_facing_a_name_and_a_disabled_tool():
	await choose("stairs")
	await click(ui.tools.facing_button(2))
	InputSimulator.press(KEY_R)
	check(ui.tools.facing_button(3).button_pressed, "R turns the selector")
	await draw(Vector2i(1, 1), Vector2i(2, 1))
	equal(text_of(ui.tools.draft, "Needed"), "2 needed", "the bill with no count")
	InputSimulator.press(KEY_ENTER)
	equal((await answer("order")).facing, 3.0, "the facing")
	await click(ui.tools.button("door"))
	equal([view.get_tool(), text_of(ui.toast, "Text")], ["stairs", "Masons only"], "the door")
	await choose("room:hall")
	var field = ui.tools.get_node("%RoomName")
	await click(field)
	var letter = InputEventKey.new()
	letter.physical_keycode = KEY_E
	letter.unicode = "e".unicode_at(0)
	letter.pressed = true
	root.push_input(letter)
	await draw(Vector2i(1, 1), Vector2i(2, 1))
	InputSimulator.press(KEY_ENTER)
	equal((await answer("order")).name, "e", "the name, which did not change the tool")


func test_inspect_explains_a_blocked_order_though_the_server_lists_no_such_tool():
	await click(ui.tool_groups.button("Select"))
	await show_stock()
	InputSimulator.click(view.get_cell_position(6, 1))
	equal(text_of(ui.tools.inspector, "Facts"), "Floor: Stone\nIn sight now", "the cell")
	equal(text_of(ui.tools.inspector, "Orders"), "Wall order: blocked\n" + PLAN.reason, "its order")


func test_controls_show_only_for_what_the_server_announces():
	var row = await card_of("o1")
	var controls = [row.get_node("%Raise"), row.get_node("%Pause"), ui.header.get_node("%Workers")]
	check(not controls.any(func(each): return each.is_visible_in_tree()), "none on version 1")
	features = ["priority", "pause", "workers"]
	await show_stock()
	await click(controls[0])
	equal(await answer("adjust"), {"id": "o1", "priority": 4.0}, "raising the priority")
	await click(controls[1])
	equal(await answer("adjust"), {"id": "o1", "paused": true}, "pausing")
	equal(
		[text_of(row, "Act"), text_of(row, "Missing")], ["Build anyway", "5 Glass missing"], "row"
	)
	await click(row.get_node("%Act"))
	equal(await answer("act"), {"id": "o1"}, "going ahead")
	equal(await heard("workers"), [], "polls before the list is open")
	await click(controls[2])
	await until("workers are asked for", func(): return await last_heard("workers") != null)
	await say({"t": "workers", "workers": [WORKER, WORKER, {"id": "w2"}]})
	equal(ui.lists.workers.rows.get_child_count(), 1, "rows")
	var told = func(column): return cell_of(ui.lists.row("w1").cells, column)
	equal(["Activity", "Load", "Health"].map(told), ["Digging", "3", "25%"], "Brok")
	equal(text_of(ui.lists, "Recruit"), null, "Recruit, for a guest")


func test_another_request_is_not_taken_for_the_draft():
	await choose("dig")
	await draw(Vector2i(1, 1), Vector2i(2, 1))
	view.set_plan_paused("o1", true)
	equal([view.is_waiting(), view.get_draft().sent], [true, false], "waiting, and sent")
	await answer("adjust", {"ok": false, "reason": "Not yours"})
	equal(text_of(ui.tools.draft, "Problem"), null, "the draft's problem")
	view.discard_draft()


func test_an_unanswered_request_can_be_sent_again():
	features.append("recruit")
	await show_stock()
	await click(ui.lists.get_node("%Recruit"))
	await until("Retry is offered", func(): return text_of(ui.toast, "Retry") != null)
	await click(ui.toast.get_node("%Retry"))
	await until("it is sent again", func(): return (await heard("recruit")).size() == 2)
	var sent = await heard("recruit")
	equal(sent[0], sent[1], "the second try")
	await answer("recruit")
	check(not ui.toast.visible, "the offer goes with the answer")


func test_fingers_and_a_trackpad_pan_and_zoom_without_marking():
	await choose("dig")
	var before = pitch()
	InputSimulator.touch(0, Vector2(600, 400), true)
	InputSimulator.touch(1, Vector2(700, 400), true)
	InputSimulator.slide(1, Vector2(700, 400), Vector2(750, 400))
	InputSimulator.touch(0, Vector2(600, 400), false)
	InputSimulator.touch(1, Vector2(750, 400), false)
	check(is_equal_approx(pitch(), before * 1.5) and view.get_draft().is_empty(), "a pinch")
	var pinch = InputEventMagnifyGesture.new()
	pinch.position = view.size / 2
	pinch.factor = 1 / 1.5
	root.push_input(pinch)
	check(is_equal_approx(pitch(), before), "a trackpad's pinch")
	var origin = view.get_cell_position(0, 0)
	var pan = InputEventPanGesture.new()
	pan.position = view.size / 2
	pan.delta = Vector2(2, -1)
	root.push_input(pan)
	equal((view.get_cell_position(0, 0) - origin).round(), Vector2(-32, 16), "a trackpad's pan")
	await tap(ui.tool_groups.button("Select"))
	InputSimulator.touch(0, Vector2(600, 400), true)
	InputSimulator.slide(0, Vector2(600, 400), Vector2(632, 384))
	InputSimulator.touch(0, Vector2(632, 384), false)
	equal(view.get_cell_position(0, 0).round(), origin.round(), "one finger, with Inspect")


func test_the_keys_go_to_the_panels_and_come_back():
	InputSimulator.press(KEY_TAB)
	InputSimulator.press(KEY_DOWN)
	InputSimulator.press(KEY_SPACE)
	equal([view.get_tool(), view.get_draft()], ["dig", {}], "Space in the panels")
	InputSimulator.press(KEY_ESCAPE)
	check(view.is_open() and root.gui_get_focus_owner() == null, "Escape goes back to the map")
	InputSimulator.press_pad(JOY_BUTTON_Y)
	InputSimulator.press_pad(JOY_BUTTON_DPAD_UP)
	InputSimulator.press_pad(JOY_BUTTON_A)
	InputSimulator.press_pad(JOY_BUTTON_B)
	equal(view.get_tool(), "inspect", "the tool that a controller chose")
	check(view.is_open() and root.gui_get_focus_owner() == null, "B goes back to the map")


func test_the_direction_buttons_reach_every_control():
	await choose("stairs")
	await show_stock()
	await draw(Vector2i(1, 1), Vector2i(2, 1))
	await click(ui.header.get_node("%Plans"))
	InputSimulator.press_pad(JOY_BUTTON_Y)
	var reached = [root.gui_get_focus_owner()]
	for from in reached:
		for button in range(JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_RIGHT + 1):
			from.grab_focus()
			await process_frame
			InputSimulator.press_pad(button)
			if root.gui_get_focus_owner() not in reached:
				reached.append(root.gui_get_focus_owner())
	var missed = ui.find_children("", "Button", true, false).filter(
		func(each): return each.is_visible_in_tree() and each not in reached
	)
	equal(missed.map(ui.get_path_to), [], "controls out of reach")
	InputSimulator.press_pad(JOY_BUTTON_B)
	InputSimulator.press_pad(JOY_BUTTON_B)
	await choose("dig")
	await click(ui.tool_groups.button("Select"))
	await click(ui.lists.get_node("%Close"))


func test_the_wheel_over_a_panel_leaves_the_map_alone():
	var before = pitch()
	InputSimulator.click(await reach(ui.tools.get_node("%Title")), MOUSE_BUTTON_WHEEL_UP)
	equal(pitch(), before, "pixels to a cell")


func test_a_remapped_control_works_and_is_remembered():
	InputSimulator.press(KEY_F10)
	await click(ui.dialog.row("overseer_next_tool").get_node("%Keys"))
	InputSimulator.press(KEY_Q)
	await click(ui.dialog.row("overseer_next_tool").get_node("%Pad"))
	InputSimulator.press_pad(JOY_BUTTON_PADDLE1)
	var exchanged = text_of(ui.dialog.row("overseer_previous_tool"), "Keys")
	equal(exchanged, "E, Period, Comma", "the keys in exchange, and the one that it kept")
	InputSimulator.press(KEY_ESCAPE)
	InputMap.load_from_project_settings()
	game.settings.use_file(settings_file)
	InputSimulator.press(KEY_Q)
	InputSimulator.press_pad(JOY_BUTTON_PADDLE1)
	InputSimulator.press_pad(JOY_BUTTON_RIGHT_SHOULDER)
	equal([view.get_tool(), game.settings.is_guided], ["wall", true], "after two steps")
	InputSimulator.press(KEY_F10)
	await click(ui.dialog.get_node("%Panel/Rows/Buttons/Reset"))
	equal(text_of(ui.dialog.row("overseer_next_tool"), "Keys"), "E, Period", "the keys after Reset")
	InputSimulator.press(KEY_ESCAPE)


func test_a_damaged_settings_file_loses_only_what_is_damaged():
	var controls = {"overseer_turn": [["key", KEY_T], ["key"], 5, ["wand", 1]], "overseer_undo": 3}
	var saved = {"text_scale": 99, "guided": "yes", "controls": controls}
	FileAccess.open(settings_file, FileAccess.WRITE).store_string(JSON.stringify(saved))
	game.settings.use_file(settings_file)
	equal([game.settings.text_scale, game.settings.is_guided], [2.0, false], "the settings")
	var keys = func(action): return OverseerBindings.names(action, OverseerBindings.Device.KEYS)
	equal(["overseer_turn", "overseer_undo"].map(keys), [["T"], ["Ctrl+Z"]], "the keys")


func test_every_control_has_a_name_and_stays_in_the_window():
	for size in [Vector2i(960, 640), Vector2i(1920, 1080)]:
		for factor in [1.0, 2.0]:
			root.size = size
			game.settings.set_text_scale(factor)
			var what = "%s at %d%%" % [size, factor * 100]
			await choose("stairs")
			InputSimulator.press(KEY_HOME)
			var map = view.clear_area.get_global_rect()
			check(map.has_point(view.get_cell_position(4, 4)), what + ": the body is in the clear")
			await show_stock()
			view.pick(1, 1)
			view.pick(2, 1)
			await check_layout(what + ", a draft")
			var shown = ui.tools.content.get_parent().get_global_rect()
			var facing = ui.tools.facing_button(0).get_global_rect()
			check(shown.encloses(facing), what + ": the draft's choices need no scrolling")
			view.discard_draft()
			for key in [KEY_P, KEY_K, KEY_L, KEY_F10]:
				InputSimulator.press(key)
				await check_layout(what + ", " + OS.get_keycode_string(key))
			InputSimulator.press(KEY_ESCAPE)
