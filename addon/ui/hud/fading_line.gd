class_name OverseerFadingLine
extends Label
## A line that shows for a moment.

const SECONDS: float = 2.0
const FADE_SECONDS: float = 0.5
const MAX_CHARS: int = 200

var _left: float = 0.0


func _process(delta: float) -> void:
	_left = maxf(_left - delta, 0.0)
	modulate.a = minf(_left / FADE_SECONDS, 1.0)


func say(line: String) -> void:
	text = line.left(MAX_CHARS).get_slice("\n", 0)
	_left = SECONDS
