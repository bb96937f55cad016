---The records of the tiled channel that come straight from knowledge. Each is kept with its tile until that changes,
---so all views share the work.
local records = {}
overseer.records = records

local by_code, DAY = fortress.nodes.by_code, fortress.Knowledge.DAY
local band, rshift, char = bit.band, bit.rshift, string.char

---Two bytes, the low one first. A negative number wraps.
---@param value integer
---@return string
local function short(value)
	return char(band(value, 255), band(rshift(value, 8), 255))
end
records.short = short

---@param kind string One letter.
---@param body string
---@return string
function records.new(kind, x, y, z, body)
	return kind .. short(x) .. short(y) .. short(z) .. short(#body) .. short(rshift(#body, 16)) .. body
end

---Whether a column holds the same as the one to its west.
---@param cells number[]
---@param first integer
---@return boolean
local function is_repeat(cells, first)
	for i = first, first + 240, 16 do
		if cells[i] ~= cells[i - 1] then
			return false
		end
	end
	return true
end

---Most columns of a tile are like some other, so each different one is listed once.
---@param cells number[]
---@return string? body Nil if nothing in it is known.
local function encode_terrain(cells)
	local kinds, listed, patterns, columns, bytes = {}, {}, {}, {}, {}
	local numbers = setmetatable({ [0] = 0 }, {
		__index = function(known, cell)
			local node, day = by_code[cell % DAY], math.floor(cell / DAY)
			kinds[#kinds + 1] = ("%s %d %d %d"):format(node.name, node.param2, day, node.open and 1 or 0)
			known[cell] = #kinds
			return #kinds
		end,
	})
	for column = 0, 255 do
		local first = rshift(column, 4) * 256 + band(column, 15) + 1
		if band(column, 15) > 0 and is_repeat(cells, first) then
			columns[column + 1] = columns[column]
		else
			local cell, number
			for y = 0, 15 do
				if cells[first + y * 16] ~= cell then
					cell = cells[first + y * 16]
					number = numbers[cell]
				end
				bytes[2 * y + 1], bytes[2 * y + 2] = band(number, 255), rshift(number, 8)
			end
			local pattern = char(unpack(bytes))
			if not listed[pattern] then
				listed[pattern], patterns[#patterns + 1] = #patterns, pattern
			end
			columns[column + 1] = listed[pattern]
		end
	end
	return kinds[1]
		and char(unpack(columns)) .. char(#patterns - 1) .. table.concat(patterns) .. table.concat(kinds, "\n")
end

---@class Tile
---@field terrain {revision: integer, text: string?}?
---@field sight {revision: integer, text: string}?

---What is known of a tile, at these tile coordinates.
---@param tile Tile
---@return string?
function records.terrain(tile, x, y, z)
	if not tile.terrain or tile.terrain.revision ~= tile.edited then
		local body = encode_terrain(tile.cells)
		tile.terrain = { revision = tile.edited, text = body and records.new("T", x, y, z, body) }
	end
	return tile.terrain.text
end

local rows = {}

---Which of its cells someone sees now.
---@param tile Tile
---@return string
function records.sight(tile, x, y, z)
	if not tile.sight or tile.sight.revision ~= tile.revision then
		local any = 0
		-- Most tiles have never been looked at since they were loaded.
		for row = 1, tile.counts[1] and 256 or 0 do
			-- Level by level, where rows are most alike.
			local mask = tile.visible[band(row - 1, 15) * 16 + rshift(row - 1, 4) + 1]
			rows[row], any = short(mask), any + mask
		end
		tile.sight =
			{ revision = tile.revision, text = records.new("S", x, y, z, any > 0 and table.concat(rows) or "") }
	end
	return tile.sight.text
end
