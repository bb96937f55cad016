class_name OverseerDraftBox
extends VBoxContainer
## The draft's size, cost and dry run, what stands in its way, and its buttons.

const REFUSED_OPACITY: float = 0.45

var _view: OverseerView
## Why the server refused the draft. It shows until the draft changes.
var _refusal: String = ""
var _refused: Array = []
var _was_sent: bool = false

@onready var submit_button: Button = %Submit
@onready var dry_run: OverseerDryRunBox = %DryRun
@onready var _save: Button = %Save
@onready var _subtract: Button = %Subtract
@onready var _project_name: LineEdit = %ProjectName
@onready var _size: Label = %Size
@onready var _next: Label = %Next
@onready var _bill: Control = %Bill
@onready var _item: OverseerIconRect = %Item
@onready var _needed: Label = %Needed
@onready var _missing: Label = %Missing
@onready var _problem: Label = %Problem


func start(view: OverseerView) -> void:
	_view = view
	dry_run.start(view)
	view.changed.connect(_note_draft)
	OverseerRefreshQueue.watch(view, _refresh)
	view.replied.connect(_on_replied)


func _note_draft() -> void:
	var draft: Dictionary = _view.get_draft()
	_was_sent = draft.get("sent", false)
	if _refused != _identify(draft) or _was_sent:
		_refusal = ""


func _refresh() -> void:
	var draft: Dictionary = _view.get_draft()
	visible = not draft.is_empty()
	dry_run.refresh(draft.get("checking", false))
	if not visible:
		_save.button_pressed = false
		_project_name.clear()
		return
	_size.text = _describe_size(draft)
	_subtract.set_pressed_no_signal(_view.is_subtracting())
	_bill.visible = "needed" in draft and not dry_run.has_bill()
	if _bill.visible:
		_item.texture = _view.get_item_icon(_view.get_stock_choice())
		_needed.text = tr("%d needed") % draft.needed
		if draft.in_stock >= 0:
			_needed.text = tr("%s, %d in stock") % [_needed.text, draft.in_stock]
		OverseerRows.put(
			_missing, tr("%d missing: it will wait") % draft.missing if draft.missing > 0 else ""
		)
	var is_explained: bool = (
		draft.complete or (draft.first.y != _view.get_level() and not draft.spans)
	)
	OverseerRows.put(_next, _describe_orders(draft) if is_explained else _describe_step(draft))
	OverseerRows.put(_problem, draft.problem if is_explained and draft.problem else _refusal)
	submit_button.disabled = not draft.problem.is_empty()
	# It can still be pressed, since the server may know better by then.
	submit_button.self_modulate.a = REFUSED_OPACITY if dry_run.is_refused() else 1.0
	_save.visible = draft.can_save and not draft.sent
	_project_name.visible = _save.visible and _save.button_pressed
	submit_button.text = tr("Resend") if draft.sent else _verb()


func _describe_size(draft: Dictionary) -> String:
	var amount: String = tr_n("%d cell", "%d cells", draft.cells) % draft.cells
	var trees: int = _view.get_dry_run().get("trees", -1) if draft.complete else -1
	if draft.fells:
		amount = tr_n("%d tree", "%d trees", trees) % trees if trees >= 0 else ""
	elif draft.rooms > 0:
		amount = tr_n("%d room", "%d rooms", draft.rooms) % draft.rooms
	elif draft.levels > 1 and dry_run.has_bill():
		# The dry run counts only the cells that need work, and two counts would disagree.
		amount = tr("%d levels") % draft.levels
	elif draft.levels > 1:
		amount = tr("%s on %d levels") % [amount, draft.levels]
	if draft.joins:
		return amount
	var extent: String = "%d × %d" % [draft.size.x, draft.size.y]
	if draft.shapes > 1 and draft.complete:
		extent = tr_n("%d shape", "%d shapes", draft.shapes) % draft.shapes
	return extent if amount.is_empty() else "%s  ·  %s" % [extent, amount]


func _describe_step(draft: Dictionary) -> String:
	if _view.get_tool() in ["link", "bedroom_row"]:
		return tr("Mark the other end.")
	if draft.spans:
		return tr("Mark the opposite corner, on any level.")
	return tr("Mark the opposite corner.")


func _describe_orders(draft: Dictionary) -> String:
	if draft.fells and dry_run.is_refused():
		return tr("Only known trees are felled. Scout for more, or plant a Wood.")
	if draft.orders < 2 or dry_run.visible:
		return ""
	return tr("It is sent as %d orders, one after another.") % draft.orders


func _verb() -> String:
	if _project_name.visible:
		return tr("Save")
	if _view.get_tool() == "blueprint:copy":
		return tr("Copy")
	if _view.has_feature("propose"):
		return tr("Propose")
	return tr("Erase") if Array(_view.get_draft().tools) == ["erase"] else tr("Submit plan")


func _identify(draft: Dictionary) -> Array:
	return (
		["first", "size", "shapes", "cells"].map(
			func(key: String) -> Variant: return draft.get(key)
		)
		+ [_view.get_stock_choice(), _view.get_facing()]
	)


func _on_replied(ok: bool, reason: String) -> void:
	if _was_sent and not ok:
		_refusal = reason
		_refused = _identify(_view.get_draft())


func _on_discard_pressed() -> void:
	_view.discard_draft()


func _on_subtract_toggled(is_on: bool) -> void:
	_view.set_subtracting(is_on)


func _on_save_pressed() -> void:
	_refresh()
	if _project_name.visible:
		_project_name.grab_focus()


func _on_submit_pressed() -> void:
	if _project_name.visible:
		_view.save_project(_project_name.text)
	else:
		_view.submit()
