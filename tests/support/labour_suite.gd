extends "bench_suite.gd"
## For benchmarks of what busy workers and open views cost the server in each step.

## Each view moves to another level or rectangle about this often.
const MOVE_SECONDS := 5.0

var home: Vector3i

var _views := []
var _latencies := []


func open_view(player):
	var own = await join(new_session(), player)
	var opened = OverseerView.new()
	opened.session = own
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


func measure(warm_seconds, seconds):
	for opened in _views:
		browse(opened, warm_seconds + seconds)
	await create_timer(warm_seconds).timeout
	await lua("workload.report()")
	_latencies.clear()
	await create_timer(seconds).timeout
	var figures = await lua("return workload.report()")
	var cost = figures.cost
	print("Jobs finished: %.0f a minute" % figures.jobs_per_minute)
	for fortress in figures.fortresses:
		var facts = [fortress.jobs_per_minute, fortress.waiting * 100]
		print("  %.0f a minute, with %.0f%% of workers' time spent waiting" % facts)
	print("Share of a core: %.1f%%" % (figures.share * 100))
	print("Time for a job: %.2f ms" % (figures.share * 60000 / figures.jobs_per_minute))
	var steps = [figures.steps, cost.median, cost.p99, cost.most]
	print("Cost of %d steps: median %.1f ms, p99 %.1f ms, most %.1f ms" % steps)
	if not _latencies.is_empty():
		report("From view to a drawn level", _latencies)
	check(figures.jobs_per_minute > 0, "work was done")
