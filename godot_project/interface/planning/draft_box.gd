class_name DraftBox
extends VBoxContainer
## The draft's size and cost, what stands in its way, and Submit.

var _view: OverseerView
## Why the server refused the draft. It shows until the draft changes.
var _refusal: String = ""
var _refused: Array = []
var _was_sent: bool = false

@onready var submit_button: Button = %Submit
@onready var _size: Label = %Size
@onready var _next: Label = %Next
@onready var _bill: Control = %Bill
@onready var _item: Glyph = %Item
@onready var _needed: Label = %Needed
@onready var _missing: Label = %Missing
@onready var _problem: Label = %Problem


func start(view: OverseerView) -> void:
	_view = view
	view.changed.connect(_note_draft)
	Pacer.watch(view, _refresh)
	view.replied.connect(_on_replied)


func _note_draft() -> void:
	var draft: Dictionary = _view.get_draft()
	_was_sent = draft.get("sent", false)
	if _refused != _identify(draft) or _was_sent:
		_refusal = ""


func _refresh() -> void:
	var draft: Dictionary = _view.get_draft()
	visible = not draft.is_empty()
	if not visible:
		return
	var cells: String = "1 cell" if draft.cells == 1 else "%d cells" % draft.cells
	_size.text = cells if draft.joins else "%d × %d  ·  %s" % [draft.size.x, draft.size.y, cells]
	_bill.visible = "needed" in draft
	if _bill.visible:
		_item.texture = _view.get_item_icon(_view.get_stock_choice())
		_needed.text = "%d needed" % draft.needed
		if draft.in_stock >= 0:
			_needed.text += ", %d in stock" % draft.in_stock
		Rows.put(_missing, "%d missing: it will wait" % draft.missing if draft.missing > 0 else "")
	var is_explained: bool = draft.complete or draft.first.y != _view.get_level()
	_next.text = "Mark the other end." if draft.joins else "Mark the opposite corner."
	_next.visible = not is_explained
	Rows.put(_problem, draft.problem if is_explained and draft.problem else _refusal)
	submit_button.disabled = not draft.problem.is_empty()
	var verb: String = "Propose" if _view.has_feature("propose") else "Submit"
	submit_button.text = "Resend" if draft.sent else verb


func _identify(draft: Dictionary) -> Array:
	return [draft.get("first"), draft.get("size"), _view.get_stock_choice(), _view.get_facing()]


func _on_replied(ok: bool, reason: String) -> void:
	if _was_sent and not ok:
		_refusal = reason
		_refused = _identify(_view.get_draft())


func _on_discard_pressed() -> void:
	_view.discard_draft()


func _on_submit_pressed() -> void:
	_view.submit()
