local t = ...

local function embark(name, start, wanted)
	local outcome = {}
	if not core.player_exists(name) then
		core.get_auth_handler().create_auth(name, "")
	end
	fortress.embark(name, start, {
		wanted = wanted or function()
			return true
		end,
		progress = function() end,
		founded = function() end,
		done = function(fort, problem)
			outcome.fort, outcome.problem, outcome.over = fort, problem, true
		end,
	})
	return outcome
end

local function await(outcome)
	t.wait("the embarkation", function()
		return outcome.over
	end)
	return outcome
end

local function check_camp(fort)
	local size, places = fort.claim.max - fort.claim.min, {}
	assert(size.x >= 255 and size.y >= 127 and size.z >= 255, "the claim is small")
	t.equal(#fort.workers, 7)
	for _, pos in ipairs({ fort.home, fort.chests[1].pos }) do
		places[pos:to_string()] = true
	end
	for _, worker in ipairs(fort.workers) do
		assert(not places[worker.pos:to_string()] and not places[worker.name], "workers share a place or a name")
		places[worker.pos:to_string()], places[worker.name] = true, true
		core.load_area(worker.pos:subtract(2), worker.pos:add(2))
		local ground = core.registered_nodes[core.get_node(worker.pos:offset(0, -1, 0)).name]
		assert(ground.walkable and ground.is_ground_content, "a worker stands on " .. ground.name)
		t.equal(core.get_natural_light(worker.pos:offset(0, 1, 0), 0.5), 15, "the daylight on a worker")
		assert(labour.walk.can_stand(fort.knowledge, worker.pos.x, worker.pos.y, worker.pos.z), "the camp is unknown")
	end
	local stock = core.get_meta(fort.chests[1].pos):get_inventory()
	for _, item in ipairs(fortress.game.supplies()) do
		assert(stock:contains_item("main", item), "the stock lacks " .. item)
	end
end

t.case_alone("embarking finds open land, once, and apart from other claims", function()
	local first = embark("ana", vector.new(0, 8, 0))
	t.contains(await(embark("ana", vector.new(0, 8, 0))).problem, "already embarking")
	-- From deep underground, at the same moment and the same place.
	local second = embark("ben", vector.new(0, -200, 0))
	check_camp(assert(await(first).fort, first.problem))
	check_camp(assert(await(second).fort, second.problem))
	assert(not fortress.grid.overlap(first.fort.claim, second.fort.claim), "the claims overlap")
	t.equal(fortress.of("ana"), first.fort)
	t.contains(await(embark("ana", vector.new(0, 8, 0))).problem, "already have a fortress")
end)

t.case_alone("embarking is abandoned when the player leaves", function()
	local present = true
	local outcome = embark("cleo", vector.new(0, 8, 0), function()
		return present
	end)
	present = false
	t.contains(await(outcome).problem, "abandoned")
	t.equal(fortress.of("cleo"), nil)
	assert(not fortress.is_embarking("cleo"))
end)

t.case_alone("embarking keeps off land that is protected against the player", function()
	local start, is_protected = vector.new(-600, 8, 0), core.is_protected
	function core.is_protected(pos, name)
		return (name == "dara" and math.abs(pos.x - start.x) < 30) or is_protected(pos, name)
	end
	local outcome = await(embark("dara", start))
	core.is_protected = is_protected
	check_camp(assert(outcome.fort, outcome.problem))
	assert(math.abs(outcome.fort.home.x - start.x) >= 33, "the camp is on protected land")
end)

t.case_alone("embarking leads to deep tunnels in generated terrain", function()
	for name, x in pairs({ ana = 6, ben = -14 }) do
		local arena = t.arena.of(name)
		arena:wait_for(arena:dig(x, -9, 5, x + 9, 5, true), "Done")
		arena:assert_clear(x, -9, 5, x + 9, 5)
		assert(arena:is_walkable_to(x, -9, 5), "a player could not walk there and back")
	end
end)
