---The one time budget that all recurring work shares in each server step.
---
---Ticks are short plain functions, and may call the game. Tasks are coroutines for long sums: they call
---`pause` often, and change the map and objects only through `call`, since the engine's callbacks expect its
---main thread.
local budget = {}
fortress.budget = budget

local STEP_US = fortress.setting("fortress_step_budget", 2.8, 0.5, 100) * 1000
local SLICE_US = 100
-- What cannot be paused is not begun with less than this left, as it may take as long.
local RESERVE_US = math.min(600, STEP_US / 4)
-- Under this load, work that a player is waiting on may take this many budgets at once.
local LIGHT_LOAD, BURST = 0.6, 6
-- However busy the others are, background tasks get this much of each step.
local BACKGROUND_US = STEP_US / 12

---@class Task
---@field thread thread
---@field wake number
---@field share number Its slices are this many times the usual length.
---@field background boolean? It mostly gets only the time that other tasks leave.
---@field done function?

---@type {run: fun(), interval: number, due: number}[]
local ticks = {}
---@type Task[]
local tasks = {}
---@type Task?
local running
local now, deadline, slice_end = 0, 0, 0
local next_task = { [true] = 1, [false] = 1 }
-- Whether this step has left foreground work undone, and the share of recent steps that did.
local busy, strain = false, 0
-- The share of the budget that recent steps have needed.
local load, burst_used = 0, false
-- What the engine's other callbacks have used of the coming step's budget, and whether time is being counted.
local charged, counting = 0, false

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
	tasks[#tasks + 1] = { thread = coroutine.create(run), wake = 0, share = 1, done = done }
	return tasks[#tasks]
end

---Lets other work go first if this task has had its share. Does nothing outside a task.
function budget.pause()
	if running and core.get_us_time() >= slice_end then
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
	budget.pause()
	while running and core.get_us_time() + RESERVE_US >= deadline do
		busy = busy or not running.background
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
local function run_slice(task)
	slice_end = math.min(core.get_us_time() + SLICE_US * task.share, deadline)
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

---Gives a task what is left of the budget now, for work that someone is waiting on.
---@param task Task
function budget.hurry(task)
	task.wake, deadline = now, deadline + (load < LIGHT_LOAD and not burst_used and (BURST - 1) * STEP_US or 0)
	burst_used = true
	while task.wake <= now and not budget.spent() do
		run_slice(task)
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
		counting, deadline = true, start + STEP_US - charged
		local result = callback(...)
		counting, charged = false, charged + core.get_us_time() - start
		return result
	end
end

---Takes the tasks of one kind in turn. One slice runs even when there is no time left, so that nothing starves.
---@param background boolean
---@param until_us number
---@return boolean finished
local function run_tasks(background, until_us)
	local passed = 0
	while passed < #tasks do
		local task = tasks[(next_task[background] - 1) % #tasks + 1]
		next_task[background], passed = next_task[background] % #tasks + 1, passed + 1
		if task.wake <= now and (task.background == true) == background then
			passed = 0
			run_slice(task)
			if core.get_us_time() >= until_us then
				return false
			end
		end
	end
	return true
end

core.register_globalstep(function(dtime)
	now = now + dtime
	local start = core.get_us_time()
	counting, deadline, charged, burst_used = true, start + STEP_US - math.min(charged, STEP_US), 0, false
	for _, tick in ipairs(ticks) do
		if now >= tick.due then
			tick.due = now + tick.interval
			tick.run()
		end
	end
	local ticked = core.get_us_time()
	run_tasks(true, ticked + BACKGROUND_US)
	start = start + core.get_us_time() - ticked
	busy = false
	busy = not run_tasks(false, deadline) or busy
	load = load + ((core.get_us_time() - start) / STEP_US - load) / 16
	strain = strain + ((busy and 1 or 0) - strain) / 16
	if not budget.spent() then
		run_tasks(true, deadline)
	end
	counting = false
end)
