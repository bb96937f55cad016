extends "support/empty_world_suite.gd"
## The sky, its light and its fog, in pixels. The colours expected are the stock client's.
## server: without modpack
## display: required
## setting: mg_name = singlenode
## setting: movement_gravity = 0

const EYE := Vector3(0, 8, 0)
const GREY := "sky_fixture:grey"
const ZENITH := Vector3(97, 181, 245)
const HORIZON := Vector3(144, 211, 246)


func looks(what, direction, expected, tolerance = 5):
	aim(EYE, direction)
	await shows(what, EYE + direction * 10, expected, tolerance)


func test_the_regular_sky():
	await open_studio()
	await looks("the zenith", Vector3(0, 1, 1), ZENITH)
	await looks("the horizon", Vector3(0, -0.2, 1), HORIZON)
	await looks("the plain sun", Vector3.UP, Vector3(255, 255, 255))
	await lua("player:set_sky({ sky_color = { day_sky = '#c04020' } })")
	await looks("the server's colour", Vector3(0, 1, 1), Vector3(192, 64, 32))
	await lua("player:set_sky() player:set_sky({ clouds = false, body_orbit_tilt = 0 })")


func test_clouds():
	await lua(
		"""player:set_sky({ clouds = true })
		player:set_clouds({ density = 1, color = '#ff8000ff', shadow = '#808080', height = 50 })"""
	)
	await looks("their shaded underside", Vector3(0, 1, 1), Vector3(128, 64, 0))
	await lua("player:set_clouds({ height = -50 })")
	await looks("their top", Vector3(0, -1, 1), Vector3(255, 128, 0))
	await lua("player:set_sky({ clouds = false })")


func test_the_night_sky():
	await set_time(0.0)
	await looks("the plain moon", Vector3.UP, Vector3(217, 223, 230))
	await looks("the horizon", Vector3(0, -0.2, 1), Vector3(6, 14, 25))
	await lua("player:set_moon({ texture = '[fill:2x2:#20c040', scale = 8 })")
	await looks("a large textured moon", Vector3(0, 1, 0.5), Vector3(32, 192, 64))
	await lua("player:set_moon({ visible = false })")
	await lua("player:set_stars({ count = 4000, scale = 40, star_color = '#ff00ff' })")
	await looks("a sky full of stars", Vector3.UP, Vector3(255, 0, 255))
	await looks("none below the horizon", Vector3(0, -1, 1), Vector3(6, 14, 25))
	await lua("player:set_moon() player:set_stars()")
	await set_time(0.5)


func test_a_skybox_has_each_face_in_its_place():
	var textures = []
	for face in 6:
		textures.append("[fill:4x4:#%02x8080^[fill:2x2:0,0:#fff" % (face * 40))
	await lua("player:set_sun({ visible = false })")
	await lua("player:set_sky({ type = 'skybox', textures = arg })", textures)
	var top_left = [
		Vector3(-1, 2, 1),
		Vector3(1, -2, 1),
		Vector3(2, 1, 1),
		Vector3(-2, 1, -1),
		Vector3(1, 1, -2),
		Vector3(-1, 1, 2),
	]
	for face in 6:
		var corner = top_left[face]
		var centre = Vector3(Vector3i(corner / 2)) * 2
		await looks("the corner of face %d" % face, corner, Vector3(255, 255, 255))
		await looks("face %d" % face, centre * 2 - corner, Vector3(face * 40, 128, 128))
	await lua("player:set_sun()")


func test_a_plain_sky_under_the_servers_lighting():
	await lua("player:set_sky({ type = 'plain', base_color = '#804020' })")
	await looks("one colour", Vector3.BACK, Vector3(128, 64, 32))
	await lua("player:set_lighting({ exposure = { exposure_correction = 1 } })")
	await looks("twice the light", Vector3.BACK, Vector3(175, 90, 47))
	await lua("player:set_lighting({ saturation = 0, exposure = { exposure_correction = 0 } })")
	await looks("no saturation", Vector3.BACK, Vector3(78, 78, 78), 8)
	await lua("player:set_lighting({ saturation = 1 }) player:set_sky({ type = 'regular' })")


func test_a_shadow_follows_the_sun_on_the_same_meshes():
	await fill(Vector3i(-15, 0, -15), Vector3i(14, 0, 14), GREY)
	await fill(Vector3i(-1, 1, -3), Vector3i(1, 5, 3), GREY)
	await lua("player:set_lighting({ shadows = { intensity = 0.4 } })")
	var east = Vector3(4, 0.5, 0)
	var west = Vector3(-4, 0.5, 0)
	var lit = Vector3(123, 123, 128)
	var shaded = Vector3(77, 80, 88)
	aim(Vector3(0, 15, 0), Vector3.DOWN)
	await shows("open ground at noon", east, lit)
	await set_time(0.35)
	await shows("a shadow to the west in the morning", west, shaded, 8)
	await shows("and none to the east", east, lit)
	var meshing = session.get_stats().mesh_cpu_ms
	await set_time(0.65)
	await shows("a shadow to the east in the afternoon", east, shaded, 8)
	await shows("and none to the west", west, lit)
	await set_time(0.0)
	await shows("open ground at night", east, Vector3(17, 17, 32))
	await lua("player:override_day_night_ratio(0.5)")
	await shows("the server's own daylight", east, Vector3(59, 59, 73))
	equal(session.get_stats().mesh_cpu_ms, meshing, "the time spent meshing")
	await lua("player:override_day_night_ratio()")
	await set_time(0.5)


func test_far_ground_melts_into_the_sky():
	var eye = Vector3(0, 1, -13)
	var top = Vector3(0, 5, -3.5)
	aim(eye, top - eye)
	var wall = colour_at(await photograph(), top)
	game.first_person.terrain.hide()
	var sky = colour_at(await photograph(), top)
	game.first_person.terrain.show()
	check(wall.distance_to(sky) > 50 and sky.distance_to(HORIZON) > 30, "a wall against high sky")
	await lua("player:set_sky({ fog = { fog_distance = 9 } })")
	await shows("the sky's colour in the wall's place", top, sky, 3)
	await lua("player:set_sky({ fog = { fog_color = '#ff0000' } })")
	await shows("the server's fog colour", top, Vector3(255, 0, 0))
	await lua("player:set_sky({ fog = { fog_color = '#00000000', fog_distance = -1 } })")


func test_inside_a_node_and_inside_a_cave():
	await fill(Vector3i(EYE), Vector3i(EYE), "sky_fixture:ink")
	await looks("the node's colour", Vector3.BACK, Vector3(0, 160, 0))
	await fill(Vector3i(-2, 6, -2), Vector3i(2, 10, 2), GREY)
	await fill(Vector3i(-1, 7, -1), Vector3i(1, 9, 1), "air")
	game.first_person.terrain.hide()
	await looks("a dark sky", Vector3.BACK, Vector3.ZERO)


func test_only_a_missing_texture_is_a_problem():
	equal(session.get_stats().problems, [], "the problems so far")
	await lua("player:set_sun({ texture = 'absent.png' })")
	await until("it is reported", func(): return "absent.png" in str(session.get_stats().problems))


func test_automatic_exposure_is_a_problem_once_it_is_turned_on():
	var is_reported = func(): return "automatic exposure" in str(session.get_stats().problems)
	await lua("player:set_lighting({ exposure = { luminance_min = -4 } })")
	await looks("the dark sky still", Vector3.BACK, Vector3.ZERO)
	check(not is_reported.call(), "it has no effect by default")
	game.first_person.sky.automatic_exposure = true
	await until("it is reported", is_reported)
