extends "interface_suite.gd"
## For suites that measure the pixels of a planning view.

const MAGENTA := "[fill:2x2:#f0f"
const BRICK := 4
const TORCH := 5
const GLASS := 6
const DOOR := 7
const MORE_NODES := [
	{"name": "default:brick", "texture": ""},
	{"name": "default:torch", "texture": "", "param2": 1, "open": true},
	{"name": "default:glass", "texture": ""},
	{"name": "doors:door_wood_a", "texture": ""},
]

## The `view` message that layers answer.
var request


## The next frame. Software rendering is slow, so no others are drawn.
func photograph():
	# Activating a viewport that is active is an error.
	set_drawing(false)
	set_drawing(true)
	await RenderingServer.frame_post_draw
	set_drawing(false)
	return root.get_texture().get_image()


## Even without its loop, Godot draws every active viewport whenever a texture has been freed.
func set_drawing(on):
	RenderingServer.render_loop_enabled = on
	for viewport in [root, view.get_world_viewport()]:
		if viewport != null:
			RenderingServer.viewport_set_active(viewport.get_viewport_rid(), on)


## The first frames compile shaders, which can take longer than a layer stays fresh.
func shoot(message):
	var picture
	while picture == null or not view.is_live():
		rev += 1
		await say(message.merged({"rev": rev}, true))
		picture = await photograph()
		await process_frame
	return picture


## The pixels within `reach` of a point. A cell is 30 across.
func patch(picture, x, z, reach = 8):
	var middle = view.get_cell_position(0, 0) + Vector2(x, -z) * 30
	var corner = Vector2i(middle.round()) - Vector2i(reach, reach)
	var side = 2 * reach
	return range(side * side).map(
		func(at): return picture.get_pixelv(corner + Vector2i(at % side, at / side))
	)


func mean(colours):
	return colours.reduce(func(sum, colour): return sum + colour) / colours.size()


func brightness(picture, x, z):
	return mean(patch(picture, x, z)).get_luminance()


func near(actual, expected, tolerance, what):
	check(absf(actual - expected) <= tolerance, "%s: %f, not %f" % [what, actual, expected])


func set_time(time):
	await lua("core.set_timeofday(arg)", time)
	await until("the clock is set", func(): return absf(session.get_time_of_day() - time) < 0.002)


## Changes the map, which the puppet's layers know nothing of.
func set_node(at, node):
	var code = """local at = vector.new(arg[1], arg[2], arg[3])
		core.load_area(at)
		core.set_node(at, { name = arg[4] })
		player:send_mapblock(vector.floor(at / 16))"""
	await lua(code, [at.x, at.y, at.z, node])
	await until(node + " reaches the client", func(): return session.get_node_name(at) == node)


## A room with a brick floor `depth` levels down. `columns` are exceptions, by `Vector2i`.
func room(columns = {}, orders = [], depth = 1, level = LEVEL):
	var message = layer(request, level)
	message.palette += MORE_NODES
	message.orders = orders
	message.floors.fill(BRICK if depth == 1 else AIR)
	var open = message.below.pop_back()
	for down in range(1, depth + 1):
		message.below.append(open.duplicate(true))
		message.below[-1].cells.fill(BRICK if down == depth else AIR)
	for cell in columns:
		put(message, cell.x, cell.y, columns[cell][0], columns[cell][1])
	return message


func order(x, z, state, more = {}):
	return {"pos": {"x": x, "y": LEVEL, "z": z}, "state": state}.merged(more)


## The share of a floor's contrast that is left `depth` levels down, and the light that is added.
func haze_at(depth):
	var light = func(colour): return colour.srgb_to_linear().get_luminance()
	var clear = patch(await shoot(room()), 4, 4, 40).map(light)
	var hazy = patch(await shoot(room({}, [], depth)), 4, 4, 40).map(light)
	var means = [mean(clear), mean(hazy)]
	var together = mean(range(clear.size()).map(func(at): return clear[at] * hazy[at]))
	var spread = mean(clear.map(func(value): return value * value)) - means[0] * means[0]
	var kept = (together - means[0] * means[1]) / spread
	return {"kept": kept, "added": means[1] - kept * means[0]}


func is_magenta(colour):
	return minf(colour.r, colour.b) > 0.3 + colour.g


## Adds a magenta cube with a long name, and waits until it is ready to draw.
func add_mob(id, at, size):
	var code = """troupe.add(arg[1], vector.new(arg[2], arg[3], arg[4]), {
		visual = 'cube', visual_size = vector.new(arg[5], 1, arg[5]), nametag = ('W'):rep(12),
		textures = { arg[6], arg[6], arg[6], arg[6], arg[6], arg[6] } })"""
	await lua(code, [id, at.x, at.y, at.z, size, MAGENTA])
	var is_dressed = func():
		var actor = actor_named("troupe:" + id)
		return (
			actor != null
			and actor.has_node("Nametag")
			and not game.first_person.entities.is_loading()
		)
	await until("the mob is dressed", is_dressed)


func remove_mobs():
	await lua("troupe.clear()")
	await until(
		"the mobs have gone", func(): return game.first_person.entities.get_actors().size() == 1
	)


func is_cyan(colour):
	return minf(colour.g, colour.b) > 0.2 + colour.r and absf(colour.h - 0.52) < 0.04


func is_blue(colour):
	return colour.b > 0.25 + colour.r and colour.b > 0.15 + colour.g


## Whether the cell has a lock's dark red, beside the keyhole.
func is_locked_at(picture, x, z):
	var colour = mean(patch(picture, x + 0.22, z, 2))
	return colour.r > 2.0 * maxf(colour.g, colour.b) and colour.r < 0.6


## How many pixels within `reach` of one have a hue, and are neither grey nor dark.
func count_hue(picture, pixel, hue, reach):
	var count = 0
	for y in range(-reach, reach):
		for x in range(-reach, reach):
			var colour = picture.get_pixelv(Vector2i(pixel) + Vector2i(x, y))
			count += int(absf(colour.h - hue) < 0.06 and colour.s > 0.25 and colour.v > 0.3)
	return count
