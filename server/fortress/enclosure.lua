---Tells whether a place lies inside someone's walls, and whether one place can be seen from another.
local enclosure = {}
fortress.enclosure = enclosure

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain

-- Ground from which one can walk this far is open land.
local OPEN_DISTANCE = 160
-- A yard with an open gate has something built within this distance, in this many of eight directions.
local YARD_DISTANCE, YARD_SIDES = 40, 6
local DIRECTIONS = { { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } }
local SIGHT_DISTANCE = 48

---Whether someone who stands in one cell sees someone who stands in another.
---@param from Pos
---@param to Pos
---@return boolean
function enclosure.is_in_sight(from, to)
	if vector.distance(from, to) > SIGHT_DISTANCE then
		return false
	end
	local eye, other = vector.offset(from, 0, 1, 0), vector.offset(to, 0, 1, 0)
	core.load_area(eye, other)
	return terrain.is_clear_between(eye, other)
end

---@param node Node
---@return boolean?
local function has_room(node)
	return node.clear or node.liquid
end

---The level at which a walker or a swimmer would be in a column, after one step from a level beside it. Only raw
---ground is stepped onto, so even a low wall or a fence stops the walk.
---@return integer?
local function level_after_step(x, y, z)
	for level = y + 1, y - 1, -1 do
		local floor = terrain.node(x, level - 1, z)
		local is_footing = (floor.natural and floor.solid) or floor.liquid
		if is_footing and has_room(terrain.node(x, level, z)) and has_room(terrain.node(x, level + 1, z)) then
			return level
		end
	end
end

---Whether one can walk from a place to open land, or to where a player stands.
---@param home Pos
---@param standing Pos
---@param closed table<number, boolean> Cells from which neither can be reached. It gains those that are found.
---@return boolean
local function has_way_out(home, standing, closed)
	local stack = { home }
	local reached = { [grid.key_of(home)] = true }
	while #stack > 0 do
		local pos = table.remove(stack)
		if closed[grid.key_of(pos)] then
			return false
		elseif vector.equals(pos, standing) or vector.distance(pos, home) >= OPEN_DISTANCE then
			return true
		end
		for _, side in ipairs(grid.SIDES) do
			local x, z = pos.x + side[1], pos.z + side[2]
			-- Nobody has built where there is no map yet.
			if terrain.node(x, pos.y, z).unknown then
				return true
			end
			local y = level_after_step(x, pos.y, z)
			if y and not reached[grid.key(x, y, z)] then
				reached[grid.key(x, y, z)] = true
				table.insert(stack, vector.new(x, y, z))
			end
		end
		budget.pause()
	end
	for key in pairs(reached) do
		closed[key] = true
	end
	return false
end

---@param node Node
---@return boolean?
local function is_built(node)
	local is_plant = core.get_item_group(node.name, "tree") > 0 or core.get_item_group(node.name, "leaves") > 0
	return (node.solid or node.door) and not node.natural and not is_plant
end

---Whether a straight walk ends at something that has been built.
---@param home Pos
---@param direction integer[]
---@return boolean?
local function meets_wall(home, direction)
	local y = home.y
	for distance = 1, YARD_DISTANCE do
		local x, z = home.x + direction[1] * distance, home.z + direction[2] * distance
		local level = level_after_step(x, y, z)
		if not level then
			return is_built(terrain.node(x, y, z)) or is_built(terrain.node(x, y + 1, z))
		end
		y = level
	end
	return false
end

---A test for one search for land, which runs in a coroutine. Walls that the player is already within do not count.
---@param standing Pos The cell that holds the player's feet.
---@return fun(home: Pos): boolean is_enclosed
function enclosure.for_search(standing)
	local closed = {}
	return function(home)
		local walls = 0
		for _, direction in ipairs(DIRECTIONS) do
			if meets_wall(home, direction) then
				walls = walls + 1
			end
			budget.pause()
		end
		if walls >= YARD_SIDES and not enclosure.is_in_sight(standing, home) then
			return true
		end
		return not has_way_out(home, standing, closed)
	end
end
