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

---@type table<string, {time: number, fort: Fortress, is_clear: boolean}>
local checks = {}

---Whether a player's rights may be used. It reads their account once in a step, since each stroke asks twice.
---@param fort Fortress
---@param player_name string
---@return boolean
function rights.may_work(fort, player_name)
	local check, now = checks[player_name], fortress.budget.now()
	if not check or check.time ~= now or check.fort ~= fort then
		check = { time = now, fort = fort, is_clear = not rights.problem(fort, player_name) }
		checks[player_name] = check
	end
	return check.is_clear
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
