-- This must also run on the modpack that the benchmark takes as its peer, so it uses only labour's public API.
-- Setting the scene takes some of `fortress`'s own functions, which both have: `embark`, `stock.add`, `sight.discover`.
workload = {}

local path = core.get_modpath("workload")
dofile(path .. "/meter.lua")
dofile(path .. "/site.lua")
dofile(path .. "/planner.lua")
dofile(path .. "/life.lua")

-- Far enough from the first player's fortress that the two share no land.
local OTHERS_START = vector.new(2000, 8, 2000)
local OTHERS_IN_A_ROW = 8

local function ignore() end

---Says `/fortress text` as a player, and returns whether it was obeyed and the answer.
function workload.command(name, text)
	return core.registered_chatcommands.fortress.func(name, text)
end

---What `/fortress stats` tells a player, or nil if the modpack has no such command.
function workload.stats(name)
	local ok, text = workload.command(name, "stats")
	return ok and fortress.plain_text(text) or nil
end

---Founds fortresses `other1`, `other2` and so on for players who never join, and counts them in `workload.founded`.
---One is founded at a time, so that each run gives them the same sites.
function workload.found_others(count, spacing)
	workload.founded = 0
	local function found_next()
		local name = "other" .. (workload.founded + 1)
		local row, column = math.floor(workload.founded / OTHERS_IN_A_ROW), workload.founded % OTHERS_IN_A_ROW
		core.get_auth_handler().create_auth(name, "")
		fortress.embark(name, OTHERS_START:offset(column * spacing, 0, row * spacing), {
			wanted = function()
				return true
			end,
			progress = ignore,
			founded = ignore,
			done = function(fort, problem)
				assert(fort, problem)
				workload.founded = workload.founded + 1
				if workload.founded < count then
					core.after(0, found_next)
				end
			end,
		})
	end
	found_next()
end

---Leaves a player's fortress with one order that nobody can reach.
function workload.abandon(name)
	local pos = vector.offset(fortress.of(name).home, 5, -30, 5)
	labour.order(name, { tool = "detail", a = pos, b = pos }, assert)
end

---Whether every plan of every fortress is blocked.
function workload.are_all_blocked()
	for _, fort in ipairs(fortress.all) do
		for _, plan in ipairs(labour.plans(fort)) do
			if plan.state ~= "Blocked" then
				return false
			end
		end
	end
	return true
end

local function recruit(fort, workers)
	core.settings:set_bool("needs_free_recruits", true)
	while #fort.workers < workers do
		assert(labour.recruit(fort.owner))
		fort.workers[#fort.workers].tools = fortress.game.first_tools()
	end
end

---Gives a player's fortress that many workers, and keeps them busy. `workload.started` counts those under way.
workload.started = 0
function workload.start(name, workers)
	local fort = fortress.of(name)
	workload.site.find_plots(fort, workers, function(plots)
		recruit(fort, workers)
		workload.site.add_chests(fort, plots)
		workload.add_life(fort)
		workload.meter.watch(fort)
		workload.planner.start(fort, plots)
		workload.started = workload.started + 1
	end)
end
