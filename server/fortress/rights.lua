---Whose rights a fortress may use. Work runs as the member who ordered or adopted it, and only while that member
---could do it by hand.
local rights = {}
fortress.rights = rights

---A name that no player can have, and so one with no rights.
rights.NOBODY = "fortress worker"

---@param player_name string
---@return boolean
local function is_banned(player_name)
	if core.get_ban_description(player_name) ~= "" then
		return true
	end
	-- Many servers keep their bans in the xban2 mod instead.
	local xban = rawget(_G, "xban")
	local entry = xban and xban.find_entry and xban.find_entry(player_name)
	return entry ~= nil and entry.banned == true
end

---Why nothing may be done as a player.
---@param fort Fortress
---@param player_name string
---@return string? problem
function rights.problem(fort, player_name)
	if not fort.members[player_name] then
		return player_name .. " has left"
	elseif not core.check_player_privs(player_name, "interact") then
		return player_name .. " lacks the interact privilege"
	elseif is_banned(player_name) then
		return player_name .. " is banned"
	end
end

---The name to act under for a player: theirs, or nobody's once their rights may not be used.
---@param fort Fortress
---@param player_name string
---@return string
function rights.actor(fort, player_name)
	if rights.problem(fort, player_name) then
		return rights.NOBODY
	end
	return player_name
end

---@param player_name string
---@return boolean
function rights.is_admin(player_name)
	return core.check_player_privs(player_name, "server") or core.check_player_privs(player_name, "protection_bypass")
end
