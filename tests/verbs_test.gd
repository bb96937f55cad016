extends "support/fortress_suite.gd"
## Sheets and the clock in a world of one player, by mouse, keys, controller and touch.
## setting: overseer_local.single_player = true
## setting: time_speed = 72
## setting: labour_speed = 5
## setting: fortress_workers = 2
## setting: defence_crawlers = false

const DANGER := """
	local notice = {topic = 'test', key = arg, level = 'danger', from = '', text = arg}
	fortress.pages.raise(fortress.of('ana'), notice)
"""
const SEND := """
	local fort = fortress.of('ana')
	local pos = vector.offset(fort.home, 11, 0, 0)
	fort.workers[1].enlisted = true
	labour.order('ana', {tool = 'station', a = pos, b = pos}, function() end)
"""

var clock: OverseerClock:
	get:
		return ui.header.get_node("%Clock")


func runs_at(speed, what):
	await until(what, func(): return view.get_clock().get("speed") == speed)
	equal(await lua("return fortress.clock.speed()"), speed, what + ", on the server")


func sheet(kind):
	var find = func():
		for each in ui.tools.inspector.sheets.get_children():
			if each.get_meta("key").begins_with(kind + ":"):
				return each
		return null
	await until("the sheet of a " + kind, func(): return find.call() != null)
	return find.call()


func says(shown, part, text):
	await until("%s is %s" % [part, text], func(): return text_of(shown, part) == text)


func worker_cell():
	var pos = await lua("return fortress.of('ana').workers[1].pos")
	return Vector3i(pos.x, pos.y, pos.z)


## Walks the focus to a control with the D-pad, by the shortest way.
func steer_to(control):
	var ways = {root.gui_get_focus_owner(): []}
	var queue = ways.keys()
	var sides = {
		SIDE_TOP: JOY_BUTTON_DPAD_UP,
		SIDE_BOTTOM: JOY_BUTTON_DPAD_DOWN,
		SIDE_LEFT: JOY_BUTTON_DPAD_LEFT,
		SIDE_RIGHT: JOY_BUTTON_DPAD_RIGHT
	}
	for from in queue:
		for side in sides:
			var next = from.find_valid_focus_neighbor(side)
			if next != null and next not in ways:
				ways[next] = ways[from] + [sides[side]]
				queue.append(next)
	for button in ways.get(control, []):
		InputSimulator.press_pad(button)
	check(control.has_focus(), "the D-pad reaches " + control.name)


func test_the_clock_is_set_by_keys_buttons_and_a_controller():
	await embark()
	game.settings.set_guided(true)
	await look_at_cell(at(0, 0))
	await runs_at(1, "the clock comes")
	InputSimulator.press(KEY_H)
	await runs_at(0, "H pauses")
	await lua("core.set_timeofday(0.63)")
	await says(clock, "Time", "15:00")
	check(clock.buttons[0].button_pressed, "the pause shows")
	InputSimulator.press(KEY_BRACKETRIGHT)
	await runs_at(1, "] goes on")
	equal(text_of(clock, "Day"), "Day %d" % await lua("return core.get_day_count()"), "the day")
	await tap(clock.buttons[3])
	await runs_at(4, "a tap chooses the fastest")
	InputSimulator.press(KEY_BRACKETLEFT)
	await runs_at(2, "[ slows it")
	InputSimulator.press_pad(JOY_BUTTON_X)
	await runs_at(0, "X pauses")
	InputSimulator.press_pad(JOY_BUTTON_X)
	await runs_at(2, "X goes back to the last speed")
	InputSimulator.press_pad(JOY_BUTTON_RIGHT_STICK)
	await runs_at(4, "the stick's press goes faster")


func test_danger_pauses_it_unless_that_is_switched_off():
	game.settings.set_value("pause_on_danger", false)
	await lua(DANGER, "First")
	await until("the alarm comes", func(): return view.get_alarm().get("text") == "First")
	await settle()
	await runs_at(4, "it goes on")
	game.settings.set_value("pause_on_danger", true)
	await lua(DANGER, "Second")
	await runs_at(0, "danger pauses it")
	await lua("fortress.pages.clear(fortress.of('ana'), 'test')")


func test_a_click_on_a_worker_opens_its_sheet():
	var cell = await worker_cell()
	await look_at_cell(cell)
	var pixel = func(): return view.get_point_position(view.get_worker_position("w1"))
	var is_pointed_at = func():
		InputSimulator.move(pixel.call())
		await settle()
		return view.get_pointed_worker() == "w1"
	await until("the worker is under the pointer", is_pointed_at)
	InputSimulator.click(pixel.call())
	var shown = await sheet("worker")
	var is_ringed = func():
		return ui.selection.visible and ui.selection.get_rect().has_point(pixel.call())
	await until("its figure is ringed", is_ringed)
	await click(OverseerRows.find(shown.buttons, "rename"))
	push_letters("[b]%s 山")
	await agreed("the name", InputSimulator.press.bind(KEY_ENTER))
	await says(shown, "Title", "[b]%s 山")
	await agreed("a tap on a switch", tap.bind(shown.switch("allow:dig")))
	await until("it is off", func(): return not shown.switch("allow:dig").button_pressed)
	InputSimulator.press_pad(JOY_BUTTON_Y)
	steer_to(shown.switch("allow:build"))
	await agreed("A on a switch", InputSimulator.press_pad.bind(JOY_BUTTON_A))
	InputSimulator.press_pad(JOY_BUTTON_B)
	var barred = await lua("return fortress.of('ana').workers[1].barred")
	equal(barred, {"dig": true, "build": true}, "what it may not do")
	for size in [Vector2i(880, 600), Vector2i(1280, 720)]:
		root.size = size
		await check_layout("the sheet and the clock at %s" % size)


func test_follow_keeps_the_camera_and_the_level_on_it_until_a_pan():
	var shown = await sheet("worker")
	await click(shown.follow)
	InputSimulator.press(KEY_H)
	await lua(SEND)
	var is_there = func():
		var cell = await worker_cell()
		return cell.x > home.x + 5 and view.get_focus().distance_to(cell) < 1.0
	await until("the camera arrives with it", is_there, WORK_SECONDS)
	InputSimulator.hold(KEY_A, true)
	await until("a pan ends it", func(): return not shown.follow.button_pressed)
	InputSimulator.hold(KEY_A, false)
	view.step_level(-3)
	await click(shown.follow)
	await until("it comes back to the worker's level", is_there)
	view.stop_following()


func test_a_plan_is_changed_from_its_sheet():
	await look_at_cell(at(0, 0, -6))
	mark("dig", at(0, 0, -6), at(1, 0, -6))
	view.way_in = false
	await agreed("the plan", view.submit)
	await choose("inspect")
	InputSimulator.tap(pixel_of(at(1, 0, -6)))
	var shown = await sheet("plan")
	check(not ui.selection.visible, "the ring has gone with the worker's sheet")
	await tap(OverseerRows.find(shown.buttons, "priority"))
	var reply = await agreed("a priority", tap.bind(OverseerRows.find(shown.choices, "5")))
	equal(reply, "Priority set to 5", "the reply")
	await agreed("cancelling", click.bind(OverseerRows.find(shown.buttons, "cancel")))
	await until("the sheet goes", func(): return view.get_sheets().is_empty())


func test_leaving_the_view_or_a_second_player_ends_it():
	await click(clock.buttons[0])
	await runs_at(0, "a click pauses")
	view.leave()
	await until("leaving ends the pause", lua.bind("return fortress.clock.speed() == 1"))
	InputSimulator.press(KEY_O)
	await runs_at(1, "the view opens again")
	await click(clock.buttons[2])
	await runs_at(2, "a click speeds it up")
	await join(new_session(), "ben")
	await runs_at(1, "a second player ends it")
	await until("the buttons go", func(): return not clock.buttons[0].is_visible_in_tree())
	check("local world" in await lua("return fortress.clock.set_speed('ana', 0)"), "the refusal")
	equal(await lua("return core.settings:get('time_speed')"), "72", "the speed of the day")
