---Asks protection mods about the map. They expect a player who has just tried to dig, so some read the nodes around,
---and some warn or hurt the player before they answer.

local budget, grid, rights = fortress.budget, fortress.grid, fortress.rights

-- Protector looks for its blocks within its radius, and does not load them.
local RANGE = math.max(24, math.min(tonumber(core.settings:get("protector_radius")) or 0, 64))
-- A search takes a cube of this side to be protected once one cell of it is.
local CUBE = 4

---@type table<number, number> The boxes that have been loaded in this step, by the tile keys of their corners.
local loaded_boxes = {}
local loaded_time = -1
---@type function? The protection mods' own check, while `core.is_protected` is ours.
local mods_check

---@type function? The engine's own check, which protects nothing. It is nil if a mod has already replaced it.
local default_check
if debug.getinfo(core.is_protected, "S").source:find(core.get_builtin_path(), 1, true) then
	default_check = core.is_protected
end

local function nothing() end

---Like `pcall`, with some of the engine's functions replaced meanwhile.
---@param replacements table<string, function>
---@param callback function
---@return boolean ok
---@return any result
local function pcall_replacing(replacements, callback, ...)
	local originals = {}
	for name, replacement in pairs(replacements) do
		originals[name] = core[name]
		core[name] = replacement
	end
	local ok, result = pcall(callback, ...)
	for name, original in pairs(originals) do
		core[name] = original
	end
	return ok, result
end

---Loads the map around a cell. The engine unloads nothing within a step, so no box is loaded twice in one.
---@param pos Pos
---@param range number
local function load_around(pos, range)
	if loaded_time ~= budget.now() then
		loaded_boxes = {}
		loaded_time = budget.now()
	end
	local min_key = grid.tile_key(pos.x - range, pos.y - range, pos.z - range)
	local max_key = grid.tile_key(pos.x + range, pos.y + range, pos.z + range)
	if loaded_boxes[min_key] ~= max_key then
		core.load_area(vector.subtract(pos, range), vector.add(pos, range))
		loaded_boxes[min_key] = max_key
	end
end

---Whether a node is protected against a player. The mods are shown a fake player for that player and cannot chat, so
---asking does the player no harm. A mod that throws, as some do for a player who is offline, has said yes.
---@param pos Pos
---@param player_name string
---@return boolean
function fortress.is_protected(pos, player_name)
	local check = mods_check or core.is_protected
	if check == default_check then
		load_around(pos, 0)
		return false
	end
	load_around(pos, RANGE)
	local get_player_by_name = core.get_player_by_name
	local function get_fake_player(name)
		local player = get_player_by_name(name)
		if player and name == player_name then
			return fortress.fake_player_for(player)
		end
		return player
	end
	-- A mod's check may call `core.is_protected` again, and must then get the mods' own.
	local replacements = {
		chat_send_player = nothing,
		get_player_by_name = get_fake_player,
		get_player_privs = rights.cached_privileges,
		is_protected = check,
	}
	local ok, protected = pcall_replacing(replacements, check, vector.copy(pos), player_name)
	if not ok or protected then
		return true
	end
	return false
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
	local replacements = {
		get_player_privs = rights.cached_privileges,
		is_protected = fortress.is_protected,
		record_protection_violation = nothing,
		-- A sign would ask the planner for its text.
		show_formspec = nothing,
	}
	local ok, result = pcall_replacing(replacements, callback, ...)
	mods_check = nil
	return ok, result
end
