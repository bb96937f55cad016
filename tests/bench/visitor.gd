extends SceneTree
## Our side of `cargo xtask bench`: the real game, which makes the visit that its name starts with,
## prints its figures and waits to be stopped.

const GAME := preload("res://game/game.tscn")
## The server rests for two seconds when it finds nothing more to send.
const QUIET_MSEC := 3000
const FEWEST_FRAMES := 3
const CROWD := 200
const BLOCKS_PER_COPY := 196
const COPIES_RANGE := 512.0
const WORKERS := ["overseer-worker"]
const OUR_THREADS := ["overseer-worker", "luanti-session"]

var game: Game
var session: GoannaSession
## Our main-thread time in each frame since joining.
var frames := []


func _initialize():
	Engine.max_fps = 60
	var options = Options.new(OS.get_cmdline_user_args())
	var visit = options.player_name.rstrip("0123456789")
	var size = root.size
	game = GAME.instantiate()
	# The engine's own start is no part of a join, so the game opens with no server to go to.
	game.options = Options.new([])
	root.add_child(game)
	await process_frame
	root.min_size = Vector2i.ZERO
	root.size = size
	# Software drawing would leave few frames to count, and take the cores that we are timing.
	root.disable_3d = visit in ["crowd", "scale"]
	for frame in FEWEST_FRAMES:
		await RenderingServer.frame_post_draw
	session = game.session
	session.failed.connect(_on_failed)
	session.view_range = COPIES_RANGE if visit == "scale" else options.view_range
	session.connect_to_server(options.address, options.port, options.player_name, "")
	while session.get_state() != GoannaSession.STATE_PLAYING:
		await session.state_changed
	session.send_fields("", {"decoded": "true"})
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
	await _stream()
	var start = Time.get_ticks_usec()
	frames.clear()
	while frames.size() < FEWEST_FRAMES or Time.get_ticks_usec() < start + QUIET_MSEC * 1000:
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
	session.send_fields("", {"crowd": "true"})
	var busy_frames = await _stream()
	if game.entities.get_actors().size() < CROWD:
		_on_failed("The crowd is not all there.")
	var streaming = frames.slice(0, busy_frames)
	var afterwards = frames.slice(busy_frames)
	return {
		"frames": streaming.size(),
		"p99": _percentile(streaming, 0.99),
		"longest": _percentile(streaming, 1.0),
		"settled": _percentile(afterwards, 0.5),
	}


func _scale():
	await _stream()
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


## Waits until no block has come or waited for a while. Returns the number of frames before that.
func _stream():
	var received = 0
	var busy_frames = 0
	var busy_at = Time.get_ticks_msec()
	while Time.get_ticks_msec() < busy_at + QUIET_MSEC or frames.size() < busy_frames + 2:
		await _frame()
		var stats = session.get_stats()
		var is_waiting = received == 0 and session.view_range != COPIES_RANGE
		if is_waiting or stats.blocks_received != received or stats.blocks_unmeshed > 0:
			received = stats.blocks_received
			busy_frames = frames.size()
			busy_at = Time.get_ticks_msec()
	return busy_frames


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
