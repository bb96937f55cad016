class_name OverseerChoiceButtons
extends HFlowContainer
## A few buttons, of which one is down.

signal chosen(value: Variant)

# TRANSLATE
const SWITCH: Dictionary = {false: "Off", true: "On"}

## Not all of its options may be showing it.
var value: Variant

var _labels: Dictionary = {}


## `labels` has the text for each value, and `what` names the question for a screen reader.
func display(what: String, labels: Dictionary, current: Variant) -> void:
	if labels != _labels:
		_labels = labels
		for old: Node in get_children():
			remove_child(old)
			old.queue_free()
		for option: Variant in labels:
			_add(option, "%s: %s" % [what, labels[option]])
	_show(current)


## The button of one value.
func button(option: Variant) -> Button:
	return get_child(_labels.keys().find(option))


func _add(option: Variant, spoken: String) -> void:
	var added: Button = Button.new()
	added.text = _labels[option]
	added.accessibility_name = spoken
	added.toggle_mode = true
	added.theme_type_variation = &"Binding"
	added.size_flags_horizontal = SIZE_EXPAND_FILL
	added.mouse_filter = MOUSE_FILTER_PASS
	added.pressed.connect(_on_pressed.bind(option))
	add_child(added)


func _show(current: Variant) -> void:
	value = current
	for option: Variant in _labels:
		button(option).set_pressed_no_signal(is_same(option, current))


func _on_pressed(option: Variant) -> void:
	_show(option)
	chosen.emit(option)
