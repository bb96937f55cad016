class_name OverseerBookmarks
extends VBoxContainer
## Lists the bookmarks of an [OverseerPlaces], to add to them, name them and go to them.

const ROW: PackedScene = preload("bookmark_row.tscn")

var _places: OverseerPlaces

@onready var add: Button = %Add
@onready var rows: Container = %Rows


func start(places: OverseerPlaces) -> void:
	_places = places
	places.bookmarks_changed.connect(_refresh)
	visibility_changed.connect(_refresh)


func _refresh() -> void:
	var entries: Array[Dictionary] = []
	for index: int in _places.bookmarks.size():
		entries.append({"id": str(index)})
	OverseerRows.show(rows, ROW, entries, "id", _display)
	add.disabled = not _places.can_add()


func _display(row: Control, entry: Dictionary) -> void:
	row.display(_places, int(entry.id))


func _on_add_pressed() -> void:
	_places.add()
