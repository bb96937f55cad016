class_name Footer
extends PanelContainer
## The controls that matter now, the legend, and the toggles of the overlays.

## In pixels at 100% text. A narrower footer has icons without words, and a shorter legend.
const ROOM_FOR_WORDS: float = 900.0
const ROOM_FOR_REACH: float = 100.0

var _view: OverseerView

@onready var _keys: KeyHints = %Keys
@onready var _orders: Container = %Orders
@onready var _overlays: Strip = %Overlays
@onready var _toggles: Dictionary[String, Button] = {
	"rooms": %Rooms, "miasma": %Miasma, "traffic": %Traffic, "reach": %Reach
}


func start(view: OverseerView, settings: Settings) -> void:
	_view = view
	_keys.start(view, settings)


## Brings everything up to date. The overlays' legend takes a second line, if there `is_room`.
func fit(width: float, is_room: bool) -> void:
	var has_words: bool = width >= ROOM_FOR_WORDS + (ROOM_FOR_REACH if _view.is_tiled() else 0.0)
	var signs: Array = []
	for overlay: String in _toggles:
		var toggle: Button = _toggles[overlay]
		toggle.text = toggle.accessibility_name if has_words else ""
		toggle.set_pressed_no_signal(_view.is_overlay_shown(overlay))
		if toggle.button_pressed:
			signs += Legend.BY_OVERLAY[overlay]
	_toggles.reach.visible = _view.is_tiled()
	if _view.get_tool() == "blueprint:stamp":
		signs += Legend.GHOST
	signs += Array(_view.get_signs())
	Legend.show(_orders, (["unexplored"] if has_words else []) + Legend.ORDERS)
	Legend.show(_overlays, signs)
	_overlays.visible = is_room and not signs.is_empty()


func _on_toggled(on: bool, overlay: String) -> void:
	_view.set_overlay_shown(overlay, on)
