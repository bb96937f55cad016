---Asks protection mods about the map. They expect a player who has just tried to dig, so some read the nodes around,
---and some warn or hurt the player before they answer.

local budget, grid = fortress.budget, fortress.grid

-- Protector looks for its blocks within its radius, and does not load them.
local RANGE = math.max(24, math.min(tonumber(core.settings:get("protector_radius")) or 0, 64))
-- A search takes a cube of this side to be protected once one cell of it is.
local CUBE = 4

-- The engine unloads nothing within a step, so the surroundings of a cell are loaded once in each.
local loaded = { time = -1, min = vector.zero(), max = vector.zero() }
---@type function? The protection mods' own check, while `core.is_protected` is ours.
local mods_check

local function nothing() end

---Like `pcall`, with some of the engine's functions replaced meanwhile.
---@param replacements table<string, function>
---@param callback function
---@return boolean ok
---@return any result
local function pcall_replacing(replacements, callback, ...)
	local originals = {}
	for name, replacement in pairs(replacements) do
		originals[name], core[name] = core[name], replacement
	end
	local ok, result = pcall(callback, ...)
	for name, original in pairs(originals) do
		core[name] = original
	end
	return ok, result
end

---@param pos Pos
local function load_around(pos)
	local min, max = vector.subtract(pos, RANGE), vector.add(pos, RANGE)
	local is_loaded = vector.in_area(min, loaded.min, loaded.max) and vector.in_area(max, loaded.min, loaded.max)
	if loaded.time ~= budget.now() or not is_loaded then
		core.load_area(min, max)
		loaded = { time = budget.now(), min = vector.floor(min / 16) * 16, max = vector.floor(max / 16) * 16 }
		loaded.max = vector.add(loaded.max, 15)
	end
end

---Whether a node is protected against a player. The mods are shown a stand-in for that player and cannot chat, so
---asking does the player no harm. A mod that throws, as some do for a player who is offline, has said yes.
---@param pos Pos
---@param player_name string
---@return boolean
function fortress.is_protected(pos, player_name)
	load_around(pos)
	local get_player_by_name, check = core.get_player_by_name, mods_check or core.is_protected
	local function get_stand_in(name)
		local player = get_player_by_name(name)
		if player and name == player_name then
			return fortress.stand_in_for(player)
		end
		return player
	end
	-- A mod's check may call `core.is_protected` again, and must then get the mods' own.
	local replacements = { chat_send_player = nothing, get_player_by_name = get_stand_in, is_protected = check }
	local ok, protected = pcall_replacing(replacements, check, vector.copy(pos), player_name)
	return not ok or (protected and true or false)
end

---A check for a search over many cells. It is seldom refused, since it keeps clear of where it has been.
---@param player_name string
---@return fun(x: integer, y: integer, z: integer): boolean is_protected
function fortress.protection_for_search(player_name)
	local protected_cubes = {}
	return function(x, y, z)
		local cube = grid.key(math.floor(x / CUBE), math.floor(y / CUBE), math.floor(z / CUBE))
		protected_cubes[cube] = protected_cubes[cube] or fortress.is_protected(vector.new(x, y, z), player_name)
		return protected_cubes[cube]
	end
end

---Like `pcall`, for a callback of the game that may itself ask about protection on a worker's behalf.
---@param callback function
---@return boolean ok
---@return any result
function fortress.pcall_quietly(callback, ...)
	if mods_check then
		return pcall(callback, ...)
	end
	mods_check = core.is_protected
	local replacements = { is_protected = fortress.is_protected, record_protection_violation = nothing }
	local ok, result = pcall_replacing(replacements, callback, ...)
	mods_check = nil
	return ok, result
end
