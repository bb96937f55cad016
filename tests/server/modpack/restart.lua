local t = ...

-- These are the last cases before the server stops, so their work is caught half done.

t.case("restart: records are saved in forms that cannot be read back", function()
	fortress.store.save("fortress:9001", function()
		return { id = 9001, name = "Broken", members = { "eve" }, claim = "everything" }
	end)
	local arena = t.arena.new()
	t.storage:set_string("damaged", arena.name)
	fortress.store.flush()
	local far = arena:at(20, -1, 20)
	fortress.store.save(arena.fort.knowledge:storage_key(fortress.grid.tile_key(far.x, far.y, far.z)), function()
		return { runs = "0 99999999" }
	end)
	fortress.store.save(("plan:%d:1"):format(arena.fort.id), function()
		return { number = 1 }
	end)
	t.equal(#fortress.store.kept, 0)
end)

t.case("restart: a tunnel is under way", function()
	local arena = t.arena.new(function(arena)
		arena:set(-20, -1, 7, "stairs:stair_wood", 2)
	end)
	local plan = arena:dig(5, -6, 0, 36, 0, true)
	local entry = t.wait("some progress", function()
		local entry = arena:summary(plan)
		return entry.done >= 10 and entry
	end)
	assert(entry.done < entry.total, "the tunnel is finished already")
	t.storage:set_string("digging", arena.name)
	t.storage:set_int("total", entry.total)
end)

t.case_after_restart("restart: the fortress resumes", function()
	local arena = t.arena.of(t.storage:get_string("digging"))
	local stair = arena:at(-20, -1, 7)
	t.equal(arena:known(-20, -1, 7), "stairs:stair_wood")
	t.equal(arena.fort.knowledge:node(stair.x, stair.y, stair.z).param2, 2)
	t.equal(arena:known(-20, -3, 7), nil)
	t.equal(#arena.fort.workers, 7)
	local plan = labour.board(arena.fort).plans[1]
	t.equal(arena:wait_for(plan, "Done").total, t.storage:get_int("total"))
	arena:assert_clear(5, -6, 0, 36, 0)
	t.equal(arena:carried("default:cobble"), t.storage:get_int("total"), "drops")
	t.equal(#core.get_objects_inside_radius(arena.home, 60), 7, "puppets")
	t.equal(arena:dig(5, -6, 1, 5, 1).number, 2, "the next plan's number")
end)

t.case_after_restart("restart: unreadable records are kept aside, and the rest is used", function()
	local arena = t.arena.of(t.storage:get_string("damaged"))
	t.equal(fortress.of("eve"), nil)
	t.equal(arena:known(20, -1, 20), nil)
	t.equal(arena:known(0, -1, 0), "default:stone")
	t.equal(#labour.plans(arena.fort), 0)
	local kept = table.concat(fortress.store.keys("kept:"), " ")
	t.equal(#fortress.store.kept, 3, kept)
	t.contains(kept, "kept:fortress:9001:1")
	t.equal(fortress.store.read("kept:fortress:9001:1", table.copy).claim, "everything")
end)
