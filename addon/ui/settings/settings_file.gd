class_name OverseerSettingsFile
extends RefCounted
## The settings as JSON on the disk. What a later version or another run has put there is kept.

## The first version had no number, and only `text_scale`, `guided` and `controls`.
const VERSION: int = 2
const MAX_BYTES: int = 1 << 18

## What was read at the start, with this run's changes.
var saved: Dictionary = {}

var _path: String
var _unwritten: Dictionary = {}


## With no path, nothing is read or written.
func _init(path: String) -> void:
	_path = path
	var found: Variant = _read()
	if found != null:
		saved = found
	elif _exists():
		printerr("%s holds no settings, so the defaults are in use." % path)


## A list that the file holds, or an empty one.
func list(key: String) -> Array:
	return saved[key] if saved.get(key) is Array else []


## Writes these over what is saved; null removes a key. Returns why it could not, or nothing.
func write(changes: Dictionary) -> String:
	_change(saved, changes)
	_unwritten.merge(changes, true)
	var error: Error = OK if _path.is_empty() else _update()
	if error != OK:
		return "Cannot save %s: %s." % [_path, error_string(error)]
	_unwritten.clear()
	return ""


static func _change(settings: Dictionary, changes: Dictionary) -> void:
	for key: String in changes:
		if changes[key] == null:
			settings.erase(key)
		else:
			settings[key] = changes[key]


func _exists() -> bool:
	return not _path.is_empty() and FileAccess.file_exists(_path)


## The file's dictionary, or null.
func _read() -> Variant:
	var file: FileAccess = FileAccess.open(_path, FileAccess.READ) if _exists() else null
	var json: JSON = JSON.new()
	if file == null or file.get_length() > MAX_BYTES or json.parse(file.get_as_text()) != OK:
		return null
	return json.data if json.data is Dictionary else null


func _update() -> Error:
	var found: Variant = _read()
	if found == null and _exists():
		var error: Error = DirAccess.rename_absolute(_path, _path + ".damaged")
		if error != OK:
			return error
	var settings: Dictionary = saved.duplicate() if found == null else found
	_change(settings, _unwritten)
	var version: Variant = settings.get("version")
	settings.version = maxi(int(version), VERSION) if version is float else VERSION
	return _replace(settings)


## A crash while writing leaves the old file whole.
func _replace(settings: Dictionary) -> Error:
	var file: FileAccess = FileAccess.open(_path + ".new", FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	var text: String = JSON.stringify(settings, "\t") + "\n"
	file.store_string(text)
	file.close()
	# A full disk shows only when the buffer is written, and closing reports nothing.
	if FileAccess.get_file_as_bytes(_path + ".new") != text.to_utf8_buffer():
		return ERR_FILE_CANT_WRITE
	return DirAccess.rename_absolute(_path + ".new", _path)
