class_name PlanningInterface
extends VBoxContainer
## The header, tools and plans around an [OverseerView].

const PLAN_ROW: PackedScene = preload("res://interface/plan_row.tscn")
## A list that is taller than this share of the window scrolls.
const TOOLS_SHARE: float = 0.2
const PLANS_SHARE: float = 0.6
const DRAFT_HELP: String = "Click the opposite corner. Right click discards."

@export var view: OverseerView

var _inspected: Vector3i
var _is_inspecting: bool = false
## The server's answer, or why nothing was sent. It stays until the player moves on.
var _answer: String = ""
var _is_refusal: bool = false

@onready var submit_button: Button = %Submit
@onready var _fortress: Label = %Fortress
@onready var _level: Label = %Level
@onready var _waiting: Label = %Waiting
@onready var _tool_buttons: HFlowContainer = %ToolButtons
@onready var _help: Label = %Help
@onready var _facts: Label = %Facts
@onready var _problem: Label = %Problem
@onready var _way_in: CheckBox = %WayIn
@onready var _draft_buttons: HBoxContainer = %DraftButtons
@onready var _plans: PanelContainer = %Plans
@onready var _plan_rows: VBoxContainer = %PlanRows


func _ready() -> void:
	_way_in.button_pressed = view.way_in
	for changed: Signal in [
		resized, _tool_buttons.minimum_size_changed, _plan_rows.minimum_size_changed
	]:
		changed.connect(_fit_lists)
	view.opened.connect(_on_opened)
	view.changed.connect(_refresh)
	view.tools_changed.connect(_list_tools)
	view.plans_changed.connect(_list_plans)
	view.inspected.connect(_on_inspected)
	view.replied.connect(_on_answered)
	view.blocked.connect(func(reason: String) -> void: _on_answered(false, reason))


## The button of one of the server's tools, or null.
func tool_button(id: String) -> Button:
	for button: Button in _tool_buttons.get_children():
		if button.get_meta("tool").id == id:
			return button
	return null


func _fit_lists() -> void:
	var shares: Dictionary[Control, float] = {_tool_buttons: TOOLS_SHARE, _plan_rows: PLANS_SHARE}
	for list: Control in shares:
		var height: float = minf(list.get_combined_minimum_size().y, view.size.y * shares[list])
		list.get_parent_control().custom_minimum_size.y = height


func _on_opened() -> void:
	_is_inspecting = false
	_answer = ""
	_list_tools()
	_list_plans()


func _list_tools() -> void:
	for button: Button in _tool_buttons.get_children():
		_tool_buttons.remove_child(button)
		button.queue_free()
	for tool: Dictionary in view.get_tools():
		# This interface has no picker for a material or a facing.
		if tool.needs_options:
			continue
		var button: Button = Button.new()
		button.text = tool.title.left(24)
		button.tooltip_text = tool.reason
		button.disabled = tool.disabled
		button.toggle_mode = true
		button.focus_mode = Control.FOCUS_NONE
		button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		button.set_meta("tool", tool)
		button.pressed.connect(_on_tool_pressed.bind(tool.id))
		_tool_buttons.add_child(button)
	_refresh()


func _list_plans() -> void:
	var plans: Array[Dictionary] = view.get_plans()
	_plans.visible = not plans.is_empty()
	for index: int in maxi(plans.size(), _plan_rows.get_child_count()):
		if index == _plan_rows.get_child_count():
			var new_row: PlanRow = PLAN_ROW.instantiate()
			new_row.cancel_pressed.connect(view.cancel_plan)
			_plan_rows.add_child(new_row)
		var row: PlanRow = _plan_rows.get_child(index)
		row.visible = index < plans.size()
		if row.visible:
			row.display(plans[index])


func _refresh() -> void:
	_fortress.text = view.get_fortress_name()
	_level.text = "Level %d" % view.get_level() if view.is_ready() else ""
	_waiting.visible = not view.has_layer()
	_waiting.text = "Waiting for the server…"

	var tool: Dictionary = {}
	for button: Button in _tool_buttons.get_children():
		button.set_pressed_no_signal(button.get_meta("tool").id == view.get_tool())
		if button.button_pressed:
			tool = button.get_meta("tool")
	var draft: Dictionary = view.get_draft()
	var is_complete: bool = draft.get("complete", false)
	if not draft.is_empty() and not is_complete and not _is_refusal:
		_answer = ""
	_put(_help, tool.get("help", "") if draft.is_empty() or is_complete else DRAFT_HELP)
	_put(_facts, _describe(draft))
	var refusal: String = _answer if _is_refusal else ""
	_put(_problem, draft.problem if is_complete and not draft.problem.is_empty() else refusal)
	_way_in.visible = tool.get("way_in", false)
	_draft_buttons.visible = not draft.is_empty()
	submit_button.disabled = not is_complete or not draft.problem.is_empty()
	submit_button.text = "Send again" if draft.get("sent", false) else "Submit"


func _describe(draft: Dictionary) -> String:
	if draft.get("complete", false):
		var facts: Array[int] = [draft.size.x, draft.size.y, draft.first.y, draft.cells]
		return "%d × %d on level %d: %d cells" % facts
	if _is_inspecting and _inspected.y == view.get_level():
		return Inspection.describe(view.inspect(_inspected.x, _inspected.z))
	return "" if _is_refusal else _answer


func _put(label: Label, text: String) -> void:
	label.text = text
	label.visible = not text.is_empty()


func _on_answered(ok: bool, reason: String) -> void:
	_is_inspecting = false
	_answer = reason
	_is_refusal = not ok
	_refresh()


func _on_inspected(cell: Vector3i) -> void:
	_inspected = cell
	_is_inspecting = true
	_answer = ""
	_refresh()


func _on_tool_pressed(id: String) -> void:
	_is_inspecting = false
	_answer = ""
	view.select_tool(id)


func _on_down_pressed() -> void:
	view.step_level(-1)


func _on_up_pressed() -> void:
	view.step_level(1)


func _on_recentre_pressed() -> void:
	view.recentre()


func _on_leave_pressed() -> void:
	view.leave()


func _on_discard_pressed() -> void:
	_answer = ""
	view.discard_draft()


func _on_submit_pressed() -> void:
	_answer = ""
	view.submit()


func _on_way_in_toggled(on: bool) -> void:
	view.way_in = on
