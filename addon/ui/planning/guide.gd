class_name OverseerGuide
extends PanelContainer
## Walks a new player through a first plan, in the words of the device in their hands.

enum Step { DESCEND, TOOL, MARK, SUBMIT, WATCH }

## Dig clears two levels, and this far down that leaves a roof.
const DEPTH: int = 3
const TITLES: Array[String] = [
	"Go underground", "Choose Dig", "Mark an area", "Send the plan", "Your workers are on it"
]
## For each step: with keys and a mouse, with a controller, by touch, and in a headset.
const TEXT: Array[Array] = [
	[
		"Press {overseer_level_down} three times. The dark is rock that nobody has seen.",
		"Pull {overseer_level_down} three times. The dark is rock that nobody has seen.",
		"Tap the down arrow at the top three times. The dark is rock that nobody has seen.",
		"Pull a stick back three times. The dark is rock that nobody has seen.",
	],
	[
		"Click Terrain on the left, or press {overseer_next_tool}.",
		"Press {overseer_next_tool} to step through the tools.",
		"Tap Terrain on the left.",
		"Point at Terrain on the left, and pull the trigger.",
	],
	[
		"Drag across the map. Or move the cursor, and press {overseer_pick} on two corners.",
		"Move the cursor, and press {overseer_pick} on two corners.",
		"Drag across the map, or tap two corners. Two fingers move the map.",
		"Hold the trigger and sweep the ray across the table. A grip moves the map.",
	],
	[
		"Click Submit plan, or press {overseer_submit}. Nothing happens until you do.",
		"Press {overseer_submit}. Nothing happens until you do.",
		"Tap Submit. Nothing happens until you do.",
		"Point at Submit, and pull the trigger. Nothing happens until you do.",
	],
]
const FAREWELL: String = "Plans shows how far they have got, and Undo cancels what is left."

## With none, the nearest is used.
@export var view: OverseerView

var _settings: OverseerSettings
## The level that the view opened on, once it has.
var _surface: Variant = null
var _has_sent: bool = false
var _has_planned: bool = false
## The guide would mislead a player who can only look or propose.
var _may_order: bool = false
## The ids of the tools that make orders.
var _order_tools: Array = []
## The step whose words are on show, or null.
var _worded: Variant = null

@onready var _step: Label = %Step
@onready var _text: Label = %Text
@onready var _dismiss: Button = %Dismiss


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view == null:
		return
	_settings = OverseerLookup.settings_for(self, view)
	_settings.changed.connect(_reword)
	view.changed.connect(_refresh)
	view.tools_changed.connect(_read_tools)
	view.replied.connect(_on_replied)
	view.closed.connect(_on_closed.unbind(1))


func _refresh() -> void:
	# Whoever carries on to a second plan has finished with the guide.
	if _has_planned and not view.get_draft().is_empty():
		_has_planned = false
	visible = view.is_ready() and (_has_planned or not _settings.is_guided) and _may_order
	if not visible:
		return
	if _surface == null:
		_surface = view.get_level()
	# An accepted draft is gone before `replied` is emitted, and other news may come in between.
	_has_sent = view.get_draft().get("sent", _has_sent)
	var step: Step = _find_step()
	if is_same(step, _worded):
		return
	_worded = step
	var is_last: bool = step == Step.WATCH
	_step.text = TITLES[step] if is_last else "%d of %d: %s" % [step + 1, TEXT.size(), TITLES[step]]
	_text.text = (
		FAREWELL
		if is_last
		else OverseerBindings.fill(
			TEXT[step][_settings.device], _settings.device, _settings.taken_first()
		)
	)
	_dismiss.text = "Close" if is_last else "Skip"


func _reword() -> void:
	_worded = null
	_refresh()


func _read_tools() -> void:
	var is_usable: Callable = func(tool: Dictionary) -> bool:
		return tool.id != "inspect" and not tool.disabled and not tool.own
	_order_tools = view.get_tools().filter(is_usable).map(
		func(tool: Dictionary) -> String: return tool.id
	)
	_may_order = not view.has_feature("propose") and not _order_tools.is_empty()


func _find_step() -> Step:
	if _has_planned:
		return Step.WATCH
	if view.get_tool() in _order_tools:
		return Step.SUBMIT if view.get_draft().get("complete", false) else Step.MARK
	return Step.TOOL if view.get_level() <= _surface - DEPTH else Step.DESCEND


func _on_replied(ok: bool, _reason: String) -> void:
	if ok and _has_sent:
		_has_planned = true
		_settings.set_guided(true)
	_has_sent = false


func _on_closed() -> void:
	_surface = null
	_has_sent = false
	_has_planned = false


func _on_dismiss_pressed() -> void:
	_has_planned = false
	_has_sent = false
	_settings.set_guided(true)
