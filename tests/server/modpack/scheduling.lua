local t = ...

local BRICK = "default:stonebrick"

local function await_dormant(arena)
	arena:wait("it to go dormant", function()
		return not arena.board.graph
	end)
end

local function activities(arena)
	local found = {}
	for _, entry in ipairs(labour.workers(arena.fort)) do
		found[t.plain(entry.activity)] = true
	end
	return found
end

t.case("scheduling: with nobody online, work goes on, and a fortress that is stuck lets its map go", function()
	local arena = t.arena.new()
	arena:set_online(false)
	local wall, stuck = arena:wall(9, 0, -5, 9, 5), arena:dig(20, -9, 0, 20, 0)
	arena:wait_for(wall, "Done")
	await_dormant(arena)
	t.equal(arena:summary(stuck).state, "Blocked")
	t.equal(fortress.store.read("fortress:" .. arena.fort.id, table.copy).dormant, true)
	t.wait("the map to be unloaded", function()
		return not core.compare_block_status(arena.home, "loaded")
	end)
	arena:wait_for(arena:wall(-9, 0, 0, -9, 0), "Done")
	t.equal(fortress.store.read("fortress:" .. arena.fort.id, table.copy).dormant, nil)
end)

t.case("scheduling: an idle worker says why", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
	end)
	arena.fort.workers[1].tools = {}
	arena:chest():set_list("main", {})
	local function await(activity)
		arena:wait(activity, function()
			return activities(arena)[activity]
		end)
	end
	for activity, order in pairs({
		["Needs a pick"] = { "detail", 5, -1, 0, 5, 0 },
		["Idle: a plan lacks Stone Brick"] = { "wall", 5, 0, 0, 5, 0, { node = BRICK } },
		["Idle: the work is blocked"] = { "dig", 20, -9, 0, 20, 0 },
	}) do
		local plan = arena:order(unpack(order))
		await(activity)
		assert(labour.adjust(arena.name, plan:id(), { paused = true }))
		await("Idle: the work is paused")
		assert(labour.cancel(arena.name, plan:id()))
		await("Idle")
	end
end)

t.case("scheduling: workers with no pick do not keep a floor's last bricks from those who have one", function()
	local arena = t.arena.new()
	arena:chest():set_list("main", {})
	for i, record in ipairs(arena.fort.workers) do
		if i > 2 then
			record.tools, record.items = {}, { [BRICK] = 3 }
		end
	end
	arena:wait_for(arena:order("floor", 5, 0, 0, 9, 2, { node = BRICK }), "Done")
end)

t.case("scheduling: a guard takes back the bricks that a wall waits for", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w.w")
	end)
	local guard = arena:wake()
	arena:chest():set_list("main", {})
	arena:order("station", 15, 0, 0, 15, 0)
	assert(labour.enlist(arena.name, labour.workers(arena.fort)[1].id, true))
	arena:await_activity(guard, "Holding a station")
	assert(guard:give(BRICK .. " 3"))
	arena:wait_for(arena:wall(-9, 0, 0, -9, 2), "Done")
	arena:await_activity(guard, "Holding a station")
end)

t.case("scheduling: a plan tells the reason that most of its cells wait for", function()
	local arena = t.arena.new(function(arena)
		arena:fill(8, 0, 0, 8, 0, 1, "default:cloud")
		arena:fill(8, 0, 2, 8, 0, 6, "default:obsidian")
	end)
	arena:chest():set_list("main", {})
	for _, record in ipairs(arena.fort.workers) do
		record.tools = { "default:pick_wood" }
	end
	local entry = arena:wait_for(arena:order("detail", 8, 0, 0, 8, 6), "Blocked")
	t.equal(entry.reason_cells .. " " .. entry.reason, "5 No tool within reach can dig Obsidian")
end)

t.case("scheduling: a plan's state changes only when something has happened to it", function()
	local arena = t.arena.new()
	local plans = { arena:dig(6, -2, 0, 12, 6), arena:wall(-9, 0, -9, -9, 9) }
	-- This one is out of reach, while the work beside it keeps changing the map.
	plans[3] = arena:order("detail", 14, -6, 0, 17, 6)
	local seen = { {}, {}, {} }
	arena:settle(function()
		for i, plan in ipairs(plans) do
			local state = arena:summary(plan).state
			if state ~= seen[i][#seen[i]] and state ~= "Queued" then
				table.insert(seen[i], state)
			end
		end
	end)
	for i, expected in ipairs({ "In progress, Done", "In progress, Done", "Blocked" }) do
		t.equal(table.concat(seen[i], ", "), expected)
	end
end)

t.case("scheduling: a blast or a shove leaves a worker's body where the worker is", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
	end)
	local worker = arena:wake()
	local object = worker.body.object
	arena.accidents_expected = true
	tnt.boom(arena:at(0, 4, 2), { radius = 1, damage_radius = 5 })
	assert(worker.record.health < 20, "the blast did not reach it")
	t.equal(object:get_velocity(), vector.zero())
	object:add_velocity(vector.new(9, 9, 9))
	arena:wait("it to be put back", function()
		return object:get_velocity() == vector.zero() and object:get_pos():distance(arena:at(0, -0.5, 0)) < 0.01
	end)
end)

t.case("scheduling: stats tell of each phase, and of a player's own fortress", function()
	local arena, other = t.arena.new(), t.arena.new()
	arena:wait_for(arena:wall(9, 0, -5, 9, 5), "Done")
	local text = t.command(arena.name, "/fortress stats")
	for _, part in ipairs({ "of the 75% that it may", "committing", "dispatching", "sight", "bodies" }) do
		t.contains(text, part)
	end
	assert(tonumber(t.plain(text):match("7 workers did (%d+) jobs a minute")) >= 11, text)
	t.equal(#text:split("\n"), 2)
	core.change_player_privs(other.name, { server = true })
	t.contains(t.command(other.name, "/fortress stats"), ("%d. %s:"):format(arena.fort.id, arena.fort.name))
end)
