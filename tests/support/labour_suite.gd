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
	await lua("assert(workload.command('owner', arg))", "role %s viewer" % player)
	own.send_chat("/fortress join")
	own.send_chat("/overseer")
	await until(player + " has a layer", opened.is_live)
	_views.append(opened)


func browse(opened, seconds):
	var random = RandomNumberGenerator.new()
	random.seed = _views.find(opened)
	var level = 5
	var end = Time.get_ticks_msec() + seconds * 1000
	while true:
		var pause = MOVE_SECONDS * random.randf_range(0.5, 1.5)
		if Time.get_ticks_msec() + pause * 1000 >= end:
			return
		await create_timer(pause).timeout
		# Never the level that it is on, so that each move needs a new layer.
		level = (level + random.randi_range(1, 9)) % 10
		opened.jump_to(home + Vector3i(random.randi_range(-1, 1) * 12, level - 5, 0))
		var start = Time.get_ticks_usec()
		await process_frame
		await process_frame
		await until("a layer", opened.is_live)
		_latencies.append((Time.get_ticks_usec() - start) / 1000.0)


## Founds the fortress of `owner`, opens views of it, and sets its workers to work.
func found(workers, views):
	home = await embark_bare()
	for number in views:
		await open_view("viewer%d" % number)
	await start_work("owner", workers)


func start_work(player, workers):
	var started = await lua("return workload.started")
	await lua("workload.start(arg[1], arg[2])", [player, workers])
	await until_server(player + " is at work", "workload.started > %d" % started, 120.0)


## Asks only now and then, since each question costs the server time.
func until_server(what, condition, seconds):
	var holds = func():
		await create_timer(0.2).timeout
		return await lua("return " + condition)
	await until(what, holds, seconds)


## Prints the figures of the given seconds, and returns them by name.
func measure(warm_seconds, seconds):
	await lua("workload.meter.start()")
	for opened in _views:
		browse(opened, warm_seconds + seconds)
	await create_timer(warm_seconds).timeout
	await lua("workload.meter.reset()")
	_latencies.clear()
	await create_timer(seconds).timeout
	var measured = await lua("return workload.meter.report()")
	var figures = {"jobs": 0.0, "core": measured.core_percent, "p99": measured.step_p99}
	for fortress in measured.fortresses:
		_add_fortress(figures, fortress)
	check(figures.jobs > 0, "work was done")
	figures.job_time = figures.core * 600.0 / maxf(figures.jobs, 1.0)
	print("Jobs finished: %.0f a minute" % figures.jobs)
	print("Share of a core: %.1f%%" % figures.core)
	print("Time for a job: %.2f ms" % figures.job_time)
	var steps = [measured.steps, measured.step_median, measured.step_p99, measured.step_most]
	print("Cost of %d steps: median %.1f ms, p99 %.1f ms, most %.1f ms" % steps)
	if not _latencies.is_empty():
		report("From view to a drawn level", _latencies)
		figures.view = percentile(_latencies, 0.5)
	for topic in measured.tallies:
		_print_tally(topic, measured.tallies[topic])
	return figures


static func _add_fortress(figures, fortress):
	var site = Vector3i(fortress.home.x, fortress.home.y, fortress.home.z)
	var line = "%s at %s: %.0f jobs a minute" % [fortress.owner, site, fortress.jobs_per_minute]
	figures.jobs += fortress.jobs_per_minute
	figures["jobs of %s at %s" % [fortress.owner, site]] = fortress.jobs_per_minute
	if fortress.has("waiting_percent"):
		line += ", with %.0f%% of workers' time spent waiting" % fortress.waiting_percent
		figures.waiting = maxf(figures.get("waiting", 0.0), fortress.waiting_percent)
	print(line)


static func _print_tally(topic, counts):
	var total = counts.values().reduce(func(sum, count): return sum + count)
	var states = counts.keys()
	states.sort_custom(func(a, b): return counts[a] > counts[b])
	var shares = states.map(func(state): return "%s %.1f%%" % [state, counts[state] * 100 / total])
	print("%s: %s" % [topic.capitalize(), "; ".join(shares)])
