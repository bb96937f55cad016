class_name OverseerPresence
extends RefCounted
## Where this player is to the other operators, whichever way they are playing.

## From Godot's coordinates to the server's, and back.
const MIRROR: Vector3 = Vector3(1, 1, -1)
## At a desk there is no head, so one is put this far behind and above the focus, in nodes.
const BEHIND: float = 5.0
const ABOVE: float = 4.0
const DESK_SIZE: float = 5.0
## From the middle of a cell to a pointer on it.
const LIFT: Vector3 = Vector3(0, 0.15, 0)


## What [method FabricClient.set_presence] takes.
static func of(
	view: OverseerView, headset: OverseerHeadset, player: LuantiPlayerController
) -> Dictionary:
	if not view.is_ready():
		return {} if headset.is_active() or player == null else _in_body(player)
	var pose: Dictionary = _in_headset(headset) if headset.is_active() else _at_desk(view)
	pose.middle = (view.get_focus() + LIFT) * MIRROR
	return _pointing(pose, view.get_pointed_cell())


static func _in_body(player: LuantiPlayerController) -> Dictionary:
	var pose: Dictionary = {"head": player.session.get_eye_transform(), "embodied": true}
	return _pointing(pose, player.get_pointed().get("above"))


static func _in_headset(headset: OverseerHeadset) -> Dictionary:
	var pose: Dictionary = {
		"head": headset.get_camera().global_transform, "size": XRServer.world_scale
	}
	for side: OverseerHeadset.HandSide in [OverseerHeadset.HAND_LEFT, OverseerHeadset.HAND_RIGHT]:
		var controller: XRController3D = headset.get_controller(side)
		if controller.get_has_tracking_data():
			pose[["left_hand", "right_hand"][side]] = controller.global_transform
	return pose


static func _at_desk(view: OverseerView) -> Dictionary:
	var axes: Basis = view.camera.global_basis if view.camera != null else Basis.IDENTITY
	var back: Vector3 = axes.x.cross(Vector3.UP).normalized()
	var focus: Vector3 = view.get_focus() * MIRROR
	var head: Transform3D = Transform3D(Basis.IDENTITY, focus + back * BEHIND + Vector3.UP * ABOVE)
	return {"head": head.looking_at(focus), "size": DESK_SIZE}


static func _pointing(pose: Dictionary, cell: Variant) -> Dictionary:
	if cell != null:
		pose.pointer = (Vector3(cell) + LIFT) * MIRROR
	return pose
