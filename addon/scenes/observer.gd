class_name OverseerObserver
extends Node3D
## The operator's camera, the other operators and their jellyfish, and the VR room.

## With none, the nearest is used. Set it before this enters the tree.
@export var view: OverseerView

## Ordinary play, if that is beside this.
var first_person: OverseerFirstPerson
var settings: OverseerSettings

var _camera: String = ""

@onready var rig: OperatorRig = $OperatorRig
@onready var fabric: FabricClient = $FabricClient
@onready var entities: FabricEntityRoot = $EntityRoot
@onready var headset: OverseerHeadset = $Headset
@onready var markers: OverseerMarkers = $Markers
@onready var vr: OverseerVr = $Vr


func _enter_tree() -> void:
	if view == null:
		view = OverseerLookup.find(self, OverseerView)
	first_person = OverseerLookup.find(self, OverseerFirstPerson)
	$OperatorRig.view = view
	$EntityRoot.view = view
	if first_person != null:
		$EntityRoot.cavalier = first_person.get_node("Cavalier")


func _ready() -> void:
	var session: GoannaSession = view.session if view != null else null
	if view != null and session == null:
		session = OverseerLookup.find(view, GoannaSession)
	if session == null:
		process_mode = PROCESS_MODE_DISABLED
		return
	OverseerActions.add_missing()
	fabric.session = session
	settings = OverseerLookup.settings_for(self, view)
	settings.changed.connect(_on_settings_changed)
	_on_settings_changed()
	markers.start(view, fabric, entities, first_person)
	fabric.presence_wanted.connect(_send_presence)
	vr.start(session, view, headset, rig, settings, first_person)
	headset.stopped.connect(_use_camera.unbind(1))


func _send_presence() -> void:
	var player: LuantiPlayerController = first_person.player if first_person != null else null
	fabric.set_presence(OverseerPresence.of(view, headset, player))


func _use_camera() -> void:
	rig.stop_following()
	view.camera = rig.camera if _camera == "operator" else null


func _on_settings_changed() -> void:
	if _camera != settings.value("planning_camera"):
		_camera = settings.value("planning_camera")
		_use_camera()
