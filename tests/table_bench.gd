extends "support/table_suite.gd"
## What the VR table costs the main thread in a busy fortress, and how many draw calls it makes.
## headset: simulated
## zone: running

const Figures := preload("support/bench_suite.gd")
const WORKERS := 50
const FRAMES := 400


## Calls `act` with the time in seconds before each frame, and returns our time in each.
func measure(act):
	var samples = []
	for frame in FRAMES:
		act.call(frame / 20.0)
		await process_frame
		samples.append(session.get_frame_cpu_ms())
	return samples


func sweep_ray(time):
	var target = vr.get_table_pose().origin + Vector3(sin(time), 0, cos(time * 1.3)) * 0.3
	point(RIGHT, RESTS[RIGHT], target)


func swing_hands(time):
	var middle = Vector3(sin(time * 0.7) * 0.4, 1.1, -0.6)
	var half = Vector3.RIGHT.rotated(Vector3.UP, time * 0.3) * (0.22 + sin(time) * 0.08)
	move_hand(LEFT, Transform3D(Basis.IDENTITY, middle - half))
	move_hand(RIGHT, Transform3D(Basis.IDENTITY, middle + half))


## Three levels down and three up, a second apart.
func step_levels(time):
	var way = BACK if fmod(time, 6.0) < 3.0 else FORWARD
	set_input(LEFT, "primary", way if fmod(time, 1.0) < 0.2 else Vector2.ZERO)


## The first pictures compile shaders, which can take long enough for the server to close the view.
func count_draw_calls(what):
	var has_drawn = func():
		if not view.is_open():
			game.view.opener.open()
			await until("the view opens again", view.is_live)
			vr.set_life_size(what == "at life size")
		set_drawing(true)
		for _frame in 3:
			await RenderingServer.frame_post_draw
		set_drawing(false)
		await lua("return true")
		return view.is_live()
	await until("it is drawn", has_drawn, 300.0)
	set_drawing(true)
	for _frame in 2:
		await RenderingServer.frame_post_draw
	var eyes = headset.get_xr_viewport()
	var calls = Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	var counts = [
		eyes.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, calls),
		eyes.get_render_info(Viewport.RENDER_INFO_TYPE_SHADOW, calls),
		root.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, calls),
	]
	set_drawing(false)
	check(counts[0] > 0, "something is drawn")
	print("Draw calls %s: %d for both eyes, %d for shadows, %d for the panel" % ([what] + counts))


func test_table():
	await start_in_headset("bench", ["--embark"])
	await until("the view opens", view.is_live, 120.0)
	await lua("workload.start('bench', arg)", WORKERS)
	var count = {"blocks": -1, "since": 0}
	var is_quiet = func():
		var stats = session.get_stats()
		if stats.blocks_received > count.blocks + 50:
			count.merge({"blocks": stats.blocks_received, "since": Time.get_ticks_msec()}, true)
		return Time.get_ticks_msec() > count.since + 5000
	await until("the map has stopped streaming", is_quiet, 180.0)
	var home = view.get_focus()
	view.select_tool("dig")
	var parts = {}
	await point_at_cell(Vector3i(home.round()))
	await set_input(RIGHT, "trigger", 1.0)
	parts["drawing a draft"] = await measure(sweep_ray)
	await set_input(RIGHT, "trigger", 0.0)
	await tap_input(RIGHT, "by_button")
	parts["stepping levels"] = await measure(step_levels)
	for hand in [LEFT, RIGHT]:
		set_input(hand, "grip", 1.0)
	parts["dragging, scaling and turning"] = await measure(swing_hands)
	for hand in [LEFT, RIGHT]:
		set_input(hand, "grip", 0.0)
	var all = []
	for part in parts:
		Figures.report("Main thread per frame, " + part, parts[part])
		all += parts[part]
	Figures.report("Main thread per frame at the table (target 2 ms at p99)", all)

	view.set_focus(home)
	vr.recentre()
	vr.zoom(-10)
	await rest()
	await move_head(STANDING.looking_at(vr.get_table_pose().origin))
	await count_draw_calls("at the table")
	vr.set_life_size(true)
	await move_head(STANDING)
	await count_draw_calls("at life size")
