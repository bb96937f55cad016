class_name OverseerKeyHints
extends OverseerFitRow
## The controls that matter now, for the device in use.

const HINT: PackedScene = preload("key_hint.tscn")
# TRANSLATE
const TOUCH: Array[Dictionary] = [
	{"key": "Tap", "does": "Pick"},
	{"key": "Two fingers", "does": "Pan"},
	{"key": "Pinch", "does": "Zoom"},
]
# TRANSLATE
const HEADSET: Array[Dictionary] = [
	{"key": "Trigger", "does": "Press"}, {"key": "Stick", "does": "Scroll"}
]
# TRANSLATE
const IN_PANELS: Dictionary[String, String] = {"Press": "ui_accept", "Back to the map": "ui_cancel"}
# TRANSLATE
const ALWAYS: Dictionary[String, String] = {
	"Down": "overseer_level_down",
	"Up": "overseer_level_up",
	"Pick": "overseer_pick",
	"Next tool": "overseer_next_tool",
	"Panels": "planning_panels",
	"All controls": "planning_settings",
}
# TRANSLATE
const OPERATOR: Dictionary[String, String] = {
	"Orbit": "operator_turn_right", "Follow": "operator_follow"
}

var _view: OverseerView
var _settings: OverseerSettings
## What the hints on show were chosen from.
var _situation: Array = []


func _process(_delta: float) -> void:
	if not is_visible_in_tree():
		return
	# Losing the focus has no signal.
	var in_panels: bool = get_viewport().gui_get_focus_owner() != null
	var is_clicking: bool = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	var situation: Array = [
		in_panels and not is_clicking, not _view.get_draft().is_empty(), _view.get_tool()
	]
	if situation != _situation:
		_situation = situation
		OverseerRows.show(self, HINT, _choose(situation[0], situation[1]), "does", _display)


func start(view: OverseerView, settings: OverseerSettings) -> void:
	_view = view
	_settings = settings
	settings.changed.connect(func() -> void: _situation = [])


func _choose(in_panels: bool, has_draft: bool) -> Array[Dictionary]:
	if _settings.device == OverseerBindings.Device.TOUCH:
		return _translated(TOUCH)
	if _settings.device == OverseerBindings.Device.HEADSET:
		return _translated(HEADSET)
	var actions: Dictionary[String, String] = {}
	if in_panels:
		_add(actions, IN_PANELS)
	else:
		if has_draft:
			actions[tr("Propose" if _view.has_feature("propose") else tr("Submit"))] = "overseer_submit"
			actions[tr("Discard")] = "overseer_back"
		for tool: Dictionary in _view.get_tools():
			if tool.id == _view.get_tool() and tool.facing:
				actions[tr("Turn")] = "overseer_turn"
			if tool.id == _view.get_tool() and tool.material:
				actions[tr("Material")] = "overseer_next_material"
		if not _settings.taken_first().is_empty():
			_add(actions, OPERATOR)
		_add(actions, ALWAYS)
	var hints: Array[Dictionary] = []
	for does: String in actions:
		var key: String = OverseerBindings.first(
			actions[does], _settings.device, _settings.taken_first()
		)
		hints.append({"key": key, "does": does})
	if not in_panels:
		hints.insert(2, {"key": OverseerBindings.for_panning(_settings.device), "does": tr("Pan")})
	return hints.filter(func(hint: Dictionary) -> bool: return not hint.key.is_empty())


func _add(actions: Dictionary[String, String], more: Dictionary[String, String]) -> void:
	for does: String in more:
		actions[tr(does)] = more[does]


func _translated(hints: Array[Dictionary]) -> Array[Dictionary]:
	return Array(hints.map(OverseerLanguage.labels), TYPE_DICTIONARY, "", null)


func _display(hint: Control, entry: Dictionary) -> void:
	hint.get_node("%Key").text = entry.key
	hint.get_node("%Does").text = entry.does
