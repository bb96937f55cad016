class_name OverseerSettings
extends Node
## What the player has chosen, kept in a file; and which device they are using.

signal changed
signal save_failed(reason: String)

const MAX_PACKS: int = 32
const MAX_SERVERS: int = 20
const MAX_LESSONS: int = 32
## A stick that is pushed less than this is only drifting.
const PUSHED: float = 0.6

var text_scale: float:
	get:
		return value("text_scale")
## Whether the player has been through the guide, or skipped it.
var is_guided: bool = false
## The ids of the guide's lessons that the player has done or skipped.
var finished_lessons: PackedStringArray = []
## Folders, the first foremost.
var texture_packs: PackedStringArray = []
## The `address`, `port` and player's `name` of each recent server, the latest first.
var servers: Array[Dictionary] = []
var device: OverseerBindings.Device = OverseerBindings.Device.KEYS
## Whether the next press is to become a binding, and so must do nothing else.
var is_listening: bool = false

var _file: OverseerSettingsFile = OverseerSettingsFile.new("")
var _keymap: OverseerKeymap = OverseerKeymap.new()
## What holds for this run only, by its key in the [OverseerSettingDefinitions].
var _overrides: Dictionary[String, Variant] = {}
var _language: String = OverseerLanguage.SYSTEM


func _init() -> void:
	OverseerLanguage.load_catalogues()


func _input(event: InputEvent) -> void:
	var before: OverseerBindings.Device = device
	# The headset's ray clicks as a mouse does.
	if device == OverseerBindings.Device.HEADSET:
		return
	if event is InputEventJoypadMotion and absf(event.axis_value) < PUSHED:
		return
	if OverseerBindings.is_pad(event):
		device = OverseerBindings.Device.PAD
	elif event is InputEventScreenTouch:
		device = OverseerBindings.Device.TOUCH
	elif event.is_pressed() and event.device != InputEvent.DEVICE_ID_EMULATION:
		device = OverseerBindings.Device.KEYS
	if device != before:
		changed.emit()


## Reads the file, skipping whatever is wrong in it. With no path, nothing is read or saved.
func use_file(path: String) -> void:
	_file = OverseerSettingsFile.new(path)
	_restore()


## Carries on where the settings of an earlier scene left off.
func take_over(earlier: OverseerSettings) -> void:
	_file = earlier._file
	_overrides = earlier._overrides
	device = earlier.device if earlier.device != OverseerBindings.Device.HEADSET else device
	_restore()


## One of the settings in [OverseerSettingDefinitions].
func value(key: String) -> Variant:
	var found: Variant = OverseerSettingDefinitions.admit(
		key, _overrides.get(key, _file.saved.get(key))
	)
	return OverseerSettingDefinitions.ALL[key].default if found == null else found


func set_value(key: String, to: Variant) -> void:
	_overrides.erase(key)
	_save({key: OverseerSettingDefinitions.admit(key, to)})


## Changes a setting without saving it, until the player changes it.
func override(key: String, to: Variant) -> void:
	_overrides[key] = to
	_announce()


## The actions that get a button before the overseer view's do, with the camera that is chosen.
func taken_first() -> Array:
	return OverseerBindings.OPERATOR.keys() if value("planning_camera") == "operator" else []


func use_device(used: OverseerBindings.Device) -> void:
	device = used
	changed.emit()


func set_text_scale(factor: float) -> void:
	set_value("text_scale", factor)


func set_guided(on: bool) -> void:
	is_guided = on
	finished_lessons = []
	_save({"guided": on, "lessons": null})


func finish_lessons(ids: Array) -> void:
	for id: String in ids:
		if id not in finished_lessons:
			finished_lessons.append(id)
	_save({"lessons": Array(finished_lessons)})


## What [OverseerPlaces] has saved. It comes from a file, so its entries may be anything.
func get_places() -> Array:
	return _file.list("places")


## No setting changes with these, so [signal changed] is not emitted.
func set_places(places: Array) -> void:
	_report(_file.write({"places": places}))


func set_texture_packs(folders: PackedStringArray) -> void:
	texture_packs = folders.slice(0, MAX_PACKS)
	_save({"texture_packs": Array(texture_packs)})


func remember_server(address: String, port: int, player_name: String) -> void:
	var server: Dictionary = {"address": address, "port": port, "name": player_name}
	servers.erase(server)
	servers.push_front(server)
	servers = servers.slice(0, MAX_SERVERS)
	_save({"servers": servers})


func forget_server(server: Dictionary) -> void:
	servers.erase(server)
	_save({"servers": servers})


## See [method OverseerKeymap.rebind].
func rebind(action: String, event: InputEvent) -> void:
	_keymap.rebind(action, event)
	_save({"controls": _keymap.remapped})


## Gives these settings and these actions their defaults.
func reset(keys: Array, actions: Array) -> void:
	var changes: Dictionary = {}
	for key: String in keys:
		_overrides.erase(key)
		changes[key] = null
	if not actions.is_empty():
		_keymap.reset(actions)
		changes.controls = _keymap.remapped
	_save(changes)


func _restore() -> void:
	is_guided = is_same(_file.saved.get("guided"), true)
	_keymap.restore(_file.saved.get("controls"))
	var is_text: Callable = func(entry: Variant) -> bool: return entry is String
	finished_lessons = _file.list("lessons").filter(is_text).slice(0, MAX_LESSONS)
	texture_packs = _file.list("texture_packs").filter(is_text).slice(0, MAX_PACKS)
	servers = []
	for entry: Variant in _file.list("servers").slice(0, MAX_SERVERS):
		if entry is Dictionary and [entry.get("address"), entry.get("name")].all(is_text):
			if entry.get("port") is float or entry.get("port") is int:
				servers.append(
					{"address": entry.address, "port": int(entry.port), "name": entry.name}
				)
	_announce()


func _save(changes: Dictionary) -> void:
	var failure: String = _file.write(changes)
	_announce()
	_report(failure)


func _report(failure: String) -> void:
	if not failure.is_empty():
		printerr(failure)
		save_failed.emit(failure)


func _announce() -> void:
	# Listeners write text, so the language comes first. Until one is chosen, the project's holds.
	if _language != value("language"):
		_language = value("language")
		OverseerLanguage.use(_language)
	OverseerTheme.scale_text(text_scale)
	changed.emit()
