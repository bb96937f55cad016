class_name OverseerTableRow
extends PanelContainer
## One row of a mod's table.

signal chosen

## In a table of more columns than this, the first is a name and the others are short.
const FEW_COLUMNS: int = 3
const NAME_STRETCH: float = 2.2
## Wrapped text has found its height after this many frames.
const SETTLING_FRAMES: int = 3

## A heading is dimmer, and never takes a second line.
@export var is_heading: bool = false

var _view: OverseerView
var _cell: Variant
var _first_frame: int = Engine.get_process_frames()

@onready var cells: Container = %Cells
@onready var locate: Button = %Locate
@onready var choose: Button = %Choose
@onready var _item: TextureRect = %Item


## Every row leaves room for what any has, so that the columns line up. `room` has the bools
## `cell`, `item` and `key`.
func display(row: Dictionary, view: OverseerView, room: Dictionary) -> void:
	_view = view
	_cell = row.get("cell")
	_offer(locate, room.cell, _cell != null)
	_offer(choose, room.key, not row.get("key", "").is_empty())
	var item: String = row.get("item", "")
	_item.visible = room.item
	_item.texture = null if item.is_empty() else view.get_item_icon(item)
	while cells.get_child_count() < row.cells.size():
		var label: Label = Label.new()
		label.theme_type_variation = &"CellHint" if is_heading else &"Cell"
		label.size_flags_horizontal = SIZE_EXPAND_FILL
		label.size_flags_vertical = SIZE_FILL
		label.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
		label.mouse_filter = MOUSE_FILTER_PASS
		if is_heading:
			label.text_overrun_behavior = TextServer.OVERRUN_TRIM_CHAR
		else:
			label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		cells.add_child(label)
	for index: int in cells.get_child_count():
		var label: Label = cells.get_child(index)
		var is_name: bool = index == 0 and row.cells.size() > FEW_COLUMNS
		label.size_flags_stretch_ratio = NAME_STRETCH if is_name else 1.0
		label.visible = index < row.cells.size()
		label.text = row.cells[index] if label.visible else ""
		label.tooltip_text = label.text


## While that is on, longer text is cut off instead of pushing the rows below down.
func keep_height(is_kept: bool) -> void:
	is_kept = is_kept and Engine.get_process_frames() > _first_frame + SETTLING_FRAMES
	custom_minimum_size.y = size.y if is_kept else 0.0
	for label: Label in cells.get_children():
		label.clip_text = is_kept


func _offer(button: Button, has_room: bool, applies: bool) -> void:
	button.visible = has_room
	button.disabled = not applies
	button.self_modulate.a = 1.0 if applies else 0.0


func _on_locate_pressed() -> void:
	_view.locate(_cell)


func _on_choose_pressed() -> void:
	chosen.emit()
