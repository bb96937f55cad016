---The game's ores, and the levels at which the map generator places them.
local ores = {}

local WORLD_EDGE = 31000

---@type table<string, {min: integer, max: integer}[]>? By node name.
local bands_by_node

---Games place soil, springs and traps as ores too. Those are not worth digging for.
---@param def table?
---@param ground table<string, boolean>
---@return boolean
local function is_worth_digging(def, ground)
	if not def or ground[def.name] or def.drawtype ~= "normal" then
		return false
	end
	return select(2, fortress.items.drops(def))[1] ~= nil
end

---@return table<string, {min: integer, max: integer}[]>
local function read_bands()
	local found, ground = {}, fortress.landscape.ground()
	for _, ore in pairs(core.registered_ores) do
		local def = core.registered_nodes[ore.ore]
		if (ore.ore_type == "scatter" or ore.ore_type == "vein") and is_worth_digging(def, ground) then
			found[def.name] = found[def.name] or {}
			table.insert(found[def.name], { min = ore.y_min or -WORLD_EDGE, max = ore.y_max or WORLD_EDGE })
		end
	end
	return found
end

---@param node_name string
---@return {min: integer, max: integer}[]?
local function bands_of(node_name)
	bands_by_node = bands_by_node or read_bands()
	return bands_by_node[node_name]
end

---Call it only once every mod has loaded.
---@param node_name string
---@return boolean
function ores.is_ore(node_name)
	return bands_of(node_name) ~= nil
end

---The first level at which someone who digs down from `y` may find an ore.
---@param node_name string
---@param y integer
---@return integer? level It is nil if the ore lies only above, or is no ore.
function ores.first_level(node_name, y)
	local first
	for _, band in ipairs(bands_of(node_name) or {}) do
		if band.min <= y then
			first = math.max(first or -WORLD_EDGE, math.min(band.max, y))
		end
	end
	return first
end

return ores
