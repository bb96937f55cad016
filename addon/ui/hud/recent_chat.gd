class_name OverseerRecentChat
extends VBoxContainer
## The last few lines of chat. Each fades after a while.

const LINE: PackedScene = preload("res://addons/overseer/ui/hud/coloured_label.tscn")
const LINES: int = 8
const LINE_CHARS: int = 500
const FADE_SECONDS: float = 1.5

## How long a line stays before it fades.
@export var seconds: float = 20.0


## A line that `later` lines are about to push out is not worth shaping.
func add(spans: Array, later: int) -> void:
	if later >= LINES:
		return
	if get_child_count() == LINES:
		get_child(0).free()
	var line: OverseerColouredLabel = LINE.instantiate()
	add_child(line)
	line.write(spans, LINE_CHARS)
	var fading: Tween = line.create_tween()
	fading.tween_property(line, "modulate:a", 0.0, FADE_SECONDS).set_delay(seconds)
	fading.tween_callback(line.queue_free)
