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
}

local FRUIT = { ["default:blueberry_bush_leaves_with_berries"] = true, ["default:apple"] = true }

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
	crop = function(node)
		if FRUIT[node] then
			return {}
		end
		local mod, plant = node:match("^(.-):(.*)_%d+$")
		local def = core.registered_nodes[node]
		if not mod or not def or def.next_plant then
			return nil
		end
		local seed = ("%s:seed_%s"):format(mod, plant)
		if core.registered_nodes[seed] then
			return { seed = seed }
		end
	end,
}
