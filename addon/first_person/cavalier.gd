class_name OverseerCavalier
extends CavalierView
## The playable cavalier view, with a note at the pointer and a reminder of its keys.

const KEY_HINT: PackedScene = preload("res://addons/overseer/ui/planning/key_hint.tscn")
# TRANSLATE
const HINTS: Dictionary[String, String] = {
	"{cavalier_lock}": "Lock height",
	"{cavalier_raise} / {cavalier_lower}": "Raise, lower",
	"{camera_mode}": "Low cut",
	"{cavalier_zoom_in} / {cavalier_zoom_out}": "Zoom",
	"{cavalier_view}": "First person",
}
## From the pointer to its note, past the arrow.
const NOTE_OFFSET: Vector2 = Vector2(20, 18)
const OUT_OF_REACH: Color = Color(1.0, 0.68, 0.62)
const FONT_SIZE: int = 14
## How long the keys are listed, each time that the view opens.
const KEYS_SECONDS: float = 30.0
## A narrower window has no room for the keys beside the hotbar.
const LEAST_WIDTH_FOR_KEYS: float = 1000.0

@export var hud: OverseerHud

var _seconds_shown: float = 0.0

@onready var note: Label = %Note
@onready var _keys: Control = %Keys
@onready var _hints: Control = %Hints


func _enter_tree() -> void:
	OverseerTheme.apply(self)


func _ready() -> void:
	announced.connect(func(text: String) -> void: hud.status.say(text))


func _process(delta: float) -> void:
	_seconds_shown = _seconds_shown + delta if is_shown() else 0.0
	hud.view.camera = get_camera()
	var has_notes: bool = is_shown() and hud.view.hud_shown and player.steering
	var pointed: Dictionary = get_pointed() if has_notes else {}
	var has_room: bool = size.x >= LEAST_WIDTH_FOR_KEYS * hud.text_scale
	_keys.visible = has_notes and has_room and _seconds_shown < KEYS_SECONDS
	note.visible = not pointed.is_empty()
	if note.visible:
		_write_note(pointed)


## Such as "2 above you, locked".
func _write_note(pointed: Dictionary) -> void:
	var steps: int = pointed.steps
	var words: PackedStringArray = [tr("Level with you")]
	if steps != 0:
		words[0] = tr("%d above you" if steps > 0 else "%d below you") % absi(steps)
	if is_height_locked():
		words.append(tr("locked"))
	if not pointed.in_reach:
		words.append(tr("out of reach"))
	var text: String = ", ".join(words)
	if note.text != text:
		note.text = text
		note.modulate = Color.WHITE if pointed.in_reach else OUT_OF_REACH
		note.add_theme_font_size_override("font_size", roundi(FONT_SIZE * hud.text_scale))
		note.reset_size()
	note.position = (pointed.position + NOTE_OFFSET).min(size - note.size)


## Keys are remapped in a menu, and these are hidden meanwhile.
func _on_keys_visibility_changed() -> void:
	if not is_node_ready() or not _keys.visible:
		return
	while _hints.get_child_count() < HINTS.size():
		_hints.add_child(KEY_HINT.instantiate())
	for index: int in HINTS.size():
		var hint: Control = _hints.get_child(index)
		hint.mouse_filter = Control.MOUSE_FILTER_IGNORE
		hint.get_node("%Key").text = OverseerBindings.fill(
			HINTS.keys()[index], OverseerBindings.Device.KEYS, []
		)
		hint.get_node("%Does").text = tr(HINTS.values()[index])
