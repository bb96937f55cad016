---Turns knowledge into the text of a layer's arrays, one row at a time.

local grid = fortress.grid
local by_code, DAY = fortress.nodes.by_code, fortress.Knowledge.DAY
local band, lshift, max, min = bit.band, bit.lshift, math.max, math.min

local SLICES = 8
overseer.SLICES = SLICES
local UNEXPLORED, REMEMBERED, VISIBLE, UNAVAILABLE, WITHHELD = 0, 1, 2, 3, 4
overseer.WITHHELD = WITHHELD

---Lists are by depth below the layer's level, from 0. Missing ones hold nothing. Each piece ends with a comma, or
---in the last row with its array's bracket.
---@class Row
---@field depth integer The deepest slice that holds anything.
---@field dates Piece
---@field cells table<integer, Piece>
---@field states table<integer, Piece>
---@field walls table<integer, Piece>

-- A row is at most 64 long. Most of it is runs of one value, whose text is made once.
local VALUE_LIMIT = 2048
---@type table<integer, string[]> By value, then by length.
local runs = {}
local value_count = 0

---The text of `length` copies of a number, each with a comma.
---@param value integer
---@param length integer
---@return string
local function run_text(value, length)
	if not runs[value] then
		if value_count >= VALUE_LIMIT then
			runs, value_count = {}, 0
		end
		runs[value], value_count = {}, value_count + 1
	end
	local texts = runs[value]
	texts[length] = texts[length] or ("%d,"):format(value):rep(length)
	return texts[length]
end

local texts = {}
local PADDING = { [0] = "", " ", "  " }

---@param values integer[]
---@param count integer
---@param is_last boolean
---@return Piece
local function piece_of(values, count, is_last)
	local used, start, bytes = 0, 1, 0
	for i = 2, count + 1 do
		if i > count or values[i] ~= values[start] then
			local text = run_text(values[start], i - start)
			texts[used + 1], used, start, bytes = text, used + 1, i, bytes + #text
		end
	end
	texts[used] = is_last and texts[used]:sub(1, -2) .. "]" or texts[used]
	-- Padding it here saves a copy.
	texts[used + 1] = PADDING[-bytes % 3]
	return overseer.wire.piece(table.concat(texts, "", 1, used + 1))
end

---Rows that hold one value throughout: any but the last, and the last.
---@param value integer
---@param length integer
---@return Piece[]
function overseer.plain_rows(value, length)
	local text = run_text(value, length)
	return { overseer.wire.piece(text), overseer.wire.piece(text:sub(1, -2) .. "]") }
end

local raw, seen = {}, {}

---Fills `raw` and `seen` with what is known of a row of cells, and whether each is in view.
---@param knowledge Knowledge
---@param rect Rect
local function read(knowledge, rect, y, z)
	local x0, row = rect.x0, grid.row(y, z)
	for start = x0 - band(x0, 15), rect.x1, 16 do
		local tile = knowledge:tile(grid.tile_key(start, y, z))
		local cells, visible = tile and tile.cells, tile and tile.visible[row] or 0
		for x = max(start, x0), min(start + 15, rect.x1) do
			raw[x - x0 + 1] = cells and cells[row * 16 - 15 + x - start] or 0
			seen[x - x0 + 1] = band(visible, lshift(1, x - start)) ~= 0 and VISIBLE or REMEMBERED
		end
	end
end

---How many open cells each column of a row has from the top.
---@param knowledge Knowledge
---@param rect Rect
---@return integer[] depths From index 1, with a zero at each end.
function overseer.open_depths(knowledge, rect, y, z)
	local width, depths = rect.x1 - rect.x0 + 1, {}
	for i = 0, width + 1 do
		depths[i] = 0
	end
	for depth = 0, SLICES do
		local any = false
		read(knowledge, rect, y - depth, z)
		for i = 1, width do
			if depths[i] == depth and by_code[raw[i] % DAY].open then
				depths[i], any = depth + 1, true
			end
		end
		if not any then
			break
		end
	end
	return depths
end

local last, beside, cells, states, walls = {}, {}, {}, {}, {}

---@param fort Fortress
---@param rect Rect The whole layer's, inside the claim.
---@param depths integer[][] Of the row before, this row and the row after, where the layer has them.
---@param codes table<integer, integer> The wire's code for each node's code.
---@return Row
function overseer.build_row(fort, rect, y, z, depths, codes)
	local width, own, is_last = rect.x1 - rect.x0 + 1, depths[2], z == rect.z1
	local before, after, reach = depths[1] or own, depths[3] or own, 1
	for i = 1, width do
		-- The open cells, the first solid one, and one to support it.
		last[i] = min(own[i] + 1, SLICES)
		beside[i] = max(own[i - 1], own[i + 1], before[i], after[i])
		reach = max(reach, last[i], beside[i] - 1)
	end
	local row = { depth = 1, cells = {}, states = {}, walls = {} }
	for depth = 0, reach do
		local unknown, shown, walled = y - depth < fort.claim.min.y and UNAVAILABLE or UNEXPLORED, false, false
		read(fort.knowledge, rect, y - depth, z)
		for i = 1, width do
			local code = raw[i] % DAY
			cells[i], states[i], walls[i] = 0, WITHHELD, 0
			if depth <= last[i] then
				shown = true
				if code ~= 0 then
					cells[i], states[i] = codes[code], seen[i]
				else
					states[i], last[i] = unknown, depth
				end
			elseif depth < beside[i] and code ~= 0 and not by_code[code].open then
				walls[i], walled = codes[code], true
			end
		end
		if shown then
			row.cells[depth], row.states[depth] = piece_of(cells, width, is_last), piece_of(states, width, is_last)
		end
		row.walls[depth] = walled and piece_of(walls, width, is_last) or nil
		row.depth = (shown or walled) and max(row.depth, depth) or row.depth
		if depth == 0 then
			for i = 1, width do
				cells[i] = raw[i] == 0 and -1 or math.floor(raw[i] / DAY)
			end
			row.dates = piece_of(cells, width, is_last)
		end
	end
	return row
end

---The wire's codes, handed out as nodes are first shown so that the palette tells of nothing unseen.
---@param entries string[] Gains the JSON of each new palette entry.
---@return table<integer, integer>
function overseer.new_palette(entries)
	return setmetatable({ [fortress.nodes.AIR.code] = 1 }, {
		__index = function(codes, code)
			local node = by_code[code]
			local entry = '{"name":%s,"texture":"","param2":%d,"open":%s}'
			entries[#entries + 1] = entry:format(core.write_json(node.name), node.param2, tostring(node.open == true))
			codes[code] = #entries + 1
			return codes[code]
		end,
	})
end
