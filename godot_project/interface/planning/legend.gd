class_name Legend
extends RefCounted
## What the map's signs mean. The theme has their colours, under `Order` or `Legend`, and gets
## most of them from the view's look.

const ENTRY: PackedScene = preload("legend_entry.tscn")
const SWATCH: Texture2D = preload("../icons/swatch.svg")
## For each sign: its words, and its picture unless it is an order's state.
const SIGNS: Dictionary[String, Array] = {
	"accepted": ["Planned"],
	"in_progress": ["Working"],
	"blocked": ["Blocked"],
	"done": ["Done"],
	"proposed": ["Proposed"],
	"unexplored": ["Unexplored", preload("../icons/unexplored.svg")],
	"unsurveyed": ["Unsurveyed", SWATCH],
	"bare": ["Bare", SWATCH],
	"furnished": ["Furnished", SWATCH],
	"decorated": ["Decorated", SWATCH],
	"adorned": ["Adorned", SWATCH],
	"faint": ["Faint miasma", SWATCH],
	"thick": ["Thick miasma", SWATCH],
	"quiet": ["Quiet", SWATCH],
	"busy": ["Busy", SWATCH],
	"worker": ["Worker", preload("../icons/ring.svg")],
	"reachable": ["Workers can get here", SWATCH],
	"dug": ["Dig", SWATCH],
	"floor": ["Floor", SWATCH],
	"wall": ["Wall", SWATCH],
	"way": ["Stairs or ladder", SWATCH],
	"fitting": ["Door or furniture", SWATCH],
	"forbidden": ["Forbidden", preload("../icons/hatched.svg")],
	"protected": ["Protected", SWATCH],
	"refuse": ["Refuse", SWATCH],
	"lock": ["Locked", SWATCH],
	"station": ["Station", preload("../icons/post.svg")],
	"watch": ["Watch", preload("../icons/diamond.svg")],
}
const ORDERS: Array[String] = ["accepted", "in_progress", "blocked", "done"]
const GHOST: Array[String] = ["dug", "floor", "wall", "way", "fitting"]
const BY_OVERLAY: Dictionary[String, Array] = {
	"rooms": ["unsurveyed", "bare", "furnished", "decorated", "adorned"],
	"miasma": ["faint", "thick"],
	"traffic": ["quiet", "busy", "worker"],
	"reach": ["reachable"],
}
## For each sign: its colour in the look, and how much to lighten that, to be read on a panel.
const IN_LOOK: Dictionary[String, Array] = {
	"accepted": ["accepted", 0.0],
	"in_progress": ["working", 0.0],
	"blocked": ["blocked", 0.0],
	"done": ["done", 0.0],
	"proposed": ["proposed", 0.0],
	"unexplored": ["unexplored", 0.38],
	"unsurveyed": ["unsurveyed", 0.0],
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


## Gives the theme the colours that the map is drawn in.
static func follow(look: OverseerLook, theme: Theme) -> void:
	# Each change would otherwise restyle every control.
	theme.set_block_signals(true)
	for id: String in IN_LOOK:
		var colour: Color = look.get(IN_LOOK[id][0] + "_colour")
		var shift: float = IN_LOOK[id][1]
		colour = colour.lightened(shift) if shift > 0.0 else colour.darkened(-shift)
		theme.set_color(id, "Order" if id in Icons.STATES else "Legend", colour)
	theme.set_block_signals(false)


## Gives `list` an entry for each of `signs`.
static func show(list: Container, signs: Array) -> void:
	if list.has_meta("signs") and list.get_meta("signs") == signs:
		return
	list.set_meta("signs", signs)
	var entries: Array[Dictionary] = []
	for id: String in signs:
		entries.append({"id": id})
	Rows.show(list, ENTRY, entries, "id", _display)


static func _display(row: Control, entry: Dictionary) -> void:
	var glyph: Glyph = row.get_node("%Sign")
	row.get_node("%Name").text = SIGNS[entry.id][0]
	if entry.id in Icons.STATES:
		Icons.show_state(glyph, entry.id)
	else:
		glyph.texture = SIGNS[entry.id][1]
		glyph.self_modulate = glyph.get_theme_color(entry.id, "Legend")
