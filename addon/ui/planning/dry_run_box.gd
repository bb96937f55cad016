class_name OverseerDryRunBox
extends ScrollContainer
## What the server says that the draft would do: what cannot be done, and then what it takes.

const ROW: PackedScene = preload("dry_run_row.tscn")
const CAUTION: Texture2D = preload("../icons/danger.svg")
## How strongly the last answer shows while the next is awaited.
const STALE_OPACITY: float = 0.45

## In pixels. The rest scrolls, so that Submit stays in sight.
var max_height: float = 200.0:
	set(value):
		max_height = value
		_fit()

var _view: OverseerView
var _report: Dictionary = {}

@onready var _lines: VBoxContainer = %Lines


func start(view: OverseerView) -> void:
	_view = view


## The last answer stays, dimmed, until the next comes, so that the panel does not jump about.
func refresh(is_checking: bool) -> void:
	var report: Dictionary = _view.get_dry_run()
	var is_new: bool = report != _report and not is_checking
	if is_new or is_checking and not visible:
		_report = report
		var rows: Array[Dictionary] = _describe(report)
		for index: int in rows.size():
			rows[index].key = str(index)
		OverseerRows.show(_lines, ROW, rows, "key", _display)
	visible = is_checking or not report.is_empty()
	modulate.a = STALE_OPACITY if is_checking else 1.0


## Whether it shows a bill, which is then better than the draft's own estimate.
func has_bill() -> bool:
	return visible and _report.get("ok", false)


## Whether the server has said that it would refuse the draft.
func is_refused() -> bool:
	return visible and not _report.get("ok", true)


func _describe(report: Dictionary) -> Array[Dictionary]:
	if report.is_empty():
		return [{"sign": "in_progress", "text": tr("Checking…")}]
	if not report.ok:
		return [{"sign": "impossible", "text": report.reason, "style": &"Warning"}]
	var rows: Array[Dictionary] = []
	for entry: Dictionary in report.impossible:
		var text: String = tr("%s cannot be finished: %s") % [_cells(entry.count), entry.reason]
		rows.append(entry.merged({"sign": "impossible", "text": text, "style": &"Warning"}))
	if rows.is_empty() and report.trees >= 0:
		var text: String = tr_n("%d tree can be felled", "%d trees can be felled", report.trees)
		rows.append({"sign": "done", "text": text % report.trees})
	elif rows.is_empty():
		rows.append({"sign": "done", "text": tr("%s can be finished") % _cells(report.cells)})
	for line: Dictionary in report.chain:
		if line.is_missing:
			rows.append({"item": line.name, "text": line.text, "style": &"Warning"})
	for entry: Dictionary in report.warnings:
		rows.append(entry.merged({"icon": CAUTION, "style": &"Caution"}))
	for entry: Dictionary in report.removed:
		var text: String = tr("Removes %d %s") % [entry.count, entry.title]
		rows.append(entry.merged({"sign": "removed", "text": text}))
	if report.way > 0:
		rows.append(_ghost_row("way_in", "way", tr("A way in of %s") % _cells(report.way)))
	if report.scaffolding > 0:
		var text: String = tr("%s of scaffolding") % _cells(report.scaffolding)
		rows.append(_ghost_row("scaffolding", "scaffolding", text))
	var bill: Array = report.bill.duplicate()
	bill.sort_custom(_is_weightier)
	for line: Dictionary in bill:
		rows.append(_bill_row(line))
	for line: Dictionary in report.chain:
		if not line.is_missing:
			rows.append({"item": line.name, "text": line.text})
	if report.cut:
		rows.append({"icon": null, "text": tr("Too much to show it all"), "style": &"Hint"})
	return rows


func _ghost_row(sign_id: String, part: String, text: String) -> Dictionary:
	var row: Dictionary = {"sign": sign_id, "text": text}
	var cells: Array[Vector3i] = _view.get_dry_run_cells(part)
	if not cells.is_empty():
		row.cell = cells[0]
	return row


func _bill_row(line: Dictionary) -> Dictionary:
	return {
		"item": line.name,
		"text": (tr("%d %s, returned") if line.returned else "%d %s") % [line.needed, line.title],
		"stock": tr("have %d") % line.in_stock,
		"is_short": line.missing > 0,
	}


## What is missing comes first, and then what is needed most.
func _is_weightier(line: Dictionary, other: Dictionary) -> bool:
	return Vector2i(line.missing, line.needed) > Vector2i(other.missing, other.needed)


func _cells(count: int) -> String:
	return tr_n("%d cell", "%d cells", count) % count


func _display(row: Control, entry: Dictionary) -> void:
	var icon: OverseerIconRect = row.get_node("%Sign")
	var text: Label = row.get_node("%Text")
	var stock: Label = row.get_node("%Stock")
	var locate: Button = row.get_node("%Locate")
	text.text = entry.text
	text.theme_type_variation = entry.get("style", &"Small")
	if "sign" in entry:
		OverseerLegend.show_sign(icon, entry.sign)
	elif "item" in entry:
		icon.texture = _view.get_item_icon(entry.item)
		icon.self_modulate = Color.WHITE
	else:
		icon.texture = entry.icon
		icon.self_modulate = text.get_theme_color("font_color") if "style" in entry else Color.WHITE
	OverseerRows.put(stock, entry.get("stock", ""))
	stock.theme_type_variation = &"Warning" if entry.get("is_short", false) else &"Hint"
	if not locate.has_meta("cell"):
		locate.pressed.connect(_on_locate_pressed.bind(locate))
	locate.set_meta("cell", entry.get("cell", Vector3i.ZERO))
	locate.visible = "cell" in entry


## It ends with a whole row, unless the first is too high.
func _fit() -> void:
	if _lines == null:
		return
	var gap: int = _lines.get_theme_constant("separation")
	var height: float = -gap
	for row: Control in _lines.get_children():
		var with_row: float = height + gap + row.get_combined_minimum_size().y
		if with_row > max_height and height > 0.0:
			break
		height = with_row
	custom_minimum_size.y = clampf(height, 0.0, max_height)


func _on_locate_pressed(locate: Button) -> void:
	_view.locate(locate.get_meta("cell"))
