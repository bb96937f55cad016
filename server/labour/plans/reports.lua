---What planners are told about their plans and workers.

local budget, nodes = fortress.budget, fortress.nodes

---@param plan Plan
---@return table
local function summarise(plan)
	local tool, tally, total = labour.tools_by_id[plan.kind], plan.tally, #plan.cells
	local done = math.max(0, total - tally.left)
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
			or plan.stuck and "Blocked"
			or (done > 0 or plan.crew > 0) and "In progress"
			or "Queued",
		reason = plan.stuck or tally.ruled_out or shortage,
		total = total,
		done = done,
		pos = plan.cells[1].work.raised and vector.offset(plan.cells[1].pos, 0, 1, 0) or plan.cells[1].pos,
		can_cancel = not plan.finished,
		can_act = can_act or nil,
		act_title = can_act and (plan.item and "Build anyway" or "Dig anyway") or nil,
		priority = plan.priority,
		paused = plan.paused,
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
	for _, field in ipairs({ "reason", "can_cancel", "can_act", "act_title", "missing" }) do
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

---A mark is replaced when it would differ, so whoever sends it can keep its encoding with it.
---@class Mark
---@field places Pos[] The cell, and the other half of a bed.
---@field kind string
---@field state string
---@field reason string?
---@field progress number? How far a dig has got, from 0 to 1.
---@field seconds number? How long the rest of it will take.
---@field piece string?
---@field heading string?

---Who is on a cell, or on the one above it in the same plan, which is dug first and is out of the level's view.
---@param board Board
---@param cell Cell
---@return Worker?
local function worker_at(board, cell)
	local above = cell.slot > 0 and board.claims[fortress.grid.key(cell.pos.x, cell.pos.y + 1, cell.pos.z)]
	return board.claims[cell.key] or above and above.errand.plan == cell.plan and above or nil
end

---How a cell is marked, as the wire names it; nil once it has been done for a while.
---@param board Board
---@param cell Cell
---@return string? state
---@return string? reason
local function state_of(board, cell)
	local plan = cell.plan
	if cell.done then
		return budget.now() - cell.done < labour.DONE_SECONDS and "done" or nil
	elseif worker_at(board, cell) then
		return "in_progress"
	elseif cell.reason or plan.stuck then
		return "blocked", labour.review.why(cell) or plan.stuck
	end
	return "accepted", plan.paused and "Paused" or nil
end

---Where the work on a cell is marked.
---@param work Work
---@param plan Plan|Marked
---@param pos Pos
---@return Pos[]
function labour.places_of(work, plan, pos)
	local places = { work.raised and vector.offset(pos, 0, 1, 0) or pos }
	local other = plan.item and work.result and work.result({ plan = plan } --[[@as any]], pos)[2]
	places[2] = other and other.y == pos.y and vector.new(other.x, other.y, other.z) or nil
	return places
end

---@param mark Mark
---@param worker Worker?
local function add_progress(mark, worker)
	local errand = worker and worker.errand
	local work = errand and errand.left and errand.cell.work
	if worker and errand and work and work.digs and work.digs(errand.node) then
		local left = math.max(0, errand.left)
		mark.progress, mark.seconds = 1 - left / errand.seconds, left / labour.SPEED / worker.pace
	end
end

---Whether a cell is the one to show at its position: the oldest unfinished, or else the newest.
---@param board Board
---@param cell Cell
---@return boolean
local function is_foremost(board, cell)
	local sharing = board:sharing(cell.key)
	if not sharing[2] then
		return true
	end
	local foremost
	for _, other in ipairs(sharing) do
		if other.work.raised == cell.work.raised and (not foremost or foremost.done) then
			foremost = other
		end
	end
	return foremost == cell
end

---The marks on one level of a rectangle. Runs as a task, or all at once.
---@param fort Fortress
---@param y integer
---@param rect Rect
---@return Mark[]
function labour.marks(fort, y, rect)
	local board, marks = labour.board(fort), {}
	-- Floors lie a level under their marks.
	local box = { min = vector.new(rect.x0, y - 1, rect.z0), max = vector.new(rect.x1, y, rect.z1) }
	for _, plan in ipairs({ unpack(board.plans) }) do
		for i, cell in ipairs(fortress.grid.overlap(box, plan.box) and plan.cells or {}) do
			if i % 64 == 1 then
				budget.pause()
			end
			if plan.removed then
				break
			end
			local pos = cell.pos
			local is_shown = pos.y + (cell.work.raised and 1 or 0) == y
			if is_shown and pos.x >= rect.x0 and pos.x <= rect.x1 and pos.z >= rect.z0 and pos.z <= rect.z1 then
				local state, reason = state_of(board, cell)
				if state and is_foremost(board, cell) then
					if
						not cell.mark
						or cell.mark.state ~= state
						or cell.mark.reason ~= reason
						or state == "in_progress"
					then
						local places = cell.mark and cell.mark.places or labour.places_of(cell.work, plan, pos)
						cell.mark = { places = places, kind = plan.kind, state = state, reason = reason }
						add_progress(cell.mark, state == "in_progress" and worker_at(board, cell) or nil)
					end
					marks[#marks + 1] = cell.mark
				end
			end
		end
	end
	local taken = {}
	labour.proposals.add_marks(fort, y, rect, marks, taken)
	labour.projects.add_marks(fort, y, rect, marks, taken)
	return marks
end

---@param worker Worker
---@return string
function labour.activity_of(worker)
	local board, errand = worker.board, worker.errand
	local place = board.field and board.field:at(worker.record.pos)
	if errand and errand.activity or worker.post then
		return errand and errand.activity or worker.post --[[@as string]]
	elseif not errand or errand.kind == "move" then
		local has_load = select(2, labour.supply.surplus(board, worker.record)) > 0
		return place and place.region ~= 0 and "Cut off from home"
			or worker.has_nowhere and has_load and "No room in the stock"
			or "Idle"
	elseif errand.cell then
		return errand.cell.work.verb
	elseif errand.want then
		return "Fetching " .. nodes.title(errand.want.item)
	end
	return errand.kind == "store" and "Hauling to the stock" or "Collecting dropped items"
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
