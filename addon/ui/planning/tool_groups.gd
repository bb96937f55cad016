class_name OverseerToolGroups
extends PanelContainer
## A button for each family of tools that the server has.

signal family_pressed(family: String)

const TILE: PackedScene = preload("tool_button.tscn")

## With none, the nearest is used.
@export var view: OverseerView
## The panel that shows the chosen family. With none, a button only chooses its family's first tool.
@export var tools: OverseerToolPanel

var _current: String

@onready var _families: VBoxContainer = %Families


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	if tools == null:
		tools = OverseerLookup.find(self, OverseerToolPanel)
	if tools != null:
		tools.families_changed.connect(_display)
	else:
		view.changed.connect(_follow_view)
	_follow_view()


func _display(families: Array[String], current: String) -> void:
	_current = current
	var entries: Array[Dictionary] = []
	for family: String in families:
		entries.append({"name": family})
	OverseerRows.show(_families, TILE, entries, "name", _display_family)


## Null for a family that the server does not have.
func button(family: String) -> Button:
	return OverseerRows.find(_families, family)


func take_focus() -> void:
	if button(_current) != null:
		button(_current).grab_focus()


func _display_family(tile: Button, family: Dictionary) -> void:
	if tile.text.is_empty():
		tile.theme_type_variation = &"Family"
		tile.auto_translate_mode = AUTO_TRANSLATE_MODE_ALWAYS
		tile.text = family.name
		tile.icon = OverseerIcons.FAMILIES[family.name]
		tile.pressed.connect(_on_pressed.bind(family.name))
	tile.set_pressed_no_signal(family.name == _current)


func _follow_view() -> void:
	var families: Array[String] = []
	var current: String = "Select"
	for tool: Dictionary in view.get_tools():
		if tool.family not in families:
			families.append(tool.family)
		if tool.id == view.get_tool():
			current = tool.family
	_display(families, current)


func _on_pressed(family: String) -> void:
	family_pressed.emit(family)
	if tools != null:
		return tools.open_family(family)
	for tool: Dictionary in view.get_tools():
		if tool.family == family and not tool.disabled:
			view.select_tool(tool.id)
			break
	_follow_view()
