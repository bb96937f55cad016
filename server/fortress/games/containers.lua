---Finds out whether a node is a chest. No definition tells of an inventory, so the node's own callbacks
---are asked to make one, cut off from the world.
-- luacheck: globals core
local containers = {}

-- Hoppers and the like have fewer.
local FEWEST_SLOTS = 8
-- This is beyond the edge of the map, so that a mod with its own references to the engine's functions changes nothing.
local NOWHERE = vector.new(32000, 32000, 32000)
---The engine's functions that only read or convert.
local HARMLESS = { "^get_", "^find_", "^is_", "_to_", "serialize$", "escape", "^colorize$", "^translate", "^hash_" }

-- No player can have this name, so the inventory is sent to none.
local inventory = core.create_detached_inventory("fortress:trial", {}, "fortress trial")

local function nothing() end

---An object whose every method does nothing.
local INERT = setmetatable({}, {
	__index = function()
		return nothing
	end,
})

---Empty node metadata that belongs to no place.
---@return table
local function new_meta()
	for list in pairs(inventory:get_lists()) do
		inventory:set_size(list, 0)
	end
	local fields = ItemStack("air"):get_meta()
	local meta = { mark_as_private = nothing }
	function meta.get_inventory()
		return inventory
	end
	return setmetatable(meta, {
		__index = function(_, method)
			return function(_, ...)
				return fields[method](fields, ...)
			end
		end,
	})
end

---@param name string
---@return boolean
local function is_harmless(name)
	for _, pattern in ipairs(HARMLESS) do
		if name:find(pattern) then
			return true
		end
	end
	return false
end

---Calls one of a node's callbacks while the engine's functions change nothing. It may fail for want of a real
---place, and then what it has done by that time counts.
---@param def table
---@param meta table
---@param callback function?
local function call_isolated(def, meta, callback, ...)
	if not callback then
		return
	end
	local replacements = {
		get_meta = function()
			return meta
		end,
		get_node = function()
			return { name = def.name, param1 = 0, param2 = 0 }
		end,
		get_node_timer = function()
			return INERT
		end,
	}
	local originals = {}
	for name, value in pairs(core) do
		if type(value) == "function" and (replacements[name] or not is_harmless(name)) then
			originals[name] = value
			core[name] = replacements[name] or nothing
		end
	end
	pcall(callback, vector.copy(NOWHERE), ...)
	for name, value in pairs(originals) do
		core[name] = value
	end
end

---@param def table
---@return boolean
local function acts_as_chest(def)
	local meta = new_meta()
	local player = fortress.fake_player("", NOWHERE, NOWHERE)
	call_isolated(def, meta, def.on_construct)
	if def.allow_metadata_inventory_take or def.on_metadata_inventory_take then
		local pointed = { type = "node", under = vector.offset(NOWHERE, 0, -1, 0), above = vector.copy(NOWHERE) }
		call_isolated(def, meta, def.after_place_node, player, ItemStack(def.name), pointed)
	end
	-- Workers must not reach into an inventory that no player can open.
	local opens = def.on_rightclick ~= nil or meta:get_string("formspec"):find(";main;", 1, true) ~= nil
	if not opens or inventory:get_size("main") < FEWEST_SLOTS then
		return false
	end
	-- A bin has all that a chest has, but keeps nothing.
	inventory:set_stack("main", 1, def.name)
	call_isolated(def, meta, def.on_metadata_inventory_put, "main", 1, ItemStack(def.name), player)
	return not inventory:is_empty("main")
end

---@type table<string, boolean>
local is_chest_by_name = {}

---Whether a node keeps things in a `main` list that players can open.
---@param node string
---@return boolean
function containers.is_chest(node)
	if is_chest_by_name[node] == nil then
		local def = core.registered_nodes[node]
		is_chest_by_name[node] = def ~= nil and def.walkable and acts_as_chest(def)
	end
	return is_chest_by_name[node]
end

return containers
