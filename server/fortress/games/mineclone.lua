---Mineclonia and VoxeLibre, which share the names used here.

local generic = fortress.game

local character = dofile(core.get_modpath("fortress") .. "/games/character.lua")

---Where a supply has two names, each game has one of them.
local SUPPLIES = {
	{ "mcl_core:cobble 64" },
	{ "mcl_core:cobble 64" },
	{ "mcl_core:stonebrick 64" },
	{ "mcl_trees:wood_oak 64", "mcl_core:wood 64" },
	{ "mcl_core:glass 32" },
	{ "mcl_stairs:stair_cobble 32" },
	{ "mcl_core:ladder 32" },
	{ "mcl_chests:chest 4" },
	{ "mcl_torches:torch 64" },
	{ "mcl_doors:door_oak 8", "mcl_doors:wooden_door 8" },
	{ "mcl_tools:pick_iron" },
	{ "mcl_tools:axe_iron" },
	{ "mcl_farming:bread 32" },
	{ "mcl_farming:wheat_seeds 48" },
	{ "mcl_farming:hoe_iron" },
	{ "mcl_trees:sapling_oak 8", "mcl_core:sapling 8" },
}
local BED, BEDS = "mcl_beds:bed_red_bottom", 7

---@type table<string, Crop>
local CROPS = {
	["mcl_farming:wheat"] = { seed = "mcl_farming:wheat_seeds" },
	["mcl_farming:carrot"] = { seed = "mcl_farming:carrot_item" },
	["mcl_farming:potato"] = { seed = "mcl_farming:potato_item" },
	["mcl_farming:beetroot"] = { seed = "mcl_farming:beetroot_seeds" },
	["mcl_farming:sweet_berry_bush_3"] = { picked = true },
	["mcl_farming:melon"] = {},
	["mcl_farming:pumpkin"] = {},
}

local SAPLING_LIGHT = 9

---@type table<string, Sowing>
local SOWINGS = {
	["mcl_farming:wheat_seeds"] = { produce = "mcl_farming:wheat_item", light = 0 },
	["mcl_farming:carrot_item"] = { produce = "mcl_farming:carrot_item", light = 0 },
	["mcl_farming:potato_item"] = { produce = "mcl_farming:potato_item", light = 0 },
	["mcl_farming:beetroot_seeds"] = { produce = "mcl_farming:beetroot_item", light = 0 },
}

---@type string?
local hand

---Each skin has its own hand, in a survival and a creative form.
---@return string
local function find_hand()
	if hand then
		return hand
	end
	for name, def in pairs(core.registered_items) do
		local is_survival_hand = name:match("^mcl_meshhand:") and def._mcl_diggroups and def.groups.dig_speed_class == 1
		if is_survival_hand and (not hand or name < hand) then
			hand = name
		end
	end
	return hand or ""
end

---These are in the creative inventory, but no survival player can get them.
local CREATIVE_ONLY = { "^mcl_mobspawners:", "^mesecons_commandblock:" }
---Nodes that stand for something else once they are built.
local STAND_INS = {
	["mcl_farming:soil"] = "mcl_core:dirt",
	["mcl_farming:soil_wet"] = "mcl_core:dirt",
	["mcl_villages:stonebrickcarved"] = "mcl_core:stonebrickcarved",
}
local WIRE, VINE = "mesecons:wire_00000000_off", "mcl_core:vine"

---The item of a node that takes its shape from its neighbours. The shape of a wire is what it is joined to, and the
---halves of a chest share an inventory.
---@param def table
---@return string?
local function adapting_item(def)
	local name = def.name
	if name:match("^mesecons:wire_%d+_off$") then
		return WIRE
	elseif name:match("^mcl_chests:") then
		return (name:gsub("_small$", ""):gsub("_left$", ""):gsub("_right$", ""))
	end
end

---@param def table
---@return NodeSource?
local function node_source(def)
	for _, pattern in ipairs(CREATIVE_ONLY) do
		if def.name:match(pattern) then
			return nil
		end
	end
	local stand_in, item = STAND_INS[def.name], adapting_item(def)
	if core.registered_nodes[stand_in] then
		return { item = stand_in, count = 1, becomes = stand_in }
	elseif core.registered_nodes[item] and core.get_item_group(item, "not_in_creative_inventory") == 0 then
		return { item = item, count = 1, adapts = true }
	end
	return generic.node_source(def)
end

---@param def table
---@param param2 integer
---@return Pos?
local function attachment(def, param2)
	local groups = def.groups
	if groups.attached_node_facedir or groups.supported_node_facedir then
		return core.facedir_to_dir(param2)
	elseif groups.attached_node_wallmounted or groups.supported_node_wallmounted or def.name == VINE then
		return core.wallmounted_to_dir(param2)
	elseif groups.supported_node then
		return vector.new(0, -1, 0)
	end
	return generic.attachment(def, param2)
end

---@param def table
---@param support table
---@return boolean
local function can_rest_on(def, support)
	if def.name == VINE then
		return rawget(_G, "mcl_core").supports_vines(support.name)
	elseif def.name:match("^mcl_farming:") and def.drawtype == "plantlike" and not def.name:find("bush") then
		-- A carrot that is pointed at anything but a field is eaten.
		return (support.groups.soil or 0) >= 2
	end
	return generic.can_rest_on(def, support)
end

---@param pos Pos
local function after_turn(pos)
	local name = core.get_node(pos).name
	-- Of a door's four nodes, the even ones are open, and the last two have the other hinge.
	local number = core.get_item_group(name, "door") > 0 and tonumber(name:match("_b_(%d)$"))
	if number then
		for rise = 0, 1 do
			local meta = core.get_meta(vector.offset(pos, 0, rise, 0))
			meta:set_int("is_open", 1 - number % 2)
			meta:set_int("is_mirrored", number > 2 and 1 or 0)
		end
	elseif core.get_item_group(name, "fence_gate") > 0 then
		core.get_meta(pos):set_int("state", name:match("_open$") and 1 or 0)
	end
end

return {
	lift = 0,
	has_hostiles = true,
	animations = character.ANIMATIONS,
	chest = "mcl_chests:chest",
	supplies = function()
		local supplies = {}
		for _, choices in ipairs(SUPPLIES) do
			if ItemStack(choices[1]):is_known() then
				table.insert(supplies, choices[1])
			elseif choices[2] then
				table.insert(supplies, choices[2])
			end
		end
		for _ = 1, BEDS do
			table.insert(supplies, BED)
		end
		return supplies
	end,
	first_tools = function()
		return { "mcl_tools:pick_iron", "mcl_tools:shovel_iron" }
	end,
	hand = find_hand,
	yields = function(node, tool)
		local player = fortress.fake_player("", vector.zero(), vector.zero())
		return rawget(_G, "mcl_autogroup").can_harvest(node, tool, player)
	end,
	look = function(colour)
		return character.look("mcl_armor_character.b3d", colour, "blank.png", "blank.png")
	end,
	is_chest = function(node)
		local is_plain = node:match("^mcl_chests:chest") or node:match("^mcl_barrels:barrel")
		return is_plain ~= nil and core.registered_nodes[node] ~= nil
	end,
	is_open = function(pos)
		return core.get_meta(pos):get_int("is_open") == 1
	end,
	node_source = node_source,
	attachment = attachment,
	can_rest_on = can_rest_on,
	after_turn = after_turn,
	crop = function(node)
		return CROPS[node]
	end,
	sowing = function(item)
		return SOWINGS[item]
	end,
	grows_on = function(_, ground)
		-- A hoe turns ground with a lower rating into dirt, not into a field.
		return core.get_item_group(ground, "cultivatable") == 2 or core.get_item_group(ground, "soil") >= 2
	end,
	-- Crops only grow more slowly on dry soil.
	water_reach = function() end,
	hoe = function()
		return "mcl_farming:hoe_stone"
	end,
	sapling_light = function(item)
		-- A dark oak grows only from four saplings in a square.
		if generic.sapling_light(item) and not item:find("dark") then
			return SAPLING_LIGHT
		end
	end,
}
