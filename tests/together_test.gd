extends "support/table_suite.gd"
## Two real games in one fortress: ana at the VR table, and ben at a desk in another process.
## headset: simulated
## zone: running

const LossyPath := preload("support/lossy_path.gd")
const POSTING := "core.get_worldpath() .. '/overseer_zone/zone.json'"

var fabric: FabricClient
var home: Vector3i

var _ben: Dictionary
var _said := ""


## Runs GDScript in ben's game, and returns its result.
func ben(code):
	_ben.stdio.store_line(JSON.stringify(code))
	var deadline = Time.get_ticks_msec() + 90000
	while not ("answer " in _said and _said.ends_with("\n")) and Time.get_ticks_msec() < deadline:
		await process_frame
		_said += _ben.stderr.get_buffer(65536).get_string_from_utf8()
		_ben.stdio.get_buffer(65536)
	var parts = _said.split("answer ")
	_said = ""
	printraw(parts[0])
	var answer = Marshalls.base64_to_variant(parts[1].get_slice("\n", 0))
	equal(answer[0], 0, "ben's failed checks")
	return answer[1]


func ben_sees(id, what, test):
	var is_so = func():
		var entity = await ben("return it.game.observer.fabric.get_entity(%d)" % id)
		return not entity.is_empty() and test.call(entity)
	await until("ben sees " + what, is_so, 60.0)


func ana_sees(id, what, test):
	var is_so = func():
		return not fabric.get_entity(id).is_empty() and test.call(fabric.get_entity(id))
	await until("ana sees " + what, is_so, 60.0)


func ben_clicks(cell):
	await ben("InputSimulator.click(it.pixel_of(Vector3i%s))" % cell)


func is_over(point, cell):
	return point != null and point.distance_to(Vector3(cell)) < 0.7


func has_reached(entity, cell):
	return entity.arrived and is_over(entity.position, cell)


func meet():
	await until("ana has company", func(): return fabric.get_operators().size() == 1, 90.0)
	var has_company = func():
		return await ben("return it.game.observer.fabric.get_operators().size()") == 1
	await until("ben has company", has_company, 90.0)


## Ana releases a jellyfish and sends it off with her ray, and ben does so with his mouse.
func exchange_jellyfish(row):
	var cells = [-3, -1, 1, 3].map(func(x): return home + Vector3i(x, 0, row))
	for index in 2:
		await press(ui.tools.button(["marker:release", "marker:send"][index]))
		await point_at_cell(cells[index])
		await tap_input(RIGHT, "trigger")
	await ben_sees(game.observer.markers.chosen, "hers arrive", has_reached.bind(cells[1]))
	for index in 2:
		await ben("await it.choose('%s')" % ["marker:release", "marker:send"][index])
		await ben_clicks(cells[2 + index])
	await ana_sees(
		await ben("return it.game.observer.markers.chosen"),
		"his arrive",
		has_reached.bind(cells[3])
	)


func test_two_members_meet():
	var script = get_script().resource_path.get_base_dir().path_join("support/second_client.gd")
	var project = ProjectSettings.globalize_path("res://")
	_ben = OS.execute_with_pipe(
		OS.get_executable_path(), ["--headless", "--path", project, "--script", script], false
	)
	await start_in_headset("ana", ["--embark"])
	fabric = game.observer.fabric
	await until("the view opens", view.is_live, 120.0)
	await until("ana is in the zone", fabric.is_joined)
	equal(await ben("return it.game.observer.fabric.is_offered()"), false, "a stranger's ticket")
	await lua("fortress.members.set_role('ana', 'ben', 'viewer') fortress.members.join('ben')")
	await ben("it.game.view.opener.open(); await it.until('it opens', it.view.is_live)")
	home = Vector3i(view.get_focus().round())
	await show_cell(home)
	await ben("it.view.jump_to(Vector3i%s); it.game.settings.set_guided(true)" % home)
	await meet()
	equal(fabric.get_operators()[0].name, "ben", "who is there")


func test_they_see_each_other_move():
	var hers = await ben("return it.game.observer.fabric.get_operators()[0].id")
	for step in [-1, 1]:
		var head = STANDING.translated(Vector3(0.3 * step, 0, 0)).rotated_local(Vector3.UP, step)
		var cell = home + Vector3i(2 * step, 0, step)
		await move_head(head)
		await point_at_cell(cell)
		var hand = headset.get_controller(RIGHT).global_position * OverseerPresence.MIRROR
		var facing = -headset.get_camera().global_basis.z * OverseerPresence.MIRROR
		var is_there = func(ana):
			return (
				ana.position.distance_to(in_map(head.origin)) < 0.1
				and ana.facing.angle_to(facing) < 0.02
				and ana.right_hand.distance_to(hand) < 0.2
				and is_over(ana.pointer, cell)
			)
		await ben_sees(hers, "her head, hand and pointer", is_there)
		await ben("InputSimulator.move(it.pixel_of(Vector3i%s))" % cell)
		var his = fabric.get_operators()[0].id
		await ana_sees(his, "his pointer", func(it): return is_over(it.pointer, cell))
		var ring = game.observer.entities.get_entity_node(his).pointer
		check(ring.get_world_3d() == headset.get_camera().get_world_3d(), "it is in her world")
	await move_head(STANDING)


func test_each_watches_the_others_jellyfish_arrive():
	await press(ui.tool_groups.button("Markers"))
	await exchange_jellyfish(2)


func test_both_eyes_see_a_jellyfish_on_the_table():
	var node = game.observer.entities.get_entity_node(game.observer.markers.chosen)
	var hue = fabric.get_entity(game.observer.markers.chosen).colour.h
	await rest()
	var target = to_room(node.global_position)
	await move_head(Transform3D(Basis.IDENTITY, target + Vector3(0, 0.2, 0.3)).looking_at(target))
	var count = func(eye): return count_hue(eye, eye.get_size() / 2, hue, 40)
	# In a slow frame the jellyfish may expire, and come back as another node.
	var is_seen = func():
		var with_it = (await photograph_eyes(400)).map(count)
		var shown = game.observer.entities.get_entity_node(game.observer.markers.chosen)
		if shown == null:
			return false
		shown.hide()
		var without = (await photograph_eyes(400)).map(count)
		if is_instance_valid(shown):
			shown.show()
		return [0, 1].all(func(eye): return with_it[eye] > without[eye] + 60)
	await until("both eyes see its owner's hue", is_seen, 90.0)
	await move_head(STANDING)


func test_a_hand_over_from_the_panel_is_planned_again_when_he_moves():
	await until("the view is still open", view.is_live)
	await press(ui.tools.markers.get_node("%Dismiss"))
	await until("hers has gone", func(): return game.observer.markers.own().is_empty())
	# It is too far off to get there unless he comes to it.
	var id = game.observer.markers.release(Vector3(home) + Vector3(0, 0, 5000))
	await ana_sees(id, "it far off", func(_it): return true)
	var row = OverseerRows.find(ui.tools.markers.operators, "ben")
	await until("it can be given", row.get_node("%Give").is_visible_in_tree)
	await press(row.get_node("%Give"))
	await ben_sees(id, "it set out", func(it): return it.doing == "approach")
	var meeting = (
		"var there = it.game.observer.fabric.get_entity(%d).position * OverseerPresence.MIRROR" % id
	)
	await ben(meeting + "; it.stand_at(there)")
	await ben_sees(id, "it become his", func(it): return it.name == "ben" and it.replans >= 1)
	await ben("it.stand_at(null)")


func test_all_of_it_works_on_a_bad_path():
	var posting = JSON.parse_string(
		await lua(
			(
				"local file = io.open(%s) local text = file:read('*a') file:close() return text"
				% POSTING
			)
		)
	)
	var path = LossyPath.new(int(posting.port))
	await lua(
		"core.safe_file_write(%s, arg)" % POSTING,
		JSON.stringify(posting.merged({"port": path.port}, true))
	)
	await until("the path is in use", func(): return path.lost > 20)
	await meet()
	await exchange_jellyfish(-2)
	var counts = [fabric.get_owner_id(), fabric.get_operators()[0].owner].map(
		func(owner): return fabric.get_jellyfish(owner).size()
	)
	equal(counts, [1, 3], "each has been released once")
	check(path.swapped > 10, "packets were reordered")
	path.close()


func test_they_come_back_when_the_zone_does():
	var hers = fabric.get_entity(game.observer.markers.chosen)
	var pid = FileAccess.get_file_as_string(OS.get_environment("OVERSEER_ZONE_PID_FILE"))
	equal(OS.kill(pid.to_int()), OK, "the zone is killed")
	# One that has been released anew has no intent.
	var is_back = func(it):
		return (
			it.name == "ana"
			and it.intent == "stop"
			and it.position.distance_to(hers.position) < 0.01
		)
	equal(hers.intent, "go_to", "its intent before")
	await ben_sees(hers.id, "hers again", is_back)
	await meet()


func test_one_who_is_removed_is_out():
	await lua("fortress.members.set_role('ana', 'ben', 'none')")
	await until("ben has gone", func(): return fabric.get_operators().is_empty())
	equal(await ben("return it.game.observer.fabric.is_offered()"), false, "his ticket")
	equal(session.get_stats().problems, [], "the problems")
	_ben.stdio.close()
	await until("his game ends", func(): return not OS.is_process_running(_ben.pid))
