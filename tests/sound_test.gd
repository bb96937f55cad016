extends "support/audio_suite.gd"
## Each kind of sound, from the real server to the samples on the audio bus.
## server: without modpack
## setting: mg_name = flat
## setting: dedicated_server_step = 0.02
## setting: max_block_generate_distance = 2


func test_joining():
	capture.buffer_length = 60
	AudioServer.add_bus_effect(0, capture)
	await start_on_meadow("ana")
	# Nothing below depends on the volume that a new player gets.
	AudioServer.set_bus_volume_db(0, 0)
	sound = game.first_person.sound
	started = record(sound.sound_started)
	added = record(session.media_added)
	await lua("player:set_look_horizontal(0) player:set_look_vertical(0)")
	await until_still()
	await until_silent()


func test_a_loop_fades_in_and_down_and_stops():
	await play("sounds_tone", "loop = true, fade = 0.0001")
	await until("it has a voice", func(): return sound.get_voice_count() == 1)
	check((await window()).level.x < FULL / 10, "it begins softly")
	await lua("core.sound_fade(probe.handle, 4, 1)")
	await until_level("it is at full gain", 1, 1)
	capture.clear_buffer()
	await until("it has played three times over", func(): return capture.can_get_buffer(66150))
	about(measure(capture.get_buffer(66150)).level.x, FULL, "the level of all three")
	await lua("core.sound_fade(probe.handle, 4, 0.25)")
	await until_level("it is at a quarter", 0.25, 0.25)
	await stop()
	await play("sounds_tone", "loop = true, gain = 0.5")
	await until_level("another is at half", 0.5, 0.5)
	await lua("core.sound_fade(probe.handle, 4, 0)")
	await until_silent()


func test_a_single_sound_has_its_gain_pitch_and_start():
	var plain = await hear("sounds_tone", play.bind("sounds_tone", "", true))
	about(plain.level.x, FULL, "the level")
	about(plain.seconds, 0.5, "the length")
	about(plain.hertz, 440, "the frequency")
	var parameters = "gain = 0.5, pitch = 2, start_time = 0.1"
	var changed = await hear("sounds_tone", play.bind("sounds_tone", parameters))
	about(changed.level.y, FULL / 2, "half the gain")
	about(changed.seconds, 0.2, "the rest, at twice the speed")
	about(changed.hertz, 880, "an octave up")
	about(
		(await hear("sounds_tone", sound.play.bind("sounds_tone"))).hertz, 440, "a button's sound"
	)


func test_a_placed_sound_is_near_or_far_and_left_or_right():
	for case in [
		["near", "0, 0, 3", 1, 1],
		["far", "0, 0, 12", 0.25, 0.25],
		["left", "-3, 0, 0", 1.372, 0.343],
		["right", "3, 0, 0", 0.343, 1.372],
	]:
		await play("sounds_tone", "loop = true, pos = eye:offset(%s)" % case[1])
		await until_level(case[0], case[2], case[3])
		if case[0] == "right":
			face(feet() + Vector3(0, 1.5, -9))
			await until_level("turning round swaps the sides", case[3], case[2])
			face(feet() + Vector3(0, 1.5, 9))
		await lua("core.sound_stop(probe.handle)")


func test_an_attached_sound_follows_its_object():
	await lua(
		"probe.walker = core.add_entity(player:get_pos():offset(-6, 1.5, 0), 'sounds:walker')"
	)
	await play("sounds_tone", "loop = true, object = probe.walker")
	await until_level("it is to the left", 0.686, 0.171)
	await lua("probe.walker:set_pos(probe.walker:get_pos():offset(18, 0, 0))")
	await until_level("it is far to the right", 0.086, 0.343)
	await lua("core.sound_stop(probe.handle)")


func test_the_listener_is_the_camera_except_while_planning():
	await play("sounds_tone", "loop = true, pos = eye:offset(0, 0, 24)")
	var camera = Camera3D.new()
	game.add_child(camera)
	camera.position = session.get_eye_transform().origin + Vector3(0, 0, -21)
	camera.make_current()
	await until_level("a camera beside it hears it well", 1, 1)
	await lua("probe.puppet.grant(player, 'dorfcraft:o:' .. ('0'):rep(32))")
	await until("the view is open", func(): return view.is_open())
	camera.make_current()
	await until_level("only the body listens now", 0.125, 0.125)
	await lua("probe.puppet.revoke(player)")
	await until("the view is closed", func(): return not view.is_open())
	camera.free()
	await stop()


func test_stereo_music_and_groups():
	await play("sounds_left", "loop = true")
	await until_level("a stereo sound keeps its channels", sqrt(2), 0)
	await lua("core.sound_stop(probe.handle)")
	await play("sounds_long", "loop = true, start_time = -0.2")
	await until_level("a long sound plays", 1, 1)
	await stop()
	var tail = await hear("sounds_long", play.bind("sounds_long", "start_time = -0.4"))
	about(tail.hertz, 500, "its frequency")
	about(tail.seconds, 0.4, "its last part")
	started.clear()
	var has_both = func():
		await play("sounds_pair", "", true)
		return "sounds_pair.1.ogg" in started and "sounds_pair.2.ogg" in started
	await until("both files of a group have played", has_both)
	await until_silent()


func test_a_file_that_comes_later_can_be_replaced():
	for case in [["pair.1", 300], ["pair.2", 600]]:
		await send_file("late", case[0])
		about((await hear("late", play.bind("late"))).hertz, case[1], case[0])


func test_the_players_own_sounds():
	for name in ["step", "dig", "dug", "place", "refused", "use", "swing"]:
		await send_file("sounds_" + name, "pair.1")
	for name in ["player_jump", "player_falling_damage"]:
		await send_file(name, "pair.1")
	await lua("probe.fill(-16, -1, -3, 16, -1, 16, 'sounds:floor')")
	await lua("player:get_inventory():set_list('main', {'sounds:floor 9', 'sounds:rattle'})")
	await until_node(Vector3(0, -1, 0), "sounds:floor")
	await hear(
		"player_jump",
		InputSimulator.hold.bind(KEY_SPACE, true),
		InputSimulator.hold.bind(KEY_SPACE, false)
	)
	await until("the landing is heard", has_started.bind("sounds_step"))
	await until_still()
	await until_silent()
	await wield("sounds:floor")
	await hear("sounds_place", right_click.bind(Vector3(0, -1, 2), Vector3(0, 0.5, 0)))
	await hear("sounds_dug", dig.bind(Vector3(0, 0, 2)))
	check(has_started("sounds_dig"), "the digging was heard before that")
	await hear("sounds_refused", right_click.bind(Vector3(0, -1, 0), Vector3(0, 0.5, 0.4)))
	await wield("sounds:rattle")
	await hear("sounds_use", InputSimulator.click.bind(CENTRE))
	face(feet() + Vector3(0, 5, 5))
	await until("nothing is pointed at", func(): return "under" not in player.get_pointed())
	await hear("sounds_swing", InputSimulator.click.bind(CENTRE))
	await hear(
		"sounds_step", InputSimulator.hold.bind(KEY_W, true), InputSimulator.hold.bind(KEY_W, false)
	)
	await hear("player_falling_damage", lua.bind("player:add_pos(vector.new(0, 7, 0))"))
	await hear("player_damage", lua.bind("player:set_hp(5)"))


func test_an_entitys_footsteps():
	await put_at(Vector3(0, -0.5, 0))
	await until_still()
	await until_silent()
	var walk = """
		probe.walker:set_properties({makes_footstep_sound = true})
		probe.walker:set_pos(player:get_pos():offset(3, 0.5, 0))
		probe.walker:set_velocity(vector.new(0, 0, 3))
		core.register_globalstep(function()
			local at = probe.walker:get_pos()
			if at and math.abs(at.z) > 2 then
				probe.walker:set_velocity(vector.new(0, 0, -3 * math.sign(at.z)))
			end
		end)
	"""
	var heard = await hear("sounds_step", lua.bind(walk), lua.bind("probe.walker:remove()"))
	check(heard.level.y > 1.5 * heard.level.x, "they come from the right")


func test_a_missing_sound_is_silent_and_a_damaged_one_is_a_problem():
	await play("sounds_nowhere", "loop = true")
	await until("it is dropped", func(): return sound.get_sound_count() == 0)
	equal(session.get_stats().problems, [], "the problems so far")
	await play("sounds_damaged", "loop = true")
	await until(
		"it is reported", func(): return "sounds_damaged.ogg" in str(session.get_stats().problems)
	)
	await until_silent()


func test_voices_are_limited_and_leaving_ends_them():
	await lua("for _ = 1, 100 do core.sound_play('sounds_tone', {loop = true, gain = 0.01}) end")
	var is_full = func(): return [sound.get_sound_count(), sound.get_voice_count()] == [100, 64]
	await until("64 of 100 are heard", is_full)
	session.disconnect_from_server()
	await until_silent()
