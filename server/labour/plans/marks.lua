---How planned cells are shown on a level.

local budget = fortress.budget

---A mark is replaced when it would differ, so whoever sends it can keep its encoding with it.
---@class Mark
---@field places Pos[] The cell, and the other half of a bed.
---@field kind string
---@field state string
---@field reason string?
---@field progress number? How far a dig has got, from 0 to 1.
---@field seconds number? How long the rest of it will take.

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
	local example = { plan = plan, item = plan.item, facing = plan.facing } --[[@as any]]
	local other = plan.item and work.result and work.result(example, pos)[2]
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

---A number that rises when the marks on one level of a map block's columns may have changed, other than with time.
---@param fort Fortress
---@param _tile_x integer
---@param _y integer
---@param _tile_z integer
---@return integer
function labour.marks_revision(fort, _tile_x, _y, _tile_z)
	return labour.board(fort).revision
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
			if is_shown and fortress.grid.in_rect(rect, pos.x, pos.z) then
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
