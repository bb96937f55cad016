class_name OverseerGuide
extends PanelContainer
## Walks a new player from a first dig to a first workshop, in the words of the device in hand.
##
## A lesson ends only when the player has done what it asks, which they may do in any order.

## Dig clears two levels, and this far down that leaves a roof.
const DEPTH: int = 3

## With none, the nearest is used.
@export var view: OverseerView

## Whether something more pressing lies where the guide would show.
var is_covered: bool = false:
	set(value):
		if is_covered != value:
			is_covered = value
			_refresh()
## Whether it has made way for a list. Its buttons then hide, rather than move.
var is_aside: bool = false:
	set(value):
		is_aside = value
		_skip.visible = not value
		_dismiss.visible = not value

var _settings: OverseerSettings
## The tools that this player may give orders with, by id.
var _tools: Dictionary[String, Dictionary] = {}
## Those of [constant OverseerLessons.ALL] that this server has the means for.
var _lessons: Array[Dictionary] = []
## The tools of the draft that is on its way.
var _sent_tools: Array = []
## The lesson's id, the stage and the tool whose words are on show.
var _worded: Array[String] = []

@onready var _step: Label = %Step
@onready var _text: Label = %Text
@onready var _skip: Button = %Skip
@onready var _dismiss: Button = %Dismiss


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	_settings = OverseerLookup.settings_for(self, view)
	_settings.changed.connect(_reword)
	view.changed.connect(_refresh)
	view.tools_changed.connect(_read_tools)
	view.replied.connect(_on_replied)
	view.closed.connect(func(_reason: String) -> void: _sent_tools = [])


## Tells the guide that the player has opened a list. That counts only when it was asked for, since
## an empty list teaches nothing.
func note_list(list: String) -> void:
	var lesson: Dictionary = _current()
	if lesson.get("list") == list:
		_finish(lesson)


func _finish(lesson: Dictionary) -> void:
	if not _settings.is_guided and lesson.id not in _settings.finished_lessons:
		_settings.finish_lessons([lesson.id] + lesson.get("also_ends", []))


func _read_tools() -> void:
	_tools = {}
	# The guide would mislead a player who can only look or propose.
	if not view.has_feature("propose"):
		for tool: Dictionary in view.get_tools():
			if not tool.disabled:
				_tools[tool.id] = tool
	_lessons = OverseerLessons.ALL.filter(_is_possible)
	_reword()


func _is_possible(lesson: Dictionary) -> bool:
	if lesson.get("list") == "tables":
		return OverseerTables.has_stocks(view)
	return "tools" not in lesson or lesson.tools.any(_has_tool)


func _has_tool(id: String) -> bool:
	return id in _tools


## The first lesson that is still to do. It is empty after the last.
func _current() -> Dictionary:
	for lesson: Dictionary in _lessons:
		var is_done: bool = lesson.id in _settings.finished_lessons
		if not is_done and not (lesson.id == "descend" and _is_under_way()):
			return lesson
	return {}


func _is_under_way() -> bool:
	var is_digging: bool = "dig" in view.get_draft().get("tools", [])
	return is_digging or view.get_level() <= view.get_body_level() - DEPTH


func _reword() -> void:
	_worded = []
	_refresh()


func _refresh() -> void:
	var is_guiding: bool = view.is_ready() and not _settings.is_guided and "dig" in _tools
	visible = is_guiding and not is_covered
	if not is_guiding:
		return
	var draft: Dictionary = view.get_draft()
	# An accepted draft is gone before `replied` is emitted, and other news may come in between.
	if not draft.is_empty():
		_sent_tools = Array(draft.tools) if draft.sent else []
	var lesson: Dictionary = _current()
	var stage: String = _stage_of(lesson, draft)
	var subject: Array[String] = [lesson.get("id", ""), stage, view.get_tool()]
	if _worded == subject:
		return
	_worded = subject
	_skip.disabled = lesson.is_empty()
	if lesson.is_empty():
		_step.text = tr(OverseerLessons.FAREWELL.title)
		_text.text = tr(OverseerLessons.FAREWELL.why)
	else:
		var number: int = _lessons.find(lesson) + 1
		_step.text = tr("%d of %d: %s") % [number, _lessons.size(), tr(lesson.title)]
		_text.text = _explain(lesson, stage)


## A key of [constant OverseerLessons.HOW].
func _stage_of(lesson: Dictionary, draft: Dictionary) -> String:
	if "tools" not in lesson:
		return lesson.get("id", "")
	if draft.get("complete", false) and lesson.tools.any(Array(draft.tools).has):
		return "submit"
	if view.get_tool() not in lesson.tools:
		return "choose"
	return "place" if _tools.get(view.get_tool(), {}).get("single", false) else "drag"


func _explain(lesson: Dictionary, stage: String) -> String:
	var how: String = tr(OverseerLessons.HOW[stage][_settings.device])
	if stage == "choose":
		var tool: Dictionary = _tools[lesson.tools.filter(_has_tool)[0]]
		how = how.format({"family": tr(tool.family), "tool": tool.title})
	how = OverseerBindings.fill(how, _settings.device, _settings.taken_first())
	match stage:
		"submit":
			return how
		"place", "drag":
			return "%s %s" % [tr(OverseerLessons.WHERE[view.get_tool()]), how]
	return "%s %s" % [tr(lesson.why), how]


func _on_replied(ok: bool, _reason: String) -> void:
	var tools: Array = _sent_tools
	_sent_tools = []
	for lesson: Dictionary in _lessons:
		if ok and lesson.get("tools", []).any(tools.has):
			_finish(lesson)


func _on_skip_pressed() -> void:
	_finish(_current())


func _on_dismiss_pressed() -> void:
	_settings.set_guided(true)
