class_name Unattended
extends Node
## Ends a run that nobody watches: the demo, or `--quit-after` with its picture and counters.

const DEMO_WORLD: Dictionary = {"name": "Demo", "game": "minetest", "seed": "42", "damage": false}

var _game: Game
## Holds the demo's world when none was named. The folder goes when this does.
var _scratch: DirAccess
var _is_finishing: bool = false


func _init(game: Game) -> void:
	_game = game


func _ready() -> void:
	_game.session.failed.connect(_finish)
	_game.server.failed.connect(_finish.unbind(2))
	if not _game.options.demo_folder.is_empty() and not _game.options.has_destination():
		var failure: String = await _go_to_scratch_world()
		if not failure.is_empty():
			return _finish(failure)
	var is_joining: bool = _game.options.has_destination()
	while is_joining and _game.session.get_state() != GoannaSession.STATE_PLAYING:
		await _game.session.state_changed
	if _game.options.demo_folder.is_empty():
		# Godot's timers fall behind on slow frames.
		var end: float = Time.get_ticks_msec() + _game.options.quit_after * 1000.0
		while Time.get_ticks_msec() < end:
			await get_tree().process_frame
		_finish("")
	else:
		var demo: Demo = Demo.new(_game)
		add_child(demo)
		_finish(await demo.play())


## Saves what the window shows. Returns why it could not, or nothing.
static func save_picture(viewport: Viewport, path: String) -> String:
	if DisplayServer.get_name() == "headless":
		return "Cannot save %s: a headless Godot draws nothing." % path
	await RenderingServer.frame_post_draw
	var error: Error = viewport.get_texture().get_image().save_png(path)
	return "" if error == OK else "Cannot save %s: %s." % [path, error_string(error)]


## Returns why it could not, or nothing.
func _go_to_scratch_world() -> String:
	var worlds: LuantiLocalWorlds = LuantiLocalWorlds.new()
	add_child(worlds)
	worlds.find_games()
	var problem: String = await worlds.games_found
	if not problem.is_empty():
		return problem
	_scratch = DirAccess.create_temp("overseer-demo")
	if _scratch == null:
		return "Cannot make a folder in %s." % OS.get_temp_dir()
	var made: Dictionary = worlds.create_world(
		DEMO_WORLD.merged({"within": _scratch.get_current_dir()})
	)
	if "error" in made:
		return made.error
	_game.server.uses_player_settings = false
	_game.options.world = made.folder
	_game.options.view = "overseer"
	_game.view.opener.embarks_unasked = true
	_game.go(_game.options.destination())
	return ""


func _save_capture(path: String) -> String:
	var saved: SavedObservation = _game.view.capture()
	if saved == null:
		return "Cannot save %s: the planning view shows no level." % path
	var error: Error = ResourceSaver.save(saved, path)
	return "" if error == OK else "Cannot save %s: %s." % [path, error_string(error)]


func _save_stats(path: String) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return "Cannot save %s: %s." % [path, error_string(FileAccess.get_open_error())]
	file.store_line(JSON.stringify(_game.session.get_stats(), "\t"))
	return ""


func _finish(failure: String) -> void:
	# Stopping the server fails the session, which would finish again.
	if _is_finishing:
		return
	_is_finishing = true
	var failures: Array[String] = [failure]
	if not _game.options.stats.is_empty():
		failures.append(_save_stats(_game.options.stats))
	if not _game.options.capture.is_empty():
		failures.append(_save_capture(_game.options.capture))
	if not _game.options.screenshot.is_empty():
		failures.append(await save_picture(get_viewport(), _game.options.screenshot))
	var report: String = "\n".join(failures).strip_edges()
	if not report.is_empty():
		printerr(report)
	if _scratch != null:
		# Freeing it waits for the world's last save, which must not find the folder gone.
		_game.server.queue_free()
	get_tree().quit(0 if report.is_empty() else 1)
