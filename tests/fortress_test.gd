extends "support/suite.gd"
## The game and the modpack together, on generated terrain.
## server: restarts
## setting: labour_speed = 6

const GRANT := "dorfcraft:overseer"
const WORKER := "labour:worker"
const BODY := """
	local physics = player:get_physics_override()
	-- Like the engine, it asks with no Lua function beneath the handler's.
	local engine_sees = coroutine.wrap(core.get_auth_handler().get_auth)("ana").privileges
	local abs = math.abs
	return {abs(physics.speed), abs(physics.jump), abs(physics.gravity), engine_sees.interact == true}
"""
## Whoever is in the tunnel when it is finished stays there, or it would be gone within a second.
const STAY := """
	local advance = labour.Worker.advance
	function labour.Worker.advance(worker, clock)
		local at = vector.subtract(worker.record.pos, arg)
		local is_inside = at.x >= 0 and at.x < 8 and at.y == 0 and at.z == 0
		if is_inside and #core.find_nodes_in_area(arg, vector.offset(arg, 7, 1, 0), "air") == 16 then
			return worker:show()
		end
		advance(worker, clock)
	end
	function probe.let_go() labour.Worker.advance = advance end
"""
const FROZEN := [0.0, 0.0, 0.0, false]
const FREE := [1.0, 1.0, 1.0, true]

var home: Vector3i
var closings


func open():
	InputSimulator.press(KEY_O)
	await until("a live layer shows", view.is_live)
	return session.get_hud_text(GRANT)


func workers():
	return game.first_person.entities.get_actors().filter(
		func(actor): return actor.get_meta("object_name") == WORKER
	)


func plan(first, second):
	var replies = record(view.replied, 2)
	view.jump_to(first)
	view.select_tool("dig")
	view.pick(first.x, first.z)
	view.pick(second.x, second.z)
	view.submit()
	await until("the server answers", func(): return not replies.is_empty())
	return replies.back()


func is_restored(what):
	await until("no grant is left " + what, func(): return session.get_hud_text(GRANT) == "")
	equal(await lua(BODY), FREE, "the body " + what)
	check(not view.is_open() and root.get_camera_3d().cull_mask != 0, "first person " + what)


func test_having_no_fortress_offers_embark():
	await start_game("ana", ["--view", "overseer"])
	closings = record(view.closed)
	var button = game.notice.get_node("%Action")
	await until("a notice shows", button.is_visible_in_tree)
	equal(
		[game.notice.get_node("%Title").text, button.text],
		["You have no fortress yet", "Embark"],
		"the notice"
	)
	await process_frame
	InputSimulator.click_on(button)
	await until("the view opens on land", view.is_live, 90.0)
	var pos = await lua("return fortress.of('ana').home")
	home = Vector3i(pos.x, pos.y, pos.z)
	equal(view.get_level(), home.y, "the opening level")


func test_the_layer_is_the_real_land():
	var ground = await lua(
		"return core.get_node(arg).name", {"x": home.x, "y": home.y - 1, "z": home.z}
	)
	var facts = view.inspect(home.x, home.z)
	equal([facts.sight, facts.floor], ["visible", ground], "the player's own cell")
	check(not view.get_meshes().is_empty(), "there is terrain")
	var accepted = session.get_stats().layers_accepted
	await until(
		"it is refreshed", func(): return session.get_stats().layers_accepted > accepted + 1
	)
	await until("levels are sent ahead", func(): return view.get_kept_levels().size() >= 3)


func test_workers_are_animated_models_in_relief():
	view.projection = OverseerView.PROJECTION_CAVALIER
	await until("seven are in range", func(): return workers().size() == 7)
	await until("some show", func(): return workers().any(func(worker): return worker.visible))
	var worker = workers().filter(func(each): return each.visible)[0]
	check(worker.get_world_3d() == view.get_world_viewport().find_world_3d(), "in the view's world")
	var pose = func(): return game.first_person.entities.get_bones(worker)
	var first = pose.call()
	await until("its bones move", func(): return pose.call() != first)
	view.projection = OverseerView.PROJECTION_TOP


func test_the_body_is_frozen_while_planning():
	equal(await lua(BODY), FROZEN, "the body")
	var before = session.get_body_position()
	game.first_person.player.set_process(false)
	session.set_controls(Vector2(0, 1), true, false)
	var accepted = session.get_stats().layers_accepted
	await until("time passes", func(): return session.get_stats().layers_accepted > accepted + 1)
	equal(session.get_body_position(), before, "the body's place")
	game.first_person.player.set_process(true)


func test_a_privilege_granted_while_frozen_loses_no_other():
	await lua(
		"local privs = core.get_player_privs('ana') privs.fly = true core.set_player_privs('ana', privs)"
	)
	InputSimulator.press(KEY_ESCAPE)
	await is_restored("after leaving")
	check(await lua("return core.get_player_privs('ana').fly"), "the new privilege")


func test_each_opening_has_a_new_private_channel():
	var first = await open()
	InputSimulator.press(KEY_ESCAPE)
	await is_restored("after leaving again")
	var second = await open()
	check(first.length() == 44 and second.length() == 44 and first != second, "two channels")


func test_a_second_player_on_the_channel_changes_nothing():
	var channel = session.get_hud_text(GRANT)
	var other = await join(new_session(), "mallory")
	var a = {"x": home.x + 2, "y": home.y - 1, "z": home.z}
	var rect = {"x0": 0, "x1": 1, "z0": 0, "z1": 1}
	var forged = [
		{
			"t": "order",
			"req": "x:1",
			"tool": "dig",
			"a": a,
			"b": a,
			"name": "",
			"node": "",
			"facing": 0
		},
		{"t": "view", "seq": 9999, "y": 0, "rect": rect},
		{"t": "layer", "seq": 1, "rev": 99999, "y": home.y, "empty": true},
		{"t": "bye"},
		{"t": "leave"},
	]
	var before = session.get_stats()
	other.join_channel(channel)
	for message in forged:
		other.send_channel_message(channel, JSON.stringify(message.merged({"v": 1})))
	var relayed = func():
		return session.get_stats().messages_from_players - before.messages_from_players
	await until("the engine relays them", func(): return relayed.call() == forged.size())
	var accepted = session.get_stats().layers_accepted
	await until(
		"our layers go on", func(): return session.get_stats().layers_accepted > accepted + 1
	)
	equal([view.is_live(), session.get_hud_text(GRANT)], [true, channel], "the view")
	equal(session.get_stats().layers_rejected, 0, "layers rejected")
	equal(await lua("return #labour.plans(fortress.of('ana'))"), 0.0, "plans on the server")
	other.free()


func test_an_order_outside_the_claim_is_refused_and_stays_a_draft():
	var outside = home + Vector3i(2000, 0, 0)
	var reply = await plan(outside, outside)
	check(not reply[0] and "claim" in reply[1], "the refusal %s" % [reply])
	check(view.get_draft().complete, "the draft is kept")
	view.discard_draft()


func test_workers_finish_a_tunnel_in_unknown_rock():
	var first = home + Vector3i(-3, -6, 5)
	var cells = range(8).map(func(x): return first + Vector3i(x, 0, 0))
	var all = func(fact, value):
		return cells.all(func(cell): return view.inspect(cell.x, cell.z).get(fact) == value)
	view.jump_to(first)
	await until("the level shows", view.is_live)
	check(all.call("sight", "unexplored"), "the rock is unknown")
	var solid = """
		local count = 0
		for x = 0, 7 do for y = 0, 1 do
			if core.get_node(vector.offset(arg, x, y, 0)).name ~= "air" then count = count + 1 end
		end end
		return count
	"""
	var corner = {"x": first.x, "y": first.y, "z": first.z}
	equal(await lua(solid, corner), 16.0, "solid cells before")
	await lua(STAY, corner)
	var reply = await plan(first, cells.back())
	check(reply[0] and "Excavation planned" in reply[1], "the reply %s" % [reply])
	await until("it is marked", func(): return not view.inspect(first.x, first.z).orders.is_empty())
	await until("the tunnel appears", all.bind("node", "air"), 120.0)
	await until("the server's map has it", func(): return await lua(solid, corner) == 0)
	var is_down_here = func(figure): return figure.position.y < first.y + 1
	await until("a worker shows in it", func(): return view.get_figures().any(is_down_here))
	await lua("probe.let_go()")
	equal(session.get_stats().layers_rejected, 0, "layers rejected")


func test_damage_closes_the_view():
	closings.clear()
	await lua("player:set_hp(player:get_hp() - 1)")
	await is_restored("after damage")
	equal(closings.size(), 1, "closings")


func test_a_disconnect_while_planning_leaves_nothing_behind():
	await open()
	session.disconnect_from_server()
	await until("the view closes", func(): return not view.is_open())
	equal(closings.back(), "disconnected", "the reason")
	await rejoin_unplanned()
	await is_restored("after rejoining")


func test_joining_dead_offers_respawn_and_then_opens_the_view():
	await lua("player:set_hp(0)")
	session.disconnect_from_server()
	game.options.view = "overseer"
	await rejoin("ana")
	var button = game.notice.get_node("%Action")
	await until("Respawn shows", func(): return game.notice.visible and button.text == "Respawn")
	await process_frame
	InputSimulator.click_on(button)
	await until("the view opens", view.is_ready)
	InputSimulator.press(KEY_ESCAPE)
	await is_restored("after dying")
	game.options.view = "first-person"


func test_a_restart_while_planning_resumes_the_fortress():
	for signal_name in ["TERM", "KILL"]:
		await open()
		signal_server(signal_name)
		await until("the connection ends", func(): return session.get_state() == 0, 45.0)
		await rejoin_unplanned()
		await is_restored("after " + signal_name)
	await open()
	var dug = home + Vector3i(-3, -6, 5)
	view.jump_to(dug)
	await until(
		"the tunnel is known", func(): return view.inspect(dug.x, dug.z).get("node") == "air"
	)
	await until("the same seven workers are back", func(): return workers().size() == 7)


func rejoin_unplanned():
	game.options.view = "first-person"
	await rejoin("ana")
