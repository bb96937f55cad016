---What planners are told about their workers.

local S = fortress.S
local roster = fortress.roster

---@class Worker
local Worker = labour.Worker

local ACTIVITIES = { store = S("Hauling to the stock"), collect = S("Collecting dropped items") }

---What a worker lacks for a plan, if the plan waits for supplies.
---@param worker Worker
---@param plan Order
---@return string?
local function find_need(worker, plan)
	for _, section in ipairs(plan.sections) do
		if section.short_job then
			return labour.shortages.idle_reason(worker, section.short_job)
		end
	end
end

---@param record WorkerRecord
---@param plan Order
---@return boolean
local function is_barred(record, plan)
	for _, section in ipairs(plan.sections) do
		if section.tally.left > 0 and not labour.is_barred_from(record, section) then
			return false
		end
	end
	return record.barred ~= nil
end

---Why a worker has nothing to do, going by the plans that are not finished.
---@param worker Worker
---@return string
local function idle_reason(worker)
	local reason
	for _, plan in ipairs(worker.board.plans) do
		if plan.paused then
			reason = reason or S("Idle: the work is paused")
		elseif not plan.finished and is_barred(worker.record, plan) then
			reason = reason or S("Idle: not allowed to do the work")
		elseif not plan.finished then
			local need = worker.need or find_need(worker, plan)
			if need then
				return need
			elseif not plan.blocked and not plan.halted then
				return S("Waiting for a turn at the work")
			end
			reason = S("Idle: the work is blocked")
		end
	end
	return reason or S("Idle")
end

---@param task Task
---@return string?
local function describe_task(task)
	if task.job then
		return task.job.work.verb
	elseif task.fetch then
		return S("Fetching @1", fortress.nodes.label(task.fetch.item))
	end
	return ACTIVITIES[task.kind]
end

---What planners are told that the worker is doing.
---@return string
function Worker:activity()
	local task = self.task
	local activity = task and (task.activity or describe_task(task)) or self.post
	if activity then
		return activity
	elseif self:is_cut_off() then
		return S("Cut off from home")
	elseif self.has_no_room and next(self.record.items) then
		return S("No room in the stock")
	end
	return idle_reason(self)
end

---@param record WorkerRecord
---@param worker Worker? It is nil while the fortress is dormant.
---@return table
local function describe(record, worker)
	local load = 0
	for _, count in pairs(record.items) do
		load = load + count
	end
	local plan = worker and worker.task and worker.task.plan
	return {
		id = roster.id(record),
		name = record.name,
		colour = record.colour,
		pos = record.pos,
		activity = worker and worker:activity() or S("Idle"),
		idle = not worker or worker:sign() == "idle",
		plan = plan and plan:id(),
		health = math.ceil(record.health),
		max_health = roster.FULL_HEALTH,
		load = load,
		vigour = math.ceil(record.vigour * 100),
		enlisted = record.enlisted,
	}
end

---A fortress's workers as the wire lists them.
---@param fort Fortress
---@return table[]
function labour.workers(fort)
	-- The board lists its workers in the order of their records.
	local workers, list = labour.board(fort).workers, {}
	for i, record in ipairs(fort.workers) do
		list[i] = describe(record, workers[i])
	end
	return list
end
