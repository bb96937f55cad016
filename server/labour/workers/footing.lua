---What a worker feels of the real map: the ground under its feet, and sand or water around its body.
local footing = {}
labour.footing = footing

local grid, walk = fortress.grid, labour.walk
local exact = fortress.terrain.exact

local SWIM_LIMIT = 200
local SWIM_DIRECTIONS = { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { -1, 0, 0 }, { 0, 0, -1 } }

---The real map, felt without being remembered.
footing.FELT = {
	node = function(_, x, y, z)
		return exact(x, y, z)
	end,
}

---@return boolean?
local function is_firm(x, y, z)
	return walk.can_stand(footing.FELT, x, y, z)
end

---The height of the soles of someone standing in a cell.
---@param terrain Terrain
---@param pos Pos
---@return number
function footing.height(terrain, pos)
	local cover, floor = terrain:node(pos.x, pos.y, pos.z), terrain:node(pos.x, pos.y - 1, pos.z)
	if cover.passable and cover.top > -0.5 then
		return pos.y + cover.top
	end
	return pos.y - 1 + (floor.floor and floor.top or 0.5)
end

---The next cell on the shortest swim to dry ground.
---@param pos Pos
---@return Pos?
local function swim(pos)
	local queue, reached = { { pos = pos } }, {}
	for i = 1, SWIM_LIMIT do
		local step = queue[i]
		if not step then
			return nil
		end
		local x, y, z = step.pos.x, step.pos.y, step.pos.z
		if is_firm(x, y, z) then
			return step.first
		elseif exact(x, y, z).liquid or exact(x, y - 1, z).liquid then
			for _, direction in ipairs(SWIM_DIRECTIONS) do
				local to = vector.offset(step.pos, direction[1], direction[2], direction[3])
				local node, key = exact(to.x, to.y, to.z), grid.key_of(to)
				if not reached[key] and (node.clear or node.liquid) then
					reached[key] = true
					table.insert(queue, { pos = to, first = step.first or to })
				end
			end
		end
	end
end

---A step aside, for someone who is buried or has landed where nobody can stay.
---@param pos Pos
---@return Pos?
local function step_aside(pos)
	for _, dy in ipairs({ 0, 1, -1 }) do
		for _, side in ipairs(grid.SIDES) do
			if is_firm(pos.x + side[1], pos.y + dy, pos.z + side[2]) then
				return vector.offset(pos, side[1], dy, side[2])
			end
		end
	end
end

---The way off leaves or a fence: to firm ground, or else on to where there is room.
---@param pos Pos
---@return Pos?
local function slide_off(pos)
	local start = math.random(4)
	for turn = 0, 3 do
		local side = grid.SIDES[(start + turn) % 4 + 1]
		local to = vector.offset(pos, side[1], 0, side[2])
		if exact(to.x, to.y, to.z).passable and exact(to.x, to.y + 1, to.z).passable then
			return to
		end
	end
end

---@param worker Worker
---@return "firm"|"waiting"|"falling"|"escaping" state Waiting: the map is not there yet, or there is no way out.
---@return Pos? next The cell to move to.
function footing.check(worker)
	local pos = worker.record.pos
	local x, y, z = pos.x, pos.y, pos.z
	local head, feet, below = worker:sense(x, y + 1, z), worker:sense(x, y, z), worker:sense(x, y - 1, z)
	local to
	if below.unknown or feet.unknown or head.unknown then
		return "waiting"
	elseif head.passable and feet.passable and (feet.climb or below.floor or below.climb) then
		return "firm"
	elseif feet.liquid or (feet.clear and below.liquid) then
		to = swim(pos)
	elseif not feet.passable or not head.passable then
		to = step_aside(pos) or vector.offset(pos, 0, 1, 0)
	elseif below.clear or below.passable then
		return "falling", vector.offset(pos, 0, -1, 0)
	else
		to = step_aside(pos) or slide_off(pos)
	end
	return to and "escaping" or "waiting", to
end
