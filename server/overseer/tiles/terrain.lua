---The `T` and `S` records, which come straight from knowledge. Each is cached on its tile until that changes, so all
---views share the work.
local terrain_records = {}
overseer.terrain_records = terrain_records

local records = overseer.records
local by_code = fortress.nodes.by_code
local DAY = fortress.Knowledge.DAY
local band, rshift, tobit = bit.band, bit.rshift, bit.tobit

-- A column is named by the index of its lowest cell. Its cells lie 16 apart, so its highest is this far on.
local COLUMN_SPAN = 15 * 16

---@class Tile
---@field terrain_record {revision: integer, text: string?}?
---@field sight_record {revision: integer, text: string}?

---@param cells number[]
---@param column integer
---@param other integer
---@return boolean
local function is_same_column(cells, column, other)
	for offset = 0, COLUMN_SPAN, 16 do
		if cells[column + offset] ~= cells[other + offset] then
			return false
		end
	end
	return true
end

---@param cells number[]
---@param column integer
---@return integer
local function hash_column(cells, column)
	local hash = 0
	for offset = 0, COLUMN_SPAN, 16 do
		hash = tobit(hash * 31 + cells[column + offset])
	end
	return hash
end

-- Encoding never pauses, so all calls can share these buffers.
local pattern_indices = {}
local values = {}

---Finds a tile's different columns, and fills `pattern_indices` with which of them, from 0, each column is like.
---@param cells number[]
---@return integer[] patterns It has the first column of each pattern.
local function find_patterns(cells)
	local patterns = {}
	local by_hash = {}
	for i = 0, 255 do
		local column = rshift(i, 4) * 256 + band(i, 15) + 1
		local hash = hash_column(cells, column)
		-- A collision moves on to the next slot.
		while by_hash[hash] and not is_same_column(cells, column, patterns[by_hash[hash]]) do
			hash = hash + 1
		end
		if not by_hash[hash] then
			table.insert(patterns, column)
			by_hash[hash] = #patterns
		end
		pattern_indices[i + 1] = by_hash[hash] - 1
	end
	return patterns
end

---@param cell number
---@return string
local function palette_line(cell)
	local node = by_code[cell % DAY]
	return ("%s %d %d %d"):format(node.name, node.param2, math.floor(cell / DAY), node.open and 1 or 0)
end

---Most columns of a tile are like some other, so each different one is listed once.
---@param cells number[]
---@return string? body It is nil if nothing in the tile is known.
local function encode_terrain(cells)
	local patterns = find_patterns(cells)
	local palette = {}
	local line_numbers = { [0] = 0 }
	local count = 0
	for _, column in ipairs(patterns) do
		for i = column, column + COLUMN_SPAN, 16 do
			local cell = cells[i]
			if not line_numbers[cell] then
				table.insert(palette, palette_line(cell))
				line_numbers[cell] = #palette
			end
			count = count + 1
			values[count] = line_numbers[cell]
		end
	end
	if #palette == 0 then
		return nil
	end
	return string.char(unpack(pattern_indices))
		.. string.char(#patterns - 1)
		.. records.pack_u16(values, count)
		.. table.concat(palette, "\n")
end

---Returns the record of what is known of a tile, at these tile coordinates.
---@param tile Tile
---@return string?
function terrain_records.known(tile, x, y, z)
	local cached = tile.terrain_record
	if not cached or cached.revision ~= tile.edited then
		local body = encode_terrain(tile.cells)
		cached = { revision = tile.edited, text = body and records.new("T", x, y, z, body) }
		tile.terrain_record = cached
	end
	return cached.text
end

---@param visible integer[]
---@return string body It is empty if nothing is seen.
local function encode_sight(visible)
	local seen = 0
	for row = 0, 255 do
		-- The wire lists rows level by level, where they are most alike.
		local mask = visible[band(row, 15) * 16 + rshift(row, 4) + 1]
		values[row + 1] = mask
		seen = bit.bor(seen, mask)
	end
	if seen == 0 then
		return ""
	end
	return records.pack_u16(values, 256)
end

---Returns the record of which of a tile's cells someone sees now.
---@param tile Tile
---@return string
function terrain_records.visible(tile, x, y, z)
	local cached = tile.sight_record
	if not cached or cached.revision ~= tile.revision then
		cached = { revision = tile.revision, text = records.new("S", x, y, z, encode_sight(tile.visible)) }
		tile.sight_record = cached
	end
	return cached.text
end
