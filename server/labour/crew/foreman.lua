---The one task that decides things for a fortress: who does what, and whether a stroke may be taken. Since
---nothing else changes the map for the fortress, what it has found to be safe is still so when it is done.

local budget, grid = fortress.budget, fortress.grid
local errands, safety, survey = labour.errands, labour.safety, labour.survey

-- Each fortress's scheduler has this share of the budget, where a view has 1.
local SHARE = 8
-- In labour seconds.
local DISPATCH_INTERVAL, CLEARING_INTERVAL, CLEARING_LIMIT = 0.5, 0.3, 90
-- Once this many idle workers have found nothing to do, the others wait for a later step.
local FRUITLESS_LIMIT = 2

---Sends away everyone else who is where a stroke would drop, bury or strand them.
---@param worker Worker
---@param outlook Outlook
---@return boolean clear
local function clear_out(worker, outlook)
	local board, clear = worker.board, true
	local field = assert(board.field)
	for _, other in ipairs((outlook.kept or next(outlook.removed)) and board.workers or {}) do
		local at, to = field:at(other.record.pos), other.move and field:at(other.move.to)
		local is_there = (at and outlook:loses(at)) or (to and outlook:loses(to))
		if other ~= worker and other.errand and outlook:loses(other.errand.stand) then
			board:release(other)
		end
		if other ~= worker and is_there then
			clear, other.restless = false, true
		end
	end
	return clear
end

---Lets a worker take its last stroke, if that is safe.
---@param worker Worker
---@param errand Errand
local function allow(worker, errand)
	local board, cell = worker.board, assert(errand.cell)
	budget.pause()
	if worker.errand ~= errand then
		return
	elseif not errand.next_try and not budget.call(errands.probe, worker, errand) then
		return board:release(worker)
	end
	survey.catch_up(board, false)
	local stand = worker.errand == errand and board.field:at(worker.record.pos)
	local outlook = stand and stand.region and safety.assess(board, cell, assert(errand.target), stand.region)
	if worker.errand ~= errand then
		return
	end
	if not stand or not outlook or outlook:loses(stand) then
		return board:release(worker)
	elseif not labour.reach.cost(board.field.ground, stand, cell.pos, cell.work.from_within) then
		return board:release(worker)
	end
	board:foresee(errand, outlook)
	if clear_out(worker, outlook) then
		budget.call(errands.complete, worker, errand)
		board:release(worker)
	elseif board.clock - errand.ready > CLEARING_LIMIT then
		safety.hold(board, cell, "A worker is in the way", nil, true)
		-- The worker may leave without the map changing.
		cell.hold.version = -1
		board:release(worker)
	else
		errand.next_try = board.clock + CLEARING_INTERVAL
	end
end

---Whether the cell above a dig is about to go. That may make this one a floor that other work needs.
---@param board Board
---@param errand Errand
---@return boolean
local function is_ahead_of_turn(board, errand)
	local cell = assert(errand.cell)
	local other = cell.work == labour.works.dig and board.claims[grid.key(cell.pos.x, cell.pos.y + 1, cell.pos.z)]
	return other and other.errand.left ~= nil and not other.errand.next_try or false
end

---@param worker Worker
---@return boolean
local function is_free(worker)
	return not worker.errand and not worker.move and worker.firm == true and not worker.gone
end

---@param worker Worker
local function find_errand(worker)
	local board = worker.board
	budget.enter("surveying")
	survey.catch_up(board, false)
	budget.enter("dispatching")
	local stamp = board.stamp
	worker.restless, worker.next_dispatch = false, board.clock + DISPATCH_INTERVAL
	worker.considered = labour.dispatch(worker) and stamp or nil
	budget.pause()
end

---Takes the strokes that are ready, and finds work for each worker who has just come free.
---@param board Board
local function serve_busy(board)
	for _, worker in ipairs({ unpack(board.workers) }) do
		local errand = worker.errand
		if
			errand
			and errand.ready
			and board.clock >= (errand.next_try or 0)
			and not is_ahead_of_turn(board, errand)
		then
			budget.enter("committing")
			allow(worker, errand)
		end
		if worker.restless and is_free(worker) then
			find_errand(worker)
		end
	end
end

---Has idle workers look again after a change, in turn, for as long as they find something to do.
---@param board Board
local function serve_idle(board)
	local fruitless = 0
	for _ = 1, #board.workers do
		board.idle_turn = board.idle_turn % math.max(1, #board.workers) + 1
		local worker = board.workers[board.idle_turn]
		if worker and is_free(worker) and worker.considered ~= board.stamp and board.clock >= worker.next_dispatch then
			find_errand(worker)
			if not worker.errand and not worker.post then
				fruitless = fruitless + 1
			end
			if fruitless == FRUITLESS_LIMIT then
				return
			end
		end
	end
end

---After a killed server the map may be behind or ahead of the records, so each planned cell that was known
---is looked at as it is.
---@param board Board
local function recheck(board)
	local fort = board.fort
	for _, plan in ipairs({ unpack(board.plans) }) do
		for _, cell in ipairs(plan.cells) do
			local pos, sharing = cell.pos, board:sharing(cell.key)
			if sharing[1] and (cell.done or not fort.knowledge:node(pos.x, pos.y, pos.z).unknown) then
				core.load_area(pos)
				local node = fortress.sight.discover(fort, pos.x, pos.y, pos.z)
				local later = sharing[#sharing]
				local is_overtaken = later ~= cell and later.done and later.work ~= cell.work
				cell.done = (is_overtaken or cell.work.is_done(cell, node)) and cell.done or false
				for _, face in ipairs(node.clear and grid.FACES or {}) do
					fortress.sight.discover(fort, pos.x + face[1], pos.y + face[2], pos.z + face[3])
				end
			end
			budget.pause()
		end
	end
end

---@type table<Board, boolean>
local rechecked = {}

---Runs a fortress until `is_wanted` says to stop.
---@param board Board
---@param is_wanted fun(): boolean
---@param done function
function labour.start_foreman(board, is_wanted, done)
	survey.start(board)
	local task = budget.spawn(function()
		if fortress.store.interrupted and not rechecked[board] then
			rechecked[board] = true
			recheck(board)
		end
		local stock_revision
		while is_wanted() do
			budget.enter("surveying")
			board.field.ground:lift_bars()
			fortress.stock.update(board.fort)
			if stock_revision ~= board.fort.stock_revision then
				stock_revision = board.fort.stock_revision
				board:changed()
			end
			survey.catch_up(board, true)
			serve_busy(board)
			serve_idle(board)
			budget.enter("reviewing")
			labour.review.run(board)
			budget.sleep(0)
		end
	end, function()
		survey.stop(board)
		done()
	end)
	task.share = SHARE
end
