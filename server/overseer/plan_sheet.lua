---The sheet of a plan or a proposal that has a mark in a cell.

local S = fortress.S
local plan_list = overseer.plan_list

-- The wire's states are always in English.
local STATES = {
	Queued = S("Queued"),
	["In progress"] = S("In progress"),
	Paused = S("Paused"),
	Blocked = S("Blocked"),
	Proposed = S("Proposed"),
}
local PRIORITIES = { S("Lowest"), S("Low"), S("Normal"), S("High"), S("Highest") }

---@param entry table That of an unfinished plan.
---@param player_name string
---@return SheetAction[]
local function list_adjustments(entry, player_name)
	local choices = {}
	for priority, title in ipairs(PRIORITIES) do
		choices[priority] = { id = tostring(priority), title = title }
	end
	return {
		{
			id = "pause",
			title = entry.paused and S("Resume") or S("Pause"),
			act = function(reply)
				reply(labour.adjust(player_name, entry.id, { paused = not entry.paused }))
			end,
		},
		{
			id = "priority",
			title = S("Priority"),
			choices = choices,
			act = function(reply, priority)
				reply(labour.adjust(player_name, entry.id, { priority = tonumber(priority) }))
			end,
		},
	}
end

---@param entry table
---@param player_name string
---@return Sheet
local function describe(entry, player_name)
	local facts, actions = { { label = S("By"), text = entry.author } }, {}
	if not entry.confirm then
		local progress = S("@1 of @2", entry.done, entry.total)
		table.insert(
			facts,
			{ label = S("Done"), text = progress, percent = 100 * entry.done / math.max(entry.total, 1) }
		)
		table.insert(facts, { label = S("Priority"), text = PRIORITIES[entry.priority] })
		actions = list_adjustments(entry, player_name)
	end
	if entry.can_act then
		table.insert(actions, 1, {
			id = "act",
			title = entry.act_title or S("Confirm"),
			act = function(reply)
				plan_list.act(player_name, entry.id, reply)
			end,
		})
	end
	if entry.can_cancel then
		table.insert(actions, {
			id = "cancel",
			title = entry.confirm and S("Reject") or S("Cancel plan"),
			role = "planner",
			act = function(reply)
				reply(plan_list.cancel(player_name, entry.id))
			end,
		})
	end
	local state, reason = STATES[entry.state], plan_list.reason_text(entry)
	local subtitle = reason == "" and state or ("%s: %s"):format(state, reason)
	return { title = entry.title or entry.kind, subtitle = subtitle, facts = facts, actions = actions }
end

fortress.register_sheet("plan", {
	rank = 50,
	find = labour.list_orders_at,
	describe = function(fort, id, player_name)
		for _, entry in ipairs(plan_list.entries(fort, player_name)) do
			if entry.id == id and STATES[entry.state] then
				return describe(entry, player_name)
			end
		end
	end,
})
