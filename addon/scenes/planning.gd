class_name OverseerPlanning
extends OverseerView
## The planning view with every panel. `open_overseer` asks the server for it.
##
## With no [member OverseerView.session], the nearest is used. Beside an [OverseerFirstPerson], it
## takes that one's place on the screen while it is open.

const DEATH_FORM: String = "__builtin:death"
# TRANSLATE
const DEATH_TITLE: String = "You died"

## Whether to ask for the view as soon as the player has joined.
@export var opens_on_join: bool = false

var _first_person: OverseerFirstPerson
var _is_wanted: bool = false
var _is_dead: bool = false

@onready var panels: OverseerPanels = $Panels
@onready var notice: OverseerNotice = $Notice
@onready var opener: OverseerViewOpener = $Opener


func _enter_tree() -> void:
	if session == null:
		session = OverseerLookup.find(self, GoannaSession)
	$Opener.session = session
	_first_person = OverseerLookup.find(self, OverseerFirstPerson)


func _ready() -> void:
	if session == null:
		return
	session.state_changed.connect(_on_state_changed)
	session.health_changed.connect(_on_health_changed)
	closed.connect(_refresh_death.unbind(1))
	if _first_person != null:
		_stand_in_for(_first_person)
	elif entities == null:
		entities = EntityRenderer.new()
		entities.session = session
		# With no world to stand in, workers show only in the view.
		entities.hide()
		add_child(entities)


## Asks for the view, as soon as the player is alive.
func request_open() -> void:
	if session.get_state() == GoannaSession.STATE_PLAYING and not (_is_wanted or is_open()):
		_is_wanted = true
		_on_health_changed(session.get_health())


## The same for a player who is joining, and whose health the server has yet to send.
func open_once_joined() -> void:
	_is_wanted = true


## It may not be ready yet, so its parts are found by name.
func _stand_in_for(first_person: Node) -> void:
	entities = first_person.get_node("Entities")
	particles = first_person.get_node("Particles")
	ordinary_camera = first_person.get_node("Player")
	ordinary_interface = first_person.get_node("Layers")
	ordinary_sun = first_person.get_node("Sky")
	first_person.get_node("Layers/Hud").view_wanted.connect(opener.open)


## In first person, the server's own form does this job.
func _refresh_death() -> void:
	if _is_dead and (_is_wanted or is_open()):
		notice.offer(
			tr(DEATH_TITLE),
			tr("Your workers carry on without you."),
			tr("Respawn"),
			_respawn,
			false
		)
	elif notice.says(tr(DEATH_TITLE)):
		notice.hide()


## The server does not take its form away: answering it closes it.
func _respawn() -> void:
	if _first_person != null and _first_person.forms.view.get_form_name() == DEATH_FORM:
		_first_person.forms.view.close()
	else:
		session.send_fields(DEATH_FORM, {"quit": "true"})


func _on_state_changed(state: GoannaSession.ConnectionState) -> void:
	_is_dead = false
	_is_wanted = state == GoannaSession.STATE_PLAYING and (_is_wanted or opens_on_join)


func _on_health_changed(hp: int) -> void:
	_is_dead = hp == 0
	_refresh_death()
	# The dead cannot plan, so the view waits until the server has said that we are alive.
	if _is_wanted and not _is_dead:
		_is_wanted = false
		opener.open()
