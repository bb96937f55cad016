class_name OverseerBlueprintBox
extends VBoxContainer
## Opens and exports blueprints, and shows the one in hand: how it is arranged, and what it takes.

## A line for the player.
signal said(text: String)

const FAMILY: String = "Blueprints"
const SHIPPED: String = "res://addons/overseer/blueprints"
# TRANSLATE
const SHIPPED_TITLES: Dictionary[String, String] = {
	"bedrooms.csv": "Bedrooms",
	"cottage.csv": "Cottage",
	"great_hall.csv": "Great Hall",
	"ladder_shaft.csv": "Ladder Shaft",
}

var _view: OverseerView
## The file of the blueprint in hand, and which of its sections that is. 0 is the whole.
var _path: String = ""
var _section: int = 0
var _blueprint: Dictionary = {}

@onready var opener: FileDialog = %Opener
@onready var saver: FileDialog = %Saver
@onready var shipped: HFlowContainer = %Shipped
@onready var stand_ins: OverseerStandInList = %StandIns
@onready var _export: Button = %Export
@onready var _held: Control = %Held
@onready var _name: Label = %Name
@onready var _size: Label = %Size
@onready var _sections: Control = %Sections
@onready var _label: Label = %Section
@onready var _flip: Button = %Flip
@onready var _times: Label = %Times
@onready var _fewer: Button = %Fewer
@onready var _bill: Label = %Bill
@onready var _missing: Label = %Missing
@onready var _left_out: Button = %LeftOut
@onready var _notes: Label = %Notes


func start(view: OverseerView) -> void:
	_view = view
	stand_ins.start(view)
	OverseerRefreshQueue.watch(view, _refresh)
	view.stock_changed.connect(_refresh)
	for dialog: FileDialog in [opener, saver]:
		view.closed.connect(dialog.hide.unbind(1))
	get_window().files_dropped.connect(_on_files_dropped)
	for file: String in DirAccess.get_files_at(SHIPPED):
		if file.get_extension() == "csv":
			_offer(file)


func _offer(file: String) -> void:
	var button: Button = Button.new()
	button.name = file.get_basename()
	button.auto_translate_mode = AUTO_TRANSLATE_MODE_ALWAYS
	button.text = SHIPPED_TITLES.get(file, file.get_basename().capitalize())
	button.theme_type_variation = &"Chip"
	button.mouse_filter = MOUSE_FILTER_PASS
	button.pressed.connect(_open.bind(SHIPPED.path_join(file)))
	shipped.add_child(button)


func _refresh() -> void:
	if _view == null or not is_visible_in_tree():
		return
	_blueprint = _view.get_blueprint()
	_held.visible = not _blueprint.is_empty()
	_export.disabled = not _held.visible
	if not _held.visible:
		return
	_name.text = _blueprint.name
	var extent: Vector3i = _blueprint.size
	_size.text = tr("%d × %d, %d high") % [extent.x, extent.z, extent.y]
	_size.text += "  ·  " + tr_n("%d cell", "%d cells", _blueprint.cells) % _blueprint.cells
	var sections: PackedStringArray = _blueprint.sections
	_sections.visible = sections.size() > 1
	_label.text = (
		sections[_section - 1] if _section in range(1, sections.size() + 1) else tr("Whole file")
	)
	_flip.set_pressed_no_signal(_blueprint.flipped)
	var times: int = _blueprint.times
	_times.text = tr_n("%d time", "%d times", times) % times if times > 1 else tr("Once")
	_fewer.disabled = _blueprint.times == 1
	_show_bill(_blueprint.bill)
	stand_ins.visible = not _blueprint.materials.is_empty()
	stand_ins.display(_blueprint.materials)
	_left_out.visible = not _blueprint.notes.is_empty()
	_left_out.text = tr("%d left out") % _blueprint.left_out
	OverseerRows.put(_notes, "\n".join(_blueprint.notes) if _left_out.button_pressed else "")


func _show_bill(bill: Array) -> void:
	var needed: PackedStringArray = []
	var missing: PackedStringArray = []
	for line: Dictionary in bill:
		needed.append("%d %s" % [line.needed, line.title])
		if line.missing > 0:
			missing.append("%d %s" % [line.missing, line.title])
	_bill.text = tr("Takes %s") % ", ".join(needed) if needed else tr("Takes no materials")
	var short: String = tr("all of that") if missing == needed else ", ".join(missing)
	OverseerRows.put(_missing, tr("It will wait for %s") % short if missing else "")
	# Once it is placed, the dry run has the exact bill.
	_bill.visible = (
		not _view.get_dry_run().get("ok", false) and not _view.get_draft().get("checking", false)
	)
	_missing.visible = _missing.visible and _bill.visible


func _pop_up(dialog: FileDialog) -> void:
	# At first it would show the game's own folder.
	if not dialog.has_meta("has_shown"):
		dialog.set_meta("has_shown", true)
		dialog.current_dir = OS.get_system_dir(OS.SYSTEM_DIR_DOCUMENTS)
	dialog.popup_centered_ratio()


func _open(path: String) -> void:
	if _view.load_blueprint(path, ""):
		_path = path
		_section = 0
		_refresh()


func _on_files_dropped(paths: PackedStringArray) -> void:
	if _view.is_ready() and not paths.is_empty():
		_open(paths[0])


func _on_section_pressed(steps: int) -> void:
	var labels: PackedStringArray = PackedStringArray([""]) + _blueprint.sections
	# One with nothing to plan says so, and the next press goes on past it.
	_section = posmod(_section + steps, labels.size())
	_view.load_blueprint(_path, labels[_section])
	_refresh()


func _on_flip_pressed() -> void:
	_view.arrange_blueprint(not _blueprint.flipped, _blueprint.times)
	_refresh()


func _on_times_pressed(change: int) -> void:
	_view.arrange_blueprint(_blueprint.flipped, _blueprint.times + change)
	_refresh()


func _on_open_pressed() -> void:
	_pop_up(opener)


func _on_export_pressed() -> void:
	saver.current_file = _blueprint.name.validate_filename() + ".csv"
	_pop_up(saver)


func _on_save_chosen(path: String) -> void:
	if _view.save_blueprint(path):
		said.emit(tr("Saved %s") % path.get_file())
