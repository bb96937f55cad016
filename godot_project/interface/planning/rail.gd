class_name Rail
extends PanelContainer
## A button for each family of tools that the server has.

signal family_pressed(family: String)

const TILE: PackedScene = preload("tile.tscn")

var _current: String

@onready var _families: VBoxContainer = %Families


func display(families: Array[String], current: String) -> void:
	_current = current
	var entries: Array[Dictionary] = []
	for family: String in families:
		entries.append({"name": family})
	Rows.show(_families, TILE, entries, "name", _display_family)


## Null for a family that the server does not have.
func button(family: String) -> Button:
	return Rows.find(_families, family)


func take_focus() -> void:
	if button(_current) != null:
		button(_current).grab_focus()


func _display_family(tile: Button, family: Dictionary) -> void:
	if tile.text.is_empty():
		tile.theme_type_variation = &"Family"
		tile.text = family.name
		tile.icon = Icons.FAMILIES[family.name]
		tile.pressed.connect(family_pressed.emit.bind(family.name))
	tile.set_pressed_no_signal(family.name == _current)
