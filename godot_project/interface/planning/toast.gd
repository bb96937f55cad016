class_name Toast
extends PanelContainer
## Says for a few seconds what the server answered, or why nothing was sent.

var _view: OverseerView

@onready var _sign: Glyph = %Sign
@onready var _text: Label = %Text
@onready var _retry: Button = %Retry
@onready var _fade: Timer = %Fade
@onready var _patience: Timer = %Patience


func start(view: OverseerView) -> void:
	_view = view
	view.opened.connect(hide)
	view.changed.connect(_watch_request)
	view.replied.connect(_on_replied)
	view.blocked.connect(say.bind("blocked"))


func say(text: String, state: String) -> void:
	visible = not text.is_empty()
	_text.text = text
	Icons.show_state(_sign, state)
	_retry.hide()
	_fade.start()


func _watch_request() -> void:
	if not _view.is_waiting():
		_patience.stop()
	elif _patience.is_stopped():
		_patience.start()


func _on_replied(ok: bool, reason: String) -> void:
	say(reason, "done" if ok else "blocked")


func _on_unanswered() -> void:
	if not (visible and _retry.visible):
		say("The server has not answered.", "in_progress")
		_retry.show()
		_fade.stop()


func _on_retry_pressed() -> void:
	_view.retry()
