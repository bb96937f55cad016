class_name OverseerPanels
extends Control
## Lays out the panels around an [OverseerView], and passes the focus between them and the map.

## In pixels at 100% text, as are the next four.
const PANEL_WIDTH: float = 300.0
const TABLE_WIDTH: float = 540.0
const MESSAGE_WIDTH: float = 440.0
## A narrower window shows the tools or a list, but not both.
const ROOM_FOR_BOTH: float = 1180.0
## In a lower window, the tools and a draft do not both fit.
const ROOM_FOR_DRAFT: float = 530.0
## In pixels. A smaller map would be mostly covered by its minimap.
const ROOM_FOR_MINIMAP: Vector2 = Vector2(380.0, 440.0)
## The most of the window's width that one panel takes.
const PANEL_SHARE: float = 0.42
const TABLE_SHARE: float = 0.6
const LISTS: Dictionary[String, String] = {
	"planning_plans": "plans", "planning_workers": "workers", "planning_members": "members"
}

## With none, the nearest is used.
@export var view: OverseerView

var _settings: OverseerSettings
## Plans opens by itself with the first plan, unless the player has had a say.
var _has_chosen_list: bool = false

@onready var header: OverseerHeader = %Header
@onready var tool_groups: OverseerToolGroups = %ToolGroups
@onready var tools: OverseerToolPanel = %Tools
@onready var lists: OverseerLists = %Lists
@onready var guide: OverseerGuide = %Guide
@onready var toast: OverseerToast = %Toast
@onready var dialog: OverseerSettingsDialog = %Dialog
@onready var overlay_bar: OverseerOverlayBar = %OverlayBar
@onready var labels: OverseerMapLabels = %Labels
@onready var cameras: OverseerCameraBar = %Cameras
@onready var minimap: OverseerMinimap = %Minimap
@onready var _show_minimap: Button = %ShowMinimap
@onready var _corner: Control = %Corner
@onready var _right: Control = %Right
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
	dialog.start(_settings)
	cameras.said.connect(toast.say.bind("blocked"))
	tools.blueprints.said.connect(toast.say.bind("done"))
	resized.connect(_lay_out)
	_settings.changed.connect(_lay_out)
	view.closed.connect(dialog.hide.unbind(1))
	OverseerRefreshQueue.watch(view, _refresh)
	view.plans_changed.connect(_on_plans_changed)
	view.tools_changed.connect(_lay_out)
	view.inspected.connect(_make_way_for_tools.unbind(1))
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
		header.answer_alarm()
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
	var extra: float = TABLE_WIDTH - PANEL_WIDTH if lists.shown == "tables" else 0.0
	return view.size.x >= (ROOM_FOR_BOTH + extra) * _settings.text_scale


func _lay_out() -> void:
	var width: float = minf(PANEL_WIDTH * _settings.text_scale, view.size.x * PANEL_SHARE)
	tools.custom_minimum_size.x = width
	lists.custom_minimum_size.x = width
	if lists.shown == "tables":
		var table_width: float = TABLE_WIDTH * _settings.text_scale
		lists.custom_minimum_size.x = minf(table_width, view.size.x * TABLE_SHARE)
	tools.visible = view.is_ready() and (_has_room_for_both() or not lists.visible)
	tools.is_short = view.size.y < ROOM_FOR_DRAFT * _settings.text_scale
	tools.shows_rights = not header.has_words
	overlay_bar.is_compact = tools.is_crowded()
	header.show_list(lists.shown)
	_place_minimap()
	_fit_map()


func _fit_map() -> void:
	if _settings != null:
		var width: float = minf(MESSAGE_WIDTH * _settings.text_scale, _map.size.x)
		_messages.offset_left = -width / 2.0
		_messages.offset_right = width / 2.0
		var has_room: bool = _map.size.min(ROOM_FOR_MINIMAP) == ROOM_FOR_MINIMAP
		# A table needs the whole height.
		has_room = has_room and lists.shown != "tables"
		# A headset's panel has other things where the map would be.
		_show_minimap.visible = view.is_tiled() and view.draws_map and has_room
		minimap.visible = _show_minimap.visible and _show_minimap.button_pressed


## Under an open list, the minimap covers none of what is left of the map.
func _place_minimap() -> void:
	_right.visible = lists.visible
	var holder: Control = _right if lists.visible else _corner
	if minimap.get_parent() != holder:
		minimap.reparent(holder, false)
		holder.move_child(minimap, 1 if lists.visible else 0)


func _refresh() -> void:
	_waiting.visible = view.is_stale() or not view.has_layer()
	if view.get_draft().get("complete", false):
		_make_way_for_tools()
	_lay_out()


func _make_way_for_tools() -> void:
	if not _has_room_for_both() and lists.visible:
		_show_list("")


func _show_list(list: String) -> void:
	_has_chosen_list = true
	lists.open(list)
	_lay_out()


func _toggle_list(list: String) -> void:
	_show_list("" if lists.shown == list else list)


func _open_settings() -> void:
	dialog.show()


func _on_dialog_toggled() -> void:
	_screen.focus_behavior_recursive = (
		FOCUS_BEHAVIOR_DISABLED if dialog.visible else FOCUS_BEHAVIOR_INHERITED
	)


func _on_plans_changed() -> void:
	var is_plan: Callable = func(entry: Dictionary) -> bool: return entry.kind != "page"
	if not _has_chosen_list and _has_room_for_both() and view.get_plans().any(is_plan):
		_show_list("plans")


func _on_family_pressed(_family: String) -> void:
	_make_way_for_tools()


func _on_zoom_pressed(steps: int) -> void:
	view.zoom(steps)


func _on_recentre_pressed() -> void:
	view.recentre()
