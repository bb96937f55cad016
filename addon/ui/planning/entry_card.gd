class_name OverseerEntryCard
extends PanelContainer
## All about one alert, proposal or plan, over a row of buttons that stay where they are.

# TRANSLATE
const RANKS: Array[String] = [
	"Lowest priority", "Low priority", "Normal priority", "High priority", "Highest priority"
]
const PAUSE: Texture2D = preload("../icons/pause.svg")
const RESUME: Texture2D = preload("../icons/play.svg")

var _view: OverseerView
var _entry: Dictionary

@onready var _scroll: ScrollContainer = %Scroll
@onready var _title: Label = %Title
@onready var _state: Label = %State
@onready var _author: Label = %Author
@onready var _reason: Label = %Reason
@onready var _shortage: Control = %Shortage
@onready var _item: OverseerIconRect = %Item
@onready var _missing: Label = %Missing
@onready var _buttons: Control = %Buttons
@onready var _act: Button = %Act
@onready var _priority: Control = %Priority
@onready var _lower: Button = %Lower
@onready var _rank: Label = %Rank
@onready var _raise: Button = %Raise
@onready var _pause: Button = %Pause
@onready var _cancel: Button = %Cancel


## Shows an entry of [method OverseerView.get_plans], with the buttons of the `section` on show.
func display(view: OverseerView, entry: Dictionary, section: String) -> void:
	if entry.id != _entry.get("id"):
		_scroll.scroll_vertical = 0
	_view = view
	_entry = entry
	_title.text = OverseerEntries.title_of(entry)
	accessibility_name = _title.text
	_state.text = OverseerEntries.state_of(entry)
	OverseerRows.put(_author, OverseerEntries.author_of(entry))
	_reason.theme_type_variation = &"Caution" if section == "work" else &"Small"
	_show_obstacles()
	_buttons.visible = section != "history"
	_show_act(section == "work")
	_show_controls(section == "work")


func _show_obstacles() -> void:
	var missing: Dictionary = _entry.get("missing", {})
	var reason: String = OverseerEntries.reason_of(_entry)
	# A reason that names the missing item says it all, and gets the item's picture.
	var is_about_item: bool = not missing.is_empty() and missing.title in reason
	OverseerRows.put(_reason, "" if is_about_item else reason)
	_shortage.visible = not missing.is_empty()
	if _shortage.visible:
		_item.texture = _view.get_item_icon(missing.name)
		var short: String = tr("%d %s missing") % [missing.count, missing.title]
		_missing.text = reason if is_about_item else short


## A plan's own buttons fill the row, so its offer to go ahead comes and goes above them.
func _show_act(is_work: bool) -> void:
	var holder: Control = _buttons.get_parent() if is_work else _buttons
	if _act.get_parent() != holder:
		_act.reparent(holder, false)
		holder.move_child(_act, 1 if is_work else 0)
	_act.visible = _entry.can_act
	_act.disabled = "gone" in _entry
	_act.text = _entry.act_title


func _show_controls(is_work: bool) -> void:
	var is_locked: bool = not _entry.can_cancel or "gone" in _entry
	_priority.visible = is_work and _view.has_feature("priority")
	_rank.text = tr(RANKS[_entry.priority - 1])
	_lower.disabled = is_locked or _entry.priority == 1
	_raise.disabled = is_locked or _entry.priority == RANKS.size()
	_pause.visible = is_work and _view.has_feature("pause")
	_pause.disabled = is_locked
	_pause.icon = RESUME if _entry.paused else PAUSE
	_pause.accessibility_name = tr("Resume the plan") if _entry.paused else tr("Pause the plan")
	_pause.tooltip_text = _pause.accessibility_name
	_cancel.disabled = is_locked
	_cancel.text = OverseerEntries.cancel_title_of(_entry)


func _on_act_pressed() -> void:
	if OverseerEntries.is_unseen(_entry):
		_view.mark_page_seen(_entry.id)
	_view.act_on_plan(_entry.id)


func _on_priority_pressed(change: int) -> void:
	_view.set_plan_priority(_entry.id, _entry.priority + change)


func _on_pause_pressed() -> void:
	_view.set_plan_paused(_entry.id, not _entry.paused)


func _on_cancel_pressed() -> void:
	_view.cancel_plan(_entry.id)
