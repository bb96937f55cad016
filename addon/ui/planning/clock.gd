class_name OverseerClock
extends HBoxContainer
## The time and the day, and in a local world the buttons that pause the fortress or speed it up.

## In pixels at 100% text. In a narrower view, one button steps through the speeds.
const ROOM_FOR_SPEEDS: float = 1100.0
const READING_WIDTH: float = 58.0
## The places of the pause and of the normal speed, in the server's list of speeds.
const PAUSED: int = 0
const NORMAL: int = 1

## With none, the nearest is used.
@export var view: OverseerView

var _settings: OverseerSettings
var _speeds: Array = []
## The place in that list of the speed now, and of the one that ends a pause.
var _place: int = NORMAL
var _running_place: int = NORMAL

@onready var buttons: Array[Button] = [%Pause, %Normal, %Fast, %Fastest]
@onready var _next: Button = %Next
@onready var _reading: Control = %Reading
@onready var _time: Label = %Time
@onready var _day: Label = %Day
@onready var _controls: Control = %Speeds


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	_settings = OverseerLookup.settings_for(self, view)
	_settings.changed.connect(_apply_setting)
	for changed: Signal in [view.opened, view.clock_changed, view.resized, theme_changed]:
		changed.connect(_refresh)
	_apply_setting()
	_refresh()


func _unhandled_input(event: InputEvent) -> void:
	var is_modal: Callable = func(node: Node) -> bool: return node.get("visible")
	if not _controls.is_visible_in_tree() or not event.is_pressed():
		return
	if get_tree().get_nodes_in_group("overseer_modal").any(is_modal):
		return
	if event.is_action_pressed("planning_pause") or _is_spare(event, "overseer_submit"):
		toggle_pause()
	elif _is_spare(event, "overseer_turn"):
		next_speed()
	elif event.is_action_pressed("planning_slower"):
		_choose(maxi(_place - 1, PAUSED))
	elif event.is_action_pressed("planning_faster"):
		_choose(mini(_place + 1, _speeds.size() - 1))
	else:
		return
	get_viewport().set_input_as_handled()


func toggle_pause() -> void:
	_choose(_running_place if _place == PAUSED else PAUSED)


## After the fastest comes the normal speed.
func next_speed() -> void:
	_choose(_place + 1 if _place + 1 < _speeds.size() else NORMAL)


## A controller has no buttons left, so the clock takes two that only a draft has a use for.
func _is_spare(event: InputEvent, action: String) -> bool:
	var is_looking: bool = view.get_tool() == "inspect" and view.get_draft().is_empty()
	return event is InputEventJoypadButton and event.is_action_pressed(action) and is_looking


func _choose(place: int) -> void:
	view.set_speed(_speeds[place])
	# The buttons show what the server says, not what was asked.
	_refresh()


func _apply_setting() -> void:
	view.pauses_on_danger = _settings.value("pause_on_danger")


func _refresh() -> void:
	var clock: Dictionary = view.get_clock()
	visible = not clock.is_empty()
	if not visible:
		return
	var scale_of_text: float = get_theme_default_base_scale()
	_reading.custom_minimum_size.x = READING_WIDTH * scale_of_text
	var minute: int = clock.minute
	@warning_ignore("integer_division")
	_time.text = "%02d:%02d" % [minute / 60, minute % 60]
	_day.text = tr("Paused") if clock.speed == 0 else tr("Day %d") % clock.day
	_day.theme_type_variation = &"Caption" if clock.speed == 0 else &"Hint"
	_speeds = clock.speeds
	_place = _speeds.find(clock.speed)
	_controls.visible = _speeds.size() > NORMAL and _place >= 0
	if _controls.visible:
		_show_speeds(view.size.x >= ROOM_FOR_SPEEDS * scale_of_text)


func _show_speeds(has_room: bool) -> void:
	_running_place = mini(_running_place if _place == PAUSED else _place, _speeds.size() - 1)
	for place: int in buttons.size():
		buttons[place].visible = place == PAUSED or (has_room and place < _speeds.size())
		buttons[place].set_pressed_no_signal(place == _place)
	_next.visible = not has_room
	_next.icon = buttons[_running_place].icon
