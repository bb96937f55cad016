class_name OverseerToast
extends PanelContainer
## Says for a few seconds what the server answered, or why nothing was sent.

## With none, the nearest is used.
@export var view: OverseerView

@onready var _sign: OverseerIconRect = %Sign
@onready var _text: Label = %Text
@onready var _retry: Button = %Retry
@onready var _fade: Timer = %Fade
@onready var _patience: Timer = %Patience


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	view.opened.connect(hide)
	view.changed.connect(_watch_request)
	view.replied.connect(_on_replied)
	view.blocked.connect(say.bind("blocked"))


func say(text: String, state: String) -> void:
	visible = not text.is_empty()
	_text.text = text
	OverseerIcons.show_state(_sign, state)
	_retry.hide()
	_fade.start()


func _watch_request() -> void:
	if not view.is_waiting():
		_patience.stop()
	elif _patience.is_stopped():
		_patience.start()


func _on_replied(ok: bool, reason: String) -> void:
	say(reason, "done" if ok else "blocked")


func _on_unanswered() -> void:
	if not (visible and _retry.visible):
		say(tr("The server has not answered."), "in_progress")
		_retry.show()
		_fade.stop()


func _on_retry_pressed() -> void:
	view.retry()
