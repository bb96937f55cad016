-- Work with inputs, outputs, steps and dependencies, as a mod would register it.
local t = ...

local BRICK, COAL, IRON, STEEL = "default:stonebrick", "default:coal_lump", "default:iron_lump", "default:steel_ingot"

-- What has been done in each fortress, in order.
local diaries = {}

local function note(fort, text)
	diaries[fort] = diaries[fort] or {}
	table.insert(diaries[fort], text)
end

local function list_cells(marked)
	return labour.matching_cells(marked, function(node)
		return node.solid
	end)
end

local function register(name, work)
	work.is_done = function(cell)
		return cell.done
	end
	work.perform = function(cell, act)
		note(act.fort, ("%s %d"):format(name, cell.pos.x - act.fort.home.x))
	end
	labour.register_work("test:" .. name, work)
	labour.register_tool({
		id = "test:" .. name,
		title = name,
		family = "Build",
		help = "",
		work = "test:" .. name,
		cells = list_cells,
	})
end

register("smelt", { inputs = { [IRON] = 2, [COAL] = 1 }, outputs = { [STEEL] = 1 } })
register("forge", { inputs = { [STEEL] = 3 } })
register("quench", {
	inputs = { [COAL] = 1 },
	steps = function(cell)
		local function step(distance)
			return {
				pos = cell.pos:offset(0, 0, distance),
				activity = "Drawing water",
				finish = function(worker)
					note(worker.fort, ("step %d with %d"):format(distance, worker.record.items[COAL]))
				end,
			}
		end
		return { step(12), step(-12) }
	end,
})
register("stack", {
	after = function(cell)
		return { cell.pos:offset(1, 0, 0) }
	end,
})

local function stock(arena, ...)
	for _, item in ipairs({ ... }) do
		arena:chest():add_item("main", item)
	end
end

local function new_arena(build)
	local arena = t.arena.new(build)
	arena:chest():set_list("main", {})
	return arena
end

local function totals(arena)
	return ("%d iron, %d coal, %d steel"):format(arena:total(IRON), arena:total(COAL), arena:total(STEEL))
end

t.case("jobs: scarce inputs are reserved whole, so that workers do not each hold a part", function()
	local arena = new_arena()
	stock(arena, IRON .. " 5", COAL .. " 9")
	local plan = arena:order("test:smelt", 8, -1, -3, 8, 3)
	local entry = arena:wait_for(plan, "Blocked")
	t.equal(entry.done .. " " .. entry.reason, "2 Waiting for 9 Iron Lump")
	arena:settle()
	t.equal(totals(arena), "1 iron, 7 coal, 2 steel")
	t.equal(arena:carried(IRON) + arena:carried(STEEL), 0, "what idle workers hold")
	stock(arena, IRON .. " 9")
	arena:wait_for(plan, "Done")
	t.equal(totals(arena), "0 iron, 2 coal, 7 steel")
end)

t.case("jobs: one plan's outputs are another's inputs, whichever was ordered first", function()
	local arena = new_arena()
	stock(arena, IRON .. " 12", COAL .. " 6")
	local forge = arena:order("test:forge", -9, -1, 0, -9, 1)
	arena:order("test:smelt", 8, -1, 0, 8, 5)
	arena:wait_for(forge, "Done")
	t.equal(totals(arena), "0 iron, 0 coal, 0 steel")
	t.equal(#diaries[arena.fort], 8)
end)

t.case("jobs: a worker fetches the inputs, goes through the steps, and then does the work", function()
	local arena = new_arena()
	stock(arena, COAL)
	arena:wait_for(arena:order("test:quench", 8, -1, 0, 8, 0), "Done")
	t.equal(table.concat(diaries[arena.fort], "; "), "step 12 with 1; step -12 with 1; quench 8")
	t.equal(arena:total(COAL), 0)
end)

t.case("jobs: one that is cancelled between its steps uses nothing up", function()
	local arena = new_arena()
	stock(arena, COAL)
	local plan = arena:order("test:quench", 8, -1, 0, 8, 0)
	arena:wait("the first step", function()
		return diaries[arena.fort]
	end)
	assert(labour.cancel(arena.name, plan:id()))
	arena:settle()
	t.equal(#diaries[arena.fort] .. " " .. arena:stocked(COAL), "1 1")
	t.equal(arena.board.reservations:count(COAL), 0)
end)

t.case("jobs: a step that cannot be reached blocks the job, and says so", function()
	local arena = new_arena(function(arena)
		arena:fill(2, -20, 6, 14, -1, 18, "air")
	end)
	stock(arena, COAL)
	local entry = arena:wait_for(arena:order("test:quench", 8, -1, 0, 8, 0), "Blocked")
	t.equal(entry.reason, "A place that it needs cannot be reached")
	t.equal(arena:total(COAL), 1)
end)

t.case("jobs: each waits for those that it comes after", function()
	local arena = new_arena()
	arena:wait_for(arena:order("test:stack", 4, -1, 0, 8, 0), "Done")
	t.equal(table.concat(diaries[arena.fort], "; "), "stack 8; stack 7; stack 6; stack 5; stack 4")
end)

t.case("jobs: inputs and outputs are checked when the work is registered", function()
	for _, items in ipairs({ { BRICK }, { [BRICK] = 0 }, { [BRICK] = 1.5 }, { [BRICK .. " 2"] = 1 } }) do
		local ok, problem = pcall(register, "wrong", { outputs = items })
		t.equal(ok, false)
		t.contains(problem, "outputs are counts from 1 to 999")
	end
end)
