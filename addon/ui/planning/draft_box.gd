class_name OverseerDraftBox
extends VBoxContainer
## The draft's size, cost and dry run, what stands in its way, and Submit or Save.

var _view: OverseerView
## Why the server refused the draft. It shows until the draft changes.
var _refusal: String = ""
var _refused: Array = []
var _was_sent: bool = false

@onready var submit_button: Button = %Submit
@onready var dry_run: OverseerDryRunBox = %DryRun
@onready var _save: Button = %Save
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
	var cells: String = "1 cell" if draft.cells == 1 else "%d cells" % draft.cells
	_size.text = cells if draft.joins else "%d × %d  ·  %s" % [draft.size.x, draft.size.y, cells]
	if draft.levels > 1:
		_size.text += " on %d levels" % draft.levels
	_bill.visible = "needed" in draft and not dry_run.has_bill()
	if _bill.visible:
		_item.texture = _view.get_item_icon(_view.get_stock_choice())
		_needed.text = "%d needed" % draft.needed
		if draft.in_stock >= 0:
			_needed.text += ", %d in stock" % draft.in_stock
		OverseerRows.put(
			_missing, "%d missing: it will wait" % draft.missing if draft.missing > 0 else ""
		)
	var is_explained: bool = (
		draft.complete or (draft.first.y != _view.get_level() and not draft.spans)
	)
	_next.text = "Mark the other end." if draft.joins else "Mark the opposite corner."
	if draft.spans:
		_next.text = "Mark the opposite corner, on any level."
	_next.visible = not is_explained
	OverseerRows.put(_problem, draft.problem if is_explained and draft.problem else _refusal)
	submit_button.disabled = not draft.problem.is_empty()
	_save.visible = draft.can_save and draft.complete and not draft.sent
	_project_name.visible = _save.visible and _save.button_pressed
	submit_button.text = "Resend" if draft.sent else _verb()


func _verb() -> String:
	if _project_name.visible:
		return "Save"
	if _view.get_tool() == "blueprint:copy":
		return "Copy"
	return "Propose" if _view.has_feature("propose") else "Submit plan"


func _identify(draft: Dictionary) -> Array:
	return [draft.get("first"), draft.get("size"), _view.get_stock_choice(), _view.get_facing()]


func _on_replied(ok: bool, reason: String) -> void:
	if _was_sent and not ok:
		_refusal = reason
		_refused = _identify(_view.get_draft())


func _on_discard_pressed() -> void:
	_view.discard_draft()


func _on_save_pressed() -> void:
	_refresh()
	if _project_name.visible:
		_project_name.grab_focus()


func _on_submit_pressed() -> void:
	if _project_name.visible:
		_view.save_project(_project_name.text)
	else:
		_view.submit()
