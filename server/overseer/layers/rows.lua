---Turns knowledge into the text of a layer's arrays, one row at a time.
local layer_rows = {}
overseer.layer_rows = layer_rows

local grid = fortress.grid
local by_code = fortress.nodes.by_code
local DAY = fortress.Knowledge.DAY
local SLICES = overseer.view_data.SLICES
local band, lshift = bit.band, bit.lshift
local max, min = math.max, math.min

local UNEXPLORED, REMEMBERED, VISIBLE, UNAVAILABLE, WITHHELD = 0, 1, 2, 3, 4
layer_rows.WITHHELD = WITHHELD

---Lists are by depth below the layer's level, from 0. Missing ones hold nothing. Each piece ends with a comma, or
---in the last row with its array's bracket.
---@class Row
---@field depth integer It is the deepest slice that holds anything.
---@field dates Piece
---@field cells table<integer, Piece>
---@field states table<integer, Piece>
---@field walls table<integer, Piece>

-- A row is at most 64 long. Most of it is runs of one value, whose text is made once.
local VALUE_LIMIT = 2048
---@type table<integer, string[]> Its keys are the value, and then the length.
local runs = {}
local value_count = 0

---Returns the text of `length` copies of a number, each with a comma.
---@param value integer
---@param length integer
---@return string
local function run_text(value, length)
	if not runs[value] then
		if value_count >= VALUE_LIMIT then
			runs = {}
			value_count = 0
		end
		runs[value] = {}
		value_count = value_count + 1
	end
	local by_length = runs[value]
	if not by_length[length] then
		by_length[length] = ("%d,"):format(value):rep(length)
	end
	return by_length[length]
end

---@param text string It ends with a comma.
---@return string
local function close_array(text)
	return text:sub(1, -2) .. "]"
end

local texts = {}
local PADDING = { [0] = "", " ", "  " }

---@param values integer[]
---@param count integer
---@param is_last boolean
---@return Piece
local function piece_of(values, count, is_last)
	local run_count = 0
	local run_start = 1
	local bytes = 0
	for i = 2, count + 1 do
		if i > count or values[i] ~= values[run_start] then
			run_count = run_count + 1
			texts[run_count] = run_text(values[run_start], i - run_start)
			bytes = bytes + #texts[run_count]
			run_start = i
		end
	end
	if is_last then
		texts[run_count] = close_array(texts[run_count])
	end
	-- Padding it here saves a copy.
	texts[run_count + 1] = PADDING[-bytes % 3]
	return overseer.wire.piece(table.concat(texts, "", 1, run_count + 1))
end

---@alias UniformRows {inner: Piece, last: Piece}

---Returns rows that hold one value throughout.
---@param value integer
---@param length integer
---@return UniformRows
function layer_rows.uniform(value, length)
	local text = run_text(value, length)
	return { inner = overseer.wire.piece(text), last = overseer.wire.piece(close_array(text)) }
end

local known = {}
local sight = {}
local NOTHING_KNOWN = grid.zeros(4096)

---Fills `known` with what is known of a row of cells, and `sight` with whether each is in view.
---@param knowledge Knowledge
---@param rect Rect
local function read(knowledge, rect, y, z)
	local x0 = rect.x0
	local row = grid.row(y, z)
	for start = x0 - band(x0, 15), rect.x1, 16 do
		local tile = knowledge:tile(grid.tile_key(start, y, z))
		local cells = tile and tile.cells or NOTHING_KNOWN
		local visible = tile and tile.visible[row] or 0
		for x = max(start, x0), min(start + 15, rect.x1) do
			known[x - x0 + 1] = cells[row * 16 - 15 + x - start]
			sight[x - x0 + 1] = band(visible, lshift(1, x - start)) ~= 0 and VISIBLE or REMEMBERED
		end
	end
end

---Counts the open cells at the top of each column of a row.
---@param knowledge Knowledge
---@param rect Rect
---@return integer[] depths It starts at index 1, and has a zero beyond each end.
function layer_rows.open_depths(knowledge, rect, y, z)
	local width = rect.x1 - rect.x0 + 1
	local depths = {}
	for i = 0, width + 1 do
		depths[i] = 0
	end
	for depth = 0, SLICES do
		local has_open = false
		read(knowledge, rect, y - depth, z)
		for i = 1, width do
			if depths[i] == depth and by_code[known[i] % DAY].open then
				depths[i] = depth + 1
				has_open = true
			end
		end
		if not has_open then
			break
		end
	end
	return depths
end

-- Building a row never pauses, so all calls can share these buffers.
local last_shown, shaft_depths = {}, {}
local cells, states, walls, dates = {}, {}, {}, {}

---Fills `cells`, `states` and `walls` from the slice that has just been read.
---@param depth integer
---@param width integer
---@param unknown_state integer
---@param codes table<integer, integer>
---@return boolean has_cells
---@return boolean has_walls
local function fill_slice(depth, width, unknown_state, codes)
	local has_cells = false
	local has_walls = false
	for i = 1, width do
		local code = known[i] % DAY
		cells[i] = 0
		states[i] = WITHHELD
		walls[i] = 0
		if depth <= last_shown[i] then
			has_cells = true
			if code ~= 0 then
				cells[i] = codes[code]
				states[i] = sight[i]
			else
				-- A column ends at its first unknown cell.
				states[i] = unknown_state
				last_shown[i] = depth
			end
		elseif depth < shaft_depths[i] and code ~= 0 and not by_code[code].open then
			walls[i] = codes[code]
			has_walls = true
		end
	end
	return has_cells, has_walls
end

---Fills `dates` from the slice that has just been read.
---@param width integer
local function fill_dates(width)
	for i = 1, width do
		dates[i] = known[i] == 0 and -1 or math.floor(known[i] / DAY)
	end
end

---@param fort Fortress
---@param rect Rect It is the whole layer's, and lies inside the claim.
---@param depths {before: integer[], own: integer[], after: integer[]} They are the open depths of three rows.
---@param codes table<integer, integer> It has the wire's code for each node's code.
---@return Row
function layer_rows.build(fort, rect, y, z, depths, codes)
	local width = rect.x1 - rect.x0 + 1
	local is_last = z == rect.z1
	local own = depths.own
	local deepest = 1
	for i = 1, width do
		-- A column shows its open cells, the first solid one, and one to support it.
		last_shown[i] = min(own[i] + 1, SLICES)
		shaft_depths[i] = max(own[i - 1], own[i + 1], depths.before[i], depths.after[i])
		deepest = max(deepest, last_shown[i], shaft_depths[i] - 1)
	end
	local row = { depth = 1, cells = {}, states = {}, walls = {} }
	for depth = 0, deepest do
		read(fort.knowledge, rect, y - depth, z)
		local unknown_state = y - depth < fort.claim.min.y and UNAVAILABLE or UNEXPLORED
		local has_cells, has_walls = fill_slice(depth, width, unknown_state, codes)
		if has_cells then
			row.cells[depth] = piece_of(cells, width, is_last)
			row.states[depth] = piece_of(states, width, is_last)
		end
		if has_walls then
			row.walls[depth] = piece_of(walls, width, is_last)
		end
		if has_cells or has_walls then
			row.depth = max(row.depth, depth)
		end
		if depth == 0 then
			fill_dates(width)
			row.dates = piece_of(dates, width, is_last)
		end
	end
	return row
end

---Makes a table of the wire's codes. It hands them out as nodes are first shown, so that the palette tells of nothing
---unseen.
---@param entries string[] It gains the JSON of each new palette entry.
---@return table<integer, integer>
function layer_rows.new_palette(entries)
	local template = '{"name":%s,"texture":"","param2":%d,"open":%s%s}'
	return setmetatable({ [fortress.nodes.AIR.code] = 1 }, {
		__index = function(codes, code)
			local node = by_code[code]
			local name = overseer.json.quote(node.name)
			local ore = fortress.ores.is_ore(node.name) and ',"ore":true' or ""
			table.insert(entries, template:format(name, node.param2, tostring(node.open == true), ore))
			codes[code] = #entries + 1
			return codes[code]
		end,
	})
end
