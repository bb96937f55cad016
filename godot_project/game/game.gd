class_name Game
extends Node3D
## Goes where the command line or the menu says, and says how that goes.

## Leaving has put a fresh game in this one's place, so that nothing of the last world remains.
signal replaced(successor: Game)

# TRANSLATE
const OWN_PASSWORD: String = (
	"This world's player has a password of their own. Start the game with "
	+ "--name, --password-file and --world %s"
)
## Long enough to outlast joining.
const LONG_MESSAGE_SECONDS: float = 20.0
const STATE_TEXT: Dictionary[int, String] = OverseerClient.STATE_TEXT

## Replace this before the scene enters the tree to start it in another way.
var options: Options = Options.new(OS.get_cmdline_user_args())
## Where the game is, or is going.
var destination: Destination

## The game that this one replaces, until this one is ready.
var _predecessor: Game

@onready var client: OverseerClient = $Client
@onready var server: LuantiLocalServer = $Server
@onready var menu: Menu = $Menu
@onready var session: GoannaSession = client.session
@onready var settings: OverseerSettings = client.settings
@onready var first_person: OverseerFirstPerson = client.first_person
@onready var view: OverseerPlanning = client.planning
@onready var observer: OverseerObserver = client.observer
@onready var notice: OverseerNotice = view.notice


func _ready() -> void:
	get_window().min_size = Vector2i(800, 520)
	if OS.has_feature("template"):
		# A debug template would add a word of its own.
		DisplayServer.window_set_title(get_window().title)
	client.settings_applier.extra_texture_packs = options.texture_packs
	add_child(Shortcuts.new(settings, menu))
	if _predecessor != null:
		settings.take_over(_predecessor.settings)
	else:
		settings.use_file(options.settings_file)
		if not options.language.is_empty():
			settings.override("language", options.language)
		if options.view_range > 0:
			settings.override("view_range", float(options.view_range))
		if options.view == "operator":
			settings.override("planning_camera", "operator")
	menu.start(session, settings)
	_connect_parts()
	first_person.cavalier.active = options.view == "cavalier"
	view.opener.embarks_unasked = options.embark
	destination = options.destination()
	_begin()


## Joins a server, or starts a local world's server and joins that.
func go(to: Destination) -> void:
	destination = to
	menu.show_backdrop()
	if not to.is_local():
		_show_progress(tr(STATE_TEXT[GoannaSession.STATE_CONNECTING]))
		to.join(session)
	elif ModpackQuestion.is_open(to) and not options.is_unattended():
		ModpackQuestion.ask(self)
	elif not server.join(session):
		_show_progress(tr("Starting the server…"))
		server.start(to.world, to.player_name, to.password, to.modpack_use)


## Goes back to the menu, once a local world is saved.
func leave() -> void:
	session.disconnect_from_server()
	menu.show_backdrop()
	if server.is_running():
		notice.wait(tr("Leaving %s") % destination.title, tr("Saving the world…"))
		server.stop()
	else:
		_start_afresh.call_deferred()


func _connect_parts() -> void:
	session.state_changed.connect(_on_state_changed)
	session.progress_changed.connect(_on_progress_changed)
	session.failed.connect(_on_failed)
	menu.chosen.connect(go)
	menu.leave_wanted.connect(leave)
	menu.overseer_wanted.connect(view.opener.open)
	menu.pause.cavalier = first_person.cavalier
	notice.visibility_changed.connect(menu.close_pause)
	view.opened.connect(menu.close_pause)
	view.opener.refused.connect(ModpackQuestion.explain_refusal.bind(self))
	server.started.connect(server.join.bind(session))
	server.stopped.connect(leave)
	server.failed.connect(_on_server_failed)
	observer.headset.failed.connect(_on_headset_failed)
	observer.headset.started.connect(_on_headset_started)
	observer.headset.stopped.connect(menu.announce)
	observer.vr.menu_toggled.connect(_toggle_pause)


func _begin() -> void:
	if options.wants_help:
		print(Options.HELP)
		return get_tree().quit()
	if not options.error.is_empty():
		printerr(options.error)
		menu.show_backdrop()
		notice.offer(tr("Cannot start"), options.error, tr("Quit"), get_tree().quit.bind(1), false)
		if options.is_unattended() or "--demo" in OS.get_cmdline_user_args():
			get_tree().quit(1)
		return
	if options.is_unattended() and _predecessor == null:
		add_child(Unattended.new(self))
	if options.has_destination():
		go(destination)
	else:
		menu.open(_predecessor.destination if _predecessor != null else null)
	_predecessor = null


func _start_afresh() -> void:
	if not is_inside_tree():
		return
	var successor: Game = load(scene_file_path).instantiate()
	options.forget_destination()
	successor.options = options
	successor._predecessor = self
	var parent: Node = get_parent()
	var is_current: bool = get_tree().current_scene == self
	parent.remove_child(self)
	parent.add_child(successor)
	if is_current:
		successor.get_tree().current_scene = successor
	replaced.emit(successor)
	queue_free()


func _show_progress(text: String) -> void:
	var title: String = tr("Opening %s" if destination.is_local() else tr("Joining %s"))
	notice.wait(title % destination.title, text)
	notice.set_way_out(tr("Cancel"), leave)


func _show_failure(title: String, reason: String) -> void:
	var label: String = tr("Try again") if destination.may_register() else tr("Reconnect")
	notice.offer(title, reason, label, go.bind(destination))
	notice.set_way_out(tr("Back to menu"), leave)


func _toggle_pause() -> void:
	if menu.pause.visible:
		menu.close_pause()
	elif session.get_state() == GoannaSession.STATE_PLAYING and not observer.vr.is_interrupted():
		menu.pause.open()


func _on_state_changed(state: GoannaSession.ConnectionState) -> void:
	if state == GoannaSession.STATE_LOADING:
		# The account exists now, so reconnecting must not make another.
		destination.access = Destination.Access.LOG_IN
		view.opens_on_join = options.view in ["overseer", "operator"]
	if state == GoannaSession.STATE_PLAYING:
		menu.enter(destination)
	elif state in STATE_TEXT:
		menu.show_backdrop()
		_show_progress(tr(STATE_TEXT[state]))


func _on_progress_changed(fraction: float) -> void:
	if session.get_state() in STATE_TEXT:
		notice.set_progress(fraction)


func _on_failed(reason: String) -> void:
	_show_failure(tr("Not connected"), reason)
	var is_wrong_password: bool = reason == tr("Wrong password for this name.")
	if destination.is_local() and destination.password.is_empty() and is_wrong_password:
		notice.set_detail(tr(OWN_PASSWORD) % destination.world)


func _on_server_failed(reason: String, cause: String, log_file: String) -> void:
	session.disconnect_from_server()
	var where: String = "" if log_file.is_empty() else tr("The server's log is %s") % log_file
	var detail: String = "\n\n".join([cause, where]).strip_edges()
	printerr("\n".join([reason, detail]).strip_edges())
	_show_failure(tr("%s is not running") % destination.title, reason)
	notice.set_detail(detail)


func _on_headset_started() -> void:
	observer.vr.override(menu.pause.get_node("%View"), "visible", false)


func _on_headset_failed(reason: String) -> void:
	menu.announce(tr("VR did not start. %s") % reason, LONG_MESSAGE_SECONDS)
