---What planners are told about their plans and workers.

local nodes = fortress.nodes

---@param plan Plan
---@return table
local function summarise(plan)
	local tool, tally, total = labour.tools_by_id[plan.kind], plan.tally, #plan.cells
	local done = plan:count_done()
	local shortage = tally.missing > 0 and labour.supply.shortage(plan, tally.missing) or nil
	local can_act = tally.risky == true and not plan.anyway and (plan.stuck ~= nil or tally.workable < tally.left)
	return {
		id = plan:id(),
		kind = plan.kind,
		title = tool and tool.title,
		by = plan.by,
		author = plan.author,
		state = plan.finished and "Done"
			or plan.paused and "Paused"
			or (plan.stuck or plan.halted) and "Blocked"
			or (done > 0 or plan.crew > 0) and "In progress"
			or "Queued",
		reason = plan.halted or plan.stuck or tally.ruled_out or shortage,
		total = total,
		done = done,
		pos = plan.cells[1].work.raised and vector.offset(plan.cells[1].pos, 0, 1, 0) or plan.cells[1].pos,
		can_cancel = not plan.finished,
		can_act = can_act or nil,
		act_title = can_act and (plan.item and "Build anyway" or "Dig anyway") or nil,
		priority = plan.priority,
		paused = plan.paused,
		halted = plan.halted and true,
		missing = shortage and { name = plan.item, title = nodes.title(plan.item), count = tally.missing },
	}
end

---Which state tells most of a scheme whose parts differ.
local WEIGHTS = { Done = 1, Blocked = 2, Queued = 3, ["In progress"] = 4, Paused = 5 }

---Counts a part into the entry of its scheme.
---@param entry table
---@param part table
---@param plan Plan The part's.
local function merge(entry, part, plan)
	local missing = entry.missing
	if missing and part.missing and missing.name == part.missing.name then
		local is_reason = entry.reason == labour.supply.shortage(plan, missing.count)
		missing.count = missing.count + part.missing.count
		entry.reason = is_reason and labour.supply.shortage(plan, missing.count) or entry.reason
	end
	entry.total, entry.done = entry.total + part.total, entry.done + part.done
	if WEIGHTS[part.state] > WEIGHTS[entry.state] then
		entry.state, entry.pos = part.state, part.pos
	end
	for _, field in ipairs({ "reason", "can_cancel", "can_act", "act_title", "missing", "halted" }) do
		entry[field] = entry[field] or part[field]
	end
	entry.state = entry.state == "Queued" and entry.done > 0 and "In progress" or entry.state
end

---A fortress's plans as the wire lists them: the open ones, then the last few that were finished.
---@param fort Fortress
---@return table[]
function labour.plans(fort)
	local board, list, entries = labour.board(fort), {}, {}
	for _, plans in ipairs({ board.plans, board.history }) do
		for _, plan in ipairs(plans) do
			local entry, scheme = summarise(plan), labour.schemes.of(plan)
			if scheme and entries[scheme] then
				merge(entries[scheme], entry, plan)
			elseif scheme and not scheme.is_cancelled then
				-- A part in the history has been counted into its scheme.
				local own = plans == board.plans and 1 or 0
				entry.total, entry.done = entry.total * own + scheme.total, entry.done * own + scheme.total
				entry.title = scheme.name ~= "" and scheme.name or entry.title
				entries[scheme], list[#list + 1] = entry, entry
			elseif not scheme then
				list[#list + 1] = entry
			end
		end
	end
	return list
end

---The materials that a fortress has, and those that its plans are waiting for.
---@param fort Fortress
---@return Material[]
function labour.materials(fort)
	local planned = {}
	for _, plan in ipairs(labour.board(fort).plans) do
		planned[#planned + 1] = not plan.finished and plan.item or nil
	end
	return fortress.stock.materials(fort, planned)
end

---Why a worker has nothing to do, going by the plans that are not finished.
---@param worker Worker
---@return string
local function idle_reason(worker)
	local reason
	for _, plan in ipairs(worker.board.plans) do
		local is_blocked = plan.stuck or plan.halted
		if plan.paused then
			reason = reason or "Idle: the work is paused"
		elseif is_blocked then
			reason = worker.need or "Idle: the work is blocked"
		elseif not plan.finished then
			return worker.need or "Waiting for a turn at the work"
		end
	end
	return reason or "Idle"
end

---@param worker Worker
---@return string
function labour.activity_of(worker)
	local board, errand = worker.board, worker.errand
	local place = board.field and board.field:at(worker.record.pos)
	if errand and errand.activity then
		return errand.activity
	elseif worker.post then
		return worker.post
	elseif errand and errand.cell then
		return errand.cell.work.verb
	elseif errand and errand.want then
		return "Fetching " .. nodes.title(errand.want.item)
	elseif errand and errand.kind ~= "move" then
		return errand.kind == "store" and "Hauling to the stock" or "Collecting dropped items"
	elseif place and place.region ~= 0 then
		return "Cut off from home"
	elseif worker.has_nowhere and next(worker.record.items) then
		return "No room in the stock"
	end
	return idle_reason(worker)
end

---A fortress's workers as the wire lists them.
---@param fort Fortress
---@return table[]
function labour.workers(fort)
	local board, activities, plans, list = labour.board(fort), {}, {}, {}
	for _, worker in ipairs(board.workers) do
		activities[worker.record] = labour.activity_of(worker)
		plans[worker.record] = worker.errand and worker.errand.plan and worker.errand.plan:id()
	end
	for i, record in ipairs(fort.workers) do
		local load = 0
		for _, count in pairs(record.items) do
			load = load + count
		end
		list[i] = {
			id = fortress.roster.id(record),
			name = record.name,
			colour = record.colour,
			pos = record.pos,
			activity = activities[record] or "Idle",
			plan = plans[record],
			health = math.ceil(record.health),
			max_health = fortress.roster.FULL_HEALTH,
			load = load,
			vigour = math.ceil(record.vigour * 100),
			enlisted = record.enlisted,
		}
	end
	return list
end
