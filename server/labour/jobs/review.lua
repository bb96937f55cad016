---Goes over the plans now and then, for what no change near a job tells of: waits that have run out, supplies, and
---whether a plan is finished or blocked. Runs in the scheduler's coroutine.
local review = {}
labour.review = review

local budget = fortress.budget
local refusals, safety, shortages = labour.refusals, labour.safety, labour.shortages
local replanning, survey = labour.replanning, labour.survey

-- These are in server seconds. A review is sooner than usual when a section comes, goes or is finished.
local SHORTEST_INTERVAL = 0.2
local INTERVAL = math.max(SHORTEST_INTERVAL, 1 / labour.SPEED)
-- A plan is blocked once nothing could be done for this long, since sight and the rechecks take a moment to catch up.
local GRACE = math.max(0.75, 3 / labour.SPEED)
-- A finished section stays while it is marked, and until the engine has saved its work, which a kill would undo.
local KEEP_SECONDS = math.max(labour.DONE_SECONDS, fortress.journal.MAP_SECONDS)

-- A review assesses this many of a section's unsafe jobs again, if the map has changed.
local RECHECK_LIMIT = 8
-- Each waits this many labour seconds first, and longer while workers are on the section.
local RECHECK_IDLE, RECHECK_BUSY = 1, 10

---@param a Job
---@param b Job
---@return boolean
local function has_waited_longer(a, b)
	if a.wait.time ~= b.wait.time then
		return a.wait.time < b.wait.time
	end
	return a.key < b.key
end

---@param board JobBoard
---@param section Section
local function recheck_unsafe(board, section)
	local due, version = {}, board:version()
	local latest = board.clock - (section.crew > 0 and RECHECK_BUSY or RECHECK_IDLE)
	for job in pairs(section.tally.timed) do
		if job:waits_for("unsafe") and job.wait.version ~= version and job.wait.time <= latest then
			table.insert(due, job)
		end
	end
	table.sort(due, has_waited_longer)
	for i = 1, math.min(#due, RECHECK_LIMIT) do
		survey.catch_up(board)
		if due[i]:is_open() then
			safety.assess(board, due[i], due[i].pos, due[i].stand.region --[[@as integer]])
		end
		budget.pause()
	end
end

---Adds the jobs that a section's tool has found since.
---@param board JobBoard
---@param section Section
local function grow(board, section)
	local tool = labour.tools_by_id[section.kind]
	if not tool or not tool.grow then
		return
	end
	local around = { min = vector.subtract(section.box.min, 1), max = vector.add(section.box.max, 1) }
	local known = board.fort.knowledge:edition(around) + board.survey_count
	if section.grown == known then
		return
	end
	section.grown = known
	local positions = tool.grow(section)
	for _, pos in ipairs(positions) do
		board:add_job(section:add_job(pos, false, false))
	end
	if positions[1] then
		section:changed()
		board:section_changed(section)
	end
end

---Notes which sections are finished, and clears away one that has been for long enough.
---@param plan Order
local function update_finished(plan)
	local now, is_finished, expired = budget.now(), true, nil
	for _, section in ipairs(plan.sections) do
		if section.tally.left > 0 or now < section.settling then
			section.finished = nil
			is_finished = false
		elseif not section.finished then
			section.finished = now
		elseif now - section.finished >= KEEP_SECONDS then
			expired = section
		end
	end
	if is_finished then
		plan.finished = plan.finished or now
	else
		plan.finished = nil
	end
	if expired then
		labour.clear_section(expired)
	end
end

---Whether no worker can get on with a plan. Once it is blocked, trying a failed job again does not count.
---@param plan Order
---@return boolean
local function is_stalled(plan)
	if plan.finished then
		return false
	end
	for _, section in ipairs(plan.sections) do
		local ready = section.tally.ready
		if plan.blocked then
			ready = ready - section.tally.retries
		elseif section.crew > 0 or budget.now() < section.settling then
			return false
		end
		if ready > 0 then
			return false
		end
	end
	return true
end

---Whether someone stands on a scaffold, or other work is reached from it.
---@param job Job It takes the scaffold down.
---@return boolean
local function is_in_use(job)
	local wait = job.wait
	return wait and (wait.lasts ~= nil or (wait.kind == "unsafe" and wait.job ~= nil))
end

---Takes down the scaffolds that are due to come down, and that workers have no way to.
---@param board JobBoard
---@param plan Order
---@return boolean any
local function collapse_stuck_scaffolds(board, plan)
	if replanning.awaits_earlier(plan) or replanning.may_retry(board, plan) then
		return false
	end
	local stuck = {}
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.work.takes_down and section.jobs or {}) do
			if not job.done and not job:is_held_back() and not is_in_use(job) then
				table.insert(stuck, job.pos)
			end
		end
	end
	return stuck[1] ~= nil and budget.call(labour.collapse_scaffolds, board.fort, stuck)
end

---Whether a blocked plan may yet get on with no help from a player.
---@param board JobBoard
---@param plan Order
---@return boolean
local function may_resume(board, plan)
	if board.workers[1] and replanning.may_retry(board, plan) then
		return true
	end
	for _, section in ipairs(plan.sections) do
		if section.tally.ready > 0 then
			return true
		end
		for job in pairs(section.tally.timed) do
			if job:waits_for("refused") and refusals.may_pass(job) then
				return true
			elseif job:waits_for("unsafe") and job.wait.version ~= board:version() then
				return true
			end
		end
	end
	return false
end

---@param board JobBoard
---@param plan Order
local function update_blocked(board, plan)
	if not is_stalled(plan) then
		plan:unblock()
		return
	end
	plan.stalled = plan.stalled or budget.now()
	if plan.seeking or plan.paused or budget.now() - plan.stalled < GRACE then
		return
	elseif
		board.workers[1]
		and not plan.halted
		and (replanning.retry(board, plan) or (not plan.seeking and collapse_stuck_scaffolds(board, plan)))
	then
		plan.may_resume = true
		return
	elseif not plan.blocked then
		plan.blocked = true
		plan:touch_marks()
	end
	plan.may_resume = may_resume(board, plan)
end

---@param board JobBoard
---@param plan Order
---@param outputs table<string, integer>
local function review_plan(board, plan, outputs)
	refusals.review(board, plan)
	-- A section may be erased in any pause.
	for _, section in ipairs({ unpack(plan.sections) }) do
		if next(section.tally.timed) then
			recheck_unsafe(board, section)
		end
	end
	if plan.removed then
		return
	end
	for _, section in ipairs(plan.sections) do
		grow(board, section)
	end
	survey.catch_up(board)
	if plan.removed then
		return
	end
	for _, section in ipairs(plan.sections) do
		shortages.update_waits(board, section, outputs)
	end
	update_finished(plan)
	if plan.removed then
		return
	elseif plan.is_unplanned and not plan.seeking then
		replanning.start(board, plan, false)
	elseif labour.stages.advance(board, plan) then
		plan.stalled = nil
		board.review_due = 0
	else
		update_blocked(board, plan)
	end
end

---Reviews the plans, if that is due.
---@param board JobBoard
function review.run(board)
	local now = budget.now()
	if now < board.review_due or now < board.reviewed + SHORTEST_INTERVAL then
		return
	end
	budget.enter("reviewing")
	board.reviewed = now
	board.review_due = now + INTERVAL
	labour.plan_rights.update(board)
	labour.supply.review_wanted(board)
	local outputs = shortages.count(board)
	for _, plan in ipairs({ unpack(board.plans) }) do
		if not plan.removed and not plan.is_loading then
			review_plan(board, plan, outputs)
			budget.pause()
		end
	end
end

---Whether any plan may yet get on with no help from a player.
---@param board JobBoard
---@return boolean
function review.has_live_plan(board)
	for _, plan in ipairs(board.plans) do
		if plan.finished or plan.is_unplanned then
			return true
		elseif not plan:is_stopped() and (not plan.blocked or plan.may_resume) then
			return true
		end
	end
	return false
end
