---Whose rights a fortress may use. Work runs as the member who ordered or adopted it, and only while that member
---could do it by hand.
local rights = {}
fortress.rights = rights

local S = fortress.S
local budget = fortress.budget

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
	if not (xban and xban.find_entry) then
		return false
	end
	local entry = xban.find_entry(player_name)
	return entry ~= nil and entry.banned == true
end

---@param fort Fortress
---@param player_name string
---@param may_interact boolean?
---@return string? problem
local function find_problem(fort, player_name, may_interact)
	if not fort.members[player_name] then
		return S("@1 has left", player_name)
	elseif not may_interact then
		return S("@1 lacks the interact privilege", player_name)
	elseif is_banned(player_name) then
		return S("@1 is banned", player_name)
	end
end

---Why nothing may be done as a player.
---@param fort Fortress
---@param player_name string
---@return string? problem
function rights.problem(fort, player_name)
	return find_problem(fort, player_name, core.check_player_privs(player_name, "interact"))
end

---@type table<string, {time: number, privileges: table<string, boolean>}>
local accounts = {}
---@type table<string, {time: number, fort: Fortress, may_work: boolean}>
local checks = {}

-- `core.get_player_privs` is replaced while the game's callbacks run, so the real one is kept here.
local get_player_privs = core.get_player_privs
core.register_on_mods_loaded(function()
	get_player_privs = core.get_player_privs
end)

---Like `core.get_player_privs`, but it reads a player's account from the database only once in a step.
---@param player_name string
---@return table<string, boolean>
function rights.cached_privileges(player_name)
	local account, now = accounts[player_name], budget.now()
	if not account or account.time ~= now then
		account = { time = now, privileges = get_player_privs(player_name) }
		accounts[player_name] = account
	end
	-- The caller may change its copy.
	return table.copy(account.privileges)
end

---@param player_name string
---@return boolean is_passed_on The engine calls later mods' callbacks only after true.
local function forget_account(player_name)
	accounts[player_name] = nil
	checks[player_name] = nil
	return true
end
core.register_on_priv_grant(forget_account)
core.register_on_priv_revoke(forget_account)

---Whether a player's rights may be used. It finds out once in a step, since each job asks several times.
---@param fort Fortress
---@param player_name string
---@return boolean
function rights.may_work(fort, player_name)
	local check, now = checks[player_name], budget.now()
	if not check or check.time ~= now or check.fort ~= fort then
		local problem = find_problem(fort, player_name, rights.cached_privileges(player_name).interact)
		check = { time = now, fort = fort, may_work = not problem }
		checks[player_name] = check
	end
	return check.may_work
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
