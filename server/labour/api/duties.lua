---The public API for duties: it turns the plain tasks that mods return into the scheduler's. See docs/lua-api.md.

local grid = fortress.grid

---@class Worker
local Worker = labour.Worker

---What a duty asks of a worker. A mod may add fields of its own.
---@class DutyTask
---@field pos Pos? What the worker works on. Without it, the task is only a walk to `stand`.
---@field stand Pos? The cell to walk to. Without it, any cell within reach of `pos` will do.
---@field activity string?
---@field duration number? In labour seconds.
---@field finish fun(worker: Worker, task: any)?
---@field reserve boolean? No other task may reserve `pos` while this one lasts.
---@field by string? The player as whom the worker opens doors.
---@field lie {pos: Pos, yaw: number}? Where the worker is shown lying once it has arrived.
---@field unload boolean? The worker puts its load in the stock, and the other fields are ignored.

---@class Errand
---@field duty_task DutyTask?
---@field reserver Worker?

---The errand that last reserved each position. A reservation ends by itself when its worker has another errand.
---@type table<Fortress, table<number, Errand>>
local reservations = {}

---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.is_reserved(fort, pos)
	local errand = reservations[fort] and reservations[fort][grid.key_of(pos)]
	return errand ~= nil and errand.reserver.errand == errand
end

---@param worker Worker
---@param errand table
local function reserve(worker, errand)
	reservations[worker.fort] = reservations[worker.fort] or setmetatable({}, { __mode = "v" })
	reservations[worker.fort][grid.key_of(errand.pos)] = errand
	errand.reserver = worker
end

---@param task DutyTask
local function check(task)
	assert(task.pos or task.stand, "a task needs a pos or a stand")
	assert(grid.is_pos(task.pos or task.stand), "a task's positions are whole numbers")
	assert(grid.is_pos(task.stand or task.pos), "a task's positions are whole numbers")
	assert(task.pos or not (task.reserve or task.finish), "a task needs a pos to reserve or finish")
	assert(type(task.activity or "") == "string", "a task's activity is a string")
	assert(type(task.duration or 0) == "number", "a task's duration is a number")
end

---@param worker Worker
---@param errand Errand
local function finish(worker, errand)
	local task = assert(errand.duty_task)
	if task.finish then
		task.finish(worker, task)
	end
end

---@param worker Worker
---@param here Place
---@param task DutyTask
---@return table? errand Nil if the task is to be passed over.
local function errand_for(worker, here, task)
	if task.unload then
		return labour.supply.unload(worker, here)
	end
	check(task)
	local stand = task.stand and worker.board.field:at(task.stand)
	if task.stand and not (stand and stand.region == here.region) then
		return nil
	elseif task.reserve and labour.is_reserved(worker.fort, assert(task.pos)) then
		return nil
	end
	local errand = {
		kind = task.pos and "duty" or "move",
		duty_task = task,
		pos = task.pos,
		stand = stand,
		activity = task.activity,
		duration = task.duration,
		finish = finish,
		by = task.by,
		couch = task.lie,
	}
	if task.reserve then
		reserve(worker, errand)
	end
	return errand
end

---@param rank number The lowest is asked first.
---@param find fun(worker: Worker): DutyTask|string|nil
function labour.register_duty(rank, find)
	assert(type(rank) == "number" and type(find) == "function", "a duty needs a rank and a function")
	labour.add_duty(rank, function(worker, here)
		local task = find(worker)
		if type(task) == "table" then
			return errand_for(worker, here, task)
		end
		return task
	end)
end

---@return any task The table that a duty returned, if the worker is carrying one out.
---@return boolean has_arrived
function Worker:duty_task()
	local errand = self.errand
	if errand and errand.duty_task then
		return errand.duty_task, errand.left ~= nil
	end
	return nil, false
end

---Changes what the worker is said to be doing, until its duty's task ends.
---@param activity string
function Worker:set_activity(activity)
	assert(type(activity) == "string", "an activity is a string")
	if self.errand and self.errand.duty_task then
		self.errand.activity = activity
	end
end
