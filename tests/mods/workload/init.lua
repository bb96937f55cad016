workload = {}

local OURS = table.key_value_swap(("fortress labour overseer rooms miasma traffic devices defence officers"):split(" "))
local LIFE = assert(loadfile(core.get_modpath("workload") .. "/life.lua"))
local PLOT, RINGS = 13, 4
local MATERIAL = "default:stonebrick"

local BUDGET_US = 2200

-- Each step's milliseconds: the modpack's, and those of a loop that only watches the clock.
local samples = { cost = {}, control = {} }
local spent, busy, jobs, started = 0, 0, 0, 0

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

-- Whatever this takes beyond the budget is the machine's doing.
local function time_control()
	local start = core.get_us_time()
	local now
	repeat
		now = core.get_us_time()
	until now - start >= BUDGET_US
	return now - start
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
		function work.perform(...)
			local problem = perform(...)
			jobs = jobs + (problem and 0 or 1)
			return problem
		end
	end
end

function workload.start(name, workers)
	local fort = fortress.of(name)
	local board, plots, next_plot = labour.board(fort), list_plots(fort.home), 1
	equip(fort, workers)
	LIFE(fort)
	count_jobs()
	for _, list in ipairs({ "globalsteps", "on_modchannel_message", "on_mapblocks_changed" }) do
		time_callbacks(core["registered_" .. list])
	end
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
	core.register_globalstep(function()
		table.insert(samples.cost, spent / 1000)
		table.insert(samples.control, time_control() / 1000)
		spent = 0
		for _, worker in ipairs(board.workers) do
			busy = busy + ((worker.errand or worker.post) and 1 or 0)
		end
	end)
end

-- The figures since the last call.
function workload.report()
	local now, count = core.get_us_time(), #samples.cost
	local figures = { steps = count, busy = busy / count, jobs_per_minute = jobs * 60e6 / (now - started) }
	for name, steps in pairs(samples) do
		table.sort(steps)
		figures[name] =
			{ median = steps[math.ceil(count / 2)], p99 = steps[math.ceil(count * 0.99)], most = steps[count] }
		samples[name] = {}
	end
	busy, jobs, started = 0, 0, now
	return figures
end
