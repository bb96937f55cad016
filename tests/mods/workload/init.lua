workload = {}

local OURS = table.key_value_swap(("fortress labour overseer rooms miasma traffic devices defence officers"):split(" "))
local LIFE = assert(loadfile(core.get_modpath("workload") .. "/life.lua"))
local PLOT, RINGS = 13, 4
local MATERIAL = "default:stonebrick"

-- The milliseconds that the modpack took in each step.
local costs = {}
local spent, started = 0, 0
-- For each fortress that is kept busy: its jobs, and the steps in which a worker lived or waited for the scheduler.
local tallies = {}

-- Wraps each of the modpack's callbacks in a list, so that the timing owes nothing to its own budget.
local function time_callbacks(callbacks)
	for i, callback in ipairs(callbacks) do
		local origin = core.callback_origins[callback]
		if OURS[origin.mod] then
			callbacks[i] = function(...)
				local start = core.get_us_time()
				local result = callback(...)
				spent = spent + core.get_us_time() - start
				return result
			end
			core.callback_origins[callbacks[i]] = origin
		end
	end
end

-- Square plots around home, nearest first.
local function list_plots(home)
	local plots = {}
	for x = -RINGS, RINGS do
		for z = -RINGS, RINGS do
			plots[#plots + 1] = (x ~= 0 or z ~= 0) and home:offset(x * PLOT, 0, z * PLOT) or nil
		end
	end
	table.sort(plots, function(a, b)
		return a:distance(home) + a.x / 1e6 + a.z / 1e9 < b:distance(home) + b.x / 1e6 + b.z / 1e9
	end)
	return plots
end

-- Quarries, paved yards with a wall, and rooms underground, in turn.
local function order_plot(name, plot, number)
	local function order(tool, y, half_width, half_depth)
		local a, b = plot:offset(-half_width, y, -half_depth), plot:offset(half_width, y, half_depth)
		labour.order(name, { tool = tool, a = a, b = b, node = MATERIAL, way_in = y < -3 }, function() end)
	end
	order("chop", 1, 6, 6)
	if number % 3 == 1 then
		for y = 1, -3, -2 do
			order("dig", y, 4, 4)
		end
	elseif number % 3 == 2 then
		order("dig", 0, 4, 4)
		order("floor", 0, 4, 4)
		order("wall", 0, 4, 0)
		order("wall", 1, 4, 0)
	else
		order("dig", -5, 5, 5)
	end
end

local function equip(fort, workers)
	while #fort.workers < workers do
		assert(labour.recruit(fort.owner))
		fort.workers[#fort.workers].tools = fortress.game.first_tools()
	end
	for dx = -2, 2 do
		local pos = fort.home:offset(dx, 1, 4)
		core.set_node(pos, { name = "default:chest" })
		for _ = 1, 4 do
			core.get_meta(pos):get_inventory():add_item("main", MATERIAL .. " 99")
		end
		assert(not fortress.stock.add(fort, pos, fort.owner))
	end
end

local function count_jobs()
	for _, work in pairs(labour.works) do
		local perform = work.perform
		function work.perform(cell, act)
			local problem, tally = perform(cell, act), tallies[act.fort]
			if tally and not problem then
				tally.jobs = tally.jobs + 1
			end
			return problem
		end
	end
end

local function sample()
	table.insert(costs, spent / 1000)
	spent = 0
	for fort, tally in pairs(tallies) do
		for _, worker in ipairs(labour.board(fort).workers) do
			local errand = worker.errand
			local is_waiting = errand and errand.ready and not errand.next_try or not errand and worker.restless
			tally.lived, tally.waited = tally.lived + 1, tally.waited + (is_waiting and 1 or 0)
		end
	end
end

local function start_measuring()
	count_jobs()
	for _, list in ipairs({ "globalsteps", "on_modchannel_message", "on_mapblocks_changed" }) do
		time_callbacks(core["registered_" .. list])
	end
	core.register_globalstep(sample)
end

-- Founds fortresses far apart on generated land, for players who never join. `then_do` is called with each.
function workload.found(prefix, count, row, then_do)
	workload.founding = count
	for i = 1, count do
		local name = prefix .. i
		core.get_auth_handler().create_auth(name, "")
		fortress.embark(name, vector.new(400 * (i % 10), 8, row + 400 * math.floor(i / 10)), {
			wanted = function()
				return true
			end,
			progress = function() end,
			founded = function() end,
			done = function(fort, problem)
				then_do(assert(fort, problem))
				workload.founding = workload.founding - 1
			end,
		})
	end
end

-- Leaves a fortress with one order that nobody can reach.
function workload.abandon(fort)
	local pos = fort.home:offset(5, -30, 5)
	labour.order(fort.owner, { tool = "detail", a = pos, b = pos }, assert)
end

function workload.start(name, workers)
	local fort = fortress.of(name)
	local board, plots, next_plot = labour.board(fort), list_plots(fort.home), 1
	equip(fort, workers)
	LIFE(fort)
	if not next(tallies) then
		start_measuring()
	end
	tallies[fort] = { jobs = 0, lived = 0, waited = 0 }
	local function top_up()
		local doable = 0
		for _, plan in ipairs(board.plans) do
			doable = doable + (plan.reviewed and plan.tally.doable or #plan.cells)
		end
		if doable < 8 * workers and plots[next_plot] then
			order_plot(name, plots[next_plot], next_plot)
			next_plot = next_plot + 1
		end
		core.after(1, top_up)
	end
	top_up()
end

-- The figures since the last call.
function workload.report()
	local now, total = core.get_us_time(), 0
	table.sort(costs)
	for _, cost in ipairs(costs) do
		total = total + cost
	end
	local figures = {
		steps = #costs,
		share = total * 1000 / (now - started),
		cost = { median = costs[math.ceil(#costs / 2)], p99 = costs[math.ceil(#costs * 0.99)], most = costs[#costs] },
		jobs_per_minute = 0,
		fortresses = {},
	}
	for _, fort in ipairs(fortress.all) do
		local tally = tallies[fort]
		if tally then
			local rate = tally.jobs * 60e6 / (now - started)
			table.insert(
				figures.fortresses,
				{ jobs_per_minute = rate, waiting = tally.waited / math.max(1, tally.lived) }
			)
			figures.jobs_per_minute, tallies[fort] = figures.jobs_per_minute + rate, { jobs = 0, lived = 0, waited = 0 }
		end
	end
	costs, started = {}, now
	return figures
end
