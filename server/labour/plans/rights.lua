---Holds a plan to the rights of its player: it halts while they may not be used, and waits at protected land.
local rights = {}
labour.rights = rights

local budget = fortress.budget

-- In server seconds. Asking about protection can have side effects, so each wait is twice the one before.
local FIRST_RETRY, LONGEST_RETRY = 2, 60

---Halts the plans whose player's rights may not be used, and lets the others go on.
---@param board Board
function rights.update(board)
	local reasons = {}
	for _, plan in ipairs(board.plans) do
		if reasons[plan.by] == nil then
			local problem = fortress.rights.problem(board.fort, plan.by)
			reasons[plan.by] = problem and problem .. "; a manager must adopt the plan" or false
		end
		local halted = not plan.finished and reasons[plan.by] or nil
		if halted ~= plan.halted then
			plan.halted, plan.stuck, plan.stalled = halted, nil, nil
			board:recall(plan)
			for _, cell in ipairs(plan.cells) do
				cell.refusal = false
				board:resurvey(cell)
			end
			board:changed()
		end
	end
end

---Asks again about one of a plan's protected cells, when that is due. If it is free, workers try them all.
---Runs as a task.
---@param plan Plan
function rights.retry_protected(plan)
	local retry = plan.protection_retry
	if not retry or budget.now() < retry.due then
		return
	end
	local refusals = {}
	for _, cell in ipairs(plan.cells) do
		if not cell.done and cell.refusal and cell.refusal.protected_pos then
			refusals[#refusals + 1] = cell.refusal
		end
	end
	retry.count = retry.count + 1
	retry.due = budget.now() + math.min(FIRST_RETRY * 2 ^ retry.count, LONGEST_RETRY)
	if
		refusals[1] and budget.call(fortress.is_protected, refusals[retry.count % #refusals + 1].protected_pos, plan.by)
	then
		return
	end
	plan.protection_retry = nil
	for _, refusal in ipairs(refusals) do
		refusal.expires, refusal.protected_pos = 0, nil
	end
end

---Has a refusal last for as long as a position is protected against a plan's player.
---@param plan Plan
---@param refusal Refusal
---@param pos Pos
function rights.await_unprotected(plan, refusal, pos)
	refusal.protected_pos, refusal.expires = pos, math.huge
	plan.protection_retry = plan.protection_retry or { count = 0, due = budget.now() + FIRST_RETRY }
end

fortress.members.register_on_change(function(fort)
	rights.update(labour.board(fort))
end)

-- A leaver's plans used to be put in the owner's name. They go back to their authors', and so wait for adoption.
fortress.register_on_first_start(function(fort)
	for _, plan in ipairs(labour.board(fort).plans) do
		if plan.by == fort.owner and not fort.members[plan.author] and core.player_exists(plan.author) then
			plan.by = plan.author
			plan:save()
		end
	end
end)
