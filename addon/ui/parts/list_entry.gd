class_name OverseerListEntry
extends HBoxContainer
## A line of a list: a large button with a picture and two lines of text, and a small one beside it.

var _action: Callable
var _side_action: Callable

@onready var button: Button = %Button
@onready var side: Button = %Side
@onready var _picture: OverseerIconRect = %Picture
@onready var _title: Label = %Title
@onready var _detail: Label = %Detail


func display(title: String, detail: String, picture: Texture2D = null) -> void:
	_title.text = title
	OverseerRows.put(_detail, detail)
	_picture.texture = picture
	_picture.visible = picture != null
	button.accessibility_name = "%s, %s" % [title, detail]
	button.tooltip_text = "%s\n%s" % [title, detail]


func on_pressed(action: Callable) -> void:
	_action = action


## Shows the small button.
func offer(label: String, icon: Texture2D, action: Callable) -> void:
	_side_action = action
	side.icon = icon
	side.accessibility_name = label
	side.tooltip_text = label
	side.show()


func _on_pressed() -> void:
	_action.call()


func _on_side_pressed() -> void:
	_side_action.call()
