class_name SettingsFile
extends RefCounted
## The settings as JSON on the disk. What a later version has added to it is kept.

## The first version had no number, and only `text_scale`, `guided` and `controls`.
const VERSION: int = 2
const MAX_BYTES: int = 1 << 18

## What was read, or last written.
var saved: Dictionary = {}

var _path: String
var _is_damaged: bool = false


## With no path, nothing is read or written.
func _init(path: String) -> void:
	_path = path
	if path.is_empty() or not FileAccess.file_exists(path):
		return
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	var json: JSON = JSON.new()
	var is_readable: bool = file != null and file.get_length() <= MAX_BYTES
	if is_readable and json.parse(file.get_as_text()) == OK and json.data is Dictionary:
		saved = json.data
	else:
		_is_damaged = true
		printerr("%s holds no settings, so the defaults are in use." % path)


## A list that the file holds, or an empty one.
func list(key: String) -> Array:
	return saved[key] if saved.get(key) is Array else []


## Writes these over what is saved. Returns why it could not, or nothing.
func write(changes: Dictionary) -> String:
	saved.merge(changes, true)
	var version: Variant = saved.get("version")
	saved.version = maxi(int(version), VERSION) if version is float or version is int else VERSION
	var error: Error = OK if _path.is_empty() else _replace()
	return "" if error == OK else "Cannot save %s: %s." % [_path, error_string(error)]


## A crash while writing leaves the old file whole.
func _replace() -> Error:
	if _is_damaged and DirAccess.rename_absolute(_path, _path + ".damaged") == OK:
		_is_damaged = false
	var file: FileAccess = FileAccess.open(_path + ".new", FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	var is_stored: bool = file.store_line(JSON.stringify(saved, "\t"))
	file.close()
	return DirAccess.rename_absolute(_path + ".new", _path) if is_stored else ERR_FILE_CANT_WRITE
