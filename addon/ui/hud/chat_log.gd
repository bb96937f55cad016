class_name OverseerChatLog
extends TextEdit
## All that has been said lately, to scroll through and copy from. A TextEdit shapes only the line
## that is added, where a RichTextLabel would shape them all again.

## A line is in the log now, and `later` more are known to be on their way.
signal line_added(spans: Array, later: int)

const LINES: int = 1000
const LINE_CHARS: int = 1000
const MESSAGE_CHARS: int = 16384
const MESSAGE_SPANS: int = 512
## The most time spent on new lines in a frame, or this share of a slow frame.
const BUDGET_USEC: int = 1000
const SHARE_OF_FRAME: float = 0.06

var _messages: Array[Array] = []
## The lines of one message that have yet to be added.
var _lines: Array[Array] = []
var _colours: Colours = Colours.new()
var _follows: bool = true
var _was_handled: bool = false


class Colours:
	extends SyntaxHighlighter
	## For each line, the colour that begins at each column.
	var lines: Array[Dictionary] = []

	func _get_line_syntax_highlighting(line: int) -> Dictionary:
		return lines[line] if line < lines.size() else {}


func _ready() -> void:
	syntax_highlighter = _colours
	# A bar of its own would change its width, and wrap every line anew, on each showing and hiding.
	get_v_scroll_bar().theme_type_variation = &"NoBar"


func _process(delta: float) -> void:
	var bar: VScrollBar = get_v_scroll_bar()
	if _was_handled:
		_was_handled = false
		_follows = bar.value > bar.max_value - bar.page - 0.5
	if not is_up_to_date():
		_catch_up(maxi(BUDGET_USEC, roundi(delta * SHARE_OF_FRAME * 1e6)))
	# The bar learns its length only when the log is drawn, so once would not be enough.
	if _follows and bar.value < bar.max_value - bar.page:
		scroll_vertical = bar.max_value


func _gui_input(event: InputEvent) -> void:
	if event is not InputEventMouseMotion or event.button_mask != 0:
		notice_reader()


## Each span has `text` and `color`.
func add(spans: Array) -> void:
	_messages.append(spans)


func is_up_to_date() -> bool:
	return _messages.is_empty() and _lines.is_empty()


## Goes to the newest line, and stays with it until the reader scrolls away.
func follow() -> void:
	_follows = true
	_was_handled = false


## The reader may have scrolled. The log also scrolls by itself, as when its font changes.
func notice_reader() -> void:
	_was_handled = true


func scroll_pages(pages: int) -> void:
	scroll_vertical += pages * maxi(get_visible_line_count() - 1, 1)
	notice_reader()


func _catch_up(microseconds: int) -> void:
	var deadline: int = Time.get_ticks_usec() + microseconds
	if _messages.size() > LINES:
		_messages = _messages.slice(-LINES)
	var is_overdue: bool = false
	while not is_up_to_date() and not is_overdue:
		if _lines.is_empty():
			_lines = _split(_messages.pop_front())
		var line: Array = _lines.pop_front()
		_append(line)
		line_added.emit(line, _lines.size() + _messages.size())
		is_overdue = Time.get_ticks_usec() > deadline
	clear_undo_history()
	_colours.clear_highlighting_cache()


func _append(spans: Array) -> void:
	var words: String = ""
	var colours: Dictionary = {}
	for span: Dictionary in spans:
		colours[words.length()] = {"color": span.color}
		words += span.text
	var last: int = get_line_count() - 1
	insert_text(words if _colours.lines.is_empty() else "\n" + words, last, get_line(last).length())
	_colours.lines.append(colours)
	if _colours.lines.size() > LINES:
		# The reader stays at the same words.
		var scrolled: float = scroll_vertical - 1 - get_line_wrap_count(0)
		remove_text(0, 0, 1, 0)
		_colours.lines.pop_front()
		scroll_vertical = maxf(scrolled, 0.0)


## Breaks a message at its line breaks, and wherever a line would be slow to shape.
static func _split(message: Array) -> Array[Array]:
	var lines: Array[Array] = [[]]
	var left: int = MESSAGE_CHARS
	var room: int = LINE_CHARS
	for index: int in message.size():
		var span: Dictionary = message[index]
		var words: String = span.text.left(left + 1).replace("\r", "")
		var at: int = 0
		while at < words.length():
			if index == MESSAGE_SPANS or left <= 0 or lines.size() == LINES:
				lines[-1].append({"text": "…", "color": span.color})
				return lines
			var piece: String = words.substr(at, mini(room, left)).get_slice("\n", 0)
			lines[-1].append({"text": piece, "color": span.color})
			at += piece.length()
			left -= piece.length()
			room -= piece.length()
			if at < words.length() and left > 0:
				at += int(words[at] == "\n")
				lines.append([])
				room = LINE_CHARS
	return lines
