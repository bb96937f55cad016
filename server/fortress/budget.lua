---The one time budget that all recurring work shares: a share of the time that passes, with a cap for one step.
---
---Ticks are short plain functions, and may call the game. Tasks are coroutines for long sums: they call
---`pause` often, and change the map and objects only through `call`, since the engine's callbacks expect its
---main thread.
local budget = {}
fortress.budget = budget

local get_us_time = core.get_us_time

budget.CPU_SHARE = fortress.setting("fortress_cpu_share", 0.1, 0.01, 1)
local CAP_US = fortress.setting("fortress_step_budget", 11, 0.5, 100) * 1000
-- A step that runs over is made up for in the next ones, but one long stall must not stop work for seconds.
local DEBT_LIMIT_US = 4 * CAP_US
-- Under this load, work that a player is waiting on may take a whole step's cap, free of charge.
local LIGHT_LOAD = 0.35
-- Load and strain are means over about this many steps.
local MEMORY = 16

---@class Task
---@field thread thread
---@field wake number
---@field share number Its part of the time when there is too little. Under 1, it is background work.
---@field phase string What its time is counted under.
---@field awaited boolean? A player is waiting for it to end.
---@field elastic boolean? It does more when there is time, so what it takes says nothing of the load.
---@field used number The time that it has had, over its share.
---@field done function?

---Microseconds by phase.
budget.stats = fortress.Stats.new()

---@type {run: fun(), interval: number, due: number, phase: string}[]
local ticks = {}
---@type Task[]
local tasks = {}
---@type Task?
local running
local now = 0
-- The time that may still be spent, which is negative after a step has run over, and what the last step added to it.
local credit, refill = 0, 0
-- When the work in hand began, and when it must stop.
local started, deadline = 0, 0
-- The `used` of the task that ran last. One that has slept starts from here, so it cannot save time up.
local frontier = 0
-- The share of recent steps that left foreground work undone.
local strain = 0
-- The share of the budget that recent steps have needed for foreground work that is not elastic.
local load = 0
-- What the engine's other callbacks have used since the last step. It counts towards the next one's cap.
local used_between_steps = 0
-- The time that this step has been given free of charge.
local bonus = 0
local has_skipped_tasks = false
---@type string? The phase that time is being counted under, while it is being counted.
local phase
local phase_started = 0

---Counts the time since the last call under the old phase.
---@param next_phase string?
local function switch_phase(next_phase)
	local time = get_us_time()
	if phase then
		budget.stats:add(phase, time - phase_started)
	end
	phase, phase_started = next_phase, time
end

---Counts the calling task's time under another phase from now on.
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
	ticks[#ticks + 1] = { run = run, interval = interval, due = 0, phase = its_phase or "other" }
end

---Starts a task. `done` gets its result, on the main thread.
---@param run function
---@param done function?
---@return Task
function budget.spawn(run, done)
	tasks[#tasks + 1] = { thread = coroutine.create(run), wake = 0, share = 1, phase = "other", used = 0, done = done }
	return tasks[#tasks]
end

---Stops the task until a later step if the budget is spent. Does nothing outside a task.
function budget.pause()
	if running and get_us_time() >= deadline then
		coroutine.yield()
	end
end

---Suspends the calling task until a later step.
---@param seconds number
function budget.sleep(seconds)
	assert(running, "only a task can sleep").wake = now + math.max(seconds, 1e-6)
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

---@param task Task
local function resume(task)
	local answer
	switch_phase(task.phase)
	while true do
		running = task
		local ok, result, a, b, c = coroutine.resume(task.thread, answer)
		running = nil
		if not ok then
			error(debug.traceback(task.thread, tostring(result)), 0)
		elseif coroutine.status(task.thread) == "dead" then
			table.remove(tasks, table.indexof(tasks, task))
			task.wake = math.huge
			return task.done and task.done(result)
		elseif not result then
			return
		end
		answer = result(a, b, c)
	end
end

---Lengthens the work in hand to what is left of a step's cap, if the server has little else to do.
local function burst()
	local latest = started + CAP_US - used_between_steps
	if load < LIGHT_LOAD and latest > deadline then
		bonus, deadline = bonus + latest - deadline, latest
	end
end

---@param allowed_us number
---@param first_phase string
local function begin_work(allowed_us, first_phase)
	switch_phase(first_phase)
	started, bonus = phase_started, 0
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

---Gives a task what is left of the budget now, for work that someone is waiting on.
---@param task Task
function budget.hurry(task)
	task.wake = now
	burst()
	if not budget.spent(1) then
		resume(task)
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

---The waking task that has had the least of its share.
---@return Task?
local function most_owed()
	local first
	for _, task in ipairs(tasks) do
		task.used = math.max(task.used, frontier)
		if task.wake <= now and (not first or task.used < first.used) then
			first = task
		end
	end
	return first
end

---Gives the rest of the step to whichever tasks are most owed it. Each runs for as long as it can, since after
---the wait between steps the processor's caches are cold, and starting a task costs more than carrying on.
---@return number background_us
local function run_tasks()
	local background_us = 0
	repeat
		local task = most_owed()
		if not task then
			break
		elseif task.awaited then
			burst()
		end
		local start = get_us_time()
		resume(task)
		local took = get_us_time() - start
		frontier, task.used = task.used, task.used + took / task.share
		if task.share < 1 or task.awaited or task.elastic then
			background_us = background_us + took
		end
	until budget.spent(1)
	return background_us
end

---@return boolean
local function has_foreground_left()
	for _, task in ipairs(tasks) do
		if task.wake <= now and task.share >= 1 then
			return true
		end
	end
	return false
end

core.register_globalstep(function(dtime)
	now, refill = now + dtime, math.min(budget.CPU_SHARE * dtime * 1e6, CAP_US)
	credit = math.min(credit + refill, CAP_US)
	budget.stats:advance(now)
	begin_work(credit, "other")
	for _, tick in ipairs(ticks) do
		if now >= tick.due then
			tick.due = now + tick.interval
			switch_phase(tick.phase)
			tick.run()
		end
	end
	-- With no time left tasks sit a step out, but never two, so that nothing starves.
	has_skipped_tasks = not has_skipped_tasks and budget.spent(1)
	local background_us = has_skipped_tasks and 0 or run_tasks()
	local foreground_us = end_work() - background_us
	used_between_steps = 0
	load = load + (math.min(foreground_us / math.max(refill, 1), 2) - load) / MEMORY
	strain = strain + ((has_foreground_left() and 1 or 0) - strain) / MEMORY
end)
