class_name OverseerFirstPerson
extends Node3D
## Ordinary play: the world, the player, the HUD, chat, the inventory and the server's forms.
##
## It captures the pointer while the player is steered, and lets go while a visible node is in the
## group `takes_input`.

## With none, the nearest is used. Set it before this enters the tree.
@export var session: GoannaSession

@onready var player: LuantiPlayerController = $Player
@onready var sky: SkyRenderer = $Sky
@onready var terrain: LuantiTerrainRenderer = $Terrain
@onready var entities: EntityRenderer = $Entities
@onready var particles: LuantiParticleRenderer = $Particles
@onready var sound: LuantiSoundRenderer = $Sound
@onready var cavalier: OverseerCavalier = $Cavalier
@onready var ghosts: OverseerPlanGhosts = $Ghosts
## The HUD and the forms, which a planning view hides.
@onready var layers: CanvasLayer = $Layers
@onready var hud: OverseerHud = $Layers/Hud
@onready var forms: OverseerForms = $Layers/Forms


func _enter_tree() -> void:
	OverseerActions.add_missing()
	if session == null:
		session = OverseerLookup.find(self, GoannaSession)
	for part: Node in get_children() + $Layers.get_children():
		part.set("session", session)
	if session != null:
		session.tree_exiting.connect(_on_session_leaving, CONNECT_ONE_SHOT)


func _ready() -> void:
	if session == null:
		_switch_off()


func _switch_off() -> void:
	process_mode = PROCESS_MODE_DISABLED
	layers.hide()
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _on_session_leaving() -> void:
	_switch_off()
