class_name MapLabels
extends Control
## The words on the map: the names of rooms, and the number that a lever shares with its doors.

const ROOM_NAME: PackedScene = preload("room_name.tscn")
const LINK_TAG: PackedScene = preload("link_tag.tscn")
## In pixels at 100% text. A narrower room has no name on the map.
const NAME_WIDTH: float = 40.0
## As a share of the colour wheel. It keeps the hues of any few levers far apart.
const HUE_STEP: float = 0.382

var _view: OverseerView
## What the labels' places were worked out from.
var _framing: Array = []

@onready var rooms: Control = $Rooms
@onready var links: Control = $Links


func _process(_delta: float) -> void:
	if not is_visible_in_tree() or rooms.get_child_count() + links.get_child_count() == 0:
		return
	var origin: Vector2 = _view.get_cell_position(0, 0)
	var framing: Array = [origin, _view.get_cell_position(1, 1), _view.clear_area.get_global_rect()]
	if framing != _framing:
		_framing = framing
		_refresh()


func start(view: OverseerView) -> void:
	_view = view
	view.changed.connect(_refresh)


func _refresh() -> void:
	var named: Array[Dictionary] = []
	if _view.is_overlay_shown("rooms"):
		for room: Dictionary in _view.get_rooms():
			named.append(room.merged({"key": str(room.rect)}))
	Rows.show(rooms, ROOM_NAME, named, "key", _display_room)
	# Several levers may work one door.
	var tags: Dictionary[Vector3i, Dictionary] = {}
	for link: Dictionary in _view.get_links():
		var blank: Dictionary = {"key": str(link.cell), "cell": link.cell, "levers": []}
		tags.get_or_add(link.cell, blank).levers.append(link.lever)
	Rows.show(links, LINK_TAG, tags.values(), "key", _display_link)


func _display_room(label: Label, room: Dictionary) -> void:
	var area: Rect2 = _pixels_of(room.rect)
	var clear: Rect2 = _view.clear_area.get_global_rect()
	if area.intersects(clear):
		area = area.intersection(clear)
	# Half of each side wall is its own, so the names of neighbours never overlap.
	var width: float = area.size.x + _pitch()
	label.visible = width >= NAME_WIDTH * get_theme_default_base_scale()
	label.text = room.name if room.name else room.title
	label.size = Vector2(width, (label.get_line_height() + 1.0) * label.max_lines_visible)
	# It stands on the north wall, where it hides nothing, unless that is out of sight.
	var top: float = area.position.y - label.size.y
	if area.intersects(clear):
		var blank_lines: int = maxi(label.max_lines_visible - label.get_line_count(), 0)
		top = maxf(top, clear.position.y - blank_lines * label.get_line_height())
	label.position = Vector2(area.get_center().x - width / 2.0, top).round()


func _display_link(label: Label, tag: Dictionary) -> void:
	var area: Rect2 = _pixels_of(Rect2i(tag.cell.x, tag.cell.z, 1, 1))
	label.text = " ".join(tag.levers.slice(0, 3).map(str)) + ("…" if tag.levers.size() > 3 else "")
	label.self_modulate = Color.from_hsv(fmod(tag.levers[0] * HUE_STEP, 1.0), 0.5, 1.0)
	label.reset_size()
	label.position = (Vector2(area.end.x, area.position.y) - label.size * 0.6).round()


func _pixels_of(cells: Rect2i) -> Rect2:
	var top_left: Vector2 = _view.get_cell_position(cells.position.x, cells.end.y - 1)
	return Rect2(top_left - Vector2.ONE * _pitch() / 2.0, cells.size * _pitch())


func _pitch() -> float:
	return _view.get_cell_position(1, 0).x - _view.get_cell_position(0, 0).x
