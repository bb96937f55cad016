---Duties: what mods have idle workers do before plans, such as fighting and sleeping. See docs/lua-api.md.
local duties = {}
labour.duties = duties

local grid = fortress.grid

---@class Worker
---@field undiggable {plan: Order, name: string}? The last node that it passed over for want of a tool.
local Worker = labour.Worker

---What a duty, or a step of a job, asks of a worker. A mod may add fields of its own.
---@class DutyTask
---@field pos Pos? What the worker works on. Without it, the task is only a walk to `stand`.
---@field stand Pos? The cell to walk to. Without it, any cell within reach of `pos` will do.
---@field activity string?
---@field duration number? It is in labour seconds.
---@field finish fun(worker: Worker, task: any)?
---@field reserve boolean? No other task may reserve `pos` while this one lasts.
---@field by string? The player as whom the worker opens doors.
---@field lie {pos: Pos, yaw: number}? Where the worker is shown lying once it has arrived.
---@field unload boolean? The worker puts its load in the stock, and the other fields are ignored.
---@field fetch table<string, integer>? The worker fetches one of these items that it does not carry enough of.

---@alias Duty fun(worker: Worker): DutyTask|string|nil

---@type {rank: number, find: Duty, sign: Sign}[]
local registered = {}

---@param rank number The lowest is asked first.
---@param find Duty
---@param sign Sign? What the map shows beside a worker who is on it.
function labour.register_duty(rank, find, sign)
	assert(type(rank) == "number" and type(find) == "function", "a duty needs a rank and a function")
	assert(labour.SIGNS[sign or "work"], "a duty's sign is not known")
	table.insert(registered, { rank = rank, find = find, sign = sign or "work" })
	table.sort(registered, function(a, b)
		return a.rank < b.rank
	end)
end

---Has a fortress's idle workers ask their duties again. They do so only when something has changed.
---@param fort Fortress
function labour.reconsider(fort)
	labour.board(fort):changed()
end

---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.is_reserved(fort, pos)
	return labour.board(fort).reservations.sites[grid.key_of(pos)] ~= nil
end

---@param duty DutyTask
local function check(duty)
	assert(duty.pos or duty.stand, "a task needs a pos or a stand")
	assert(grid.is_pos(duty.pos or duty.stand), "a task's positions are whole numbers")
	assert(grid.is_pos(duty.stand or duty.pos), "a task's positions are whole numbers")
	assert(duty.pos or not (duty.reserve or duty.finish), "a task needs a pos to reserve or finish")
	assert(type(duty.activity or "") == "string", "a task's activity is a string")
	assert(type(duty.duration or 0) == "number", "a task's duration is a number")
end

---Turns what a mod asks for into a task.
---@param worker Worker
---@param here NavNode
---@param duty DutyTask
---@return Task? task It is nil if the worker cannot get there, or another has reserved the place.
function duties.make_task(worker, here, duty)
	check(duty)
	local board = worker.board
	local stand
	if duty.stand then
		stand = board.graph:at(duty.stand)
	else
		stand = labour.safety.approach(board, here, assert(duty.pos))
	end
	if
		not stand
		or stand.region ~= here.region
		or (duty.reserve and labour.is_reserved(board.fort, assert(duty.pos)))
	then
		return nil
	end
	return {
		kind = duty.pos and "duty" or "move",
		duty = duty,
		pos = duty.pos and vector.copy(duty.pos),
		stand = stand,
		activity = duty.activity,
		is_exclusive = duty.reserve,
		by = duty.by,
	}
end

---Asks the duties in turn. It may pause.
---@param worker Worker
---@param here NavNode
---@return Task? task
---@return string? post What to call a worker who is to stay where it is.
---@return Sign? sign That of the post.
function duties.find(worker, here)
	for i = 1, #registered do
		local duty = registered[i].find(worker)
		local task
		if type(duty) == "string" then
			return nil, duty, registered[i].sign
		elseif duty and duty.unload then
			task = labour.supply.store_task(worker, here)
		elseif duty and duty.fetch then
			task = labour.supply.fetch_any(worker, here, duty.fetch)
			if task then
				task.duty, task.activity = duty, duty.activity
			end
		elseif duty then
			task = duties.make_task(worker, here, duty)
		end
		if task then
			task.sign = task.kind == "store" and "haul" or registered[i].sign
			return task
		end
	end
end

---@return any task The table that a duty returned, if the worker is carrying one out.
---@return boolean has_arrived
function Worker:duty_task()
	local task = self.task
	if task and task.duty then
		return task.duty, task.left ~= nil
	end
	return nil, false
end

---Changes what the worker is said to be doing, until its duty's task ends.
---@param activity string
function Worker:set_activity(activity)
	assert(type(activity) == "string", "an activity is a string")
	if self.task and self.task.duty then
		self.task.activity = activity
	end
end
