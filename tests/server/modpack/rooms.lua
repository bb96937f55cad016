local t = ...

local ROOM = "room:bedroom"

local function cave(arena)
	arena:fill(4, 0, -4, 12, 2, 4, "default:stone")
	arena:plan_view(
		0,
		0,
		1,
		2,
		[[
		    #########
		    ##.....##
		.w.........##
		    ##.....##
		    #########
	]]
	)
end

local function await_room(arena, field, value)
	local room
	arena:wait(("the room's %s to be %s"):format(field, value), function()
		room = arena:overlay("rooms")[1]
		return room[field] == value
	end)
	return room
end

local function build(arena, tool, x, z, node, facing)
	arena:wait_for(arena:order(tool, x, 0, z, x, z, { node = node, facing = facing }), "Done")
end

t.case("a room that is no rectangle counts, though the rock in its corner is never seen", function()
	local arena = t.arena.new(function(arena)
		cave(arena)
		arena:fill(8, 0, 0, 10, 1, 1, "default:stone")
		arena:set(5, 0, 0, "doors:door_wood_a")
		arena:set(5, 1, 0, "doors:hidden")
	end)
	arena:order(ROOM, 6, 0, -1, 10, 1)
	fortress.sight.survey(arena.fort, arena:at(7, 1, 0))
	fortress.sight.survey(arena.fort, arena:at(9, 1, -1))
	await_room(arena, "valid", true)
	local corner = arena:at(10, 0, 1)
	assert(arena.fort.knowledge:node(corner.x, corner.y, corner.z).unknown, "the corner has been seen")
end)

t.case("a room says when its wall is too low", function()
	local arena = t.arena.new(function(arena)
		cave(arena)
		arena:fill(6, 0, -1, 10, 1, 1, "default:stone")
	end)
	arena:wait_for(arena:dig(6, 0, -1, 10, 1), "Done")
	arena:wait_for(arena:wall(5, 0, 0, 5, 0), "Done")
	arena:order(ROOM, 6, 0, -1, 10, 1)
	t.contains(await_room(arena, "surveyed", true).why, ("level %d. Build the wall on"):format(arena.home.y + 1))
end)

t.case("a room is grey until known, checked for enclosure, and rises by what is built in it", function()
	local arena = t.arena.new(function(arena)
		cave(arena)
		arena:fill(6, 0, -1, 10, 1, 1, "default:stone")
	end)
	t.equal(select(2, arena:order(ROOM, 6, 0, -1, 10, 1, { name = "Loft" })), "Bedroom marked")
	t.equal(select(2, arena:try(ROOM, 10, 0, 1, 12, 3)), "That overlaps another room")
	local room = arena:overlay("rooms")[1]
	t.equal(("%s %s %s"):format(room.name, room.surveyed, room.tier), "Loft false nil")
	t.equal(arena:overlay("rooms", 1)[1], nil, "a room on another level")

	arena:wait_for(arena:dig(6, 0, -1, 10, 1), "Done")
	room = await_room(arena, "surveyed", true)
	t.equal(room.valid, false)
	t.contains(room.why, "It is open at x " .. arena.home.x + 5)

	build(arena, "door", 5, 0, "doors:door_wood", 1)
	room = await_room(arena, "valid", true)
	t.equal(("%s %d %d"):format(room.tier_name, room.points, room.day), "bare 1 " .. core.get_day_count())
	build(arena, "furniture", 10, 0, "beds:bed_bottom", 0)
	t.equal(await_room(arena, "points", 4).tier_name, "furnished")
	arena:wait_for(arena:order("floor", 6, 0, -1, 9, 1, { node = "default:wood" }), "Done")
	build(arena, "ornament", 6, 1, "default:torch")
	build(arena, "chest", 6, -1, "default:chest")
	t.equal(await_room(arena, "points", 11).tier_name, "decorated")
	arena:set(8, 0, 1, "default:goldblock")
	arena:set(7, 0, 1, "flowers:rose")
	arena:set(8, 0, -1, "default:bookshelf")
	fortress.sight.survey(arena.fort, arena:at(8, 1, 0))
	t.equal(await_room(arena, "tier", 3).tier_name, "adorned")

	arena:set(8, 2, 0, "air")
	fortress.sight.survey(arena.fort, arena:at(8, 1, 0))
	fortress.sight.survey(arena.fort, arena:at(8, 8, 0))
	room = await_room(arena, "valid", false)
	t.contains(room.why, "It is open")
	t.equal(room.tier, 0)
	t.equal(select(2, arena:order(ROOM, 6, 0, -1, 10, 1, { name = "Ruin" })), "Bedroom renamed")
	t.equal(select(2, arena:order("unzone", 8, 0, 0, 8, 0)), "Bedroom removed")
	t.equal(arena:overlay("rooms")[1], nil)
end)

-- The vigour that one sleep gives, and where the worker lay.
local function sleep_once(arena, worker)
	worker:add_vigour(-1)
	worker:interrupt()
	arena:await_activity(worker, "Sleeping")
	local bed = worker:duty_task().pos - arena.home
	t.equal(worker.body.object:get_animation().x, 162, "the first frame shown")
	arena:await_activity(worker, "Idle")
	return worker.record.vigour, bed
end

t.case("work tires a worker, who sleeps in the best bed and is rested better by a better room", function()
	local arena = t.arena.new(function(arena)
		cave(arena)
		arena:hang_door(5, 0, 1)
		arena:lay_bed(10, 0)
		arena:lay_bed(-3, 3)
	end)
	fortress.sight.survey(arena.fort, arena:at(8, 1, 0))
	local worker = arena:wake()
	local outdoors, bed = sleep_once(arena, worker)
	t.equal(bed, vector.new(-3, 0, 3))
	arena:order(ROOM, 6, 0, -1, 10, 1)
	local indoors
	indoors, bed = sleep_once(arena, worker)
	t.equal(bed, vector.new(10, 0, 0))
	assert(math.abs(outdoors - 0.3) < 0.03 and math.abs(indoors - 0.5) < 0.03, outdoors .. " " .. indoors)

	arena:wait_for(arena:order("detail", -9, -1, 0, -20, 0), "Done")
	assert(worker.record.vigour < indoors - 0.005, "work did not tire it")
	t.equal(labour.workers(arena.fort)[1].vigour, math.ceil(worker.record.vigour * 100))
end)

t.case("two tired workers do not share a bed, and the one without is slowed but works on", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w.w")
		arena:lay_bed(-3, 3)
	end)
	arena.fort.workers[1].vigour, arena.fort.workers[2].vigour = 0, 0
	arena:order("detail", 4, -1, 0, 30, 9)
	arena:wait("one to sleep while the other digs", function()
		local activities, bound_for_bed = {}, 0
		for _, worker in ipairs(labour.live_workers(arena.fort)) do
			activities[t.plain(worker:activity())] = worker
			local task = worker:duty_task()
			if task and task.lie then
				bound_for_bed = bound_for_bed + 1
			end
		end
		assert(bound_for_bed <= 1, "both went to bed")
		return activities.Sleeping and activities.Digging and activities.Digging.pace == 0.75
	end)
end)
