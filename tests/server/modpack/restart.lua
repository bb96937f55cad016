local t = ...

-- These are the last cases before the server stops, so their work is caught half done.

t.case_alone("restart: a project is half released", function()
	local arena = t.arena.new()
	local client = t.client.ready(arena)
	client:plan({ { "dig", -9, -20, 0, 19, 1 } }, { name = "Crypt", save = true })
	local a, b = arena:at(-20, -9, 0), arena:at(19, -9, 0)
	assert(client:request({ t = "order", tool = "release", a = a, b = b, name = "", node = "", facing = 0 }).ok)
	t.storage:set_string("projected", arena.name)
	arena.keeps_working = true
end)

t.case_after_restart("restart: a project and its large plan are as they were", function()
	local arena, lines = t.arena.of(t.storage:get_string("projected")), {}
	for _, entry in ipairs(overseer.plan_list.entries(arena.fort, arena.name)) do
		lines[#lines + 1] = entry.kind ~= "page" and table.concat({ entry.kind, entry.title, entry.total }, " ") or nil
	end
	t.equal(table.concat(lines, "; "), "project Crypt 80; dig Crypt 80")
	t.equal(arena:mark(19, -9, 1).reason, "Saved in Crypt")
end)

t.case_alone("restart: a tunnel is under way", function()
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
	arena.keeps_working = true
	t.storage:set_int("total", entry.total)
end)

-- Orders a long wall, and returns once some of it stands and more is being carried.
local function start_wall(key)
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, ".w.w")
	end)
	local plan = arena:wall(15, 0, -30, 15, 30)
	labour.adjust(arena.name, arena:wall(-9, 0, 0, -9, 0):id(), { paused = true, priority = 5 })
	t.storage:set_string(key, arena.name)
	arena.keeps_working = true
	arena:wait("some of the wall", function()
		return arena:summary(plan).done >= 5 and arena:carried("default:stonebrick") > 0
	end)
	return arena, plan
end

t.case_alone("restart: a wall is under way", function()
	local arena = t.arena.new()
	t.storage:set_string("orphaned", arena.name)
	arena.keeps_working = true
	-- As if the mods that gave them were then removed.
	for x, fields in pairs({ [3] = { item = "gone:brick" }, [5] = { work = "gone" } }) do
		local plan = arena:wall(x, 0, 0, x, 0)
		local section = plan.sections[1]
		plan.paused, section.item, section.work_name =
			true, fields.item or section.item, fields.work or section.work_name
		plan:save()
	end
	start_wall("building")
end)

t.case_after_restart("restart: no item is lost or copied, and plans are as they were", function()
	local arena = t.arena.of(t.storage:get_string("building"))
	assert(not fortress.store.interrupted, "the stop was not clean")
	assert(next(fortress.store.read("trails:" .. arena.fort.id, table.copy).trails), "no trail was saved")
	t.equal(arena:total("default:stonebrick"), 99)
	arena:wait_for(arena.board.plans[1], "Done")
	t.equal(arena:placed("default:stonebrick"), 61)
	t.equal(arena:total("default:stonebrick"), 99)
	t.equal(arena:total("default:pick_steel"), 4)
	local paused = arena:summary(arena.board.plans[#arena.board.plans])
	t.equal(paused.state .. paused.priority, "Paused5")
end)

t.case_after_restart("restart: plans of a mod that has gone are kept, and say so", function()
	local arena, reasons = t.arena.of(t.storage:get_string("orphaned")), {}
	for i, plan in ipairs(arena.board.plans) do
		labour.adjust(arena.name, plan:id(), { paused = false })
		reasons[i] = arena:wait_for(plan, "Blocked").reason
	end
	table.sort(reasons)
	t.equal(
		table.concat(reasons, "; "),
		"Its material is no longer in the game; The mod that does this work is not loaded"
	)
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
	t.equal(arena:total("default:cobble"), 198 + t.storage:get_int("total"), "drops")
	t.equal(#core.get_objects_inside_radius(arena.home, 60), 7, "puppets")
	t.equal(arena:dig(30, -20, 9, 30, 9).number, 2, "the next plan's number")
end)

t.case_after_restart("restart: the server is killed while a wall is built", function()
	local arena, plan = start_wall("killed")
	-- The map is set back behind the records, as when one was committed and the other not.
	labour.adjust(arena.name, plan:id(), { paused = true })
	arena:settle()
	local built = arena:find({ "default:stonebrick" })[1]
	for _, worker in ipairs(arena.board.workers) do
		fortress.sight.forget(worker.record)
		worker.next_check = math.huge
	end
	core.remove_node(built)
	arena:chest():add_item("main", "default:stonebrick")
	fortress.store.flush()
	-- The engine commits on its own timer, first after ten seconds, and says nothing when it has.
	local commit = math.max(fortress.budget.now(), 10) + 2.5 * tonumber(core.settings:get("server_map_save_interval"))
	t.wait("a commit", function()
		return fortress.budget.now() > commit
	end)
	t.equal(arena.fort.knowledge:node(built.x, built.y, built.z).name, "default:stonebrick")

	labour.adjust(arena.name, plan:id(), { paused = false })
	for _, worker in ipairs(arena.board.workers) do
		worker.next_check = 0
	end
	arena:wait("more to be fetched", function()
		return arena:carried("default:stonebrick") > 0
	end)
end)

t.case_after_kill("restart: after a kill the state opens, and jobs are rechecked against the map", function()
	local arena = t.arena.of(t.storage:get_string("killed"))
	assert(fortress.store.interrupted, "the server was not killed")
	for _, kept in ipairs(fortress.store.kept) do
		t.contains(t.storage:get_string("kept"), kept)
	end
	t.equal(#arena.fort.workers, 2)
	local plan, before = arena.board.plans[1], arena:total("default:stonebrick")
	t.equal(before, 99)
	labour.adjust(arena.name, plan:id(), { paused = false })
	arena:chest():add_item("main", "default:stonebrick 64")
	arena:wait_for(plan, "Done")
	t.equal(arena:placed("default:stonebrick"), 61)
	t.equal(arena:total("default:stonebrick"), before + 64)
end)
