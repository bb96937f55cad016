---What planners can do with a plan once it is accepted.

local S = fortress.S
local members = fortress.members

local NO_PLAN = S("There is no such unfinished plan")

---@param fort Fortress?
---@param id any
---@return Order? plan
local function find_plan(fort, id)
	if not fort then
		return nil
	end
	for _, plan in ipairs(labour.board(fort).plans) do
		if plan:id() == id and not plan.finished then
			return plan
		end
	end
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
	labour.abandon_plan(plan)
	return true, S("Plan cancelled")
end

---Ends a plan at whatever stage it is. What is done stays, and workers take back what they carry.
---@param player_name string A manager, or the planner who proposed it.
---@param id string
---@return boolean ok
---@return string reason
function labour.cancel(player_name, id)
	local plan = find_plan(fortress.of(player_name), id)
	local is_own = plan ~= nil and plan.by == player_name
	local fort, problem = members.with_right(player_name, is_own and "planner" or "manager")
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
		return false, S("That plan needs no adopting: it is worked as @1", plan.by)
	end
	local event = "[fortress] %s adopts plan %s of fortress %d from %s"
	core.log("action", event:format(player_name, id, fort.id, plan.by))
	plan.by = player_name
	plan:save()
	labour.plan_rights.update(labour.board(fort))
	return true, S("Plan adopted. It is now worked with your rights")
end

---@alias PlanChanges {priority: integer?, paused: boolean?, anyway: boolean?}

---@param board JobBoard
---@param plan Order
local function forget_hazards(board, plan)
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.jobs) do
			if job:waits_for("unsafe") then
				board:set_state(job, false, false)
			end
			board:resurvey(job)
		end
	end
end

---@param plan Order
---@param changes PlanChanges
local function change(plan, changes)
	local board = labour.board(plan.fort)
	plan.priority = changes.priority or plan.priority
	if changes.paused ~= nil then
		plan.paused = changes.paused
		plan:unblock()
	end
	if changes.anyway ~= nil then
		plan.anyway = changes.anyway
		plan:unblock()
		forget_hazards(board, plan)
		plan.next_replan = 0
	end
	if plan.paused then
		board:recall(plan)
	end
	plan:save()
	plan:touch_marks()
end

---@param changes PlanChanges Not yet checked.
---@return string? problem
local function check_changes(changes)
	for _, flag in ipairs({ "paused", "anyway" }) do
		if changes[flag] ~= nil and type(changes[flag]) ~= "boolean" then
			return S("@1 must be true or false", flag)
		end
	end
	return labour.Order.check_priority(changes.priority)
end

---@param changes PlanChanges
---@return string[]
local function describe_changes(changes)
	local texts = {}
	if changes.priority then
		table.insert(texts, S("Priority set to @1", changes.priority))
	end
	if changes.paused ~= nil then
		table.insert(texts, changes.paused and S("Plan paused") or S("Plan resumed"))
	end
	if changes.anyway ~= nil then
		table.insert(texts, changes.anyway and S("Going ahead anyway") or S("Taking care again"))
	end
	return texts
end

---@param player_name string
---@param id string
---@param changes PlanChanges
---@return boolean ok
---@return string reason
function labour.adjust(player_name, id, changes)
	local fort, refusal = members.with_right(player_name, "manager")
	if not fort then
		return false, refusal
	end
	local plan, problem = find_plan(fort, id), check_changes(changes)
	if problem or not plan then
		return false, problem or NO_PLAN
	end
	local texts = describe_changes(changes)
	if not texts[1] then
		return false, S("Give a priority, paused or anyway")
	end
	change(plan, changes)
	return true, table.concat(texts, "; ")
end

-- Otherwise workers would at once do again what has been undone.
fortress.rollback.register_on_revert(function(player_name)
	local fort = fortress.of(player_name)
	if not fort then
		return
	end
	for _, plan in ipairs(labour.board(fort).plans) do
		if plan.by == player_name then
			change(plan, { paused = true })
		end
	end
end)
