extends "support/suite.gd"
## The modpack beside the real Protector mod, which reads the map and punishes players.
## mod: protector
## setting: mg_name = singlenode
## setting: labour_speed = 20
## setting: needs_appetite = 0
## setting: fortress_workers = 2
## setting: fortress_sight_range = 8
## setting: protector_hurt = 2
## setting: protector_flip = true
## setting: server_unload_unused_data_timeout = 2

## A stone floor and a fortress, far from the player. The protector lies five nodes beyond the cell
## to be dug, in the next map block, which nothing that the fortress does keeps loaded.
const LAND := """
	probe.home = vector.new(1000, 8, 1000)
	core.emerge_area(probe.home:subtract(40), probe.home:add(40), function(_, _, left)
		if left > 0 then return end
		for x = -8, 7 do for z = -8, 7 do for y = -3, -1 do
			core.set_node(probe.home:offset(x, y, z), {name = "default:stone"})
		end end end
		core.after(0.2, function() probe.is_ready = true end)
	end)
	function probe.load()
		core.load_area(probe.home:subtract(16), probe.home:add(16))
	end
	function probe.protect(pos, owner)
		core.load_area(pos)
		core.set_node(pos, {name = "protector:protect"})
		core.get_meta(pos):set_string("owner", owner)
	end
	function probe.order(tool, x, y, z, node)
		local pos = probe.home:offset(x, y, z)
		labour.order("ana", {tool = tool, a = pos, b = pos, node = node}, function(ok, reason, plan)
			probe.plan = assert(ok and (plan or probe.plan), reason)
		end)
	end
	function probe.entry()
		for _, entry in ipairs(labour.plans(probe.fort)) do
			if entry.id == probe.plan:id() then return entry end
		end
	end
"""
const FOUND := """
	local home = probe.home
	core.load_area(home)
	probe.fort = fortress.found("ana", home, {home:offset(-4, 0, 0), home:offset(-2, 0, 2)})
	fortress.sight.survey(probe.fort, home:offset(0, 1, 0))
"""

var chat


func server_until(what, expression):
	await until(what, func(): return await lua("return not not (%s)" % expression), 60.0)


func is_blocked_by(reason):
	await server_until(reason, "probe.entry().state == 'Blocked' or probe.entry().state == 'Done'")
	equal((await lua("return probe.entry()")).get("reason"), reason, "the plan's reason")


func check_unharmed():
	var facts = await lua("return {player:get_hp(), player:get_look_horizontal()}")
	equal(facts, [20.0, 0.0], "the planner's health and facing")
	equal(chat.filter(func(line): return "owned by" in line), [], "Protector's messages")


func test_land_stays_protected_while_its_protector_is_unloaded():
	session = await join(new_session(), "ana")
	chat = record(session.chat_received)
	await freeze_body()
	await lua("player:set_hp(20) player:set_armor_groups({fall_damage_add_percent = -100})")
	await lua(LAND)
	await server_until("the land is there", "probe.is_ready")
	await lua(FOUND + "probe.protect(home:offset(8, -1, 0), 'neighbour')")
	await server_until("it unloads", "not core.get_node_or_nil(probe.home:offset(8, -1, 0))")
	await lua("probe.order('detail', 3, -1, 0)")
	await is_blocked_by("This place is protected")
	equal(
		await lua("probe.load() return core.get_node(probe.home:offset(3, -1, 0)).name"),
		"default:stone",
		"it"
	)


func test_waiting_does_the_planner_no_harm_and_ends_when_she_is_let_in():
	await server_until("it has asked again", "probe.plan.protection_retry.count >= 1")
	await check_unharmed()
	await lua(
		"""local pos = probe.home:offset(8, -1, 0)
		probe.protect(pos, "neighbour")
		core.get_meta(pos):set_string("members", "ana")"""
	)
	await server_until("it is dug", "probe.entry().state == 'Done'")


func test_a_protected_stock_chest_gives_its_true_reason():
	await lua("probe.protect(probe.home:offset(-8, -4, 0), 'neighbour')")
	await server_until("the chest closes", "probe.fort.chests[1].problem")
	await lua("probe.order('wall', 2, 0, 6, 'default:stonebrick')")
	await is_blocked_by("Waiting for 1 Stone Brick; a stock chest is protected")
	await check_unharmed()


func test_the_games_own_checks_do_the_planner_no_harm_either():
	var click = """
		local pos = probe.home:offset(-5, 0, 3)
		probe.load()
		core.set_node(pos, {name = "protector:door_wood_b_1"})
		core.set_node(pos:offset(0, 1, 0), {name = "protector:door_wood_t_1"})
		labour.doors.click(pos, fortress.fake_player("ana", pos, pos), pos)
		probe.has_waited = false
		core.after(0.3, function() probe.has_waited = true end)
		return core.get_node(pos).name
	"""
	equal(await lua(click), "protector:door_wood_b_1", "a neighbour's door, after a worker's try")
	await server_until("any harm is done", "probe.has_waited")
	await check_unharmed()


func test_her_own_hand_is_still_punished():
	await lua("probe.load() core.is_protected(probe.home:offset(-5, 0, 3), 'ana')")
	await server_until("it hurts", "player:get_hp() == 18")
	check(chat.any(func(line): return "owned by" in line), "Protector's message arrives")
