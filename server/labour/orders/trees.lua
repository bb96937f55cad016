---Finding and counting trees, from knowledge alone.
local trees = {}
labour.trees = trees

local grid = fortress.grid

-- A tree's leaves are sought this far up its trunk.
local TRUNK_HEIGHT = 32

---Whether a log is part of a living tree, which has leaves somewhere up its trunk. Other logs are posts and beams.
---@param knowledge Knowledge
---@return boolean
function trees.has_leaves(knowledge, x, y, z)
	for level = y, y + TRUNK_HEIGHT do
		if not labour.is_trunk(knowledge:node(x, level, z)) then
			return false
		end
		for _, face in ipairs(grid.FACES) do
			if core.get_item_group(knowledge:node(x + face[1], level + face[2], z + face[3]).name, "leaves") > 0 then
				return true
			end
		end
	end
	return false
end

---Whether a log stands on the ground, as a branch does not. The ground under a trunk is seldom seen, so that beside
---it counts too.
---@param knowledge Knowledge
---@return boolean?
local function is_on_ground(knowledge, x, y, z)
	local below = knowledge:node(x, y - 1, z)
	for _, side in ipairs(below.unknown and grid.SIDES or {}) do
		for level = y - 1, y do
			local node = knowledge:node(x + side[1], level, z + side[2])
			if node.floor and not labour.is_trunk(node) then
				return true
			end
		end
	end
	return below.floor
end

---Whether the logs from `foot` to `top` are to be felled. On the planner's own level that includes a bare trunk.
---Elsewhere it could be the post of a house.
---@param knowledge Knowledge
---@param level integer
---@return boolean?
local function is_felled(knowledge, x, z, foot, top, level)
	if foot <= level and level <= top then
		local below = knowledge:node(x, foot - 1, z)
		return below.unknown or below.floor
	end
	return is_on_ground(knowledge, x, foot, z)
		and (knowledge:node(x, top + 1, z).unknown or trees.has_leaves(knowledge, x, foot, z))
end

---Calls `visit` with the foot of each known tree in a column, at any height in the claim.
---@param fort Fortress
---@param level integer The level that the planner has marked.
---@param visit fun(x: integer, y: integer, z: integer)
function trees.each_foot(fort, x, level, z, visit)
	local knowledge, y, foot = fort.knowledge, fort.claim.min.y, nil
	while y <= fort.claim.max.y or foot do
		local node = knowledge:node(x, y, z)
		if labour.is_trunk(node) then
			foot = foot or y
		elseif foot then
			if is_felled(knowledge, x, z, foot, y - 1, level) then
				visit(x, foot, z)
			end
			foot = nil
		end
		-- Most of a column is in tiles of which nothing is known.
		y = (node.unknown and not knowledge:tile(grid.tile_key(x, y, z))) and y - y % 16 + 16 or y + 1
	end
end

---How many trees some parts of a plan fell. Feet that touch are one thick trunk.
---@param parts MarkedCells[]
---@return integer trees
---@return integer cells How many cells those are.
function trees.count(parts)
	local count, cells, feet = 0, 0, {}
	for _, part in ipairs(parts) do
		for _, pos in ipairs(part.tool.work == "chop" and part.cells or {}) do
			local is_new = true
			for z = pos.z - 1, pos.z + 1 do
				for x = pos.x - 1, pos.x + 1 do
					is_new = is_new and not feet[grid.key(x, pos.y, z)]
				end
			end
			feet[grid.key_of(pos)] = true
			count, cells = count + (is_new and 1 or 0), cells + 1
		end
	end
	return count, cells
end
