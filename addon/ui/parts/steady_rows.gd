class_name OverseerSteadyRows
extends VBoxContainer
## Rows that keep their places while the pointer or the focus is on them.
##
## Meanwhile new entries go to the end, and one that has left stays, dimmed and with `gone` set.

## With more rows than this, they are put in order all the same.
const MAX_HELD: int = 1024
const GONE_OPACITY: float = 0.55

## The rows count as in use while the pointer or the focus is in this control.
@export var area: Control

var is_held: bool = false

var _shown: Array[Dictionary] = []
var _show_again: Callable


func _ready() -> void:
	set_process(is_held)


func _process(_delta: float) -> void:
	# Neither the pointer nor the focus has a signal for leaving a whole branch of the tree.
	if not _is_in_use():
		_show_again.call()


## As [method OverseerRows.show], for entries that each have an `id`.
func show_entries(scene: PackedScene, entries: Array[Dictionary], display: Callable) -> void:
	_show_again = show_entries.bind(scene, entries, display)
	is_held = _is_in_use() and not _shown.is_empty() and _shown.size() < MAX_HELD
	set_process(is_held)
	_shown = _in_shown_order(entries) if is_held else entries
	OverseerRows.show(self, scene, _shown, "id", _display.bind(display))


## Lets the next entries show in their own order, since the player has asked for other ones.
func release() -> void:
	_shown = []


func _display(row: Control, entry: Dictionary, display: Callable) -> void:
	row.modulate.a = GONE_OPACITY if "gone" in entry else 1.0
	display.call(row, entry)


func _in_shown_order(entries: Array[Dictionary]) -> Array[Dictionary]:
	var by_id: Dictionary[String, Dictionary] = {}
	for entry: Dictionary in _shown:
		by_id[entry.id] = entry.merged({"gone": true})
	for entry: Dictionary in entries:
		by_id[entry.id] = entry
	return by_id.values()


func _is_in_use() -> bool:
	if not is_visible_in_tree():
		return false
	var viewport: Viewport = get_viewport()
	for control: Control in [viewport.gui_get_hovered_control(), viewport.gui_get_focus_owner()]:
		if control != null and (control == area or area.is_ancestor_of(control)):
			return true
	return false
