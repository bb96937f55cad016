class_name OverseerTableRow
extends PanelContainer
## One row of a mod's table, in columns of equal width.

## The theme type variation of its labels.
@export var label_style: StringName

var _view: OverseerView
var _cell: Variant

@onready var cells: Container = %Cells
@onready var locate: Button = %Locate


## Every row leaves room for the button if the table `has_places`, so that the columns line up.
func display(row: Dictionary, view: OverseerView, has_places: bool) -> void:
	_view = view
	_cell = row.get("cell")
	locate.visible = has_places
	locate.disabled = _cell == null
	locate.self_modulate.a = 0.0 if _cell == null else 1.0
	while cells.get_child_count() < row.cells.size():
		var label: Label = Label.new()
		label.theme_type_variation = label_style
		label.size_flags_horizontal = SIZE_EXPAND_FILL
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		cells.add_child(label)
	for index: int in cells.get_child_count():
		var label: Label = cells.get_child(index)
		label.visible = index < row.cells.size()
		label.text = row.cells[index] if label.visible else ""


func _on_locate_pressed() -> void:
	_view.locate(_cell)
