class_name OverseerTheme
extends RefCounted
## The addon's theme, and how a designer's own is laid over it.

const PATH: String = "res://addons/overseer/ui/theme.tres"
const DEFAULT: Theme = preload(PATH)
const STYLED: StringName = &"overseer_styled"
## For each sign: its colour in the look, and how much to lighten that, to be read on a panel.
const IN_LOOK: Dictionary[String, Array] = {
	"accepted": ["accepted", 0.0],
	"in_progress": ["working", 0.0],
	"blocked": ["blocked", 0.0],
	"done": ["done", 0.0],
	"proposed": ["proposed", 0.0],
	"way_in": ["way_in", 0.0],
	"scaffolding": ["scaffolding", 0.0],
	"removed": ["removed", 0.0],
	"impossible": ["blocked", 0.0],
	"unexplored": ["unexplored", 0.38],
	"ore": ["ore", 0.0],
	"up": ["up", 0.0],
	"down": ["down", 0.55],
	"unsurveyed": ["unsurveyed", 0.0],
	"invalid": ["bare", 0.0],
	"bare": ["bare", 0.0],
	"furnished": ["furnished", 0.0],
	"decorated": ["decorated", 0.0],
	"adorned": ["adorned", 0.0],
	"faint": ["faint_miasma", -0.33],
	"thick": ["thick_miasma", 0.0],
	"quiet": ["light_traffic", 0.0],
	"busy": ["heavy_traffic", 0.0],
	"worker": ["worker", 0.0],
	"reachable": ["reach", 0.0],
	"forbidden": ["forbidden", 0.0],
	"protected": ["protected", 0.0],
	"refuse": ["refuse", 0.14],
	"lock": ["lock", 0.2],
	"station": ["militia", 0.12],
	"watch": ["militia", 0.12],
}


## Styles a control and all that is in it. Whatever the project's theme, an ancestor's or the
## control's own defines takes the place of the addon's.
static func apply(control: Control) -> void:
	if control.has_meta(STYLED):
		return
	control.set_meta(STYLED, true)
	var own: Theme = control.theme if control.theme != DEFAULT else null
	if _inherits_style(control):
		control.theme = own
		return
	var layers: Array[Theme] = _themes_over(control)
	if own != null:
		layers.append(own)
	control.theme = DEFAULT
	if not layers.is_empty():
		control.add_child(Merger.new(control, layers), false, Node.INTERNAL_MODE_BACK)


## A [CanvasLayer] passes no theme on, so each control in one is styled by itself.
static func apply_to_layer(layer: CanvasLayer) -> void:
	for child: Node in layer.get_children():
		if child is Control:
			apply(child)


## Gives the legend the colours that the map is drawn in. With no look, they are those of a new one.
static func use_look(look: OverseerLook) -> void:
	if look == null:
		look = OverseerLook.new()
	# Each change would otherwise restyle every control.
	DEFAULT.set_block_signals(true)
	for id: String in IN_LOOK:
		var colour: Color = look.get(IN_LOOK[id][0] + "_colour")
		var shift: float = IN_LOOK[id][1]
		colour = colour.lightened(shift) if shift > 0.0 else colour.darkened(-shift)
		DEFAULT.set_color(id, "Order" if id in OverseerIcons.STATES else "Legend", colour)
	DEFAULT.set_block_signals(false)


## Only text and icons grow. Scaling the whole window would blur the map.
static func scale_text(factor: float) -> void:
	var theme: Theme = DEFAULT
	if is_equal_approx(factor, theme.default_base_scale):
		return
	var unscaled: Theme = ResourceLoader.load(PATH, "", ResourceLoader.CACHE_MODE_IGNORE)
	var scaled: Theme = Theme.new()
	for type: String in unscaled.get_type_list():
		if unscaled.get_font_size_list(type).has("font_size"):
			var points: int = unscaled.get_font_size("font_size", type)
			scaled.set_font_size("font_size", type, roundi(points * factor))
		if unscaled.has_constant("icon_max_width", type):
			var width: int = unscaled.get_constant("icon_max_width", type)
			scaled.set_constant("icon_max_width", type, roundi(width * factor))
	theme.default_base_scale = factor
	theme.default_font_size = roundi(unscaled.default_font_size * factor)
	theme.merge_with(scaled)


static func _inherits_style(control: Control) -> bool:
	var parent: Control = control.get_parent() as Control
	return parent != null and (parent.has_meta(STYLED) or _inherits_style(parent))


## The designer's themes that bear on a node, the farthest first.
static func _themes_over(node: Node) -> Array[Theme]:
	var parent: Node = node.get_parent()
	var themes: Array[Theme] = []
	var theme: Theme = ThemeDB.get_project_theme()
	if parent != null:
		themes = _themes_over(parent)
		theme = parent.get("theme") if parent is Control or parent is Window else null
	if theme != null and theme != DEFAULT:
		themes.append(theme)
	return themes


## Keeps a control's theme a merge of the addon's and the designer's, whichever changes.
class Merger:
	extends Node

	var _control: Control
	var _layers: Array[Theme]

	func _init(control: Control, layers: Array[Theme]) -> void:
		_control = control
		_layers = layers
		for theme: Theme in [DEFAULT] + layers:
			if not theme.changed.is_connected(_merge):
				theme.changed.connect(_merge)
		_merge()

	func _merge() -> void:
		var merged: Theme = DEFAULT.duplicate()
		for theme: Theme in _layers:
			merged.merge_with(theme)
		_control.theme = merged
