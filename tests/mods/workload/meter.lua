-- Times the modpack from outside, so that the figures owe nothing to its own budget, and counts what workers do.
local meter = {}
workload.meter = meter

-- The milliseconds that the modpack took in each step, and the microseconds that it has taken in this one.
local step_costs, spent_us = {}, 0
local started_us = 0
local is_timing = false
local watched = {}
-- Jobs by fortress.
local jobs = {}
-- For each topic, how often each of its states was seen.
local tallies = {}

---Calls a function of the modpack, and counts the time as the modpack's.
function meter.time(callback, ...)
	-- Each call is counted once, though the engine may call the modpack again from within it.
	if is_timing then
		return callback(...)
	end
	is_timing = true
	local start = core.get_us_time()
	local result = callback(...)
	spent_us = spent_us + core.get_us_time() - start
	is_timing = false
	return result
end

function meter.count(topic, state)
	tallies[topic] = tallies[topic] or {}
	tallies[topic][state] = (tallies[topic][state] or 0) + 1
end

local function parent_folder(mod)
	return (core.get_modpath(mod) or ""):match("^(.*)[/\\]")
end

local function time_callbacks(callbacks)
	for i, callback in ipairs(callbacks) do
		local origin = core.callback_origins[callback]
		if parent_folder(origin.mod) == parent_folder("fortress") then
			callbacks[i] = function(...)
				return meter.time(callback, ...)
			end
			core.callback_origins[callbacks[i]] = origin
		end
	end
end

local function end_step()
	table.insert(step_costs, spent_us / 1000)
	spent_us = 0
end

local function sample_activities()
	for _, fort in ipairs(watched) do
		for _, worker in ipairs(labour.workers(fort)) do
			meter.count("workers", fortress.plain_text(worker.activity))
		end
		for _, plan in ipairs(labour.plans(fort)) do
			if plan.state == "Blocked" then
				meter.count("plans", (fortress.plain_text(plan.reason or ""):gsub("%d+", "N")))
			elseif plan.state ~= "Done" then
				meter.count("plans", "Not blocked")
			end
		end
	end
	core.after(1, sample_activities)
end

---Starts timing the modpack. Other tests load this mod too, and are left alone.
function meter.start()
	for _, list in ipairs({ "globalsteps", "on_modchannel_message", "on_mapblocks_changed" }) do
		time_callbacks(core["registered_" .. list])
	end
	core.register_globalstep(end_step)
	sample_activities()
	meter.reset()
end

function meter.watch(fort)
	table.insert(watched, fort)
end

function meter.reset()
	step_costs, jobs, tallies, started_us = {}, {}, {}, core.get_us_time()
end

---The percentage of their time that a fortress's workers have waited for the scheduler, if the modpack says.
local function waiting_percent(fort)
	local text = workload.stats(fort.owner) or ""
	return tonumber(text:match("waited[^%d]*([%d.]+)%%"))
end

---The figures since the last reset.
function meter.report()
	local seconds, total_ms = (core.get_us_time() - started_us) / 1e6, 0
	table.sort(step_costs)
	for _, cost in ipairs(step_costs) do
		total_ms = total_ms + cost
	end
	local fortresses = {}
	for i, fort in ipairs(watched) do
		fortresses[i] = {
			owner = fort.owner,
			home = fort.home,
			jobs_per_minute = (jobs[fort] or 0) * 60 / seconds,
			waiting_percent = waiting_percent(fort),
		}
	end
	return {
		core_percent = total_ms / seconds / 10,
		steps = #step_costs,
		step_median = step_costs[math.ceil(#step_costs / 2)],
		step_p99 = step_costs[math.ceil(#step_costs * 0.99)],
		step_most = step_costs[#step_costs],
		fortresses = fortresses,
		tallies = tallies,
	}
end

-- Some tests run without the modpack.
if core.global_exists("labour") then
	labour.register_on("stroke", function(worker)
		jobs[worker.fort] = (jobs[worker.fort] or 0) + 1
	end)
end
