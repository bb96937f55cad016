class_name OverseerStockPicker
extends VBoxContainer
## The materials that the chosen tool can use, with how many the fortress has.

const TILE: PackedScene = preload("tool_button.tscn")
const LACKING_OPACITY: float = 0.55

var _view: OverseerView
## The material under the pointer or the focus, which is named in place of the chosen one.
var _pointed: String = ""

@onready var _choice: Label = %Choice
@onready var _slots: HFlowContainer = %Slots
@onready var _empty: Label = %Empty


func start(view: OverseerView) -> void:
	_view = view
	view.stock_changed.connect(list)
	OverseerRefreshQueue.watch(view, _mark_choice)


func list() -> void:
	OverseerRows.show(_slots, TILE, _view.get_stock(), "name", _display_material)
	_empty.visible = _slots.get_child_count() == 0
	_slots.visible = not _empty.visible
	_mark_choice()


## Null for a material that is not on offer.
func button(item: String) -> Button:
	return OverseerRows.find(_slots, item)


## Makes a button stand for something with a `title`, and a `count` unless that is negative.
static func show_slot(slot: Button, item: Dictionary, icon: Texture2D) -> void:
	slot.theme_type_variation = &"Slot"
	slot.size_flags_horizontal = SIZE_FILL
	slot.icon = icon
	slot.text = "" if item.count < 0 else _shorten(item.count)
	slot.tooltip_text = item.title
	var counted: String = OverseerLanguage.translate("%s, %d in stock") % [item.title, item.count]
	slot.accessibility_name = item.title if item.count < 0 else counted


static func _shorten(count: int) -> String:
	return str(count) if count < 10000 else "%dk" % floori(count / 1000.0)


func _display_material(slot: Button, item: Dictionary) -> void:
	if slot.pressed.get_connections().is_empty():
		slot.pressed.connect(_on_pressed.bind(item.name))
		for entered: Signal in [slot.mouse_entered, slot.focus_entered]:
			entered.connect(_point_at.bind(item.name))
		for exited: Signal in [slot.mouse_exited, slot.focus_exited]:
			exited.connect(_point_at.bind(""))
	show_slot(slot, item, _view.get_item_icon(item.name))
	slot.self_modulate.a = LACKING_OPACITY if item.count == 0 else 1.0


func _point_at(item: String) -> void:
	_pointed = item
	_mark_choice()


func _mark_choice() -> void:
	var chosen: Button = button(_view.get_stock_choice())
	for slot: Button in _slots.get_children():
		slot.set_pressed_no_signal(slot == chosen)
	var named: Button = chosen if button(_pointed) == null else button(_pointed)
	_choice.text = "" if named == null else named.tooltip_text


func _on_pressed(item: String) -> void:
	_view.finish_shape()
	_view.select_stock(item)
	_mark_choice()
