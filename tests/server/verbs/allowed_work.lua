local t = ...

local strokes = {}
labour.register_on("stroke", function(worker, cell)
	strokes[worker.record] = (strokes[worker.record] or "") .. cell.work_name .. " "
end)

t.case("allowed work: each worker keeps to its own, and a plan that nobody may do says so", function()
	local arena = t.arena.new()
	local first, second = unpack(arena.fort.workers)
	arena:chest():add_item("main", "default:stonebrick 9")
	arena:allow(1, "dig", false)
	arena:allow(2, "dig", false)
	arena:allow(2, "build", false)
	local pit = arena:order("detail", 4, -1, 4, 7, 4)
	arena:await_reason(pit, "Nobody is allowed to dig")
	t.equal(arena:sheet("worker:w2").subtitle, "Idle: not allowed to do the work")
	t.equal(arena:summary(pit).done, 0)

	local wall = arena:wall(4, 0, -6, 7, -6)
	arena:allow(2, "dig", true)
	arena:wait_for(pit, "Done")
	arena:wait_for(wall, "Done")
	t.equal(strokes[first], ("wall "):rep(4))
	t.equal(strokes[second], ("dig "):rep(4))
end)

t.case("allowed work: a plan that waits for a craft says that nobody may do it", function()
	local arena = t.arena.new(function(it)
		it:set(3, 0, 3, "industry:bench")
	end)
	arena:chest():set_list("main", { "default:wood 6" })
	arena:order("use_workshop", 3, 0, 3, 3, 3)
	arena:allow(1, "craft", false)
	arena:allow(2, "craft", false)
	local door = arena:order("door", 6, 0, 0, 6, 0, { node = "doors:door_wood" })
	arena:await_reason(door, "Waiting for Wooden Door to be made. Nobody is allowed to craft")
	t.equal(arena:sheets(3, 0, 3)[1].subtitle, "Nobody is allowed to craft")
	arena:allow(1, "craft", true)
	arena:wait_for(door, "Done")
end)

t.case("allowed work: fields, scouting and dropped items wait for someone who may", function()
	local arena = t.arena.new(function(it)
		it:fill(4, -1, 4, 5, -1, 4, "default:dirt")
		it:set(6, -1, 4, "default:water_source")
	end)
	for _, category in ipairs({ "farm", "scout", "clean" }) do
		arena:allow(1, category, false)
		arena:allow(2, category, false)
	end
	arena:order("field", 4, 0, 4, 5, 4)
	arena:order("scout", -8, 0, 0, -8, 0)
	fortress.stock.note_litter(arena.fort, arena:at(0, 0, 6))
	arena:await_entry("nobody is allowed to farm")
	t.contains(arena:overlay("scout")[1].text, "Nobody is allowed to scout")
	t.equal(#arena.fort.litter, 1)
	t.equal(arena:real(4, -1, 4), "default:dirt")
	for _, category in ipairs({ "farm", "scout", "clean" }) do
		arena:allow(2, category, true)
	end
	arena:await_entry("I have scouted")
	arena:wait("the tilling and the collecting", function()
		return arena:real(4, -1, 4) ~= "default:dirt" and not arena.fort.litter[1]
	end)
end)

t.case("restart: a worker's name, bed and allowed work are saved", function()
	local arena = t.arena.new(function(it)
		it:lay_bed(4, 4)
	end)
	arena:allow(2, "gather", false)
	assert(arena:use("worker:w2", "rename", "Урист"))
	assert(arena:use(arena:sheets(4, 0, 4)[1].id, "give", "w2"))
	t.storage:set_string("saved", arena.name)
end)

t.case_after_restart("restart: they are as they were", function()
	local arena = t.arena.of(t.storage:get("saved"))
	local sheet = arena:sheet("worker:w2")
	t.equal(sheet.title, "Урист")
	for _, switch in ipairs({ "allow:gather=false", "allow:dig=true", "own_bed=true" }) do
		t.contains(t.actions(sheet), switch)
	end
	t.contains(t.actions(arena:sheet("worker:w1")), "allow:gather=true")
end)
