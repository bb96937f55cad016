class_name OverseerChat
extends Panel
## The chat's log and its entry, over the top of the screen.

## See ChatLog.
signal line_added(spans: Array, later: int)
## Something that the player should be told.
signal remarked(text: String)

## Shares of the screen's height.
const SHORT: float = 0.32
const TALL: float = 0.62
const MARGIN: float = 8.0

var _session: GoannaSession
## A console stays open when a line is sent.
var _is_console: bool = false

@onready var history: OverseerChatLog = %Log
@onready var entry: OverseerChatEntry = %Entry
@onready var _bar: VScrollBar = %Bar


func _ready() -> void:
	history.get_v_scroll_bar().share(_bar)
	history.line_added.connect(line_added.emit)
	get_viewport().gui_focus_changed.connect(_on_focus_changed)
	entry.minimum_size_changed.connect(_fit)
	_fit()


func _input(event: InputEvent) -> void:
	if not is_visible_in_tree() or not event.is_pressed():
		return
	var key: InputEventKey = event as InputEventKey
	var is_typed: bool = key != null and key.unicode >= 32
	if event.is_action_pressed("ui_cancel"):
		entry.discard()
		close()
	elif event.is_action_pressed("chat_console") and not is_typed:
		close()
	elif key == null or not _obey(key.keycode):
		# After selecting in the log, typing goes on where it was.
		if is_typed and not key.is_command_or_control_pressed():
			_edit()
		return
	get_viewport().set_input_as_handled()


func start(session: GoannaSession) -> void:
	_session = session
	session.chat_spans_received.connect(history.add)


## Opens for one line. What was being typed when something else closed it is still there.
func open(beginning: String = "") -> void:
	if entry.text.is_empty():
		entry.put(beginning)
	_show(false)


func open_console() -> void:
	_show(true)


func close() -> void:
	history.deselect()
	hide()


func _show(is_console: bool) -> void:
	_is_console = is_console
	anchor_bottom = TALL if is_console else SHORT
	offset_bottom = 0.0
	show()
	history.follow()
	_edit()


func _edit() -> void:
	entry.grab_focus()
	entry.edit()


func _obey(key: Key) -> bool:
	match key:
		KEY_UP:
			entry.recall(-1)
		KEY_DOWN:
			entry.recall(1)
		KEY_TAB:
			entry.complete(_session.get_player_names())
		KEY_PAGEUP:
			history.scroll_pages(-1)
		KEY_PAGEDOWN:
			history.scroll_pages(1)
		KEY_ENTER, KEY_KP_ENTER:
			_send()
		_:
			return false
	return true


func _send() -> void:
	if not entry.text.strip_edges().is_empty():
		if not _session.send_chat(entry.text):
			remarked.emit(tr("Not sent: the server is not keeping up"))
			return
		entry.file_away()
	entry.discard()
	history.follow()
	if not _is_console:
		close()


## A container would not lay the log out while hidden, and it would be wrapped anew on each opening.
func _fit() -> void:
	entry.offset_top = entry.offset_bottom - entry.get_combined_minimum_size().y
	history.offset_bottom = entry.offset_top - MARGIN / 2.0
	_bar.offset_bottom = history.offset_bottom


func _on_focus_changed(control: Control) -> void:
	if not is_ancestor_of(control):
		close()


func _on_visibility_changed() -> void:
	if visible and not is_visible_in_tree():
		close.call_deferred()


func _on_text_rejected(_rest: String) -> void:
	remarked.emit(tr("A line holds at most %d characters") % entry.max_length)
