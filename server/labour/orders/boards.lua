---Loads each fortress's board, and takes plans off it.

local budget = fortress.budget

-- This many finished plans stay in the list.
local HISTORY_LIMIT = 8

---@type table<Fortress, JobBoard>
local boards = {}

---@param fort Fortress
---@return JobBoard
local function load_board(fort)
	local board = labour.JobBoard.new(fort)
	local lists = { saved = board.projects, proposed = board.proposals, active = board.plans }
	for _, order in ipairs(labour.Order.load_all(fort)) do
		table.insert(lists[order.state], order)
		for _, section in ipairs(order.sections) do
			board:add_section(section)
		end
	end
	board.on_change = labour.request_wake
	return board
end

---@param fort Fortress
---@return JobBoard
function labour.board(fort)
	local board = boards[fort]
	if not board then
		board = load_board(fort)
		boards[fort] = board
	end
	return board
end

---@return table<Fortress, JobBoard> boards Those that are in memory. It is not to be changed.
function labour.loaded_boards()
	return boards
end

---Takes a plan off the board, whether it is finished or cancelled. A large one stops at once, and its jobs are
---cleared away as time allows.
---@param plan Order
function labour.take_off_board(plan)
	local board, sections = labour.board(plan.fort), plan.sections
	table.remove(board.plans, table.indexof(board.plans, plan))
	plan:delete()
	board:recall(plan)
	if plan.finished then
		table.insert(board.history, 1, plan)
		board.history[HISTORY_LIMIT + 1] = nil
	end
	local function clear()
		for _, section in ipairs(sections) do
			budget.pause()
			board:remove_section(section)
		end
	end
	if #sections > 1 then
		budget.spawn(clear)
	else
		budget.call(clear)
	end
	for _, other in ipairs(board.plans) do
		if other.counted_plans and other.counted_plans[plan] then
			other.next_replan = 0
		end
	end
	board:changed()
end

---Takes a section out of its plan, which ends with its last section.
---@param section Section
function labour.clear_section(section)
	local plan = section.plan
	labour.outline_of(plan)
	plan.cleared = plan.cleared + #section.jobs - section.tally.left
	-- The first section is what was ordered, though its scaffolding may be cleared away sooner.
	local first = plan.sections[1].jobs[1] and plan.sections[1] or section
	if first.jobs[1] then
		plan.pos = plan.pos or labour.position_of(first)
	end
	table.remove(plan.sections, table.indexof(plan.sections, section))
	labour.board(plan.fort):remove_section(section)
	if plan.sections[1] then
		plan:save_progress()
	else
		labour.take_off_board(plan)
	end
end
