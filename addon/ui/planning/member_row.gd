extends PanelContainer
## One player who shares the fortress, and for an owner, the choice of their role.

var _view: OverseerView
var _member: Dictionary

@onready var _figure: OverseerIconRect = %Figure
@onready var _name: Label = %Name
@onready var _standing: Label = %Standing
@onready var _remove: Button = %Remove
@onready var _roles: Control = %Roles
@onready var _hand_over: Button = %HandOver


## Shows an entry of [method OverseerView.get_members].
func display(view: OverseerView, member: Dictionary) -> void:
	_view = view
	_member = member
	_figure.self_modulate = get_theme_color("done" if member.online else "paused", "Order")
	_name.text = member.name
	var presence: String = tr("you" if member.you else "online" if member.online else "away")
	_standing.text = (
		"%s, %s" % [tr(member.role.capitalize()), tr("invited") if member.invited else presence]
	)
	_roles.visible = view.has_feature("roles") and not member.you
	_remove.visible = _roles.visible
	_hand_over.visible = _hand_over.visible and _roles.visible
	_remove.accessibility_name = tr("Remove %s") % member.name
	_mark_role()


func _mark_role() -> void:
	for button: Button in _roles.get_children():
		button.set_pressed_no_signal(button.name.to_lower() == _member.role)


func _ask_for(role: String) -> void:
	# The buttons show what the server says, not what was asked.
	_mark_role()
	_hand_over.hide()
	if role != _member.role:
		_view.set_member_role(_member.name, role)


## Handing over cannot be taken back, so it takes a second button.
func _on_owner_pressed() -> void:
	_mark_role()
	_hand_over.visible = not _hand_over.visible and _member.role != "owner"
