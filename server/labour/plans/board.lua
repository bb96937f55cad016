---One fortress's plans, and who is working on what.
---@class Board
---@field fort Fortress
---@field plans Plan[] Unfinished or just finished, oldest first.
---@field history Plan[] The last few that were finished, newest first.
---@field cells Columns By position; see `sharing`.
---@field columns Columns Of cells.
---@field open Cell[] Those that a worker can get to, and that nothing rules out.
---@field stale Cell[] Those to be surveyed.
---@field dirty table<integer, {x: integer, z: integer, low: integer, high: integer}> Changed cells, by column.
---@field claims table<number, Worker> Who is to work on each position.
---@field stands table<Place, Worker> Who is to work from each place.
---@field doomed table<Place, integer> How many errands will take each place away.
---@field divisions table<Outlook, boolean> Those of errands that will cut places off.
---@field workers Worker[] Empty while the fortress is dormant.
---@field field Field? Nil while it is dormant.
---@field manned table<integer, boolean> The field's regions that hold a worker.
---@field doors table<number, Doorway> Those that workers are holding open.
---@field door_openers table<number, string> For whom each door was last opened.
---@field barriers_moved boolean? Since the field last took them in.
---@field clock number Labour time.
---@field review_due number
---@field idle_turn integer The idle worker who last looked for work.
---@field settling number Loose ground may be falling until this server time.
---@field stamp integer Rises when anything changes that could give an idle worker something to do.
---@field dormant_stamp integer? Its `stamp` when it went dormant with nothing to do.
---@field stats Stats Jobs done, and the labour seconds that its workers have lived and have waited for the scheduler.
---@field revision integer Rises when the look of any mark may have changed.
---@field survey_count integer Rises when a cell is done or opened, or its reason changes.
local Board = {}
Board.__index = Board

local grid = fortress.grid

---How long finished work stays marked, in seconds.
labour.DONE_SECONDS = 5
local HISTORY = 8

---@type table<Fortress, Board>
local boards = {}

function Board:changed()
	self.revision, self.stamp = self.revision + 1, self.stamp + 1
end

---Rises when the ground or the work changes, either of which may end a hold.
---@return integer
function Board:version()
	return self.field.version + self.survey_count
end

---Whether any plan may yet get on with no help from a player.
---@return boolean
function Board:has_live_plan()
	for _, plan in ipairs(self.plans) do
		local is_stopped = plan.paused or plan.halted
		if plan.finished or plan.seeking then
			return true
		elseif not is_stopped and (not plan.stuck or plan.tally.passing or labour.review.may_replan(self, plan)) then
			return true
		end
	end
	return false
end

---The cells at a position, oldest first. Plans may overlap.
---@param key number
---@return Cell[]
function Board:sharing(key)
	return self.cells:get(key, grid.z_of(key))
end

---Has a cell surveyed before anything more is decided.
---@param cell Cell
function Board:resurvey(cell)
	if not cell.stale then
		cell.stale, self.stale[#self.stale + 1] = true, cell
	end
end

---@param key number
function Board:resurvey_at(key)
	local sharing = self:sharing(key)
	for i = 1, #sharing do
		self:resurvey(sharing[i])
	end
end

---Has every cell surveyed that may be waiting for another.
function Board:resurvey_waiting()
	for _, plan in ipairs(self.plans) do
		for _, cell in ipairs(plan.cells) do
			if cell.waits or cell.reason then
				self:resurvey(cell)
			end
		end
	end
end

---@param cell Cell
---@param is_open any
function Board:set_open(cell, is_open)
	local open = self.open
	if is_open and cell.slot == 0 then
		open[#open + 1], cell.slot = cell, #open + 1
	elseif not is_open and cell.slot > 0 then
		local last = table.remove(open)
		if last ~= cell then
			open[cell.slot], last.slot = last, cell.slot
		end
		cell.slot = 0
	end
end

---@param cell Cell
function Board:index(cell)
	self.cells:add(cell.key, cell.pos.z, cell)
	self.columns:add(cell.pos.x, cell.pos.z, cell)
	self:resurvey(cell)
end

---@param cell Cell
function Board:unindex(cell)
	self.cells:remove(cell.key, cell.pos.z, cell)
	self.columns:remove(cell.pos.x, cell.pos.z, cell)
	self:unclaim(cell)
	self:set_open(cell, false)
end

---Whether a cell is still part of a plan.
---@param cell Cell
---@return boolean
function Board:holds(cell)
	local sharing = self:sharing(cell.key)
	return sharing[1] == cell or table.indexof(sharing, cell) > 0
end

---@param plan Plan
function Board:add(plan)
	self.plans[#self.plans + 1], self.review_due = plan, 0
	for _, cell in ipairs(plan.cells) do
		self:index(cell)
	end
	self:resurvey_waiting()
	self:changed()
end

---Takes a plan off the board, whether it is finished or cancelled.
---@param plan Plan
function Board:remove(plan)
	local index = table.indexof(self.plans, plan)
	if index < 0 then
		return
	end
	table.remove(self.plans, index)
	self:recall(plan)
	for _, cell in ipairs(plan.cells) do
		self:unindex(cell)
	end
	if labour.schemes.remove_part(self, plan) and plan.finished then
		table.insert(self.history, 1, plan)
		self.history[HISTORY + 1] = nil
	end
	plan.removed = true
	if plan.finished then
		fortress.store.delete_when_map_is_saved(plan:storage_key())
	else
		fortress.store.delete(plan:storage_key())
	end
	self:resurvey_waiting()
	self:changed()
end

---Takes some cells out of a plan, which ends if nothing that was ordered is left.
---@param plan Plan
---@param test fun(cell: Cell): boolean
---@return integer count
function Board:take_out(plan, test)
	local old, kept, is_ordered = plan.cells, {}, false
	for _, cell in ipairs(old) do
		if test(cell) then
			self:unindex(cell)
		else
			kept[#kept + 1], is_ordered = cell, is_ordered or not cell.way
		end
	end
	plan.cells = kept
	if not is_ordered then
		self:remove(plan)
	elseif #kept < #old then
		-- A vein would grow back.
		plan.ore = nil
		plan.tally.left = math.max(0, plan.tally.left - #old + #kept)
		plan:save()
		self:resurvey_waiting()
		self:changed()
	end
	return #old - #kept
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
			cell.done = false
			self:resurvey(cell)
		else
			self:index(plan:add_cell(pos, true))
		end
	end
	plan:save()
	self:resurvey_waiting()
	self:changed()
end

---The oldest unfinished cell at a position, of one plan or of any.
---@param key number
---@param plan Plan?
---@return Cell?
function Board:pending(key, plan)
	local sharing = self:sharing(key)
	for i = 1, #sharing do
		if not sharing[i].done and (not plan or sharing[i].plan == plan) then
			return sharing[i]
		end
	end
end

---Adds to a list the open cells in the columns within reach of a position.
---@param pos Pos
---@param found Cell[]
---@return Cell[] found
function Board:list_open_near(pos, found)
	for _, offset in ipairs(labour.reach.COLUMNS) do
		local column = self.columns:get(pos.x + offset.x, pos.z + offset.z)
		for i = 1, #column do
			if column[i].slot > 0 then
				found[#found + 1] = column[i]
			end
		end
	end
	return found
end

---@param outlook Outlook?
---@param change integer
function Board:count_doomed(outlook, change)
	if outlook then
		self.divisions[outlook] = outlook.kept and change > 0 or nil
		for place in pairs(outlook.removed) do
			local count = (self.doomed[place] or 0) + change
			self.doomed[place] = count > 0 and count or nil
		end
	end
end

---Says what an errand that a worker has will take away.
---@param errand Errand
---@param outlook Outlook?
function Board:foresee(errand, outlook)
	self:count_doomed(errand.outlook, -1)
	self:count_doomed(outlook, 1)
	errand.outlook = outlook
end

---Gives a worker an errand, taking its cell or its stand from anyone who was still on their way there.
---@param worker Worker
---@param errand Errand
function Board:assign(worker, errand)
	local cell = errand.cell
	self:release(worker)
	if cell then
		for _, other in pairs({ self.claims[cell.key], self.stands[errand.stand] }) do
			self:release(other)
		end
		self.claims[cell.key], self.stands[errand.stand] = worker, worker
		self:count_doomed(errand.outlook, 1)
		cell.plan.crew, cell.plan.stuck, cell.plan.stalled = cell.plan.crew + 1, nil, nil
		self:changed()
	end
	worker.errand, worker.step = errand, 1
end

---Ends a worker's errand, finished or not. It keeps what it carries.
---@param worker Worker
function Board:release(worker)
	local errand = worker.errand
	if not errand then
		return
	elseif errand.cell then
		self.claims[errand.cell.key], self.stands[errand.stand] = nil, nil
		errand.cell.plan.crew = errand.cell.plan.crew - 1
		self:foresee(errand, nil)
	end
	worker.errand, worker.restless, worker.idle_since = nil, true, self.clock
	self:changed()
end

---@param cell Cell
function Board:unclaim(cell)
	local worker = self.claims[cell.key]
	if worker and worker.errand.cell == cell then
		self:release(worker)
	end
end

---Stops everyone who is working on a plan or fetching for it.
---@param plan Plan
function Board:recall(plan)
	for _, worker in ipairs(self.workers) do
		if worker.errand and worker.errand.plan == plan then
			self:release(worker)
		end
	end
end

---@param fort Fortress
---@return Board
function labour.board(fort)
	if not boards[fort] then
		local board =
			{ fort = fort, clock = 0, review_due = 0, settling = 0, stamp = 0, revision = 0, survey_count = 0 }
		board.cells, board.columns = labour.Columns.new(), labour.Columns.new()
		board.plans, board.history, board.open, board.door_openers = {}, {}, {}, {}
		board.stale, board.dirty, board.claims, board.stands = {}, {}, {}, {}
		board.workers, board.manned, board.doors, board.doomed, board.divisions = {}, {}, {}, {}, {}
		board.stats, board.idle_turn = fortress.Stats.new(), 0
		boards[fort] = setmetatable(board, Board)
		for _, plan in ipairs(labour.Plan.load_all(fort)) do
			board:add(plan)
		end
		board.dormant_stamp = fort.dormant and board.stamp or nil
	end
	return boards[fort]
end
