---The one time budget that all recurring work shares in each server step.
---
---Ticks are short plain functions, and may call the game. Tasks are coroutines for long sums: they call
---`pause` often, and change the map and objects only through `call`, since the engine's callbacks expect its
---main thread.
local budget = {}
fortress.budget = budget

local STEP_US = fortress.setting("fortress_step_budget", 2.2, 0.5, 100) * 1000
-- What cannot be paused is not begun with less than this left, as it may take as long.
local RESERVE_US = math.min(900, STEP_US / 3)
-- Under this load, work that a player is waiting on may take this many budgets at once.
local LIGHT_LOAD, BURST = 0.35, 6
-- Load and strain are means over about this many steps.
local MEMORY = 16

---@class Task
---@field thread thread
---@field wake number
---@field share number Its part of the time when there is too little. Under 1, it is background work.
---@field awaited boolean? A player is waiting for it to end.
---@field elastic boolean? It does more when there is time, so what it takes says nothing of the load.
---@field used number The time that it has had, over its share.
---@field done function?

---@type {run: fun(), interval: number, due: number}[]
local ticks = {}
---@type Task[]
local tasks = {}
---@type Task?
local running
local now, deadline = 0, 0
-- The `used` of the task that ran last. One that has slept starts from here, so it cannot save time up.
local frontier = 0
-- Whether this step has left foreground work undone, and the share of recent steps that did.
local busy, strain = false, 0
-- The share of the budget that recent steps have needed for foreground work that is not elastic.
local load, burst_used = 0, false
-- What the engine's other callbacks have used of the coming step's budget, and whether time is being counted.
local charged, counting = 0, false
local skipped = false
-- What the last step's ticks took, which the next step's will too.
local ticks_us = 0

---Seconds the server has run.
---@return number
function budget.now()
	return now
end

---Whether a tick should leave the rest of its work for a later step.
---@return boolean
function budget.spent()
	return core.get_us_time() >= deadline
end

---Whether most recent steps have ended with foreground work undone, so that anything optional is better left out.
---@return boolean
function budget.is_busy()
	return strain > 0.5
end

---@param interval number Seconds between calls; 0 for every step.
---@param run fun()
function budget.every(interval, run)
	ticks[#ticks + 1] = { run = run, interval = interval, due = 0 }
end

---Starts a task. `done` gets its result, on the main thread.
---@param run function
---@param done function?
---@return Task
function budget.spawn(run, done)
	tasks[#tasks + 1] = { thread = coroutine.create(run), wake = 0, share = 1, used = 0, done = done }
	return tasks[#tasks]
end

---Stops the task until a later step if the budget is spent. Does nothing outside a task.
function budget.pause()
	if running and core.get_us_time() >= deadline then
		coroutine.yield()
	end
end

---Suspends the calling task until a later step.
---@param seconds number
function budget.sleep(seconds)
	assert(running, "only a task can sleep").wake = now + math.max(seconds, 1e-6)
	coroutine.yield()
end

---Like `pause`, before something long that cannot be paused.
function budget.reserve()
	while running and core.get_us_time() + RESERVE_US >= deadline do
		busy = busy or running.share >= 1
		budget.sleep(0)
	end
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

---Lengthens this step's budget, once, if the server has little else to do.
local function burst()
	deadline, burst_used = deadline + (load < LIGHT_LOAD and not burst_used and (BURST - 1) * STEP_US or 0), true
end

---Gives a task what is left of the budget now, for work that someone is waiting on.
---@param task Task
function budget.hurry(task)
	task.wake = now
	burst()
	if not budget.spent() then
		resume(task)
	end
end

---Wraps an engine callback so that its time comes out of the next step's budget.
---@param callback function
---@return function
function budget.charged(callback)
	return function(...)
		if counting then
			return callback(...)
		end
		local start = core.get_us_time()
		counting, deadline = true, start + STEP_US - charged - ticks_us
		local result = callback(...)
		counting, charged = false, charged + core.get_us_time() - start
		return result
	end
end

---Gives the rest of the step to whichever tasks are most owed it. Each runs for as long as it can, since after
---the wait between steps the processor's caches are cold, and starting a task costs more than carrying on.
---@return number background_us
local function run_tasks()
	local background_us = 0
	repeat
		local first
		for _, task in ipairs(tasks) do
			task.used = math.max(task.used, frontier)
			if task.wake <= now and (not first or task.used < first.used) then
				first = task
			end
		end
		if not first then
			break
		elseif first.awaited then
			burst()
		end
		local start = core.get_us_time()
		resume(first)
		local took = core.get_us_time() - start
		frontier, first.used = first.used, first.used + took / first.share
		background_us = background_us + ((first.share < 1 or first.awaited or first.elastic) and took or 0)
	until budget.spent()
	for _, task in ipairs(tasks) do
		busy = busy or (task.wake <= now and task.share >= 1)
	end
	return background_us
end

core.register_globalstep(function(dtime)
	local start = core.get_us_time()
	now, busy, burst_used = now + dtime, false, false
	counting, deadline, charged = true, start + STEP_US - math.min(charged, STEP_US), 0
	for _, tick in ipairs(ticks) do
		if now >= tick.due then
			tick.due = now + tick.interval
			tick.run()
		end
	end
	ticks_us = core.get_us_time() - start
	-- With no time left tasks sit a step out, but never two, so that nothing starves.
	skipped = not skipped and budget.spent()
	local background_us = skipped and 0 or run_tasks()
	load = load + ((core.get_us_time() - start - background_us) / STEP_US - load) / MEMORY
	burst_used = false
	strain, counting = strain + (((busy or skipped) and 1 or 0) - strain) / MEMORY, false
end)
