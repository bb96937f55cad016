class_name OverseerToolPanel
extends OverseerScrollPanel
## One family's tools, the choices that go with the chosen one, and the draft.

signal families_changed(families: Array[String], current: String)

## How the tools are listed, from the roomiest.
enum Tiles { STACKED, ROWS, PICTURES }

const TILE: PackedScene = preload("tool_button.tscn")
const TILE_STYLES: Array[StringName] = [&"Tile", &"ToolRow", &"Square"]
const MOST_STACKED: int = 6
## In widths of the scroll bar, with the gap beside it.
const SCROLL_BAR_ROOM: float = 1.5
## The most of the panel's height that a dry run takes.
const DRY_RUN_SHARE: float = 0.3
## In lines of text: the least that a dry run gets, and what the rest of the draft's box takes.
const DRY_RUN_LINES: float = 3.8
const SHORT_DRY_RUN_LINES: float = 2.2
const DRAFT_LINES: float = 7.0
## For a server that does not list it, since it works all the same.
# TRANSLATE
const INSPECT: Dictionary = {
	"id": "inspect",
	"title": "Inspect",
	"help": "Click a cell to see what is known about it.",
	"family": "Select",
	"disabled": false,
	"reason": "",
}

## With none, the nearest is used.
@export var view: OverseerView

## Whether the window is low, so that the tools' buttons are smaller.
var is_short: bool = false:
	set(value):
		if is_short != value:
			is_short = value
			_show_family()
			_refresh()
## Whether the line on the player's rights shows here, for want of room in the header.
var shows_rights: bool = false:
	set(value):
		if shows_rights != value:
			shows_rights = value
			_refresh()

var _tools: Dictionary[String, Dictionary] = {}
var _tool: String = ""
var _family: String = "Select"
## The tool last chosen in each family.
var _last_used: Dictionary[String, String] = {}

@onready var inspector: OverseerInspector = %Inspector
@onready var stock: OverseerStockPicker = %Stock
@onready var place: OverseerPlaceBox = %Place
@onready var markers: OverseerMarkerBox = %Markers
@onready var shapes: OverseerShapePicker = %Shapes
@onready var blueprints: OverseerBlueprintBox = %Blueprints
@onready var draft: OverseerDraftBox = %Draft
@onready var _buttons: GridContainer = %Buttons
@onready var _about: Control = %About
@onready var _title: Label = %Title
@onready var _help: Label = %Help
@onready var _rights: Label = %Rights
@onready var _facing: Control = %Facing
@onready var _facings: Control = %Facings
@onready var _room_name: LineEdit = %RoomName
@onready var _way_in: CheckBox = %WayIn


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	for part: Control in [stock, place, shapes, blueprints, draft]:
		part.start(view)
	markers.start(view, OverseerLookup.find(self, OverseerMarkers))
	_way_in.set_pressed_no_signal(view.way_in)
	resized.connect(_fit_columns)
	resized.connect(_fit_dry_run)
	theme_changed.connect(_fit_columns, CONNECT_DEFERRED)
	view.tools_changed.connect(_list_tools)
	view.changed.connect(_refresh)
	inspector.visibility_changed.connect(_refresh)
	draft.visibility_changed.connect(_fit_dry_run)
	content.minimum_size_changed.connect(_fit_dry_run)
	if view.is_ready():
		_list_tools()


## Shows a family, and chooses the tool last used in it.
func open_family(family: String) -> void:
	var usable: Array = _in_family(family).filter(
		func(tool: Dictionary) -> bool: return not tool.disabled
	)
	var ids: Array = usable.map(func(tool: Dictionary) -> String: return tool.id)
	var last: String = _last_used.get(family, "")
	if ids.is_empty() or view.select_tool(last if last in ids else ids[0]):
		_family = family
	_show_family()
	_refresh()


## Null for a tool of another family than the one on show.
func button(id: String) -> Button:
	return OverseerRows.find(_buttons, id)


func facing_button(facing: int) -> Button:
	return _facings.get_child(facing)


## A large family, or one with materials to choose from, leaves room for the rest of the panel.
func _tiles() -> Tiles:
	var tools: Array[Dictionary] = _in_family(_family)
	var takes_material: Callable = func(tool: Dictionary) -> bool:
		return not tool.get("material", "").is_empty()
	if tools.any(takes_material):
		return Tiles.PICTURES if is_short else Tiles.ROWS
	return Tiles.ROWS if is_short or tools.size() > MOST_STACKED else Tiles.STACKED


func _in_family(family: String) -> Array[Dictionary]:
	return _tools.values().filter(func(tool: Dictionary) -> bool: return tool.family == family)


func _list_tools() -> void:
	_tools = {
		"inspect": INSPECT.merged({"title": tr(INSPECT.title), "help": tr(INSPECT.help)}, true)
	}
	for tool: Dictionary in view.get_tools():
		_tools[tool.id] = tool
	_tool = ""
	_refresh()


func _show_family() -> void:
	var families: Array[String] = []
	families.assign(
		OverseerIcons.FAMILIES.keys().filter(
			func(family: String) -> bool: return not _in_family(family).is_empty()
		)
	)
	families_changed.emit(families, _family)
	OverseerRows.show(_buttons, TILE, _in_family(_family), "id", _display_tool)
	_show_buttons()
	_fit_columns()


func _show_buttons() -> void:
	_buttons.visible = _buttons.get_child_count() > 1 or button(_tool) == null


func _display_tool(tile: OverseerToolButton, tool: Dictionary) -> void:
	if tile.icon == null:
		tile.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		tile.pressed.connect(_on_tool_pressed.bind(tool.id))
	var tiles: Tiles = _tiles()
	tile.theme_type_variation = TILE_STYLES[tiles]
	tile.is_stacked = tiles == Tiles.STACKED
	tile.alignment = (
		HORIZONTAL_ALIGNMENT_LEFT if tiles == Tiles.ROWS else HORIZONTAL_ALIGNMENT_CENTER
	)
	tile.icon_alignment = tile.alignment
	tile.text = "" if tiles == Tiles.PICTURES else tool.title
	tile.accessibility_name = tool.title
	tile.icon = OverseerIcons.of_tool(tool.id, tool.family)
	tile.tooltip_text = tool.reason if tool.disabled else tool.title
	tile.accessibility_description = tool.reason if tool.disabled else tool.help
	# It stays pressable, so that a player with no pointer to hover with can learn the reason.
	tile.modulate.a = 0.45 if tool.disabled else 1.0
	tile.set_pressed_no_signal(tool.id == _tool)


## As many columns as leave every title whole.
func _fit_columns() -> void:
	var widest: float = 1.0
	for tile: OverseerToolButton in _buttons.get_children():
		var font_size: int = tile.get_theme_font_size("font_size")
		var text: Vector2 = tile.get_theme_font("font").get_string_size(
			tile.text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size
		)
		var frame: Vector2 = tile.get_theme_stylebox("normal").get_minimum_size()
		var picture: int = tile.get_theme_constant("icon_max_width")
		var beside: float = picture + tile.get_theme_constant("h_separation") + text.x
		widest = maxf(widest, (maxf(text.x, picture) if tile.is_stacked else beside) + frame.x)
	var gap: int = _buttons.get_theme_constant("h_separation")
	var panel: Vector2 = get_theme_stylebox("panel", "PanelContainer").get_minimum_size()
	var scroll: ScrollContainer = content.get_parent()
	var room: float = size.x - panel.x - SCROLL_BAR_ROOM * scroll.get_v_scroll_bar().size.x + gap
	_buttons.columns = clampi(int(room / (widest + gap)), 1, maxi(_buttons.get_child_count(), 1))


## With a draft the panel takes its whole height, so that Submit is always in the same place.
## The dry run gets what the tools and their choices leave.
func _fit_dry_run() -> void:
	var line: float = _help.get_line_height()
	var choices: float = content.get_combined_minimum_size().y
	if _about.get_index() > _way_in.get_index():
		choices -= _about.get_combined_minimum_size().y
	var spare: float = minf(size.y - choices - DRAFT_LINES * line, size.y * DRY_RUN_SHARE)
	var least: float = SHORT_DRY_RUN_LINES if is_short else DRY_RUN_LINES
	draft.dry_run.max_height = maxf(spare, least * line)
	reserved = size.y if draft.visible else 0.0


func _refresh() -> void:
	var tool: Dictionary = _tools.get(view.get_tool(), {})
	if _tool != view.get_tool():
		_tool = view.get_tool()
		_family = tool.get("family", "Select")
		_last_used[_family] = _tool
		_show_family()
		stock.list()
	if tool.get("family", _family) != _family and not _in_family(_family).is_empty():
		# None of the family on show can be chosen, so the panel says why.
		tool = {"title": tr(_family), "disabled": true, "reason": _in_family(_family)[0].reason}
	OverseerRows.put(_title, tool.get("title", ""))
	OverseerRows.put(_help, tool.reason if tool.get("disabled", false) else tool.get("help", ""))
	var is_idle: bool = tool.get("id") == "inspect" and not inspector.visible
	OverseerRows.put(_rights, view.get_rights() if shows_rights and is_idle else "")
	place.visible = tool.get("material") == OverseerPlaceBox.KIND
	stock.visible = not tool.get("material", "").is_empty() and not place.visible
	markers.visible = _family == OverseerMarkers.FAMILY
	blueprints.visible = _family == OverseerBlueprintBox.FAMILY
	_help.visible = _help.visible and not inspector.visible
	_show_buttons()
	shapes.visible = tool.get("shapes", false)
	shapes.refresh()
	_facing.visible = tool.get("facing", false)
	# A draft covers the end of a full panel, so there the choices come before the help.
	var has_many_choices: bool = stock.visible and (shapes.visible or _facing.visible)
	var is_full: bool = has_many_choices or place.visible or (is_short and _tool != "inspect")
	var about_index: int = content.get_child_count() - 1 if is_full else _buttons.get_index() + 1
	# Godot refuses any move while it tells the nodes of a new language.
	if _about.get_index() != about_index:
		content.move_child(_about, about_index)
	_room_name.visible = tool.get("named", false)
	_show_room_name()
	_way_in.visible = tool.get("way_in", false)
	for facing: int in _facings.get_child_count():
		facing_button(facing).set_pressed_no_signal(facing == view.get_facing())


func _show_room_name() -> void:
	# Setting the text moves the caret.
	if _room_name.text != view.get_room_name():
		_room_name.text = view.get_room_name()


func _on_tool_pressed(id: String) -> void:
	view.select_tool(id)
	_show_family()


func _on_facing_pressed(facing: int) -> void:
	# A blueprint that has been laid is still turned, to see how it fits.
	if not blueprints.visible:
		view.finish_shape()
	view.set_facing(facing)
	_refresh()


func _on_name_changed(text: String) -> void:
	view.set_room_name(text)
	_show_room_name()


func _on_name_submitted() -> void:
	_room_name.release_focus()


func _on_way_in_toggled(on: bool) -> void:
	view.way_in = on
