---What planners are told about their plans.

local S = fortress.S
local nodes, shortages = fortress.nodes, labour.shortages
local UNREACHABLE = labour.Job.UNREACHABLE

local NO_WAY_IN = S("No way in could be found")
local NO_WORKERS = S("The fortress has no workers; use /recruit")

-- A reason of a higher rank is told before any of a lower one, however many cells that holds for. Jobs that are buried
-- or come after others would otherwise outnumber the few that hold them up.
local HELD_BACK, WAY_RULED_OUT, HELD_UP, CAUSE, RULED_OUT = 1, 2, 3, 4, 5

---How many of a section's jobs wait for one reason.
---@class ReasonCount
---@field reason string
---@field rank integer
---@field cells integer
---@field has_count boolean? The reason has a number of its own.

---@type table<Section, {revision: integer, counts: ReasonCount[]}>
local counted = setmetatable({}, { __mode = "k" })

---@param job Job It has a reason.
---@return integer
local function rank_of(job)
	if job:is_ruled_out() or not job.wait then
		return job:is_ordered() and RULED_OUT or WAY_RULED_OUT
	elseif job.wait == labour.Job.HELD_BACK then
		return HELD_BACK
	elseif job:waits_for("dependency") then
		return HELD_UP
	elseif job:waits_for("unreachable") and (job.way or job.stage > 0 or not job.exposed) then
		return HELD_UP
	end
	return CAUSE
end

---@param counts ReasonCount[]
---@param reason string
---@param rank integer
---@return ReasonCount
local function find_or_add(counts, reason, rank)
	for _, count in ipairs(counts) do
		if count.reason == reason then
			count.rank = math.max(count.rank, rank)
			return count
		end
	end
	table.insert(counts, { reason = reason, rank = rank, cells = 0 })
	return counts[#counts]
end

---@param section Section
---@return ReasonCount[]
local function count_reasons(section)
	local cached = counted[section]
	if cached and cached.revision == section.tally.revision then
		return cached.counts
	end
	local counts = {}
	for _, job in ipairs(section.jobs) do
		local reason = not job.done and job:reason()
		if reason then
			local count = find_or_add(counts, reason, rank_of(job))
			count.cells = count.cells + 1
			count.has_count = job.wait and job.wait.has_count
		end
	end
	counted[section] = { revision = section.tally.revision, counts = counts }
	return counts
end

---@param a ReasonCount
---@param b ReasonCount
---@return boolean
local function tells_more(a, b)
	local a_rank, b_rank = math.min(a.rank, CAUSE), math.min(b.rank, CAUSE)
	if a_rank ~= b_rank then
		return a_rank > b_rank
	elseif a.cells ~= b.cells then
		return a.cells > b.cells
	end
	return a.rank > b.rank
end

---The reason that most of a plan's jobs wait for. While the plan goes ahead, only jobs that cannot be done count.
---@param plan Order
---@return ReasonCount?
local function commonest_reason(plan)
	local totals = {}
	for _, section in ipairs(plan.sections) do
		local tally = section.tally
		if plan.blocked or tally.workable < tally.left or tally.retries > 0 then
			for _, count in ipairs(count_reasons(section)) do
				local reason = count.reason
				if reason == UNREACHABLE.reason and labour.replanning.counts_on_earlier(plan) then
					reason = labour.conditions.EARLIER_PLAN
				elseif reason == UNREACHABLE.reason and plan.way_in then
					reason = NO_WAY_IN
				end
				local total = find_or_add(totals, reason, count.rank)
				total.cells = total.cells + count.cells
				total.has_count = count.has_count
			end
		end
	end
	local best
	for _, total in ipairs(totals) do
		if (plan.blocked or total.rank == RULED_OUT) and (not best or tells_more(total, best)) then
			best = total
		end
	end
	return best
end

---@param entry table
---@param plan Order
local function add_reason(entry, plan)
	local item, count = shortages.first(plan)
	if item then
		entry.missing = { name = item, title = nodes.label(item), count = count }
	end
	local commonest = commonest_reason(plan)
	if plan.halted then
		entry.reason = plan.halted
	elseif plan.blocked and not plan.fort.workers[1] then
		entry.reason = NO_WORKERS
	elseif commonest then
		entry.reason = commonest.reason
		if not commonest.has_count then
			entry.reason_cells = commonest.cells
		end
	elseif item then
		entry.reason = shortages.text(plan.fort, item, count)
	end
end

---Offers to go ahead anyway, if that would free a job.
---@param entry table
---@param plan Order
local function add_action(entry, plan)
	if plan.anyway then
		return
	end
	for _, section in ipairs(plan.sections) do
		local tally = section.tally
		if tally.risky > 0 and (plan.blocked or tally.workable < tally.left) then
			entry.can_act = true
			entry.act_title = section.work.builds and S("Build anyway") or S("Dig anyway")
			return
		end
	end
end

---Where the first of a section's jobs is marked.
---@param section Section
---@return Pos
function labour.position_of(section)
	local job = section.jobs[1]
	return labour.places_of(job.work, job, job.pos)[1]
end

---Where a plan's work is, or was.
---@param plan Order
---@return Pos
function labour.find_plan_position(plan)
	for _, section in ipairs(plan.sections) do
		if section.tally.left > 0 then
			return labour.position_of(section)
		end
	end
	return plan.pos or labour.position_of(plan.sections[1])
end

---@param plan Order
---@param done integer
---@return string
local function state_of(plan, done)
	if plan.finished then
		return "Done"
	elseif plan.paused then
		return "Paused"
	elseif plan.halted or (plan.blocked and not shortages.is_being_supplied(plan)) then
		return "Blocked"
	elseif done > 0 or plan.started then
		return "In progress"
	end
	return "Queued"
end

---@param plan Order
---@return table
local function describe(plan)
	local total = plan:count_jobs()
	local done = total - plan:count("left")
	local entry = {
		id = plan:id(),
		kind = plan.kind,
		title = labour.long_title_of(plan),
		by = plan.by,
		author = plan.author,
		state = state_of(plan, done),
		total = total,
		done = done,
		pos = labour.find_plan_position(plan),
		can_cancel = not plan.finished,
		priority = plan.priority,
		paused = plan.paused,
		halted = plan.halted and true,
	}
	add_reason(entry, plan)
	add_action(entry, plan)
	return entry
end

---A fortress's plans as the wire lists them: the open ones, then the last few that were finished.
---@param fort Fortress
---@return table[]
function labour.plans(fort)
	local board, list = labour.board(fort), {}
	for _, plans in ipairs({ board.plans, board.history }) do
		for _, plan in ipairs(plans) do
			table.insert(list, describe(plan))
		end
	end
	return list
end

---The materials that a fortress has, those that its plans are waiting for, and those that it could make.
---@param fort Fortress
---@return Material[]
function labour.materials(fort)
	local planned = {}
	for _, section in ipairs(labour.board(fort).sections) do
		if section.item and section.tally.left > 0 then
			table.insert(planned, section.item)
		end
	end
	return fortress.stock.materials(fort, planned, labour.supplier.list_makeable(fort))
end
