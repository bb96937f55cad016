class_name OverseerEntryList
extends VBoxContainer
## Lists the alerts, or the work, the proposals or the history, over a card for the chosen one.

const ROW: PackedScene = preload("entry_row.tscn")
## In pixels at 100% text, and as the most of the list's height.
const CARD_HEIGHT: float = 168.0
const CARD_SHARE: float = 0.55
# TRANSLATE
const TITLES: Dictionary[String, String] = {
	"work": "Work", "proposals": "Proposals", "history": "History"
}
# TRANSLATE
const WHEN_EMPTY: Dictionary[String, String] = {
	"alerts": "All is well. Your officers will tell you of trouble here.",
	"work": "There is no work to do. Choose a tool and mark the map to make a plan.",
	"proposals": "Nothing is waiting. Proposals and saved projects come here.",
	"history": "No plan has been finished lately.",
}

## One of [method OverseerEntries.section_of].
var section: String = "work"

var _view: OverseerView
## The id of the entry on the card.
var _chosen: String = ""

@onready var rows: OverseerSteadyRows = %Rows
@onready var card: OverseerEntryCard = %Card
@onready
var tabs: Dictionary[String, Button] = {"work": %Work, "proposals": %Proposals, "history": %History}
@onready var _tab_row: Control = %Tabs
@onready var _scroll: Control = $Body/Scroll
@onready var _empty: Label = %Empty


func start(view: OverseerView) -> void:
	_view = view
	for changed: Signal in [
		view.opened, view.tools_changed, view.plans_changed, view.pages_changed, visibility_changed
	]:
		changed.connect(_refresh)
	resized.connect(_fit_card)
	theme_changed.connect(_fit_card)
	rows.child_order_changed.connect(_show_choice, CONNECT_DEFERRED)
	_refresh()


func open(wanted: String) -> void:
	section = wanted
	rows.release()
	_refresh()


## Marks the alerts in sight as seen. A danger waits until it is chosen.
func mark_read() -> void:
	var read: Array[String] = []
	for row: OverseerEntryRow in rows.get_children():
		var is_due: bool = OverseerEntries.is_unseen(row.entry) and row.entry.level != "danger"
		var is_in_sight: bool = _scroll.get_global_rect().intersects(row.get_global_rect())
		if is_due and is_in_sight and "gone" not in row.entry:
			read.append(row.entry.id)
	for id: String in read:
		_view.mark_page_seen(id)


func _fit_card() -> void:
	var height: float = CARD_HEIGHT * get_theme_default_base_scale()
	card.custom_minimum_size.y = minf(height, size.y * CARD_SHARE)


func _refresh() -> void:
	if not is_visible_in_tree():
		return
	var by_id: Dictionary[String, Dictionary] = {}
	var counts: Dictionary[String, int] = {}
	var listed: Array[Dictionary] = []
	for entry: Dictionary in _view.get_plans():
		var its_section: String = OverseerEntries.section_of(entry)
		by_id[entry.id] = entry
		counts[its_section] = counts.get(its_section, 0) + 1
		if its_section == section:
			listed.append(entry)
	_tab_row.visible = section in tabs
	for each: String in tabs:
		tabs[each].text = tr(TITLES[each]) + (" %d" % counts[each] if each in counts else "")
		tabs[each].set_pressed_no_signal(each == section)
	rows.show_entries(ROW, listed, _display.bind(by_id))
	_show_choice()


func _display(row: OverseerEntryRow, entry: Dictionary, by_id: Dictionary) -> void:
	if row.entry.is_empty():
		row.chosen.connect(_choose.bind(entry.id))
	# A plan that is finished under the pointer stays in its row, and says so.
	row.display(_view, by_id.get(entry.id, entry), rows.is_held)


func _choose(id: String) -> void:
	_chosen = id
	_show_choice()


func _show_choice() -> void:
	card.visible = rows.get_child_count() > 0
	OverseerRows.put(_empty, "" if card.visible else tr(WHEN_EMPTY[section]))
	if card.visible and OverseerRows.find(rows, _chosen) == null:
		_chosen = rows.get_child(0).entry.id
	for row: OverseerEntryRow in rows.get_children():
		row.choose.set_pressed_no_signal(row.entry.id == _chosen)
		if row.entry.id == _chosen:
			card.display(_view, row.entry, section)
