---The one coroutine that decides things for a fortress: who does what, and when a job may change the map.
local scheduler = {}
labour.scheduler = scheduler

local budget, FACES = fortress.budget, fortress.grid.FACES
local commit, survey = labour.commit, labour.survey

-- Each fortress's scheduler has this share of the budget, where a view has 1.
scheduler.SHARE = 8
-- An idle worker looks for a task no more often than this, in labour seconds.
local DISPATCH_INTERVAL = 0.5
-- Once this many idle workers have found nothing to do, the others wait for a later step.
local FRUITLESS_LIMIT = 2

---@param worker Worker
---@return boolean
local function is_free(worker)
	return not worker.task and not worker.move and worker.grounded and not worker.gone
end

---@param worker Worker
local function dispatch(worker)
	local board = worker.board
	budget.enter("surveying")
	survey.catch_up(board)
	if not is_free(worker) then
		return
	end
	budget.enter("dispatching")
	local stamp = board.stamp
	-- One who has asked for a task has been disturbed. Any other stroller only waits for the answer.
	worker.stroll = not worker.wants_task and worker.stroll or nil
	local stroll = worker.stroll or {}
	stroll.is_held = true
	worker.wants_task = false
	worker.next_dispatch = board.clock + DISPATCH_INTERVAL
	worker.searched_stamp = labour.providers.dispatch(worker) and stamp
	stroll.is_held = false
	budget.pause()
end

---Commits the tasks whose time is up, and finds another for each worker who has just come free.
---@param board JobBoard
local function serve_busy(board)
	-- A worker who dies in a pause leaves the list, and the next then waits for one step.
	for _, worker in ipairs(board.workers) do
		if worker.task and commit.is_due(board, worker.task) then
			budget.enter("committing")
			commit.try(worker, worker.task)
			budget.pause()
		end
		if worker.wants_task and is_free(worker) then
			dispatch(worker)
		end
	end
end

---Has idle workers look again after a change, in turn, for as long as they find something to do.
---@param board JobBoard
local function serve_idle(board)
	local fruitless = 0
	for _ = 1, #board.workers do
		board.idle_turn = board.idle_turn % math.max(1, #board.workers) + 1
		local worker = board.workers[board.idle_turn]
		if
			worker
			and is_free(worker)
			and worker.searched_stamp ~= board.stamp
			and board.clock >= worker.next_dispatch
		then
			dispatch(worker)
			if not worker.task and not worker.post then
				fruitless = fruitless + 1
			end
			if fruitless == FRUITLESS_LIMIT then
				return
			end
		end
	end
end

---@param board JobBoard
---@param job Job
local function recheck_job(board, job)
	local fort, pos = board.fort, job.pos
	core.load_area(pos)
	local node = fortress.sight.discover(fort, pos.x, pos.y, pos.z)
	local jobs = board:jobs_at(pos.x, pos.y, pos.z)
	local last = jobs[#jobs]
	local is_overtaken = job.built_over or (last ~= job and last.done and last.work ~= job.work)
	-- Scaffolding that is missing is planned again if it is needed.
	local is_scaffold = job.work == labour.works.scaffold
		or (node == labour.scaffold.node() and not job.work.takes_down)
	if job.done and not is_overtaken and not is_scaffold and not job.work.is_done(job, node) then
		board:set_state(job, false, labour.Job.UNREACHABLE)
		board:resurvey(job)
	end
	if node.clear then
		for _, face in ipairs(FACES) do
			fortress.sight.discover(fort, pos.x + face[1], pos.y + face[2], pos.z + face[3])
		end
	end
end

---After a killed server the map may be behind or ahead of the records, so each planned cell that was known is looked
---at as it is.
---@param board JobBoard
local function recheck(board)
	for _, section in ipairs({ unpack(board.sections) }) do
		for _, job in ipairs(section.jobs) do
			local pos = job.pos
			if not job.removed and (job.done or not board.fort.knowledge:node(pos.x, pos.y, pos.z).unknown) then
				recheck_job(board, job)
			end
			budget.pause()
		end
	end
	for _, plan in ipairs(board.plans) do
		labour.stages.reset(plan)
	end
end

---@type table<JobBoard, boolean>
local rechecked = {}

---Runs a fortress until `is_wanted` says to stop.
---@param board JobBoard
---@param is_wanted fun(): boolean
---@param done fun()
function scheduler.start(board, is_wanted, done)
	survey.start(board)
	local routine = budget.spawn(function()
		budget.enter("surveying")
		if fortress.store.interrupted and not rechecked[board] then
			rechecked[board] = true
			recheck(board)
		end
		local stock_revision
		local lowest = math.huge
		while is_wanted() do
			budget.enter("surveying")
			board.graph.map:reopen_expired()
			fortress.stock.update(board.fort)
			if stock_revision ~= board.fort.stock_revision then
				stock_revision = board.fort.stock_revision
				board:changed()
			end
			survey.catch_up(board)
			board.is_surveyed = true
			if board.graph.lowest < lowest then
				lowest = board.graph.lowest
				fortress.claims.deepen(board.fort, lowest)
			end
			if not fortress.clock.is_paused() then
				serve_busy(board)
				serve_idle(board)
				labour.idling.run(board)
			end
			labour.review.run(board)
			budget.sleep(0)
		end
	end, function()
		survey.stop(board)
		done()
	end)
	routine.share = scheduler.SHARE
end
