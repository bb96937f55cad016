class_name OverseerVr
extends OverseerVrTable
## The game in a headset. The window becomes the panel, so both show the very same interface.

## The operator has asked for the menu, or to close it.
signal menu_toggled

## A visible node in this group wants an answer before anything else is done.
const MODAL_GROUP: StringName = &"overseer_modal"
const ROOM: PackedScene = preload("room.tscn")
const BUTTONS: PackedScene = preload("table_buttons.tscn")
## In pixels. It is small so that its text is large.
const PANEL_SIZE: Vector2i = Vector2i(880, 600)

## These exist while the headset is active.
var room: OverseerVrRoom
var buttons: OverseerVrTableButtons
var rig: OperatorRig
var settings: OverseerSettings

var _first_person: OverseerFirstPerson
## It is null when the view is not the addon's scene.
var _planning: OverseerPlanning
## What is shown while there is no map. It is never the game's own world, which nobody has fogged.
var _nowhere: World3D
## Godot complains if a world is freed while a viewport is leaving it.
var _shown: World3D
## The desktop's values of what the headset has changed, each as [object, property, value].
var _overridden: Array[Array] = []

@onready var lobby: OverseerVrLobby = %Lobby


func start(
	its_session: GoannaSession,
	its_view: OverseerView,
	its_headset: OverseerHeadset,
	its_rig: OperatorRig,
	its_settings: OverseerSettings,
	first_person: OverseerFirstPerson
) -> void:
	session = its_session
	view = its_view
	headset = its_headset
	rig = its_rig
	settings = its_settings
	_first_person = first_person
	_planning = view as OverseerPlanning
	lobby.start(session, view, first_person)
	lobby.menu_pressed.connect(menu_toggled.emit)
	session.state_changed.connect(_on_state_changed)
	headset.started.connect(_on_started)
	headset.stopped.connect(_on_stopped)
	view.opened.connect(_show_world)
	view.closed.connect(_show_world.unbind(1))
	view.closed.connect(_outlive_death.unbind(1))
	session.health_changed.connect(_outlive_death.unbind(1))
	view.zoom_wanted.connect(zoom)
	settings.changed.connect(_read_settings)
	_read_settings()


## The window outlasts the game.
func _exit_tree() -> void:
	_overridden = _overridden.filter(func(entry: Array) -> bool: return entry[0] is Window)
	_restore()


## Follows the nearest worker or player, or stops.
func toggle_follow() -> void:
	if rig.is_following():
		rig.stop_following()
	elif view.is_ready():
		set_life_size(false)
		if not rig.follow_nearest():
			_on_refused(OverseerCameraBar.NOBODY)


## Whether something that wants an answer lies over the planning interface.
func is_interrupted() -> bool:
	var is_shown: Callable = func(cover: Node) -> bool: return cover.get("visible")
	return get_tree().get_nodes_in_group(MODAL_GROUP).any(is_shown)


## Sets a property until the headset stops.
func override(object: Object, property: StringName, value: Variant) -> void:
	_overridden.push_front([object, property, object.get(property)])
	object.set(property, value)


func _on_started() -> void:
	override(get_window(), "content_scale_size", PANEL_SIZE)
	override(get_window(), "content_scale_aspect", Window.CONTENT_SCALE_ASPECT_KEEP)
	override(get_window(), "content_scale_mode", Window.CONTENT_SCALE_MODE_VIEWPORT)
	override(view, "draws_map", false)
	override(view, "crops", true)
	override(OverseerRefreshQueue.of(view), "is_paced", true)
	if _planning != null:
		override(_planning.panels.cameras, "visible", false)
	if _first_person != null:
		# The lobby covers the first-person view, and this puts the HUD's minimap beneath it too.
		override(_first_person.hud, "layer", -1)
		override(_first_person.cavalier, "active", false)
		# Nothing in the headset shows the map itself, so its meshes can wait for the desktop.
		override(_first_person.terrain, "process_mode", PROCESS_MODE_DISABLED)
	override(lobby, "visible", true)
	settings.use_device(OverseerBindings.Device.HEADSET)
	_nowhere = headset.get_xr_viewport().world_3d
	headset.get_xr_viewport().msaa_3d = Viewport.MSAA_4X
	room = ROOM.instantiate()
	headset.get_origin().add_child(room)
	room.start(self, settings)
	buttons = BUTTONS.instantiate()
	var holder: Control = view.clear_area if view.clear_area != null else view
	holder.add_child(buttons, false, INTERNAL_MODE_FRONT)
	buttons.start(self)
	XRServer.primary_interface.connect("pose_recentered", room.recentre, CONNECT_DEFERRED)
	_show_world()
	_request_view()


func _on_stopped(_reason: String) -> void:
	_restore()
	buttons.queue_free()
	room = null
	buttons = null
	_shown = null
	get_viewport().disable_3d = session.get_state() != GoannaSession.STATE_PLAYING
	settings.use_device(OverseerBindings.Device.KEYS)


func _restore() -> void:
	for entry: Array in _overridden:
		entry[0].set(entry[1], entry[2])
	_overridden.clear()


func _show_world() -> void:
	if room != null and headset.is_active():
		var map: SubViewport = view.get_world_viewport()
		var world: World3D = map.find_world_3d() if map != null else _nowhere
		headset.get_xr_viewport().world_3d = world
		_shown = world


## Death closes the view, and the operator has nowhere else to be.
func _outlive_death() -> void:
	if room != null and session.get_health() == 0:
		_request_view()


func _read_settings() -> void:
	seated = settings.value("vr_seated")
	left_handed = settings.value("vr_left_handed")
	holds_panel = settings.value("vr_holds_panel")


func _request_view() -> void:
	if _planning != null:
		_planning.request_open()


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
		buttons.refresh()
		OverseerRefreshQueue.of(view).refresh_next()


func _on_commanded(command: String) -> void:
	if command == "menu":
		menu_toggled.emit()
	elif view.is_open() and not is_interrupted():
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
	rig.stop_following()


func _on_clicked() -> void:
	var field: LineEdit = get_viewport().gui_get_hovered_control() as LineEdit
	var keyboard: CanvasLayer = get_tree().get_first_node_in_group(OverseerScreenKeyboard.GROUP)
	if field != null and field.editable and keyboard != null and not keyboard.visible:
		keyboard.open(field)


func _on_state_changed(state: GoannaSession.ConnectionState) -> void:
	if state == GoannaSession.STATE_PLAYING and headset.is_active() and _planning != null:
		_planning.open_once_joined()


func _on_refused(reason: String) -> void:
	view.blocked.emit(reason)
