---Finds free floor for what the director proposes. Runs as a task.
local sites = {}
officers.sites = sites

local budget, grid = fortress.budget, fortress.grid

local CAMP_LEVELS = 2

---Whether workers can walk to a cell, which holds nothing and is not planned, marked or beside a door.
---@param board Board
---@return boolean
local function is_free(board, x, y, z)
	local knowledge, place = board.fort.knowledge, board.field and board.field:get(x, y, z)
	local is_clear = place and place.region == 0 and knowledge:node(x, y, z).replaceable
	for level = y - 1, y + 1 do
		is_clear = is_clear and not board:pending(grid.key(x, level, z))
	end
	for _, side in ipairs(grid.SIDES) do
		is_clear = is_clear and not knowledge:node(x + side[1], y, z + side[2]).door
	end
	local below = knowledge:node(x, y - 1, z)
	return is_clear and below.top >= 0.5 and not fortress.game.is_chest(below.name) or false
end

---@param board Board
---@param corner Pos
---@param size Pos
---@return boolean
local function fits(board, corner, size)
	for x = corner.x, corner.x + size.x - 1 do
		for z = corner.z, corner.z + size.z - 1 do
			if not is_free(board, x, corner.y, z) then
				return false
			end
		end
	end
	return true
end

---Adds to a list the corners of free patches in a room, with a cell between each and the next.
---@param board Board
---@param zone Zone
---@param size Pos
---@param found Pos[]
function sites.in_room(board, zone, size, found)
	for z = zone.rect.z0, zone.rect.z1 - size.z + 1, size.z + 1 do
		for x = zone.rect.x0, zone.rect.x1 - size.x + 1, size.x + 1 do
			found[#found + 1] = fits(board, vector.new(x, zone.y, z), size) and vector.new(x, zone.y, z) or nil
			budget.pause()
		end
	end
end

---The same for open ground between two distances from home, the nearest first.
---@param board Board
---@param size Pos
---@param nearest integer
---@param farthest integer
---@return Pos[]
function sites.near_home(board, size, nearest, farthest)
	local home, found = vector.copy(board.fort.home), {}
	for dz = -farthest, farthest, size.z + 1 do
		for dx = -farthest, farthest, size.x + 1 do
			for dy = -CAMP_LEVELS, math.max(math.abs(dx), math.abs(dz)) >= nearest and CAMP_LEVELS or -math.huge do
				local corner = vector.offset(home, dx, dy, dz)
				found[#found + 1] = fits(board, corner, size) and corner or nil
			end
			budget.pause()
		end
	end
	table.sort(found, function(a, b)
		local gap = vector.distance(a, home) - vector.distance(b, home)
		return gap < 0 or (gap == 0 and grid.key_of(a) < grid.key_of(b))
	end)
	return found
end
