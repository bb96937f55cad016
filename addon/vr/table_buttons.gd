class_name OverseerVrTableButtons
extends ScrollContainer
## The table's own buttons, where the desktop has its map.

var _vr: OverseerVr

@onready var _follow: Button = %Follow
@onready var _life_size: Button = %LifeSize
@onready var _switches: Dictionary[String, Button] = {
	"vr_seated": %Seated,
	"vr_left_handed": %LeftHanded,
	"vr_holds_panel": %HoldsPanel,
	"vr_hints": %Hints,
}


func start(vr: OverseerVr) -> void:
	_vr = vr
	for key: String in _switches:
		_switches[key].auto_translate_mode = AUTO_TRANSLATE_MODE_ALWAYS
		_switches[key].text = OverseerSettingDefinitions.ALL[key].title
		_switches[key].toggled.connect(func(on: bool) -> void: vr.settings.set_value(key, on))
	vr.settings.changed.connect(_show_settings)
	_show_settings()


## The controllers change these too.
func refresh() -> void:
	_follow.set_pressed_no_signal(_vr.rig.is_following())
	_life_size.set_pressed_no_signal(_vr.is_life_size())


func _show_settings() -> void:
	for key: String in _switches:
		_switches[key].set_pressed_no_signal(_vr.settings.value(key))


func _on_follow_pressed() -> void:
	_vr.toggle_follow()


func _on_life_size_pressed() -> void:
	_vr.set_life_size(not _vr.is_life_size())


func _on_recentre_pressed() -> void:
	_vr.recentre()


func _on_menu_pressed() -> void:
	_vr.menu_toggled.emit()


func _on_desktop_pressed() -> void:
	_vr.headset.stop()
