class_name Vr
extends VrTable
## The game in a headset. The window becomes the panel, so both show the very same interface.

const ROOM: PackedScene = preload("room.tscn")
const CARD: PackedScene = preload("card.tscn")
## In pixels. It is small so that its text is large.
const PANEL_SIZE: Vector2i = Vector2i(880, 600)

## These exist while the headset is active.
var room: VrRoom
var card: VrCard

var _game: Game
## What is shown while there is no map. It is never the game's own world, which nobody has fogged.
var _nowhere: World3D
## Godot complains if a world is freed while a viewport is leaving it.
var _shown: World3D
## The desktop's values of what the headset has changed, each as [object, property, value].
var _borrowed: Array[Array] = []

@onready var lobby: VrLobby = %Lobby


## Call once, when the game is ready.
func start(game: Game) -> void:
	_game = game
	session = game.session
	view = game.view
	headset = game.observer.headset
	lobby.start(game)
	headset.started.connect(_on_started)
	headset.stopped.connect(_on_stopped)
	view.opened.connect(_show_world)
	view.closed.connect(_show_world.unbind(1))
	view.closed.connect(_outlive_death.unbind(1))
	session.health_changed.connect(_outlive_death.unbind(1))
	view.zoom_wanted.connect(zoom)
	game.settings.changed.connect(_read_settings)
	_read_settings()


## The window outlasts the game.
func _exit_tree() -> void:
	_borrowed = _borrowed.filter(func(loan: Array) -> bool: return loan[0] is Window)
	_give_back()


## Follows the nearest worker or player, or stops.
func toggle_follow() -> void:
	var rig: OperatorRig = _game.observer.rig
	if rig.is_following():
		rig.stop_following()
	elif view.is_ready():
		set_life_size(false)
		if not rig.follow_nearest():
			_on_refused(CameraBar.NOBODY)


func toggle_menu() -> void:
	if _game.menu.pause.visible:
		_game.menu.close_pause()
	elif session.get_state() == GoannaSession.STATE_PLAYING and not _is_interrupted():
		_game.menu.pause.open()


func _on_started() -> void:
	_borrow(get_window(), "content_scale_size", PANEL_SIZE)
	_borrow(get_window(), "content_scale_aspect", Window.CONTENT_SCALE_ASPECT_KEEP)
	_borrow(get_window(), "content_scale_mode", Window.CONTENT_SCALE_MODE_VIEWPORT)
	_borrow(view, "draws_map", false)
	_borrow(view, "crops", true)
	_borrow(Pacer.of(view), "is_paced", true)
	_borrow(_game.interface.cameras, "visible", false)
	# The lobby covers the first-person view, and this puts the HUD's minimap beneath it too.
	_borrow(_game.hud, "layer", -1)
	_borrow(_game.cavalier, "active", false)
	_borrow(_game.menu.pause.get_node("%View"), "visible", false)
	# Nothing in the headset shows the map itself, so its meshes can wait for the desktop.
	_borrow(_game.get_node("Terrain"), "process_mode", PROCESS_MODE_DISABLED)
	_borrow(lobby, "visible", true)
	_game.settings.use_device(Bindings.Device.HEADSET)
	_nowhere = headset.get_xr_viewport().world_3d
	headset.get_xr_viewport().msaa_3d = Viewport.MSAA_4X
	room = ROOM.instantiate()
	headset.get_origin().add_child(room)
	room.start(self, _game.settings)
	card = CARD.instantiate()
	view.clear_area.add_child(card, false, INTERNAL_MODE_FRONT)
	card.start(self, _game)
	XRServer.primary_interface.connect("pose_recentered", room.recentre, CONNECT_DEFERRED)
	_show_world()
	_game.want_view()


func _on_stopped(reason: String) -> void:
	_give_back()
	_game.observer.camera = _game.observer.camera
	card.queue_free()
	room = null
	card = null
	_shown = null
	get_viewport().disable_3d = session.get_state() != GoannaSession.STATE_PLAYING
	_game.settings.use_device(Bindings.Device.KEYS)
	_game.menu.announce(reason)


func _borrow(object: Object, property: StringName, value: Variant) -> void:
	_borrowed.push_front([object, property, object.get(property)])
	object.set(property, value)


func _give_back() -> void:
	for loan: Array in _borrowed:
		loan[0].set(loan[1], loan[2])
	_borrowed.clear()


func _show_world() -> void:
	if room != null and headset.is_active():
		var map: SubViewport = view.get_world_viewport()
		var world: World3D = map.find_world_3d() if map != null else _nowhere
		headset.get_xr_viewport().world_3d = world
		_shown = world


## Death closes the view, and the operator has nowhere else to be.
func _outlive_death() -> void:
	if room != null and session.get_health() == 0:
		_game.want_view()


func _read_settings() -> void:
	seated = _game.settings.value("vr_seated")
	left_handed = _game.settings.value("vr_left_handed")
	holds_panel = _game.settings.value("vr_holds_panel")


## Whether something that wants an answer lies over the planning interface.
func _is_interrupted() -> bool:
	var menu: Menu = _game.menu
	var covers: Array = [_game.notice, _game.interface.dialog, menu.pause, menu.dialog, menu.keypad]
	return covers.any(func(cover: Node) -> bool: return cover.get("visible"))


func _press_escape() -> void:
	for is_pressed: bool in [true, false]:
		var key: InputEventKey = InputEventKey.new()
		key.keycode = KEY_ESCAPE
		key.physical_keycode = KEY_ESCAPE
		key.pressed = is_pressed
		get_viewport().push_input(key)


func _on_moved() -> void:
	if room != null:
		# Joining a world and choosing a camera change these.
		get_viewport().disable_3d = true
		view.camera = headset.get_camera()
		room.follow()
		card.refresh()
		Pacer.of(view).refresh_next()


func _on_commanded(command: String) -> void:
	if command == "menu":
		toggle_menu()
	elif view.is_open() and not _is_interrupted():
		_plan(command)
	elif command == "discard":
		_press_escape()


func _plan(command: String) -> void:
	match command:
		"submit":
			if not view.get_draft().is_empty():
				view.submit()
		"discard":
			view.discard_draft()
		"undo":
			view.undo()
		"follow":
			toggle_follow()
		"next_tool":
			view.step_tool(1)
		"previous_tool":
			view.step_tool(-1)


func _on_steered() -> void:
	_game.observer.rig.stop_following()


func _on_clicked() -> void:
	var field: LineEdit = get_viewport().gui_get_hovered_control() as LineEdit
	if field != null and field.editable and not _game.menu.keypad.visible:
		_game.menu.keypad.open(field)


func _on_refused(reason: String) -> void:
	view.blocked.emit(reason)
