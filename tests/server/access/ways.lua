-- Where a way in goes, and where it does not.
local t = ...
local box = t.box

local function way_to(arena, tool, node, cells)
	local report = arena:dry_run(arena:request({ { tool, node, cells } }))
	t.equal(arena:list_impossible(report), "", "what cannot be finished")
	local way = {}
	for i, pos in ipairs(report.way) do
		way[i] = vector.copy(pos) - arena.home
	end
	return way
end

local function assert_outside(way, x0, y0, z0, x1, y1, z1, what)
	assert(way[1], "there is no way in")
	for _, pos in ipairs(way) do
		assert(
			not pos:in_area(vector.new(x0, y0, z0), vector.new(x1, y1, z1)),
			("the way cuts %s at %s"):format(what, pos)
		)
	end
end

local function survey(arena, x, y, z)
	fortress.sight.survey(arena.fort, arena:at(x, y, z))
	arena:settle()
end

t.case("a way in counts on a corridor that is planned and not yet dug", function()
	local arena = t.arena.new()
	local corridor = arena:dig(4, -10, 0, 20, 0, true)
	local bedroom, reply = arena:dig(18, -10, 4, 21, 6, true)
	t.equal(reply, "Excavation planned: 24 cells, and 6 more for a way in")
	arena:finish(corridor)
	arena:finish(bedroom)
	assert(arena:is_walkable_to(21, -10, 6), "the bedroom cannot be walked to")
	t.equal(#core.find_nodes_in_area(arena:at(16, -8, 1), arena:at(30, -1, 14), "air"), 0, "cells dug over it")
end)

t.case("pausing a corridor gives the room beyond it no way in of its own", function()
	local arena = t.arena.new()
	local corridor = arena:dig(4, -10, 0, 20, 0, true)
	assert(labour.adjust(arena.name, corridor:id(), { paused = true }))
	local room = arena:dig(18, -10, 4, 21, 6, true)
	arena:wait("the room to be given up for now", function()
		return room.blocked and not room.may_resume
	end)
	t.equal(arena:summary(room).reason, "Waiting for an earlier plan")
	t.equal(arena:summary(room).total, 24 + 6)
end)

t.case("a room that nobody could reach is dug once it is ordered again with a way in", function()
	local arena = t.arena.new()
	local first = arena:dig(8, -5, 0, 11, 2)
	arena:wait_for(first, "Blocked")
	arena:finish(arena:dig(8, -5, 0, 11, 2, true))
	arena:assert_clear(8, -5, 0, 11, 2)
end)

t.case("a plan that counted on a cancelled one gets a way in of its own", function()
	local arena = t.arena.new()
	local corridor = arena:dig(4, -4, 0, 20, 0, true)
	local room = arena:dig(18, -4, 1, 21, 3, true)
	assert(labour.cancel(arena.name, corridor:id()))
	arena:wait_for(room, "Done")
	assert(arena:is_walkable_to(21, -4, 3), "the room cannot be walked to")
end)

t.case("a way in keeps out of a field", function()
	local arena = t.arena.new(function(arena)
		arena:fill(-30, -1, -30, 30, -1, 30, "default:dirt")
		arena:fill(2, -1, -7, 16, -1, 7, "farming:soil")
		arena:fill(2, 0, -7, 16, 0, 7, "farming:wheat_3")
		arena:fill(9, -1, -7, 9, -1, 7, "default:dirt")
	end)
	assert_outside(way_to(arena, "dig", "", box(8, -5, -1, 11, -5, 2)), 2, -2, -7, 16, 0, 7, "the field")
end)

t.case("a way in keeps out of a room", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -12, 24, 5, 12, "default:stone")
		arena:fill(4, 0, 0, 7, 1, 0, "air")
		arena:fill(8, 0, -2, 12, 1, 2, "air")
	end)
	survey(arena, 10, 1, 0)
	local cells = box(16, 0, -1, 19, 0, 1)
	t.equal(#way_to(arena, "dig", "", cells), 6, "the way through the back of a plain cave")
	arena:order("room:bedroom", 8, 0, -2, 12, 2)
	assert_outside(way_to(arena, "dig", "", cells), 7, -1, -3, 13, 3, 3, "the bedroom")
end)

t.case("a way in keeps out of a wall of plain stone", function()
	local arena = t.arena.new(function(arena)
		arena:fill(6, 0, -4, 14, 2, 4, "default:stone")
		arena:fill(7, 0, -3, 13, 2, 3, "air")
	end)
	survey(arena, 10, 4, 0)
	survey(arena, 10, 1, 0)
	assert_outside(way_to(arena, "dig", "", box(9, -2, -2, 12, -2, 1)), 6, 0, -4, 14, 2, 4, "the wall")
end)

t.case("a way in does not go round a locked door", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -8, 16, 4, 8, "default:stone")
		arena:fill(4, 0, 0, 6, 1, 0, "air")
		arena:fill(7, 0, -2, 11, 1, 2, "air")
	end)
	survey(arena, 9, 1, 0)
	arena:finish(arena:order("door", 5, 0, 0, 5, 0, { node = "doors:door_wood", facing = 1 }))
	arena:order("lock", 5, 0, 0, 5, 0)
	arena:settle()
	for _, group in ipairs({
		{ "floor", "default:wood", box(9, 0, 0, 10, 0, 1) },
		{ "dig", "", box(12, 0, -2, 14, 0, 2) },
	}) do
		local report = arena:dry_run(arena:request({ group }))
		t.equal(#report.way, 0, "cells of a way in")
		t.contains(arena:list_impossible(report), "No way to reach it")
	end
end)

t.case("a bed in a cellar whose steps have been cut gets a way in", function()
	local arena = t.arena.new(function(arena)
		arena:fill(10, -7, -2, 14, -5, 2, "air")
		arena:fill(6, -12, -1, 9, -1, 1, "air")
	end)
	survey(arena, 8, -5, 0)
	survey(arena, 12, -6, 0)
	local plan, reply = arena:order("furniture", 13, -7, 0, 13, 0, { node = "beds:bed_bottom", way_in = true })
	t.contains(reply, "more for a way in")
	arena:finish(plan)
	t.equal(arena:real(13, -7, 0), "beds:bed_bottom")
	assert(arena:is_walkable_to(12, -7, 0), "the bed cannot be walked to")
end)

t.case("a finished room whose steps a pit cuts gets new ones", function()
	local arena = t.arena.new()
	local room = arena:dig(10, -7, -2, 13, 1, true)
	local middle = room.sections[2].jobs[8].pos - arena.home
	arena:finish(room)
	arena:settle()
	local pit = box(middle.x - 1, -9, middle.z - 1, middle.x + 1, -1, middle.z + 1)
	local report = arena:dry_run(arena:request({ { "detail", "", pit } }, false))
	t.contains(report.warnings[1].text, "It would shut workers out of")
	arena:finish(arena:submit(arena:request({ { "detail", "", pit } })))
	assert(arena:is_walkable_to(12, -7, 0), "the room cannot be walked to")
end)

t.case("a vein is taken from the floor, and leaves the floor of a room alone", function()
	local ore = "default:stone_with_coal"
	local arena = t.arena.new(function(arena)
		arena:fill(5, -1, 0, 12, -1, 0, ore)
		arena:fill(5, -4, 0, 5, -2, 0, ore)
	end)
	arena:order("room:bedroom", 10, 0, -1, 12, 1)
	arena:wait_for(arena:order("vein", 6, 0, 0, 6, 0, { way_in = true }), "Done")
	arena:assert_all(box(5, -1, 0, 8, -1, 0), "air")
	arena:assert_all(box(5, -4, 0, 5, -2, 0), "air")
	arena:assert_all(box(9, -1, 0, 12, -1, 0), ore)
end)

t.case("the lowest level of the claim takes no digging", function()
	local arena = t.arena.new()
	local y = arena.fort.claim.min.y - arena.home.y
	t.contains(select(2, arena:try("dig", 0, y, 0, 3, 0)), "lowest level of your claim")
	t.contains(select(2, arena:try("stairwell", 0, y + 2, 0, 0, 3)), "claim")
	assert(arena:try("dig", 0, y + 1, 0, 3, 0))
end)

t.case("a vein behind a bed is mined from the bedroom, and leaves the surface whole", function()
	local ore, vein =
		"default:stone_with_coal", { { 12, -3, 5 }, { 12, -3, 6 }, { 13, -3, 6 }, { 14, -3, 6 }, { 14, -2, 7 } }
	local arena = t.arena.new(function(arena)
		for step = 1, 3 do
			arena:fill(3 + step, -step, 0, 3 + step, -1, 0, "air")
		end
		arena:fill(7, -3, 0, 12, -2, 0, "air")
		arena:fill(11, -3, 1, 11, -2, 1, "air")
		arena:fill(11, -3, 2, 12, -2, 4, "air")
		arena:set(12, -3, 3, "beds:bed_bottom")
		arena:set(12, -3, 4, "beds:bed_top")
		for _, cell in ipairs(vein) do
			arena:set(cell[1], cell[2], cell[3], ore)
		end
	end)
	local worker = arena:wake()
	for _, cell in ipairs(box(3, -4, -1, 13, -1, 5)) do
		local pos = arena:at(cell[1], cell[2], cell[3])
		worker:sense(pos.x, pos.y, pos.z)
	end
	arena:settle()
	arena:order("room:bedroom", 11, -3, 2, 12, 4)
	arena:wait_for(arena:order("vein", 12, -3, 5, 12, 5, { way_in = true }), "Done")
	arena:assert_all(vein, "air")
	arena:assert_all(box(8, -1, -1, 19, -1, 12), "default:stone")
end)
