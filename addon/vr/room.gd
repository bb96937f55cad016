class_name OverseerVrRoom
extends Node3D
## All that the headset shows besides the map, in metres.

const HAND: PackedScene = preload("hand.tscn")
## In nodes: from the middle of the table's pose down to the base of the map.
const MAP_DEPTH: float = 10.5
## In metres, as is the next.
const LOWEST_TRAY: float = 0.1
const EMPTY_DEPTH: float = 0.3
const FIT: Color = Color(0.45, 0.9, 0.5)
const UNFIT: Color = Color(0.95, 0.4, 0.35)

## Left, then right.
var hands: Array[OverseerVrHand] = []

var _vr: OverseerVr

@onready var panel: MeshInstance3D = %Panel
@onready var _furniture: Node3D = %Furniture
@onready var _tray: Node3D = %Tray
@onready var _column: Node3D = %Column
@onready var _arc: MultiMeshInstance3D = %Arc
@onready var _landing: Node3D = %Landing


func start(vr: OverseerVr, settings: OverseerSettings) -> void:
	_vr = vr
	panel.material_override.set_shader_parameter("picture", vr.get_viewport().get_texture())
	for side: OverseerHeadset.HandSide in [OverseerHeadset.HAND_LEFT, OverseerHeadset.HAND_RIGHT]:
		var hand: OverseerVrHand = HAND.instantiate()
		vr.headset.get_controller(side).add_child(hand)
		hand.start(vr, settings, side)
		hands.append(hand)
	for part: Node in get_parent().find_children("", tr("GeometryInstance3D"), true, false):
		part.set("cast_shadow", GeometryInstance3D.SHADOW_CASTING_SETTING_OFF)


## The runtime's own recentring calls this, for as long as the room lasts.
func recentre() -> void:
	_vr.recentre()


## Catches up with the table.
func follow() -> void:
	scale = Vector3.ONE * XRServer.world_scale
	panel.visible = _vr.has_panel()
	if panel.visible:
		panel.transform = _vr.get_panel_pose()
	_furniture.visible = not _vr.is_life_size()
	_place_table()
	_show_arc()
	for hand: OverseerVrHand in hands:
		hand.follow()


func _place_table() -> void:
	var table: Transform3D = _vr.get_table_pose()
	var width: float = table.basis.x.length()
	var depth: float = MAP_DEPTH / XRServer.world_scale if _vr.view.is_ready() else EMPTY_DEPTH
	var height: float = maxf(table.origin.y - depth, LOWEST_TRAY)
	_furniture.position = table.origin * Vector3(1.0, 0.0, 1.0)
	_column.scale.y = height
	# It turns with the map, whose axes are the world's.
	_tray.basis = Basis(get_parent_node_3d().quaternion.inverse()).scaled(Vector3.ONE * width)
	_tray.position.y = height


func _show_arc() -> void:
	var points: PackedVector3Array = _vr.get_arc()
	var landing: Variant = _vr.get_landing()
	var dots: MultiMesh = _arc.multimesh
	_landing.visible = landing != null
	_arc.visible = not points.is_empty()
	if _landing.visible:
		_landing.position = landing
	if _arc.visible:
		_arc.material_override.albedo_color = FIT if _landing.visible else UNFIT
		dots.visible_instance_count = mini(points.size(), dots.instance_count)
		for index: int in dots.visible_instance_count:
			# Those far off are larger, so that all can be seen.
			var size: Basis = Basis.from_scale(Vector3.ONE * (1.0 + index * 0.08))
			dots.set_instance_transform(index, Transform3D(size, points[index]))
