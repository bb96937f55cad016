---Which cells a worker can work on from where it stands: two columns across and four levels up or down,
---along an open line.
local reach = {}
labour.reach = reach

local grid = fortress.grid
local abs, column_of = math.abs, grid.column

reach.ACROSS, reach.HEIGHT = 2, 4
---A stand that costs no more than this is one from which a worker could walk on into the cell.
reach.CLOSE = 1

---How a cell at some offset from the feet is reached.
---@class Stretch
---@field cost number
---@field lines integer[][] Any one must be open. Each lists x, y and z of the cells on the way.

---@type {x: integer, z: integer, levels: table<integer, Stretch>}[] The columns around a stand.
reach.COLUMNS = {}

---A line goes along `steps` from the body, changing level after the first `turn` of them.
---@param steps integer[][]
---@return integer[]
local function line_of(steps, turn, dy)
	local line, x, y, z = {}, 0, math.max(0, math.min(1, dy)), 0
	for i = 0, #steps do
		if i > 0 then
			x, z = x + steps[i][1], z + steps[i][2]
			table.insert_all(line, { x, y, z })
		end
		while i == turn and y ~= dy do
			y = y + (dy > y and 1 or -1)
			table.insert_all(line, { x, y, z })
		end
	end
	return { unpack(line, 1, #line - 3) }
end

---@param ways integer[][][] The ways to step from the stand's column to the cell's.
---@return Stretch
local function stretch_of(ways, dy)
	local lines, across = {}, #ways[1]
	for _, steps in ipairs(ways) do
		local level = dy == 0 or dy == 1
		for turn = across, (level and across or dy < 0 and math.min(across, 1) or 0), -1 do
			lines[#lines + 1] = line_of(steps, turn, dy)
		end
	end
	local levels = math.max(0, -dy, dy - 1)
	local sideways = across == 0 and (dy > 1 and 1 or 4) or 3 * (across - 1)
	return { cost = sideways + math.max(levels, 3 * levels - 2), lines = lines }
end

for x = -reach.ACROSS, reach.ACROSS do
	for z = abs(x) - reach.ACROSS, reach.ACROSS - abs(x) do
		local steps, backwards = {}, {}
		for i = 1, abs(x) + abs(z) do
			steps[i] = i <= abs(x) and { x / abs(x), 0 } or { 0, z / abs(z) }
			table.insert(backwards, 1, steps[i])
		end
		local levels = {}
		for dy = -reach.HEIGHT, reach.HEIGHT do
			levels[dy] = stretch_of({ steps, x ~= 0 and z ~= 0 and backwards or nil }, dy)
		end
		table.insert(reach.COLUMNS, { x = x, z = z, levels = levels })
	end
end

---@type table<integer, table<integer, Stretch>>
local by_column = {}
for _, column in ipairs(reach.COLUMNS) do
	by_column[column_of(column.x, column.z)] = column.levels
end

---@param node Node
---@return boolean?
function reach.passes(node)
	return node.passable or node.clear or node.liquid
end
local passes = reach.passes

---@param ground Ground
---@param place Place
---@param stretch Stretch
---@return boolean
local function is_open(ground, place, stretch)
	for i = 1, #stretch.lines do
		local line, at = stretch.lines[i], 1
		while line[at] and passes(ground:node(place.x + line[at], place.y + line[at + 1], place.z + line[at + 2])) do
			at = at + 3
		end
		if not line[at] then
			return true
		end
	end
	return false
end

---How awkward it is to work on a cell from a place, or nil if that cannot be done.
---@param ground Ground
---@param place Place
---@param pos Pos
---@param from_within boolean? The work leaves room for someone standing in the cell.
---@return number?
function reach.cost(ground, place, pos, from_within)
	local dx, dy, dz = pos.x - place.x, pos.y - place.y, pos.z - place.z
	local levels = by_column[column_of(dx, dz)]
	local stretch = levels and levels[dy]
	if not stretch then
		return nil
	elseif dx == 0 and dz == 0 and dy <= 1 and not from_within then
		-- Only someone on a ladder can spare what is under their feet.
		if dy >= 0 or not ground:node(place.x, place.y, place.z).climb then
			return nil
		end
	end
	return is_open(ground, place, stretch) and stretch.cost or nil
end

---The best place from which to work on a cell.
---@param field Field
---@param pos Pos
---@param from_within boolean?
---@param penalty fun(place: Place): number? Added to a place's cost; nil rules it out.
---@return Place? stand
---@return number cost
function reach.best(field, pos, from_within, penalty)
	local best, least = nil, math.huge
	for i = 1, #reach.COLUMNS do
		local offset = reach.COLUMNS[i]
		local column = field.columns:get(pos.x - offset.x, pos.z - offset.z)
		for j = 1, #column do
			local place = column[j]
			local stretch = offset.levels[pos.y - place.y]
			local extra = stretch and stretch.cost < least and penalty(place)
			if extra and stretch.cost + extra < least and reach.cost(field.ground, place, pos, from_within) then
				best, least = place, stretch.cost + extra
			end
		end
	end
	return best, least
end
