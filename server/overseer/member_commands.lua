---`/fortress`: members, their roles, and the fortress's name and end, from any client.

local S = fortress.S
local members = fortress.members

local USAGE = S(
	"Use /fortress role PLAYER ROLE, where ROLE is owner, manager, planner, viewer or none; /fortress join "
		.. "OWNER; /fortress accept or decline; /fortress leave; /fortress name TEXT; /fortress disband; or /fortress "
		.. "stats."
)

---Returns a line for each member of a fortress, and each player whom it has invited.
---@param fort Fortress
---@return string
function overseer.members_text(fort)
	local lines = {}
	for i, entry in ipairs(members.list(fort)) do
		lines[i] = ("%s: %s"):format(entry.name, members.ROLE_TITLES[entry.role])
		if entry.invited then
			lines[i] = S("@1, invited", lines[i])
		elseif entry.name == fort.heir then
			lines[i] = S("@1, offered the fortress", lines[i])
		end
	end
	return table.concat(lines, "\n")
end

---@param player_name string
---@return boolean ok
---@return string text
local function describe(player_name)
	local fort = fortress.of(player_name)
	if not fort then
		return false, overseer.no_fortress_text(player_name)
	end
	return true, fort.name .. "\n" .. overseer.members_text(fort)
end

---@param player_name string
---@param confirmation string?
---@return boolean ok
---@return string reason
local function disband(player_name, confirmation)
	local fort, problem = members.with_right(player_name, "owner")
	if not fort then
		return false, problem
	elseif (confirmation or ""):lower() ~= "confirm" then
		return false,
			S(
				"That ends @1 for good, with its workers, plans and all that it has seen. What is built stays, "
					.. "as do its chests. A new fortress comes with no supplies. Use /fortress disband confirm to go "
					.. "ahead.",
				fort.name
			)
	end
	local ok, reason = fortress.disband(fort, player_name)
	if ok then
		return true, S("Use /embark to start again.")
	end
	return false, reason
end

overseer.register_command("fortress", {
	params = S(
		"[role <player> owner | manager | planner | viewer | none] | [join <owner>] | [accept] | [decline] | "
			.. "[leave] | [name <text>] | [disband] | [stats]"
	),
	description = S("List your fortress's members, give roles, answer an offer, leave, rename or disband"),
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
		elseif verb == "accept" and #words == 0 then
			return members.accept_fortress(player_name)
		elseif verb == "decline" and #words == 0 then
			return members.decline_fortress(player_name)
		elseif verb == "disband" and #words <= 1 then
			return disband(player_name, words[1])
		elseif verb == "stats" and #words == 0 then
			return true, overseer.stats_text(player_name)
		elseif verb == "name" then
			return members.rename(player_name, rest)
		end
		return false, USAGE
	end,
})
