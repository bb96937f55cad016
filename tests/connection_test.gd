extends "support/suite.gd"
## GoannaSession on a real server.
## server: restarts

var failures


func fails_with(words):
	await until("it fails", func(): return not failures.is_empty())
	var reason = failures.pop_back()
	check(reason != null and words in reason, "'%s' is in the reason '%s'" % [words, reason])
	equal(session.get_state(), GoannaSession.STATE_DISCONNECTED, "the state after failing")


func cache_files(folder = OS.get_environment("OVERSEER_CACHE")):
	var files = Array(DirAccess.get_files_at(folder)).map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		files += cache_files(folder.path_join(inner))
	return files


func test_a_new_name_registers_and_passes_through_each_state():
	session = new_session()
	failures = record(session.failed)
	var states = record(session.state_changed)
	var progress = record(session.progress_changed)
	await join(session, "Ana", "sesame")
	equal(states, [1, 2, 3, 4], "the states")
	equal(progress.back(), 1.0, "the last progress")
	var is_password = """
		local stored = core.get_auth_handler().get_auth("Ana").password
		return core.check_password_entry("Ana", stored, arg)
	"""
	check(await lua(is_password, "sesame"), "the server has the password")


func test_the_body_falls_lands_walks_and_is_reported():
	var build = """
		local floor = {}
		for x = -3, 3 do for z = -3, 9 do floor[#floor + 1] = vector.new(x, 300, z) end end
		core.emerge_area(vector.new(-3, 296, -3), vector.new(3, 310, 9), function(_, _, left)
			if left > 0 then return end
			core.bulk_set_node(floor, {name = "default:stone"})
			core.set_node(vector.new(0, 301, 4), {name = "default:wood"})
			player:set_pos(vector.new(0, 303, 0))
			player:set_look_horizontal(0)
		end)
	"""
	await lua(build)
	var landed = Vector3(0, 300.5, 0)
	await until("it lands", func(): return session.get_body_position().distance_to(landed) < 0.01)
	session.set_controls(Vector2(0, 1), false, false)
	var at_wall = func(): return absf(await lua("return player:get_pos().z") - 3.2) < 0.02
	await until("the server has it stopped at the wall", at_wall)
	session.set_controls(Vector2.ZERO, false, false)
	check(session.get_eye_transform().origin.z < -3, "Godot's z is the other way")


func test_the_world_follows_the_server():
	var chat = record(session.chat_received)
	var health = record(session.health_changed)
	var change = """
		core.set_node(vector.new(1, 301, 1), {name = "default:glass"})
		core.remove_node(vector.new(0, 301, 4))
		player:hud_change(player:hud_add({type = "text", name = "note", text = "old"}), "text", "new")
		core.chat_send_player("Ana", core.colorize("red", "héllo"))
		core.set_timeofday(0)
		player:set_hp(13)
	"""
	await lua(change)
	var nodes = func(): return [Vector3i(1, 301, 1), Vector3i(0, 301, 4)].map(session.get_node_name)
	await until("nodes change", func(): return nodes.call() == ["default:glass", "air"])
	await until("the HUD changes", func(): return session.get_hud_text("note") == "new")
	await until("chat arrives", func(): return "héllo" in chat)
	await until("night falls", func(): return session.get_daylight() < 0.2)
	await until("health arrives", func(): return 13 in health)
	session.send_chat("ping")
	await until("chat is relayed", func(): return "<Ana> ping" in chat)
	var undecoded = Array(session.get_stats().problems).filter(func(line): return "packet" in line)
	equal(undecoded, [], "packets not handled")


func test_a_mod_channel_carries_messages_both_ways():
	var joins = record(session.channel_joined, 2)
	var messages = record(session.channel_message_received, 3)
	await lua("probe.puppet.grant(player, 'news', 'unused')")
	session.join_channel("news")
	await until("it joins", func(): return ["news", true] in joins)
	await lua("probe.puppet.say(('x'):rep(60000))")
	await until("a long one arrives", func(): return ["news", "", "x".repeat(60000)] in messages)
	session.send_channel_message("news", "up")
	await until("ours arrives", func(): return await lua("return probe.puppet.heard[1]") == "up")


func test_a_kick_gives_its_text():
	session.send_fields(
		"", {"probe": "core.kick_player('Ana', 'Tea time')", "id": 0, "argument": "[]"}
	)
	await fails_with("Tea time")


func test_a_wrong_password_and_a_bad_port_say_so():
	session.connect_to_server(address, port, "Ana", "barley")
	await fails_with("Wrong password")
	session.connect_to_server(address, 70000, "Ana", "sesame")
	await fails_with("70000 is not a port")


func test_logging_in_makes_no_account_and_registering_opens_none():
	session.log_in_to_server(address, port, "Anna", "sesame")
	await fails_with('no account named "Anna"')
	session.register_on_server(address, port, "Ana", "sesame")
	await fails_with('"Ana" is taken')
	session.log_in_to_server(address, port, "Ana", "sesame")
	await until("it plays", func(): return session.get_state() == GoannaSession.STATE_PLAYING)
	equal(await lua("return core.player_exists('Anna')"), false, "whether the slip is an account")


func test_a_damaged_cache_entry_is_fetched_again():
	var files = cache_files()
	check(files.size() > 400, "the media is cached")
	var good = FileAccess.get_file_as_bytes(files[0])
	FileAccess.open(files[0], FileAccess.WRITE).store_string("damaged")
	await join(session, "Ana", "sesame")
	check(FileAccess.get_file_as_bytes(files[0]) == good, "the entry is whole again")


func test_the_player_stays_out_of_the_world_until_the_session_can_show_it():
	var login_watch = """
		probe.admitted = {}
		core.register_on_authplayer(function(name) probe.admitted[name] = true end)
	"""
	await lua(login_watch)
	# Its threads fetch and decode everything, but it has no frame in which to take that up.
	var stalled = new_session()
	stalled.set_process(false)
	stalled.connect_to_server(address, port, "Eve", "")
	await until("it has logged in", func(): return await lua("return probe.admitted.Eve"))
	var later = await join(new_session(), "Fay")
	var is_in = "return core.get_player_by_name('Eve') ~= nil"
	equal(await lua(is_in), false, "whether its player is in the world, once a later one is")
	stalled.set_process(true)
	await until("it plays", func(): return stalled.get_state() == GoannaSession.STATE_PLAYING)
	equal(await lua(is_in), true, "whether its player is in the world")
	stalled.free()
	later.free()


func test_a_silent_server_times_out():
	session.timeout = 4.0
	await join(session, "Ben")
	signal_server("STOP")
	await fails_with("timed out")
	signal_server("CONT")
	session.timeout = 30.0


func test_a_shutdown_and_a_dead_server_say_so():
	await join(session, "Cy")
	await lua("core.after(0.2, core.request_shutdown, 'Back soon')")
	await fails_with("Back soon")
	await rejoin("Cy")
	failures.clear()
	signal_server("KILL")
	await fails_with("server")


func test_an_attached_script_does_not_stop_it_and_leaving_silences_it():
	await rejoin("Cy")
	var scripted = new_session()
	var script = GDScript.new()
	script.source_code = "extends GoannaSession\nfunc _ready(): pass\nfunc _process(_delta): pass"
	script.reload()
	root.remove_child(scripted)
	scripted.set_script(script)
	root.add_child(scripted)
	var states = record(scripted.state_changed)
	scripted.state_changed.connect(func(_state): scripted.disconnect_from_server())
	scripted.connect_to_server(address, port, "Di", "")
	await until("it has left", func(): return 0 in states)
	await lua("return true")
	equal(states, [1, 0], "the states")


func test_rejoining_at_once_does_not_crash_the_server():
	for again in 4:
		await join(session, "Cy")
	equal(await lua("return #core.get_connected_players()"), 1.0, "players on the server")
	for again in 2:
		await process_frame
		session.free()
		session = await join(new_session(), "Cy")
	equal(await lua("return #core.get_connected_players()"), 1.0, "players, after new sessions")
