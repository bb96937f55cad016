local t = ...

local function await_homecoming(arena, worker)
	arena:wait("the scout to come home", function()
		return not worker:has_task() and vector.distance(worker.record.pos, arena.home) < 3
	end)
	t.equal(#labour.zones.of(arena.fort, "scout"), 0, "places to scout")
end

-- A yard with high walls, so that a scout keeps to the middle of the arena.
local function yard(arena)
	arena:fill(-10, 0, -16, 22, 5, 16, "default:stone")
	arena:fill(-9, 0, -15, 21, 5, 15, "air")
	arena:plan_view(0, 0, 0, 0, "w")
end

t.case("a scout finds its way round walls to unseen ground, and comes home", function()
	local arena = t.arena.new(function(arena)
		yard(arena)
		arena:fill(6, 0, -15, 6, 5, 12, "default:stone")
		arena:fill(12, 0, -12, 12, 5, 15, "default:stone")
		arena:set(19, -1, 12, "default:mese")
		arena:fill(18, 0, 11, 18, 3, 11, "default:pine_tree")
		arena:set(19, -3, 12, "default:stone_with_gold")
	end)
	local worker, steps = arena:wake(), arena:record_steps()
	t.equal(arena:known(19, -1, 12), nil)
	t.equal(select(2, arena:order("scout", 18, 0, 11, 18, 11)), "Place to scout marked")
	arena:await_note("scout", 18, 11, ("To be scouted: %s is on the way."):format(worker.record.name))
	arena:await_entry("I have scouted the place. Seen there: Mese Block, Pine Tree.")
	t.equal(arena:known(19, -1, 12), "default:mese")
	await_homecoming(arena, worker)
	assert(#steps > 80, "it has not walked there and back")
end)

t.case("a scout who finds no way says how near it got", function()
	local arena = t.arena.new(function(arena)
		yard(arena)
		arena:fill(6, 0, -4, 6, 5, 4, "default:stone")
	end)
	local worker = arena:wake()
	arena:order("scout", 30, 0, 0, 30, 0)
	arena:await_entry("I found no way")
	await_homecoming(arena, worker)
end)

t.case("a scout is called back when its place is unmarked", function()
	local arena = t.arena.new(yard)
	local worker, steps = arena:wake(), arena:record_steps()
	arena:order("scout", 20, 0, 14, 20, 14)
	arena:wait("the scout to set out", function()
		return worker.record.pos.x - arena.home.x > 8
	end)
	t.equal(select(2, arena:order("unzone", 20, 0, 14, 20, 14)), "Place to scout removed")
	arena:await_activity(worker, "Coming home from scouting")
	await_homecoming(arena, worker)
	for _, pos in ipairs(steps) do
		assert(pos ~= arena:at(20, 0, 14), "it went on to the place")
	end
	t.equal(arena:entry("I have scouted"), nil)
end)
