class_name OverseerCameraBar
extends HBoxContainer
## Chooses the view's camera, and works the operator's.

## A line for the player.
signal said(text: String)

const SETTING: String = "planning_camera"
# TRANSLATE
const NOBODY: String = "Nobody is in sight on this level."
const ICONS: Dictionary[String, Texture2D] = {
	"top": preload("../icons/camera_top.svg"),
	"cavalier": preload("../icons/camera_cavalier.svg"),
	"operator": preload("../icons/camera_operator.svg"),
}

## With none, the nearest is used.
@export var view: OverseerView

var _rig: OperatorRig
var _settings: OverseerSettings
var _choice: String = ""

@onready var _status: Label = %Status
@onready var _left: Button = %Left
@onready var _right: Button = %Right
@onready var _follow: Button = %Follow
@onready var _perspective: Button = %Perspective
@onready var _camera: Button = %Camera


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	_rig = OverseerLookup.find(self, OperatorRig)
	_settings = OverseerLookup.settings_for(self, view)
	_settings.changed.connect(_refresh)
	_refresh()


func _process(_delta: float) -> void:
	if not is_visible_in_tree() or not _follow.visible:
		return
	var followed: String = _rig.get_followed_name()
	_status.text = (
		tr("Following %s") % followed if followed else tr("Facing %s") % tr(_rig.get_heading())
	)
	_follow.set_pressed_no_signal(_rig.is_following())
	_perspective.set_pressed_no_signal(_rig.perspective)
	_left.disabled = _rig.is_following()
	_right.disabled = _rig.is_following()


func next_camera() -> void:
	var choices: Array = OverseerSettingDefinitions.ALL[SETTING].choices.keys()
	if _rig == null:
		choices.erase("operator")
	var index: int = choices.find(_settings.value(SETTING))
	_settings.set_value(SETTING, choices[(index + 1) % choices.size()])


func _refresh() -> void:
	var choice: String = _settings.value(SETTING)
	var title: String = tr(OverseerSettingDefinitions.ALL[SETTING].choices[choice])
	_camera.tooltip_text = tr("Camera: %s") % title
	# A script may have set the projection since, so it is left alone until the choice changes.
	if choice == _choice:
		return
	_choice = choice
	view.projection = (
		OverseerView.PROJECTION_CAVALIER if choice == "cavalier" else OverseerView.PROJECTION_TOP
	)
	_camera.icon = ICONS[choice]
	for part: Control in [_status, _left, _right, _follow, _perspective]:
		part.visible = choice == "operator" and _rig != null


func _on_turn_pressed(quarters: int) -> void:
	_rig.turn(quarters)


func _on_follow_toggled(on: bool) -> void:
	if not on:
		_rig.stop_following()
	elif not _rig.follow_nearest():
		said.emit(tr(NOBODY))


func _on_perspective_toggled(on: bool) -> void:
	_rig.perspective = on
