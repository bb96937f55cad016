extends XRInterfaceExtension
## The runtime's two lenses on a head that holds still, for one photograph. The runtime's own
## pictures cannot be read back, and its simulated head sways.

var _head: Transform3D
var _size: Vector2
var _runtime: XRInterface
## From the head, in metres.
var _eyes := []


func _init(runtime, head, height):
	_runtime = runtime
	_head = head
	var lens = runtime.get_projection_for_view(0, 1.0, 0.1, 1.0)
	_size = Vector2(height * lens.y.y / lens.x.x, height).round()
	var places = [0, 1].map(func(eye): return runtime.get_transform_for_view(eye, Transform3D()))
	var apart = places[0].origin.distance_to(places[1].origin) / XRServer.world_scale
	_eyes = [Vector3.LEFT * apart / 2, Vector3.RIGHT * apart / 2]


## Draws what a viewport's camera sees. The viewport itself is tied to the runtime's pictures.
func photograph(real):
	var twin = RenderingServer.viewport_create()
	RenderingServer.viewport_set_use_xr(twin, true)
	RenderingServer.viewport_set_scenario(twin, real.find_world_3d().scenario)
	RenderingServer.viewport_attach_camera(twin, real.get_camera_3d().get_camera_rid())
	RenderingServer.viewport_set_msaa_3d(twin, real.msaa_3d)
	RenderingServer.viewport_set_update_mode(twin, RenderingServer.VIEWPORT_UPDATE_ALWAYS)
	RenderingServer.viewport_set_active(twin, true)
	await RenderingServer.frame_post_draw
	var eyes = [0, 1].map(func(eye): return _read(RenderingServer.viewport_get_texture(twin), eye))
	RenderingServer.free_rid(twin)
	return eyes


func _read(texture, eye):
	var device = RenderingServer.get_rendering_device()
	var bytes = device.texture_get_data(RenderingServer.texture_get_rd_texture(texture), eye)
	var picture = Image.create_from_data(_size.x, _size.y, false, Image.FORMAT_RGBA8, bytes)
	picture.convert(Image.FORMAT_RGB8)
	return picture


func _get_name():
	return &"Lenses"


func _is_initialized():
	return true


func _get_view_count():
	return 2


func _get_render_target_size():
	return _size


func _pre_draw_viewport(_target):
	return true


func _get_camera_transform():
	return Transform3D(_head.basis, _head.origin * XRServer.world_scale)


func _get_transform_for_view(eye, origin):
	var place = _head * _eyes[eye] * XRServer.world_scale
	return origin * XRServer.get_reference_frame() * Transform3D(_head.basis, place)


func _get_projection_for_view(eye, aspect, near, far):
	var projection = _runtime.get_projection_for_view(eye, aspect, near, far)
	return PackedFloat64Array(range(16).map(func(at): return projection[at / 4][at % 4]))
