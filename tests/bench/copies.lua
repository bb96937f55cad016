-- Copies of one piece of land, high in the sky, so that ten of them are exactly ten times the work.

local copies = {}

local COUNT = 11
-- In blocks. A gap keeps each copy from being another's neighbour.
local SIZE = vector.new(7, 4, 7)
local SPACING = 8
local FIRST = vector.new(-16, 200, -12)

copies.viewpoint = vector.new(0, (FIRST.y + 16) * 16, 0)

local function corner(index)
	return FIRST:offset(index % 4 * SPACING, 0, math.floor(index / 4) * SPACING)
end

local function open(block)
	return VoxelManip(block * 16, (block + SIZE) * 16 - vector.new(1, 1, 1))
end

function copies.make(spot)
	local land = open((spot / 16):floor():offset(-3, -2, -1))
	local ids, light, params = land:get_data(), land:get_light_data(), land:get_param2_data()
	for index = 0, COUNT - 1 do
		local copy = open(corner(index))
		copy:set_data(ids)
		copy:set_light_data(light)
		copy:set_param2_data(params)
		copy:write_to_map(false)
	end
end

--- Sends one copy, counted from 0.
function copies.send(player, index)
	for x = 0, SIZE.x - 1 do
		for y = 0, SIZE.y - 1 do
			for z = 0, SIZE.z - 1 do
				assert(player:send_mapblock(corner(index):offset(x, y, z)), "a block was not sent")
			end
		end
	end
end

return copies
