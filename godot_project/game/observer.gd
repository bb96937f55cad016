class_name Observer
extends Node3D
## Gives the overseer view the camera that the player has chosen.

@export var view: OverseerView

## A choice of the setting `planning_camera`.
var camera: String = "top":
	set = set_camera

@onready var rig: OperatorRig = $OperatorRig
@onready var headset: Headset = %Headset


func _enter_tree() -> void:
	$OperatorRig.view = view


func set_camera(choice: String) -> void:
	camera = choice
	rig.stop_following()
	view.camera = rig.camera if choice == "operator" else null
	view.projection = (
		OverseerView.PROJECTION_CAVALIER if choice == "cavalier" else OverseerView.PROJECTION_TOP
	)
