class_name OverseerEntryRow
extends HBoxContainer
## An alert, a proposal or a plan, over a line on its state. Its buttons never change.

signal chosen

## The rest of a longer alert is on its card.
const ALERT_LINES: int = 4

## As in [method OverseerView.get_plans].
var entry: Dictionary

var _view: OverseerView

@onready var choose: Button = %Choose
@onready var _icon: OverseerIconRect = %Icon
@onready var _title: Label = %Title
@onready var _badge: Label = %Badge
@onready var _sign: OverseerIconRect = %Sign
@onready var _summary: Label = %Summary
@onready var _progress: ProgressBar = %Progress
@onready var _locate: Button = %Locate


## While it `is_held`, an alert keeps its words, since others could change its height.
func display(view: OverseerView, shown: Dictionary, is_held: bool) -> void:
	_view = view
	entry = shown
	var section: String = OverseerEntries.section_of(entry)
	var title: String = OverseerEntries.title_of(entry)
	var state: String = OverseerEntries.state_of(entry)
	var reason: String = OverseerEntries.reason_of(entry).replace("\n", " ")
	OverseerEntries.show_icon(_icon, entry)
	OverseerEntries.show_sign(_sign, entry)
	_badge.visible = OverseerEntries.is_blocked(entry) or OverseerEntries.is_unseen(entry)
	_badge.text = OverseerEntries.state_title_of(entry)
	_sign.visible = not _badge.visible and section != "alerts"
	if section == "alerts" and reason:
		# What it says tells more than who says it.
		if not is_held or _title.text.is_empty():
			_title.text = reason
		_title.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		_title.max_lines_visible = ALERT_LINES
		_summary.text = title if entry.total <= 1 else tr("%s, %d times") % [title, entry.total]
	else:
		_title.text = title
		_summary.text = reason if reason and _badge.visible else state
	_progress.visible = section == "work" and not _badge.visible
	_progress.max_value = entry.total
	_progress.value = entry.done
	choose.tooltip_text = "%s\n%s" % [_title.text, _summary.text]
	choose.accessibility_name = _title.text
	choose.accessibility_description = state
	_locate.disabled = "cell" not in entry
	_locate.self_modulate.a = 0.0 if _locate.disabled else 1.0


func _on_choose_pressed() -> void:
	chosen.emit()
	if OverseerEntries.is_unseen(entry) and "gone" not in entry:
		_view.mark_page_seen(entry.id)


func _on_locate_pressed() -> void:
	_view.locate(entry.cell)
	_on_choose_pressed()
