class_name OverseerOverlayNotes
extends VBoxContainer
## Puts what [method OverseerView.inspect_overlays] returns into words.

# TRANSLATE
const MIASMA: Array[String] = ["Faint", "Noticeable", "Strong", "Thick"]
# TRANSLATE_ALL
const SOURCES: Dictionary[String, String] = {
	"carcass": "a carcass", "rotting": "rotting food", "": "something"
}
# TRANSLATE_ALL
const TRAFFIC: Array[String] = ["quiet", "light", "steady", "busy"]
const TIERS: Array[String] = ["bare", "furnished", "decorated", "adorned"]
# TRANSLATE
const FLAGS: Dictionary[String, String] = {
	"locked": "Locked door",
	"forbidden": "Forbidden: workers keep out",
	"protected": "Protected by the militia",
	"refuse": "Refuse area",
}
# TRANSLATE
const STATIONS: Dictionary[String, String] = {
	"post": "Militia station", "held": "Within a militia station's ring"
}
# TRANSLATE
const WATCHES: Dictionary[String, String] = {"door": "Door watch", "night": "Night watch"}
## No more workers than this are listed, and no more levers.
const MAX_LISTED: int = 4

@onready var _room: Control = %Room
@onready var _tint: OverseerIconRect = %Tint
@onready var _name: Label = %Name
@onready var _quality: Label = %Quality
@onready var _why: Label = %Why
@onready var _notes: Label = %Notes


func display(notes: Dictionary) -> void:
	visible = not notes.is_empty()
	_room.visible = "room" in notes
	if _room.visible:
		_show_room(notes.room)
	var lines: PackedStringArray = []
	if "miasma" in notes:
		lines.append(_describe_miasma(notes.miasma))
	for flag: String in FLAGS:
		if flag in notes:
			lines.append(tr(FLAGS[flag]))
	if "reachable" in notes:
		lines.append(
			tr("Workers can get here") if notes.reachable else tr("Workers cannot get here")
		)
	for lever: int in notes.get("levers", []).slice(0, MAX_LISTED):
		lines.append(tr("Linked: lever %d") % lever)
	if "station" in notes:
		lines.append(tr(STATIONS[notes.station]))
	if "watch" in notes:
		lines.append(tr(WATCHES[notes.watch]))
	if "traffic" in notes:
		lines.append(tr("Foot traffic: %s") % tr(TRAFFIC[notes.traffic.band]))
	for worker: Dictionary in notes.get("workers", []).slice(0, MAX_LISTED):
		var doing: String = "%s: %s" % [worker.name, worker.activity]
		lines.append(doing if worker.activity else tr("%s is here") % worker.name)
	for note: Dictionary in notes.get("notes", []):
		lines.append(note.text if note.text else note.title)
	OverseerRows.put(_notes, "\n".join(lines))


func _show_room(room: Dictionary) -> void:
	var kind: String = room.title if room.title else tr("Room")
	_name.text = room.name if room.name else kind
	_tint.self_modulate = get_theme_color(
		TIERS[room.tier] if room.surveyed else "unsurveyed", "Legend"
	)
	var parts: PackedStringArray = [kind] if _name.text != kind else []
	parts.append(room.tier_name if room.surveyed else tr("not fully seen yet"))
	if room.surveyed and room.points >= 0:
		parts.append(tr_n("%d point", "%d points", room.points) % room.points)
	if room.surveyed and room.day >= 0:
		parts.append(tr("read on day %d") % room.day)
	var quality: String = ", ".join(parts)
	_quality.text = quality.left(1).to_upper() + quality.substr(1)
	OverseerRows.put(
		_why, room.why if room.why or room.valid else tr("It does not count as a room.")
	)


func _describe_miasma(source: Dictionary) -> String:
	var what: String = tr(SOURCES[source.kind]) if source.kind in SOURCES else source.kind
	var place: String = tr("x %d, z %d, level %d") % [source.cell.x, source.cell.z, source.cell.y]
	var text: String = tr("%s miasma from %s\nSource: %s") % [tr(MIASMA[source.band]), what, place]
	return text if source.day < 0 else tr("%s, seen on day %d") % [text, source.day]
