---`/fortress`: members, their roles and the fortress's name, from any client.

local members = fortress.members

local USAGE = "Use /fortress role PLAYER ROLE, where ROLE is owner, manager, planner, viewer or none; "
	.. "/fortress join OWNER; /fortress leave; or /fortress name TEXT."

---@param player_name string
---@return boolean ok
---@return string text
local function describe(player_name)
	local fort = fortress.of(player_name)
	if not fort then
		return false, overseer.homeless_text(player_name)
	end
	local lines = { fort.name }
	for _, entry in ipairs(members.list(fort)) do
		lines[#lines + 1] = ("%s: %s%s"):format(entry.name, entry.role, entry.invited and ", invited" or "")
	end
	return true, table.concat(lines, "\n")
end

core.register_chatcommand("fortress", {
	params = "[role <player> owner | manager | planner | viewer | none] | [join <owner>] | [leave] | [name <text>]",
	description = "List your fortress's members, give roles, accept an invitation, leave, or rename it",
	privs = { interact = true },
	func = function(player_name, text)
		local verb, rest = text:match("^%s*(%S*)%s*(.*)$")
		local words = rest:gsub("%s+", " "):split(" ")
		verb = verb:lower()
		if verb == "" then
			return describe(player_name)
		elseif verb == "role" and #words == 2 then
			return members.set_role(player_name, words[1], words[2]:lower())
		elseif verb == "join" and #words <= 1 then
			return members.join(player_name, words[1])
		elseif verb == "leave" and #words == 0 then
			return members.leave(player_name)
		elseif verb == "name" then
			return members.rename(player_name, rest)
		end
		return false, USAGE
	end,
})
