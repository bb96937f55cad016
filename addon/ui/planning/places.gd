class_name OverseerPlaces
extends Node
## Reopens the view where it was left, and keeps the fortress's bookmarks, both in the settings.

signal bookmarks_changed

const MAX_FORTRESSES: int = 20
const MAX_BOOKMARKS: int = 12
const MAX_NAME_CHARACTERS: int = 40
## No map reaches this far, in nodes.
const FARTHEST: float = 100000.0

## Each has a `name`, and is `at` a value of [method OverseerView.get_viewpoint].
var bookmarks: Array[Dictionary] = []

var _view: OverseerView
var _settings: OverseerSettings
## That of the fortress on show. It is empty until the server has said hello.
var _key: String = ""
var _viewpoint: Vector4
var _visited: int = -1


func _process(_delta: float) -> void:
	# A view that has closed no longer knows where it was.
	if not _key.is_empty() and _view.is_ready():
		_viewpoint = _view.get_viewpoint()


func start(view: OverseerView, settings: OverseerSettings) -> void:
	_view = view
	_settings = settings
	view.tools_changed.connect(_restore)
	view.closed.connect(_on_closed.unbind(1))


func can_add() -> bool:
	return not _key.is_empty() and bookmarks.size() < MAX_BOOKMARKS


## Bookmarks the place, the level and the zoom that are on show.
func add() -> void:
	if can_add():
		var at: Vector4 = _view.get_viewpoint()
		var title: String = tr("Level %d at %d, %d") % [at.y, roundi(at.x), roundi(at.z)]
		bookmarks.append({"name": title, "at": at})
		_change()


func rename(index: int, title: String) -> void:
	bookmarks[index].name = title
	_save()


func delete(index: int) -> void:
	bookmarks.remove_at(index)
	_change()


func go_to(index: int) -> void:
	if index >= bookmarks.size():
		_view.blocked.emit(tr("There is no such bookmark. The flag beside the zoom adds one."))
		return
	_visited = index
	_view.set_viewpoint(bookmarks[index].at)


func go_to_next() -> void:
	go_to(_visited + 1 if _visited + 1 < bookmarks.size() else 0)


func _restore() -> void:
	if not _key.is_empty() or not _view.is_ready():
		return
	_key = _view.get_fortress_key()
	_visited = -1
	bookmarks = []
	for saved: Variant in _settings.get_places().filter(_is_own).slice(0, 1):
		if _decode(saved.get("at")) != null:
			_view.set_viewpoint(_decode(saved.at))
		if saved.get("bookmarks") is Array:
			_read_bookmarks(saved.bookmarks.slice(0, MAX_BOOKMARKS))
	_viewpoint = _view.get_viewpoint()
	bookmarks_changed.emit()


func _read_bookmarks(saved: Array) -> void:
	for each: Variant in saved:
		if each is Dictionary and each.get("name") is String and _decode(each.get("at")) != null:
			bookmarks.append({"name": each.name.left(MAX_NAME_CHARACTERS), "at": _decode(each.at)})


func _is_own(saved: Variant) -> bool:
	return saved is Dictionary and is_same(saved.get("key"), _key)


## A viewpoint, or null for anything that [method _encode] cannot have made.
func _decode(saved: Variant) -> Variant:
	var is_number: Callable = func(part: Variant) -> bool:
		return part is float and absf(part) < FARTHEST
	if saved is not Array or saved.size() != 4 or not saved.all(is_number):
		return null
	return Vector4(saved[0], saved[1], saved[2], saved[3])


func _encode(at: Vector4) -> Array[float]:
	return [at.x, at.y, at.z, at.w]


func _change() -> void:
	_save()
	bookmarks_changed.emit()


func _save() -> void:
	var encode: Callable = func(each: Dictionary) -> Dictionary:
		return {"name": each.name, "at": _encode(each.at)}
	var own: Dictionary = {
		"key": _key, "at": _encode(_viewpoint), "bookmarks": bookmarks.map(encode)
	}
	var is_other: Callable = func(saved: Variant) -> bool: return not _is_own(saved)
	_settings.set_places(([own] + _settings.get_places().filter(is_other)).slice(0, MAX_FORTRESSES))


func _on_closed() -> void:
	if not _key.is_empty():
		_save()
	_key = ""
