class_name OverseerAlarm
extends Button
## The red line that tells of the newest danger that the player has not seen.

## The rest of a longer text is in the tooltip, and in Alerts.
const MAX_CHARACTERS: int = 110

## With none, the nearest is used.
@export var view: OverseerView


func _enter_tree() -> void:
	view = OverseerLookup.attach_panel(self, view)


func _ready() -> void:
	if view != null:
		view.pages_changed.connect(_refresh)
		view.opened.connect(_refresh)
		_refresh()


## Goes to where the danger is, and marks its page as seen.
func answer() -> void:
	var page: Dictionary = view.get_alarm()
	if "cell" in page:
		view.locate(page.cell)
	if not page.is_empty():
		view.mark_page_seen(page.id)


func _refresh() -> void:
	var page: Dictionary = view.get_alarm()
	visible = not page.is_empty()
	if visible:
		tooltip_text = page.from + ": " + page.text if page.from else page.text
		var line: String = tooltip_text.replace("\n", " ")
		text = line if line.length() <= MAX_CHARACTERS else line.left(MAX_CHARACTERS) + "…"
