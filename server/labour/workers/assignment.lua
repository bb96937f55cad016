---Sends a worker to a job from the queue, by way of whatever it must fetch or do first. Runs in the scheduler's
---coroutine.
local assignment = {}
labour.assignment = assignment

local S = fortress.S
local budget, grid = fortress.budget, fortress.grid
local pathfinding, queue, safety, supply = labour.pathfinding, labour.queue, labour.safety, labour.supply

-- This many jobs are tried for one worker before the others get their turn.
local TRIES = 6
-- A worker whose site has more work to come waits up to this many labour seconds before it leaves for a job that is
-- more than this many steps away.
local PATIENCE, FAR = 3, 12

---A job that a worker keeps while it fetches the inputs and goes through the steps.
---@class Lease
---@field job Job
---@field steps DutyTask[]
---@field step integer The next of them.

---Gives a worker a task, unless things have changed while its path was found.
---@param worker Worker
---@param here NavNode
---@param task Task? It may have a path already.
---@return boolean is_sent
function assignment.send(worker, here, task)
	if not task then
		return false
	end
	task.path = task.path or pathfinding.between(here, task.stand)
	local is_off = (task.plan and task.plan:is_stopped()) or (task.job and not task.job:is_open())
	if is_off or (task.kind == "step" and not worker.lease) then
		return false
	elseif worker.gone or worker.move or grid.key_of(worker.record.pos) ~= here.key then
		return false
	end
	worker.board:assign(worker, task)
	return true
end

---@param stand NavNode
---@param context {board: JobBoard, here: NavNode, cut: CutAnalysis?}
---@return number?
local function stand_penalty(stand, context)
	local board, here, cut = context.board, context.here, context.cut
	if stand.region ~= here.region or (cut and (cut:loses(stand) or board:is_doomed(stand))) then
		return nil
	end
	local distance = pathfinding.estimate(here, stand)
	if queue.gives_way(board.reservations.stands[stand], distance) then
		return distance / 2
	end
end

---Where a worker should stand for a job.
---@param board JobBoard
---@param here NavNode
---@param job Job
---@param cut CutAnalysis? What the job will take away, once that is known.
---@return NavNode?
local function choose_stand(board, here, job, cut)
	local context = { board = board, here = here, cut = cut }
	return (labour.reach.best(assert(board.graph), job.pos, job.work.from_within, stand_penalty, context))
end

---Whether doing a job would take the stand of someone who is at work already.
---@param board JobBoard
---@param job Job
---@param cut CutAnalysis
---@return boolean
local function disturbs(board, job, cut)
	local stands = board.reservations.stands
	for node in pairs(cut.kept and stands or cut.removed) do
		local worker = stands[node]
		if worker and worker ~= board.reservations.cells[job.key] and cut:loses(node) then
			return true
		end
	end
	return false
end

---@param board JobBoard
---@param here NavNode
---@param job Job
---@return CutAnalysis? cut It is nil if the job is unsafe, or others have all its stands.
local function assess(board, here, job)
	-- Assessing is the dear part, so it waits until there is somewhere to stand.
	if not board.reservations.stands[job.stand] or choose_stand(board, here, job) then
		return safety.assess(board, job, job.pos, here.region --[[@as integer]])
	end
end

---@param board JobBoard
---@param here NavNode
---@param job Job
---@param cut CutAnalysis?
---@return Task?
local function work_task(board, here, job, cut)
	local stand = cut and not disturbs(board, job, cut) and choose_stand(board, here, job, cut)
	if stand then
		return {
			kind = "work",
			plan = job.plan,
			section = job.section,
			job = job,
			pos = job.pos,
			cut = cut,
			stand = stand,
		}
	end
end

---@param worker Worker
---@param here NavNode
---@param job Job
---@param step DutyTask
---@return Task?
local function step_task(worker, here, job, step)
	assert(step.pos, "a step needs a pos")
	local task = labour.duties.make_task(worker, here, step)
	if task then
		task.kind = "step"
		task.plan = job.plan
		task.section = job.section
		task.activity = task.activity or job.work.verb
	elseif not (step.reserve and labour.is_reserved(worker.fort, step.pos)) then
		labour.refusals.refuse(worker.board, job, S("A place that it needs cannot be reached"))
	end
	return task
end

---Sends a worker on the next task of the job that it has leased. The lease ends if the job cannot go on, and lasts if
---the worker only has to wait for its turn.
---@param worker Worker
---@param here NavNode
---@return boolean is_sent
function assignment.continue_lease(worker, here)
	local board, lease = worker.board, assert(worker.lease)
	local job = lease.job
	local is_possible, fetch = false, nil
	if job:is_open() and not job.wait and job.stand.region == here.region then
		is_possible, fetch = supply.reserve_inputs(worker, here.region --[[@as integer]], job)
	end
	local task
	if not is_possible then
		board:end_lease(worker)
	elseif fetch then
		task = supply.fetch_task(board, here, job.section, fetch)
	elseif lease.steps[lease.step] then
		task = step_task(worker, here, job, lease.steps[lease.step])
	else
		task = work_task(board, here, job, assess(board, here, job))
	end
	return assignment.send(worker, here, task)
end

---@param search JobSearch
---@param worker Worker
---@param job Job
---@return boolean is_leased
local function lease(search, worker, job)
	if
		not supply.reserve_inputs(worker, search.here.region --[[@as integer]], job)
	then
		search.lacking[job.section] = true
		worker.need = worker.need or labour.shortages.idle_reason(worker, job)
		return false
	end
	worker.lease = { job = job, steps = job.work.steps and job.work.steps(job) or {}, step = 1 }
	job.lessee = worker
	job.plan.started = true
	return true
end

---@param search JobSearch
---@param worker Worker
---@param job Job
---@return boolean is_taken The worker has a task or a lease.
local function try_job(search, worker, job)
	local board, here = search.board, search.here
	local is_possible, fetch = supply.check(search, worker, job)
	if not is_possible then
		worker.need = worker.need or labour.shortages.idle_reason(worker, job)
		return false
	end
	local cut = assess(board, here, job)
	if not cut or worker.gone then
		return false
	elseif fetch then
		return assignment.send(worker, here, supply.fetch_task(board, here, job.section, fetch))
	elseif job.section.is_leased and not job.way then
		return lease(search, worker, job)
	end
	local task = work_task(board, here, job, cut)
	if not task then
		return false
	end
	task.path = pathfinding.between(here, task.stand)
	-- Where every walk is longer than it looks, a worker would otherwise fetch for one section after another.
	local is_committed = worker.has_fetched and worker.last_section == job.section
	return (is_committed or not queue.note_detour(search, job, task.path)) and assignment.send(worker, here, task)
end

---Whether a worker should rather wait than leave for a job. Its mates are about to uncover more where it stands.
---@param worker Worker
---@param here NavNode
---@param job Job
---@return boolean
local function should_stay(worker, here, job)
	local section = worker.last_section
	return section ~= nil
		and worker.board.clock - worker.last_job_time < PATIENCE
		and job.plan.priority <= section.plan.priority
		and pathfinding.estimate(here, job.stand --[[@as NavNode]]) > FAR
		and labour.sequence.has_work_to_come(worker.board, section)
end

---Gives a worker the best job that it can do: a task, or else a lease.
---@param worker Worker
---@param here NavNode
---@return boolean is_taken
---@return boolean? is_cut_short There may be a job that it did not get to try.
function assignment.find_job(worker, here)
	local search = queue.new_search(worker, here)
	for _ = 1, TRIES do
		labour.survey.catch_up(worker.board)
		local job = here.region and queue.next_job(search)
		if not job then
			return false
		elseif should_stay(worker, here, job) then
			return false, true
		elseif try_job(search, worker, job) then
			return true
		end
		budget.pause()
	end
	return false, true
end
