---Minetest Game.

-- The shirt, the sleeves, and a cap that tells workers apart from above.
local DYED = { "24x15:16,16", "16x10:40,16", "8x8:40,0" }

---@type Game
local game = {
	lift = 0,
	animations = {
		stand = { x = 0, y = 79 },
		walk = { x = 168, y = 187 },
		mine = { x = 189, y = 198 },
	},
	chest = "default:chest",
	supplies = {
		"default:cobble 99",
		"default:cobble 99",
		"default:stonebrick 99",
		"default:wood 99",
		"default:wood 99",
		"default:glass 32",
		"stairs:stair_cobble 32",
		"stairs:stair_wood 32",
		"default:ladder_wood 32",
		"default:torch 64",
		"doors:door_wood 8",
		"beds:bed_bottom 7",
		"default:pick_steel",
		"default:pick_steel",
		"default:shovel_steel",
		"default:axe_steel",
	},
	tools = function()
		return { "default:pick_steel", "default:shovel_steel", "default:axe_steel" }
	end,
	look = function(colour)
		local texture = "character.png"
		for _, part in ipairs(DYED) do
			texture = ("%s^[fill:%s:%sc0"):format(texture, part, colour)
		end
		return {
			visual = "mesh",
			mesh = "character.b3d",
			textures = { texture },
			collisionbox = { -0.3, 0, -0.3, 0.3, 1.7, 0.3 },
		}
	end,
	material_kind = function(item)
		local def = core.registered_items[item]
		if core.get_item_group(item, "bed") > 0 then
			return "furniture"
		elseif item:match("^doors:door_") then
			return "door"
		elseif core.get_item_group(item, "stair") > 0 then
			return "stairs"
		elseif def and def.type == "node" and def.walkable and core.get_item_group(item, "falling_node") == 0 then
			return (def.drawtype == "normal" or def.drawtype:match("^glasslike")) and "block" or nil
		end
	end,
}

return game
