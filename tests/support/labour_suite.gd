extends "bench_suite.gd"
## For benchmarks of what busy workers and open views cost the server in each step.

## Each view moves to another level or rectangle about this often.
const MOVE_SECONDS := 5.0

var home: Vector3i

var _views := []
var _latencies := []


## On version 1.
func open_view(player):
	var own = await join(new_session(), player)
	var opened = OverseerView.new()
	opened.session = own
	opened.use_tiles = false
	root.add_child(opened)
	opened.size = Vector2(1280, 720)
	await lua("assert(fortress.members.set_role('owner', arg, 'viewer'))", player)
	own.send_chat("/fortress join")
	own.send_chat("/overseer")
	await until(player + " has a layer", opened.is_live)
	_views.append(opened)


func browse(opened, seconds):
	var random = RandomNumberGenerator.new()
	random.seed = _views.find(opened)
	var level = 5
	var end = Time.get_ticks_msec() + seconds * 1000
	while Time.get_ticks_msec() < end:
		await create_timer(MOVE_SECONDS * random.randf_range(0.5, 1.5)).timeout
		if Time.get_ticks_msec() >= end:
			return
		# Never the level that it is on, so that each move needs a new layer.
		level = (level + random.randi_range(1, 9)) % 10
		opened.jump_to(home + Vector3i(random.randi_range(-1, 1) * 12, level - 5, 0))
		var start = Time.get_ticks_usec()
		await process_frame
		await process_frame
		await until("a layer", opened.is_live)
		_latencies.append((Time.get_ticks_usec() - start) / 1000.0)


func found(workers, views):
	home = await embark_bare()
	for number in views:
		await open_view("viewer%d" % number)
	await lua("workload.start('owner', arg)", workers)


func measure(workers, warm_seconds, seconds):
	for opened in _views:
		browse(opened, warm_seconds + seconds)
	await create_timer(warm_seconds).timeout
	await lua("workload.report()")
	_latencies.clear()
	await create_timer(seconds).timeout
	var figures = await lua("return workload.report()")
	_latencies.sort()
	var cost = figures.cost
	var verdict = "met" if cost.p99 <= 4.0 else "MISSED"
	print("Server cost of a step: median %.2f ms, most %.2f ms" % [cost.median, cost.most])
	print("At p99 of %d steps (target 4 ms): %.2f ms, %s" % [figures.steps, cost.p99, verdict])
	print("An empty loop of 2.2 ms in the same steps, at p99: %.2f ms" % figures.control.p99)
	print("Workers on an errand or at a post: %.1f of %d" % [figures.busy, workers])
	print("Jobs finished: %.0f a minute" % figures.jobs_per_minute)
	var median = _latencies[_latencies.size() / 2]
	print(
		"From view to layer meanwhile: median %.0f ms, most %.0f ms" % [median, _latencies.back()]
	)
	# The rest are waiting for their next errand.
	check(figures.busy >= workers * 2.0 / 3.0, "the workers were busy")
