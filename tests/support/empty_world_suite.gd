extends "suite.gd"
## For suites that measure pixels: the game in a small window, in an empty world at a fixed hour.

const SIZE := Vector2i(320, 240)
const STAGE := """
core.settings:set('time_speed', 0)
player:set_pos(vector.new(0, 8, 0))
player:set_properties({ is_visible = false })
player:set_sky({ clouds = false, body_orbit_tilt = 0 })
core.emerge_area(vector.new(-16, -16, -16), vector.new(15, 15, 15), function(_, _, left)
	probe.is_emerged = left == 0
end)
function probe.fill(x0, y0, z0, x1, y1, z1, name)
	local manip = VoxelManip(vector.new(x0, y0, z0), vector.new(x1, y1, z1))
	local ids = manip:get_data()
	for index in VoxelArea(manip:get_emerged_area()):iter(x0, y0, z0, x1, y1, z1) do
		ids[index] = core.get_content_id(name)
	end
	manip:set_data(ids)
	manip:write_to_map(true)
	-- By itself the server sends only what the player faces.
	local blocks = VoxelArea(vector.new(-1, -1, -1), vector.new(0, 0, 0))
	for index in blocks:iterp(blocks.MinEdge, blocks.MaxEdge) do
		player:send_mapblock(blocks:position(index))
	end
end
"""

var camera: Camera3D


func open_studio():
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	await start_game("sitter")
	session.view_range = 48
	root.min_size = Vector2i.ZERO
	root.size = SIZE
	game.first_person.layers.hide()
	camera = root.get_camera_3d()
	camera.set_process(false)
	await freeze_body()
	await lua(STAGE)
	await until("the stage exists", func(): return await lua("return probe.is_emerged == true"))
	await set_time(0.5)


func set_time(time):
	await lua("core.set_timeofday(arg)", time)
	await until("the clock is set", func(): return absf(session.get_time_of_day() - time) < 0.002)


## Fills a box, and waits until it is drawn.
func fill(from, to, node_name):
	await lua("probe.fill(unpack(arg))", [from.x, from.y, from.z, to.x, to.y, to.z, node_name])
	var is_drawn = func():
		for index in 8:
			var corner = AABB(from, to - from).get_endpoint(index)
			if session.get_node_name(Vector3i(corner)) != node_name:
				return false
		return session.get_stats().blocks_unmeshed == 0
	await until(node_name + " arrives", is_drawn, 15.0)


## Like every position here, these are the server's.
func aim(from, direction):
	var up = Vector3.FORWARD if direction.x == 0 and direction.z == 0 else Vector3.UP
	camera.transform = Transform3D(Basis.looking_at(_flip(direction), up), _flip(from))


func photograph():
	await process_frame
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return root.get_texture().get_image()


## The mean colour around where a point is drawn, from 0 to 255.
func colour_at(picture, point):
	var corner = Vector2i(camera.unproject_position(_flip(point))) - Vector2i(2, 2)
	var sum = Vector3.ZERO
	for index in 16:
		var pixel = picture.get_pixelv(corner + Vector2i(index & 3, index >> 2))
		sum += Vector3(pixel.r8, pixel.g8, pixel.b8)
	return sum / 16


## Passes once the point is drawn in that colour. Textures and fades take some frames.
func shows(what, point, expected, tolerance = 5):
	var seen = [null]
	var is_shown = func():
		seen[0] = colour_at(await photograph(), point)
		var error = (seen[0] - expected).abs()
		return error[error.max_axis_index()] <= tolerance
	if not await until(what, is_shown, 10.0):
		printerr("expected %s, saw %s" % [expected, seen[0]])


func _flip(point):
	return Vector3(point) * Vector3(1, 1, -1)
