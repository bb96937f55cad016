---Holds a plan's jobs back until their stage. A job of stage 0 is never held back, and holds back no other.
local stages = {}
labour.stages = stages

---Lists a plan's jobs by stage, and starts again before the first.
---@param plan Order
function stages.reset(plan)
	plan.stage = 0
	plan.stages = {}
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.jobs) do
			for stage = #plan.stages + 1, job.stage do
				plan.stages[stage] = {}
			end
			if job.stage > 0 and not job.done then
				table.insert(plan.stages[job.stage], job)
			end
		end
	end
end

---A job that cannot be done at all does not keep the rest of its plan waiting. One that lacks a material does, until
---the access planner has found that the rest would not seal it in.
---@param job Job
---@return boolean
local function holds_back(job)
	local wait = job.wait
	if job.done or job.removed then
		return false
	elseif not wait or job.stale or wait.lasts then
		return true
	elseif wait.kind == "supplies" then
		return job.work.builds == true
	end
	return wait.kind == "unreachable" or wait.kind == "unsafe" or (wait.kind == "dependency" and not wait.job)
end

---@param jobs Job[]
---@return boolean
local function is_over(jobs)
	for i = #jobs, 1, -1 do
		local job = jobs[i]
		if holds_back(job) then
			return false
		elseif job.done or job.removed then
			jobs[i] = jobs[#jobs]
			jobs[#jobs] = nil
		end
	end
	return true
end

---A scaffold that never went up is no longer wanted once it is due to come down.
---@param board JobBoard
---@param job Job It takes a scaffold down.
local function drop_unbuilt_scaffold(board, job)
	for _, other in ipairs(board:jobs_at(job.pos.x, job.pos.y, job.pos.z)) do
		if
			other.plan == job.plan
			and other.work == labour.works.scaffold
			and other.stage < job.stage
			and not other.done
		then
			board:unassign(other)
			board:set_state(other, fortress.budget.now(), false)
			board:resurvey(other)
		end
	end
end

---Starts a plan's next stage that has work, if the present one is over.
---@param board JobBoard
---@param plan Order
---@return boolean has_advanced
function stages.advance(board, plan)
	local before = plan.stage
	while not plan:is_stopped() and plan.stages[plan.stage + 1] and is_over(plan.stages[plan.stage] or {}) do
		plan.stage = plan.stage + 1
		for _, job in ipairs(plan.stages[plan.stage]) do
			if job.work.takes_down then
				drop_unbuilt_scaffold(board, job)
			end
			board:resurvey(job)
		end
	end
	return plan.stage > before
end
