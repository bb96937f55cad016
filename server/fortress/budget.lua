---The one time budget that all recurring work shares in each server step.
---
---Ticks are short plain functions, and may call the game. Tasks are coroutines for long sums: they call
---`pause` often, and change the map and objects only through `call`, since the engine's callbacks expect its
---main thread.
local budget = {}
fortress.budget = budget

local STEP_US = fortress.setting("fortress_step_budget", 3, 0.5, 100) * 1000
local SLICE_US = 100

---@class Task
---@field thread thread
---@field wake number
---@field share number Its slices are this many times the usual length.
---@field done function?

---@type {run: fun(), interval: number, due: number}[]
local ticks = {}
---@type Task[]
local tasks = {}
---@type Task?
local running
local now, deadline, slice_end = 0, 0, 0
local next_task = 1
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
	task.wake = now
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

---Takes tasks in turn. One slice runs even when ticks used the whole budget, so that nothing starves.
local function run_tasks()
	local asleep = 0
	while asleep < #tasks do
		local task = tasks[(next_task - 1) % #tasks + 1]
		next_task = next_task % #tasks + 1
		if task.wake > now then
			asleep = asleep + 1
		else
			asleep = 0
			run_slice(task)
			if budget.spent() then
				return
			end
		end
	end
end

core.register_globalstep(function(dtime)
	now = now + dtime
	counting, deadline, charged = true, core.get_us_time() + STEP_US - charged, 0
	for _, tick in ipairs(ticks) do
		if now >= tick.due then
			tick.due = now + tick.interval
			tick.run()
		end
	end
	run_tasks()
	counting = false
end)
