---Positions, boxes and the 16-node tiles that match the engine's map blocks.
local grid = {}
fortress.grid = grid

---@alias Pos {x: number, y: number, z: number}
---@alias Box {min: Pos, max: Pos} Inclusive.

local band, arshift = bit.band, bit.arshift

---@type integer[][] The four level directions, as x and z.
grid.SIDES = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

---@type table<integer, Pos> The wire's facings.
grid.FACINGS = { [0] = vector.new(0, 0, 1), vector.new(1, 0, 0), vector.new(0, 0, -1), vector.new(-1, 0, 0) }

---@type integer[][] The six neighbours of a cell: above, the sides, then below.
grid.FACES = { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { -1, 0, 0 }, { 0, 0, -1 }, { 0, -1, 0 } }

---The same number as `core.hash_node_position`, without needing a table.
---@return number
function grid.key(x, y, z)
	return (z + 32768) * 4294967296 + (y + 32768) * 65536 + x + 32768
end

---@param pos Pos
---@return number
function grid.key_of(pos)
	return grid.key(pos.x, pos.y, pos.z)
end

---@param key number
---@return integer
function grid.z_of(key)
	return math.floor(key / 4294967296) - 32768
end

---@return integer
function grid.column(x, z)
	return z * 65536 + x
end

---The key of the tile that holds a node.
---@return number
function grid.tile_key(x, y, z)
	return grid.key(arshift(x, 4), arshift(y, 4), arshift(z, 4))
end

---A node's place among its tile's 4,096 cells.
---@return integer
function grid.index(x, y, z)
	return band(z, 15) * 256 + band(y, 15) * 16 + band(x, 15) + 1
end

---The position of the cell with an index in a tile.
---@param tile Pos In tiles.
---@param i integer
---@return integer x, integer y, integer z
function grid.cell_of(tile, i)
	return tile.x * 16 + band(i - 1, 15), tile.y * 16 + band(arshift(i - 1, 4), 15), tile.z * 16 + arshift(i - 1, 8)
end

---A node's place among its tile's 256 rows. A row runs along x and is kept as a 16-bit mask.
---@return integer
function grid.row(y, z)
	return band(z, 15) * 16 + band(y, 15) + 1
end

---Whether a cell is set in its tile's masks.
---@param masks integer[] By `grid.row`.
---@return boolean
function grid.has_cell(masks, x, y, z)
	return band(masks[grid.row(y, z)], bit.lshift(1, band(x, 15))) ~= 0
end

---@param count integer
---@return integer[]
function grid.zeros(count)
	local list = {}
	for i = 1, count do
		list[i] = 0
	end
	return list
end

---Takes a value out of a list whose order does not matter.
---@param list table
---@param value any
function grid.discard(list, value)
	local count = #list
	for i = 1, count do
		if list[i] == value then
			list[i] = list[count]
			list[count] = nil
			return
		end
	end
end

---@param box Box
---@return boolean
function grid.contains(box, x, y, z)
	local min, max = box.min, box.max
	return x >= min.x and x <= max.x and y >= min.y and y <= max.y and z >= min.z and z <= max.z
end

---Makes a box hold a position too.
---@param box Box?
---@param pos Pos
---@return Box
function grid.grow_box(box, pos)
	if not box then
		return { min = vector.copy(pos), max = vector.copy(pos) }
	end
	local min, max = box.min, box.max
	min.x, min.y, min.z = math.min(min.x, pos.x), math.min(min.y, pos.y), math.min(min.z, pos.z)
	max.x, max.y, max.z = math.max(max.x, pos.x), math.max(max.y, pos.y), math.max(max.z, pos.z)
	return box
end

---@param a Box
---@param b Box
---@return boolean
function grid.overlap(a, b)
	return a.min.x <= b.max.x
		and b.min.x <= a.max.x
		and a.min.y <= b.max.y
		and b.min.y <= a.max.y
		and a.min.z <= b.max.z
		and b.min.z <= a.max.z
end

---@param rect Rect
---@param margin number? Widens it.
---@return boolean
function grid.in_rect(rect, x, z, margin)
	margin = margin or 0
	return x >= rect.x0 - margin and x <= rect.x1 + margin and z >= rect.z0 - margin and z <= rect.z1 + margin
end

---@param a Rect
---@param b Rect
---@return boolean
function grid.rects_overlap(a, b)
	return a.x0 <= b.x1 and b.x0 <= a.x1 and a.z0 <= b.z1 and b.z0 <= a.z1
end

---Whether outside input is a whole number from `low` to `high`.
---@return boolean
function grid.is_int(value, low, high)
	return type(value) == "number" and value >= low and value <= high and value % 1 == 0
end

---Whether outside input is a node position.
---@return boolean
function grid.is_pos(value)
	return type(value) == "table"
		and grid.is_int(value.x, -31000, 31000)
		and grid.is_int(value.y, -31000, 31000)
		and grid.is_int(value.z, -31000, 31000)
end

---The cell that holds the feet of someone whose soles are at `pos`.
---@param pos Pos
---@return Pos
function grid.feet(pos)
	return vector.new(math.floor(pos.x + 0.5), math.floor(pos.y + 0.51), math.floor(pos.z + 0.5))
end
