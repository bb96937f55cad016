extends PanelContainer
## One plan: its progress, what holds it up, and what can be done about it.

const RANKS: Array[String] = ["Lowest", "Low", "Normal", "High", "Highest"]
## The server's words for a state, with the sign that each gets. Any other is `accepted`.
const SIGNS: Dictionary[String, String] = {
	"In progress": "in_progress",
	"Blocked": "blocked",
	"Done": "done",
	"Paused": "paused",
}
const PAUSE: Texture2D = preload("../icons/pause.svg")
const RESUME: Texture2D = preload("../icons/play.svg")

var _view: OverseerView
var _plan: Dictionary

@onready var _icon: OverseerIconRect = %Icon
@onready var _title: Label = %Title
@onready var _sign: OverseerIconRect = %Sign
@onready var _state: Label = %State
@onready var _author: Label = %Author
@onready var _locate: Button = %Locate
@onready var _progress: ProgressBar = %Progress
@onready var _reason: Label = %Reason
@onready var _shortage: Control = %Shortage
@onready var _item: OverseerIconRect = %Item
@onready var _missing: Label = %Missing
@onready var _act: Button = %Act
@onready var _controls: Control = %Controls
@onready var _priority: Control = %Priority
@onready var _lower: Button = %Lower
@onready var _rank: Label = %Rank
@onready var _raise: Button = %Raise
@onready var _pause: Button = %Pause


## Shows an entry of [method OverseerView.get_plans].
func display(view: OverseerView, plan: Dictionary) -> void:
	_view = view
	_plan = plan
	accessibility_name = plan.title
	_icon.texture = OverseerIcons.of_tool(plan.kind)
	_title.text = plan.title
	OverseerIcons.show_state(_sign, SIGNS.get(plan.state, "accepted"))
	_state.text = "%s: %d/%d" % [plan.state, plan.done, plan.total]
	OverseerRows.put(_author, "By " + plan.author if plan.author else "")
	_locate.visible = "cell" in plan
	_progress.visible = plan.done < plan.total
	_progress.max_value = plan.total
	_progress.value = plan.done
	_show_obstacles()
	_controls.visible = plan.can_cancel
	_priority.visible = view.has_feature("priority")
	_rank.text = "%s priority" % RANKS[plan.priority - 1]
	_lower.disabled = plan.priority == 1
	_raise.disabled = plan.priority == RANKS.size()
	_pause.visible = view.has_feature("pause")
	_pause.icon = RESUME if plan.paused else PAUSE
	_pause.accessibility_name = "Resume" if plan.paused else "Pause"
	_pause.tooltip_text = _pause.accessibility_name


func _show_obstacles() -> void:
	var missing: Dictionary = _plan.get("missing", {})
	# A reason that names the missing item says it all, and gets the item's picture.
	var is_about_item: bool = not missing.is_empty() and missing.title in _plan.reason
	OverseerRows.put(_reason, "" if is_about_item else _reason_with_cells())
	_shortage.visible = not missing.is_empty()
	if _shortage.visible:
		_item.texture = _view.get_item_icon(missing.name)
		var short: String = "%d %s missing" % [missing.count, missing.title]
		_missing.text = _reason_with_cells() if is_about_item else short
	_act.visible = _plan.can_act
	_act.text = _plan.act_title


func _reason_with_cells() -> String:
	var reason: String = _plan.reason
	var cells: int = _plan.reason_cells
	if reason.is_empty() or cells == 0:
		return reason
	return "%s (%d %s)" % [reason, cells, "cell" if cells == 1 else "cells"]


func _on_locate_pressed() -> void:
	_view.locate(_plan.cell)


func _on_act_pressed() -> void:
	_view.act_on_plan(_plan.id)


func _on_priority_pressed(change: int) -> void:
	_view.set_plan_priority(_plan.id, _plan.priority + change)


func _on_pause_pressed() -> void:
	_view.set_plan_paused(_plan.id, not _plan.paused)


func _on_cancel_pressed() -> void:
	_view.cancel_plan(_plan.id)
