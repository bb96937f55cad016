class_name Front
extends OverseerCentredPanel
## The first screen: local worlds on one page, and servers on another.

signal chosen(destination: Destination)
signal settings_wanted
signal quit_wanted

## In pixels at 100% text. A lower window has no room for the game's name.
const ROOM_FOR_BRAND: float = 480.0
## A narrower one shows Settings and Quit as pictures only.
const ROOM_FOR_WORDS: float = 560.0

@onready var worlds: WorldsPage = %Worlds
@onready var form: WorldForm = %Form
@onready var removal: RemovalPage = %Removal
@onready var servers: ServersPage = %Servers
@onready var _local: LuantiLocalWorlds = %Local
@onready var _brand: Control = %Brand
@onready var _worlds_tab: Button = %WorldsTab
@onready var _servers_tab: Button = %ServersTab
@onready var _commands: Array[Button] = [%Settings, %Quit]


func _ready() -> void:
	super()
	worlds.start(_local)
	form.start(_local)
	pre_sort_children.connect(_fit)


func _unhandled_input(event: InputEvent) -> void:
	var is_past_list: bool = form.is_visible_in_tree() or removal.is_visible_in_tree()
	if is_past_list and event.is_action_pressed("ui_cancel"):
		get_viewport().set_input_as_handled()
		_show_worlds()


func open(last: Destination) -> void:
	show()
	_local.find_games()
	if last == null or last.address.is_empty():
		_show_worlds()
	else:
		_show_page(servers)
		var is_new: bool = last.access == Destination.Access.REGISTER
		servers.fill(last.address, last.port, last.player_name, is_new)


func _fit() -> void:
	var room: Vector2 = size / get_theme_default_base_scale()
	_brand.visible = room.y >= ROOM_FOR_BRAND
	for button: Button in _commands:
		button.text = button.accessibility_name if room.x >= ROOM_FOR_WORDS else ""


func _show_page(page: Control) -> void:
	for each: Control in [worlds, form, removal, servers]:
		each.visible = each == page
	_worlds_tab.set_pressed_no_signal(page != servers)
	_servers_tab.set_pressed_no_signal(page == servers)


func _show_worlds() -> void:
	_show_page(worlds)
	worlds.refresh()
	worlds.take_focus()


func _show_servers() -> void:
	_show_page(servers)
	servers.take_focus()


func _on_form_wanted(world: Dictionary) -> void:
	_show_page(form)
	form.open(world, worlds.unused_name())


func _on_removal_wanted(world: Dictionary) -> void:
	_show_page(removal)
	removal.open(world)


func _on_world_chosen(folder: String, title: String) -> void:
	var destination: Destination = Destination.new()
	destination.world = folder
	destination.title = title
	chosen.emit(destination)


func _on_server_chosen(destination: Destination) -> void:
	chosen.emit(destination)


func _on_settings_pressed() -> void:
	settings_wanted.emit()


func _on_quit_pressed() -> void:
	quit_wanted.emit()
