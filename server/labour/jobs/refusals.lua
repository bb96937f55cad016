---Jobs that a worker has come to and could not do, and when they are tried again.
local refusals = {}
labour.refusals = refusals

local S = fortress.S
local budget = fortress.budget

-- These are in server seconds. Each wait is twice as long as the one before.
local FIRST_RETRY, LONGEST_RETRY = 10, 640
-- Asking about protection can have side effects, so it is asked for one job of a plan at a time.
local FIRST_PROTECTION_RETRY, LONGEST_PROTECTION_RETRY = 2, 60

---Rules a job out for a while.
---@param board JobBoard
---@param job Job
---@param reason string
---@param risky boolean? Going ahead anyway ends it.
---@return Wait
function refusals.refuse(board, job, reason, risky)
	local wait = {
		kind = "refused",
		reason = reason,
		risky = risky,
		node = board.fort.knowledge:node(job.pos.x, job.pos.y, job.pos.z),
		expires = budget.now() + math.min(FIRST_RETRY * 2 ^ job.failures, LONGEST_RETRY),
	}
	if reason == labour.dig.FAILED then
		-- A callback that threw may have handed out drops first, and would do so again.
		wait.expires = math.huge
	end
	board:fail(job, wait)
	return wait
end

---Rules a job out for as long as something lasts.
---@param board JobBoard
---@param job Job
---@param reason string
---@param lasts fun(): boolean It is asked with no worker near.
function refusals.refuse_while(board, job, reason, lasts)
	local wait = refusals.refuse(board, job, reason)
	wait.lasts = lasts
	wait.expires = math.huge
end

---Rules a job out for as long as a position is protected against its plan's player.
---@param board JobBoard
---@param job Job
---@param pos Pos
function refusals.refuse_protected(board, job, pos)
	local wait, plan = refusals.refuse(board, job, S("This place is protected")), job.plan
	wait.protected_pos = pos
	wait.expires = math.huge
	plan.protection_retry = plan.protection_retry or { count = 0, due = budget.now() + FIRST_PROTECTION_RETRY }
end

---Lets workers try a job again, if it is refused.
---@param board JobBoard
---@param job Job
function refusals.lift(board, job)
	if job:waits_for("refused") then
		job.wait.expires = 0
		board:resurvey(job)
	end
end

---Whether a job's refusal is its first, or lasts only while someone is near. The fortress stays awake for those.
---@param job Job It is refused.
---@return boolean
function refusals.may_pass(job)
	return job.wait.lasts ~= nil or (job.wait.expires < math.huge and job.failures <= 1)
end

---@param board JobBoard
---@param plan Order
---@param jobs Job[] Those of its jobs that are protected.
local function retry_protected(board, plan, jobs)
	local retry = assert(plan.protection_retry)
	retry.count = retry.count + 1
	retry.due = budget.now() + math.min(FIRST_PROTECTION_RETRY * 2 ^ retry.count, LONGEST_PROTECTION_RETRY)
	if jobs[1] and budget.call(fortress.is_protected, jobs[retry.count % #jobs + 1].wait.protected_pos, plan.by) then
		return
	end
	plan.protection_retry = nil
	for _, job in ipairs(jobs) do
		refusals.lift(board, job)
	end
end

---Lifts those of a plan's refusals that are over. Runs in the scheduler's coroutine, and does not pause.
---@param board JobBoard
---@param plan Order
function refusals.review(board, plan)
	local protected = {}
	for _, section in ipairs(plan.sections) do
		for job in pairs(section.tally.timed) do
			local wait = job.wait --[[@as Wait]]
			if wait.protected_pos then
				table.insert(protected, job)
			elseif wait.kind == "refused" and (wait.expires <= budget.now() or (wait.lasts and not wait.lasts())) then
				refusals.lift(board, job)
			end
		end
	end
	if plan.protection_retry and budget.now() >= plan.protection_retry.due then
		table.sort(protected, function(a, b)
			return a.key < b.key
		end)
		retry_protected(board, plan, protected)
	end
end
