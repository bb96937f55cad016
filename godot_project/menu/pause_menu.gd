class_name PauseMenu
extends ColorRect
## What Escape brings up in first person. The world goes on behind it.

signal overseer_wanted
signal settings_wanted
signal leave_wanted
signal quit_wanted

## Where we are playing.
var destination: Destination
var cavalier: CavalierView

@onready var password_form: PasswordForm = %PasswordForm
@onready var _title: Label = %Title
@onready var _commands: Control = %Commands
@onready var _resume: Button = %Resume
@onready var _view: Button = %View
@onready var _password: Button = %Password
@onready var _leave: Button = %Leave


func _unhandled_input(event: InputEvent) -> void:
	if not visible:
		return
	get_viewport().set_input_as_handled()
	if event.is_action_pressed("ui_cancel") or event.is_action_pressed("pause"):
		if password_form.visible:
			open()
		else:
			hide()


func start(session: GoannaSession) -> void:
	password_form.start(session)


func open() -> void:
	_title.text = destination.title
	# A local world's password is its key, which the menu could not use once it was changed.
	_password.visible = not destination.is_local()
	_leave.text = tr("Save and leave to menu") if destination.is_local() else tr("Leave to menu")
	_view.text = tr("First person") if cavalier.active else tr("Cavalier view")
	password_form.hide()
	_commands.show()
	show()
	_resume.grab_focus()


func _on_view_pressed() -> void:
	hide()
	cavalier.toggle()


func _on_overseer_pressed() -> void:
	hide()
	overseer_wanted.emit()


func _on_settings_pressed() -> void:
	settings_wanted.emit()


func _on_password_pressed() -> void:
	_commands.hide()
	password_form.open()


func _on_password_changed(password: String) -> void:
	destination.password = password
	hide()


func _on_leave_pressed() -> void:
	leave_wanted.emit()


func _on_quit_pressed() -> void:
	quit_wanted.emit()
