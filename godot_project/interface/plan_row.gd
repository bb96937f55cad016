class_name PlanRow
extends VBoxContainer
## One plan and its progress.

signal cancel_pressed(id: String)

var _id: String

@onready var _title: Label = %Title
@onready var _cancel: Button = %Cancel
@onready var _progress: ProgressBar = %Progress
@onready var _status: Label = %Status


## Shows an entry of [method OverseerView.get_plans].
func display(plan: Dictionary) -> void:
	_id = plan.id
	_title.text = plan.title
	_cancel.visible = plan.can_cancel
	_progress.max_value = plan.total
	_progress.value = plan.done
	var status: String = "%s: %d of %d\n%s" % [plan.state, plan.done, plan.total, plan.reason]
	_status.text = status.strip_edges()


func _on_cancel_pressed() -> void:
	cancel_pressed.emit(_id)
