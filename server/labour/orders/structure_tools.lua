---The tools that work out a whole structure from two corners, and give it as a large plan.
local structure_tools = {}
labour.structure_tools = structure_tools

local S, P = fortress.S, fortress.P
local grid, placement, shapes = fortress.grid, fortress.placement, fortress.shapes

-- These limit how many runs a request makes before they are counted.
local ROOF_SIDE_LIMIT, STAIRWELL_LEVEL_LIMIT, ROW_LIMIT = 64, 256, 16384
-- Someone who steps down needs room for the height of the step as well as for their body.
local HEADROOM = 3
---The facedir of a stair that is upside down, by that of the upright one with its back on the same side.
local UPSIDE_DOWN = { [0] = 20, 23, 22, 21 }

---@param tool string
---@param y integer
---@param min Pos Only its x and z count.
---@param max Pos
---@return CellRuns
local function rectangle(tool, y, min, max)
	local words = {}
	for z = min.z, max.z do
		table.insert(words, ("%d,%d,%d"):format(min.x, z, max.x - min.x + 1))
	end
	return { tool = tool, node = "", facing = 0, y = y, runs = table.concat(words, " ") }
end

---Adds one row of a roof's slope. Above the eaves it has a row upside down beneath it, by which it rests on the last.
---@param strokes CellRuns[]
---@param marked Marked
---@param rise integer The facing along which the slope rises.
---@param step integer How many rows it is from the eaves.
local function add_roof_row(strokes, marked, rise, step)
	local def = core.registered_nodes[marked.item]
	local axis = rise % 2 == 0 and "z" or "x"
	local min, max = vector.copy(marked.min), vector.copy(marked.max)
	min[axis] = rise < 2 and marked.min[axis] + step or marked.max[axis] - step
	max[axis] = min[axis]
	local function add(y, param2)
		local row = rectangle("place", y, min, max)
		row.node, row.param2 = marked.item, param2
		table.insert(strokes, row)
	end
	add(min.y + step, shapes.param2_for(def, rise))
	if step > 0 then
		local outward = shapes.param2_for(def, (rise + 2) % 4)
		local turns_over = def.paramtype2:match("facedir") and shapes.rise(def) == 0
		add(min.y + step - 1, turns_over and UPSIDE_DOWN[outward] or outward)
	end
end

---A gabled roof, with its ridge along the facing.
---@param marked Marked
---@return CellRuns[]? strokes
---@return string? problem
function structure_tools.roof(marked)
	local size = marked.max - marked.min
	local width = (marked.facing % 2 == 0 and size.x or size.z) + 1
	if width < 2 then
		return nil, S("A roof is at least 2 cells wide across its ridge")
	elseif math.max(size.x, size.z) >= ROOF_SIDE_LIMIT then
		return nil,
			P("A roof may be @1 cell along each side", "A roof may be @1 cells along each side", ROOF_SIDE_LIMIT)
	end
	local strokes, rise = {}, (marked.facing + 1) % 4
	for row = 0, width - 1 do
		if row < width / 2 then
			add_roof_row(strokes, marked, rise, row)
		else
			add_roof_row(strokes, marked, (rise + 2) % 4, width - 1 - row)
		end
	end
	return strokes
end

---The next cell clockwise round the edge of a rectangle.
---@param box Box
---@param pos Pos
---@return Pos
local function next_on_edge(box, pos)
	local facing = 3
	if pos.x == box.min.x and pos.z < box.max.z then
		facing = 0
	elseif pos.z == box.max.z and pos.x < box.max.x then
		facing = 1
	elseif pos.x == box.max.x and pos.z > box.min.z then
		facing = 2
	end
	return vector.add(pos, grid.FACINGS[facing])
end

---Steps that wind down round the edge of a rectangle, from its upper corner. The ground that is left is their treads,
---and one that is not known to be firm is built if it turns out to be missing.
---@param marked Marked
---@return CellRuns[]? strokes
---@return string? problem
function structure_tools.spiral(marked)
	local min, max = marked.min, marked.max
	if min.x == max.x or min.z == max.z then
		return nil, S("A stairwell that goes straight down is at least 2 cells by 2")
	elseif max.y - min.y > STAIRWELL_LEVEL_LIMIT then
		return nil, P("A stairwell may go down @1 level", "A stairwell may go down @1 levels", STAIRWELL_LEVEL_LIMIT)
	end
	local strokes, pos = {}, marked.a.y == max.y and marked.a or marked.b
	for y = max.y, min.y, -1 do
		for level = y, math.min(y + HEADROOM - 1, max.y + 1) do
			table.insert(strokes, rectangle("detail", level, pos, pos))
		end
		if not marked.fort.knowledge:node(pos.x, y - 1, pos.z).floor then
			table.insert(strokes, rectangle("wall", y - 1, pos, pos))
		end
		pos = next_on_edge(marked, pos)
	end
	return strokes
end

---Every cell of the marked box, for the tool's own `cells` to choose from.
---@param marked Marked
---@return CellRuns[]? strokes
---@return string? problem
function structure_tools.box(marked)
	local size = marked.max - marked.min
	if (size.y + 1) * (size.z + 1) > ROW_LIMIT then
		return nil, S("That box is too large. Mark it in parts")
	end
	local strokes = {}
	for y = marked.max.y, marked.min.y, -1 do
		table.insert(strokes, rectangle(marked.tool.id, y, marked.min, marked.max))
	end
	return strokes
end

---Whether a cell is known to hold something that was built. Half of a door or a bed goes with its other half.
---@param fort Fortress
---@param pos Pos
---@return boolean
function structure_tools.is_built(fort, pos)
	local node = fort.knowledge:node(pos.x, pos.y, pos.z)
	if not placement.source(node.name) or fortress.stock.chest_at(fort, pos) then
		return false
	elseif labour.is_trunk(node) then
		return not labour.trees.has_leaves(fort.knowledge, pos.x, pos.y, pos.z)
	end
	return not placement.is_natural(core.registered_nodes[node.name])
end
