---The one time budget that all recurring work shares in each server step.
---
---Ticks are short plain functions, and may call the game. Tasks are coroutines for long sums: they call
---`pause` often and leave the map and objects alone, since the engine's callbacks expect its main thread.
local budget = {}
fortress.budget = budget

local STEP_US = fortress.setting("fortress_step_budget", 8, 0.5, 100) * 1000
local SLICE_US = 1000

---@class Task
---@field thread thread
---@field wake number
---@field done function?

---@type {run: fun(), interval: number, due: number}[]
local ticks = {}
---@type Task[]
local tasks = {}
---@type Task?
local running
local now, deadline, slice_end = 0, 0, 0
local next_task = 1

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

---Starts a task. `done` gets its results, on the main thread.
---@param run function
---@param done function?
function budget.spawn(run, done)
	tasks[#tasks + 1] = { thread = coroutine.create(run), wake = 0, done = done }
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

---@param task Task
local function after_resume(task, ok, ...)
	running = nil
	if not ok then
		error(debug.traceback(task.thread, tostring((...))), 0)
	end
	if coroutine.status(task.thread) ~= "dead" then
		next_task = next_task + 1
		return
	end
	table.remove(tasks, next_task)
	if task.done then
		task.done(...)
	end
end

---Takes tasks in turn. One slice runs even when ticks used the whole budget, so that nothing starves.
local function run_tasks()
	local asleep = 0
	while asleep < #tasks do
		if next_task > #tasks then
			next_task = 1
		end
		local task = tasks[next_task]
		if task.wake > now then
			asleep, next_task = asleep + 1, next_task + 1
		else
			asleep, running, slice_end = 0, task, core.get_us_time() + SLICE_US
			after_resume(task, coroutine.resume(task.thread))
			if budget.spent() then
				return
			end
		end
	end
end

core.register_globalstep(function(dtime)
	now = now + dtime
	deadline = core.get_us_time() + STEP_US
	for _, tick in ipairs(ticks) do
		if now >= tick.due then
			tick.due = now + tick.interval
			tick.run()
		end
	end
	run_tasks()
end)
