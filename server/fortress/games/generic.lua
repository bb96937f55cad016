---Any other game, from its definitions alone. Workers are coloured posts.

local path = core.get_modpath("fortress") .. "/games/"

local attachments = dofile(path .. "attachments.lua")
local containers = dofile(path .. "containers.lua")
local materials = dofile(path .. "materials.lua")
local plants = dofile(path .. "plants.lua")
local supplies = dofile(path .. "supplies.lua")
local variants = dofile(path .. "variants.lua")

---@type Game
local game = {
	lift = 0.85,
	has_hostiles = false,
	animations = {},
	chest = "fortress:chest",
	supplies = supplies.stacks,
	first_tools = supplies.first_tools,
	hand = function()
		return ""
	end,
	yields = function()
		return true
	end,
	look = function(colour)
		local texture = "[fill:16x16:" .. colour
		return {
			visual = "cube",
			visual_size = { x = 0.6, y = 1.7, z = 0.6 },
			textures = { texture, texture, texture, texture, texture, texture },
			collisionbox = { -0.3, -0.85, -0.3, 0.3, 0.85, 0.3 },
		}
	end,
	material_kind = materials.kind,
	is_chest = containers.is_chest,
	is_bed = materials.is_bed,
	is_door = materials.is_door,
	is_open = function(pos)
		return core.get_node(pos).name:match("open") ~= nil
	end,
	crop = plants.crop,
	sowing = plants.sowing,
	grows_on = plants.grows_on,
	water_reach = plants.water_reach,
	water_bucket = plants.water_bucket,
	hoe = plants.hoe,
	sapling_light = plants.sapling_light,
	node_source = variants.source,
	attachment = attachments.direction,
	can_rest_on = attachments.can_rest_on,
	second_half = attachments.second_half,
	after_turn = function() end,
	old_names = function()
		return {}
	end,
}

return game
