---How planned cells are shown on a level.

local S = fortress.S
local budget, grid = fortress.budget, fortress.grid

---A mark is replaced when it would differ, so whoever sends it can cache its encoding.
---@class Mark
---@field places Pos[] The cell, and the other half of a bed.
---@field nodes Node[]? What is to be built in each of those.
---@field height integer? How many cells it covers upwards, if they have no marks of their own.
---@field kind string
---@field state string
---@field reason string?
---@field progress number? How far a dig has got, from 0 to 1.
---@field seconds number? How long the rest of it will take.

---Who is on a job, or on the one above it in the same plan, which is dug first and is out of the level's view.
---@param board JobBoard
---@param job Job
---@return Worker?
local function worker_at(board, job)
	local cells, pos = board.reservations.cells, job.pos
	if cells[job.key] or not job:is_open() then
		return cells[job.key]
	end
	local above = cells[grid.key(pos.x, pos.y + 1, pos.z)]
	if above and above.task.plan == job.plan then
		return above
	end
end

---How a job is marked, as the wire names it.
---@param board JobBoard
---@param job Job
---@return string? state It is nil once the job has been done for a while.
---@return string? reason
local function state_of(board, job)
	local plan = job.plan
	if plan.removed or (job.done and budget.now() - job.done >= labour.DONE_SECONDS) then
		return nil
	elseif job.done then
		return "done"
	elseif worker_at(board, job) then
		return "in_progress"
	elseif job.wait and job.wait.is_coming and not plan.paused then
		return "accepted", job:reason()
	elseif job:is_ruled_out() or (plan.blocked and job:reason()) then
		return "blocked", job:reason()
	elseif plan.paused then
		return "accepted", S("Paused")
	end
	return "accepted"
end

---Where the work on a cell is marked.
---@param work Work
---@param cell Job|Marked It gives the material and the facing.
---@param pos Pos
---@return Pos[]
function labour.places_of(work, cell, pos)
	local places = { work.raised and vector.offset(pos, 0, 1, 0) or pos }
	if work.builds and work.result then
		local other = work.result(cell --[[@as Job]], pos)[2]
		if other and other.y == pos.y then
			places[2] = vector.copy(other)
		end
	end
	return places
end

---@type table<string, Node[]|false>
local nodes_by_choice = {}

---What a material makes when it is placed: one node, and the head of a bed after it.
---@param material string An item or a node.
---@param param2 integer?
---@param facing integer
---@return Node[]? nodes Equal choices give the same list.
function labour.nodes_made_of(material, param2, facing)
	local key = ("%s %d %d"):format(material, param2 or -1, facing)
	if nodes_by_choice[key] == nil then
		local chosen = fortress.placement.choose(material, param2, facing)
		local node = chosen and (chosen.node or fortress.nodes.get(material, 0))
		local def = node and core.registered_nodes[node.name]
		local half = node and def and fortress.game.second_half(def, node.param2)
		local head = half and half.offset.y == 0 and fortress.nodes.get(half.name, half.param2) or nil
		nodes_by_choice[key] = def and { node, head } or false
	end
	return nodes_by_choice[key] or nil
end

---What the work on a cell is to leave in each of its places.
---@param work Work
---@param cell Job|Marked
---@return Node[]?
function labour.nodes_of(work, cell)
	if work.ghost then
		return { fortress.nodes.get(work.ghost, 0) }
	elseif work.builds and cell.wanted then
		return labour.nodes_made_of(cell.wanted.name, cell.wanted.param2, cell.facing)
	elseif work.builds and cell.item then
		return labour.nodes_made_of(cell.item, nil, cell.facing)
	end
end

---@param mark Mark
---@param worker Worker
local function add_progress(mark, worker)
	local task = assert(worker.task)
	local digs = task.job.work.digs
	if task.left and digs and digs(task.node) then
		local left = math.max(0, task.left)
		mark.progress = 1 - left / task.seconds
		local speed = fortress.clock.speed() * labour.SPEED * worker.pace
		mark.seconds = speed > 0 and left / speed or nil
	end
end

---Whether a later job shows in place of an earlier one. What is to be built says more than the dig that clears its
---cell, unless that dig is under way or in trouble.
---@param board JobBoard
---@param earlier Job
---@param later Job
---@return boolean?
local function gives_way(board, earlier, later)
	local is_built_next = later.work.builds and later:is_ordered() and not later.done and not earlier.work.builds
	return earlier.done ~= false or (is_built_next and state_of(board, earlier) == "accepted")
end

---Whether a job is the one to show at its position: the oldest unfinished, or else the newest.
---@param board JobBoard
---@param job Job
---@return boolean
local function is_foremost(board, job)
	local foremost
	for _, other in ipairs(board:jobs_at(job.pos.x, job.pos.y, job.pos.z)) do
		if other.work.raised == job.work.raised and (not foremost or gives_way(board, foremost, other)) then
			foremost = other
		end
	end
	return foremost == job
end

---@param board JobBoard
---@param job Job
---@return Mark?
local function mark_of(board, job)
	local state, reason = state_of(board, job)
	if not state or not is_foremost(board, job) then
		return nil
	end
	local old = job.mark
	if not old or old.state ~= state or old.reason ~= reason or state == "in_progress" then
		local places = old and old.places or labour.places_of(job.work, job, job.pos)
		local nodes = state ~= "done" and labour.nodes_of(job.work, job) or nil
		job.mark = { places = places, nodes = nodes, kind = job.section.kind, state = state, reason = reason }
		if state == "in_progress" then
			add_progress(job.mark, assert(worker_at(board, job)))
		end
	end
	return job.mark
end

---@param board JobBoard
---@param columns Columns They hold the jobs of one level.
---@param marks Mark[] They are added to this.
local function add_row(board, columns, marks, z, x0, x1)
	for x = x0, x1 do
		local column = columns:get(x, z)
		for i = 1, #column do
			marks[#marks + 1] = mark_of(board, column[i])
		end
	end
end

---@param board JobBoard
---@param columns Columns
---@param rect Rect
---@return Mark[]
local function list_job_marks(board, columns, rect)
	local min, max, marks = board.fort.claim.min, board.fort.claim.max, {}
	local x0, x1 = math.max(rect.x0, min.x), math.min(rect.x1, max.x)
	for z = math.max(rect.z0, min.z), math.min(rect.z1, max.z) do
		for x = x0 - x0 % 16, x1, 16 do
			if columns:has_chunk(x, z) then
				add_row(board, columns, marks, z, math.max(x, x0), math.min(x + 15, x1))
			end
		end
		budget.pause()
	end
	return marks
end

---A number that rises when the marks on one level of a tile's columns may have changed, other than with time.
---@param fort Fortress
---@param tile_x integer
---@param y integer
---@param tile_z integer
---@return integer
function labour.marks_revision(fort, tile_x, y, tile_z)
	local board = labour.board(fort)
	return (board.tile_revisions[grid.key(tile_x, y, tile_z)] or 0) + board.preview_revision
end

---The same for all of a fortress's marks.
---@param fort Fortress
---@return integer
function labour.all_marks_revision(fort)
	local board = labour.board(fort)
	return board.revision + board.preview_revision
end

---The levels that may have marks. It may pause.
---@param fort Fortress
---@return table<integer, true>
function labour.marked_levels(fort)
	local board, levels = labour.board(fort), {}
	for y in pairs(board.marked) do
		levels[y] = true
	end
	for _, project in ipairs(board.projects) do
		for _, cells in ipairs(project.cell_runs) do
			levels[cells.y] = true
		end
	end
	for _, proposal in ipairs({ unpack(board.proposals) }) do
		for _, mark in ipairs(labour.proposals.preview(proposal)) do
			levels[mark.places[1].y] = true
		end
		budget.pause()
	end
	return levels
end

---The marks on one level of a rectangle. It may pause.
---@param fort Fortress
---@param y integer
---@param rect Rect
---@return Mark[]
function labour.marks(fort, y, rect)
	local board = labour.board(fort)
	local marks = board.marked[y] and list_job_marks(board, board.marked[y], rect) or {}
	-- Proposed and saved cells show only where there is no other mark.
	local taken = {}
	local function add_preview(mark)
		local pos = mark.places[1]
		local key = grid.key_of(pos)
		if not taken[key] and not board:pending(pos.x, pos.y, pos.z) then
			taken[key] = true
			table.insert(marks, mark)
		end
	end
	labour.proposals.each_mark(fort, y, rect, add_preview)
	labour.projects.each_mark(fort, y, rect, add_preview)
	return marks
end
