---Holds a plan to the rights of its player: it halts while they may not be used.
local plan_rights = {}
labour.plan_rights = plan_rights

local S = fortress.S

---@param board JobBoard
---@param plan Order
---@param reason string?
local function set_halted(board, plan, reason)
	plan.halted = reason
	plan:unblock()
	board:recall(plan)
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.jobs) do
			labour.refusals.lift(board, job)
			board:resurvey(job)
		end
	end
	board:changed()
end

---Halts the plans whose player's rights may not be used, and lets the others go on.
---@param board JobBoard
function plan_rights.update(board)
	local reasons = {}
	for _, plan in ipairs(board.plans) do
		if reasons[plan.by] == nil then
			local problem = fortress.rights.problem(board.fort, plan.by)
			reasons[plan.by] = problem ~= nil and S("@1; a manager must adopt the plan", problem)
		end
		local reason
		if reasons[plan.by] and not plan.finished then
			reason = reasons[plan.by]
		end
		if reason ~= plan.halted then
			set_halted(board, plan, reason)
		end
	end
end

fortress.members.register_on_change(function(fort)
	plan_rights.update(labour.board(fort))
end)

-- Earlier versions put a leaver's plans in the owner's name. They go back to their authors', and so wait for adoption.
fortress.register_on_first_start(function(fort)
	for _, plan in ipairs(labour.board(fort).plans) do
		if plan.by == fort.owner and not fort.members[plan.author] and core.player_exists(plan.author) then
			plan.by = plan.author
			plan:save()
		end
	end
end)
