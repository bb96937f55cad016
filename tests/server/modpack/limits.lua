local t = ...

local function plan(arena, runs, is_saved, reply)
	local stroke = { tool = "detail", node = "", facing = 0, y = arena.home.y - 5, runs = runs }
	labour.large_plans.order(arena.name, { cell_runs = { stroke }, way_in = false }, is_saved, reply)
end

local function run_at(arena, z)
	return ("%d,%d,4"):format(arena.home.x + 5, arena.home.z + z)
end

local function save_project(arena, runs)
	local saved
	plan(arena, runs, true, function(_, reason, project)
		saved = assert(project, reason)
	end)
	t.wait("the project", function()
		return saved
	end)
	return saved, ("order:%d:s%d"):format(arena.fort.id, saved.number)
end

t.case("limits: only eight large orders wait their turn", function()
	local arena, replies = t.arena.new(), {}
	local function order(z)
		plan(arena, run_at(arena, z), true, function(_, reason)
			replies[z] = reason
		end)
	end
	for z = 1, 9 do
		order(z)
	end
	t.contains(replies[9], "8 large orders")
	t.wait("the eight", function()
		return #labour.projects.list(arena.fort) == 8
	end)
	order(10)
	t.wait("a later one", function()
		return replies[10]
	end)
	t.contains(replies[10], "Saved as")
end)

t.case("limits: white space in a project's runs is not saved", function()
	local arena = t.arena.new()
	local _, key = save_project(arena, " " .. run_at(arena, 1) .. ("\v"):rep(200000) .. run_at(arena, 2))
	t.equal(fortress.store.read(key, table.copy).cell_runs[1].runs, run_at(arena, 1) .. " " .. run_at(arena, 2))
end)

t.case("limits: a worker leaves what its record has no room for", function()
	local arena = t.arena.new()
	local record = arena:wake().record
	for i = 1, 5 do
		local book = ItemStack("default:book_written")
		book:get_meta():set_string("text", tostring(i):rep(40000))
		core.add_item(record.pos, book)
	end
	labour.dig.pick_up(record, record.pos, 2, function()
		return true
	end)
	t.equal(labour.workers(arena.fort)[1].load, 3)
	t.equal(arena:dropped("default:book_written"), 2)
end)

t.case("limits: a page does not remember former members", function()
	local arena = t.arena.new()
	local viewer = arena:admit("viewer").name
	fortress.pages.raise(arena.fort, { topic = "news", key = "", level = "note", from = "Brok", text = "News." })
	fortress.pages.see(viewer, "p0000001")
	assert(fortress.members.leave(viewer))
	fortress.pages.see(arena.name, "p0000001")
	t.equal(dump(fortress.pages.list(arena.fort)[1].seen), dump({ [arena.name] = true }))
end)

t.case_alone("wherever a release is stopped, storage holds the project or its plan, and never both", function()
	local arena, store, found, answer = t.arena.new(), fortress.store, {}, nil
	local project, key = save_project(arena, run_at(arena, 1) .. " " .. run_at(arena, 20))
	store.flush()
	local function look()
		-- A step can end only where a coroutine can pause.
		if coroutine.running() then
			local state = ("%d+%d"):format(#store.keys(key), #store.keys(("order:%d:o"):format(arena.fort.id)))
			found[#found + 1] = found[#found] ~= state and state or nil
		end
	end
	local pause = fortress.budget.pause
	t.replacing(fortress.budget, {
		pause = function()
			look()
			pause()
		end,
	}, function()
		labour.projects.release(arena.name, project:id(), function(_, reason)
			answer = reason
		end)
		t.wait("the release", function()
			return answer
		end)
		look()
	end)
	t.equal(answer, "Planned: 8 cells")
	t.equal(table.concat(found, " "), "1+0 0+1", "projects and plans")
end)

t.case_alone("limits: other mods keep their whole allowance of forceloads, and no more", function()
	local arena, granted = t.arena.new(), {}
	fortress.loader.hold(arena.home, 24)
	for i = 1, 17 do
		local pos = vector.new(-20000 + 16 * i, -20000, 0)
		granted[#granted + 1] = core.forceload_block(pos, true) and pos or nil
	end
	for _, pos in ipairs(granted) do
		core.forceload_free_block(pos, true)
	end
	t.equal(#granted, 16)
end)
