---What the map generator places, as far as the game has told the engine.
local landscape = {}

local BIOME_GROUND = { "node_stone", "node_top", "node_filler", "node_riverbed" }
local BIOME_EXTRAS = { "node_dust", "node_water_top", "node_dungeon", "node_dungeon_alt", "node_dungeon_stair" }

---Adds the nodes that a field names to a set, under their own names.
---@param set table<string, boolean>
---@param names string|string[]|nil
local function add(set, names)
	if type(names) ~= "table" then
		names = { names }
	end
	for _, name in pairs(names) do
		local def = core.registered_nodes[name]
		if def and def.name ~= "air" then
			set[def.name] = true
		end
	end
end

---@param set table<string, boolean>
---@param fields string[]
local function add_from_biomes(set, fields)
	for _, biome in pairs(core.registered_biomes) do
		for _, field in ipairs(fields) do
			add(set, biome[field])
		end
	end
end

---@param set table<string, boolean>
---@param specifier any Whatever a decoration names its schematic by.
local function add_from_schematic(set, specifier)
	local ok, schematic = pcall(core.read_schematic, specifier, {})
	if not ok or not schematic or not schematic.data then
		return
	end
	for _, cell in ipairs(schematic.data) do
		add(set, cell.name)
	end
end

---The rock and soil that the land is made of.
---@return table<string, boolean>
function landscape.ground()
	local set = {}
	add(set, "mapgen_stone")
	add_from_biomes(set, BIOME_GROUND)
	return set
end

---Trees, plants and whatever else lies about.
---@return table<string, boolean>
function landscape.features()
	local set = {}
	add_from_biomes(set, BIOME_EXTRAS)
	-- Many games grow their trees in Lua.
	for name, def in pairs(core.registered_nodes) do
		if (def.groups.tree or 0) > 0 then
			add(set, name)
		end
	end
	for alias in pairs(core.registered_aliases) do
		if alias:match("^mapgen_") then
			add(set, alias)
		end
	end
	for _, decoration in pairs(core.registered_decorations) do
		add(set, decoration.decoration)
		if decoration.treedef then
			add(set, { decoration.treedef.trunk, decoration.treedef.leaves, decoration.treedef.fruit })
		end
		if decoration.schematic then
			add_from_schematic(set, decoration.schematic)
		end
	end
	return set
end

---@return table<string, boolean>
function landscape.ores()
	local set = {}
	for _, ore in pairs(core.registered_ores) do
		add(set, ore.ore)
	end
	return set
end

return landscape
