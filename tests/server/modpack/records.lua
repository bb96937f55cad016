local t = ...

local store = fortress.store

-- Leaves a record as a damaged disk or another version might. It takes its place at the next start.
local function plant(key, record)
	store.delete(key)
	store.save(("kept:%s:1"):format(key), function()
		return record
	end)
	store.restore(("kept:%s:1"):format(key))
end

local function keep(key, record)
	store.save(("kept:%s:1"):format(key), function()
		return record
	end)
end

t.case_alone("records: one that could not be read back is not written, and the last good one stays", function()
	local arena, errors = t.arena.new(), {}
	local key, record = ("worker:%d:1"):format(arena.fort.id), arena.fort.workers[1]
	store.flush()
	for field, value in pairs({ vigour = 2, tools = { ("x"):rep(16 * 1024 * 1024) } }) do
		t.replacing(core, {
			log = function(_, text)
				errors[#errors + 1] = text
			end,
		}, function()
			t.replacing(record, { [field] = value }, function()
				fortress.roster.save(arena.fort, record)
				store.flush()
			end)
		end)
		t.equal(store.read(key, table.copy).tools[1], "default:pick_steel")
		t.equal(store.read(key, table.copy).vigour, 1)
	end
	table.sort(errors)
	t.equal(#errors, 2)
	t.contains(errors[1], "it is too large")
	t.contains(errors[2], "its vigour is malformed")
end)

t.case("records: a tool with a book's worth of writing on it is left in the chest", function()
	local arena, tool = t.arena.new(), ItemStack("default:pick_diamond")
	tool:get_meta():set_string("description", ("x"):rep(20000))
	arena:chest():add_item("main", tool)
	arena:chest():add_item("main", "default:pick_mese")
	fortress.stock.update(arena.fort)
	local totals = fortress.stock.totals(arena.fort)
	t.equal(("%s %s"):format(totals["default:pick_mese"], totals["default:pick_diamond"]), "1 nil")
end)

t.case_alone("records: some are damaged, and some kept aside though they can be read", function()
	local arena, other = t.arena.new(), t.arena.new()
	local fort, far = arena.fort, arena:at(20, -1, 20)
	t.storage:set_string("damaged", arena.name)
	t.storage:set_string("displaced", other.name)
	store.flush()
	plant("fortress:9001", { id = 9001, name = "Broken", members = { eve = "owner" }, claim = "everything" })
	plant(fort.knowledge:storage_key(fortress.grid.tile_key(far.x, far.y, far.z)), { runs = "0 99999999" })
	plant(("order:%d:o1"):format(fort.id), { number = 1 })
	-- Earlier versions wrote such a worker, and then refused it for its size.
	local worker = table.copy(fort.workers[1])
	worker.number, worker.name, worker.tools = 8, "Lost", { "default:pick_steel 1 0 " .. ("x"):rep(2 ^ 20) }
	keep(("worker:%d:8"):format(fort.id), worker)
	local twin = store.read("fortress:" .. other.fort.id, table.copy)
	twin.id = 0
	keep("fortress:0", twin)
	keep(("beds:%d"):format(fort.id), { list = "none" })
	-- A plan in the old format, as a host might bring back long after the others were migrated.
	local deep = other:at(20, -9, 20)
	local plan = { number = 7, kind = "detail", work = "dig", by = other.name, author = other.name, priority = 4 }
	plan.level, plan.facing, plan.replans = deep.y, 0, 0
	plan.cells = ("%d,%d,%d,0"):format(deep.x, deep.y, deep.z)
	plant(("plan:%d:7"):format(other.fort.id), plan)
	t.equal(#store.kept, 0)
end)

t.case_after_restart("records: unreadable ones are kept aside and listed, and the rest is used", function()
	local arena = t.arena.of(t.storage:get_string("damaged"))
	t.equal(fortress.of("eve"), nil)
	t.equal(arena:known(20, -1, 20), nil)
	t.equal(arena:known(0, -1, 0), "default:stone")
	t.equal(#labour.plans(arena.fort), 0)
	t.equal(store.read("kept:fortress:9001:1", table.copy).claim, "everything")

	local list, worker = t.command("admin", "/fortresses kept"), ("kept:worker:%d:8:1"):format(arena.fort.id)
	t.equal(#list:split("\n"), 6, list)
	t.contains(list, "kept:fortress:9001:1: a position is malformed")
	t.contains(list, worker .. ": it can be restored")
	t.contains(t.command("admin", "/fortresses kept restore kept:fortress:9001:1"), "still cannot be read")
	t.contains(t.command("admin", "/fortresses kept restore kept:fortress:0:1"), "now belongs to another fortress")
	t.contains(t.command("admin", "/fortresses kept restore fortress:1"), "No record is kept")
	t.contains(t.command("admin", "/fortresses kept discard fortress:1"), "No record is kept")
	t.contains(t.command("admin", ("/fortresses kept discard kept:beds:%d:1"):format(arena.fort.id)), "is deleted")
	t.contains(t.command("admin", "/fortresses kept restore " .. worker), "next starts")
	t.contains(t.command("admin", "/fortresses kept"), worker .. ": it comes back")
	t.equal(#store.kept, 5)
	t.storage:set_string("kept", table.concat(store.kept, " "))
end)

t.case_after_restart("records: an old one that is brought back is migrated", function()
	local arena = t.arena.of(t.storage:get_string("displaced"))
	local entry = labour.plans(arena.fort)[1]
	t.equal(("%s %d %d"):format(entry.id, entry.priority, entry.total), "o7 4 1")
	t.equal(entry.pos, arena:at(20, -9, 20))
	t.equal(#store.keys("plan:"), 0)
end)

t.case_after_kill("records: one that was restored is back in use", function()
	local fort = t.arena.of(t.storage:get_string("damaged")).fort
	t.equal(fort.workers[8].name, "Lost")
	t.equal(#store.kept, 4)
	assert(fortress.of(t.storage:get_string("displaced")).id > 0, "a fortress was displaced")
end)
