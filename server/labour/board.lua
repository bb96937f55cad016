---One fortress's plans, and who is working on what.
---@class Board
---@field fort Fortress
---@field plans Plan[] Unfinished or just finished, oldest first.
---@field history Plan[] The last few that were finished, newest first.
---@field cells table<number, Cell[]> By position. Plans may overlap.
---@field claims table<number, Worker> Who is to dig each position.
---@field stands table<number, Worker> Who is to work from each position.
---@field workers Worker[] Empty while the fortress is dormant.
---@field revision integer Rises when the look of any mark may have changed.
---@field reviewing boolean?
local Board = {}
Board.__index = Board

local budget, grid, store = fortress.budget, fortress.grid, fortress.store

---How long finished work stays marked, in seconds.
labour.DONE_SECONDS = 5
local HISTORY = 8

---@class Cell
---@field pos Pos
---@field key number
---@field plan Plan
---@field way boolean Part of the way in, not of what was ordered.
---@field done number? When it was found to be clear.
---@field reason string? Why it cannot be dug now.
---@field refusal {reason: string, node: Node, expires: number}? What stopped the last worker who tried.
---@field refills integer

---@class Plan
---@field number integer
---@field kind string The tool's id.
---@field by string
---@field level integer Where a worker stands in the finished work.
---@field way_in boolean
---@field replans integer
---@field cells Cell[]
---@field stuck string? Why no worker can get on with it.
---@field finished number? When its last cell was cleared.
---@field removed boolean?
---@field due number When it is next reviewed.
---@field setbacks Pos[] Where earlier ways in failed.
---@field next_replan number No new way in is sought before this.
---@field searched string? What things were like when a search last found no way.

---@type table<Fortress, Board>
local boards = {}

---@param plan Plan
---@return string
function Board:storage_key(plan)
	return ("plan:%d:%d"):format(self.fort.id, plan.number)
end

---Progress is not saved: it is read from knowledge, so the two cannot disagree after a crash.
---@param plan Plan
function Board:save(plan)
	store.save(self:storage_key(plan), function()
		local cells = {}
		for i, cell in ipairs(plan.cells) do
			cells[i] = ("%d,%d,%d,%d"):format(cell.pos.x, cell.pos.y, cell.pos.z, cell.way and 1 or 0)
		end
		return {
			number = plan.number,
			kind = plan.kind,
			by = plan.by,
			level = plan.level,
			way_in = plan.way_in,
			replans = plan.replans,
			cells = table.concat(cells, " "),
		}
	end)
end

---@param fields {number: integer, kind: string, by: string, level: integer, way_in: boolean, replans: integer}
---@return Plan
function labour.new_plan(fields)
	local plan = table.copy(fields)
	plan.cells, plan.setbacks, plan.due, plan.next_replan = {}, {}, 0, 0
	return plan
end

---@param plan Plan
---@param pos Pos
---@param way boolean
---@return Cell
function labour.new_cell(plan, pos, way)
	local cell = { pos = pos, key = grid.key_of(pos), plan = plan, way = way, refills = 0 }
	plan.cells[#plan.cells + 1] = cell
	return cell
end

---@param data table
---@return Plan
local function decode(data)
	assert(type(data.kind) == "string" and type(data.by) == "string", "a name is malformed")
	assert(grid.is_int(data.number, 1, 2 ^ 31) and grid.is_int(data.replans, 0, 2 ^ 31), "a count is malformed")
	assert(grid.is_int(data.level, -31000, 31000), "its level is malformed")
	local plan = labour.new_plan({
		number = data.number,
		kind = data.kind,
		by = data.by,
		level = data.level,
		way_in = data.way_in == true,
		replans = data.replans,
	})
	for text in data.cells:gmatch("%S+") do
		local x, y, z, way = text:match("^(-?%d+),(-?%d+),(-?%d+),([01])$")
		local pos = { x = tonumber(x), y = tonumber(y), z = tonumber(z) }
		assert(grid.is_pos(pos), "a cell is malformed")
		labour.new_cell(plan, vector.copy(pos), way == "1")
	end
	assert(#plan.cells > 0, "it has no cells")
	return plan
end

---@param cell Cell
function Board:index(cell)
	self.cells[cell.key] = self.cells[cell.key] or {}
	table.insert(self.cells[cell.key], cell)
end

---@param cell Cell
function Board:unindex(cell)
	local sharing, worker = self.cells[cell.key], self.claims[cell.key]
	table.remove(sharing, table.indexof(sharing, cell))
	self.cells[cell.key] = sharing[1] and sharing or nil
	if worker and worker.job and worker.job.cell == cell then
		self:release(worker)
	end
end

---@param plan Plan
function Board:add(plan)
	self.plans[#self.plans + 1] = plan
	for _, cell in ipairs(plan.cells) do
		self:index(cell)
	end
	self:changed()
end

---Takes a plan off the board, whether it is finished or cancelled.
---@param plan Plan
function Board:remove(plan)
	table.remove(self.plans, table.indexof(self.plans, plan))
	for _, cell in ipairs(plan.cells) do
		self:unindex(cell)
	end
	if plan.finished then
		table.insert(self.history, 1, plan)
		self.history[HISTORY + 1] = nil
	end
	plan.removed = true
	store.delete(self:storage_key(plan))
	self:changed()
end

---Replaces what is left of a plan's way in.
---@param plan Plan
---@param way Pos[]
function Board:set_way(plan, way)
	local old, kept = plan.cells, {}
	plan.cells = {}
	for _, cell in ipairs(old) do
		if cell.way and not cell.done then
			self:unindex(cell)
		else
			plan.cells[#plan.cells + 1], kept[cell.key] = cell, cell
		end
	end
	for _, pos in ipairs(way) do
		local cell = kept[grid.key_of(pos)]
		if cell then
			cell.done = nil
		else
			self:index(labour.new_cell(plan, pos, true))
		end
	end
	self:save(plan)
	self:changed()
end

function Board:changed()
	self.revision = self.revision + 1
end

---The unfinished cell at a position, of one plan or of any.
---@param key number
---@param plan Plan?
---@return Cell?
function Board:pending(key, plan)
	local sharing = self.cells[key]
	for i = 1, sharing and #sharing or 0 do
		if not sharing[i].done and (not plan or sharing[i].plan == plan) then
			return sharing[i]
		end
	end
end

---Gives a worker a job, taking it or its stand from anyone who was still on their way there.
---@param worker Worker
---@param cell Cell
---@param path Pos[] From the worker's place to the stand.
function Board:assign(worker, cell, path)
	local stand = grid.key_of(path[#path])
	for _, other in pairs({ worker, self.claims[cell.key], self.stands[stand] }) do
		self:release(other)
	end
	worker.job, worker.path, worker.step = { cell = cell, stand = stand }, path, 1
	self.claims[cell.key], self.stands[stand], cell.plan.stuck = worker, worker, nil
	self:changed()
end

---@param worker Worker
function Board:release(worker)
	local job = worker.job
	if job then
		self.claims[job.cell.key], self.stands[job.stand] = nil, nil
		self:changed()
	end
	worker.job, worker.path, worker.restless = nil, nil, true
end

---How a cell is marked, as the wire names it; nil once it has been done for a while.
---@param cell Cell
---@return string? state
---@return string? reason
function Board:state_of(cell)
	if cell.done then
		return budget.now() - cell.done < labour.DONE_SECONDS and "done" or nil
	elseif self.claims[cell.key] then
		return "in_progress"
	end
	local reason = cell.reason or cell.plan.stuck
	return reason and "blocked" or "accepted", reason
end

---@param fort Fortress
---@return Board
function labour.board(fort)
	if not boards[fort] then
		local board = { fort = fort, plans = {}, history = {}, cells = {}, claims = {}, stands = {}, workers = {} }
		board.revision = 0
		boards[fort] = setmetatable(board, Board)
		for _, key in ipairs(store.keys(("plan:%d:"):format(fort.id))) do
			local plan = store.read(key, decode)
			if plan then
				boards[fort]:add(plan)
			end
		end
		table.sort(board.plans, function(a, b)
			return a.number < b.number
		end)
	end
	return boards[fort]
end
