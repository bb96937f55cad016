---What one fortress has seen of the map, in 16-node tiles that are loaded and saved one by one.
---@class Knowledge
---@field fort Fortress
---@field tiles table<number, Tile|false> False where nothing is known.
---@field on_change fun(x: integer, y: integer, z: integer, node: Node?, old: Node?)? Hears of each changed node.
local Knowledge = {}
Knowledge.__index = Knowledge
fortress.Knowledge = Knowledge

local grid, nodes, store, tile_format = fortress.grid, fortress.nodes, fortress.store, fortress.tile_format
local band, bor, bxor, bnot, lshift, rshift = bit.band, bit.bor, bit.bxor, bit.bnot, bit.lshift, bit.rshift
local by_code, tile_key, index = nodes.by_code, grid.tile_key, grid.index

local DAY = tile_format.DAY
Knowledge.DAY = DAY

---@class Tile
---@field cells number[] By `grid.index`.
---@field visible integer[] By `grid.row`: cells that someone sees now.
---@field counts integer[][] How many looks see each cell: a mask by `grid.row` for each binary digit.
---@field revision integer Rises, above that of every other tile, when `cells` or `visible` change.
---@field slabs integer[] The same for each of its 16 values of z.
---@field edited integer Its `revision` when `cells` last changed.
---@field recorded integer[]? By `grid.row`: cells that need not be copied from the terrain again.
---@field recorded_version integer `recorded` holds for this version of the terrain,
---@field recorded_day number and for this day.
---@field storage_key string?
---@field encode (fun(): table)?

---@param cell number
---@return integer
local function code_of(cell)
	return band(cell, DAY - 1)
end

---@return number part What today adds to a cell.
local function today()
	return (core.get_day_count() or 0) * DAY
end

local last_revision = 0
local EMPTY = grid.zeros(256)

---@param tile Tile
---@param row integer
local function revise(tile, row)
	last_revision = last_revision + 1
	tile.revision = last_revision
	tile.slabs[rshift(row - 1, 4) + 1] = last_revision
end

---@param cells number[]
---@return Tile
local function new_tile(cells)
	local tile = {
		cells = cells,
		visible = grid.zeros(256),
		counts = {},
		revision = 0,
		edited = 0,
		slabs = {},
		recorded_version = 0,
		recorded_day = 0,
	}
	for row = 1, 256, 16 do
		revise(tile, row)
	end
	tile.edited = tile.revision
	return tile
end

---@param fort Fortress
---@return Knowledge
function Knowledge.new(fort)
	return setmetatable({ fort = fort, tiles = {} }, Knowledge)
end

---@alias Listener {test: (fun(node: Node): any), hear: fun(fort: Fortress, pos: Pos, node: Node, old: Node)}

---@type Listener[]
local listeners = {}
---@type table<integer, Listener[]> The listeners whose test each code passes.
local listeners_by_code = {}

---@param code integer
---@return Listener[]
local function listeners_for(code)
	local found = listeners_by_code[code]
	if not found then
		found = {}
		for _, listener in ipairs(listeners) do
			if listener.test(by_code[code]) then
				table.insert(found, listener)
			end
		end
		listeners_by_code[code] = found
	end
	return found
end

---Has `hear` told when a fortress learns that a node which passes `test` has come or gone. Call it while mods load.
---@param test fun(node: Node): any
---@param hear fun(fort: Fortress, pos: Pos, node: Node, old: Node) It must not pause, or change the map.
function Knowledge.listen(test, hear)
	table.insert(listeners, { test = test, hear = hear })
end

---@param code integer
---@param old integer
function Knowledge:announce(x, y, z, code, old)
	local node, old_node = by_code[code], by_code[old]
	if self.on_change then
		self.on_change(x, y, z, node, old_node)
	end
	if #listeners_for(code) == 0 and #listeners_for(old) == 0 then
		return
	end
	for _, listener in ipairs(listeners) do
		if listener.test(node) or listener.test(old_node) then
			listener.hear(self.fort, vector.new(x, y, z), node, old_node)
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
		local cells = store.read(self:storage_key(key), tile_format.decode)
		tile = false
		if cells then
			tile = new_tile(cells)
		end
		self.tiles[key] = tile
	end
	return tile
end

---The node last seen in a cell.
---@return Node
function Knowledge:node(x, y, z)
	local tile = self:tile(tile_key(x, y, z))
	if not tile then
		return nodes.UNKNOWN
	end
	return by_code[code_of(tile.cells[index(x, y, z)])]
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
	local min, max = box.min, box.max
	local newest = 0
	for x = min.x - min.x % 16, max.x, 16 do
		for y = min.y - min.y % 16, max.y, 16 do
			for z = min.z - min.z % 16, max.z, 16 do
				local tile = self:tile(tile_key(x, y, z))
				if tile then
					newest = math.max(newest, tile.edited)
				end
			end
		end
	end
	return newest
end

---Whether someone sees a cell now.
---@return boolean
function Knowledge:visible(x, y, z)
	local tile = self:tile(tile_key(x, y, z))
	return tile and grid.has_cell(tile.visible, x, y, z)
end

---@param key number
---@return Tile
function Knowledge:tile_to_write(key)
	local tile = self:tile(key)
	if not tile then
		tile = new_tile(grid.zeros(4096))
		self.tiles[key] = tile
	end
	return tile
end

---@param key number
---@param tile Tile
function Knowledge:save(key, tile)
	tile.edited = tile.revision
	if not tile.encode then
		tile.storage_key = self:storage_key(key)
		tile.encode = function()
			return tile_format.encode(tile.cells)
		end
	end
	store.save(tile.storage_key, tile.encode)
end

---Remembers one cell as it was seen today.
---@param node Node
function Knowledge:note(x, y, z, node)
	local key, i = tile_key(x, y, z), index(x, y, z)
	local tile = self:tile_to_write(key)
	local old = code_of(tile.cells[i])
	if old == node.code then
		return
	end
	local row = grid.row(y, z)
	tile.cells[i] = node.code + today()
	if tile.recorded then
		tile.recorded[row] = band(tile.recorded[row], bnot(lshift(1, band(x, 15))))
	end
	revise(tile, row)
	self:save(key, tile)
	self:announce(x, y, z, node.code, old)
end

---Brings a tile's `recorded` up to date with the terrain and the date.
---@param tile Tile
---@param block Block
---@param day number
---@return integer[] recorded
local function refresh_recorded(tile, block, day)
	local recorded, version = tile.recorded, tile.recorded_version
	if not recorded or tile.recorded_day ~= day or block.created > version then
		recorded = grid.zeros(256)
	elseif block.version > version then
		local versions = block.versions
		for row = 1, 256 do
			if versions[row] > version then
				recorded[row] = 0
			end
		end
	end
	tile.recorded = recorded
	tile.recorded_version = fortress.terrain.version()
	tile.recorded_day = day
	return recorded
end

---Copies some cells of one row from the terrain.
---@param tile Tile
---@param patch Patch
---@param row integer
---@param mask integer
---@return integer discovered How many of them are clear, and had never been seen.
function Knowledge:record_row(tile, patch, row, mask)
	local cells, codes, day = tile.cells, patch.block.codes, tile.recorded_day
	local discovered = 0
	for i = row * 16 - 15, row * 16 do
		local old, code = cells[i], codes[i]
		if old ~= code + day and band(mask, lshift(1, band(i - 1, 15))) ~= 0 then
			cells[i] = code + day
			revise(tile, row)
			if old == 0 and by_code[code].clear then
				discovered = discovered + 1
			end
			if code_of(old) ~= code then
				local x, y, z = grid.cell_of(patch, i)
				self:announce(x, y, z, code, code_of(old))
			end
		end
	end
	return discovered
end

---Remembers what a look saw of one tile. Rows that have changed since it began are left alone.
---@param patch Patch
---@return boolean is_whole No row was left alone.
---@return integer discovered How many clear cells it saw that had never been seen.
function Knowledge:record(patch)
	local tile, seen, block = self:tile_to_write(patch.key), patch.seen, patch.block
	local recorded = refresh_recorded(tile, block, today())
	local revision = tile.revision
	local has_changed = block.version > patch.version
	local is_whole = true
	local discovered = 0
	for row = patch.first_row, patch.last_row do
		local unrecorded = band(seen[row], bnot(recorded[row]))
		if has_changed and seen[row] ~= 0 and block.versions[row] > patch.version then
			is_whole = false
		elseif unrecorded ~= 0 then
			recorded[row] = bor(recorded[row], unrecorded)
			discovered = discovered + self:record_row(tile, patch, row, unrecorded)
		end
	end
	if tile.revision ~= revision then
		self:save(patch.key, tile)
	end
	return is_whole, discovered
end

---Adds one to the counts of the `gained` cells of a row, and takes one from those of the `lost`.
---@param counts integer[][]
---@return integer visible The cells whose counts are above zero.
local function recount(counts, row, gained, lost)
	local visible = 0
	for digit = 1, #counts do
		local masks = counts[digit]
		local old = masks[row]
		local new = bxor(old, gained, lost)
		masks[row] = new
		visible = bor(visible, new)
		-- These become the carry and the borrow.
		gained, lost = band(old, gained), band(bnot(old), lost)
	end
	if gained ~= 0 then
		local masks = grid.zeros(256)
		masks[row] = gained
		table.insert(counts, masks)
	end
	return bor(visible, gained)
end

-- This stands for a patch that sees nothing.
local NO_PATCH = { seen = EMPTY, first_row = 256, last_row = 1 }

---Changes which of a tile's cells one look sees now.
---@param key number
---@param before Patch?
---@param after Patch?
---@return boolean has_revealed Some cell is visible that was not.
function Knowledge:show(key, before, after)
	local tile = self:tile_to_write(key)
	local old_patch, new_patch = before or NO_PATCH, after or NO_PATCH
	local old_seen, new_seen = old_patch.seen, new_patch.seen
	local first_row = math.min(old_patch.first_row, new_patch.first_row)
	local last_row = math.max(old_patch.last_row, new_patch.last_row)
	local revealed = 0
	for row = first_row, last_row do
		local old, new = old_seen[row], new_seen[row]
		if old ~= new then
			local visible = recount(tile.counts, row, band(new, bnot(old)), band(old, bnot(new)))
			if visible ~= tile.visible[row] then
				revealed = bor(revealed, band(visible, bnot(tile.visible[row])))
				tile.visible[row] = visible
				revise(tile, row)
			end
		end
	end
	return revealed ~= 0
end

---Counts one more look as seeing a cell.
function Knowledge:show_cell(x, y, z)
	local tile, row = self:tile_to_write(tile_key(x, y, z)), grid.row(y, z)
	tile.visible[row] = recount(tile.counts, row, lshift(1, band(x, 15)), 0)
	revise(tile, row)
end

---Frees the memory of a fortress that nobody is watching. Its tiles are read again when needed.
function Knowledge:unload()
	self.tiles = {}
end
