class_name OverseerHud
extends CanvasLayer
## What first person shows over the world: the server's HUD, the chat and the player's own notes.

signal view_wanted
signal plans_pressed

const FONT_SIZE: int = 16
## The opacity of the damage flash, and how much of it goes in a second.
const FLASH: float = 0.4
const FLASH_FADE: float = 1.2
const INFO_CHARS: int = 1000

@export var session: GoannaSession
@export var player: LuantiPlayerController
## A factor on the size of the HUD, the chat and the notes.
@export_range(0.5, 4.0) var text_scale: float = 1.0:
	set = set_text_scale

var _info_text: String = ""

@onready var view: LuantiHudView = %View
@onready var chat: OverseerChat = %Chat
@onready var recent: OverseerRecentChat = %Recent
@onready var status: OverseerFadingLine = %Status
@onready var wielded: OverseerFadingLine = %Wielded
@onready var info: OverseerColouredLabel = %Info
@onready var debug: OverseerDebugText = %Debug
@onready var flash: ColorRect = %Flash
@onready var plans_button: Button = %Plans
@onready var _art: LuantiServerArt = %Art
@onready var _texts: Control = %Texts
@onready var _overseer: Button = %Overseer


func _enter_tree() -> void:
	OverseerTheme.apply_to_layer(self)


func _ready() -> void:
	if session == null:
		return
	view.session = session
	_art.session = session
	chat.start(session)
	session.hurt.connect(_on_hurt)
	session.state_changed.connect(_on_state_changed)
	player.announced.connect(status.say)
	# It holds only the font and its size, over the addon's theme.
	_texts.theme = Theme.new()
	set_text_scale(text_scale)


func _process(delta: float) -> void:
	flash.color.a = maxf(flash.color.a - FLASH_FADE * delta, 0.0)
	flash.visible = flash.color.a > 0.0
	if not visible:
		return
	var is_playing: bool = session.get_state() == GoannaSession.STATE_PLAYING
	var pointed: Dictionary = player.get_pointed()
	view.visible = is_playing
	view.on_object = pointed.type == "object"
	view.crosshair_shown = player.get_camera_mode() in ["first", "third"]
	recent.visible = view.hud_shown and view.is_chat_allowed() and not chat.visible
	wielded.visible = view.hud_shown
	_overseer.visible = is_playing and view.hud_shown
	_overseer.text = (
		tr("Overseer view (%s)")
		% OverseerBindings.first("open_overseer", OverseerBindings.Device.KEYS)
	)
	_show_info(player.get_info_text() if view.hud_shown and player.steering else "")
	if debug.visible:
		debug.describe(session, pointed, view.is_position_allowed())
	var font: Font = _art.get_font(false, false, false)
	if font != _texts.theme.default_font:
		_texts.theme.default_font = font


func _unhandled_input(event: InputEvent) -> void:
	if not visible or not view.visible or OverseerInputFocus.is_taken(get_tree()):
		return
	if event.is_action_pressed("chat"):
		chat.open()
	elif event.is_action_pressed("chat_command"):
		chat.open("/")
	elif event.is_action_pressed("chat_console"):
		chat.open_console()
	elif event.is_action_pressed("minimap"):
		_step_minimap()
	elif event.is_action_pressed("toggle_hud"):
		view.hud_shown = not view.hud_shown
		player.shows_hands = view.hud_shown
		status.say("" if view.hud_shown else tr("HUD hidden"))
	elif event.is_action_pressed("toggle_debug"):
		debug.visible = not debug.visible
	else:
		return
	get_viewport().set_input_as_handled()


func set_text_scale(factor: float) -> void:
	text_scale = clampf(factor, 0.5, 4.0)
	if not is_node_ready():
		return
	view.text_scale = text_scale
	_texts.theme.default_font_size = roundi(FONT_SIZE * text_scale)
	# These keep clear of the chat and of the bars, which grow too.
	info.position = Vector2(100, 210) * text_scale
	info.size.x = 400 * text_scale
	%Notes.offset_bottom = -128 * text_scale


## The button is there only for a player who has plans to see.
func show_plans_button(is_offered: bool, are_shown: bool) -> void:
	plans_button.visible = is_offered and view.hud_shown
	if plans_button.visible:
		var key: String = OverseerBindings.first("toggle_plans", OverseerBindings.Device.KEYS)
		plans_button.text = (tr("Hide plans (%s)") if are_shown else tr("Show plans (%s)")) % key


func _step_minimap() -> void:
	if Input.is_action_pressed("sneak"):
		view.round_minimap = not view.round_minimap
		status.say(
			tr("Minimap: turning") if view.round_minimap else tr("Minimap: north at the top")
		)
	else:
		status.say(view.step_minimap())


func _show_info(text: String) -> void:
	if text != _info_text:
		_info_text = text
		info.write(_art.get_spans(text), INFO_CHARS)


func _on_hurt(_amount: int) -> void:
	flash.color.a = FLASH
	flash.show()


func _on_state_changed(state: int) -> void:
	if state != GoannaSession.STATE_PLAYING:
		chat.close()


func _on_overseer_pressed() -> void:
	view_wanted.emit()


func _on_plans_pressed() -> void:
	plans_pressed.emit()
