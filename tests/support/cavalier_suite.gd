extends "player_suite.gd"
## For suites that play in the cavalier view, and measure its pixels.

const WINDOW := Vector2i(800, 520)
const MIDDLE := Vector2(400, 260)
## Pixels a node, once the first test has zoomed out.
const SCALE := 32

var cavalier: OverseerCavalier
## Where `point_to` left the mouse.
var pointer := MIDDLE


func start_in_cavalier(player_name):
	set_drawing(false)
	await start_on_meadow(player_name, ["--view", "cavalier"])
	root.size = WINDOW
	cavalier = game.first_person.cavalier
	# Its lines fade with time, over the picture.
	game.first_person.hud.status.self_modulate.a = 0.0
	set_drawing(false)


## Even without its loop, Godot draws every active viewport whenever a texture has been freed.
func set_drawing(on):
	RenderingServer.render_loop_enabled = on
	var camera = cavalier.get_camera() if cavalier != null else null
	for viewport in [root] if camera == null else [root, camera.get_viewport()]:
		RenderingServer.viewport_set_active(viewport.get_viewport_rid(), on)


## Waits until the player's feet are in the middle of a finished picture.
func settle():
	var is_settled = func():
		await process_frame
		await process_frame
		var off = cavalier.get_point_position(session.get_body_position()) - MIDDLE
		var is_loading = cavalier.is_loading() or game.first_person.entities.is_loading()
		return off.length() < 0.01 and not is_loading
	await until_still()
	await until("the picture is finished", is_settled)


## Software rendering is slow, so no other frames are drawn. Shadows need one to begin.
func photograph():
	await settle()
	set_drawing(true)
	for frame in 2 if cavalier.shadows else 1:
		await RenderingServer.frame_post_draw
	set_drawing(false)
	return root.get_texture().get_image()


## The design's formula. Its z is our y, and its y is south.
func shown_at(point):
	var from_feet = point - feet()
	return Vector2i((MIDDLE + Vector2(from_feet.x, -from_feet.z - from_feet.y) * SCALE).round())


## The pixels of a node's top and front.
func cube(cell):
	return Rect2i(shown_at(cell + Vector3(-0.5, 0.5, 0.5)), Vector2i(SCALE, 2 * SCALE))


## The smallest rectangle around the pixels of an area that pass a test.
func extent(picture, area, test):
	return _around(area, func(at): return test.call(picture.get_pixelv(at)))


## The same for the pixels that have lost over half of what a shadow takes.
func shadow_in(area, plain, shaded):
	return _around(area, func(at): return shaded.get_pixelv(at).g < 0.89 * plain.get_pixelv(at).g)


## Whether the west, east, north and south edges of a top are lined. A texel is two pixels wide.
func outlines(picture, top):
	var middle = top.get_center()
	var edges = [
		[Vector2i(top.position.x, middle.y), Vector2i.RIGHT],
		[Vector2i(top.end.x - 1, middle.y), Vector2i.LEFT],
		[Vector2i(middle.x, top.position.y), Vector2i.DOWN],
		[Vector2i(middle.x, top.end.y - 1), Vector2i.UP],
	]
	return edges.map(
		func(edge):
			return picture.get_pixelv(edge[0]).r < 0.9 * picture.get_pixelv(edge[0] + edge[1]).r
	)


func is_magenta(colour):
	return minf(colour.r, colour.b) > 0.3 + colour.g


## Fills a box, and waits until the client has all of it.
func fill(box, node_name):
	await lua("probe.fill(unpack(arg))", box + [node_name])
	var has_arrived = func():
		for x in range(box[0], box[3] + 1):
			for y in range(box[1], box[4] + 1):
				for z in range(box[2], box[5] + 1):
					if session.get_node_name(Vector3i(x, y, z) + Vector3i(BASE)) != node_name:
						return false
		return true
	await until("%s fills %s" % [node_name, box], has_arrived)


func put(cell, node_name):
	await fill([cell.x, cell.y, cell.z, cell.x, cell.y, cell.z].map(roundi), node_name)


func clear():
	await fill([-10, 0, -4, 10, 5, 4], "air")


## Stands the player on one block, with only air around it.
func go_aloft(height):
	var code = """core.emerge_area(vector.new(-16, arg - 16, -16), vector.new(16, arg + 8, 16),
		function(_, _, left) probe.is_aloft = left == 0 end)"""
	await lua(code, BASE.y + height)
	await until("the air is there", func(): return await lua("return probe.is_aloft"))
	await lua("probe.fill(0, arg, 0, 0, arg, 0, 'default:stone')", height - 1)
	# The server takes a report that crosses a move straight up for a fall, so it is made twice.
	await lua("player:set_pos(vector.new(0, arg, 0))", BASE.y + height - 0.5)
	await until("the body is aloft", func(): return feet().y > height - 1)
	await put_at(Vector3(0, height - 0.5, 0))


## Puts the mouse where a point is shown, and waits until the view says that it is on a cell.
func point_to(point, cell):
	await settle()
	pointer = Vector2(shown_at(point))
	var is_on_it = func():
		InputSimulator.move(pointer)
		await process_frame
		await process_frame
		return cavalier.get_pointed().get("cell") == Vector3i(cell + BASE)
	await until("the pointer is on %s" % cell, is_on_it)


func hold_until(button, cell, node_name):
	var is_done = func(): return session.get_node_name(Vector3i(cell + BASE)) == node_name
	InputSimulator.hold_button(pointer, button, true)
	await until("%s is at %s" % [node_name, cell], is_done)
	InputSimulator.hold_button(pointer, button, false)
	await until_node(cell, node_name)


## Whether the server has the player looking this way, whatever the pitch.
func faces(way):
	var look = await lua("return player:get_look_dir()")
	return Vector3(look.x, 0, look.z).normalized().dot(way) > 0.99


## A magenta cube.
func add_mob(at):
	var code = """local skin = "[fill:2x2:#f0f"
		troupe.add("a", vector.new(unpack(arg)), {visual = "cube", pointable = true,
			textures = {skin, skin, skin, skin, skin, skin}})"""
	await lua(code, _listed(at + BASE))
	var is_it = func(actor): return actor.get_meta("object_name") == "troupe:a" and actor.visible
	var is_dressed = func():
		return (
			game.first_person.entities.get_actors().any(is_it)
			and not game.first_person.entities.is_loading()
		)
	await until("the mob is dressed", is_dressed)


## A red square, one node across, that stays.
func add_particle(at):
	var code = """core.add_particle({pos = vector.new(unpack(arg)), size = 10,
		expirationtime = 3600, texture = "[fill:2x2:#f00"})"""
	await lua(code, _listed(at + BASE))
	var world = cavalier.get_camera().get_viewport()
	var is_it = func(node): return node.multimesh.use_custom_data and node.visible
	await until(
		"the particle is drawn",
		func(): return world.find_children("*", "MultiMeshInstance3D", true, false).any(is_it)
	)


func _around(area, test):
	var found = Rect2i()
	var inside = area.intersection(Rect2i(Vector2i.ZERO, WINDOW))
	for y in range(inside.position.y, inside.end.y):
		for x in range(inside.position.x, inside.end.x):
			if test.call(Vector2i(x, y)):
				var pixel = Rect2i(x, y, 1, 1)
				found = found.merge(pixel) if found.has_area() else pixel
	return found
