class_name Settings
extends Node
## The player's text size and controls, kept in a file; and which device they are using.

signal changed

const THEME: String = "res://interface/theme.tres"
const MAX_FILE_BYTES: int = 65536
const MAX_BINDINGS: int = 4
## A stick that is pushed less than this is only drifting.
const PUSHED: float = 0.6

var text_scale: float = 1.0
## Whether the player has been through the guide, or skipped it.
var is_guided: bool = false
var device: Bindings.Device = Bindings.Device.KEYS

var _path: String = ""
## The encoded bindings of the actions that the player has changed.
var _remapped: Dictionary[String, Array] = {}
var _unscaled: Theme = ResourceLoader.load(THEME, "", ResourceLoader.CACHE_MODE_IGNORE)


func _input(event: InputEvent) -> void:
	var before: Bindings.Device = device
	if event is InputEventJoypadMotion and absf(event.axis_value) < PUSHED:
		return
	if Bindings.is_pad(event):
		device = Bindings.Device.PAD
	elif event is InputEventScreenTouch:
		device = Bindings.Device.TOUCH
	elif event.is_pressed() and event.device != InputEvent.DEVICE_ID_EMULATION:
		device = Bindings.Device.KEYS
	if device != before:
		changed.emit()


## Reads the file, skipping whatever is wrong in it. With no path, nothing is read or saved.
func use_file(path: String) -> void:
	_path = path
	var saved: Dictionary = _read()
	is_guided = is_same(saved.get("guided"), true)
	_remapped = {}
	InputMap.load_from_project_settings()
	var controls: Variant = saved.get("controls")
	for action: String in Bindings.ACTIONS:
		if controls is Dictionary and controls.get(action) is Array:
			_bind(action, controls[action].slice(0, MAX_BINDINGS))
	_scale_text(saved.text_scale if saved.get("text_scale") is float else 1.0)
	changed.emit()


func set_text_scale(factor: float) -> void:
	_scale_text(factor)
	_save()


func set_guided(on: bool) -> void:
	is_guided = on
	_save()


## Replaces an action's key, its mouse button or its controller button, whichever `event` is. An
## action that had this binding gets the old one in exchange.
func rebind(action: String, event: InputEvent) -> void:
	var code: Array = Bindings.encode(event)
	var is_replaced: Callable = func(old: Array) -> bool:
		return (
			Bindings.is_pad(Bindings.decode(old)) if Bindings.is_pad(event) else old[0] == code[0]
		)
	var replaced: Array = _codes_of(action).filter(is_replaced)
	for other: String in Bindings.ACTIONS:
		var codes: Array = _codes_of(other)
		if other == action:
			_bind(
				action, [code] + codes.filter(func(old: Array) -> bool: return old not in replaced)
			)
		elif code in codes:
			codes.erase(code)
			_bind(other, replaced + codes)
	_save()


func reset_controls() -> void:
	_remapped = {}
	InputMap.load_from_project_settings()
	_save()


func _codes_of(action: String) -> Array:
	return InputMap.action_get_events(action).map(Bindings.encode)


func _bind(action: String, codes: Array) -> void:
	InputMap.action_erase_events(action)
	for code: Variant in codes:
		var event: InputEvent = Bindings.decode(code)
		if event != null:
			InputMap.action_add_event(action, event)
	_remapped[action] = _codes_of(action)


## Only text and icons grow. Scaling the whole window would blur the map.
func _scale_text(factor: float) -> void:
	factor = clampf(factor, 1.0, 2.0)
	if factor == text_scale:
		return
	text_scale = factor
	var scaled: Theme = Theme.new()
	for type: String in _unscaled.get_type_list():
		if _unscaled.get_font_size_list(type).has("font_size"):
			var points: int = _unscaled.get_font_size("font_size", type)
			scaled.set_font_size("font_size", type, roundi(points * factor))
		if _unscaled.has_constant("icon_max_width", type):
			var width: int = _unscaled.get_constant("icon_max_width", type)
			scaled.set_constant("icon_max_width", type, roundi(width * factor))
	var theme: Theme = ThemeDB.get_project_theme()
	theme.default_base_scale = factor
	theme.default_font_size = roundi(_unscaled.default_font_size * factor)
	theme.merge_with(scaled)


func _read() -> Dictionary:
	var file: FileAccess = FileAccess.open(_path, FileAccess.READ) if _path else null
	if file == null:
		return {}
	var json: JSON = JSON.new()
	if file.get_length() <= MAX_FILE_BYTES and json.parse(file.get_as_text()) == OK:
		if json.data is Dictionary:
			return json.data
	printerr("%s holds no settings, so the defaults are in use." % _path)
	return {}


func _save() -> void:
	changed.emit()
	if _path.is_empty():
		return
	var file: FileAccess = FileAccess.open(_path, FileAccess.WRITE)
	if file == null:
		printerr("Cannot save %s: %s." % [_path, error_string(FileAccess.get_open_error())])
		return
	var saved: Dictionary = {"text_scale": text_scale, "guided": is_guided, "controls": _remapped}
	file.store_line(JSON.stringify(saved, "\t"))
