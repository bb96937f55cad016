---Goes over a plan: counts what is left, looks again at what is held, and finds out why it is stuck.
---Runs as part of the foreman's task.
local review = {}
labour.review = review

local budget = fortress.budget
local safety, supply, survey = labour.safety, labour.supply, labour.survey

---@class Tally
---@field left integer Cells not done.
---@field ordered integer Of those, cells that are not of the way in.
---@field workable integer Of those left, cells that nothing known rules out.
---@field doable integer Cells that a worker could start on now.
---@field highest number The level of the highest of those.
---@field missing integer How many of its material the fortress is short of.
---@field reason string? The most telling reason why some cell is not doable.
---@field ruled_out string? Why some ordered cell cannot be done at all.
---@field risky boolean? Going ahead anyway would free some cell.
---@field unreached boolean? Some cell has no stand.
---@field timed boolean? Some cell is held or refused, and so may be freed with no change to the board.
---@field passing boolean? Some such cell may be freed soon.

local INTERVAL, BUSY_INTERVAL = 0.2, 2
-- A plan is blocked once nothing could be done for this long, since sight takes a moment to catch up.
local GRACE = 0.75
-- Holds are looked at again after the map changes: this many in a review, and after this much labour time.
local RECHECKS, RECHECK_IDLE, RECHECK_BUSY = 8, 1, 10
local REPLAN_LIMIT, REPLAN_INTERVAL = 24, 10
-- In seconds. A fortress stays awake for the retry of a refusal whose successor would last no longer than this.
local YOUNG_REFUSAL = 20

local UNREACHABLE, NO_WAY_IN = "No way to reach it", "No way in could be found"
local NO_WORKERS = "The fortress has no workers; use /recruit"

---Why nobody can start on a cell, and how telling that is of its whole plan.
---@param cell Cell
---@return string|false? reason
---@return integer weight
function review.why(cell)
	if cell.reason then
		return cell.reason, cell.way and 1 or 6
	elseif cell.waits then
		return cell.waits, 2
	elseif not cell.stand then
		return UNREACHABLE, 3
	elseif safety.is_held(cell) then
		return cell.hold.reason, 4
	end
	return cell.lack or nil, cell.lack and 5 or 0
end

---How many of a plan's material are not in the fortress, once the plans ahead of it have had theirs.
---@param board Board
---@param plan Plan
---@return integer
local function count_missing(board, plan)
	local spare, own = plan.item and fortress.stock.totals(board.fort)[plan.item] or 0, 0
	for _, other in ipairs(plan.item and board.plans or {}) do
		local is_ahead = other.priority > plan.priority
			or (other.priority == plan.priority and other.number < plan.number)
		spare = spare
			- (other.item == plan.item and is_ahead and not (other.paused or other.halted) and other.tally.ordered or 0)
	end
	for _, cell in ipairs(plan.item and plan.cells or {}) do
		own = own + ((cell.done or cell.way) and 0 or 1)
	end
	return math.max(0, own - math.max(0, spare))
end

---Frees cells whose refusal is over, and assesses again some whose hold may be.
---@param board Board
---@param plan Plan
local function reconsider(board, plan)
	local version, holds = board:version(), {}
	local before = board.clock - (plan.crew > 0 and RECHECK_BUSY or RECHECK_IDLE)
	for _, cell in ipairs(plan.cells) do
		local refusal, hold = cell.refusal, cell.hold
		if refusal and cell.reason == refusal.reason then
			if refusal.lasts and not budget.call(refusal.lasts) then
				refusal.expires = 0
			end
			if refusal.expires <= budget.now() then
				board:resurvey(cell)
			end
			budget.pause()
		elseif hold and cell.slot > 0 and hold.version ~= version and hold.time <= before then
			holds[#holds + 1] = cell
		end
	end
	for _ = 1, math.min(#holds, RECHECKS) do
		local oldest = 1
		for i, cell in ipairs(holds) do
			oldest = cell.hold and (not holds[oldest].hold or cell.hold.time < holds[oldest].hold.time) and i or oldest
		end
		local cell = table.remove(holds, oldest)
		survey.catch_up(board, false)
		if cell.slot > 0 and safety.assess(board, cell, cell.pos, cell.stand.region) then
			board:changed()
		end
		budget.pause()
	end
	survey.catch_up(board, false)
end

---Whether a cell's hold is still to be looked at again, or its refusal is young or lasts only while someone is near.
---@param board Board
---@param cell Cell
---@return boolean
local function may_pass(board, cell)
	local hold, refusal = cell.hold, cell.refusal
	if hold and cell.slot > 0 and hold.version ~= board:version() then
		return true
	elseif not refusal or cell.reason ~= refusal.reason then
		return false
	end
	return refusal.lasts ~= nil or (refusal.expires < math.huge and refusal.patience <= YOUNG_REFUSAL)
end

---@param board Board
---@param plan Plan
---@return Tally
local function count(board, plan)
	local tally =
		{ left = 0, ordered = 0, workable = 0, doable = 0, highest = -math.huge, missing = count_missing(board, plan) }
	local lacks, heaviest = {}, 0
	for _, cell in ipairs(plan.cells) do
		if not cell.done then
			if cell.slot > 0 then
				local kind = (cell.stand.region * 2 + (cell.way and 1 or 0)) * fortress.Knowledge.DAY + cell.node.code
				if lacks[kind] == nil then
					lacks[kind] = supply.lack(board, cell, tally.missing)
				end
				cell.lack = lacks[kind]
			end
			local reason, weight = review.why(cell)
			tally.left, tally.ordered = tally.left + 1, tally.ordered + (cell.way and 0 or 1)
			tally.workable = tally.workable + (cell.reason and 0 or 1)
			tally.doable = tally.doable + (reason and 0 or 1)
			tally.highest = reason and tally.highest or math.max(tally.highest, cell.pos.y)
			tally.unreached = tally.unreached or reason == UNREACHABLE
			tally.timed = tally.timed or cell.hold ~= false or cell.refusal ~= false
			tally.passing = tally.passing or may_pass(board, cell)
			tally.risky = tally.risky or (not cell.way and cell.risky) or (weight == 4 and not cell.hold.firm)
			tally.ruled_out = tally.ruled_out or (not cell.way and cell.reason) or nil
			if weight > heaviest then
				tally.reason, heaviest = reason, weight
			end
		end
	end
	return tally
end

---Notes where a way in has failed, so that the next is a different one: the cells that cannot be dug, or
---else the first that nobody could get to.
---@param plan Plan
local function note_setbacks(plan)
	local failed, first = {}, nil
	for _, cell in ipairs(plan.cells) do
		if cell.way and not cell.done then
			first = first or cell
			failed[#failed + 1] = (cell.reason or cell.hold or cell.lack) and cell or nil
		end
	end
	for _, cell in ipairs(failed[1] and failed or { first }) do
		if table.indexof(plan.setbacks, cell.pos) < 0 then
			table.insert(plan.setbacks, cell.pos)
		end
	end
end

---@param plan Plan
---@return Goal
local function goal_of(plan)
	local cells = {}
	for _, cell in ipairs(plan.cells) do
		cells[#cells + 1] = not (cell.way or cell.done or cell.reason) and cell.pos or nil
	end
	return { cells = cells, level = plan.level, by = plan.by, setbacks = plan.setbacks, plan = plan }
end

---Plans a way in, or a new one, as a task of its own.
---@param board Board
---@param plan Plan
---@param done fun(added: integer?)? Told the number of cells in it; nil if there is none.
function review.seek_way_in(board, plan, done)
	plan.seeking = true
	budget.spawn(function()
		budget.enter("ways in")
		while not plan.reviewed and not plan.removed and not board.fort.paused do
			budget.sleep(0)
		end
		if board.field and not plan.removed then
			return labour.find_way_in(board, goal_of(plan), board.manned)
		end
	end, function(way)
		plan.seeking = nil
		if way and way[1] and not plan.removed then
			board:set_way(plan, way)
			plan.stalled, plan.stuck, plan.searched = nil, nil, nil
		else
			plan.searched, plan.next_replan = board.survey_count, budget.now() + (done and 0 or REPLAN_INTERVAL)
		end
		board:changed()
		return done and done(way and #way)
	end)
end

---Whether a plan may seek another way in, now or a little later.
---@param board Board
---@param plan Plan
---@return boolean
function review.may_replan(board, plan)
	local is_cut_off = plan.way_in and plan.tally.unreached == true
	return is_cut_off and plan.replans < REPLAN_LIMIT and plan.searched ~= board.survey_count
end

---Deals with a plan that no worker can get on with.
---@param board Board
---@param plan Plan
---@return string? reason Nil if it is not blocked after all.
local function unstick(board, plan)
	local tally = plan.tally
	if #board.workers == 0 then
		return NO_WORKERS
	elseif tally.ordered == 0 then
		return board:set_way(plan, {})
	elseif not plan.way_in or not tally.unreached then
		return tally.reason
	elseif budget.now() < board.settling or not labour.schemes.may_seek(board, plan) then
		return plan.stuck
	elseif review.may_replan(board, plan) and budget.now() >= plan.next_replan then
		plan.replans = plan.replans + 1
		note_setbacks(plan)
		review.seek_way_in(board, plan)
		return plan.stuck
	end
	return tally.reason == UNREACHABLE and NO_WAY_IN or tally.reason
end

---Adds what a plan's tool has found since.
---@param board Board
---@param plan Plan
local function grow(board, plan)
	local tool = labour.tools_by_id[plan.kind]
	local edition = tool
		and tool.grow
		and not plan.removed
		and plan.fort.knowledge:edition({ min = vector.subtract(plan.box.min, 1), max = vector.add(plan.box.max, 1) })
	if edition and plan.grown ~= edition + board.survey_count then
		plan.grown = edition + board.survey_count
		for _, pos in ipairs(tool.grow(plan)) do
			board:index(plan:add_cell(pos, false))
			plan:save()
			board:changed()
		end
		survey.catch_up(board, false)
	end
end

---@param board Board
---@param plan Plan
local function go_over(board, plan)
	labour.rights.retry_protected(plan)
	reconsider(board, plan)
	grow(board, plan)
	if plan.removed then
		return
	end
	local now, tally = budget.now(), count(board, plan)
	local wakes_workers = tally.doable > plan.tally.doable or tally.workable ~= plan.tally.workable
	plan.tally, plan.finished = tally, tally.left == 0 and (plan.finished or now) or nil
	if plan.finished and now - plan.finished >= labour.DONE_SECONDS then
		-- It stayed while its marks did, to catch sand that was still falling.
		return board:remove(plan)
	end
	local is_stalled = tally.left > 0 and tally.doable == 0 and plan.crew == 0 and now >= (plan.settling or 0)
	plan.stalled = is_stalled and (plan.stalled or now) or nil
	local stuck = plan.seeking and plan.stuck or nil
	-- A part that waits for the others to reach it is not blocked.
	local is_waiting = labour.schemes.of(plan) and not plan.scheme.is_stalled and tally.ordered > 0
	if is_stalled and not (plan.seeking or plan.paused or is_waiting) and now - plan.stalled >= GRACE then
		stuck = unstick(board, plan)
	end
	if stuck ~= plan.stuck or wakes_workers then
		plan.stuck = stuck
		board:changed()
	end
	plan.reviewed = board.stamp
end

---Reviews the plans, if they are due it. One that is stuck among unchanged surroundings is passed over.
---@param board Board
function review.run(board)
	if budget.now() < board.review_due then
		return
	end
	board.review_due = budget.now() + (budget.is_busy() and BUSY_INTERVAL or INTERVAL)
	local any = false
	labour.rights.update(board)
	labour.schemes.review(board)
	for _, plan in ipairs({ unpack(board.plans) }) do
		local is_quiet = (plan.stuck or plan.paused) and plan.reviewed == board.stamp and not plan.tally.timed
		local has_retry = plan.way_in and plan.searched and plan.searched ~= board.survey_count
		if not plan.removed and (not is_quiet or has_retry) then
			any = true
			go_over(board, plan)
			budget.pause()
		end
	end
	for _, plan in ipairs(any and { unpack(board.plans) } or {}) do
		budget.pause()
		local gate = plan.reviewed and labour.sequence.gate(board, plan)
		if gate and gate ~= plan.gate then
			plan.gate = gate
			board:changed()
		end
	end
end
