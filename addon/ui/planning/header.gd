class_name OverseerHeader
extends PanelContainer
## The fortress's name, the level, the commands that belong to no tool, and the line of danger.

signal list_pressed(list: String)
signal settings_pressed

## In pixels at 100% text. A narrower header has icons without words.
const ROOM_FOR_WORDS: float = 900.0
const ROOM_FOR_MEMBERS: float = 1400.0
const LEVEL_WIDTH: float = 88.0

## With none, the nearest is used.
@export var view: OverseerView

## Whether there is room for words on the buttons, and for the line on rights.
var has_words: bool:
	get:
		return _width() >= ROOM_FOR_WORDS

var _open_plans: int = 0

@onready var _fortress: Label = %Fortress
@onready var _rights: Label = %Rights
@onready var _level: Label = %Level
@onready var _undo: Button = %Undo
@onready var _plans: Button = %Plans
@onready var _workers: Button = %Workers
@onready var _unseen: Label = %Unseen
@onready var _members: Button = %Members
@onready var _tables: Button = %Tables
@onready var _leave: Button = %Leave
@onready var _alarm: Button = %Alarm


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	OverseerRefreshQueue.watch(view, _refresh)
	view.plans_changed.connect(_count_plans)
	view.opened.connect(_count_plans)
	view.pages_changed.connect(_show_pages)
	view.opened.connect(_show_pages)
	view.resized.connect(_fit)
	theme_changed.connect(_fit)
	_count_plans()
	_show_pages()
	_refresh()


func _fit() -> void:
	_level.custom_minimum_size.x = LEVEL_WIDTH * get_theme_default_base_scale()
	for button: Button in [_undo, _plans, _workers, _leave]:
		button.text = button.accessibility_name if has_words else ""
	for button: Button in [_members, _tables]:
		button.text = button.accessibility_name if _width() >= ROOM_FOR_MEMBERS else ""
	OverseerRows.put(_rights, view.get_rights() if has_words else "")
	_rights.tooltip_text = _rights.text
	if _open_plans > 0:
		_plans.text = "%s (%d)" % [_plans.text, _open_plans] if has_words else str(_open_plans)


func show_list(list: String) -> void:
	_plans.set_pressed_no_signal(list == "plans")
	_workers.set_pressed_no_signal(list == "workers")
	_members.set_pressed_no_signal(list == "members")
	_tables.set_pressed_no_signal(list == "tables")


## Goes to where the danger is, and marks its page as seen.
func answer_alarm() -> void:
	var page: Dictionary = view.get_alarm()
	if "cell" in page:
		view.locate(page.cell)
	if not page.is_empty():
		view.mark_page_seen(page.id)


func _refresh() -> void:
	_fortress.text = view.get_fortress_name()
	_level.text = "Level %d" % view.get_level() if view.is_ready() else ""
	_undo.disabled = not view.can_undo()
	_workers.visible = view.has_feature("workers")
	_members.visible = view.has_feature("members")
	_tables.visible = not view.get_tables().is_empty()
	_undo.tooltip_text = (
		"Drop the last proposal" if view.has_feature("propose") else "Cancel the last plan"
	)
	_fit()


## The view's width, in pixels at 100% text.
func _width() -> float:
	return view.size.x / get_theme_default_base_scale()


func _show_pages() -> void:
	var unseen: int = (
		view.get_pages().filter(func(page: Dictionary) -> bool: return page["new"]).size()
	)
	OverseerRows.put(_unseen, str(unseen) if unseen > 0 else "")
	_unseen.reset_size()
	_plans.accessibility_description = "Unseen pages: %d" % unseen
	var alarm: Dictionary = view.get_alarm()
	_alarm.visible = not alarm.is_empty()
	if _alarm.visible:
		_alarm.tooltip_text = alarm.from + ": " + alarm.text if alarm.from else alarm.text
		_alarm.text = _alarm.tooltip_text.replace("\n", " ")


func _count_plans() -> void:
	var is_open: Callable = func(plan: Dictionary) -> bool:
		return plan.kind != "page" and plan.done < plan.total
	_open_plans = view.get_plans().filter(is_open).size()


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
