local t = ...

local function list_jobs(plan)
	local jobs = {}
	for _, section in ipairs(plan.sections) do
		table.insert_all(jobs, section.jobs)
	end
	return jobs
end

local function dig_deep(arena, x0, y, z0, x1, z1)
	local plan = arena:dig(x0, y, z0, x1, z1, true)
	local jobs = {}
	arena:wait_for(plan, "Done", function()
		for _, job in ipairs(list_jobs(plan)) do
			jobs[job] = true
		end
	end)
	t.wait("the last sand to land", function()
		return plan.removed
	end)
	arena:assert_clear(x0, y, z0, x1, z1)
	assert(arena:is_walkable_to(x1, y, z1), "a player could not walk there and back")
	return plan, jobs
end

t.case("a way in is a short stair, and a second plan shares it", function()
	local arena = t.arena.new()
	local plan, reply = arena:dig(-2, -8, -4, 2, -2, true)
	local added = tonumber(t.plain(reply):match("^Excavation planned: 30 cells, and (%d+) more for a way in$"))
	assert(added and added <= 8 * 3, reply)
	t.equal(arena:summary(plan).total, 30 + added)
	arena:wait_for(plan, "Done")
	t.equal(#plan.setbacks, 0)
	t.equal(arena:total("default:cobble"), 198 + 30 + added)
	assert(arena:is_walkable_to(0, -8, -3), "a player could not walk there and back")
	t.equal(arena:real(0, -1, -3), "default:stone", "the ground under the chest")

	-- The second goes off on a side where it does not dig the steps away.
	local side = arena:real(3, -7, -3) == "air" and -1 or 1
	plan, reply = arena:dig(3 * side, -8, -3, 8 * side, -3, true)
	assert(t.plain(reply):match("^Excavation planned: %d+ cells$"), reply)
	arena:wait_for(plan, "Done")
	arena:wait_for(arena:dig(-2, -12, -4, 2, -2, true), "Done")
	assert(arena:is_walkable_to(0, -12, -3) and arena:is_walkable_to(8 * side, -8, -3), "a way was cut")
	for x = -2, 2 do
		t.equal(arena:real(x, -9, -3), "default:stone", "the first room's floor")
	end
end)

t.case("a way in gets through sand and gravel", function()
	local arena = t.arena.new(function(arena)
		arena:fill(-30, -2, -30, 30, -1, 30, "default:sand")
		arena:fill(-30, -3, -30, 30, -3, 30, "default:gravel")
	end)
	local _, jobs = dig_deep(arena, 8, -6, 0, 9, 0)
	local refills = 0
	for cell in pairs(jobs) do
		refills = refills + cell.refills
	end
	assert(refills > 0, "nothing fell in")
end)

t.case("a way in goes round a cave and water that it finds", function()
	local arena = t.arena.new(function(arena)
		arena:fill(2, -7, -4, 14, -4, 4, "air")
		arena:fill(2, -11, -3, 14, -10, 3, "default:water_source")
		arena:fill(16, -9, -5, 22, -5, 5, "default:water_source")
	end)
	local plan = dig_deep(arena, 12, -15, 0, 14, 0)
	assert(plan.setbacks[1], "the obstacles were not on the way")
	t.equal(#core.find_nodes_in_area(arena:at(-20, -24, -20), arena:at(30, 0, 20), "default:water_flowing"), 0)
end)

t.case("a plan with no possible way in says so", function()
	local arena = t.arena.new(function(arena)
		arena:fill(9, -1, -1, 11, 2, 1, "default:obsidianbrick")
	end)
	fortress.sight.survey(arena.fort, arena:at(14, 4, 4))
	fortress.sight.survey(arena.fort, arena:at(14, 4, -4))
	local plan, reply = arena:order("detail", 10, 0, 0, 10, 0, { way_in = true })
	t.contains(reply, "no way in could be found")
	t.equal(arena:wait_for(plan, "Blocked").reason, "No way in could be found")
	assert(labour.cancel(arena.name, "o1"))
end)

t.case("a way in does not walk on the unseen depths of a chasm", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, -22, -38, 9, -1, 38, "air")
	end)
	assert(arena:known(9, -3, 0) == "air" and not arena:known(9, -15, 0), "only the top of the chasm is seen")
	local plan = arena:dig(13, -4, 0, 14, 0, true)
	local nearest = math.huge
	for _, cell in ipairs(list_jobs(plan)) do
		nearest = math.min(nearest, cell.pos.x - arena.home.x)
	end
	assert(nearest < 4, "the way starts on the far side")
	assert(labour.cancel(arena.name, "o1"))
end)
