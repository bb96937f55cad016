class_name OverseerSettingRow
extends HBoxContainer
## One of the settings in [OverseerSettingDefinitions], as buttons or as a slider.

var _settings: OverseerSettings
var _key: String

@onready var choice: OverseerChoiceButtons = %Choice
@onready var slider: HSlider = %Slider
@onready var _title: Label = %Title
@onready var _sliding: Control = %Sliding
@onready var _amount: Label = %Amount


func display(settings: OverseerSettings, key: String) -> void:
	_settings = settings
	_key = key
	var entry: Dictionary = OverseerSettingDefinitions.ALL[key]
	var value: Variant = settings.value(key)
	_title.text = tr(entry.title)
	_sliding.visible = "format" in entry
	choice.visible = not _sliding.visible
	if choice.visible:
		var choices: Dictionary = entry.get("choices", OverseerChoiceButtons.SWITCH)
		choice.display(_title.text, OverseerLanguage.labels(choices), value)
		return
	slider.accessibility_name = _title.text
	slider.set_block_signals(true)
	slider.min_value = entry.within[0]
	slider.max_value = entry.within[1]
	slider.step = entry.within[2]
	slider.value = value
	slider.set_block_signals(false)
	var amount: int = roundi(value * (100.0 if entry.format.ends_with("%") else 1.0))
	_amount.text = tr(entry.format) % amount


func _on_changed(value: Variant) -> void:
	_settings.set_value(_key, value)


## A slider has no ring of its own to show that it has the focus.
func _on_slider_drawn() -> void:
	if slider.has_focus():
		var ring: StyleBox = get_theme_stylebox("focus", "Button")
		slider.draw_style_box(ring, Rect2(Vector2.ZERO, slider.size).grow_individual(3, 0, 3, 0))
