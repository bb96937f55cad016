---Mineclonia and VoxeLibre, which share the names used here.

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
	crop = function(node)
		return CROPS[node]
	end,
}
