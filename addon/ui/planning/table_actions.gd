class_name OverseerTableActions
extends PanelContainer
## The buttons for one row of a mod's table, and the field for what they need typed.

const BUTTON: PackedScene = preload("table_action.tscn")

## That of the row. It is empty while none is chosen.
var key: String = ""

var _view: OverseerView
var _table: Dictionary = {}
var _is_awaiting_reply: bool = false

@onready var field: LineEdit = %Field
@onready var buttons: Container = %Buttons
@onready var _subject: Label = %Subject


func start(view: OverseerView) -> void:
	_view = view
	view.replied.connect(_on_replied)


func open(table: Dictionary, row: Dictionary) -> void:
	_table = table
	key = row.key
	_subject.text = row.cells[0] if row.cells else ""
	field.clear()
	field.placeholder_text = table.prompt
	field.accessibility_name = table.prompt
	field.visible = not table.prompt.is_empty()
	var actions: Array[Dictionary] = table.actions
	OverseerRows.show(buttons, BUTTON, actions, "id", _display)
	show()
	if field.visible:
		field.grab_focus()


func close() -> void:
	key = ""
	hide()


func _display(button: Button, action: Dictionary) -> void:
	if button.pressed.get_connections().is_empty():
		button.pressed.connect(_act.bind(action.id))
	button.text = action.title


func _act(action: String) -> void:
	_is_awaiting_reply = _view.act_on_table_row(_table.id, action, key, field.text)


func _on_text_submitted() -> void:
	_act(_table.actions[0].id)


## After a refusal, what was typed stays to be corrected.
func _on_replied(ok: bool, _reason: String) -> void:
	if ok and _is_awaiting_reply:
		close()
	_is_awaiting_reply = false
