---When a plan has its access planned, and how that becomes its jobs.
local replanning = {}
labour.replanning = replanning

local budget, grid = fortress.budget, fortress.grid

-- A plan is given new access no more than this many times while none of its own cells gets done.
local REPLAN_LIMIT = 24
-- After a try that added nothing, a plan waits this many server seconds before the next, and twice as long each time.
local FIRST_INTERVAL, LONGEST_INTERVAL = 10, 80
-- A large plan takes long to plan, so it also waits a second for each this many cells.
local CELLS_A_SECOND = 200
-- At one try, this many cells may be left out of the stages that they hold up.
local UNREACHED_LIMIT = 16
local WAY, SOUNDING = { kind = "dig", work = "dig" }, { kind = "scaffold", work = "sounding" }

---Notes where access has failed, so that the next is different: the cells that cannot be done, or else the first of a
---way in that nobody could get to.
---@param plan Order
local function note_setbacks(plan)
	local failed, first = {}, nil
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.jobs) do
			if not job.done and not job:is_held_back() and (job.way or job.work == labour.works.scaffold) then
				first = first or (job.way and job)
				local lacks_tool = job.way and job:waits_for("supplies")
				if job:is_ruled_out() or job:waits_for("unsafe") or lacks_tool then
					table.insert(failed, job)
				end
			end
		end
	end
	failed[1] = failed[1] or (plan.counted_plans and not replanning.counts_on_earlier(plan) and first) or nil
	for _, job in ipairs(failed) do
		if table.indexof(plan.setbacks, job.pos) < 0 then
			table.insert(plan.setbacks, job.pos)
		end
	end
end

---Makes the sections that hold a plan's access, one for each kind of work and tile.
---@class SectionMaker
---@field plan Order
---@field filling table<string, Section>
---@field made Section[]

---@param maker SectionMaker
---@param fields {kind: string, work: string, item: string?}
---@param pos Pos
---@param stage integer
local function add_job(maker, fields, pos, stage)
	local name = fields.work .. grid.tile_key(pos.x, pos.y, pos.z)
	local section = maker.filling[name]
	if not section or #section.jobs == labour.CELL_LIMIT then
		local record = { kind = fields.kind, work = fields.work, item = fields.item, level = pos.y, facing = 0 }
		section = labour.Section.new(maker.plan, record)
		maker.filling[name] = section
		table.insert(maker.made, section)
	end
	section:add_job(vector.copy(pos), fields.work == "dig", false, stage)
end

---@param job Job
---@return boolean
local function is_unfinished_access(job)
	return not job.done and not job:is_ordered()
end

---Replaces what is left of a plan's access. It does not pause, so that no scaffold is ever without its record.
---@param board JobBoard
---@param plan Order
---@param access AccessPlan
---@param is_staged boolean
---@return Section[] added They are not on the board yet.
local function replace_access(board, plan, access, is_staged)
	local old_sections = { unpack(plan.sections) }
	---@type SectionMaker
	local maker = { plan = plan, filling = {}, made = {} }
	for _, section in ipairs(old_sections) do
		section:remove_jobs(board, is_unfinished_access)
	end
	for _, cell in ipairs(access.site.dig_list) do
		if not cell.job and cell.stage then
			add_job(maker, cell.work == labour.works.dig and WAY or SOUNDING, cell, is_staged and cell.stage or 0)
		end
	end
	local item = access.simulation.scaffolds[1] and labour.choose_scaffold_material(plan)
	for _, scaffold in ipairs(access.simulation.scaffolds) do
		if scaffold.up then
			add_job(maker, { kind = "scaffold", work = "scaffold", item = item }, scaffold.pos, scaffold.up)
		end
		add_job(maker, { kind = "scaffold", work = "unscaffold" }, scaffold.pos, assert(scaffold.down))
	end
	for _, section in ipairs(old_sections) do
		if not section.jobs[1] then
			labour.clear_section(section)
		end
	end
	return maker.made
end

---@param board JobBoard
---@param plan Order
---@param access AccessPlan
---@param is_staged boolean
local function set_stages(board, plan, access, is_staged)
	local stage_of = {}
	for _, list in ipairs({ access.site.dig_list, access.site.build_list }) do
		for _, cell in ipairs(list) do
			stage_of[cell.job] = is_staged and cell.stage or nil
			budget.pause()
		end
	end
	for _, section in ipairs({ unpack(plan.sections) }) do
		for _, job in ipairs(section.jobs) do
			if not job.done and not job.removed and job:is_ordered() then
				board:set_stage(job, stage_of[job] or 0)
			end
		end
		budget.pause()
	end
end

---@param sections Section[]
---@param is_staged boolean
---@return string
local function digest_of(sections, is_staged)
	local parts = { tostring(is_staged) }
	for _, section in ipairs(sections) do
		local record = section:encode()
		table.insert_all(parts, { record.item or "", record.runs, record.stages })
	end
	return core.sha1(table.concat(parts, " "))
end

---@param board JobBoard
---@param plan Order
---@param is_retry boolean Its order is then kept to, even if it seems not to matter.
---@return AccessPlan?
local function plan_and_apply(board, plan, is_retry)
	budget.enter("planning access")
	while not ((board.is_surveyed and not plan.is_loading) or plan.removed or board.fort.paused) do
		budget.sleep(0)
	end
	if plan.removed or not board.is_surveyed then
		return nil
	end
	local access = labour.plan_access(board, plan, is_retry)
	local is_staged = is_retry or access.simulation.needs_order
	set_stages(board, plan, access, is_staged)
	if plan.removed then
		return nil
	end
	local added = replace_access(board, plan, access, is_staged)
	for _, section in ipairs(added) do
		board:add_section(section)
	end
	labour.stages.reset(plan)
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.jobs) do
			if is_staged or job.wait == labour.Job.HELD_BACK then
				board:resurvey(job)
			end
		end
	end
	local digest = digest_of(added, is_staged) .. access.simulation.stage_count
	plan.has_new_access, plan.access_digest = digest ~= plan.access_digest, digest
	plan.counted_plans = access.site.start.counted_plans
	plan.is_unplanned = nil
	board.survey_count = board.survey_count + 1
	labour.stages.advance(board, plan)
	fortress.store.together(function()
		plan:save()
	end)
	return access
end

---Plans a plan's access, in a coroutine of its own. Workers leave the plan alone meanwhile.
---@param board JobBoard
---@param plan Order
---@param is_retry boolean
---@param done fun(access: AccessPlan?)?
function replanning.start(board, plan, is_retry, done)
	plan.seeking, plan.is_unplanned = true, true
	board:recall(plan)
	board:changed()
	local routine = budget.spawn(function()
		return plan_and_apply(board, plan, is_retry)
	end, function(access)
		plan.seeking = nil
		plan.planned_for = nil
		board.review_due = 0
		board:changed()
		if done then
			done(access)
		end
	end)
	routine.awaited, routine.share = not is_retry, labour.scheduler.SHARE
end

---Whether a plan counts on an earlier one that is unfinished.
---@param plan Order
---@return boolean
function replanning.counts_on_earlier(plan)
	for earlier in pairs(plan.counted_plans or {}) do
		if not earlier.removed and not earlier.finished then
			return true
		end
	end
	return false
end

---Whether an earlier plan that a plan counts on is still going on.
---@param plan Order
---@return boolean
function replanning.awaits_earlier(plan)
	for earlier in pairs(plan.counted_plans or {}) do
		if earlier:is_going_on() then
			return true
		end
	end
	return false
end

---A text that differs whenever planning again might give another answer.
---@param board JobBoard
---@param plan Order
---@return string
local function describe_situation(board, plan)
	local scaffolds = plan.stages[1] and labour.choose_scaffold_material(plan) or ""
	local facts = { board.graph.version, #board.plans, plan:count("left"), plan:count("workable"), plan.by, scaffolds }
	for _, section in ipairs(plan.sections) do
		facts[#facts + 1] = section.item and plan.missing[section.item] and section.item
	end
	return table.concat(facts, " ") .. tostring(plan.anyway)
end

---@param plan Order
---@return boolean
local function lacks_access(plan)
	for _, section in ipairs(plan.sections) do
		local tally = section.tally
		local is_access = section.work.is_access or tally.ordered < tally.left
		local holds_stage = section.short_job and plan.stages[1]
		if
			holds_stage
			or tally.unreachable > 0
			or tally.unsafe > 0
			or tally.unsupported > 0
			or (is_access and tally.left > 0)
		then
			return true
		end
	end
	return false
end

---Whether a stalled plan may have its access planned again, now or a little later.
---@param board JobBoard
---@param plan Order
---@return boolean
function replanning.may_retry(board, plan)
	if plan.replans >= REPLAN_LIMIT or plan.halted or not lacks_access(plan) then
		return false
	elseif not plan.planned_for and plan.vain_replans > 0 then
		plan.planned_for = describe_situation(board, plan)
	end
	return plan.planned_for ~= describe_situation(board, plan)
end

---The ordered cells of a plan's present stage that nobody can reach, and that have not been set back yet.
---@param plan Order
---@return Pos[]
local function list_unreached(plan)
	local positions = {}
	for _, job in ipairs(plan.stages[plan.stage] or {}) do
		local is_unreached = not job.done and job:is_ordered() and job:waits_for("unreachable")
		if is_unreached and #positions < UNREACHED_LIMIT and table.indexof(plan.setbacks, job.pos) < 0 then
			table.insert(positions, job.pos)
		end
	end
	return positions
end

---Plans a stalled plan's access again, if that may help.
---@param board JobBoard
---@param plan Order
---@return boolean is_hopeful It is being planned, and the last try was not in vain.
function replanning.retry(board, plan)
	if replanning.awaits_earlier(plan) or budget.now() < plan.next_replan or not replanning.may_retry(board, plan) then
		return false
	elseif budget.now() < board.settling then
		return not plan.blocked
	end
	note_setbacks(plan)
	local unreached = replanning.counts_on_earlier(plan) and {} or list_unreached(plan)
	replanning.start(board, plan, true, function()
		-- The planner takes some unseen cells for air. If it still finds these in reach, it is wrong about one.
		if not plan.has_new_access then
			table.insert_all(plan.setbacks, unreached)
		end
		if plan.has_new_access or unreached[1] then
			plan.replans = plan.replans + 1
			plan.vain_replans = 0
		else
			local interval = math.min(FIRST_INTERVAL * 2 ^ plan.vain_replans, LONGEST_INTERVAL)
			plan.next_replan = budget.now() + interval + plan:count("left") / CELLS_A_SECOND
			plan.vain_replans = plan.vain_replans + 1
		end
	end)
	return not plan.blocked
end
