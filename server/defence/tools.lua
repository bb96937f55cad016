---The Defence tools that mark no zone: Enlist, Dismiss and Remove.

local S = fortress.S

---Enlists or dismisses the workers in a marked area, and on the levels just above and below it.
---@param marked Marked
---@param enlisted boolean
---@return string[] names Those for whom this was a change.
local function set_enlisted(marked, enlisted)
	local min, max = vector.offset(marked.min, 0, -1, 0), vector.offset(marked.max, 0, 1, 0)
	local names = {}
	for _, record in ipairs(marked.fort.workers) do
		if record.enlisted ~= enlisted and vector.in_area(record.pos, min, max) then
			-- A worker's record is otherwise saved only later, so a killed server could forget an accepted order.
			fortress.store.together(function()
				-- A confirmed proposal is carried out as its planner, whom `labour.enlist` would refuse.
				fortress.roster.enlist(marked.fort, record, enlisted)
			end)
			table.insert(names, record.name)
		end
	end
	return names
end

labour.register_tool({
	id = "enlist",
	title = S("Enlist"),
	family = "Defence",
	help = S("Mark two corners around workers, to put them in the militia."),
	apply = function(marked)
		local names = set_enlisted(marked, true)
		if #names == 0 then
			return false, S("There is nobody there to enlist")
		end
		return true, S("Enlisted: @1", table.concat(names, ", "))
	end,
})

labour.register_tool({
	id = "dismiss",
	title = S("Dismiss"),
	family = "Defence",
	help = S("Mark two corners around workers, to take them out of the militia."),
	apply = function(marked)
		local names = set_enlisted(marked, false)
		if #names == 0 then
			return false, S("There is nobody there to dismiss")
		end
		return true, S("Dismissed: @1", table.concat(names, ", "))
	end,
})

labour.zones.register_remover({
	id = "undefend",
	title = S("Remove"),
	family = "Defence",
	help = S("Click a station, a watch post, or a forbidden or protected area to unmark it."),
})

fortress.extend_sheet("worker", function(sheet, fort, id, player_name)
	table.insert(sheet.actions, {
		id = "enlist",
		title = S("Militia"),
		on = assert(fortress.roster.find(fort, id)).enlisted,
		act = function(reply, enlisted)
			local ok, reason
			fortress.store.together(function()
				ok, reason = labour.enlist(player_name, id, enlisted)
			end)
			reply(ok, reason)
		end,
	})
end)
