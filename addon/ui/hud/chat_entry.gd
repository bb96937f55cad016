class_name OverseerChatEntry
extends LineEdit
## Where chat is typed. It recalls what was sent, and completes players' names.

const REMEMBERED: int = 200

var _sent: PackedStringArray = []
## Which of those is shown, or their number while it is the draft.
var _recalled: int = 0
var _draft: String = ""
## The names that Tab steps through, and the text around the word that they replace.
var _names: Array[String] = []
var _before: String = ""
var _after: String = ""


func put(words: String) -> void:
	_names.clear()
	text = words
	caret_column = words.length()


## Keeps the text for recalling, and starts afresh.
func file_away() -> void:
	if _sent.is_empty() or _sent[-1] != text:
		_sent.append(text)
		_sent = _sent.slice(-REMEMBERED)
	discard()


func discard() -> void:
	_recalled = _sent.size()
	put("")


## Steps to an earlier line with -1, or a later one with 1.
func recall(step: int) -> void:
	if _recalled == _sent.size():
		_draft = text
	_recalled = clampi(_recalled + step, 0, _sent.size())
	put(_draft if _recalled == _sent.size() else _sent[_recalled])


## Completes the word before the caret to a name. Called again, it gives the next that fits.
func complete(players: PackedStringArray) -> void:
	if _names.is_empty() or text != _completed() + _after:
		_names.clear()
		var start: int = text.left(caret_column).rfind(" ") + 1
		var begun: String = text.substr(start, caret_column - start).to_lower()
		_before = text.left(start)
		_after = text.substr(caret_column)
		for player: String in players:
			if player.to_lower().begins_with(begun):
				_names.append(player)
	if _names.is_empty():
		return
	_names.append(_names.pop_front())
	text = _completed() + _after
	caret_column = _completed().length()


## A name that begins the line addresses that player.
func _completed() -> String:
	return _before + _names[-1] + (": " if _before.is_empty() else "")
