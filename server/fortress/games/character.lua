---The player model that Minetest Game and its descendants share, dyed for a worker.
local character = {}

-- The shirt, the sleeves, and a cap that tells workers apart from above.
local DYED = { "24x15:16,16", "16x10:40,16", "8x8:40,0" }

character.ANIMATIONS = {
	stand = { x = 0, y = 79 },
	lay = { x = 162, y = 166 },
	walk = { x = 168, y = 187 },
	mine = { x = 189, y = 198 },
}

---@param mesh string
---@param colour string
---@param ... string The model's other textures.
---@return table
function character.look(mesh, colour, ...)
	local texture = "character.png"
	for _, part in ipairs(DYED) do
		texture = ("%s^[fill:%s:%sc0"):format(texture, part, colour)
	end
	return { visual = "mesh", mesh = mesh, textures = { texture, ... }, collisionbox = { -0.3, 0, -0.3, 0.3, 1.7, 0.3 } }
end

return character
