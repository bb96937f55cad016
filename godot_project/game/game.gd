class_name Game
extends Node3D
## Joins the server that the command line names, and says how that goes.

const DEATH_FORM: String = "__builtin:death"
const STATE_TEXT: Dictionary[int, String] = {
	GoannaSession.STATE_CONNECTING: "Reaching the server…",
	GoannaSession.STATE_LOGGING_IN: "Logging in…",
	GoannaSession.STATE_LOADING: "Loading the game…",
}

## Replace this before the scene enters the tree to start it in another way.
var options: Options = Options.new(OS.get_cmdline_user_args())

var _wants_view: bool = false
var _is_dead: bool = false

@onready var session: GoannaSession = %Session
@onready var entities: EntityRenderer = %Entities
@onready var view: OverseerView = %View
@onready var interface: PlanningInterface = %Interface
@onready var notice: Notice = %Notice
@onready var opener: Opener = %Opener
@onready var settings: Settings = %Settings


func _ready() -> void:
	get_window().min_size = Vector2i(800, 520)
	var font_size: int = entities.plan_font_size
	settings.changed.connect(
		func() -> void: entities.plan_font_size = roundi(font_size * settings.text_scale)
	)
	settings.use_file(options.settings_file)
	interface.start(settings)
	opener.embarks_unasked = options.embark
	session.texture_packs = options.texture_packs + session.texture_packs
	if not options.language.is_empty():
		session.language = options.language
	if options.view_range > 0:
		session.view_range = options.view_range
	if not options.error.is_empty():
		_stop("Cannot start", options.error)
	elif options.address.is_empty() or options.player_name.is_empty():
		_stop(
			"No server to join",
			"Start the game with `cargo xtask run`, or pass --address and --name after `--`."
		)
	else:
		if options.is_unattended():
			add_child(Unattended.new(self))
		_join()


func _join() -> void:
	session.connect_to_server(options.address, options.port, options.player_name, options.password)


func _stop(title: String, reason: String) -> void:
	printerr(reason)
	notice.offer(title, reason, "Quit", get_tree().quit.bind(1), false)
	if options.is_unattended():
		get_tree().quit(1)


func _on_state_changed(state: int) -> void:
	# There is no world to draw while joining, and slow frames would hold the join up.
	get_viewport().disable_3d = state in STATE_TEXT
	if state == GoannaSession.STATE_PLAYING:
		notice.hide()
		_wants_view = options.view == "overseer"
	elif state in STATE_TEXT:
		notice.wait("Joining %s" % options.address, STATE_TEXT[state])


func _on_progress_changed(fraction: float) -> void:
	notice.set_progress(fraction)


func _on_failed(reason: String) -> void:
	notice.offer("Not connected", reason, "Reconnect", _join, false)


func _on_health_changed(hp: int) -> void:
	if hp == 0:
		var respawn: Callable = session.send_fields.bind(DEATH_FORM, {"quit": "true"})
		notice.offer("You died", "Your workers carry on without you.", "Respawn", respawn, false)
	elif _is_dead:
		notice.hide()
	_is_dead = hp == 0
	# The dead cannot plan, so the view waits until the server has said that we are alive.
	if _wants_view and not _is_dead:
		_wants_view = false
		opener.open()


func _on_view_closed(_reason: String) -> void:
	# Closing gives the pointer back to first person, but a notice needs it.
	if notice.visible:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
