class_name OverseerIcons
extends RefCounted
## The pictures of tools, families and the states of orders.

const BLUEPRINT: Texture2D = preload("icons/blueprint.svg")
const DIG: Texture2D = preload("icons/dig.svg")
const HARVEST: Texture2D = preload("icons/harvest.svg")
const JELLYFISH: Texture2D = preload("icons/jellyfish.svg")
const LEVER: Texture2D = preload("icons/devices.svg")
const ROOM: Texture2D = preload("icons/room.svg")
const FAMILIES: Dictionary[String, Texture2D] = {
	"Select": preload("icons/inspect.svg"),
	"Terrain": DIG,
	"Gather": HARVEST,
	"Build": preload("icons/build.svg"),
	"Zones": preload("icons/zones.svg"),
	"Devices": LEVER,
	"Defence": preload("icons/defence.svg"),
	"Blueprints": BLUEPRINT,
	"Markers": JELLYFISH,
}
const TOOLS: Dictionary[String, Texture2D] = {
	"dig": DIG,
	"detail": preload("icons/detail.svg"),
	"stairwell": preload("icons/stairwell.svg"),
	"chop": preload("icons/chop.svg"),
	"harvest": HARVEST,
	"wall": preload("icons/wall.svg"),
	"floor": preload("icons/floor.svg"),
	"stairs": preload("icons/stairs.svg"),
	"ladder": preload("icons/ladder.svg"),
	"door": preload("icons/door.svg"),
	"furniture": preload("icons/furniture.svg"),
	"chest": preload("icons/chest.svg"),
	"place": preload("icons/place.svg"),
	"roof": preload("icons/roof.svg"),
	"take_down": preload("icons/take_down.svg"),
	"scaffold": preload("icons/scaffolding.svg"),
	"stock": preload("icons/stock.svg"),
	"unstock": preload("icons/unstock.svg"),
	"lever": LEVER,
	"bench": preload("icons/bench.svg"),
	"furnace": preload("icons/furnace.svg"),
	"use_workshop": preload("icons/use_workshop.svg"),
	"field": preload("icons/field.svg"),
	"wood": preload("icons/wood.svg"),
	"scout": preload("icons/scout.svg"),
	"ornament": preload("icons/ornament.svg"),
	"bedroom_row": preload("icons/bedroom_row.svg"),
	"refuse": preload("icons/refuse.svg"),
	"unzone": preload("icons/unzone.svg"),
	"lock": preload("icons/lock.svg"),
	"unlock": preload("icons/unlock.svg"),
	"link": preload("icons/link.svg"),
	"pull": preload("icons/pull.svg"),
	"forbid": preload("icons/forbid.svg"),
	"station": preload("icons/station.svg"),
	"watch": preload("icons/watch.svg"),
	"protect": preload("icons/protect.svg"),
	"enlist": preload("icons/enlist.svg"),
	"dismiss": preload("icons/dismiss.svg"),
	"undefend": preload("icons/undefend.svg"),
	"erase": preload("icons/erase.svg"),
	"vein": preload("icons/vein.svg"),
	"release": preload("icons/release.svg"),
	"project": preload("icons/project.svg"),
	"blueprint:stamp": preload("icons/stamp.svg"),
	"blueprint:copy": preload("icons/copy.svg"),
	"marker:send": preload("icons/send.svg"),
	"marker:patrol": preload("icons/patrol.svg"),
	"marker:gather": preload("icons/gather.svg"),
}
## The map draws the same signs. The theme has a colour for each, under `Order`.
const STATES: Dictionary[String, Texture2D] = {
	"accepted": preload("icons/dot.svg"),
	"in_progress": preload("icons/ring.svg"),
	"blocked": preload("icons/cross.svg"),
	"done": preload("icons/tick.svg"),
	"proposed": preload("icons/diamond.svg"),
	"paused": preload("icons/pause.svg"),
}


## A tool that has no picture of its own gets its family's.
static func of_tool(id: String, family: String = "Zones") -> Texture2D:
	return ROOM if id.begins_with("room:") else TOOLS.get(id, FAMILIES[family])


static func show_state(glyph: OverseerIconRect, state: String) -> void:
	glyph.texture = STATES[state]
	glyph.self_modulate = glyph.get_theme_color(state, "Order")
