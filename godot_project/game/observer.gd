class_name Observer
extends Node3D
## Gives the overseer view the camera that the player has chosen, and shows the other operators.

@export var view: OverseerView
@export var cavalier: CavalierView

## A choice of the setting `planning_camera`.
var camera: String = "top":
	set = set_camera

@onready var rig: OperatorRig = $OperatorRig
@onready var fabric: FabricClient = $FabricClient
@onready var entities: EntityRoot = $EntityRoot
@onready var headset: Headset = %Headset


func _enter_tree() -> void:
	$OperatorRig.view = view
	$FabricClient.session = view.session if view != null else null
	$EntityRoot.view = view
	$EntityRoot.cavalier = cavalier


func set_camera(choice: String) -> void:
	camera = choice
	rig.stop_following()
	view.camera = rig.camera if choice == "operator" else null
	view.projection = (
		OverseerView.PROJECTION_CAVALIER if choice == "cavalier" else OverseerView.PROJECTION_TOP
	)
