extends "support/suite.gd"
## The body on the test course, moved by real keys and judged by the server.
## server: without modpack
## setting: dedicated_server_step = 0.02
## setting: mg_name = singlenode
## setting: static_spawnpoint = 0, 0, 0
## setting: max_block_generate_distance = 1

const KEYS := [KEY_W, KEY_SPACE, KEY_SHIFT, KEY_E]


func hold(keys):
	for key in KEYS:
		InputSimulator.hold(key, key in keys)


## `y` and `z` are the feet as the server has them, and `v` is the velocity. The server looks in
## each of its steps, so nothing passes between two questions.
func until_server(what, condition):
	var code = """
		local function near(a, b) return math.abs(a - b) < 0.01 end
		local function look()
			local y, z, v = player:get_pos().y, player:get_pos().z, player:get_velocity()
			probe.holds = %s
			if not probe.holds then core.after(0, look) end
		end
		look()
	"""
	await lua(code % condition)
	return await until(what, func(): return await lua("return probe.holds"))


func stop():
	hold([])
	await until_server("it rests", "v:length() == 0")


func place(lane, height = 0):
	await stop()
	await lua("player:set_hp(20) course.place(player, arg[1], arg[2])", [lane, height])


func test_the_course_is_built():
	Engine.max_fps = 60
	await start_game("ana", ["--range", "64"])
	await freeze_body()
	await lua("course.build()")
	await until("it is built", func(): return await lua("return course.is_built"))
	await lua("course.send(player) course.place(player, 'flat')")
	var corners = [
		Vector3i(-2, -1, -2), Vector3i(23, 40, 79), Vector3i(0, 20, 0), Vector3i(21, 0, 1)
	]
	var has_come = func(cell): return session.get_node_name(cell) != ""
	await until("it has come", func(): return corners.all(has_come))
	await lua("player:set_physics_override({speed = 1, jump = 1, gravity = 1})")


func test_it_takes_a_half_step_and_jumps_a_whole_one():
	await place("stairs")
	hold([KEY_W])
	await until_server("the whole step stops it", "near(y, 0.5) and near(z, 2.2)")
	hold([KEY_W, KEY_SPACE])
	await until_server("the wall stops it", "near(z, 4.2)")
	hold([])
	await until_server("it stands on the step", "near(y, 1.5) and v.y == 0")


func test_sneaking_keeps_it_on_a_ledge_unless_that_is_overridden():
	await place("ledge", 3)
	hold([KEY_SHIFT, KEY_W])
	await until_server("it leans over the edge", "near(y, 2.5) and near(z, 1.794)")
	await lua("player:set_physics_override({sneak = false})")
	await until_server("it drops", "near(y, -0.5)")


func test_it_climbs_and_swims():
	await place("ladder")
	hold([KEY_SPACE])
	await until_server("it climbs", "y > 1.5 and near(v.y, 3)")
	await place("water", 10)
	hold([KEY_W])
	await until_server("it swims", "z > 1 and near(v.z, 2.75)")
	hold([])
	await lua("course.place(player, 'flat')")


func test_a_fall_hurts_and_a_spring_throws_it_back():
	await place("flat", 10)
	await until_server("it is hurt", "player:get_hp() <= 14")
	await place("spring", 10)
	var again = "v:length() == 0 and y < 0 and course.place(player, 'spring', 10)"
	await until_server("it rises again", "v.y > 0 or (%s)" % again)
	equal(int(await lua("return player:get_hp()")), 20, "the health after the spring")
	await lua("course.place(player, 'flat')")


func test_it_stands_on_an_object_and_rides_it():
	await stop()
	await lua(
		"probe.crate = core.add_entity(course.start_of('flat'):offset(0, 0, 3), 'course:crate')"
	)
	var entities = game.first_person.entities
	await until("the crate has come", func(): return entities.get_actors().size() == 2)
	hold([KEY_W])
	await until_server("the crate stops it", "near(z, 1.7)")
	await stop()
	await lua("player:set_attach(probe.crate, '', vector.new(0, 20, 0))")
	await lua("probe.crate:set_pos(vector.new(0, -0.5, 8))")
	var seat = Vector3(0, 1.5, 8)
	await until("it rides", func(): return session.get_body_position().distance_to(seat) < 0.01)
	hold([KEY_W])
	await until_server("the mount hears the keys", "player:get_player_control().up")
	hold([])
	await until_server("and their release", "not player:get_player_control().up")
	await lua("player:set_detach() probe.crate:remove()")
	await until_server("it drops from the seat", "near(y, -0.5) and near(z, 8)")


func test_the_anticheat_lets_it_be_thrown_run_fly_and_pass_through_rock():
	await place("flat")
	# The server overlooks everything in the first five seconds after it has moved a player.
	await lua("core.after(5.5, function() probe.is_watched = true end)")
	await lua(
		"core.set_player_privs('ana', {interact = true, fast = true, fly = true, noclip = true})"
	)
	await until_server("the anticheat watches", "probe.is_watched")
	await lua("player:add_velocity(vector.new(0, 8, 16))")
	await until_server("it is thrown", "math.abs(z - 6.4) < 0.2 and v:length() == 0")
	hold([KEY_W])
	await until_server("it walks", "near(v.z, 4)")
	InputSimulator.press(KEY_J)
	hold([KEY_W, KEY_E])
	await until_server("it runs", "near(v.z, 20)")
	await stop()
	InputSimulator.press(KEY_J)
	InputSimulator.press(KEY_K)
	hold([KEY_SPACE])
	await until_server("it flies", "y > 1 and near(v.y, 4)")
	InputSimulator.press(KEY_H)
	hold([KEY_SHIFT])
	await until_server("it passes through the floor", "y < -1.5")
	await stop()
	equal(await lua("return table.concat(course.cheats, ' ')"), "", "the anticheat's objections")
