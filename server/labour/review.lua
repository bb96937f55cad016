---Goes over a fortress's plans: notes progress, sends idle workers to distant jobs, finds out when a plan
---is stuck, and then plans a new way in. Runs as a task, so the board may change under it at any pause.

local budget, grid = fortress.budget, fortress.grid
local dig, jobs, walk = labour.dig, labour.jobs, labour.walk

local REPLAN_LIMIT = 24
-- Seconds between searches for a way in, after one has failed.
local REPLAN_INTERVAL = 10
local BUSY_INTERVAL, STUCK_INTERVAL = 0.25, 1
-- A fruitless search is not repeated for a second per this many places visited.
local PLACES_PER_SECOND = 5000

local UNREACHABLE = "No way to reach it"
local NO_WAY_IN = "No way in could be found"

---@param board Board
---@param plan Plan
---@return integer ordered Cells left of those that were ordered.
---@return integer workable Cells left, the way in included, that nothing known prevents digging.
---@return string? reason What blocks the first of the other ordered cells.
local function take_stock(board, plan)
	local under_players, ordered, workable, reason = dig.under_players(), 0, 0, nil
	for _, cell in ipairs(plan.cells) do
		jobs.update(board, cell, under_players)
		if not cell.done then
			ordered = ordered + (cell.way and 0 or 1)
			workable = workable + (cell.reason and 0 or 1)
			reason = reason or (not cell.way and cell.reason or nil)
		end
		budget.pause()
	end
	return ordered, workable, reason
end

---@param board Board
---@param plan Plan
---@return boolean
function labour.is_manned(board, plan)
	for _, cell in ipairs(plan.cells) do
		if board.claims[cell.key] then
			return true
		end
	end
	return false
end

---@param board Board
---@param stand {pos: Pos, cells: Cell[]}
---@return Cell?
local function free_cell(board, stand)
	local highest
	for _, cell in ipairs(stand.cells) do
		local is_open = not cell.done and not cell.reason and not cell.plan.removed
		if is_open and jobs.is_free(board, cell, stand.pos, math.huge) then
			highest = highest and highest.pos.y >= cell.pos.y and highest or cell
		end
	end
	return highest
end

---Sends the nearest idle worker to one of the free stands. Searching from the stands keeps it cheap
---when they are sealed off.
---@param board Board
---@param plan Plan
---@return boolean try_again
local function send_one(board, plan, by_key, in_order)
	local idle, starts = {}, {}
	for _, worker in ipairs(board.workers) do
		if worker:is_idle() then
			idle[grid.key_of(worker.record.pos)] = worker
		end
	end
	for _, stand in ipairs(next(idle) and in_order or {}) do
		starts[#starts + 1] = free_cell(board, stand) and stand.pos or nil
	end
	local found, _, visited = walk.search(board.fort.knowledge, starts, walk.SEARCH_LIMIT, function(_, key)
		return idle[key]
	end)
	if not found then
		plan.due = plan.due + #visited / PLACES_PER_SECOND
		return false
	end
	local path, worker = walk.trail(found), idle[grid.key_of(found)]
	local cell = free_cell(board, by_key[grid.key_of(path[#path])])
	if cell and worker:is_idle() and vector.equals(worker.record.pos, path[1]) then
		board:assign(worker, cell, path)
	end
	return true
end

---Whether any worker, busy or not, could walk to one of the stands.
---@param board Board
---@return boolean
local function is_reachable(board, in_order)
	local starts = {}
	for i, stand in ipairs(in_order) do
		starts[i] = stand.pos
	end
	local places = {}
	for _, record in ipairs(board.fort.workers) do
		places[grid.key_of(record.pos)] = true
	end
	return walk.search(board.fort.knowledge, starts, walk.SEARCH_LIMIT, function(_, key)
		return places[key]
	end) ~= nil
end

---@param board Board
---@param plan Plan
---@param reason string?
local function set_stuck(board, plan, reason)
	if plan.stuck ~= reason then
		plan.stuck = reason
		board:changed()
	end
end

---Finds a plan a way in, or a new one.
---@param board Board
---@param plan Plan
---@return integer? added The number of cells in it; nil if there is none.
function labour.plan_way_in(board, plan)
	local way = labour.find_way_in(board, plan)
	if way and not plan.removed then
		board:set_way(plan, way)
	end
	return way and #way
end

---Notes where a way in has failed, so that the next is a different one: the cells that cannot be dug, or
---else the first that nobody could get to.
---@param plan Plan
local function note_setbacks(plan)
	local failed, first = {}, nil
	for _, cell in ipairs(plan.cells) do
		if cell.way and not cell.done then
			first = first or cell
			failed[#failed + 1] = cell.reason and cell or nil
		end
	end
	for _, cell in ipairs(failed[1] and failed or { first }) do
		if table.indexof(plan.setbacks, cell.pos) < 0 then
			table.insert(plan.setbacks, cell.pos)
		end
	end
end

---Deals with a plan that no worker can get on with.
---@param board Board
---@param plan Plan
---@return string? reason Nil if a new way in has been planned.
local function unstick(board, plan)
	if not plan.way_in then
		return UNREACHABLE
	elseif plan.replans >= REPLAN_LIMIT then
		return NO_WAY_IN
	end
	plan.replans = plan.replans + 1
	note_setbacks(plan)
	local added = labour.plan_way_in(board, plan)
	if added and added > 0 then
		return nil
	end
	plan.next_replan = budget.now() + REPLAN_INTERVAL
	return NO_WAY_IN
end

---@param board Board
---@param plan Plan
local function review(board, plan)
	plan.due = budget.now() + (plan.stuck and STUCK_INTERVAL or BUSY_INTERVAL)
	local ordered, workable, reason = take_stock(board, plan)
	if plan.removed then
		return
	elseif ordered == 0 and workable == 0 then
		set_stuck(board, plan, nil)
		-- The plan stays while its marks do, to catch sand that is still falling.
		plan.finished = plan.finished or budget.now()
		if budget.now() - plan.finished >= labour.DONE_SECONDS then
			board:remove(plan)
		end
		return
	end
	plan.finished = nil
	local situation = ("%d %d"):format(board.fort.knowledge.revision, workable)
	if workable == 0 then
		return set_stuck(board, plan, reason)
	elseif plan.stuck and plan.searched == situation then
		return
	end
	local by_key, in_order = jobs.stands(board, plan)
	for _ = 1, #board.workers do
		if not send_one(board, plan, by_key, in_order) then
			break
		end
	end
	if labour.is_manned(board, plan) or is_reachable(board, in_order) then
		return set_stuck(board, plan, nil)
	end
	-- Work done meanwhile may have opened new stands.
	local _, stands_now = jobs.stands(board, plan)
	if plan.removed or #stands_now ~= #in_order or labour.is_manned(board, plan) then
		return
	elseif ordered == 0 then
		return board:set_way(plan, {})
	elseif budget.now() < plan.next_replan then
		return set_stuck(board, plan, NO_WAY_IN)
	end
	plan.searched = situation
	set_stuck(board, plan, unstick(board, plan))
end

---Starts a review of the plans that are due one, unless one is under way.
---@param board Board
function labour.review(board)
	if board.reviewing or #board.plans == 0 then
		return
	end
	board.reviewing = true
	budget.spawn(function()
		for _, plan in ipairs({ unpack(board.plans) }) do
			if not plan.removed and plan.due <= budget.now() then
				review(board, plan)
			end
		end
		board.reviewing = false
	end)
end
