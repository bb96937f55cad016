---The saved form of a tile of knowledge. Each carries its own list of nodes, so losing one tile loses nothing else.
local tile_format = {}
fortress.tile_format = tile_format

local nodes = fortress.nodes

-- A cell is its node's code plus this many times the day on which it was last seen. It is 0 when unexplored.
local DAY = 2 ^ 20
tile_format.DAY = DAY

---@param cells number[]
---@return table
function tile_format.encode(cells)
	local kinds, runs = {}, {}
	local kind_numbers = { [0] = 0 }
	local start = 1
	while start <= 4096 do
		local cell = cells[start]
		local after = start + 1
		while cells[after] == cell do
			after = after + 1
		end
		if not kind_numbers[cell] then
			local node = nodes.by_code[cell % DAY]
			table.insert(kinds, ("%s %d %d"):format(node.name, node.param2, math.floor(cell / DAY)))
			kind_numbers[cell] = #kinds
		end
		table.insert(runs, kind_numbers[cell])
		table.insert(runs, after - start)
		start = after
	end
	return { kinds = kinds, runs = table.concat(runs, " ") }
end

---@param data table
---@return number[] cells
function tile_format.decode(data)
	local values = { [0] = 0 }
	for number, kind in ipairs(data.kinds or {}) do
		local name, param2, day = kind:match("^(%S+) (%d+) (%d+)$")
		assert(name and tonumber(param2) < 256, "a node is malformed")
		values[number] = nodes.get(name, math.floor(param2)).code + day * DAY
	end
	local cells = {}
	local count = 0
	for number, length in data.runs:gmatch("(%d+) (%d+)") do
		local value = assert(values[tonumber(number)], "a run names no node")
		local last = count + tonumber(length)
		assert(last <= 4096, "it has too many cells")
		for i = count + 1, last do
			cells[i] = value
		end
		count = last
	end
	assert(count == 4096, "it has too few cells")
	return cells
end

fortress.store.define("tile", tile_format.decode)
