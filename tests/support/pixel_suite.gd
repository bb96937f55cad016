extends "puppet_suite.gd"
## For suites that measure the pixels of a planning view.

const MAGENTA := "[fill:2x2:#f0f"


## The next frame. Software rendering is slow, so no others are drawn.
func photograph():
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return root.get_texture().get_image()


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
		return actor != null and actor.has_node("Nametag") and not game.entities.is_loading()
	await until("the mob is dressed", is_dressed)


func remove_mobs():
	await lua("troupe.clear()")
	await until("the mobs have gone", func(): return game.entities.get_actors().size() == 1)
