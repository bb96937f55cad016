class_name ServersPage
extends VBoxContainer
## Asks which server to join or register on and as whom, and lists the recent ones.

signal chosen(destination: Destination)

const ROW: PackedScene = preload("res://addons/overseer/ui/parts/list_entry.tscn")
const SERVER: Texture2D = preload("res://addons/overseer/ui/icons/server.svg")
const BIN: Texture2D = preload("res://addons/overseer/ui/icons/bin.svg")
# TRANSLATE
const NAME_RULE: String = "A name has 1 to 20 characters, from a-z, A-Z, 0-9, - and _."

var _settings: OverseerSettings
var _name_pattern: RegEx = RegEx.create_from_string("^[a-zA-Z0-9_-]{1,20}$")

@onready var _address: OverseerTextField = %Address
@onready var _port: OverseerTextField = %Port
@onready var _name: OverseerTextField = %Name
@onready var _password: OverseerTextField = %Password
@onready var _is_new: CheckBox = %IsNew
@onready var _again_column: Control = %AgainColumn
@onready var _again: OverseerTextField = %Again
@onready var _join: Button = %Join
@onready var _recent: Control = %Recent
@onready var _rows: VBoxContainer = %Rows
@onready var _error: Label = %Error


func start(settings: OverseerSettings) -> void:
	_settings = settings
	settings.changed.connect(_refresh)
	visibility_changed.connect(_refresh)


## Begins with the latest server, unless something is typed already.
func take_focus() -> void:
	if _address.text.is_empty() and not _settings.servers.is_empty():
		var latest: Dictionary = _settings.servers[0]
		fill(latest.address, latest.port, latest.name)
	else:
		_address.grab_focus()


## Fills in everything but the password, which is never kept.
func fill(address: String, port: int, player_name: String, is_new: bool = false) -> void:
	_address.text = address
	_port.text = str(port)
	_name.text = player_name
	_password.clear()
	_again.clear()
	_is_new.button_pressed = is_new
	OverseerRows.put(_error, "")
	_password.grab_focus()


func _refresh() -> void:
	if not visible:
		return
	var entries: Array[Dictionary] = []
	for server: Dictionary in _settings.servers:
		entries.append({"key": str(server), "server": server})
	OverseerRows.show(_rows, ROW, entries, "key", _display)
	_recent.visible = not entries.is_empty()


func _display(row: OverseerListEntry, entry: Dictionary) -> void:
	var server: Dictionary = entry.server
	var title: String = Destination.written(server.address, server.port)
	row.display(title, tr("as %s") % server.name, SERVER)
	row.on_pressed(fill.bind(server.address, server.port, server.name))
	row.offer(tr("Forget %s") % title, BIN, _forget.bind(server))


func _forget(server: Dictionary) -> void:
	_address.grab_focus()
	_settings.forget_server(server)


func _refuse(field: OverseerTextField, reason: String) -> void:
	OverseerRows.put(_error, reason)
	field.grab_focus()


func _on_reveal_toggled(is_revealed: bool) -> void:
	_password.secret = not is_revealed
	_again.secret = not is_revealed


func _on_is_new_toggled(is_new: bool) -> void:
	_again_column.visible = is_new
	_again.clear()
	_join.text = tr("Register") if is_new else tr("Join")
	OverseerRows.put(_error, "")


func _on_password_submitted() -> void:
	if _is_new.button_pressed:
		_again.grab_focus()
	else:
		_on_submitted()


func _on_submitted() -> void:
	var parsed: Dictionary = LuantiServerAddress.parse(_address.text, _port.text)
	var player_name: String = _name.text.strip_edges()
	var is_new: bool = _is_new.button_pressed
	if "error" in parsed:
		_refuse(_address, parsed.error)
	elif _name_pattern.search(player_name) == null:
		_refuse(_name, tr(NAME_RULE))
	elif is_new and _password.text.is_empty():
		_refuse(_password, tr("Choose a password. Without one, anyone could play as you."))
	elif is_new and _password.text != _again.text:
		_refuse(_again, tr("The password was typed differently the second time."))
		_again.select_all()
	else:
		var destination: Destination = Destination.new()
		destination.address = parsed.host
		destination.port = parsed.port
		destination.title = Destination.written(parsed.host, parsed.port)
		destination.player_name = player_name
		destination.password = _password.text
		destination.access = Destination.Access.REGISTER if is_new else Destination.Access.LOG_IN
		destination.is_remembered = true
		_password.clear()
		_again.clear()
		chosen.emit(destination)
