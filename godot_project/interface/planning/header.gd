class_name Header
extends PanelContainer
## The fortress's name, the level, the commands that belong to no tool, and the line of danger.

signal list_pressed(list: String)
signal settings_pressed

## In pixels at 100% text. A narrower header has icons without words.
const ROOM_FOR_WORDS: float = 900.0
const ROOM_FOR_MEMBERS: float = 1400.0
const LEVEL_WIDTH: float = 88.0

## Whether there is room for words on the buttons, and for the line on rights.
var has_words: bool = true

var _view: OverseerView
var _open_plans: int = 0

@onready var _fortress: Label = %Fortress
@onready var _rights: Label = %Rights
@onready var _level: Label = %Level
@onready var _undo: Button = %Undo
@onready var _plans: Button = %Plans
@onready var _workers: Button = %Workers
@onready var _unseen: Label = %Unseen
@onready var _members: Button = %Members
@onready var _leave: Button = %Leave
@onready var _alarm: Button = %Alarm


func start(view: OverseerView) -> void:
	_view = view
	Pacer.watch(view, _refresh)
	view.plans_changed.connect(_count_plans)
	view.opened.connect(_count_plans)
	view.pages_changed.connect(_show_pages)
	view.opened.connect(_show_pages)


func fit(width: float) -> void:
	has_words = width >= ROOM_FOR_WORDS
	_level.custom_minimum_size.x = LEVEL_WIDTH * get_theme_default_base_scale()
	for button: Button in [_undo, _plans, _workers, _leave]:
		button.text = button.accessibility_name if has_words else ""
	_members.text = _members.accessibility_name if width >= ROOM_FOR_MEMBERS else ""
	Rows.put(_rights, _view.get_rights() if has_words else "")
	_rights.tooltip_text = _rights.text
	if _open_plans > 0:
		_plans.text = "%s (%d)" % [_plans.text, _open_plans] if has_words else str(_open_plans)


func show_list(list: String) -> void:
	_plans.set_pressed_no_signal(list == "plans")
	_workers.set_pressed_no_signal(list == "workers")
	_members.set_pressed_no_signal(list == "members")


## Goes to where the danger is, and marks its page as seen.
func answer_alarm() -> void:
	var page: Dictionary = _view.get_alarm()
	if "cell" in page:
		_view.locate(page.cell)
	if not page.is_empty():
		_view.mark_page_seen(page.id)


func _refresh() -> void:
	_fortress.text = _view.get_fortress_name()
	_level.text = "Level %d" % _view.get_level() if _view.is_ready() else ""
	_undo.disabled = not _view.can_undo()
	_workers.visible = _view.has_feature("workers")
	_members.visible = _view.has_feature("members")
	_undo.tooltip_text = (
		"Drop the last proposal" if _view.has_feature("propose") else "Cancel the last plan"
	)


func _show_pages() -> void:
	var unseen: int = (
		_view.get_pages().filter(func(page: Dictionary) -> bool: return page["new"]).size()
	)
	Rows.put(_unseen, str(unseen) if unseen > 0 else "")
	_unseen.reset_size()
	_plans.accessibility_description = "Unseen pages: %d" % unseen
	var alarm: Dictionary = _view.get_alarm()
	_alarm.visible = not alarm.is_empty()
	if _alarm.visible:
		_alarm.tooltip_text = alarm.from + ": " + alarm.text if alarm.from else alarm.text
		_alarm.text = _alarm.tooltip_text.replace("\n", " ")


func _count_plans() -> void:
	var is_open: Callable = func(plan: Dictionary) -> bool:
		return plan.kind != "page" and plan.done < plan.total
	_open_plans = _view.get_plans().filter(is_open).size()


func _on_level_pressed(levels: int) -> void:
	_view.step_level(levels)


func _on_undo_pressed() -> void:
	_view.undo()


func _on_list_pressed(list: String) -> void:
	list_pressed.emit(list)


func _on_settings_pressed() -> void:
	settings_pressed.emit()


func _on_leave_pressed() -> void:
	_view.leave()
