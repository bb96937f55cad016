---The moment at which a job changes the map. Only the fortress's scheduler commits, so what it has just found to be
---safe is still so when it is done.
local commit = {}
labour.commit = commit

local S = fortress.S
local budget, grid, roster = fortress.budget, fortress.grid, fortress.roster
local hazard, refusals, safety, FACES = labour.hazard, labour.refusals, labour.safety, grid.FACES

-- These are in labour seconds: the wait between tries while others get out of the way, and the longest in all.
local CLEARING_INTERVAL, CLEARING_LIMIT = 0.3, 90
-- Loose ground is taken to have landed after this many server seconds.
local SETTLE_SECONDS = 1.2

---@param worker Worker
---@param task Task
---@return boolean
local function is_protected(worker, task)
	local job, target = assert(task.job), assert(task.target)
	local changes = job.work.result and job.work.result(job, target) or { target }
	for i = 1, #changes do
		local pos = vector.copy(changes[i])
		worker:sense(pos.x, pos.y, pos.z)
		if fortress.is_protected(pos, job.plan.by) then
			refusals.refuse_protected(worker.board, job, pos)
			return true
		end
	end
	return false
end

---@param worker Worker
---@param task Task
---@return boolean
local function is_hazardous(worker, task)
	local job, target, node = assert(task.job), assert(task.target), assert(task.node)
	if not (job.work.digs and job.work.digs(node)) or node.passable then
		return false
	end
	local liquid = hazard.probe(worker.fort, target)
	local danger = hazard.known(worker.fort.knowledge, job, target, node)
	if not danger and liquid and not job.plan.anyway then
		refusals.refuse(worker.board, job, S("@1 would flow in", liquid.title), true)
		return true
	elseif danger and target ~= job.pos then
		-- A danger to the job's own cell is now known, and so is left to the survey.
		refusals.refuse(worker.board, job, danger, true)
	end
	return danger ~= nil
end

---Checks what only a worker on the spot can: that the node is the same, whose it is, and what is behind it.
---@param worker Worker
---@param task Task
---@return boolean may_go_on
local function probe(worker, task)
	local fort, target = worker.fort, assert(task.target)
	if worker:sense(target.x, target.y, target.z) ~= task.node or fort.paused then
		return false
	elseif not fortress.rights.may_work(fort, task.plan.by) then
		labour.plan_rights.update(worker.board)
		return false
	end
	return not is_protected(worker, task) and not is_hazardous(worker, task)
end

---A mod may have taken them from the worker on its way.
---@param record WorkerRecord
---@param job Job
---@return boolean
local function has_inputs(record, job)
	for _, item in ipairs(job.section.input_names) do
		if not job.way and (record.items[item] or 0) < job.section.inputs[item] then
			return false
		end
	end
	return true
end

---@param record WorkerRecord
---@param work Work
local function exchange_items(record, work)
	for item, count in pairs(work.inputs or {}) do
		roster.take(record, item, math.min(count, record.items[item] or 0))
	end
	for item, count in pairs(work.outputs or {}) do
		record.items[item] = (record.items[item] or 0) + count
	end
end

---Has the fortress learn what the work has changed and laid bare.
---@param worker Worker
---@param task Task
---@param has_worked boolean
---@return Node node What is now at the target.
local function sense_result(worker, task, has_worked)
	local board, job, target = worker.board, assert(task.job), assert(task.target)
	for _, change in ipairs(task.cut.changes) do
		if not worker.fort.knowledge:node(change.x, change.y, change.z).unknown then
			worker:sense(change.x, change.y, change.z)
		end
		if change.node == labour.NavMap.CLOSED and has_worked then
			board.graph.map:close_for(vector.copy(change), SETTLE_SECONDS)
			board.settling = budget.now() + SETTLE_SECONDS
			job.section.settling = board.settling
		end
	end
	local node = worker:sense(target.x, target.y, target.z)
	if node.clear and target == job.pos then
		for face = 1, 6 do
			worker:sense(target.x + FACES[face][1], target.y + FACES[face][2], target.z + FACES[face][3])
		end
	end
	return node
end

---@param board JobBoard
---@param job Job
local function mark_done(board, job)
	if job.work.builds or job.work == labour.works.scaffold then
		for _, other in ipairs(board:jobs_at(job.pos.x, job.pos.y, job.pos.z)) do
			if other.done then
				other.built_over = true
				other.section:changed()
			end
		end
	end
	board:set_state(job, budget.now(), false)
	board.survey_count = board.survey_count + 1
	job.plan:unblock()
	if job:is_ordered() then
		job.plan.replans, job.plan.next_replan = 0, 0
	end
end

---Does the work, which has been found to be safe for every worker.
---@param worker Worker
---@param task Task
---@param probe_time number? The server time of its probe, if it has had one in this try.
local function complete(worker, task, probe_time)
	local board, job, target = worker.board, assert(task.job), assert(task.target)
	local record, changes = worker.record, task.cut.changes
	if (probe_time ~= budget.now() and not probe(worker, task)) or not has_inputs(record, job) then
		return
	elseif hazard.touches_player(changes) then
		refusals.refuse_while(board, job, S("Someone is standing there"), function()
			return hazard.touches_player(changes)
		end)
		return
	end
	local act = { fort = worker.fort, record = record, planner = job.plan.by, pos = target }
	local function perform()
		return job.work.perform(job, act)
	end
	local problem
	if job.work.is_access then
		-- Rolling scaffolding back would only copy its blocks.
		problem = perform()
	else
		problem = fortress.rollback.record(act.planner, target, perform)
	end
	if not problem and (job.work.inputs or job.work.outputs) then
		exchange_items(record, job.work)
	end
	fortress.recovery.save_load(worker.fort, record)
	local node = sense_result(worker, task, not problem)
	board:resurvey_at(job.pos.x, job.pos.y, job.pos.z)
	board:resurvey_at(target.x, target.y - 1, target.z)
	if problem then
		refusals.refuse(board, job, problem)
		return
	elseif target == job.pos and (job.work ~= labour.works.dig or node.air) then
		-- Whatever the game made of it, this was all that the job needed.
		mark_done(board, job)
	end
	worker.last_job_time = board.clock
	board.stats:add("jobs", 1)
	labour.emit("stroke", worker, job, target)
end

---Sends away everyone else who is where the work would drop, bury or strand them.
---@param worker Worker
---@param cut CutAnalysis
---@return boolean is_clear
local function clear_out(worker, cut)
	local board, is_clear = worker.board, true
	local graph = assert(board.graph)
	for i = 1, #board.workers do
		local other = board.workers[i]
		if other ~= worker then
			if other.task and cut:loses(other.task.stand) then
				board:release(other)
			end
			if cut:loses_cell(graph, other.record.pos) or (other.move and cut:loses_cell(graph, other.move.to)) then
				is_clear = false
				other.wants_task = true
			end
		end
	end
	return is_clear
end

---@param worker Worker
---@param task Task
---@return CutAnalysis? cut It is nil if the worker cannot safely do its job from where it stands.
local function assess(worker, task)
	local board, job = worker.board, assert(task.job)
	local stand = board.graph:at(worker.record.pos)
	if not stand or not stand.region then
		return nil
	end
	local cut = safety.assess(board, job, assert(task.target), stand.region --[[@as integer]])
	if cut and not cut:loses(stand) and labour.reach.cost(board.graph.map, stand, job.pos, job.work.from_within) then
		return cut
	end
end

---@param worker Worker
---@param task Task
local function wait_for_others(worker, task)
	local board = worker.board
	if board.clock - task.ready <= CLEARING_LIMIT then
		task.next_try = board.clock + CLEARING_INTERVAL
		return
	end
	local wait = safety.unsafe(board, S("A worker is in the way"), false)
	-- The worker may leave without the map changing.
	wait.version = -1
	board:fail(assert(task.job), wait)
	board:interrupt(worker)
end

---Commits a task whose time is up, if that is safe. Runs in the scheduler's coroutine.
---@param worker Worker
---@param task Task
function commit.try(worker, task)
	local board = worker.board
	local probe_time
	if not task.next_try then
		probe_time = budget.now()
		if not budget.call(probe, worker, task) then
			board:interrupt(worker)
			return
		end
	end
	labour.survey.catch_up(board)
	local cut = worker.task == task and assess(worker, task)
	if worker.task ~= task then
		return
	elseif not cut then
		board:release(worker)
		return
	end
	board:set_cut(task, cut)
	if (cut.kept or next(cut.removed)) and not clear_out(worker, cut) then
		wait_for_others(worker, task)
		return
	end
	budget.call(complete, worker, task, probe_time)
	board:interrupt(worker)
end

---Whether a task's time is up, and it is its turn. A dig waits while the one above is about to go, which may make it
---a floor that other work needs.
---@param board JobBoard
---@param task Task
---@return boolean
function commit.is_due(board, task)
	if not task.ready or board.clock < (task.next_try or 0) then
		return false
	end
	local job = assert(task.job)
	local above = job.work == labour.works.dig
		and board.reservations.cells[grid.key(job.pos.x, job.pos.y + 1, job.pos.z)]
	return not above or not above.task.left or above.task.next_try ~= nil
end
