---Where a worker can stand and step. Every move can be made in reverse.
local walk = {}
labour.walk = walk

local SIDES = fortress.grid.SIDES

---@alias Terrain {node: fun(self: any, x: integer, y: integer, z: integer): Node}

---Whether two nodes are the same to walk on and through.
---@param a Node
---@param b Node
---@return boolean
function walk.is_alike(a, b)
	return not a.passable == not b.passable and not a.floor == not b.floor and not a.climb == not b.climb
end

---Reads from the head down and stops early, so that a worker's senses learn nothing from behind a wall.
---@param terrain Terrain
---@return boolean?
local function can_stand(terrain, x, y, z)
	if not terrain:node(x, y + 1, z).passable then
		return false
	end
	local feet = terrain:node(x, y, z)
	if feet.climb then
		return true
	elseif not feet.passable then
		return false
	end
	local below = terrain:node(x, y - 1, z)
	return below.floor or below.climb
end
walk.can_stand = can_stand

---Whether someone who can stand at (x, y, z) can step up onto the next column.
---@param terrain Terrain
---@return boolean?
local function can_mount(terrain, x, y, z, to_x, to_z)
	return terrain:node(x, y + 2, z).passable
		and terrain:node(to_x, y, to_z).floor
		and can_stand(terrain, to_x, y + 1, to_z)
end

---@param terrain Terrain
---@return boolean?
local function can_descend(terrain, x, y, z, to_x, to_z)
	return terrain:node(x, y - 1, z).floor
		and terrain:node(to_x, y + 1, to_z).passable
		and terrain:node(to_x, y, to_z).passable
		and can_stand(terrain, to_x, y - 1, to_z)
end

---@param found integer[]
---@return integer count
local function add(found, count, x, y, z)
	found[count + 1], found[count + 2], found[count + 3] = x, y, z
	return count + 3
end

---Lists the cells that are one move from a cell.
---@param terrain Terrain
---@param found integer[] It is filled with the x, y and z of each.
---@return integer count It is three times the number of cells.
function walk.moves(terrain, x, y, z, found)
	local count = 0
	for side = 1, 4 do
		local to_x, to_z = x + SIDES[side][1], z + SIDES[side][2]
		local feet = terrain:node(to_x, y, to_z)
		if feet.passable then
			if can_stand(terrain, to_x, y, to_z) then
				count = add(found, count, to_x, y, to_z)
			end
			if terrain:node(to_x, y - 1, to_z).passable and can_descend(terrain, x, y, z, to_x, to_z) then
				count = add(found, count, to_x, y - 1, to_z)
			end
		elseif feet.floor and can_mount(terrain, x, y, z, to_x, to_z) then
			count = add(found, count, to_x, y + 1, to_z)
		end
	end
	if terrain:node(x, y, z).climb and can_stand(terrain, x, y + 1, z) then
		count = add(found, count, x, y + 1, z)
	end
	if terrain:node(x, y - 1, z).climb then
		count = add(found, count, x, y - 1, z)
	end
	return count
end

---Whether one step of a path is still possible. A level step may cut a corner.
---@param terrain Terrain
---@param from Pos
---@param to Pos
---@return boolean?
function walk.can_step(terrain, from, to)
	local x, y, z = from.x, from.y, from.z
	if x == to.x and z == to.z then
		return terrain:node(x, math.min(y, to.y), z).climb and can_stand(terrain, x, to.y, z)
	elseif x ~= to.x and z ~= to.z then
		return can_stand(terrain, x, y, to.z) and can_stand(terrain, to.x, y, z) and can_stand(terrain, to.x, y, to.z)
	elseif to.y == y then
		return can_stand(terrain, to.x, y, to.z)
	elseif to.y > y then
		return can_mount(terrain, x, y, z, to.x, to.z)
	end
	return can_descend(terrain, x, y, z, to.x, to.z)
end
