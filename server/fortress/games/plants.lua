---Crops and saplings, going by the groups and the fields that Minetest Game began and many games share.
local plants = {}

local path = core.get_modpath("fortress") .. "/games/"

local definitions = dofile(path .. "definitions.lua")

-- Tilled soil has this rating or more.
local FIELD = 2
local WATER_REACH, SAPLING_LIGHT = 3, 13
-- A chain of stages that is longer than this is taken for a ring.
local STAGE_LIMIT = 64

---@class Flora
---@field sowings table<string, Sowing> By seed.
---@field crops table<string, Crop> By ripe node.
---@field has_wet_soil boolean The game's soils name their tilled and their watered forms.

---@param seed table
---@return table? ripe
local function last_stage(seed)
	local def = seed
	for _ = 1, STAGE_LIMIT do
		def = core.registered_nodes[def.next_plant]
		if not def or not def.next_plant then
			return def
		end
	end
end

---@param ripe table
---@param seed string
---@return string
local function produce_of(ripe, seed)
	for _, item in ipairs(fortress.items.drops(ripe)) do
		if item ~= seed then
			return item
		end
	end
	return seed
end

---@type Flora?
local flora

---@return Flora
local function get_flora()
	if not flora then
		flora = { sowings = {}, crops = {}, has_wet_soil = false }
		for name, def in pairs(core.registered_nodes) do
			local ripe = (def.groups.seed or 0) > 0 and last_stage(def)
			if ripe then
				flora.sowings[name] = { produce = produce_of(ripe, name), light = def.minlight or 0 }
				flora.crops[ripe.name] = { seed = name }
			end
			flora.has_wet_soil = flora.has_wet_soil or (type(def.soil) == "table" and def.soil.wet ~= nil)
		end
	end
	return flora
end

---@param node string
---@return Crop?
function plants.crop(node)
	return get_flora().crops[node]
end

---@param item string
---@return Sowing?
function plants.sowing(item)
	return get_flora().sowings[item]
end

---@param seed string
---@param ground string
---@return boolean
function plants.grows_on(seed, ground)
	local rating = core.get_item_group(ground, "soil")
	if rating == 0 then
		return false
	elseif rating < FIELD then
		local soil = core.registered_nodes[ground].soil
		if type(soil) ~= "table" or not soil.dry then
			return not get_flora().has_wet_soil
		end
		ground = soil.dry
	end
	local fertility = core.registered_items[seed].fertility or {}
	for _, group in ipairs(fertility) do
		if core.get_item_group(ground, group) > 0 then
			return true
		end
	end
	return not fertility[1]
end

---@return integer?
function plants.water_reach()
	return get_flora().has_wet_soil and WATER_REACH or nil
end

---@param item string
---@return integer?
function plants.sapling_light(item)
	if core.get_item_group(item, "sapling") > 0 and not item:find("bush") then
		return SAPLING_LIGHT
	end
end

---@param group string
---@return string? item The first by name that players can get.
local function first_in_group(group)
	local def = definitions.filter(core.registered_items, function(def)
		return (def.groups[group] or 0) > 0 and not definitions.is_hidden(def)
	end)[1]
	return def and def.name
end

---@return string?
function plants.hoe()
	return first_in_group("hoe")
end

---@return string?
function plants.water_bucket()
	return first_in_group("water_bucket")
end

return plants
