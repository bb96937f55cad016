class_name OverseerHeader
extends PanelContainer
## The fortress's name, the level, and the commands that belong to no tool.
##
## Only the window's width sizes its parts, so news never moves a button.

signal list_pressed(list: String)
signal settings_pressed

## In pixels at 100% text, as are the next four. A narrower header has small buttons.
const ROOM_FOR_WORDS: float = 1100.0
## A narrower one has no crest, and only the level's number.
const ROOM_FOR_TITLES: float = 700.0
const LEVEL_WIDTH: float = 104.0
const NUMBER_WIDTH: float = 58.0
## The width from which each button has its word beside its icon.
const WORDS_FROM: Dictionary[String, float] = {
	"Tables": 800.0,
	"Plans": 940.0,
	"Workers": 940.0,
	"Alerts": 1240.0,
	"Undo": 1500.0,
	"Members": 1500.0,
	"Leave": 1500.0,
	"Settings": 1700.0,
}
## A badge has no room for a larger number.
const MAX_COUNT: int = 99

## With none, the nearest is used.
@export var view: OverseerView

## Whether there is room for the line on rights.
var has_words: bool:
	get:
		return _width() >= ROOM_FOR_WORDS

@onready var _crest: Control = %Crest
@onready var _fortress: Label = %Fortress
@onready var _rights: Label = %Rights
@onready var _level: Label = %Level
@onready var _commands: Container = %Commands
@onready var _undo: Button = %Undo
@onready var _unseen: Label = %Unseen
@onready var _blocked: Label = %Blocked
@onready var _proposed: Label = %Proposed
@onready var _lists: Dictionary[String, Button] = {
	"alerts": %Alerts, "plans": %Plans, "workers": %Workers, "tables": %Tables, "members": %Members
}


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	OverseerRefreshQueue.watch(view, _refresh)
	for changed: Signal in [view.opened, view.plans_changed, view.pages_changed]:
		changed.connect(_show_badges)
	for changed: Signal in [view.opened, view.tools_changed, view.resized, theme_changed]:
		changed.connect(_fit)
	_show_badges()
	_fit()


func show_list(list: String) -> void:
	for each: String in _lists:
		_lists[each].set_pressed_no_signal(each == list)


func _fit() -> void:
	_crest.visible = _width() >= ROOM_FOR_TITLES
	var level_width: float = LEVEL_WIDTH if _crest.visible else NUMBER_WIDTH
	_level.custom_minimum_size.x = level_width * get_theme_default_base_scale()
	_fortress.text = view.get_fortress_name()
	OverseerRows.put(_rights, view.get_rights() if has_words else "")
	_rights.tooltip_text = _rights.text
	_lists.workers.visible = view.has_feature("workers")
	_lists.members.visible = view.has_feature("members")
	_lists.tables.visible = not view.get_tables().is_empty()
	_lists.tables.accessibility_name = OverseerTables.title_of(view)
	_lists.tables.tooltip_text = _lists.tables.accessibility_name
	for button: Button in _commands.get_children():
		button.theme_type_variation = &"Quiet" if has_words else &"Flat"
		button.text = tr(button.accessibility_name) if _width() >= WORDS_FROM[button.name] else ""
	_refresh()


func _refresh() -> void:
	var level: int = view.get_level()
	var words: String = tr("Level %d") % level if _crest.visible else str(level)
	_level.text = words if view.is_ready() else ""
	_undo.disabled = not view.can_undo()
	if not view.get_draft().is_empty():
		_undo.tooltip_text = tr("Take back the last shape")
	elif view.has_feature("propose"):
		_undo.tooltip_text = tr("Withdraw the last proposal")
	else:
		_undo.tooltip_text = tr("Cancel the last plan")


## The view's width, in pixels at 100% text.
func _width() -> float:
	return view.size.x / get_theme_default_base_scale()


func _show_badges() -> void:
	var is_new: Callable = func(page: Dictionary) -> bool: return page["new"]
	var entries: Array[Dictionary] = view.get_plans()
	var unseen: int = view.get_pages().filter(is_new).size()
	var blocked: int = entries.filter(OverseerEntries.is_blocked).size()
	var proposed: int = entries.filter(OverseerEntries.awaits_answer).size()
	_show_count(_unseen, unseen)
	_show_count(_blocked, blocked)
	_show_count(_proposed, proposed)
	_lists.alerts.tooltip_text = tr("Alerts: %d unseen") % unseen
	_lists.plans.tooltip_text = tr("Plans: %d blocked, %d to answer") % [blocked, proposed]
	for button: Button in [_lists.alerts, _lists.plans]:
		button.accessibility_description = button.tooltip_text


func _show_count(badge: Label, count: int) -> void:
	OverseerRows.put(badge, str(mini(count, MAX_COUNT)) if count > 0 else "")


func _on_level_pressed(levels: int) -> void:
	view.step_level(levels)


func _on_undo_pressed() -> void:
	view.undo()


func _on_list_pressed(list: String) -> void:
	list_pressed.emit(list)


func _on_settings_pressed() -> void:
	settings_pressed.emit()


func _on_leave_pressed() -> void:
	view.leave()
