local t = ...

local function is_resting(arena)
	for _, worker in ipairs(arena.board.workers) do
		if worker.stroll or worker.task or worker.move then
			return false
		end
	end
	return true
end

local function least_gap(arena)
	local least, records = math.huge, arena.fort.workers
	for i = 1, #records do
		for j = 1, i - 1 do
			least = math.min(least, vector.distance(records[i].pos, records[j].pos))
		end
	end
	return least
end

t.case("idling: a crowd spreads out, untired, and without disturbing the board", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 1, "www\nwww")
	end)
	arena:wake()
	local has_had_task = false
	arena:wait("elbow room", function()
		for _, worker in ipairs(arena.board.workers) do
			has_had_task = has_had_task or worker:has_task()
		end
		return least_gap(arena) >= 2
	end)
	assert(not has_had_task, "a stroll was a task")
	for _, record in ipairs(arena.fort.workers) do
		t.equal(record.vigour, 1)
	end
end)

-- A corridor leads east through a door to a hall, whose northern part is then forbidden, and on to a bedroom.
local function with_hall(arena)
	arena:plan_view(0, 0, 0, 1, "w.w\n...\nw..")
	arena:fill(5, 0, -6, 26, 3, 8, "default:stone")
	arena:fill(5, 0, 0, 20, 1, 0, "air")
	arena:fill(10, 0, -5, 18, 2, 7, "air")
	arena:fill(21, 0, -2, 25, 2, 2, "air")
	arena:set(7, 0, 0, "doors:door_wood_a", 1)
	arena:set(7, 1, 0, "doors:hidden", 1)
end

t.case("idling: idlers go to the hall, keep out of bedrooms and forbidden areas, and come back for work", function()
	local arena = t.arena.new(with_hall)
	arena:set_online(false)
	arena:order("forbid", 10, 0, 3, 18, 7)
	arena:order("room:bedroom", 21, 0, -2, 25, 2)
	for _, x in ipairs({ 6, 8, 14, 23 }) do
		fortress.sight.survey(arena.fort, arena:at(x, 1, 0))
	end
	arena:set_online(true)
	arena:wake()
	local strolls, goals = 0, {}
	local function watch_goals()
		for _, worker in ipairs(arena.board.workers) do
			if worker.stroll and not goals[worker.stroll] then
				goals[worker.stroll], strolls = true, strolls + 1
				local goal = vector.copy(worker:destination()) - arena.home
				local is_in_hall = goal.x >= 10 and goal.x <= 18 and goal.z < 3
				assert(goal.x < 5 or is_in_hall, ("an idler is bound for %s"):format(goal))
			end
		end
	end
	arena:wait("all to rest in the hall, after some strolls there", function()
		watch_goals()
		for _, record in ipairs(arena.fort.workers) do
			if record.pos.x - arena.home.x < 10 then
				return false
			end
		end
		return strolls >= 8 and is_resting(arena)
	end)
	arena:wait("a stroll", function()
		return not is_resting(arena)
	end)
	arena:wait_for(arena:order("detail", -6, -1, 4, -4, 6), "Done")
end)
