local t = ...

local function register(name, def)
	def.description, def.groups = def.description or name, def.groups or { cracky = 3 }
	core.register_node("modpack_scenarios:" .. name, def)
end

local throws, diggers = 0, {}
register("faulty", {
	on_dig = function()
		throws = throws + 1
		error("a fault in some mod")
	end,
})
register("bedrock", { description = "Bedrock", groups = {} })
register("watched", {
	after_dig_node = function(_, _, _, digger)
		diggers[#diggers + 1] = digger:get_player_name() .. " with " .. digger:get_wielded_item():get_name()
	end,
})

local owners = {}
local is_protected = core.is_protected
function core.is_protected(pos, name)
	local owner = owners[core.hash_node_position(pos)]
	return (owner and owner ~= name) or is_protected(pos, name)
end

local function hill(arena)
	arena:fill(4, 0, -10, 30, 4, 10, "default:stone")
end

t.case("workers dig a room together with the planner offline", function()
	local arena = t.arena.new(function(arena)
		hill(arena)
		arena:set(8, 0, 0, "modpack_scenarios:watched")
	end)
	local plan, most = arena:dig(4, 0, -4, 15, 4), 0
	arena:wait_for(plan, "Done", function()
		local places, mining = {}, 0
		for _, worker in ipairs(labour.board(arena.fort).workers) do
			local pos = worker.record.pos - arena.home
			assert(
				arena:visible(pos.x, pos.y, pos.z) and arena:known(pos.x, pos.y, pos.z) == "air",
				"a worker is hidden"
			)
			if worker.task and worker.task.node then
				assert(not places[pos:to_string()], "two workers dig from one cell")
				places[pos:to_string()], mining = true, mining + 1
			end
		end
		most = math.max(most, mining)
	end)
	assert(most >= 4, "workers took turns")
	t.equal(arena:mark(15, 0, 0).state, "done")
	arena:assert_clear(4, 0, -4, 15, 4)
	t.equal(arena:real(16, 0, 0), "default:stone")
	t.equal(arena:real(10, 2, 0), "default:stone")
	t.equal(arena:known(16, 0, 0), "default:stone", "the far wall")
	t.equal(arena:known(17, 0, 0), nil, "what is behind it")
	arena:settle()
	t.equal(arena:carried("default:cobble"), 0)
	t.equal(arena:stocked("default:cobble"), 198 + 12 * 9 * 2 - 1)
	t.equal(diggers[1], arena.name .. " with default:pick_steel")

	local puppets = 0
	for _, object in ipairs(core.get_objects_inside_radius(arena.home, 40)) do
		t.equal(object:get_properties().mesh, "character.b3d")
		t.equal(object:get_pos().y, arena.home.y - 0.5, "a puppet's height")
		puppets = puppets + 1
	end
	t.equal(puppets, 7)

	t.wait("the marks to go", function()
		return #labour.board(arena.fort).plans == 0
	end)
	t.equal(arena:mark(15, 0, 0), nil)
	t.equal(arena:summary(plan).done, 216)
end)

-- The seconds of work that the one worker sets about for a plan, and the tools that it then holds.
local function time_taken(arena, plan)
	local worker
	local task = arena:wait("the first swing", function()
		worker = arena.board.workers[1]
		return worker and worker.task and worker.task.node and worker.task
	end)
	local pos = task.pos - arena.home
	local mark = t.client.ready(arena):view(pos.y, pos.x, pos.z, pos.x, pos.z).orders[1]
	assert(math.abs(mark.progress + mark.seconds * labour.SPEED / task.seconds - 1) < 0.1, dump(mark))
	arena:wait_for(plan, "Done")
	return task.seconds, table.concat(worker.record.tools, " ")
end

local function game_time(node, tool)
	return core.get_dig_params(core.registered_nodes[node].groups, ItemStack(tool):get_tool_capabilities()).time
end

t.case("a worker takes a fitting tool from stock, and digs in the game's own time", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, ".w.")
		arena:fill(3, 0, 0, 3, 0, 9, "default:obsidian")
	end)
	arena.fort.workers[1].tools = {}
	arena:chest():set_list("main", { "default:axe_steel", "default:pick_wood" })
	local plan = arena:order("detail", 3, 0, 0, 3, 0)
	t.equal(arena:wait_for(plan, "Blocked").reason, "No tool within reach can dig Obsidian")

	arena:chest():add_item("main", "default:pick_steel")
	local seconds, tools = time_taken(arena, plan)
	t.equal(seconds, game_time("default:obsidian", "default:pick_steel"))
	t.equal(tools, "default:pick_steel")

	arena:chest():add_item("main", "default:pick_diamond")
	arena:settle()
	labour.materials(arena.fort)
	arena:wait("the stocktaking", function()
		return arena.fort.chests[1].counts["default:pick_diamond"]
	end)
	seconds, tools = time_taken(arena, arena:order("detail", 3, 0, 1, 3, 9))
	t.equal(seconds, game_time("default:obsidian", "default:pick_diamond"))
	t.equal(tools, "default:pick_diamond")
	arena:settle()
	t.equal(arena:stocked("default:pick_steel"), 1, "the slower pick is back in stock")
end)

t.case("each cell that cannot be dug is blocked alone, with its reason", function()
	local arena = t.arena.new(function(arena)
		hill(arena)
		arena:set(4, 0, -3, "modpack_scenarios:faulty")
		arena:set(4, 0, -2, "modpack_scenarios:bedrock")
		arena:set(4, 0, -1, "default:chest")
		core.get_meta(arena:at(4, 0, -1)):get_inventory():add_item("main", "default:apple")
		arena:set(5, 0, 3, "default:water_source")
	end)
	local plan = arena:dig(4, 0, -3, 4, 4)
	-- Protection that arrives after the order still counts, and the planner's own does not.
	owners[core.hash_node_position(arena:at(4, 0, 0))] = "neighbour"
	owners[core.hash_node_position(arena:at(4, 0, 1))] = arena.name
	t.equal(arena:wait_for(plan, "Blocked").done, 11)
	t.contains(arena:mark(4, 0, -3).reason, "The game failed")
	t.equal(arena:mark(4, 0, -2).reason, "Bedrock cannot be dug")
	t.equal(arena:mark(4, 0, -1).reason, "Chest may not be dug")
	t.equal(arena:mark(4, 0, 0).reason, "This place is protected")
	t.equal(arena:mark(4, 0, 3).reason, "Water Source would flow in")
	t.equal(arena:real(4, 0, 0), "default:stone")
	t.equal(arena:real(4, 0, 1), "air")
	t.equal(arena:real(4, 0, 3), "default:stone")

	owners[core.hash_node_position(arena:at(4, 0, 0))] = nil
	t.wait("the unprotected cell", function()
		return arena:real(4, 0, 0) == "air"
	end)
	t.equal(throws, 1, "calls of the faulty callback")
	assert(labour.cancel(arena.name, "o1"))
end)

t.case("what a dig knocks loose is kept, and what lay there before is left", function()
	local arena = t.arena.new(function(arena)
		arena:set(3, 0, 0, "flowers:rose")
	end)
	core.add_item(arena:at(4, 0, 1), "default:stick")
	arena:order("detail", 3, -1, 0, 3, 0)
	arena:settle()
	t.equal(arena:stocked("flowers:rose"), 1)
	t.equal(arena:dropped("default:stick"), 1)
end)

for name, case in pairs({
	water = { "~", "Water Source would flow in" },
	lava = { "%", "Lava Source would flow in" },
	sand = { ":", "Sand would fall in" },
}) do
	t.case(("work stops short of %s once it is found, until the planner says to dig anyway"):format(name), function()
		local arena = t.arena.new(function(arena)
			hill(arena)
			arena:side_view(4, 2, 0, 0, ("#####x#\n#######\n#######"):gsub("x", { x = case[1] }))
		end)
		local plan = arena:dig(4, 0, 0, 9, 0)
		t.equal(arena:known(9, 2, 0), nil)
		local entry = arena:wait_for(plan, "Blocked")
		t.equal(entry.reason, case[2])
		t.equal(entry.act_title, "Dig anyway")
		t.equal(arena:mark(9, 1, 0).reason, case[2])
		t.equal(arena:section(4, 10, 0, 2, 0), "#####" .. case[1] .. "# .....## ......#")

		arena.accidents_expected = name ~= "sand"
		t.equal(t.client.ready(arena):ask({ t = "act", req = "a", id = plan:id() }).reason, "Going ahead anyway")
		arena:wait("the breach", function()
			return arena:real(9, 1, 0) ~= "default:stone"
		end)
		if name == "sand" then
			arena:wait("the sand to be dug out", function()
				return arena:stocked("default:sand") == 1
			end)
			t.equal(arena:section(4, 10, 0, 2, 0), "#####.# ......# ......#")
		end
	end)
end

t.case("a bank of sand is dug from the top, and none of it falls", function()
	local arena = t.arena.new(function(arena)
		arena:side_view(
			4,
			3,
			-1,
			1,
			[[
			:::
			:::
			:::
			:::
		]]
		)
	end)
	arena:dig(4, 0, -1, 6, 1)
	arena:dig(4, 2, -1, 6, 1)
	arena:settle(function()
		t.equal(arena.board.settling, 0)
	end)
	t.equal(arena:section(4, 6, 0, 3, 0), "... ... ... ...")
	t.equal(arena:stocked("default:sand"), 36)
end)

t.case("a stairwell is a walkable way down", function()
	local arena = t.arena.new()
	local plan = arena:order("stairwell", 3, 0, 0, 8, 1, { facing = 1 })
	arena:wait_for(plan, "Done")
	t.equal(arena:section(2, 9, -7, -1, 0), "#...#### ##...### ###...## ####...# #####..# ######.# ########")
	assert(arena:is_walkable_to(8, -6, 1))
	arena:wait_for(arena:order("stairwell", 8, -6, -4, 8, -1, { facing = 2 }), "Done")
	assert(arena:is_walkable_to(8, -10, -4))
end)

t.case("a detail dig stays on its level", function()
	local arena = t.arena.new(hill)
	arena:wait_for(arena:order("detail", 4, 1, 0, 5, 0), "Done")
	t.equal(arena:section(4, 6, 0, 2, 0), "### ..# ###")
end)

t.case("an unreachable plan is blocked, and wakes when the map changes", function()
	local arena = t.arena.new(hill)
	local plan = arena:dig(6, 0, 0, 9, 0)
	t.equal(arena:wait_for(plan, "Blocked").reason, "No way to reach it")
	t.equal(arena:mark(7, 1, 0).state, "blocked")
	t.equal(arena:real(4, 0, 0), "default:stone")
	arena:fill(4, 0, 0, 5, 1, 0, "air")
	arena:wait_for(plan, "Done")
	arena:assert_clear(6, 0, 0, 9, 0)
end)

t.case("workers step off ground that is to be dug, and fall if it goes anyway", function()
	local arena = t.arena.new()
	arena:wait_for(arena:dig(-7, -1, -2, -1, 2), "Done")
	arena:assert_clear(-7, -1, -2, -1, 2)

	local record = arena.fort.workers[1]
	arena:settle()
	local pos = record.pos - arena.home
	arena:fill(pos.x, -8, pos.z, pos.x, pos.y - 1, pos.z, "air")
	t.wait("the landing", function()
		return record.pos == arena:at(pos.x, -8, pos.z) and record.health < 20
	end)
	t.wait("the report", function()
		return t.plain(labour.workers(arena.fort)[1].activity) == "Cut off from home"
	end)
end)

t.case("a cancelled plan stops at once", function()
	local arena = t.arena.new(function(arena)
		hill(arena)
		arena:plan_view(0, 0, 0, 0, "w")
		arena:set(4, 1, 0, "default:obsidian")
	end)
	arena:dig(4, 0, 0, 29, 0)
	arena:wait("the upper cell to be dug", function()
		return arena:mark(4, 1, 0).progress
	end)
	t.equal(arena:mark(4, 0, 0).progress, arena:mark(4, 1, 0).progress, "the progress shown on the standing level")
	assert(labour.cancel(arena.name, "o1"))
	for _, worker in ipairs(labour.board(arena.fort).workers) do
		t.equal(worker.task, nil)
	end
	arena:wait_for(arena:dig(4, 0, 5, 9, 5), "Done")
	t.equal(arena:real(29, 0, 0), "default:stone")
end)

t.case("ground that comes back is dug again, but not a wall of the same stone", function()
	local arena = t.arena.new(hill)
	arena:chest():add_item("main", "default:stone")
	local plan = arena:dig(4, 0, 0, 4, 1)
	arena:wall(4, 0, 1, 4, 1, "default:stone")
	arena:wait_for(plan, "Done")
	-- It may come back round the head of a worker who has stepped in.
	arena.accidents_expected = true
	arena:set(4, 1, 0, "default:stone")
	arena:wait("the second digging", function()
		return arena:real(4, 1, 0) == "air"
	end)
	arena:settle()
	t.equal(arena:real(4, 0, 1), "default:stone")
end)
