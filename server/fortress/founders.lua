---Who may found a fortress, and who has had their starting supplies.
local founders = {}
fortress.founders = founders

local S = fortress.S
local store = fortress.store

core.register_privilege("embark", { description = S("Can found a fortress"), give_to_singleplayer = true })

---The @ sign keeps a name of digits from being taken for a fortress's number.
---@param player_name string
---@return string
local function kit_key(player_name)
	return "kit:@" .. player_name
end

---Notes that an account is given its one kit.
---@param player_name string
---@return boolean is_first False if it has had one.
function founders.take_kit(player_name)
	return store.next_number(kit_key(player_name)) == 1
end

---Whether an account has founded a fortress before.
---@param player_name string
---@return boolean
function founders.has_founded(player_name)
	return store.last_number(kit_key(player_name)) > 0
end

---Why a player may not found a fortress.
---@param player_name string
---@return string? problem
function founders.problem(player_name)
	if not core.check_player_privs(player_name, "embark") then
		return S(
			"Founding a fortress needs the embark privilege. Ask the server's host to say /grant @1 embark, or "
				.. "ask the owner of a fortress to invite you.",
			player_name
		)
	end
end

-- Worlds saved before there was a privilege have owners who founded without it. That is looked into only once, so
-- that a later hand-over gives nobody the privilege and a host's /revoke holds.
fortress.register_on_first_start(function(fort)
	founders.take_kit(fort.owner)
	if core.player_exists(fort.owner) and founders.problem(fort.owner) then
		core.change_player_privs(fort.owner, { embark = true })
	end
end)
