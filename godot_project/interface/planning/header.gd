class_name Header
extends PanelContainer
## The fortress's name, the level, and the commands that belong to no tool.

signal list_pressed(list: String)
signal settings_pressed

## In pixels at 100% text. A narrower header has icons without words.
const ROOM_FOR_WORDS: float = 900.0
const LEVEL_WIDTH: float = 88.0

var _view: OverseerView
var _has_words: bool = true
var _open_plans: int = 0

@onready var _fortress: Label = %Fortress
@onready var _level: Label = %Level
@onready var _undo: Button = %Undo
@onready var _plans: Button = %Plans
@onready var _workers: Button = %Workers
@onready var _leave: Button = %Leave


func start(view: OverseerView) -> void:
	_view = view
	view.changed.connect(_refresh)
	view.plans_changed.connect(_count_plans)
	view.opened.connect(_count_plans)


func fit(width: float) -> void:
	_has_words = width >= ROOM_FOR_WORDS
	_level.custom_minimum_size.x = LEVEL_WIDTH * get_theme_default_base_scale()
	for button: Button in [_undo, _plans, _workers, _leave]:
		button.text = button.accessibility_name if _has_words else ""
	if _open_plans > 0:
		_plans.text = "%s (%d)" % [_plans.text, _open_plans] if _has_words else str(_open_plans)


func show_list(list: String) -> void:
	_plans.set_pressed_no_signal(list == "plans")
	_workers.set_pressed_no_signal(list == "workers")


func _refresh() -> void:
	_fortress.text = _view.get_fortress_name()
	_level.text = "Level %d" % _view.get_level() if _view.is_ready() else ""
	_undo.disabled = not _view.can_undo()
	_workers.visible = _view.has_feature("workers")


func _count_plans() -> void:
	var is_open: Callable = func(plan: Dictionary) -> bool: return plan.done < plan.total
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
