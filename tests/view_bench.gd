extends "support/bench_suite.gd"
## How long a 63 by 63 layer of version 1 takes to show, and what building it costs the main thread.

const ROUNDS := 40
## High enough that every column runs through all eight lower slices.
const HEIGHT := 8


func test_layers():
	await start_game("bench", ["--view", "overseer", "--embark"])
	view.use_tiles = false
	await until("the view opens", view.is_live, 120.0)
	var home = Vector3i(session.get_body_position().round()) + Vector3i.UP * HEIGHT
	var count = {"blocks": -1, "since": 0}
	var is_quiet = func():
		var received = session.get_stats().blocks_received
		if received != count.blocks:
			count.merge({"blocks": received, "since": Time.get_ticks_msec()}, true)
		return Time.get_ticks_msec() > count.since + 5000
	await until("the map has stopped streaming", is_quiet, 180.0)

	var latencies = []
	var frames = []
	var known = []
	var random = RandomNumberGenerator.new()
	random.seed = 1
	for round_number in ROUNDS:
		# A pause keeps the requests from falling into step with the server.
		await create_timer(0.7 + random.randf() * 0.3).timeout
		# Far enough from the last for a new rectangle, so that nothing kept can be used.
		view.jump_to(home + Vector3i(12 if round_number % 2 == 0 else -12, 0, 0))
		var start = Time.get_ticks_usec()
		await process_frame
		await process_frame
		check(not view.has_layer(), "the old layer is gone")
		while not view.is_live():
			frames.append(session.get_frame_cpu_ms())
			await process_frame
		latencies.append((Time.get_ticks_usec() - start) / 1000.0)
		frames.append(session.get_frame_cpu_ms())
		var centre = home + Vector3i(12 if round_number % 2 == 0 else -12, 0, 0)
		var depths = []
		for z in range(-31, 32):
			for x in range(-31, 32):
				depths.append(view.inspect(centre.x + x, centre.z + z))
		known.append(depths.filter(func(facts): return facts.node != "").size())
		check(depths.all(func(facts): return facts.sight != "unavailable"), "63 by 63")
		check(depths.any(func(facts): return facts.depth >= 8), "eight slices")
	print("Known columns: at least %d of 3969" % known.min())
	report("From view to a meshed layer (target 250 ms)", latencies)
	report("Main thread per frame meanwhile (target 4 ms at p99)", frames)
