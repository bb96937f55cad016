class_name RemovalPage
extends VBoxContainer
## Says what removing Overseer from a world does, and does it.

signal closed

var _folder: String

@onready var _server: LuantiLocalServer = %Server
@onready var _title: Label = %Title
@onready var _terms: Control = %Terms
@onready var _error: Label = %Error
@onready var _progress: ProgressBar = %Progress
@onready var _back: Button = %Back
@onready var _remove: Button = %Remove


## Opens on one of [method LuantiLocalWorlds.list_worlds], or on the removal that is still under
## way.
func open(world: Dictionary) -> void:
	if not _server.is_running():
		_folder = world.folder
		_title.text = tr("Remove Overseer from %s?") % world.name
		_show_state("")
	_back.grab_focus()


func _show_state(error: String) -> void:
	OverseerRows.put(_error, error)
	_terms.visible = error.is_empty()
	_progress.visible = _server.is_running()
	_remove.disabled = _server.is_running()


func _on_remove_pressed() -> void:
	_server.remove_overseer(_folder)
	_show_state("")


func _on_server_stopped() -> void:
	if is_visible_in_tree():
		closed.emit()


func _on_server_failed(reason: String, _cause: String, _log_file: String) -> void:
	printerr(reason)
	_show_state(reason)


func _on_back_pressed() -> void:
	closed.emit()
