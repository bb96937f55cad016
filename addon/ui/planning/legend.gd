class_name OverseerLegend
extends RefCounted
## What the map's signs mean. The theme has their colours, under `Order` or `Legend`, and gets
## most of them from the view's look.

const ENTRY: PackedScene = preload("legend_entry.tscn")
const SWATCH: Texture2D = preload("../icons/swatch.svg")
const DOT: Texture2D = preload("../icons/dot.svg")
const HATCHED: Texture2D = preload("../icons/hatched.svg")
## For each sign: its words, and its picture unless it is an order's state.
# TRANSLATE
const SIGNS: Dictionary[String, Array] = {
	"accepted": ["Planned"],
	"in_progress": ["Working"],
	"blocked": ["Blocked"],
	"done": ["Done"],
	"proposed": ["Proposed"],
	"unexplored": ["Unexplored", preload("../icons/unexplored.svg")],
	"ore": ["Ore", preload("../icons/ore.svg")],
	"up": ["Way up", preload("../icons/way_up.svg")],
	"down": ["Way down", preload("../icons/way_down.svg")],
	"unsurveyed": ["Unsurveyed", SWATCH],
	"bare": ["Bare", SWATCH],
	"furnished": ["Furnished", SWATCH],
	"decorated": ["Decorated", SWATCH],
	"adorned": ["Adorned", SWATCH],
	"invalid": ["Does not count", HATCHED],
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
	"fitting": ["Door or fitting", SWATCH],
	"way_in": ["Way in", preload("../icons/way_in.svg")],
	"scaffolding": ["Scaffolding", preload("../icons/scaffolding.svg")],
	"removed": ["Removed", preload("../icons/minus.svg")],
	"impossible": ["Cannot be finished", preload("../icons/impossible.svg")],
	"forbidden": ["Forbidden", HATCHED],
	"protected": ["Protected", HATCHED],
	"refuse": ["Refuse", SWATCH],
	"lock": ["Locked", SWATCH],
	"station": ["Station", preload("../icons/post.svg")],
	"watch": ["Watch", preload("../icons/diamond.svg")],
}
const ORDERS: Array[String] = ["accepted", "in_progress", "blocked", "done"]
const GHOST: Array[String] = ["dug", "floor", "wall", "way", "fitting"]
const BY_OVERLAY: Dictionary[String, Array] = {
	"rooms": ["bare", "furnished", "decorated", "adorned"],
	"miasma": ["faint", "thick"],
	"traffic": ["quiet", "busy", "worker"],
	"reach": ["reachable"],
	"ore": [],
}


## Gives `list` an entry for each of `signs`: a key of [constant SIGNS], or one of
## [method OverseerView.get_mod_overlays].
static func show(list: Container, signs: Array) -> void:
	if list.has_meta("signs") and list.get_meta("signs") == signs:
		return
	list.set_meta("signs", signs)
	var entries: Array[Dictionary] = []
	for entry: Variant in signs:
		if entry is String:
			entries.append({"id": entry})
		else:
			entries.append({"id": "mod:" + entry.id, "overlay": entry})
	OverseerRows.show(list, ENTRY, entries, "id", _display)


## The signs that some of [method OverseerView.get_rooms] need besides the tiers.
static func signs_of_rooms(rooms: Array[Dictionary]) -> Array[String]:
	var signs: Array[String] = []
	if rooms.any(func(room: Dictionary) -> bool: return not room.surveyed):
		signs.append("unsurveyed")
	if rooms.any(func(room: Dictionary) -> bool: return room.surveyed and not room.valid):
		signs.append("invalid")
	return signs


## The picture that stands for one of [method OverseerView.get_mod_overlays].
static func picture_of(overlay: Dictionary) -> Texture2D:
	return DOT if overlay.kind == "point" else SWATCH


## Gives an icon the picture and the colour of a key of [constant SIGNS].
static func show_sign(icon: OverseerIconRect, id: String) -> void:
	if id in OverseerIcons.STATES:
		OverseerIcons.show_state(icon, id)
	else:
		icon.texture = SIGNS[id][1]
		icon.self_modulate = icon.get_theme_color(id, "Legend")


static func _display(row: Control, entry: Dictionary) -> void:
	var icon: OverseerIconRect = row.get_node("%Sign")
	var label: Label = row.get_node("%Name")
	if "overlay" in entry:
		label.text = entry.overlay.title
		icon.texture = picture_of(entry.overlay)
		icon.self_modulate = entry.overlay.colour
		return
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_ALWAYS
	label.text = SIGNS[entry.id][0]
	show_sign(icon, entry.id)
