extends SceneTree
## Our side of `cargo xtask bench`: the real game, which makes the visit that its name starts with,
## prints its figures and waits to be stopped.

const GAME := preload("res://game/game.tscn")
## The server rests for two seconds when it finds nothing more to send.
const QUIET_MSEC := 5000
const TIMED_USEC := 3_000_000
const FEWEST_FRAMES := 3
const CROWD := 200
const BLOCKS_PER_COPY := 196
const SETTLED_FRAMES := 100
## The crowd arrives before most of the land does, and the copies lie far apart.
const FIRST_RANGES := {"crowd": 32, "scale": 512}
const WORKERS := ["overseer-worker"]
const OUR_THREADS := ["overseer-worker", "luanti-session"]

var options := Options.new(OS.get_cmdline_user_args())
var game: Game
var session: GoannaSession
## Our main-thread time in each frame since joining.
var frames := []


func _initialize():
	Engine.max_fps = 60
	var visit = options.player_name.rstrip("0123456789")
	var size = root.size
	game = GAME.instantiate()
	# The engine's own start is no part of a join, so the game opens with no server to go to.
	game.options = Options.new(["--settings", ""])
	root.add_child(game)
	await process_frame
	root.min_size = Vector2i.ZERO
	root.size = size
	for frame in FEWEST_FRAMES:
		await RenderingServer.frame_post_draw
	session = game.session
	session.failed.connect(_on_failed)
	session.view_range = FIRST_RANGES.get(visit, options.view_range)
	session.connect_to_server(options.address, options.port, options.player_name, "")
	while session.get_state() != GoannaSession.STATE_PLAYING:
		await session.state_changed
	# Our work is rationed by the frame, and software drawing would leave very few of those.
	root.disable_3d = true
	var figures = await call("_" + visit)
	figures.problems = session.get_stats().problems.size()
	session.disconnect_from_server()
	print("bench: ", JSON.stringify(figures))


func _on_failed(reason):
	printerr(reason)
	quit(1)


func _join():
	# By the time that the server has sent a block, it has heard from us.
	while session.get_stats().blocks_received == 0:
		await process_frame
	return {}


func _land():
	var before = _thread_msec(WORKERS)
	await _stream(0)
	root.disable_3d = false
	for frame in FEWEST_FRAMES:
		await RenderingServer.frame_post_draw
	var start = Time.get_ticks_usec()
	frames.clear()
	while frames.size() < FEWEST_FRAMES or Time.get_ticks_usec() < start + TIMED_USEC:
		await _frame()
	var stats = session.get_stats()
	return {
		"blocks": stats.blocks_received,
		"mesh": stats.mesh_cpu_ms / stats.blocks_received,
		"threads": (_thread_msec(WORKERS) - before) / stats.blocks_received,
		"frame": (Time.get_ticks_usec() - start) / 1000.0 / frames.size(),
		"calls": Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME),
	}


func _crowd():
	# This frame did the join's work.
	await process_frame
	session.send_fields("", {"crowd": "true"})
	while (
		game.first_person.entities.get_actors().size() < CROWD
		or game.first_person.entities.is_loading()
	):
		await _frame()
	var busy = frames.duplicate()
	session.view_range = options.view_range
	busy += await _stream(session.get_stats().blocks_received)
	return {
		"frames": busy.size(),
		"p99": _percentile(busy, 0.99),
		"longest": _percentile(busy, 1.0),
		"settled": _percentile(frames.slice(-SETTLED_FRAMES), 0.5),
	}


func _scale():
	# The first copy pays for what is done only once.
	await _receive_copy(0)
	var memory = _resident_mib()
	var time = await _receive_copy(1)
	var figures = {"time_1": time, "memory_1": _resident_mib() - memory}
	for index in range(2, 11):
		time += await _receive_copy(index)
	return figures.merged({"time_10": time, "memory_10": _resident_mib() - memory})


## Returns the time that our threads and our part of the main thread spent on it.
func _receive_copy(index):
	var wanted = session.get_stats().blocks_received + BLOCKS_PER_COPY
	var before = _thread_msec(OUR_THREADS)
	frames.clear()
	session.send_fields("", {"copy": str(index)})
	var stats = session.get_stats()
	while stats.blocks_received < wanted or stats.blocks_unmeshed > 0:
		await _frame()
		stats = session.get_stats()
	return frames.reduce(func(sum, each): return sum + each) + _thread_msec(OUR_THREADS) - before


## Waits for more than `received` blocks, and then until none has come or waited for a while.
## Returns our main-thread time in the frames in which any did.
func _stream(received):
	var busy = []
	var busy_at = INF
	var quiet_frames = 0
	while Time.get_ticks_msec() < busy_at + QUIET_MSEC or quiet_frames < FEWEST_FRAMES:
		await _frame()
		quiet_frames += 1
		var stats = session.get_stats()
		if stats.blocks_received > received or stats.blocks_unmeshed > 0:
			received = stats.blocks_received
			busy.append(frames.back())
			busy_at = Time.get_ticks_msec()
			quiet_frames = 0
	return busy


func _frame():
	await process_frame
	frames.append(session.get_frame_cpu_ms())


func _percentile(samples, fraction):
	samples.sort()
	return samples[mini(int(samples.size() * fraction), samples.size() - 1)]


## The processor time of the threads that have these names.
func _thread_msec(names):
	var total = 0.0
	for thread in DirAccess.get_directories_at("/proc/self/task"):
		var folder = "/proc/self/task/" + thread
		if _first_line(folder + "/comm") in names:
			total += _first_line(folder + "/schedstat").get_slice(" ", 0).to_float() / 1e6
	return total


func _resident_mib():
	var status = FileAccess.open("/proc/self/status", FileAccess.READ)
	var line = ""
	while not line.begins_with("VmRSS:"):
		line = status.get_line()
	return line.to_int() / 1024.0


## Nothing, if its thread has just ended.
func _first_line(path):
	var file = FileAccess.open(path, FileAccess.READ)
	return file.get_line() if file else ""
