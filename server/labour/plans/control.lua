---What planners can do with a plan once it is accepted.

local members = fortress.members

local NO_PLAN = "There is no such unfinished plan"

---@param player_name string
---@param id any
---@return Plan? plan
local function find_plan(player_name, id)
	local fort = fortress.of(player_name)
	for _, plan in ipairs(fort and labour.board(fort).plans or {}) do
		if plan:id() == id and not (plan.finished or plan.removed) then
			return plan
		end
	end
end

---Ends a plan at whatever stage it is. What is done stays, and workers take back what they carry.
---@param player_name string A manager, or the planner who proposed it.
---@param id string
---@return boolean ok
---@return string reason
function labour.cancel(player_name, id)
	local plan = find_plan(player_name, id)
	local allowed, problem = members.with_right(player_name, plan and plan.by == player_name and "planner" or "manager")
	if not allowed or not plan then
		return false, allowed and NO_PLAN or problem
	end
	local scheme = labour.schemes.of(plan)
	if scheme then
		labour.schemes.cancel(labour.board(plan.fort), scheme)
	else
		labour.board(plan.fort):remove(plan)
	end
	return true, "Plan cancelled"
end

---@alias Changes {priority: integer?, paused: boolean?, anyway: boolean?}

---@param board Board
---@param plan Plan
---@param changes Changes
local function change(board, plan, changes)
	plan.priority = changes.priority or plan.priority
	if changes.paused ~= nil then
		plan.paused = changes.paused
	end
	if changes.anyway ~= nil then
		plan.anyway = changes.anyway
		for _, cell in ipairs(plan.cells) do
			cell.hold = false
			board:resurvey(cell)
		end
	end
	if plan.paused then
		board:recall(plan)
	end
	plan.stuck, plan.stalled = nil, nil
	plan:save()
end

---@param player_name string
---@param id string
---@param changes Changes
---@return boolean ok
---@return string reason
function labour.adjust(player_name, id, changes)
	local allowed, refusal = members.with_right(player_name, "manager")
	if not allowed then
		return false, refusal
	end
	local plan, problem = find_plan(player_name, id), labour.Plan.check_priority(changes.priority)
	for _, flag in ipairs({ "paused", "anyway" }) do
		if changes[flag] ~= nil and type(changes[flag]) ~= "boolean" then
			problem = flag .. " must be true or false"
		end
	end
	if not plan or problem then
		return false, problem or NO_PLAN
	end
	local board, scheme, said = labour.board(plan.fort), labour.schemes.of(plan), {}
	said[1] = changes.priority and ("Priority set to %d"):format(changes.priority)
	said[#said + 1] = changes.paused ~= nil and (changes.paused and "Plan paused" or "Plan resumed") or nil
	said[#said + 1] = changes.anyway ~= nil and (changes.anyway and "Going ahead anyway" or "Taking care again") or nil
	if not said[1] then
		return false, "Give a priority, paused or anyway"
	end
	for _, part in ipairs(scheme and labour.schemes.parts(board, scheme) or { plan }) do
		change(board, part, changes)
	end
	board:changed()
	return true, table.concat(said, "; ")
end

-- Work must not go on where only a former member may dig.
members.register_on_change(function(fort, player_name, role)
	local board = labour.board(fort)
	for _, plan in ipairs(role and {} or board.plans) do
		if plan.by == player_name then
			plan.by = fort.owner
			plan:save()
		end
	end
end)
