---Minetest Game.

local generic = fortress.game

local character = dofile(core.get_modpath("fortress") .. "/games/character.lua")

local SUPPLIES = {
	"default:cobble 99",
	"default:cobble 99",
	"default:stonebrick 99",
	"default:wood 99",
	"default:wood 99",
	"default:glass 32",
	"stairs:stair_cobble 32",
	"stairs:stair_wood 32",
	"default:ladder_wood 32",
	"default:chest 4",
	"default:torch 64",
	"doors:door_wood 8",
	"beds:bed_bottom 7",
	"default:pick_steel",
	"default:pick_steel",
	"default:shovel_steel",
	"default:axe_steel",
	"default:axe_steel",
	"farming:bread 32",
	"farming:seed_wheat 48",
	"farming:seed_cotton 8",
	"farming:hoe_steel",
	"bucket:bucket_water",
	"bucket:bucket_water",
	"default:sapling 8",
}

local HOE, WATER_BUCKET = "farming:hoe_stone", "bucket:bucket_water"
local FRUIT = { ["default:blueberry_bush_leaves_with_berries"] = true, ["default:apple"] = true }

---A door's `state`, by the last letter of its node. The first two have the hinge on the left, and odd ones are open.
local DOOR_STATES = { a = 0, c = 1, b = 2, d = 3 }

---@param def table
---@return integer?
local function door_state(def)
	return type(def.door) == "table" and DOOR_STATES[def.name:match("_(%a)$")] or nil
end

---The game converts the doors of old maps as it loads them.
---@return table<string, string>
local function list_old_doors()
	local names = {}
	for _, def in pairs(core.registered_nodes) do
		if door_state(def) == 0 then
			local door = def.name:sub(1, -3)
			names[door .. "_b_1"], names[door .. "_b_2"] = door .. "_a", door .. "_b"
			names[door .. "_t_1"], names[door .. "_t_2"] = "doors:hidden", "doors:hidden"
		end
	end
	return names
end

return {
	lift = 0,
	animations = character.ANIMATIONS,
	chest = "default:chest",
	supplies = function()
		return SUPPLIES
	end,
	first_tools = function()
		return { "default:pick_steel", "default:shovel_steel" }
	end,
	look = function(colour)
		return character.look("character.b3d", colour)
	end,
	is_door = function(node)
		return node == "doors:hidden" or generic.is_door(node)
	end,
	is_open = function(pos)
		return core.get_meta(pos):get_int("state") % 2 == 1 or generic.is_open(pos)
	end,
	second_half = function(def, param2)
		local state = door_state(def)
		if not state then
			return generic.second_half(def, param2)
		end
		-- The top holds the hinge's corner, and does not turn when the door opens.
		local turn = ({ [0] = 0, 3, 3, 0 })[state]
		return { name = "doors:hidden", param2 = (param2 + turn) % 4, offset = vector.new(0, 1, 0) }
	end,
	after_turn = function(pos)
		local state = door_state(core.registered_nodes[core.get_node(pos).name])
		if state then
			core.get_meta(pos):set_int("state", state)
		end
	end,
	old_names = list_old_doors,
	crop = function(node)
		if FRUIT[node] then
			return {}
		end
		-- Some mods' stages are tied to their seed only by name.
		local mod, plant = node:match("^(.-):(.*)_%d+$")
		local def = core.registered_nodes[node]
		local seed = mod and ("%s:seed_%s"):format(mod, plant)
		if def and not def.next_plant and core.registered_nodes[seed] then
			return { seed = seed }
		end
		return generic.crop(node)
	end,
	hoe = function()
		return core.registered_items[HOE] and HOE or generic.hoe()
	end,
	water_bucket = function()
		return core.registered_items[WATER_BUCKET] and WATER_BUCKET or generic.water_bucket()
	end,
	sapling_light = function(item)
		-- This tree is too large to fell in one go.
		if item ~= "default:emergent_jungle_sapling" then
			return generic.sapling_light(item)
		end
	end,
}
