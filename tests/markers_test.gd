extends "support/yard_suite.gd"
## Jellyfish and another operator at the desk: every intent, and every camera.
## display: required
## zone: running
## setting: mg_name = singlenode
## setting: fortress_sight_range = 24

var fabric: FabricClient
## A second member, with no game around them.
var guest: FabricClient


func watch(id, what, test):
	var is_so = func():
		return not guest.get_entity(id).is_empty() and test.call(guest.get_entity(id))
	await until("the guest sees it " + what, is_so)


func watch_reach(id, place, reach = 0.01):
	await watch(id, "reach %s" % place, func(it): return it.position.distance_to(place) < reach)


func click_cell(x, z):
	await settle()
	InputSimulator.click(view.get_cell_position(x, z))
	return Vector3(x, 0, z) + OverseerMarkers.LIFT


func stand_guest(head, pointer):
	var pose = Transform3D(Basis.IDENTITY, head * OverseerPresence.MIRROR).looking_at(
		pointer * OverseerPresence.MIRROR
	)
	guest.set_presence({"head": pose, "size": 5, "pointer": pointer * OverseerPresence.MIRROR})
	var is_there = func(it): return it.position == head and it.pointer == pointer
	await until("the guest stands there", func(): return fabric.get_operators().any(is_there))


func box(part):
	await until("the box shows", ui.tools.markers.get_node("%Own").is_visible_in_tree)
	return ui.tools.markers.get_node("%" + part)


func check_shown(camera, entities, to_pixel):
	var is_drawn = func(it): return game.observer.entities.get_entity_node(it.id) != null
	await until("they have their scenes", func(): return entities.all(is_drawn))
	var nodes = entities.map(func(it): return game.observer.entities.get_entity_node(it.id))
	var count = func(are_shown):
		nodes.map(func(node): node.set_visible(are_shown))
		await settle()
		var picture = await photograph()
		return entities.map(
			func(it): return count_hue(picture, to_pixel.call(it.position), it.colour.h, 20)
		)
	var counts = []
	# A cloud or a worker that moves behind them would be counted too.
	var is_steady = func():
		counts.assign([await count.call(false), await count.call(true), await count.call(false)])
		return range(entities.size()).all(func(i): return absi(counts[0][i] - counts[2][i]) < 10)
	await until("what is behind them holds still", is_steady)
	nodes.map(func(node): node.show())
	for i in entities.size():
		var added = counts[1][i] - maxi(counts[0][i], counts[2][i])
		check(added > 40, "%s shows %d pixels of %s" % [camera, added, entities[i].id])


func test_a_member_is_handed_the_way_in():
	await found_yard()
	fabric = game.observer.fabric
	await until("we are in the zone", fabric.is_joined)
	guest = FabricClient.new()
	guest.session = await join(new_session(), "guest")
	root.add_child(guest)
	var answers = record(guest.answered, 3)
	equal(guest.spawn_jellyfish(Vector3.ZERO), 0, "a stranger's jellyfish")
	await until("it is refused", func(): return answers.size() == 1)
	check("no zone" in answers[0][2], answers[0][2])
	await lua("fortress.members.set_role('ana', 'guest', 'viewer') fortress.members.join('guest')")
	await until("the guest is in the zone", guest.is_joined)
	await stand_guest(Vector3(4, 3, -6), Vector3(3, 0, -1))


func test_the_designs_own_calls_spawn_one_and_bad_ones_are_refused():
	var answers = record(guest.answered, 3)
	var head = FabricClient.CLASS_JELLYFISH << 24 | FabricClient.FLAG_SPAWNING
	var id = guest.next_entity_id()
	guest.send_player_input(id, Vector3(-3, 0.6, -1), [head | fabric.get_owner_id() << 8])
	guest.send_player_input(id, Vector3(NAN, 0, 0), [head | guest.get_owner_id() << 8])
	guest.send_player_input(id, Vector3(-3, 0.6, -1), [head | guest.get_owner_id() << 8])
	await until("all are answered", func(): return answers.size() == 3)
	equal(answers.map(func(answer): return answer[1]), [false, false, true], "which took effect")
	await until("we see it", func(): return fabric.get_entity(id).get("name") == "guest")


func test_the_tools_and_the_panel_direct_our_own():
	await choose("marker:release")
	await click_cell(-2, -5)
	var first = game.observer.markers.chosen
	var start = await click_cell(0, -5)
	var second = game.observer.markers.chosen
	await watch_reach(second, start)
	await choose("marker:patrol")
	var turn = await click_cell(2, -5)
	for place in [turn, start, turn]:
		await watch_reach(second, place)
	await click(await box("Stop"))
	await watch(second, "stop", func(it): return it.intent == "stop")

	await choose("marker:send")
	await click_cell(-2, -5)
	equal(game.observer.markers.chosen, first, "the one that was clicked")
	await watch_reach(first, await click_cell(-2, -3))
	await choose("marker:gather")
	var meeting = await click_cell(0, 3)
	for id in [first, second]:
		await watch(id, "gather", func(it): return it.intent == "gather" and it.arrived)
		await watch_reach(id, meeting, 2.0)

	var row = OverseerRows.find(ui.tools.markers.operators, "guest")
	await click(row.get_node("%Follow"))
	await watch_reach(first, Vector3(3, 0, -1), 1.5)
	await click(await box("Follow"))
	await settle()
	InputSimulator.move(view.get_cell_position(-3, -6))
	await watch_reach(first, Vector3(-3, 0, -6), 1.5)
	await click(row.get_node("%Give"))
	await watch(first, "become theirs", func(it): return it.name == "guest")
	await until("the other is chosen", func(): return game.observer.markers.chosen == second)
	equal(view.get_draft(), {}, "the draft")
	await check_layout("with markers")


func test_they_show_in_each_planning_camera_even_over_the_unknown():
	await choose("marker:send")
	var id = game.observer.markers.chosen
	equal(view.inspect(6, 4).sight, "unexplored", "the hut")
	var place = await click_cell(6, 4)
	await until("it is there", func(): return fabric.get_entity(id).position == place)
	InputSimulator.move(Vector2.ZERO)
	for camera in ["top", "cavalier", "operator"]:
		game.settings.set_value("planning_camera", camera)
		await until("the view is drawn", func(): return view.is_live() and not view.is_building())
		await check_shown(
			camera, [fabric.get_entity(id), fabric.get_operators()[0]], view.get_point_position
		)


func test_they_show_and_are_directed_in_first_person_and_the_cavalier_view():
	view.leave()
	await until("the player is steered", func(): return game.first_person.player.steering)
	InputSimulator.press(KEY_U)
	await until("ours has gone", func(): return game.observer.markers.own().is_empty())
	await lua("player:set_look_horizontal(math.pi) player:set_look_vertical(0.3)")
	await until("we look south", func(): return session.get_eye_transform().basis.z.z < -0.9)
	InputSimulator.press(KEY_X)
	var id = game.observer.markers.chosen
	await watch(
		id,
		"by the floor ahead",
		func(it): return it.position.distance_to(Vector3(0, 0.6, -5)) < 1.1
	)
	await stand_guest(Vector3(3, 2, -7), Vector3(2, 0, -4))
	await until("we see ours", func(): return not fabric.get_entity(id).is_empty())
	var entities = [fabric.get_entity(id), fabric.get_operators()[0]]
	await check_shown(
		"first person",
		entities,
		func(at): return game.first_person.player.unproject_position(at * OverseerPresence.MIRROR)
	)
	game.first_person.cavalier.active = true
	await until(
		"it is drawn",
		func():
			return (
				game.first_person.cavalier.is_shown()
				and not game.first_person.cavalier.is_loading()
			)
	)
	await check_shown("the cavalier view", entities, game.first_person.cavalier.get_point_position)
	InputSimulator.move(game.first_person.cavalier.get_point_position(Vector3(-4, -0.5, -1)))
	await settle()
	InputSimulator.press(KEY_G)
	await watch_reach(id, Vector3(-4, 0.6, -1))
	equal(session.get_stats().problems, [], "the problems")
