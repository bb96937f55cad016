class_name OverseerVrLobby
extends CanvasLayer
## The VR panel's background screen. It lies behind the forms and the planning interface.

signal menu_pressed

var _session: GoannaSession
var _view: OverseerView
var _first_person: OverseerFirstPerson

@onready var _page: Control = %Page
@onready var _line: LineEdit = %Line
@onready var _heard: Label = %Heard


func _enter_tree() -> void:
	OverseerTheme.apply_to_layer(self)


func start(session: GoannaSession, view: OverseerView, first_person: OverseerFirstPerson) -> void:
	_session = session
	_view = view
	_first_person = first_person
	view.opened.connect(_page.hide)
	view.closed.connect(_page.show.unbind(1))
	session.chat_received.connect(_on_chat_received)


func _on_chat_received(text: String) -> void:
	_heard.text = text.left(400)


func _on_overseer_pressed() -> void:
	if _view is OverseerPlanning:
		_view.opener.open()
	else:
		_session.send_chat("/overseer")


func _on_inventory_pressed() -> void:
	if _first_person != null:
		_first_person.forms.view.open_inventory()


func _on_menu_pressed() -> void:
	menu_pressed.emit()


func _send() -> void:
	if not _line.text.is_empty():
		_session.send_chat(_line.text)
	_line.clear()
