class_name OverseerOverlayBar
extends PanelContainer
## The controls that matter now, the legend, and the toggles of the overlays.
##
## Only the window's size decides its height, so that nothing above it moves.

const MOD_TOGGLE: PackedScene = preload("overlay_toggle.tscn")
## In pixels at 100% text. A narrower bar has icons without words, and a shorter legend.
const ROOM_FOR_WORDS: float = 900.0
## In a lower window, the legend has no row of its own.
const ROOM_FOR_LEGEND: float = 660.0
const ROOM_FOR_REACH: float = 170.0

## With none, the nearest is used.
@export var view: OverseerView

@onready var more: Button = %More
@onready var _mod_toggles: Container = %ModToggles
@onready var _mod_scroll: Control = %ModScroll
@onready var _legend: Control = %Legend
@onready var _row: Control = %Row
@onready var _keys: OverseerKeyHints = %Keys
@onready var _orders: Container = %Orders
@onready var _overlays: OverseerFitRow = %Overlays
@onready var _toggles: Dictionary[String, Button] = {
	"rooms": %Rooms, "miasma": %Miasma, "traffic": %Traffic, "reach": %Reach, "ore": %Ore
}


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	_keys.start(view, OverseerLookup.settings_for(self, view))
	OverseerRefreshQueue.watch(view, _refresh)
	view.resized.connect(_refresh)
	theme_changed.connect(_refresh)
	more.toggled.connect(_refresh.unbind(1))
	_refresh()


## The button of one of [method OverseerView.get_mod_overlays], or null. They show while
## [member more] is pressed.
func mod_toggle(id: String) -> Button:
	return OverseerRows.find(_mod_toggles, id)


func _refresh() -> void:
	var width: float = view.size.x / get_theme_default_base_scale()
	var has_words: bool = width >= ROOM_FOR_WORDS + (ROOM_FOR_REACH if view.is_tiled() else 0.0)
	var signs: Array = []
	if view.is_overlay_shown("rooms"):
		signs += OverseerLegend.signs_of_rooms(view.get_rooms())
	for overlay: String in _toggles:
		var toggle: Button = _toggles[overlay]
		toggle.text = toggle.accessibility_name if has_words else ""
		toggle.set_pressed_no_signal(view.is_overlay_shown(overlay))
		if toggle.button_pressed:
			signs += OverseerLegend.BY_OVERLAY[overlay]
	var from_mods: Array[Dictionary] = view.get_mod_overlays()
	more.visible = not from_mods.is_empty()
	_mod_scroll.visible = more.visible and more.button_pressed
	OverseerRows.show(_mod_toggles, MOD_TOGGLE, from_mods, "id", _display_mod_toggle)
	signs += from_mods.filter(func(it: Dictionary) -> bool: return view.is_overlay_shown(it.id))
	_toggles.reach.visible = view.is_tiled()
	_toggles.ore.visible = view.is_tiled()
	signs += Array(view.get_signs())
	if view.get_tool() == "blueprint:stamp":
		signs += OverseerLegend.GHOST
	OverseerLegend.show(_orders, (["unexplored"] if has_words else []) + OverseerLegend.ORDERS)
	OverseerLegend.show(_overlays, signs)
	_share_rows(not signs.is_empty())


## In one row, mods' toggles come before the overlays' legend, and that before the rest.
func _share_rows(has_signs: bool) -> void:
	var has_two: bool = view.size.y >= ROOM_FOR_LEGEND * get_theme_default_base_scale()
	var holder: Control = _row.get_parent() if has_two else _row
	if _legend.get_parent() != holder:
		_legend.reparent(holder, false)
		holder.move_child(_legend, 0 if has_two else 1)
	_legend.visible = has_two or not _mod_scroll.visible
	_legend.size_flags_horizontal = SIZE_EXPAND_FILL if has_signs else SIZE_FILL
	_overlays.visible = has_signs
	_orders.visible = has_two or not has_signs
	_keys.visible = _orders.visible and not _mod_scroll.visible


func _display_mod_toggle(toggle: Button, overlay: Dictionary) -> void:
	if toggle.icon == null:
		toggle.toggled.connect(_on_toggled.bind(overlay.id))
	toggle.text = overlay.title
	toggle.icon = OverseerLegend.picture_of(overlay)
	toggle.set_pressed_no_signal(view.is_overlay_shown(overlay.id))


func _on_toggled(on: bool, overlay: String) -> void:
	view.set_overlay_shown(overlay, on)
