extends "support/empty_world_suite.gd"
## Particles and spawners from a real server, in pixels.
## server: without modpack
## display: required
## setting: mg_name = singlenode
## setting: movement_gravity = 0

const EYE := Vector3(0, 8, 0)
const SPOT := Vector3(0, 8, 4)
const BEHIND := Vector3(128, 128, 128)

var particles: LuantiParticleRenderer
var _places := 0


## Adds a lasting particle, a node across, in a new place. Looks at it, and returns the place.
func add(fields):
	_places += 1
	var spot = SPOT + Vector3.RIGHT * 3 * _places
	var code = "local p = {%s} p.pos, p.size, p.expirationtime = vector.new(arg, 8, 4), 10, 600"
	await lua(code % fields + " core.add_particle(p)", spot.x)
	aim(spot + Vector3.FORWARD * 4, Vector3.BACK)
	return spot


func test_each_blend_mode():
	await open_studio()
	particles = game.first_person.particles
	await lua("player:set_sky({ type = 'plain', base_color = '#808080' })")
	for case in [
		["alpha", "#c04000", Vector3(192, 64, 0), 5],
		["clip", "#c04000a0", Vector3(192, 64, 0), 5],
		["clip", "#c0400060", BEHIND, 5],
		# Godot blends linear light, so these three only come near the stock client's colours.
		["add", "#604000", Vector3(224, 192, 128), 36],
		["sub", "#602000", Vector3(32, 96, 128), 36],
		["screen", "#ff8000", Vector3(255, 192, 128), 36],
	]:
		var fields = "texture = { name = '[fill:2x2:%s', blend = '%s' }" % [case[1], case[0]]
		await shows(case[0] + " blending", await add(fields), case[2], case[3])
	equal(particles.get_child_count(), 6, "one draw for each texture")


func test_size_scale_and_frames():
	var strip = "[fill:2x4:#00f^[fill:1x1:0,0:#f00"
	var frames = "{ type = 'vertical_frames', aspect_w = 1, aspect_h = 1, length = 1000 }"
	var texture = "{ name = '%s', scale = { x = 2, y = 1 } }" % strip
	var spot = await add("texture = %s, animation = %s" % [texture, frames])
	await shows("the first frame's top left", spot + Vector3(-0.9, 0.1, 0), Vector3(255, 0, 0))
	await shows("its bottom right", spot + Vector3(0.9, -0.4, 0), Vector3(0, 0, 255))
	await shows("nothing above it", spot + Vector3(0, 0.6, 0), BEHIND)


func test_a_vertical_particle_stays_upright():
	for case in [["false", Vector3(0, 255, 0)], ["true", BEHIND]]:
		var spot = await add("texture = '[fill:2x2:#0f0', vertical = " + case[0])
		await shows("it from the side", spot, Vector3(0, 255, 0))
		aim(spot + Vector3.UP * 4, Vector3.DOWN)
		await shows("it from above", spot + Vector3(0.3, 0, 0.3), case[1])


func test_light_and_glow():
	await lua("player:set_sky({ base_color = '#ff0000' })")
	await shows("a node's tile", await add("node = { name = 'sky_fixture:grey' }"), BEHIND)
	await set_time(0.0)
	await shows("a dim one", await add("texture = '[fill:2x2:#fff'"), Vector3(16, 16, 16))
	var glowing = await add("texture = '[fill:2x2:#fff', glow = 14")
	await shows("a glowing one", glowing, Vector3(255, 255, 255))


func test_spawners_start_end_and_are_deleted():
	var before = particles.get_particle_count()
	await lua(
		"""core.add_particlespawner({ amount = 30, time = 0.2, exptime = 600,
			pos = vector.new(0, 8, 0), texpool = { 'default_dirt.png', 'default_stone.png' } })"""
	)
	await until("all 30 come", func(): return particles.get_particle_count() == before + 30)
	equal(particles.get_spawner_count(), 0, "the spawners left")
	var id = await lua(
		"""return core.add_particlespawner({ amount = 200, time = 0, exptime = 0.2, size = 10,
			attached = player, pos = vector.new(0, 0, 4), glow = 14, texture = '[fill:2x2:#00f' })"""
	)
	await lua("player:set_look_horizontal(0) player:set_pos(vector.new(0, 8, 0))")
	aim(EYE, Vector3.BACK)
	await shows("an attached spawner's particles", SPOT, Vector3(0, 0, 255))
	await lua("core.delete_particlespawner(arg)", id)
	await until("they expire", func(): return particles.get_particle_count() == before + 30)
	await shows("the sky again", SPOT, Vector3(255, 0, 0))


func test_only_inexact_blending_and_a_missing_texture_are_problems():
	var modes = Array(session.get_stats().problems).map(func(line): return line.get_slice('"', 1))
	equal(modes, ["add", "sub", "screen"], "the problems so far")
	await add("texture = 'absent.png'")
	await until("it is reported", func(): return "absent.png" in str(session.get_stats().problems))


func test_joining_again_clears_them():
	session.disconnect_from_server()
	await rejoin("sitter")
	await until("nothing is left", func(): return particles.get_child_count() == 0)
