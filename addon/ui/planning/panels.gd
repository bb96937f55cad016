class_name OverseerPanels
extends Control
## Lays out the panels around an [OverseerView], and passes the focus between them and the map.
##
## Each panel has a place that only the window's size decides. One that opens may cover another,
## but never pushes it aside. Only messages make way for a wide list, so that they can be read.

## In pixels at 100% text, as are the next eight.
const PANEL_WIDTH: float = 300.0
const MESSAGE_WIDTH: float = 440.0
const LEAST_MESSAGE_WIDTH: float = 220.0
const LIST_WIDTHS: Dictionary[String, float] = {
	"alerts": 380.0, "plans": 380.0, "workers": 600.0, "tables": 600.0
}
## In a narrower window, a list takes the place of the tools.
const ROOM_FOR_BOTH: float = 1180.0
## In a lower window, the tools' buttons shrink to leave room for a draft.
const ROOM_FOR_DRAFT: float = 530.0
## A list covers the minimap unless it would be this high above it.
const ROOM_FOR_LIST: float = 520.0
## On a narrower map, the camera's buttons have a row of their own.
const ROOM_FOR_BUTTONS: float = 600.0
const GAP: float = 10.0
## In pixels. A smaller map would be mostly covered by its minimap.
const ROOM_FOR_MINIMAP: Vector2 = Vector2(380.0, 440.0)
## The most of the window's width that one panel takes.
const PANEL_SHARE: float = 0.42
const TABLE_SHARE: float = 0.6
const TABLES: Array[String] = ["workers", "tables"]
const LISTS: Dictionary[String, String] = {
	"planning_alerts": "alerts",
	"planning_plans": "plans",
	"planning_workers": "workers",
	"planning_tables": "tables",
	"planning_members": "members",
	"planning_bookmarks": "bookmarks",
}
const BOOKMARKS: Array[String] = [
	"planning_bookmark_1", "planning_bookmark_2", "planning_bookmark_3", "planning_bookmark_4"
]

## With none, the nearest is used.
@export var view: OverseerView

var _settings: OverseerSettings
## How many shapes the draft had when it was last looked at.
var _shapes: int = 0

@onready var header: OverseerHeader = %Header
@onready var tool_groups: OverseerToolGroups = %ToolGroups
@onready var tools: OverseerToolPanel = %Tools
@onready var lists: OverseerLists = %Lists
@onready var guide: OverseerGuide = %Guide
@onready var alarm: OverseerAlarm = %Alarm
@onready var places: OverseerPlaces = %Places
@onready var toast: OverseerToast = %Toast
@onready var dialog: OverseerSettingsDialog = %Dialog
@onready var overlay_bar: OverseerOverlayBar = %OverlayBar
@onready var labels: OverseerMapLabels = %Labels
@onready var selection: OverseerSelectionRing = %Selection
@onready var cameras: OverseerCameraBar = %Cameras
@onready var minimap: OverseerMinimap = %Minimap
@onready var _show_minimap: Button = %ShowMinimap
@onready var _corner: Control = %Corner
@onready var _buttons: BoxContainer = %Buttons
@onready var _show_bookmarks: Button = %ShowBookmarks
@onready var _area: Control = %Area
@onready var _notices: Control = %Notices
@onready var _screen: Control = %Screen
@onready var _map: Control = %Map
@onready var _messages: Control = %Messages
@onready var _waiting: Label = %Waiting


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	_settings = OverseerLookup.settings_for(self, view)
	view.clear_area = _map
	labels.start(view)
	selection.start(view)
	dialog.start(_settings)
	cameras.said.connect(toast.say.bind("blocked"))
	tools.blueprints.said.connect(toast.say.bind("done"))
	places.start(view, _settings)
	_area.resized.connect(_lay_out)
	_buttons.minimum_size_changed.connect(_lay_out)
	lists.panel.resized.connect(_uncover)
	alarm.visibility_changed.connect(_uncover)
	_settings.changed.connect(_lay_out)
	view.closed.connect(dialog.hide.unbind(1))
	OverseerRefreshQueue.watch(view, _refresh)
	view.tools_changed.connect(_lay_out)
	view.inspected.connect(_make_way_for_tools.unbind(1))
	view.sheet_opened.connect(_make_way_for_tools)
	view.gui_input.connect(_unhandled_input)
	_lay_out()


func _input(event: InputEvent) -> void:
	# A click leaves the keys with the map. Letting go of the focus any sooner would undo the click.
	if event is InputEventMouseButton and event.is_released() and is_visible_in_tree():
		_release_clicked.call_deferred()


func _unhandled_input(event: InputEvent) -> void:
	if not is_visible_in_tree() or dialog.visible:
		return
	var focused: Control = get_viewport().gui_get_focus_owner()
	if focused != null and _is_any(event, ["ui_cancel", "overseer_back", "planning_panels"]):
		focused.release_focus()
	elif event.is_action_pressed("planning_panels"):
		if tools.visible:
			tool_groups.take_focus()
		else:
			lists.take_focus()
	elif _is_any(event, LISTS.keys()):
		_toggle_list(LISTS[LISTS.keys().filter(event.is_action_pressed)[0]])
		lists.take_focus()
	elif event.is_action_pressed("planning_camera"):
		cameras.next_camera()
	elif event.is_action_pressed("planning_alarm"):
		alarm.answer()
	elif _is_any(event, BOOKMARKS):
		places.go_to(BOOKMARKS.find_custom(event.is_action_pressed))
	elif event.is_action_pressed("planning_next_bookmark"):
		places.go_to_next()
	elif event.is_action_pressed("planning_settings"):
		_open_settings()
	else:
		return
	get_viewport().set_input_as_handled()


func _is_any(event: InputEvent, actions: Array[String]) -> bool:
	return actions.any(event.is_action_pressed)


func _release_clicked() -> void:
	var focused: Control = get_viewport().gui_get_focus_owner()
	if focused is BaseButton and _screen.is_ancestor_of(focused):
		focused.release_focus()


func _has_room_for_both() -> bool:
	return view.size.x >= ROOM_FOR_BOTH * _settings.text_scale


func _lay_out() -> void:
	var factor: float = _settings.text_scale
	var width: float = minf(PANEL_WIDTH * factor, view.size.x * PANEL_SHARE)
	var beside: Rect2 = Rect2(Vector2.ZERO, _area.size).grow_side(SIDE_LEFT, -width - GAP)
	_put(tools, Rect2(0.0, 0.0, width, _area.size.y))
	tools.visible = view.is_ready() and (_has_room_for_both() or not lists.visible)
	tools.is_short = view.size.y < ROOM_FOR_DRAFT * factor
	tools.shows_rights = not header.has_words
	header.show_list(lists.shown)
	_show_bookmarks.set_pressed_no_signal(lists.shown == "bookmarks")
	_put(_corner, beside)
	_buttons.vertical = beside.size.x < ROOM_FOR_BUTTONS * factor
	var has_room: bool = beside.size.min(ROOM_FOR_MINIMAP) == ROOM_FOR_MINIMAP
	# A headset's panel has other things where the map would be.
	_show_minimap.visible = view.is_tiled() and view.draws_map and has_room
	var over_buttons: Rect2 = beside.grow_side(
		SIDE_BOTTOM, -_buttons.get_combined_minimum_size().y - GAP / 2.0
	)
	var list: Rect2 = _find_list_place(width, over_buttons.size.y)
	_put(lists, list)
	_place_messages(over_buttons, list if lists.visible else Rect2())
	if lists.visible and _has_room_for_both():
		beside = beside.grow_side(SIDE_RIGHT, -list.size.x - GAP)
	elif lists.visible and view.draws_map:
		beside = beside.grow_side(SIDE_LEFT, width - list.size.x)
	_put(_map, beside)
	_uncover()


func _place_messages(room: Rect2, list: Rect2) -> void:
	var factor: float = _settings.text_scale
	var free: float = room.size.x
	if _has_room_for_both():
		free -= LIST_WIDTHS.plans * factor + GAP
	room.size.x = minf(MESSAGE_WIDTH * factor, free)
	var narrow: Rect2 = room
	if _has_room_for_both():
		narrow.end.x = list.position.x - GAP
	else:
		narrow.position.x = list.end.x + GAP
		narrow.size.x = minf(room.size.x, _area.size.x - narrow.position.x)
	var is_covered: bool = list.has_area() and room.has_area() and list.intersects(room)
	guide.is_aside = is_covered and narrow.size.x >= LEAST_MESSAGE_WIDTH * factor
	if guide.is_aside:
		room = narrow
	_put(_messages, room)
	_put(_notices, room)


## At the right and over the buttons there, or else in place of the tools.
func _find_list_place(tools_width: float, height: float) -> Rect2:
	var width: float = LIST_WIDTHS.get(lists.shown, PANEL_WIDTH) * _settings.text_scale
	if _has_room_for_both():
		var over_minimap: float = height - minimap.get_combined_minimum_size().y - GAP / 2.0
		if _show_minimap.visible and over_minimap >= ROOM_FOR_LIST * _settings.text_scale:
			height = over_minimap
		return Rect2(_area.size.x - width, 0.0, width, height)
	if lists.shown not in TABLES:
		return Rect2(0.0, 0.0, tools_width, _area.size.y)
	return Rect2(0.0, 0.0, minf(width, view.size.x * TABLE_SHARE), _area.size.y)


func _put(panel: Control, place: Rect2) -> void:
	panel.offset_left = place.position.x
	panel.offset_top = place.position.y
	panel.offset_right = place.end.x
	panel.offset_bottom = place.end.y


## Hides whatever a list or the line of danger would cover a part of.
func _uncover() -> void:
	var list: Rect2 = Rect2(lists.position, lists.panel.size) if lists.visible else Rect2()
	var extent: Vector2 = minimap.get_combined_minimum_size()
	var corner: Vector2 = _area.size - Vector2(0.0, _buttons.get_combined_minimum_size().y)
	var is_wanted: bool = _show_minimap.visible and _show_minimap.button_pressed
	minimap.visible = is_wanted and not list.intersects(Rect2(corner - extent, extent))
	guide.is_covered = alarm.visible or list.intersects(_messages.get_rect())
	_map.visible = not list.intersects(_map.get_rect())


func _refresh() -> void:
	_waiting.visible = view.is_stale() or not view.has_layer()
	var shapes: int = view.get_draft().get("shapes", 0)
	if shapes > _shapes:
		_make_way_for_tools()
	_shapes = shapes
	_lay_out()


func _make_way_for_tools() -> void:
	if not _has_room_for_both() and lists.visible:
		_show_list("")


func _show_list(list: String) -> void:
	lists.open(list)
	guide.note_list(lists.shown)
	_lay_out()


func _toggle_list(list: String) -> void:
	_show_list("" if lists.shown == list else list)


func _open_settings() -> void:
	dialog.show()


func _on_dialog_toggled() -> void:
	_screen.focus_behavior_recursive = (
		FOCUS_BEHAVIOR_DISABLED if dialog.visible else FOCUS_BEHAVIOR_INHERITED
	)


func _on_family_pressed(_family: String) -> void:
	_make_way_for_tools()


func _on_zoom_pressed(steps: int) -> void:
	view.zoom(steps)


func _on_recentre_pressed() -> void:
	view.recentre()
