class_name OverseerMapLabels
extends Control
## The words on the map: the names of rooms, and the number that a lever shares with its doors.

const ROOM_NAME: PackedScene = preload("room_name.tscn")
const LINK_TAG: PackedScene = preload("link_tag.tscn")
const ROOM_SIGN: PackedScene = preload("room_sign.tscn")
## In pixels at 100% text. A narrower room has no name on the map.
const NAME_WIDTH: float = 40.0
## A name shrinks until its longest word fits its room, but not below this share of its size.
const SMALLEST_NAME: float = 0.66
## In pixels. Letters are snapped to them, so a smaller word is not quite in proportion.
const SLACK: float = 3.0
## As a share of the colour wheel. It keeps the hues of any few levers far apart.
const HUE_STEP: float = 0.382

var _view: OverseerView
## What the labels' places were worked out from.
var _framing: Array = []
## The parent of the words that stand in the view's world, while another viewport draws that.
var _signs: Node3D

@onready var rooms: Control = $Rooms
@onready var links: Control = $Links


func _process(_delta: float) -> void:
	if _view == null or not _view.is_open():
		return
	var framing: Array = [_view.draws_map]
	if _view.draws_map and rooms.get_child_count() + links.get_child_count() > 0:
		var near: Vector3 = _view.get_focus().round()
		framing.append_array([near, near + Vector3.ONE].map(_view.get_point_position))
		framing.append_array([near, _view.clear_area.get_global_rect()])
	elif is_instance_valid(_signs):
		for words: Label3D in _signs.get_children():
			words.visible = _view.is_point_drawn(words.position * Vector3(1, 1, -1))
	if framing != _framing:
		_framing = framing
		_refresh()


func start(view: OverseerView) -> void:
	_view = view
	OverseerRefreshQueue.watch(view, _refresh)


func _refresh() -> void:
	var named: Array[Dictionary] = []
	if _view.is_overlay_shown("rooms"):
		for room: Dictionary in _view.get_rooms():
			named.append(room.merged({"key": str(room.rect)}))
	# Several levers may work one door.
	var tags: Dictionary[Vector3i, Dictionary] = {}
	for link: Dictionary in _view.get_links():
		var blank: Dictionary = {"key": str(link.cell), "cell": link.cell, "levers": []}
		tags.get_or_add(link.cell, blank).levers.append(link.lever)
	rooms.visible = _view.draws_map
	links.visible = _view.draws_map
	OverseerRows.show(rooms, ROOM_NAME, named, "key", _display_room)
	OverseerRows.show(links, LINK_TAG, tags.values(), "key", _display_link)
	_view.set_label_areas(_label_areas())
	if _view.draws_map or not _view.is_open():
		if is_instance_valid(_signs):
			_signs.free()
		return
	if not is_instance_valid(_signs):
		_signs = Node3D.new()
		_view.get_world_viewport().add_child(_signs)
	named.append_array(tags.values())
	OverseerRows.show(_signs, ROOM_SIGN, named, "key", _display_sign)


func _display_sign(words: Label3D, entry: Dictionary) -> void:
	var middle: Vector2
	if "rect" in entry:
		middle = Rect2(entry.rect).get_center() - Vector2(0.5, 0.5)
		words.text = entry.name if entry.name else entry.title
	else:
		middle = Vector2(entry.cell.x, entry.cell.z)
		words.text = _numbers(entry)
		words.modulate = _colour(entry)
	words.position = Vector3(middle.x, _view.get_level() + 0.6, -middle.y)


func _display_room(label: Label, room: Dictionary) -> void:
	var area: Rect2 = _pixels_of(room.rect)
	# Half of each side wall is its own, so the names of neighbours never overlap.
	var wall: float = _pixels_of(Rect2i(room.rect.get_center(), Vector2i.ONE)).size.x
	label.text = room.name if room.name else room.title
	label.visible = area.size.x + wall >= NAME_WIDTH * get_theme_default_base_scale()
	if not label.visible:
		return
	var needed: float = _fit_words(label, area.size.x + wall)
	# It moves to the part of the room that is in sight, if it fits there.
	var in_sight: Rect2 = area.intersection(_view.clear_area.get_global_rect())
	if in_sight.has_area() and in_sight.size.x + wall >= needed:
		area = in_sight
	label.size = Vector2(
		area.size.x + wall, (label.get_line_height() + 1.0) * label.max_lines_visible
	)
	# It hangs inside the far wall, since on the wall it would hide a door.
	label.position = (area.position - Vector2(wall / 2.0, 0.0)).round()


## Returns the width that the longest word then needs. One that is too long even at the smallest
## size ends in an ellipsis.
func _fit_words(label: Label, width: float) -> float:
	var font: Font = label.get_theme_font("font")
	var usual: int = get_theme_font_size("font_size", label.theme_type_variation)
	var longest: float = 1.0
	for word: String in label.text.split(" ", false):
		longest = maxf(longest, font.get_string_size(word, HORIZONTAL_ALIGNMENT_LEFT, -1, usual).x)
	var fitted: int = floori(usual * clampf((width - SLACK) / longest, SMALLEST_NAME, 1.0))
	if label.get_theme_font_size("font_size") != fitted:
		label.add_theme_font_size_override("font_size", fitted)
	return longest * fitted / usual + SLACK


## The pixels that the words take, which are fewer than their labels have.
func _label_areas() -> Array[Rect2]:
	var areas: Array[Rect2] = []
	for label: Label in rooms.get_children() + links.get_children():
		if _view.draws_map and label.visible:
			var lines: int = clampi(label.get_line_count(), 1, 2)
			var blank: float = maxf(label.size.y - lines * label.get_line_height(), 0.0)
			areas.append(label.get_rect().grow_side(SIDE_BOTTOM, -blank))
	return areas


func _display_link(label: Label, tag: Dictionary) -> void:
	var area: Rect2 = _pixels_of(Rect2i(tag.cell.x, tag.cell.z, 1, 1))
	label.visible = area.has_area()
	label.text = _numbers(tag)
	label.self_modulate = _colour(tag)
	label.reset_size()
	label.position = (Vector2(area.end.x, area.position.y) - label.size * 0.6).round()


func _numbers(tag: Dictionary) -> String:
	return " ".join(tag.levers.slice(0, 3).map(str)) + ("…" if tag.levers.size() > 3 else "")


func _colour(tag: Dictionary) -> Color:
	return Color.from_hsv(fmod(tag.levers[0] * HUE_STEP, 1.0), 0.5, 1.0)


## What some cells of the level span in the picture. It is empty if one is behind the camera.
func _pixels_of(cells: Rect2i) -> Rect2:
	var pixels: Rect2
	for corner: Vector2i in [Vector2i.ZERO, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.ONE]:
		var at: Vector2 = Vector2(cells.position + cells.size * corner) - Vector2(0.5, 0.5)
		var pixel: Vector2 = _view.get_point_position(Vector3(at.x, _view.get_level(), at.y))
		if not pixel.is_finite():
			return Rect2()
		pixels = Rect2(pixel, Vector2.ZERO) if corner == Vector2i.ZERO else pixels.expand(pixel)
	return pixels
