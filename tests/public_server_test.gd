extends "support/player_suite.gd"
## What a host gets by installing the modpack, with real players and the engine's own privileges.
## setting: default_privs = interact, shout
## setting: enable_rollback_recording = true
## setting: labour_speed = 20
## setting: needs_appetite = 0

## A walled yard of the generated ground, around a place that would make a perfect camp.
const YARD := """
	local home = fortress.of("ana").home
	core.load_area(home:subtract(16), home:add(16))
	for x = -14, 14 do for z = -14, 14 do for y = -3, 12 do
		local is_wall = (math.abs(x) == 14 or math.abs(z) == 14) and y < 4
		local name = is_wall and "default:cobble" or y < 0 and "default:stone" or "air"
		core.set_node(vector.offset(home, x, y, z), {name = name})
	end end end
	core.set_node(vector.offset(home, 16, -1, 0), {name = "default:cobble"})
	for y = 0, 2 do core.remove_node(vector.offset(home, 16, y, 0)) end
	probe.yard = vector.copy(home)
"""
## Lays a row of sandstone beside the camp, and has a player order it dug.
const ORDER := """
	local fort = fortress.of(arg.by)
	local a = fort.home:offset(arg.x, 0, -2)
	probe.cells = {}
	for z = 0, arg.length - 1 do
		local pos = a:offset(0, 0, z)
		probe.cells[z + 1] = pos
		core.set_node(pos, {name = "default:sandstone"})
		fortress.sight.discover(fort, pos.x, pos.y, pos.z)
	end
	labour.order(arg.by, {tool = "detail", a = a, b = a:offset(0, 0, arg.length - 1)}, assert)
"""
const DUG := """
	local count = 0
	for _, pos in ipairs(probe.cells) do
		if core.get_node(pos).name ~= "default:sandstone" then count = count + 1 end
	end
	return count
"""
const BAN := """
	local function watch(seconds_halted)
		local plans = labour.plans(fort)
		local reason = fortress.plain_text(plans[1].reason or "")
		if reason:find("bo is banned") then seconds_halted = seconds_halted + 0.1 end
		if seconds_halted < 2 or core.get_player_by_name("ana") then
			return core.after(0.1, watch, seconds_halted)
		end
		probe.dug_while_banned = plans[1].done
		core.unban_player_or_ip("bo")
	end
	core.ban_player("bo")
	watch(0)
"""
## Lets her drop, and asks for the view as soon as the server sees her fall.
const FALL := """
	player:set_hp(20)
	player:set_physics_override({speed = 1, jump = 1, gravity = 1})
	local function watch()
		if player:get_velocity().y < -2 then
			core.registered_chatcommands.overseer.func("ana", "")
		elseif player:get_hp() == 20 then
			core.after(0, watch)
		end
	end
	watch()
"""
const STRIKE := """
	local worker = labour.board(fortress.of("ana")).workers[1]
	local blow = {full_punch_interval = 1, damage_groups = {fleshy = 5}}
	worker.record.health = 20
	worker.body.object:punch(core.get_player_by_name("bo"), 1, blow)
	return worker.record.health
"""

var admin: GoannaSession
var bo: GoannaSession
var admin_chat


func notice_says(part):
	var detail = game.notice.get_node("%Detail")
	await until(
		"a notice says " + part, func(): return game.notice.visible and part in detail.text, 90.0
	)


func command(line, answer):
	admin_chat.clear()
	admin.send_chat(line)
	await until(line, func(): return admin_chat.any(func(text): return answer in text))


func server_until(what, expression, seconds = 60.0):
	await until(what, func(): return await lua("return not not (%s)" % expression), seconds)


## The server does it, since Escape could come between two openings that are already on their way.
func close_view():
	await lua("overseer.grant.close(player)")
	await server_until("the body is free", "player:get_physics_override().gravity == 1")


func test_a_name_that_differs_only_by_case_is_refused():
	admin = await join(new_session(), "admin")
	admin_chat = record(admin.chat_received)
	session = admin
	var privileges = "interact, privs, server, ban, rollback"
	await lua("core.set_player_privs('admin', core.string_to_privs(arg))", privileges)
	var twin = new_session()
	var failures = record(twin.failed)
	twin.connect_to_server(address, port, "ADMIN", "")
	await until("it is refused", func(): return not failures.is_empty())
	check("already registered" in str(failures), "the engine's own reason, in %s" % [failures])
	twin.free()


func test_founding_needs_a_privilege_and_says_how_to_get_it():
	await start_on_meadow("ana")
	InputSimulator.press(KEY_O)
	await notice_says("/grant ana embark")
	game.notice.hide()
	session.send_chat("/embark anywhere")
	await notice_says("needs the embark privilege")
	equal(await lua("return #fortress.all"), 0.0, "fortresses")
	game.notice.hide()
	await command("/grant ana embark", "embark")


func test_embarking_asks_before_moving_someone_out_of_sight():
	await put_at(Vector3(-15, -0.5, 15))
	await lua("probe.fill(-16, -1, -16, 16, -1, 16, 'default:cobble')")
	session.send_chat("/embark")
	await notice_says("out of sight")
	# The probe's answer is a form, which would take the place of the question.
	await command("/fortresses", "There are no fortresses")
	check(feet().distance_to(Vector3(-15, -0.5, 15)) < 1, "the body has stayed")
	await process_frame
	InputSimulator.click_on(game.notice.get_node("%Action"))
	await until("the view opens", view.is_live, 90.0)
	await close_view()


func test_rollback_names_the_planner_and_undoes_the_digging():
	await lua(ORDER, {"by": "ana", "x": 4, "length": 6})
	await until("all is dug", func(): return await lua(DUG) == 6, 60.0)
	var actions = "return core.rollback_get_node_actions(probe.cells[3], 0, 600, 5)"
	equal((await lua(actions)).map(func(action): return action.actor), ["player:ana"], "who dug")
	await command("/rollback ana 600", "Reverting actions succeeded")
	equal(await lua(DUG), 0.0, "cells that are still dug")


func test_rollback_leaves_a_chest_that_holds_something():
	var code = """
		local pos = fortress.of("ana").home:offset(0, 6, 0)
		fortress.rollback.record("cy", pos, function() core.set_node(pos, {name = "default:chest"}) end)
		core.get_meta(pos):get_inventory():add_item("main", "default:diamond")
		return {core.rollback_revert_actions_by("player:cy", 60), core.get_node(pos).name}
	"""
	equal(await lua(code), [false, "default:chest"], "whether it succeeded, and what stands there")


func test_a_stranger_cannot_strike_workers_with_nobody_online():
	var ours = session
	# A paused plan keeps the workers about.
	await lua(
		ORDER + "labour.adjust('ana', 'o2', {paused = true})", {"by": "ana", "x": -4, "length": 1}
	)
	bo = await join(new_session(), "bo")
	equal(await lua(STRIKE), 15.0, "health after a blow, with a member online")
	ours.disconnect_from_server()
	session = bo
	await server_until("she has left", "not core.get_player_by_name('ana')")
	equal(await lua(STRIKE), 20.0, "health after a blow, with nobody online")
	session = ours
	await rejoin("ana")


func test_the_engine_refuses_a_frozen_players_hands():
	await put_at(Vector3(0, -0.5, 0))
	await lua("probe.fill(0, 0, 2, 0, 0, 2, 'default:dirt')")
	await until_node(Vector3(0, 0, 2), "default:dirt")
	# The second call tells the client that it may interact after all, as a modified one would think.
	await lua("overseer.body.freeze(player) core.notify_authentication_modified('ana')")
	await point_at(Vector3(0, 0, 2))
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, true)
	var cell = Vector3i(BASE) + Vector3i(0, 0, 2)
	await until("the client digs", func(): return session.get_node_name(cell) == "air")
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, false)
	await until_node(Vector3(0, 0, 2), "default:dirt")
	await lua("overseer.body.unfreeze(player)")


func test_another_mods_hold_on_the_body_outlasts_the_view():
	var code = """
		overseer.body.freeze(player)
		player:set_physics_override({speed = 0})
		overseer.body.hold(player)
		overseer.body.unfreeze(player)
		local physics = player:get_physics_override()
		player:set_physics_override({speed = 1})
		return {physics.speed, physics.jump}
	"""
	equal(await lua(code), [0.0, 1.0], "speed and jump")


func test_opening_the_view_does_not_cancel_a_fall():
	# She hangs until both sides have her up there, with the map beneath her.
	await freeze_body()
	# A report from the ground that was on its way makes the engine put her back there.
	var lift = """
		if player:get_pos().y < probe.base + 20 then
			player:set_pos(vector.new(0, probe.base + 22, 0))
			probe.lifted = core.get_us_time()
		end
		return core.get_us_time() - probe.lifted > 1.5e6
	"""
	await until("she stays up there", func(): return await lua(lift) and feet().y > 20)
	var has_map = func(y): return session.get_node_name(Vector3i(BASE) + Vector3i(0, y, 0)) != ""
	await until("the way down is loaded", func(): return range(-1, 25).all(has_map))
	await lua(FALL)
	await server_until("the fall hurts", "player:get_hp() < 20", 15.0)
	check(feet().y < 0, "she has landed")
	session.send_chat("/overseer")
	await until("the view opens on the ground", view.is_open)
	await close_view()


func test_embarking_does_not_land_inside_anothers_walls():
	await lua(YARD)
	await command("/fortresses ana disband confirm", "is disbanded")
	await command("/grant bo embark", "embark")
	await lua("core.get_player_by_name('bo'):set_pos(probe.yard:offset(16, -0.5, 0))")
	bo.send_chat("/embark anywhere")
	await server_until("he has embarked", "fortress.of('bo')", 120.0)
	var offset = await lua("return fortress.of('bo').home - probe.yard")
	check(maxf(absf(offset.x), absf(offset.z)) > 14, "his camp is outside, at %s" % [offset])


func test_embarking_again_moves_nobody():
	var before = session.get_body_position()
	# A player's searches for land are some seconds apart.
	var embark = """
		if fortress.of("ana") then return true end
		if not fortress.is_embarking("ana") then core.registered_chatcommands.embark.func("ana", "") end
	"""
	await until("she has embarked", lua.bind(embark), 120.0)
	check(session.get_body_position().distance_to(before) < 1, "she has stayed where she was")
	equal(await lua("return #fortress.of('ana').chests"), 0.0, "chests")


## The engine bans an address, which all the players here share, so the server sees this through.
func test_a_ban_stops_that_players_work():
	await server_until("he has looked around", "not fortress.is_embarking('bo')")
	var argument = JSON.stringify([{"by": "bo", "x": 2, "length": 3}])
	session.send_fields("", {"probe": ORDER + BAN, "id": "ban", "argument": argument})
	await until(
		"she is shut out too",
		func(): return session.get_state() == GoannaSession.STATE_DISCONNECTED
	)
	await rejoin("ana")
	equal(await lua("return probe.dug_while_banned"), 0.0, "cells dug for a banned player")
	await until("the work goes on", func(): return await lua(DUG) == 3, 60.0)
