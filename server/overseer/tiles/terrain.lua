---The `T` and `S` records, which come straight from knowledge. Each is cached on its tile until that changes, so all
---views share the work.
local terrain_records = {}
overseer.terrain_records = terrain_records

local records = overseer.records
local by_code = fortress.nodes.by_code
local DAY = fortress.Knowledge.DAY
local band, rshift, tobit = bit.band, bit.rshift, bit.tobit

---A pattern is the 16 cells of a column, from the bottom up. It never changes, so columns that are alike share one.
---@alias Pattern number[]

---@class Tile
---@field terrain_record {revision: integer, columns: Pattern[], text: string?}?
---@field sight_record {revision: integer, text: string}?

---@type table<integer, Pattern>
local patterns_by_hash = setmetatable({}, { __mode = "v" })

---@param pattern Pattern?
---@param cells number[]
---@param bottom integer It is the index of a column's lowest cell. Each of the others is 16 further on.
---@return boolean
local function matches(pattern, cells, bottom)
	if not pattern then
		return false
	end
	for y = 0, 15 do
		if cells[bottom + y * 16] ~= pattern[y + 1] then
			return false
		end
	end
	return true
end

---@param cells number[]
---@param bottom integer
---@return Pattern
local function find_pattern(cells, bottom)
	local hash = 0
	for y = 0, 15 do
		hash = tobit(hash * 31 + cells[bottom + y * 16])
	end
	local pattern = patterns_by_hash[hash]
	-- A collision only means that a pattern may be listed twice.
	if not matches(pattern, cells, bottom) then
		pattern = {}
		for y = 0, 15 do
			pattern[y + 1] = cells[bottom + y * 16]
		end
		patterns_by_hash[hash] = pattern
	end
	return pattern
end

---Brings the patterns of one row of 16 columns up to date.
---@param columns Pattern[]
---@param cells number[]
---@param z integer
local function update_row(columns, cells, z)
	for x = 0, 15 do
		local i = z * 16 + x + 1
		local bottom = z * 256 + x + 1
		if not matches(columns[i], cells, bottom) then
			columns[i] = find_pattern(cells, bottom)
		end
	end
end

---@param cell number
---@return string
local function palette_line(cell)
	local node = by_code[cell % DAY]
	local line = ("%s %d %d %d"):format(node.name, node.param2, math.floor(cell / DAY), node.open and 1 or 0)
	return fortress.ores.is_ore(node.name) and line .. " ore" or line
end

-- Encoding never pauses, so all calls can share these buffers.
local pattern_indices = {}
local values = {}

---Most columns of a tile are like some other, so each different one is listed once.
---@param columns Pattern[]
---@return string? body It is nil if nothing in the tile is known.
local function encode_terrain(columns)
	local patterns = {}
	local index_of = {}
	for i = 1, 256 do
		local pattern = columns[i]
		if not index_of[pattern] then
			index_of[pattern] = #patterns
			patterns[#patterns + 1] = pattern
		end
		pattern_indices[i] = index_of[pattern]
	end
	local palette = {}
	local line_numbers = { [0] = 0 }
	local count = 0
	for _, pattern in ipairs(patterns) do
		for y = 1, 16 do
			local cell = pattern[y]
			if not line_numbers[cell] then
				table.insert(palette, palette_line(cell))
				line_numbers[cell] = #palette
			end
			values[count + y] = line_numbers[cell]
		end
		count = count + 16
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
	local cached = tile.terrain_record or { revision = 0, columns = {} }
	if cached.revision ~= tile.edited then
		for row = 0, 15 do
			if tile.slabs[row + 1] > cached.revision then
				update_row(cached.columns, tile.cells, row)
			end
		end
		local body = encode_terrain(cached.columns)
		cached.text = body and records.new("T", x, y, z, body)
		cached.revision = tile.edited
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
