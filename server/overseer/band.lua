---Turns knowledge into the text of a layer's arrays, for one band of rows: those that share a tile.

local grid = fortress.grid
local by_code, DAY = fortress.nodes.by_code, fortress.Knowledge.DAY
local band, lshift = bit.band, bit.lshift

local SLICES = 8
overseer.SLICES = SLICES
local UNEXPLORED, REMEMBERED, VISIBLE, UNAVAILABLE, WITHHELD = 0, 1, 2, 3, 4
overseer.WITHHELD = WITHHELD

---Lists are by depth below the layer's level, from 0. Missing ones hold nothing.
---@class Band
---@field count integer Its columns.
---@field depth integer The deepest slice that holds anything.
---@field dates string
---@field cells table<integer, string>
---@field states table<integer, string>
---@field walls table<integer, string>

-- Joining strings is several times quicker than joining numbers.
local TEXT = setmetatable({}, {
	__index = function(texts, number)
		texts[number] = ("%d"):format(number)
		return texts[number]
	end,
})

---A list for each depth, made on first use and filled with one value.
---@param count integer
---@param value integer
---@return table<integer, string[]>
local function slices_of(count, value)
	return setmetatable({}, {
		__index = function(slices, depth)
			local list, text = {}, TEXT[value]
			for i = 1, count do
				list[i] = text
			end
			slices[depth] = list
			return list
		end,
	})
end

---@param slices table<integer, string[]>
---@return table<integer, string>
local function join(slices)
	local joined = {}
	for depth, list in pairs(slices) do
		joined[depth] = table.concat(list, ",")
	end
	return joined
end

---How many open cells each column has from the top, for a band's rows and one more on each side.
---@param knowledge Knowledge
---@param y integer
---@param rect Rect
---@return integer[] depths With a border of zeros all round.
local function open_depths(knowledge, y, rect, z0, z1)
	local width = rect.x1 - rect.x0 + 3
	local depths = grid.zeros(width * (z1 - z0 + 3))
	for z = math.max(z0 - 1, rect.z0), math.min(z1 + 1, rect.z1) do
		for x = rect.x0, rect.x1 do
			local depth = 0
			while depth <= SLICES and knowledge:node(x, y - depth, z).open do
				depth = depth + 1
			end
			depths[(z - z0 + 1) * width + x - rect.x0 + 2] = depth
		end
	end
	return depths
end

---@param fort Fortress
---@param y integer
---@param rect Rect The whole layer's, inside the claim.
---@param z0 integer The band's first row.
---@param z1 integer Its last.
---@param codes table<integer, integer> The wire's code for each node's code.
---@return Band
function overseer.build_band(fort, y, rect, z0, z1, codes)
	local knowledge, width = fort.knowledge, rect.x1 - rect.x0 + 1
	local count, deepest = width * (z1 - z0 + 1), 1
	local depths = open_depths(knowledge, y, rect, z0, z1)
	local cells, states, walls = slices_of(count, 0), slices_of(count, WITHHELD), slices_of(count, 0)
	local dates = slices_of(count, -1)[0]
	for i = 1, count do
		local column, row = (i - 1) % width, math.floor((i - 1) / width)
		local x, z, place = rect.x0 + column, z0 + row, (row + 1) * (width + 2) + column + 2
		-- The open cells, the first solid one, and one to support it.
		local depth, last = 0, math.min(depths[place] + 1, SLICES)
		while depth <= last do
			local level = y - depth
			local tile = knowledge:tile(grid.tile_key(x, level, z))
			local cell = tile and tile.cells[grid.index(x, level, z)] or 0
			if tile and cell ~= 0 then
				local visible = band(tile.visible[grid.row(level, z)], lshift(1, band(x, 15))) ~= 0
				cells[depth][i], states[depth][i] = TEXT[codes[cell % DAY]], TEXT[visible and VISIBLE or REMEMBERED]
				if depth == 0 then
					dates[i] = TEXT[math.floor(cell / DAY)]
				end
			else
				states[depth][i], last = TEXT[level < fort.claim.min.y and UNAVAILABLE or UNEXPLORED], depth
			end
			depth = depth + 1
		end
		local beside =
			math.max(depths[place - 1], depths[place + 1], depths[place - width - 2], depths[place + width + 2])
		for lower = last + 1, beside - 1 do
			local node = knowledge:node(x, y - lower, z)
			if not node.unknown and not node.open then
				walls[lower][i] = TEXT[codes[node.code]]
				deepest = math.max(deepest, lower)
			end
		end
		deepest = math.max(deepest, last)
	end
	return {
		count = count,
		depth = deepest,
		dates = table.concat(dates, ","),
		cells = join(cells),
		states = join(states),
		walls = join(walls),
	}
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
