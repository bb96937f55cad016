class_name OverseerClient
extends Node3D
## A whole client: set an address and a name, and run it. A new name is registered.

# TRANSLATE
const STATE_TEXT: Dictionary[int, String] = {
	GoannaSession.STATE_CONNECTING: "Reaching the server…",
	GoannaSession.STATE_LOGGING_IN: "Logging in…",
	GoannaSession.STATE_LOADING: "Loading the game…",
}
# TRANSLATE
const MENU_TITLE: String = "Menu"

@export var address: String = "127.0.0.1"
@export_range(1, 65535) var port: int = 30000
@export var player_name: String = "player"
## What is typed here is saved in the scene as plain text. A script can set it instead.
@export_custom(PROPERTY_HINT_PASSWORD, "") var password: String = ""
## Where the player's settings are kept. With no path, they are not saved.
@export var settings_file: String = "user://overseer_settings.json"
## When off, this neither joins nor reads the settings, and shows no progress and no menu. A game
## with a menu of its own then uses [member session] and [member settings].
@export var is_standalone: bool = true

@onready var session: GoannaSession = $Session
@onready var settings: OverseerSettings = $Settings
@onready var settings_applier: OverseerSettingsApplier = $SettingsApplier
@onready var first_person: OverseerFirstPerson = $FirstPerson
@onready var planning: OverseerPlanning = $PlanningLayer/Planning
@onready var observer: OverseerObserver = $Observer
@onready var keyboard: OverseerScreenKeyboard = $Keyboard
@onready var _dialog: OverseerSettingsDialog = $MenuLayer/Dialog


func _enter_tree() -> void:
	OverseerTheme.apply_to_layer($MenuLayer)


func _ready() -> void:
	settings_applier.start(settings, first_person, observer.headset)
	session.state_changed.connect(_on_state_changed)
	set_process_unhandled_input(is_standalone)
	if is_standalone:
		settings.use_file(settings_file)
		_dialog.start(settings)
		session.progress_changed.connect(_on_progress_changed)
		session.failed.connect(_on_failed)
		observer.vr.menu_toggled.connect(_toggle_menu)
		join()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("pause") and not OverseerInputFocus.is_taken(get_tree()):
		get_viewport().set_input_as_handled()
		_toggle_menu()


## Joins the server, or joins it again.
func join() -> void:
	session.connect_to_server(address, port, player_name, password)


func _toggle_menu() -> void:
	if planning.notice.says(tr(MENU_TITLE)):
		planning.notice.hide()
	elif not observer.vr.is_interrupted():
		planning.notice.offer(
			tr(MENU_TITLE), tr("The world goes on meanwhile."), tr("Settings"), _dialog.show
		)


func _on_state_changed(state: GoannaSession.ConnectionState) -> void:
	# There is no world to draw while joining, and slow frames would hold the join up.
	get_viewport().disable_3d = state in STATE_TEXT
	if is_standalone and state in STATE_TEXT:
		planning.notice.wait(tr("Joining %s") % address, tr(STATE_TEXT[state]))
	elif state == GoannaSession.STATE_PLAYING:
		planning.notice.hide()


func _on_progress_changed(fraction: float) -> void:
	if session.get_state() in STATE_TEXT:
		planning.notice.set_progress(fraction)


func _on_failed(reason: String) -> void:
	planning.notice.offer(tr("Not connected"), reason, tr("Try again"), join, false)
