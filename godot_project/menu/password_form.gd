class_name PasswordForm
extends VBoxContainer
## Changes the player's password on a server, which confirms it in the chat.

signal changed(password: String)
signal closed

var _session: GoannaSession
## The new password, while the server checks the old one.
var _offered: String = ""

@onready var _old: OverseerTextField = %Old
@onready var _new: OverseerTextField = %New
@onready var _again: OverseerTextField = %Again
@onready var _error: Label = %Error
@onready var _submit: Button = %Submit


func start(session: GoannaSession) -> void:
	_session = session
	session.password_answered.connect(_on_answered)
	session.state_changed.connect(_offer.bind("").unbind(1))
	hidden.connect(_clear)


func open() -> void:
	OverseerRows.put(_error, "")
	show()
	_old.grab_focus()


func _clear() -> void:
	for field: OverseerTextField in [_old, _new, _again]:
		field.clear()


func _offer(password: String) -> void:
	_offered = password
	_submit.disabled = not password.is_empty()


func _refuse(field: OverseerTextField, reason: String) -> void:
	OverseerRows.put(_error, reason)
	if is_visible_in_tree():
		field.grab_focus()
		field.select_all()


func _on_submitted() -> void:
	if _new.text.is_empty():
		_refuse(_new, tr("Type a new password."))
	elif _new.text != _again.text:
		_refuse(_again, tr("The new password was typed differently the second time."))
	elif _offered.is_empty() and _session.change_password(_old.text, _new.text):
		_offer(_new.text)


func _on_answered(is_accepted: bool) -> void:
	var password: String = _offered
	_offer("")
	if password.is_empty():
		return
	if is_accepted:
		changed.emit(password)
	else:
		_refuse(_old, tr("That is not your present password, so nothing has changed."))


func _on_back_pressed() -> void:
	closed.emit()
