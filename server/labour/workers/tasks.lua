---What a worker does once it has walked to its task.
local tasks = {}
labour.tasks = tasks

---One walk, and what is done at the end of it. A job takes one or more.
---@class Task
---@field kind "work"|"step"|"fetch"|"store"|"collect"|"move"|"duty"
---@field path NavNode[]? It is found as the task is assigned.
---@field stand NavNode
---@field pos Pos? What the worker faces: the cell, the chest or the dropped items.
---@field is_exclusive boolean? No other worker may use `pos` meanwhile.
---@field plan Order? The plan that it serves.
---@field section Section?
---@field by string? The player who asked for it, if no plan or chest says.
---@field job Job? The job that it finishes.
---@field cut CutAnalysis? What that will take away.
---@field chest Chest?
---@field fetch Fetch?
---@field stores_all boolean? It stores materials that plans still need, too.
---@field target Pos? The node that is being worked on.
---@field node Node? What that was when the work began.
---@field seconds number? How long it takes, once begun.
---@field left number? The seconds to go.
---@field ready number? The labour time since which it has waited for the scheduler to commit it.
---@field next_try number? The labour time of the next try at that, while others get out of the way.
---@field activity string? What it is called, if a mod or the task itself says.
---@field sign Sign? That of the duty that gave it.
---@field duty DutyTask? What a mod asked for.
---@field trespasses boolean? It leads out of a forbidden area.
---@field joins_crew boolean? It is a move to `section`, where the worker will look for a job.

local grid, loader, roster, stock = fortress.grid, fortress.loader, fortress.roster, fortress.stock
local equipment = labour.equipment

-- A task that gives no time of its own takes this many labour seconds.
local DEFAULT_SECONDS = 0.4
local COLLECT_RADIUS = 4
-- The map is kept loaded this far around any other work.
local WORK_MARGIN = 2

---@param worker Worker
---@param task Task
---@param job Job
---@return number? seconds It is nil if the task has lost its point.
local function begin_work(worker, task, job)
	local work, pos = job.work, job.pos
	if worker:sense(pos.x, pos.y, pos.z) ~= job.node then
		return nil
	end
	local target = work.target and work.target(job, worker.fort) or pos
	task.target = target
	task.node = fortress.terrain.exact(target.x, target.y, target.z)
	local seconds = work.seconds or 0
	if work.digs and work.digs(task.node) then
		local digging = equipment.best(worker.record, task.node.name)
		if not digging then
			return nil
		end
		seconds = seconds + digging
	end
	worker.board:touch_marks(pos, pos)
	return seconds
end

---What happens when each kind of task's time is up. Work is committed by the scheduler instead.
---@type table<string, fun(worker: Worker, task: Task)>
local finish = {}

function finish.fetch(worker, task)
	local fetch = assert(task.fetch)
	for _, stack in ipairs(stock.take(worker.fort, task.chest, fetch.item, fetch.count)) do
		if fetch.is_tool then
			equipment.equip(worker.record, stack)
		else
			roster.give(worker.record, stack)
		end
	end
	if task.duty then
		finish.duty(worker, task)
	end
end

function finish.store(worker, task)
	local items = worker.record.items
	if not task.stores_all then
		items = labour.supply.surplus(worker.board, worker.record)
	end
	for item, count in pairs(stock.put(worker.fort, task.chest, items)) do
		roster.take(worker.record, item, count)
	end
end

function finish.duty(worker, task)
	local duty = assert(task.duty)
	if duty.finish then
		duty.finish(worker, duty)
	end
end

function finish.step(worker, task)
	worker.lease.step = worker.lease.step + 1
	finish.duty(worker, task)
end

function finish.collect(worker, task)
	local fort, pos = worker.fort, assert(task.pos)
	labour.dig.pick_up(worker.record, pos, COLLECT_RADIUS, function(object, entity)
		local whose = labour.belongings.whose(fort, entity)
		-- What a broken chest has spilled names no dropper, but it lies on this side of any wall.
		return whose == "ours" or (whose == "unknown" and fortress.terrain.is_clear_between(pos, object:get_pos()))
	end)
	grid.discard(fort.litter, pos)
	fortress.save(fort)
end

---Dropped items show only in active blocks.
---@param pos Pos
---@return boolean
local function is_active_around(pos)
	for x = -COLLECT_RADIUS, COLLECT_RADIUS, 2 * COLLECT_RADIUS do
		for y = -COLLECT_RADIUS, COLLECT_RADIUS, 2 * COLLECT_RADIUS do
			for z = -COLLECT_RADIUS, COLLECT_RADIUS, 2 * COLLECT_RADIUS do
				if not core.compare_block_status(vector.offset(pos, x, y, z), "active") then
					return false
				end
			end
		end
	end
	return true
end

---Whether the map around a task is there to be worked on.
---@param task Task
---@return boolean
local function is_loaded(task)
	local pos = assert(task.target or task.pos)
	if task.kind == "collect" then
		return loader.hold(pos, COLLECT_RADIUS) and is_active_around(pos)
	end
	return loader.hold(pos, WORK_MARGIN)
end

---@param worker Worker
---@param task Task
---@return boolean has_begun
local function begin(worker, task)
	if not is_loaded(task) then
		return false
	elseif task.job then
		task.seconds = begin_work(worker, task, task.job)
	else
		task.seconds = task.duty and task.duty.duration or DEFAULT_SECONDS
	end
	if not task.seconds then
		worker.board:release(worker)
		return false
	end
	task.left = task.seconds
	worker:face(assert(task.pos))
	return true
end

---Spends a worker's time on the task that it has arrived at.
---@param worker Worker
---@param task Task
---@param time number
function tasks.carry_on(worker, task, time)
	local board = worker.board
	if task.kind == "move" then
		board:release(worker)
		return
	elseif task.ready or (not task.left and not begin(worker, task)) then
		return
	end
	task.left = task.left - time
	if task.left > 0 or not is_loaded(task) then
		return
	elseif task.job then
		task.ready = board.clock
		worker.spare_time = -task.left
		return
	elseif not task.chest or stock.chest_at(board.fort, task.chest.pos) == task.chest then
		finish[task.kind](worker, task)
		fortress.recovery.save_load(board.fort, worker.record)
	end
	board:release(worker)
end
