---What one fortress has seen of the map, in 16-node tiles that are loaded and saved one by one.
---@class Knowledge
---@field prefix string Start of its tiles' storage keys.
---@field tiles table<number, Tile|false> False where nothing is known.
---@field revision integer Rises when any cell's node changes.
local Knowledge = {}
Knowledge.__index = Knowledge
fortress.Knowledge = Knowledge

local grid, nodes, store = fortress.grid, fortress.nodes, fortress.store
local band, bor, lshift = bit.band, bit.bor, bit.lshift
local by_code, tile_key, index = nodes.by_code, grid.tile_key, grid.index

---A cell is its node's code plus this many times the day it was last seen; 0 when unexplored.
local DAY = 2 ^ 20
Knowledge.DAY = DAY

---@class Tile
---@field cells number[] By `grid.index`.
---@field visible integer[] By `grid.row`: cells that someone sees now.
---@field watchers table<any, integer[]> The masks that `visible` is the union of.
---@field revision integer Rises, above that of every other tile, when `cells` or `visible` change.

local last_revision = 0

---@param tile Tile
local function revise(tile)
	last_revision = last_revision + 1
	tile.revision = last_revision
end

---@param cells number[]
---@return Tile
local function new_tile(cells)
	local tile = { cells = cells, visible = grid.zeros(256), watchers = {}, revision = 0 }
	revise(tile)
	return tile
end

---Each tile carries its own list of nodes, so losing one tile loses nothing else.
---@param tile Tile
---@return table
local function encode(tile)
	local kinds, numbers, runs, cells = {}, { [0] = 0 }, {}, tile.cells
	local start = 1
	for i = 2, 4097 do
		local cell = cells[start]
		if cells[i] ~= cell then
			if not numbers[cell] then
				local node = by_code[cell % DAY]
				kinds[#kinds + 1] = ("%s %d %d"):format(node.name, node.param2, math.floor(cell / DAY))
				numbers[cell] = #kinds
			end
			runs[#runs + 1] = numbers[cell]
			runs[#runs + 1] = i - start
			start = i
		end
	end
	return { kinds = kinds, runs = table.concat(runs, " ") }
end

---@param data table
---@return Tile
local function decode(data)
	local values, cells = { [0] = 0 }, {}
	for number, kind in ipairs(data.kinds or {}) do
		local name, param2, day = kind:match("^(%S+) (%d+) (%d+)$")
		assert(name and tonumber(param2) < 256, "a node is malformed")
		values[number] = nodes.get(name, math.floor(param2)).code + day * DAY
	end
	for number, length in data.runs:gmatch("(%d+) (%d+)") do
		local value = assert(values[tonumber(number)], "a run names no node")
		assert(#cells + length <= 4096, "it has too many cells")
		for i = #cells + 1, #cells + length do
			cells[i] = value
		end
	end
	assert(#cells == 4096, "it has too few cells")
	return new_tile(cells)
end

---@param fortress_id integer
---@return Knowledge
function Knowledge.new(fortress_id)
	return setmetatable({ prefix = ("tile:%d:"):format(fortress_id), tiles = {}, revision = 0 }, Knowledge)
end

---@param key number
---@return string
function Knowledge:storage_key(key)
	local pos = core.get_position_from_hash(key)
	return ("%s%d,%d,%d"):format(self.prefix, pos.x, pos.y, pos.z)
end

---@param key number
---@return Tile|false
function Knowledge:tile(key)
	local tile = self.tiles[key]
	if tile == nil then
		tile = store.read(self:storage_key(key), decode) or false
		self.tiles[key] = tile
	end
	return tile
end

---The node last seen in a cell.
---@return Node
function Knowledge:node(x, y, z)
	local tile = self:tile(tile_key(x, y, z))
	return by_code[tile and tile.cells[index(x, y, z)] % DAY or 0]
end

---Whether someone sees a cell now.
---@return boolean
function Knowledge:visible(x, y, z)
	local tile = self:tile(tile_key(x, y, z))
	return tile and band(tile.visible[grid.row(y, z)], lshift(1, band(x, 15))) ~= 0
end

---Remembers some of a tile's cells as they were seen today. Cells that have changed since are left alone.
---@param key number
---@param masks integer[]
---@param seen integer[] The codes that were seen.
---@param current integer[] The codes there now.
function Knowledge:record(key, masks, seen, current)
	local tile = self:tile(key) or new_tile(grid.zeros(4096))
	self.tiles[key] = tile
	local cells, today, changed = tile.cells, (core.get_day_count() or 0) * DAY, false
	for row = 1, 256 do
		local mask = masks[row]
		if mask ~= 0 then
			for x = 0, 15 do
				local i = row * 16 - 15 + x
				local code = seen[i]
				if cells[i] ~= code + today and band(mask, lshift(1, x)) ~= 0 and code == current[i] then
					cells[i], changed = code + today, true
				end
			end
		end
	end
	if changed then
		self.revision = self.revision + 1
		revise(tile)
		store.save(self:storage_key(key), function()
			return encode(tile)
		end)
	end
end

---Sets which of a tile's cells one watcher sees now; nil for none.
---@param key number
---@param watcher any
---@param masks integer[]?
function Knowledge:show(key, watcher, masks)
	local tile = self:tile(key)
	if not tile then
		return
	end
	tile.watchers[watcher] = masks
	local visible = grid.zeros(256)
	for _, rows in pairs(tile.watchers) do
		for row = 1, 256 do
			visible[row] = bor(visible[row], rows[row])
		end
	end
	for row = 1, 256 do
		if visible[row] ~= tile.visible[row] then
			tile.visible = visible
			revise(tile)
			return
		end
	end
end

---Frees the memory of a fortress that nobody is watching. Its tiles are read again when needed.
function Knowledge:unload()
	self.tiles = {}
end
