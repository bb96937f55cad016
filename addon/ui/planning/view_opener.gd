class_name OverseerViewOpener
extends Node
## Asks the server for the overseer view. If none comes, shows the cause and the fix.

## The view will not open until the player does something. The cause is a key of [constant TEXT].
signal refused(cause: String)

const NOTICE_FORM: String = "overseer:notice:"
const PATIENCE_SECONDS: float = 8.0
const EMBARK_PATIENCE_SECONDS: float = 90.0
# TRANSLATE
const TEXT: Dictionary[String, Array] = {
	"no_modpack":
	[
		"This server has no Overseer modpack",
		"Ask its host to copy the modpack into the server's mods folder, enable it and restart."
	],
	"no_channels":
	[
		"Mod channels are switched off",
		(
			"Ask the host to set enable_mod_channels = true in the server's configuration and "
			+ "restart. Until then, /overseer form plans in a form."
		)
	],
	"no_fortress":
	[
		"You have no fortress yet",
		"Embark to claim dry land nearby, with seven workers and a chest of supplies."
	],
	"far_site": ["Move away to embark?", "Nothing is founded until you agree."],
	"refused": ["The server did not open the view", "It gave this reason."],
	"silent":
	[
		"The server did not open the view",
		"It may be busy, or lack the Overseer modpack. Try again, or ask its host."
	],
}

@export var session: GoannaSession
@export var view: OverseerView
@export var notice: OverseerNotice

## Whether to answer "no fortress" by embarking, as a local world does.
var embarks_unasked: bool = false

var _patience: Timer = Timer.new()
var _last_chat: String = ""


func _ready() -> void:
	add_child(_patience)
	if session == null:
		process_mode = PROCESS_MODE_DISABLED
		return
	_patience.one_shot = true
	_patience.timeout.connect(_refuse.bind("silent"))
	session.chat_received.connect(_on_chat_received)
	session.formspec_received.connect(_on_formspec_received)
	session.state_changed.connect(_on_state_changed)
	view.modpack_missing.connect(_refuse.bind("no_modpack"))
	view.opened.connect(_on_opened)
	view.closed.connect(_on_closed)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("open_overseer") and not OverseerInputFocus.is_taken(get_tree()):
		open()


## Sends `/overseer`.
func open() -> void:
	if session == null:
		return
	_last_chat = ""
	_patience.start(PATIENCE_SECONDS)
	session.send_chat("/overseer")


## Answers the notice of this cause by embarking.
func _embark(cause: String) -> void:
	notice.wait(tr("Embarking"), tr("Looking for dry land…"))
	_patience.start(EMBARK_PATIENCE_SECONDS)
	session.send_fields(NOTICE_FORM + cause, {"embark": "Embark"})


func _refuse(cause: String) -> void:
	_patience.stop()
	var text: Array = TEXT[cause].map(OverseerLanguage.translate)
	if cause == "no_fortress":
		notice.offer(text[0], text[1], tr("Embark"), _embark.bind(cause))
	elif cause == "far_site":
		notice.offer(text[0], text[1], tr("Move there"), _embark.bind(cause))
	else:
		notice.offer(text[0], text[1], tr("Try again"), open)
	if cause in ["far_site", "refused", "silent"]:
		notice.set_detail(_last_chat)
	refused.emit(cause)


func _on_state_changed(state: int) -> void:
	if state == GoannaSession.STATE_DISCONNECTED:
		_patience.stop()


func _on_chat_received(text: String) -> void:
	# What other players say starts with their name in angle brackets.
	if text.begins_with("<"):
		return
	_last_chat = text


func _on_formspec_received(form_name: String, formspec: String) -> void:
	if not form_name.begins_with(NOTICE_FORM) or formspec.is_empty():
		return
	var cause: String = form_name.trim_prefix(NOTICE_FORM)
	if cause == "no_fortress" and embarks_unasked:
		_embark(cause)
	else:
		_refuse(cause if cause in TEXT else "refused")


func _on_opened() -> void:
	_patience.stop()
	notice.hide()


func _on_closed(reason: String) -> void:
	if reason == "no_channels":
		_refuse(reason)
	elif reason == "timed_out":
		_last_chat = ""
		_refuse("silent")
