class_name Menu
extends CanvasLayer
## The front menu, the pause menu and the settings behind both.

signal chosen(destination: Destination)
signal overseer_wanted
signal leave_wanted

var _session: GoannaSession
var _settings: OverseerSettings
## What the settings were opened from, and the control that opened them.
var _beneath: Control
var _opener: Control

@onready var front: Front = %Front
@onready var pause: PauseMenu = %Pause
@onready var dialog: OverseerSettingsDialog = %Dialog
@onready var _backdrop: TextureRect = %Backdrop
@onready var _painter: SubViewport = %Painter
@onready var _toast: Label = %Toast
@onready var _toast_time: Timer = %ToastTime


func _ready() -> void:
	_backdrop.texture = _painter.get_texture()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("pause") and not OverseerInputFocus.is_taken(get_tree()):
		if _session.get_state() == GoannaSession.STATE_PLAYING:
			get_viewport().set_input_as_handled()
			pause.open()


## Call once, when the scene is ready.
func start(session: GoannaSession, settings: OverseerSettings) -> void:
	_session = session
	_settings = settings
	settings.save_failed.connect(announce)
	dialog.start(settings)
	front.servers.start(settings)
	pause.start(session)


## Shows the front menu, ready to go back to `last` if there is one.
func open(last: Destination) -> void:
	show_backdrop()
	front.open(last)


## Hides the world and every menu.
func show_backdrop() -> void:
	dialog.hide()
	front.hide()
	pause.hide()
	_backdrop.show()
	get_viewport().disable_3d = true


## Gets out of the way of a world that has let us in.
func enter(destination: Destination) -> void:
	_backdrop.hide()
	pause.destination = destination
	if destination.is_remembered:
		_settings.remember_server(destination.address, destination.port, destination.player_name)


func close_pause() -> void:
	if _beneath == pause:
		dialog.hide()
	pause.hide()


## Shows a line for a moment.
func announce(text: String, seconds: float = 4.0) -> void:
	OverseerRows.put(_toast, text)
	_toast_time.start(seconds)


func _open_settings() -> void:
	_opener = get_viewport().gui_get_focus_owner()
	_beneath = pause if pause.visible else front
	_beneath.hide()
	dialog.show()


func _on_dialog_hidden() -> void:
	if _beneath != null:
		_beneath.show()
		_beneath = null
		if _opener != null:
			_opener.grab_focus()


func _on_chosen(destination: Destination) -> void:
	chosen.emit(destination)


func _on_overseer_wanted() -> void:
	overseer_wanted.emit()


func _on_leave_wanted() -> void:
	leave_wanted.emit()


## Freeing the scene has a local server save its world.
func _quit() -> void:
	get_tree().quit()
