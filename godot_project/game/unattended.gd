class_name Unattended
extends Node
## Ends a run that nobody watches: the demo, or `--quit-after` with its picture and counters.

var _game: Game


func _init(game: Game) -> void:
	_game = game


func _ready() -> void:
	_game.session.failed.connect(_finish)
	_game.server.failed.connect(_finish.unbind(2))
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


func _save_stats(path: String) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return "Cannot save %s: %s." % [path, error_string(FileAccess.get_open_error())]
	file.store_line(JSON.stringify(_game.session.get_stats(), "\t"))
	return ""


func _finish(failure: String) -> void:
	var failures: Array[String] = [failure]
	if not _game.options.stats.is_empty():
		failures.append(_save_stats(_game.options.stats))
	if not _game.options.screenshot.is_empty():
		failures.append(await save_picture(get_viewport(), _game.options.screenshot))
	var report: String = "\n".join(failures).strip_edges()
	if not report.is_empty():
		printerr(report)
	get_tree().quit(0 if report.is_empty() else 1)
