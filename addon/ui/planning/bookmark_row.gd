extends HBoxContainer
## One bookmark: a button that goes there, and its name.

var _places: OverseerPlaces
var _index: int

@onready var _go: Button = %Go
@onready var _name: LineEdit = %Name


func display(places: OverseerPlaces, index: int) -> void:
	_places = places
	_index = index
	var action: String = "planning_bookmark_%d" % (index + 1)
	var key: String = ""
	if InputMap.has_action(action):
		key = OverseerBindings.first(action, OverseerBindings.Device.KEYS, [])
	_go.text = key if key else str(index + 1)
	_go.accessibility_name = tr("Go to bookmark %d") % (index + 1)
	_go.tooltip_text = _go.accessibility_name
	_name.max_length = OverseerPlaces.MAX_NAME_CHARACTERS
	_name.text = places.bookmarks[index].name


func _on_go_pressed() -> void:
	_places.go_to(_index)


func _on_name_changed(text: String) -> void:
	_places.rename(_index, text)


func _on_delete_pressed() -> void:
	_places.delete(_index)
