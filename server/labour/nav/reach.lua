---Which cells a worker can work on from where it stands: two columns across and four levels up or down, along an
---open line.
local reach = {}
labour.reach = reach

local abs = math.abs

reach.ACROSS = 2
reach.HEIGHT = 4
---From a stand that costs no more than this, a worker could walk on into the cell.
reach.CLOSE = 1

---How a cell at some offset from the feet is reached.
---@class ReachOffset
---@field cost number How awkward it is.
---@field lines integer[][] Any one must be open. Each lists the x, y and z of the cells on the way.

---@class ReachColumn
---@field x integer
---@field z integer
---@field across integer Its distance from the stand's column.
---@field least_cost number
---@field levels ReachOffset[] They go from the lowest to the highest.

---The columns around a stand, the least awkward first.
---@type ReachColumn[]
reach.COLUMNS = {}

---A line goes along `steps` from the body, and changes level after the first `turn` of them.
---@param steps integer[][]
---@return integer[]
local function make_line(steps, turn, dy)
	local line = {}
	local x, y, z = 0, math.max(0, math.min(1, dy)), 0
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
	-- The cell itself need not be open.
	return { unpack(line, 1, #line - 3) }
end

---@param across integer
---@param dy integer
---@return number
local function cost_of_offset(across, dy)
	local levels = math.max(0, -dy, dy - 1)
	local vertical = math.max(levels, 3 * levels - 2)
	if across > 0 then
		return vertical + 3 * (across - 1)
	elseif dy > 1 then
		return vertical + 1
	end
	return vertical + 4
end

---@param routes integer[][][] The ways to step from the stand's column to the cell's.
---@return ReachOffset
local function make_offset(routes, dy)
	local across = #routes[1]
	local earliest_turn = 0
	if dy == 0 or dy == 1 then
		earliest_turn = across
	elseif dy < 0 then
		-- The worker's own floor is in the way.
		earliest_turn = math.min(across, 1)
	end
	local lines = {}
	for _, steps in ipairs(routes) do
		for turn = across, earliest_turn, -1 do
			table.insert(lines, make_line(steps, turn, dy))
		end
	end
	return { cost = cost_of_offset(across, dy), lines = lines }
end

---@return ReachColumn
local function make_column(x, z)
	local x_first, z_first = {}, {}
	for i = 1, abs(x) + abs(z) do
		x_first[i] = i <= abs(x) and { x / abs(x), 0 } or { 0, z / abs(z) }
		table.insert(z_first, 1, x_first[i])
	end
	local routes = { x_first }
	if x ~= 0 and z ~= 0 then
		routes[2] = z_first
	end
	local column = { x = x, z = z, across = #x_first, least_cost = math.huge, levels = {} }
	for dy = -reach.HEIGHT, reach.HEIGHT do
		local offset = make_offset(routes, dy)
		table.insert(column.levels, offset)
		column.least_cost = math.min(column.least_cost, offset.cost)
	end
	return column
end

for _, across in ipairs({ 1, 0, 2 }) do
	for x = -across, across do
		for z = -across, across do
			if abs(x) + abs(z) == across then
				table.insert(reach.COLUMNS, make_column(x, z))
			end
		end
	end
end

---Whether a worker can reach through a node.
---@param node Node
---@return boolean?
function reach.passes(node)
	return node.passable or node.clear or node.liquid
end
local passes = reach.passes

---@param map Terrain
---@param stand Pos
---@param line integer[]
---@return boolean
local function is_line_open(map, stand, line)
	for i = 1, #line, 3 do
		if not passes(map:node(stand.x + line[i], stand.y + line[i + 1], stand.z + line[i + 2])) then
			return false
		end
	end
	return true
end

---@param map Terrain
---@param stand Pos
---@param column ReachColumn
---@param dy integer
---@param from_within boolean?
---@return boolean
local function can_reach(map, stand, column, dy, from_within)
	if column.across == 0 and dy <= 1 and not from_within then
		-- Only someone on a ladder can spare what is under their feet.
		if dy >= 0 or not map:node(stand.x, stand.y, stand.z).climb then
			return false
		end
	end
	local lines = column.levels[dy + reach.HEIGHT + 1].lines
	for i = 1, #lines do
		if is_line_open(map, stand, lines[i]) then
			return true
		end
	end
	return false
end
reach.can_reach = can_reach

---How awkward it is to work on a cell from a stand, or nil if that cannot be done.
---@param map NavMap
---@param stand NavNode
---@param pos Pos
---@param from_within boolean? The work leaves room for someone standing in the cell.
---@return number?
function reach.cost(map, stand, pos, from_within)
	local dx, dy, dz = pos.x - stand.x, pos.y - stand.y, pos.z - stand.z
	if abs(dy) > reach.HEIGHT then
		return nil
	end
	for _, column in ipairs(reach.COLUMNS) do
		if column.x == dx and column.z == dz and can_reach(map, stand, column, dy, from_within) then
			return column.levels[dy + reach.HEIGHT + 1].cost
		end
	end
end

---The best stand from which to work on a cell.
---@param graph NavGraph
---@param pos Pos
---@param from_within boolean?
---@param penalty fun(stand: NavNode, context: any): number? It is added to a stand's cost, and nil rules it out.
---@param context any It is passed to `penalty`, since LuaJIT does not compile code that makes closures.
---@return NavNode? stand
---@return number cost
function reach.best(graph, pos, from_within, penalty, context)
	local best, least = nil, math.huge
	for i = 1, #reach.COLUMNS do
		local column = reach.COLUMNS[i]
		if column.least_cost >= least then
			break
		end
		local stands = graph.columns:get(pos.x - column.x, pos.z - column.z)
		for j = 1, #stands do
			local stand = stands[j]
			local dy = pos.y - stand.y
			if abs(dy) <= reach.HEIGHT then
				local cost = column.levels[dy + reach.HEIGHT + 1].cost
				local extra = cost < least and penalty(stand, context)
				if extra and cost + extra < least and can_reach(graph.map, stand, column, dy, from_within) then
					best, least = stand, cost + extra
				end
			end
		end
	end
	return best, least
end

---@param stand NavNode
---@param region integer
---@return number?
local function require_region(stand, region)
	if stand.region == region then
		return 0
	end
end

---The best stand in a region from which to use a chest, or the like.
---@param graph NavGraph
---@param pos Pos
---@param region integer
---@return NavNode? stand
---@return number cost
function reach.best_in_region(graph, pos, region)
	return reach.best(graph, pos, false, require_region, region)
end
