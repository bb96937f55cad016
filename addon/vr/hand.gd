class_name OverseerVrHand
extends Node3D
## A controller, with what its buttons do. The one that points has the ray and a line of news.

## The names of each hand's lower and upper button, by a word of the controller's profile.
# TRANSLATE
const BUTTONS: Dictionary[String, Array] = {
	"index": [["A", "B"], ["A", "B"]],
	"vive": [["Pad click", ""], ["Pad click", "Menu"]],
	"microsoft": [["Pad click", "Stick click"], ["Pad click", "Stick click"]],
	"": [["X", "Y"], ["A", "B"]],
}
## For the hand with the panel, then the one that points.
# TRANSLATE
const HINTS: Dictionary[String, Array] = {
	"table":
	[
		{
			"Trigger": "Life size",
			"Both grips": "Scale, turn",
			"Stick": "Level, turn",
			"lower": "Follow",
			"upper": "Undo",
		},
		{
			"Trigger": "Pick",
			"Grip": "Drag",
			"Stick": "Level, tool",
			"lower": "Submit",
			"upper": "Discard",
		},
	],
	"life_size":
	[
		{"Trigger": "Table", "Stick": "Turn", "lower": "Follow", "upper": "Undo"},
		{"Trigger": "Pick", "Stick": "Teleport, turn", "lower": "Submit", "upper": "Discard"},
	],
	"menus": [{"Grip": "Recentre"}, {"Trigger": "Press", "Stick": "Scroll", "upper": "Back"}],
}
## In metres, as is the next.
const HINT_OFFSET: float = 0.11
const LINE_HEIGHT: float = 0.0142
const NEWS_LETTERS: int = 120

var _vr: OverseerVr
var _settings: OverseerSettings
var _side: int
## The titles of the tools, by id.
var _titles: Dictionary[String, String] = {}
## What the hints on show were chosen from.
var _situation: Array = []

@onready var status: Label3D = %Status
@onready var keys: Label3D = %Keys
@onready var does: Label3D = %Does
@onready var _hints: Node3D = %Hints
@onready var _plate: Node3D = %Plate
@onready var _ray: Node3D = %Ray
@onready var _dot: Node3D = %Dot
@onready var _news_time: Timer = %NewsTime


func start(vr: OverseerVr, settings: OverseerSettings, side: int) -> void:
	_vr = vr
	_settings = settings
	_side = side
	vr.view.tools_changed.connect(_read_tools)
	vr.view.changed.connect(_show_status)
	vr.view.closed.connect(_show_status.unbind(1))
	vr.view.blocked.connect(_tell)
	vr.view.replied.connect(_on_replied)
	settings.changed.connect(_read_settings)
	_read_settings()
	_read_tools()
	_show_status()


## Catches up with the table.
func follow() -> void:
	scale = Vector3.ONE * XRServer.world_scale
	var points: bool = _vr.left_handed == (_side == OverseerHeadset.HAND_LEFT)
	var length: float = _vr.get_ray_length() if points else 0.0
	if status.visible != points:
		status.visible = points
		_show_status()
	_ray.visible = length > 0.0
	_dot.visible = _ray.visible and _vr.is_ray_stopped()
	if _ray.visible:
		_ray.scale.z = length
		_dot.position.z = -length
		_dot.scale = Vector3.ONE * (0.6 + length)
	var mode: String = "life_size" if _vr.is_life_size() else "table"
	var tracker: XRPositionalTracker = XRServer.get_tracker(get_parent().get("tracker"))
	var profile: String = tracker.profile if tracker != null else ""
	var situation: Array = [mode if _vr.view.is_open() else "menus", points, profile]
	if situation != _situation:
		_situation = situation
		_show_hints(HINTS[situation[0]][int(points)], profile)


func _read_settings() -> void:
	_hints.visible = _settings.value("vr_hints")


func _read_tools() -> void:
	_titles.clear()
	for tool: Dictionary in _vr.view.get_tools():
		_titles[tool.id] = tool.title


func _show_hints(hints: Dictionary, profile: String) -> void:
	var is_it: Callable = func(word: String) -> bool: return word.is_empty() or word in profile
	var buttons: Array = BUTTONS[BUTTONS.keys().filter(is_it)[0]][_side]
	var names: Dictionary = {"lower": buttons[0], "upper": buttons[1]}
	var present: Array = hints.keys().filter(func(key: String) -> bool: return names.get(key) != "")
	keys.text = "\n".join(present.map(func(key: String) -> String: return tr(names.get(key, key))))
	does.text = "\n".join(present.map(func(key: String) -> String: return tr(hints[key])))
	_plate.scale.y = (present.size() + 0.8) * LINE_HEIGHT
	_hints.position.x = HINT_OFFSET * (-1.0 if _side == OverseerHeadset.HAND_LEFT else 1.0)


func _show_status() -> void:
	var view: OverseerView = _vr.view
	if not view.is_ready() or not status.visible:
		status.text = ""
	elif _news_time.is_stopped():
		var words: PackedStringArray = [tr("Level %d") % view.get_level()]
		if view.get_tool() in _titles:
			words.append(_titles[view.get_tool()])
		var draft: Dictionary = view.get_draft()
		if not draft.is_empty():
			words.append("%d × %d" % [draft.size.x, draft.size.y])
		status.text = "  ·  ".join(words)


## The panel says it too, but that may be out of sight.
func _tell(news: String) -> void:
	if not news.is_empty():
		status.text = news.left(NEWS_LETTERS)
		_news_time.start()


func _on_replied(_ok: bool, reason: String) -> void:
	_tell(reason)
