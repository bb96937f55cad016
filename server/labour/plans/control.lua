---What planners can do with a plan once it is accepted.

local members = fortress.members

local NO_PLAN = "There is no such unfinished plan"

---@param fort Fortress?
---@param id any
---@return Plan? plan
local function find_plan(fort, id)
	for _, plan in ipairs(fort and labour.board(fort).plans or {}) do
		if plan:id() == id and not (plan.finished or plan.removed) then
			return plan
		end
	end
end

---A plan, or all the parts of the large plan that it belongs to.
---@param plan Plan
---@return Plan[]
local function parts_of(plan)
	local scheme = labour.schemes.of(plan)
	return scheme and labour.schemes.parts(labour.board(plan.fort), scheme) or { plan }
end

---Cancels a plan for someone whose right to do so has been checked.
---@param fort Fortress
---@param id string
---@return boolean ok
---@return string reason
function labour.remove_plan(fort, id)
	local plan = find_plan(fort, id)
	if not plan then
		return false, NO_PLAN
	end
	local scheme = labour.schemes.of(plan)
	if scheme then
		labour.schemes.cancel(labour.board(fort), scheme)
	else
		labour.board(fort):remove(plan)
	end
	return true, "Plan cancelled"
end

---Ends a plan at whatever stage it is. What is done stays, and workers take back what they carry.
---@param player_name string A manager, or the planner who proposed it.
---@param id string
---@return boolean ok
---@return string reason
function labour.cancel(player_name, id)
	local plan = find_plan(fortress.of(player_name), id)
	local fort, problem = members.with_right(player_name, plan and plan.by == player_name and "planner" or "manager")
	if not fort then
		return false, problem
	end
	return labour.remove_plan(fort, id)
end

---Has a halted plan go on with a manager's own rights.
---@param player_name string
---@param id string
---@return boolean ok
---@return string reason
function labour.adopt(player_name, id)
	local fort, problem = members.with_right(player_name, "manager")
	if not fort then
		return false, problem
	end
	local plan = find_plan(fort, id)
	if not plan then
		return false, NO_PLAN
	elseif not fortress.rights.problem(fort, plan.by) then
		return false, ("That plan needs no adopting: it is worked as %s"):format(plan.by)
	end
	core.log(
		"action",
		("[fortress] %s adopts plan %s of fortress %d from %s"):format(player_name, id, fort.id, plan.by)
	)
	for _, part in ipairs(parts_of(plan)) do
		part.by = player_name
		part:save()
	end
	labour.rights.update(labour.board(fort))
	return true, "Plan adopted. It is now worked with your rights"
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
	local plan, problem = find_plan(allowed, id), labour.Plan.check_priority(changes.priority)
	for _, flag in ipairs({ "paused", "anyway" }) do
		if changes[flag] ~= nil and type(changes[flag]) ~= "boolean" then
			problem = flag .. " must be true or false"
		end
	end
	if not plan or problem then
		return false, problem or NO_PLAN
	end
	local board, said = labour.board(plan.fort), {}
	said[1] = changes.priority and ("Priority set to %d"):format(changes.priority)
	said[#said + 1] = changes.paused ~= nil and (changes.paused and "Plan paused" or "Plan resumed") or nil
	said[#said + 1] = changes.anyway ~= nil and (changes.anyway and "Going ahead anyway" or "Taking care again") or nil
	if not said[1] then
		return false, "Give a priority, paused or anyway"
	end
	for _, part in ipairs(parts_of(plan)) do
		change(board, part, changes)
	end
	board:changed()
	return true, table.concat(said, "; ")
end

-- Otherwise workers would at once do again what has been undone.
fortress.rollback.register_on_revert(function(player_name)
	local fort = fortress.of(player_name)
	if not fort then
		return
	end
	local board = labour.board(fort)
	for _, plan in ipairs(board.plans) do
		if plan.by == player_name then
			change(board, plan, { paused = true })
		end
	end
	board:changed()
end)
