---What one fortress has seen of the map, in 16-node tiles that are loaded and saved one by one.
---@class Knowledge
---@field fort Fortress
---@field tiles table<number, Tile|false> False where nothing is known.
---@field on_change fun(x: integer, y: integer, z: integer, node: Node?, old: Node?)? Told of each cell whose node has changed.
local Knowledge = {}
Knowledge.__index = Knowledge
fortress.Knowledge = Knowledge

local grid, nodes, store = fortress.grid, fortress.nodes, fortress.store
local band, bor, bxor, bnot, lshift, rshift = bit.band, bit.bor, bit.bxor, bit.bnot, bit.lshift, bit.rshift
local by_code, tile_key, index = nodes.by_code, grid.tile_key, grid.index

---A cell is its node's code plus this many times the day it was last seen; 0 when unexplored.
local DAY = 2 ^ 20
Knowledge.DAY = DAY

---@class Tile
---@field cells number[] By `grid.index`.
---@field visible integer[] By `grid.row`: cells that someone sees now.
---@field counts integer[][] How many looks see each cell: a mask by `grid.row` for each binary digit.
---@field revision integer Rises, above that of every other tile, when `cells` or `visible` change.
---@field slabs integer[] The same for each of its 16 values of z.
---@field edited integer Its `revision` when `cells` last changed.

local last_revision = 0
local NOTHING = grid.zeros(256)

---@param tile Tile
---@param row integer
local function revise(tile, row)
	last_revision = last_revision + 1
	tile.revision, tile.slabs[rshift(row - 1, 4) + 1] = last_revision, last_revision
end

---@param cells number[]
---@return Tile
local function new_tile(cells)
	local tile = { cells = cells, visible = grid.zeros(256), counts = {}, revision = 0, edited = 0, slabs = {} }
	for row = 1, 256, 16 do
		revise(tile, row)
	end
	tile.edited = tile.revision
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

store.define("tile", decode)

---@param fort Fortress
---@return Knowledge
function Knowledge.new(fort)
	return setmetatable({ fort = fort, tiles = {} }, Knowledge)
end

---@alias Listener {test: (fun(node: Node): any), hear: fun(fort: Fortress, pos: Pos, node: Node, old: Node)}

---@type Listener[]
local listeners = {}
---@type table<integer, boolean> Whether any listener wants each code.
local is_wanted = setmetatable({}, {
	__index = function(wanted, code)
		wanted[code] = false
		for _, listener in ipairs(listeners) do
			wanted[code] = wanted[code] or (listener.test(by_code[code]) and true or false)
		end
		return wanted[code]
	end,
})

---Has `hear` told when a fortress learns that a node which passes `test` has come or gone. Call it while mods load.
---@param test fun(node: Node): any
---@param hear fun(fort: Fortress, pos: Pos, node: Node, old: Node) It must not pause, or change the map.
function Knowledge.listen(test, hear)
	listeners[#listeners + 1] = { test = test, hear = hear }
end

---@param code integer
---@param old integer
function Knowledge:announce(x, y, z, code, old)
	if self.on_change then
		self.on_change(x, y, z, by_code[code], by_code[old])
	end
	for i = 1, (is_wanted[code] or is_wanted[old]) and #listeners or 0 do
		if listeners[i].test(by_code[code]) or listeners[i].test(by_code[old]) then
			listeners[i].hear(self.fort, vector.new(x, y, z), by_code[code], by_code[old])
		end
	end
end

---@param key number
---@return string
function Knowledge:storage_key(key)
	local pos = core.get_position_from_hash(key)
	return ("tile:%d:%d,%d,%d"):format(self.fort.id, pos.x, pos.y, pos.z)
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

---The day on which a known cell was last seen.
---@return integer
function Knowledge:day(x, y, z)
	return math.floor(self:tile(tile_key(x, y, z)).cells[index(x, y, z)] / DAY)
end

---A number that rises whenever what is known of a box may have changed.
---@param box Box
---@return integer
function Knowledge:edition(box)
	local min, max, newest = box.min, box.max, 0
	for x = min.x - min.x % 16, max.x, 16 do
		for y = min.y - min.y % 16, max.y, 16 do
			for z = min.z - min.z % 16, max.z, 16 do
				local tile = self:tile(tile_key(x, y, z))
				newest = math.max(newest, tile and tile.edited or 0)
			end
		end
	end
	return newest
end

---Whether someone sees a cell now.
---@return boolean
function Knowledge:visible(x, y, z)
	local tile = self:tile(tile_key(x, y, z))
	return tile and band(tile.visible[grid.row(y, z)], lshift(1, band(x, 15))) ~= 0
end

---@param key number
---@return Tile
function Knowledge:tile_to_write(key)
	local tile = self:tile(key) or new_tile(grid.zeros(4096))
	self.tiles[key] = tile
	return tile
end

---@param key number
---@param tile Tile
function Knowledge:save(key, tile)
	tile.edited = tile.revision
	store.save(self:storage_key(key), function()
		return encode(tile)
	end)
end

---Remembers one cell as it was seen today.
---@param node Node
function Knowledge:note(x, y, z, node)
	local key, i = tile_key(x, y, z), index(x, y, z)
	local tile = self:tile_to_write(key)
	local old = tile.cells[i] % DAY
	if old ~= node.code then
		tile.cells[i] = node.code + (core.get_day_count() or 0) * DAY
		revise(tile, grid.row(y, z))
		self:save(key, tile)
		self:announce(x, y, z, node.code, old)
	end
end

---Remembers what a look saw of one tile. Rows that have changed since it began are left alone.
---@param patch Patch
---@return boolean whole
function Knowledge:record(patch)
	local tile, masks, block = self:tile_to_write(patch.key), patch.seen, patch.block
	local cells, codes, today = tile.cells, block.codes, (core.get_day_count() or 0) * DAY
	local revision, whole = tile.revision, true
	for row = 1, 256 do
		local mask = masks[row]
		if mask ~= 0 and block.versions[row] > patch.version then
			whole = false
		elseif mask ~= 0 then
			for i = row * 16 - 15, row * 16 do
				local old, x = cells[i], band(i - 1, 15)
				if band(mask, lshift(1, x)) ~= 0 and old ~= codes[i] + today then
					cells[i] = codes[i] + today
					revise(tile, row)
					if old % DAY ~= codes[i] then
						local y, z = patch.y * 16 + band(row - 1, 15), patch.z * 16 + rshift(row - 1, 4)
						self:announce(patch.x * 16 + x, y, z, codes[i], old % DAY)
					end
				end
			end
		end
	end
	if tile.revision ~= revision then
		self:save(patch.key, tile)
	end
	return whole
end

---Counts sixteen cells up or down at once.
---@param counts integer[][]
---@return integer visible
local function recount(counts, row, gained, lost)
	local visible, digit = 0, 1
	while counts[digit] or gained ~= 0 do
		counts[digit] = counts[digit] or grid.zeros(256)
		local old = counts[digit][row]
		counts[digit][row] = bxor(old, gained, lost)
		gained, lost = band(old, gained), band(bnot(old), lost)
		visible, digit = bor(visible, counts[digit][row]), digit + 1
	end
	return visible
end

---Changes which of a tile's cells one look sees now.
---@param key number
---@param before integer[]?
---@param after integer[]?
function Knowledge:show(key, before, after)
	local tile = self:tile_to_write(key)
	before, after = before or NOTHING, after or NOTHING
	for row = 1, 256 do
		local old, new = before[row], after[row]
		if old ~= new then
			local visible = recount(tile.counts, row, band(new, bnot(old)), band(old, bnot(new)))
			if visible ~= tile.visible[row] then
				tile.visible[row] = visible
				revise(tile, row)
			end
		end
	end
end

---Frees the memory of a fortress that nobody is watching. Its tiles are read again when needed.
function Knowledge:unload()
	self.tiles = {}
end
