class_name Members
extends VBoxContainer
## The players who share the fortress. An owner also invites others here, and renames it.

const MEMBER_ROW: PackedScene = preload("member_row.tscn")

var _view: OverseerView
## The name in the invitation that is out. It stays in its field if the server refuses.
var _invited: String = ""
var _fortress_name: String = ""

@onready var rows: VBoxContainer = %Rows
@onready var _rights: Label = %Rights
@onready var _inviting: Control = %Inviting
@onready var _player: LineEdit = %Player
@onready var _renaming: Control = %Renaming
@onready var _fortress: LineEdit = %Fortress


func start(view: OverseerView) -> void:
	_view = view
	for changed: Signal in [view.opened, view.tools_changed, view.members_changed]:
		changed.connect(_refresh)
	view.replied.connect(_on_replied)


func _refresh() -> void:
	Rows.put(_rights, _view.get_rights())
	Rows.show(rows, MEMBER_ROW, _view.get_members(), "name", _display)
	_inviting.visible = _view.has_feature("roles")
	_renaming.visible = _view.has_feature("rename")
	# Other news must not undo what is being typed.
	if _fortress_name != _view.get_fortress_name():
		_fortress_name = _view.get_fortress_name()
		_fortress.text = _fortress_name


func _display(row: Control, member: Dictionary) -> void:
	row.display(_view, member)


func _invite() -> void:
	var row: Control = Rows.find(rows, _player.text.strip_edges())
	if row != null:
		# Inviting a member again would make them a viewer.
		_view.blocked.emit("%s is on the list already." % _player.text.strip_edges())
	elif _view.set_member_role(_player.text, "viewer"):
		_invited = _player.text


func _rename() -> void:
	_view.rename_fortress(_fortress.text)


func _on_replied(ok: bool, _reason: String) -> void:
	if ok and _player.text == _invited:
		_player.clear()
	_invited = ""
