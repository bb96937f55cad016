---The one time budget that all recurring work shares: a share of the time that passes, with a cap for one step.
---
---Ticks are short plain functions, and may call the game. Coroutines are for long computations: they call
---`pause` often, and change the map and objects only through `call`, since the engine's callbacks expect its
---main thread.
local budget = {}
fortress.budget = budget

local get_us_time = core.get_us_time

budget.CPU_SHARE = fortress.setting("fortress_cpu_share", 0.1, 0.01, 1)
-- The rest of the share is left for what cannot be timed: the timing itself, and the engine's calls into Lua.
local TIMED_PART = 0.98
local CAP_US = fortress.setting("fortress_step_budget", 11, 0.5, 100) * 1000
-- A step that runs over is made up for in the next ones, but one long stall must not stop work for seconds.
local DEBT_LIMIT_US = 4 * CAP_US
-- Under this load, work that a player is waiting on may take a whole step's cap, free of charge.
local LIGHT_LOAD = 0.35
-- Load and strain are means over about this many steps.
local AVERAGED_STEPS = 16
-- LuaJIT cannot compile a reading of the clock. So while `pause` is called very often, it reads the clock only about
-- once in this many microseconds, and skips no more than this many calls between readings.
local CLOCK_INTERVAL_US, MAX_SKIPPED_PAUSES = 50, 7

---@class Coroutine
---@field thread thread
---@field wake number The server time until which it sleeps.
---@field share number Its part of the time when there is too little. Under 1, it is background work.
---@field phase string What its time is counted under.
---@field awaited boolean? A player is waiting for it to end.
---@field elastic boolean? It does more when there is time, so what it takes says nothing of the load.
---@field used number The time that it has had, over its share.
---@field done function?

---The microseconds that each phase has taken.
budget.stats = fortress.Stats.new()

---@type {run: fun(), interval: number, due: number, phase: string}[]
local ticks = {}
---@type Coroutine[]
local coroutines = {}
---@type Coroutine?
local running
local now = 0
-- The share is this many times as large while the fortresses run fast.
local scale = 1
-- This much time may still be spent. It is negative after a step has run over.
local credit = 0
-- The last step added this much to the credit.
local refill = 0
-- The work in hand began at `started`, and must stop at `deadline`.
local started, deadline = 0, 0
-- This is the `used` of the coroutine that ran last. One that has slept starts from here, so it cannot save time up.
local min_used = 0
-- This share of recent steps left foreground work undone.
local strain = 0
-- Recent steps have needed this share of the budget for foreground work that is not elastic.
local load = 0
-- The engine's other callbacks have used this much since the last step. It counts towards the next one's cap.
local used_between_steps = 0
-- This step has been given this much time free of charge.
local bonus = 0
local has_skipped_coroutines = false
---@type string? The phase that time is being counted under, while it is being counted.
local phase
local phase_started = 0
-- `pause` last read the clock at `last_reading`. It then chose to skip `skips` calls, of which `skips_left` remain.
local last_reading, skips, skips_left = 0, 0, 0

---Counts the time since the last call under the old phase.
---@param next_phase string?
local function switch_phase(next_phase)
	local time = get_us_time()
	if phase then
		budget.stats:add(phase, time - phase_started)
	end
	phase = next_phase
	phase_started = time
end

---Counts the calling coroutine's time under another phase from now on.
---@param name string
function budget.enter(name)
	if running and running.phase ~= name then
		running.phase = name
		switch_phase(name)
	end
end

---Seconds the server has run.
---@return number
function budget.now()
	return now
end

---@param factor number
function budget.set_scale(factor)
	scale = factor
end

---Whether a tick should leave the rest of its work for a later step.
---@param part number The part of this step's time that it may use up.
---@return boolean
function budget.spent(part)
	return get_us_time() >= started + (deadline - started) * part
end

---Whether most recent steps have ended with foreground work undone, so that anything optional is better left out.
---@return boolean
function budget.is_busy()
	return strain > 0.5
end

---@param interval number Seconds between calls; 0 for every step.
---@param run fun()
---@param its_phase string?
function budget.every(interval, run, its_phase)
	table.insert(ticks, { run = run, interval = interval, due = 0, phase = its_phase or "other" })
end

---Starts a coroutine. `done` gets its result, on the main thread.
---@param run function
---@param done function?
---@return Coroutine
function budget.spawn(run, done)
	local routine = { thread = coroutine.create(run), wake = 0, share = 1, phase = "other", used = 0, done = done }
	table.insert(coroutines, routine)
	return routine
end

---Ends a coroutine that is not the caller. Its `done` is never called.
---@param routine Coroutine
function budget.cancel(routine)
	table.remove(coroutines, table.indexof(coroutines, routine))
end

---Stops the calling coroutine until a later step if the budget is spent. It does nothing outside a coroutine.
function budget.pause()
	if not running then
		return
	end
	if skips_left > 0 then
		skips_left = skips_left - 1
		return
	end
	local time = get_us_time()
	if time >= deadline then
		coroutine.yield()
		return
	end
	if time - last_reading < CLOCK_INTERVAL_US then
		skips = math.min(2 * skips + 1, MAX_SKIPPED_PAUSES)
	else
		skips = math.floor(skips / 2)
	end
	skips_left = skips
	last_reading = time
end

---Suspends the calling coroutine until a later step.
---@param seconds number
function budget.sleep(seconds)
	assert(running, "only a coroutine can sleep")
	running.wake = now + math.max(seconds, 1e-6)
	coroutine.yield()
end

---Calls a function on the main thread, with nothing else run before or after it.
---@param run function
---@return any result
function budget.call(run, a, b, c)
	if running then
		return coroutine.yield(run, a, b, c)
	end
	return run(a, b, c)
end

---Runs a coroutine until it pauses, sleeps or ends, and makes the calls that it asks for meanwhile.
---@param routine Coroutine
local function resume(routine)
	local answer
	switch_phase(routine.phase)
	while true do
		-- What ran last says nothing of how far apart the next pauses are.
		skips, skips_left = 0, 0
		running = routine
		local ok, result, a, b, c = coroutine.resume(routine.thread, answer)
		running = nil
		if not ok then
			error(debug.traceback(routine.thread, tostring(result)), 0)
		end
		if coroutine.status(routine.thread) == "dead" then
			table.remove(coroutines, table.indexof(coroutines, routine))
			routine.wake = math.huge
			if routine.done then
				routine.done(result)
			end
			return
		end
		if not result then
			return
		end
		answer = result(a, b, c)
	end
end

---Lengthens the work in hand to what is left of a step's cap, if the server has little else to do.
local function burst()
	local latest = started + CAP_US - used_between_steps
	if load < LIGHT_LOAD and latest > deadline then
		bonus = bonus + latest - deadline
		deadline = latest
	end
end

---@param allowed_us number
---@param first_phase string
local function begin_work(allowed_us, first_phase)
	switch_phase(first_phase)
	started = phase_started
	bonus = 0
	deadline = started + math.min(allowed_us, CAP_US - used_between_steps)
end

---@return number took_us
local function end_work()
	switch_phase(nil)
	local took = phase_started - started
	local free = math.max(0, math.min(bonus, phase_started - (deadline - bonus)))
	credit = math.max(credit - (took - free), -DEBT_LIMIT_US)
	return took
end

---Gives a coroutine what is left of the budget now, for work that someone is waiting on.
---@param routine Coroutine
function budget.hurry(routine)
	routine.wake = now
	burst()
	if not budget.spent(1) then
		resume(routine)
	end
end

---Wraps an engine callback so that its time comes out of the next step's budget.
---@param callback function
---@param its_phase string
---@return function
function budget.charged(callback, its_phase)
	return function(...)
		if phase then
			return callback(...)
		end
		begin_work(credit + refill, its_phase)
		local result = callback(...)
		used_between_steps = used_between_steps + end_work()
		return result
	end
end

---The coroutine that is awake and has had the least of its share.
---@return Coroutine?
local function next_coroutine()
	local first
	for _, routine in ipairs(coroutines) do
		routine.used = math.max(routine.used, min_used)
		if routine.wake <= now and (not first or routine.used < first.used) then
			first = routine
		end
	end
	return first
end

---Gives the rest of the step to the coroutines that are most owed it. Each runs for as long as it can, since after
---the wait between steps the processor's caches are cold, and starting a coroutine costs more than carrying on.
---@return number background_us
local function run_coroutines()
	local background_us = 0
	repeat
		local routine = next_coroutine()
		if not routine then
			break
		end
		if routine.awaited then
			burst()
		end
		local start = get_us_time()
		resume(routine)
		local took = get_us_time() - start
		min_used = routine.used
		routine.used = routine.used + took / routine.share
		if routine.share < 1 or routine.awaited or routine.elastic then
			background_us = background_us + took
		end
	until budget.spent(1)
	return background_us
end

local function run_ticks()
	for _, tick in ipairs(ticks) do
		if now >= tick.due then
			tick.due = now + tick.interval
			switch_phase(tick.phase)
			tick.run()
		end
	end
end

---@return boolean
local function has_foreground_left()
	for _, routine in ipairs(coroutines) do
		if routine.wake <= now and routine.share >= 1 then
			return true
		end
	end
	return false
end

core.register_globalstep(function(dtime)
	now = now + dtime
	refill = math.min(TIMED_PART * budget.CPU_SHARE * scale * dtime * 1e6, CAP_US)
	credit = math.min(credit + refill, CAP_US)
	budget.stats:advance(now)
	begin_work(credit, "other")
	run_ticks()
	-- With no time left coroutines sit a step out, but never two, so that nothing starves.
	has_skipped_coroutines = not has_skipped_coroutines and budget.spent(1)
	local background_us = 0
	if not has_skipped_coroutines then
		background_us = run_coroutines()
	end
	local foreground_us = end_work() - background_us
	used_between_steps = 0
	load = load + (math.min(foreground_us / math.max(refill, 1), 2) - load) / AVERAGED_STEPS
	local step_strain = 0
	if has_foreground_left() then
		step_strain = 1
	end
	strain = strain + (step_strain - strain) / AVERAGED_STEPS
end)
