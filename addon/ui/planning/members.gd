class_name OverseerMembers
extends VBoxContainer
## The players who share the fortress. An owner also invites others here, and renames it.

const MEMBER_ROW: PackedScene = preload("member_row.tscn")

## With none, the nearest is used.
@export var view: OverseerView

## The name in the invitation that is out. It stays in its field if the server refuses.
var _invited: String = ""
var _fortress_name: String = ""

@onready var rows: VBoxContainer = %Rows
@onready var _rights: Label = %Rights
@onready var _inviting: Control = %Inviting
@onready var _player: LineEdit = %Player
@onready var _renaming: Control = %Renaming
@onready var _fortress: LineEdit = %Fortress


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	for changed: Signal in [view.opened, view.tools_changed, view.members_changed]:
		changed.connect(_refresh)
	view.replied.connect(_on_replied)
	visibility_changed.connect(_watch)
	_watch()
	_refresh()


func _watch() -> void:
	view.watch_members = is_visible_in_tree()


func _refresh() -> void:
	OverseerRows.put(_rights, view.get_rights())
	OverseerRows.show(rows, MEMBER_ROW, view.get_members(), "name", _display)
	_inviting.visible = view.has_feature("roles")
	_renaming.visible = view.has_feature("rename")
	# Other news must not undo what is being typed.
	if _fortress_name != view.get_fortress_name():
		_fortress_name = view.get_fortress_name()
		_fortress.text = _fortress_name


func _display(row: Control, member: Dictionary) -> void:
	row.display(view, member)


func _invite() -> void:
	var row: Control = OverseerRows.find(rows, _player.text.strip_edges())
	if row != null:
		# Inviting a member again would make them a viewer.
		view.blocked.emit(tr("%s is on the list already.") % _player.text.strip_edges())
	elif view.set_member_role(_player.text, "viewer"):
		_invited = _player.text


func _rename() -> void:
	view.rename_fortress(_fortress.text)


func _on_replied(ok: bool, _reason: String) -> void:
	if ok and _player.text == _invited:
		_player.clear()
	_invited = ""
