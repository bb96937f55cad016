class_name VrLobby
extends CanvasLayer
## What the panel has in place of first-person play, beneath the forms and the planning interface.

var _game: Game

@onready var _page: Control = %Page
@onready var _line: LineEdit = %Line
@onready var _heard: Label = %Heard


func start(game: Game) -> void:
	_game = game
	game.view.opened.connect(_page.hide)
	game.view.closed.connect(_page.show.unbind(1))
	game.session.chat_received.connect(_on_chat_received)


func _on_chat_received(text: String) -> void:
	_heard.text = text.left(400)


func _on_overseer_pressed() -> void:
	_game.opener.open()


func _on_inventory_pressed() -> void:
	_game.forms.view.open_inventory()


func _on_menu_pressed() -> void:
	_game.vr.toggle_menu()


func _send() -> void:
	if not _line.text.is_empty():
		_game.session.send_chat(_line.text)
	_line.clear()
