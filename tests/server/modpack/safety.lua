local t = ...

-- Orders a wall two high on each cell of a point, cell by cell, as the hardest way to be given it.
local function wall_up(arena, points)
	for _, pos in ipairs(points) do
		arena:wall(pos.x, 0, pos.z, pos.x, pos.z)
		arena:wall(pos.x, 1, pos.z, pos.x, pos.z)
	end
end

local function assert_all_done(arena)
	for _, entry in ipairs(labour.plans(arena.fort)) do
		t.equal(entry.state, "Done", ("%s (%s)"):format(entry.id, entry.reason))
	end
end

for name, map in pairs({
	["the workers"] = [[
		...........ooooooo
		...........o.w.w.o
		...........o.....o
		...........o.w.w.o
		...........o.....o
		...........ow.w.wo
		...........ooooooo
	]],
	["the workers, their home and their stock"] = [[
		ooooooo
		o.w.w.o
		o.....o
		o.w.w.o
		o..C..o
		ow.w.wo
		ooooooo
	]],
}) do
	t.case("a closed two-high ring around " .. name .. " is finished with nobody inside", function()
		local arena = t.arena.new(function(arena)
			arena:plan_view(-3, 0, 0, 3, map)
		end)
		wall_up(arena, arena.points.o)
		arena:settle()
		assert_all_done(arena)
		t.equal(arena:placed("default:stonebrick"), 48)
		arena:assert_nobody_stranded(vector.new(25, 0, 0))
		t.equal(arena:total("default:stonebrick"), 99)
		t.equal(t.plain(labour.workers(arena.fort)[1].activity) == "Cut off from home", false)
	end)
end

t.case("a ring's last corner is built, though it is the step from which the stock is reached", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(
			-3,
			0,
			1,
			3,
			[[
			#######.w
			#.....#
			#.....#
			#.....#
			#..C..#
			#.....#
			#######
		]]
		)
		arena:set(3, 1, 3, "air")
	end)
	fortress.sight.survey(arena.fort, arena:at(0, 3, 0))
	arena:wait_for(arena:wall(3, 1, 3, 3, 3), "Done")
end)

t.case("a dead-end corridor is filled from the far end", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -3, 18, 2, 3, "default:stone")
		arena:plan_view(
			4,
			0,
			1,
			1,
			[[
			#############
			............#
			#############
		]]
		)
	end)
	arena:wall(4, 0, 0, 15, 0)
	arena:wall(4, 1, 0, 15, 0)
	arena:settle(function()
		-- Nothing is built more than a worker's reach in front of a cell that is still open.
		for _, line in ipairs(arena:section(4, 15, 0, 1, 0):split(" ")) do
			assert(not line:match("%?..+%."), line)
		end
	end)
	assert_all_done(arena)
	t.equal(arena:section(4, 15, 0, 1, 0), "???????????? ????????????")
	arena:assert_nobody_stranded()
end)

for _, cave in ipairs({ "just under", "inside" }) do
	t.case("a 3×3 pit four deep, with a cave " .. cave .. " it, strands and drops nobody", function()
		local arena = t.arena.new(function(arena)
			arena:side_view(
				2,
				-1,
				-4,
				4,
				([[
				#########
				#########
				#########
				##xxxxx##
				#.......#
				#.......#
				#.......#
				#.......#
				#.......#
			]]):gsub("x", cave == "inside" and "." or "#")
			)
		end)
		arena:dig(5, -2, -1, 7, 1)
		arena:dig(5, -4, -1, 7, 1)
		arena:settle()
		assert_all_done(arena)
		arena:assert_clear(5, -2, -1, 7, 1)
		arena:assert_clear(5, -4, -1, 7, 1)
		arena:assert_nobody_stranded()
	end)
end

local function quarry(width)
	local arena = t.arena.new()
	for y = -2, -8, -2 do
		arena:dig(4, y, 1, 3 + width, width)
	end
	arena:settle()
	arena:assert_nobody_stranded()
	return arena
end

t.case("a quarry deeper than anyone can reach is dug out, and everyone gets back", function()
	local arena = quarry(7)
	assert_all_done(arena)
	t.equal(arena:section(3, 11, -9, -1, 2), ("#.......# "):rep(8) .. "#########")
end)

t.case("a shaft with hardly room for a ramp strands nobody", function()
	t.equal(quarry(3):section(4, 6, -4, -1, 2), "... ... ... ...")
end)

t.case("a quarry is not deepened past the door of a tunnel until the tunnel is dug", function()
	local arena = t.arena.new(function(arena)
		arena:side_view(
			2,
			-1,
			-2,
			2,
			[[
			.......#
			#......#
			##.....#
		]]
		)
	end)
	fortress.sight.survey(arena.fort, arena:at(6, -2, 0))
	for y = -5, -7, -2 do
		arena:dig(5, y, -2, 8, 2)
	end
	arena:dig(9, -3, 0, 24, 0)
	arena:settle()
	assert_all_done(arena)
	arena:assert_nobody_stranded()
end)

t.case("a bridge is taken up from its far end", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, -12, -38, 14, -1, 38, "air")
		arena:side_view(
			4,
			0,
			0,
			0,
			[[
			.w...w..w..w
			###########
		]]
		)
	end)
	arena:order("detail", 4, -1, 0, 14, 0)
	arena:settle()
	assert_all_done(arena)
	arena:assert_nobody_stranded()
end)

t.case("a moat keeps one crossing to the stock until the planner says otherwise", function()
	local arena = t.arena.new(function(arena)
		arena:fill(-9, -9, -9, 9, -2, 9, "air")
	end)
	for _, side in ipairs({ { -8, -8, 8, -8 }, { -8, 8, 8, 8 }, { -8, -7, -8, 7 }, { 8, -7, 8, 7 } }) do
		arena:order("detail", side[1], -1, side[2], side[3], side[4])
	end
	arena:settle()
	arena:assert_nobody_stranded()
	local blocked = {}
	for _, entry in ipairs(labour.plans(arena.fort)) do
		blocked[#blocked + 1] = entry.state == "Blocked" and entry or nil
	end
	t.equal(#blocked, 1)
	t.equal(blocked[1].reason, "It would cut off the stock")
	t.equal(blocked[1].total - blocked[1].done, 1)
	assert(labour.adjust(arena.name, blocked[1].id, { anyway = true }))
	arena:settle()
	assert_all_done(arena)
	arena:assert_nobody_stranded(vector.new(25, 0, 0))
end)

t.case("a worker who is shut in digs itself out when told to", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -3, 12, 3, 3, "default:stone")
		arena:plan_view(4, 0, 1, 0, "#####.w.#")
	end)
	arena:wait_for(arena:dig(4, 0, 0, 8, 0), "Done")
	arena:settle()
	t.equal(arena:stocked("default:cobble"), 198 + 10)
end)

t.case_alone("a site sealed mid-haul says so, costs no searches, and resumes when opened", function()
	local arena = t.arena.new(function(arena)
		arena:fill(20, 0, -4, 30, 2, 4, "default:stone")
		arena:plan_view(
			20,
			0,
			1,
			2,
			[[
			#########
			#.......#
			........#
			#.......#
			#########
		]]
		)
	end)
	fortress.sight.survey(arena.fort, arena:at(23, 1, 0))
	local plan = arena:wall(27, 0, -1, 27, 1)
	arena:wait("a load", function()
		return arena:carried("default:stonebrick") > 0
	end)
	arena:fill(20, 0, 0, 20, 1, 0, "default:stone")
	t.equal(arena:wait_for(plan, "Blocked").reason, "No way to reach it")
	t.equal(arena:mark(27, 0, 0).reason, "No way to reach it")
	arena:settle()
	t.equal(arena:stocked("default:stonebrick"), 99, "the load is taken back")

	-- Every search starts from a stand or from a changed place.
	local searches, best, relink, stamp = 0, labour.reach.best, labour.NavGraph.relink, arena.board.stamp
	local function counted(original)
		return function(graph, ...)
			searches = searches + (graph == arena.board.graph and 1 or 0)
			return original(graph, ...)
		end
	end
	labour.reach.best, labour.NavGraph.relink = counted(best), counted(relink)
	-- Sight may still be catching up at first.
	local quiet_steps = 0
	local ok, problem = pcall(t.wait, "75 steps with no search and no change to the board", function()
		quiet_steps = searches == 0 and arena.board.stamp == stamp and quiet_steps + 1 or 0
		searches, stamp = 0, arena.board.stamp
		return quiet_steps >= 75
	end)
	labour.reach.best, labour.NavGraph.relink = best, relink
	assert(ok, problem)

	arena:fill(20, 0, 0, 20, 1, 0, "air")
	arena:wait_for(plan, "Done")
	t.equal(arena:total("default:stonebrick"), 99)
end)
