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
			t.equal(pos.y, 0, "a worker's level")
			if worker.job and worker.job.node then
				assert(not places[pos:to_string()], "two workers dig from one cell")
				places[pos:to_string()], mining = true, mining + 1
			end
		end
		most = math.max(most, mining)
	end)
	assert(most >= 4, "workers took turns")
	arena:assert_clear(4, 0, -4, 15, 4)
	t.equal(arena:real(16, 0, 0), "default:stone")
	t.equal(arena:real(10, 2, 0), "default:stone")
	t.equal(arena:known(16, 0, 0), "default:stone", "the far wall")
	t.equal(arena:known(17, 0, 0), nil, "what is behind it")
	t.equal(arena:carried("default:cobble"), 12 * 9 * 2 - 1)
	t.equal(diggers[1], arena.name .. " with default:pick_steel")

	local puppets = 0
	for _, object in ipairs(core.get_objects_inside_radius(arena.home, 40)) do
		t.equal(object:get_properties().mesh, "character.b3d")
		t.equal(object:get_pos().y, arena.home.y - 0.5, "a puppet's height")
		puppets = puppets + 1
	end
	t.equal(puppets, 7)

	t.equal(arena:mark(15, 0, 0).state, "done")
	t.wait("the marks to go", function()
		return #labour.board(arena.fort).plans == 0
	end)
	t.equal(arena:mark(15, 0, 0), nil)
	t.equal(arena:summary(plan).done, 216)
end)

t.case("digging takes the game's own time", function()
	local arena = t.arena.new(function(arena)
		arena:set(-1, 0, 0, "default:obsidian")
	end)
	local pick = ItemStack("default:pick_steel"):get_tool_capabilities()
	local expected = core.get_dig_params(core.registered_nodes["default:obsidian"].groups, pick).time
	local record = { name = "Solo", colour = "#ffffff", pos = arena:at(0, 0, 0), items = {} }
	local plan, board = arena:dig(-1, 0, 0, -1, 0), labour.board(arena.fort)
	local worker = labour.Worker.new(board, record, 0)
	t.wait("the first swing", function()
		worker:advance(0)
		return worker.job.left
	end)
	t.equal(worker.job.cell, plan.cells[1])
	worker:advance(expected - 0.05)
	t.equal(arena:real(-1, 0, 0), "default:obsidian")
	worker:advance(expected + 0.05)
	t.equal(arena:real(-1, 0, 0), "air")
	worker:dismiss()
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
	t.contains(arena:mark(4, 0, -3).reason, "failed to dig")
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
	core.add_item(arena:at(4, 0, 1), "default:apple")
	local record = { name = "Solo", items = {}, pos = arena:at(2, 0, 0) }
	t.equal(labour.dig.perform(arena.name, record, arena:at(3, -1, 0)), nil)
	t.equal(table.concat(record.items, ", "), "default:cobble, flowers:rose")
	t.equal(#core.get_objects_inside_radius(arena:at(3, 0, 0), 3), 1)
end)

t.case("sand that holds back a pond is left standing", function()
	local arena = t.arena.new(function(arena)
		hill(arena)
		arena:fill(6, 2, 0, 6, 3, 0, "default:sand")
		arena:set(6, 4, 0, "default:water_source")
	end)
	local plan = arena:dig(4, 0, 0, 6, 0)
	t.equal(arena:wait_for(plan, "Blocked").reason, "Water Source would flow in")
	t.equal(arena:real(6, 1, 0), "default:stone")
	assert(labour.cancel(arena.name, "o1"))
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
	local plan = arena:dig(-7, -1, -2, -1, 2)
	arena:wait_for(plan, "Done", function()
		for _, worker in ipairs(labour.board(arena.fort).workers) do
			t.equal(worker.fallen, 0, "cells fallen")
		end
	end)
	arena:assert_clear(-7, -1, -2, -1, 2)

	local record = arena.fort.workers[1]
	t.wait("a rest", function()
		return labour.board(arena.fort).workers[1]:is_idle() and not labour.board(arena.fort).workers[1].path
	end)
	local pos = record.pos - arena.home
	arena:fill(pos.x, -8, pos.z, pos.x, pos.y - 1, pos.z, "air")
	t.wait("the landing", function()
		return record.pos == arena:at(pos.x, -8, pos.z)
	end)
end)

t.case("a cancelled plan stops at once", function()
	local arena = t.arena.new(hill)
	local plan = arena:dig(4, 0, 0, 29, 0)
	arena:wait_for(plan, "In progress")
	assert(labour.cancel(arena.name, "o1"))
	for _, worker in ipairs(labour.board(arena.fort).workers) do
		t.equal(worker.job, nil)
	end
	arena:wait_for(arena:dig(4, 0, 5, 29, 5), "Done")
	t.equal(arena:real(29, 0, 0), "default:stone")
end)
