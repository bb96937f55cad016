local t = ...

local function one_worker(arena)
	arena:plan_view(0, 0, 0, 0, "w")
	arena:set(3, 0, 3, "beds:bed_bottom")
	arena:set(3, 0, 4, "beds:bed_top")
end

local function await_sign(arena, worker, sign)
	arena:wait("the sign " .. sign, function()
		return worker:sign() == sign
	end)
end

t.case("signs: they follow what a worker does", function()
	local arena = t.arena.new(one_worker)
	local worker = arena:wake()
	arena:chest():add_item("main", "default:stonebrick 60")
	t.equal(worker:sign(), "idle")
	local seen = {}
	labour.register_on("live", function(other)
		if other == worker then
			seen[worker:sign()] = true
		end
	end)
	arena:wait_for(arena:wall(12, 0, -3, 12, 3), "Done")
	assert(seen.haul and seen.build and not seen.dig, dump(seen))
	arena:wait_for(arena:order("detail", -12, -1, 0, -10, 1), "Done")
	assert(seen.dig and not seen.sleep, dump(seen))
	rooms.send_to_bed(worker)
	arena:wait("the sleep", function()
		return seen.sleep
	end)
	await_sign(arena, worker, "idle")
end)

t.case("signs: the records give each worker's place, sign, object and name", function()
	local arena = t.arena.new(one_worker)
	local worker = arena:wake()
	local cells, actions, names = overseer.crew_records.encode(arena.fort)
	t.equal(#cells, 6)
	t.equal(names, "w1 #e03c31 Brok")
	local _, below, _, _, sign, pose, low, high = actions:byte(1, -1)
	t.equal(table.concat({ below - 256, sign, pose }, " "), "-8 0 0", "its soles, its sign and its pose")
	assert(core.object_refs[low + 256 * high] == worker.body.object, "the object is another's")
end)
