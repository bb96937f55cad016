class_name Shortcuts
extends Node
## The screenshot, fullscreen and mute keys.

const SCREENSHOTS: String = "user://screenshots"

var _settings: OverseerSettings
var _menu: Menu
## The workers' task that is writing a picture, or less than zero.
var _task: int = -1
var _is_capturing: bool = false


func _init(settings: OverseerSettings, menu: Menu) -> void:
	_settings = settings
	_menu = menu


func _input(event: InputEvent) -> void:
	if not event.is_pressed() or _settings.is_listening:
		return
	var is_taken: bool = OverseerInputFocus.is_taken(get_tree())
	# What types a letter, or works a menu, belongs to whatever has the input.
	if is_taken and (event is not InputEventKey or event.unicode != 0):
		return
	if event.is_action_pressed("screenshot"):
		_take_screenshot()
	elif event.is_action_pressed("fullscreen"):
		_settings.set_value("fullscreen", not _settings.value("fullscreen"))
	elif event.is_action_pressed("mute") and not is_taken:
		_settings.set_value("mute", not _settings.value("mute"))
		_menu.announce(tr("Sound off") if _settings.value("mute") else tr("Sound on"))
	else:
		return
	get_viewport().set_input_as_handled()


func _exit_tree() -> void:
	_finish_writing()


func _take_screenshot() -> void:
	if not _is_capturing:
		_is_capturing = true
		_menu.announce("")
		RenderingServer.frame_post_draw.connect(_capture, CONNECT_ONE_SHOT)


func _capture() -> void:
	var picture: Image = get_viewport().get_texture().get_image()
	var time: String = Time.get_datetime_string_from_system().replace("T", "_").replace(":", "-")
	var file: String = SCREENSHOTS.path_join("%s_%d.png" % [time, Engine.get_process_frames()])
	# Compressing it takes many frames' time.
	_task = WorkerThreadPool.add_task(_write.bind(picture, ProjectSettings.globalize_path(file)))


func _write(picture: Image, file: String) -> void:
	var error: Error = DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	_on_written.call_deferred(file, picture.save_png(file) if error == OK else error)


func _finish_writing() -> void:
	if _task >= 0:
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = -1


func _on_written(file: String, error: Error) -> void:
	_finish_writing()
	_is_capturing = false
	var failure: String = tr("Cannot save %s: %s.") % [file, error_string(error)]
	_menu.announce(tr("Saved %s") % file if error == OK else failure)
