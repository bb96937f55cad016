class_name OverseerPackList
extends VBoxContainer
## Adds, orders and removes the player's texture packs.

const ROW: PackedScene = preload("../parts/list_entry.tscn")
const BIN: Texture2D = preload("../icons/bin.svg")

var _settings: OverseerSettings
var _browser: FileDialog

@onready var _rows: VBoxContainer = %Rows
@onready var _folder: OverseerTextField = %Folder
@onready var _error: Label = %Error


func display(settings: OverseerSettings) -> void:
	_settings = settings
	var entries: Array[Dictionary] = []
	for folder: String in settings.texture_packs:
		entries.append({"folder": folder})
	OverseerRows.show(_rows, ROW, entries, "folder", _display_pack)


func _display_pack(row: OverseerListEntry, entry: Dictionary) -> void:
	var folder: String = entry.folder
	var is_there: bool = DirAccess.dir_exists_absolute(folder)
	row.display(folder.get_file(), folder if is_there else tr("Missing: %s") % folder)
	row.on_pressed(_put_first.bind(folder))
	row.offer(tr("Remove %s") % folder.get_file(), BIN, _remove.bind(folder))


func _put_first(folder: String) -> void:
	_settings.set_texture_packs(PackedStringArray([folder]) + _without(folder))


func _remove(folder: String) -> void:
	_folder.grab_focus()
	_settings.set_texture_packs(_without(folder))


func _without(folder: String) -> PackedStringArray:
	var others: PackedStringArray = _settings.texture_packs.duplicate()
	others.erase(folder)
	return others


func _add(typed: String) -> void:
	var folder: String = typed.strip_edges().simplify_path()
	if folder.begins_with("~/"):
		folder = OS.get_environment("HOME") + folder.substr(1)
	if not folder.is_absolute_path() or not DirAccess.dir_exists_absolute(folder):
		OverseerRows.put(
			_error, tr("That is not a folder. Unpack the texture pack, and give its whole path.")
		)
	elif _without(folder).size() >= OverseerSettings.MAX_PACKS:
		OverseerRows.put(
			_error, tr("There can be %d texture packs at most.") % OverseerSettings.MAX_PACKS
		)
	else:
		OverseerRows.put(_error, "")
		_folder.clear()
		_put_first(folder)


func _on_add_pressed() -> void:
	_add(_folder.text)


## A file dialog is slow to make, so there is none until it is wanted.
func _on_browse_pressed() -> void:
	if _browser == null:
		_browser = FileDialog.new()
		_browser.access = FileDialog.ACCESS_FILESYSTEM
		_browser.file_mode = FileDialog.FILE_MODE_OPEN_DIR
		_browser.use_native_dialog = true
		_browser.current_dir = OS.get_environment("HOME")
		_browser.dir_selected.connect(_add)
		add_child(_browser)
	_browser.popup_centered_ratio()
