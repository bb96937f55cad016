extends PanelContainer
## A page or a proposal: something that waits for the player's word, and is not work yet.

const PAGE: Texture2D = preload("../icons/page.svg")
const DANGER: Texture2D = preload("../icons/danger.svg")

var _view: OverseerView
var _entry: Dictionary

@onready var _icon: OverseerIconRect = %Icon
@onready var _title: Label = %Title
@onready var _sign: OverseerIconRect = %Sign
@onready var _state: Label = %State
@onready var _author: Label = %Author
@onready var _locate: Button = %Locate
@onready var _see_button: Button = %See
@onready var _reason: Label = %Reason
@onready var _buttons: Control = %Buttons
@onready var _act: Button = %Act
@onready var _drop: Button = %Drop


## Shows an entry of [method OverseerView.get_plans].
func display(view: OverseerView, entry: Dictionary) -> void:
	_view = view
	_entry = entry
	if entry.proposed:
		_describe_proposal()
	else:
		_describe_page()
	accessibility_name = _title.text
	_locate.visible = "cell" in entry
	_see_button.visible = _is_new() and not _locate.visible
	OverseerRows.put(_reason, entry.reason)
	_buttons.visible = entry.can_act or entry.can_cancel
	_act.visible = entry.can_act
	_act.text = entry.act_title
	_drop.visible = entry.can_cancel


func _describe_proposal() -> void:
	_icon.texture = OverseerIcons.of_tool(_entry.kind)
	_title.text = _entry.title
	OverseerIcons.show_state(_sign, "proposed")
	_state.text = _entry.state
	if _entry.by and _entry.by != _entry.author:
		_state.text += " for " + _entry.by
	OverseerRows.put(_author, "By " + _entry.author if _entry.author else "")


func _describe_page() -> void:
	_icon.texture = DANGER if _entry.level == "danger" else PAGE
	_icon.self_modulate = get_theme_color(_entry.level, "Page")
	_title.text = _entry.level.capitalize() if _entry.title == "page" else _entry.title
	OverseerIcons.show_state(_sign, "accepted")
	_sign.visible = _is_new()
	_state.text = _entry.state + (", %d times" % _entry.total if _entry.total > 1 else "")
	OverseerRows.put(
		_author, "From " + _entry.author if _entry.author not in ["", _title.text] else ""
	)


func _is_new() -> bool:
	return not _entry.proposed and _entry.state == "New"


func _see() -> void:
	if _is_new():
		_view.mark_page_seen(_entry.id)


func _on_locate_pressed() -> void:
	_view.locate(_entry.cell)
	_see()


func _on_act_pressed() -> void:
	_see()
	_view.act_on_plan(_entry.id)


func _on_drop_pressed() -> void:
	_view.cancel_plan(_entry.id)
