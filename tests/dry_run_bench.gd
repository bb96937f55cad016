extends "support/bench_suite.gd"
## How long a planner waits for a dry run, with default settings, on generated terrain.

const ROUNDS := 5
const TARGET_MS := 250.0
const TARGET_CELLS := 2200


## A quickfort file of `levels` squares, each with `edge` around `middle`.
func blueprint(mode, side, levels, edge, middle):
	var lines = ["#" + mode]
	for level in levels:
		for z in side:
			var row = []
			for x in side:
				row.append(edge if x % (side - 1) == 0 or z % (side - 1) == 0 else middle)
			lines.append(",".join(row))
		if level < levels - 1:
			lines.append("#<")
	var path = OS.get_temp_dir().path_join("dry_run_%d.csv" % OS.get_process_id())
	FileAccess.open(path, FileAccess.WRITE).store_string("\n".join(lines))
	return path


func test_dry_runs():
	var home = await embark_bare()
	var planning = OverseerView.new()
	planning.session = session
	root.add_child(planning)
	planning.size = Vector2(1280, 720)
	session.send_chat("/overseer")
	await until("it shows", planning.is_live, 60.0)
	await create_timer(20.0).timeout
	for shape in [
		["A small room", -8, "dig", 8, 1, "d", "d"],
		["A hall", -8, "dig", 32, 1, "d", "d"],
		["A hall four times as large", -8, "dig", 64, 1, "d", "d"],
		["A small tower", 0, "build overseer(nodes)", 5, 8, "Cw", ""],
		["A tower", 0, "build overseer(nodes)", 27, 20, "Cw", ""],
		["A tower four times as large", 0, "build overseer(nodes)", 105, 20, "Cw", ""],
		["Ten rings that float over each other", 0, "build", 27, 10, "Cw", ""],
	]:
		planning.jump_to(home + Vector3i(0, shape[1], 0))
		await until("the level shows", planning.is_live)
		var path = blueprint.callv(shape.slice(2))
		check(planning.load_blueprint(path, ""), "it loads")
		DirAccess.remove_absolute(path)
		planning.pick(home.x + 4, home.z - 4)
		var samples = []
		for _round in ROUNDS:
			await until(
				"it has an answer", func(): return not planning.get_dry_run().is_empty(), 60.0
			)
			await create_timer(0.5).timeout
			var started = Time.get_ticks_usec()
			planning.request_dry_run()
			await planning.dry_run_answered
			samples.append((Time.get_ticks_usec() - started) / 1000.0)
		var answer = planning.get_dry_run()
		check(answer.ok, answer.reason)
		var median = percentile(samples, 0.5)
		var verdict = ""
		if answer.cells <= TARGET_CELLS:
			verdict = ", target met" if median <= TARGET_MS else ", target MISSED"
		var figures = [shape[0], answer.cells, answer.way, answer.scaffolding, median, verdict]
		print("%s: %d cells, %d of way in, %d of scaffolding: median %.0f ms%s" % figures)
		planning.discard_draft()
