---What a worker feels of the real map: the ground under its feet, and sand or water around its body.
local footing = {}
labour.footing = footing

local grid, terrain = fortress.grid, fortress.terrain

local SWIM_LIMIT = 400
local STROKES = { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { -1, 0, 0 }, { 0, 0, -1 } }

---@return boolean?
local function is_firm(x, y, z)
	return terrain.node(x, y - 1, z).floor and terrain.node(x, y, z).passable and terrain.node(x, y + 1, z).passable
end

---The height of the soles of someone standing in a cell.
---@param pos Pos
---@return number
function footing.height(pos)
	local cover, floor = terrain.node(pos.x, pos.y, pos.z), terrain.node(pos.x, pos.y - 1, pos.z)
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
		local place = queue[i]
		if not place or is_firm(place.pos.x, place.pos.y, place.pos.z) then
			return place and place.first
		end
		local afloat = terrain.node(place.pos.x, place.pos.y, place.pos.z).liquid
			or terrain.node(place.pos.x, place.pos.y - 1, place.pos.z).liquid
		for _, stroke in ipairs(afloat and STROKES or {}) do
			local to = vector.offset(place.pos, stroke[1], stroke[2], stroke[3])
			local node, key = terrain.node(to.x, to.y, to.z), grid.key_of(to)
			if not reached[key] and (node.clear or node.liquid) then
				reached[key], queue[#queue + 1] = true, { pos = to, first = place.first or to }
			end
		end
	end
end

---The way out for someone who has been buried: a step aside, or else upwards.
---@param pos Pos
---@return Pos
local function climb_out(pos)
	for _, dy in ipairs({ 0, 1, -1 }) do
		for _, side in ipairs(grid.SIDES) do
			if is_firm(pos.x + side[1], pos.y + dy, pos.z + side[2]) then
				return vector.offset(pos, side[1], dy, side[2])
			end
		end
	end
	return vector.offset(pos, 0, 1, 0)
end

---@param pos Pos
---@return "firm"|"waiting"|"falling"|"escaping" state Waiting: the map is not there yet, or there is no way out.
---@return Pos? next The cell to move to.
function footing.check(pos)
	local below = terrain.node(pos.x, pos.y - 1, pos.z)
	local feet, head = terrain.node(pos.x, pos.y, pos.z), terrain.node(pos.x, pos.y + 1, pos.z)
	if below.unknown or feet.unknown or head.unknown then
		return "waiting"
	elseif feet.liquid or (feet.clear and below.liquid) then
		local stroke = swim(pos)
		return stroke and "escaping" or "waiting", stroke
	elseif not feet.passable or not head.passable then
		return "escaping", climb_out(pos)
	elseif below.clear then
		return "falling", vector.offset(pos, 0, -1, 0)
	end
	return "firm"
end
