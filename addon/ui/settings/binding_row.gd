class_name OverseerBindingRow
extends HBoxContainer
## One action, with its keys and its controller button.

signal pressed(button: Button, is_pad: bool)

@onready var _title: Label = %Title
@onready var _keys: Button = %Keys
@onready var _pad: Button = %Pad


func display(action: String) -> void:
	_title.text = tr(OverseerBindings.titles()[action])
	for button: Button in [_keys, _pad]:
		var device: OverseerBindings.Device = (
			OverseerBindings.Device.PAD if button == _pad else OverseerBindings.Device.KEYS
		)
		var names: PackedStringArray = OverseerBindings.names(action, device)
		button.text = tr("None") if names.is_empty() else ", ".join(names)
		button.accessibility_name = "%s: %s" % [_title.text, button.text]


func _on_pressed(is_pad: bool) -> void:
	pressed.emit(_pad if is_pad else _keys, is_pad)
