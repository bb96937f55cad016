---Builds the layers of one rectangle, and caches the rows whose tiles have not changed. Its methods may pause.
---@class LayerBuilder
---@field fort Fortress
---@field language string
---@field mark_pieces table<Mark, Piece> Labour replaces a mark when it would differ, so these stay right.
---@field rect Rect? It is clipped to the claim, and is nil if nothing is left.
---@field bottom integer The claim's lowest level when the rows were cached.
---@field palette string[]
---@field codes table<integer, integer>
---@field levels table<integer, table<integer, CachedRow>> Its keys are y, and then z.
local LayerBuilder = {}
LayerBuilder.__index = LayerBuilder
overseer.LayerBuilder = LayerBuilder

---@alias CachedRow {revision: integer, depths: integer[], row: Row?}

local budget, grid = fortress.budget, fortress.grid
local layer_rows, view_data = overseer.layer_rows, overseer.view_data
local piece = overseer.wire.piece

local CACHED_LEVELS = 4
local NUMBERS_IN_PIECE = 1536
-- Past this the palette starts afresh. One layer is most unlikely to add the rest of the wire's 8,192.
local PALETTE_LIMIT = 1024

---@param fort Fortress
---@param asked Rect
---@param language string
---@return LayerBuilder
function LayerBuilder.new(fort, asked, language)
	local rect = view_data.clip(fort.claim, asked, fort.claim.min.y)
	local builder = setmetatable({ fort = fort, rect = rect, language = language }, LayerBuilder)
	builder.mark_pieces = setmetatable({}, { __mode = "k" })
	builder:clear()
	return builder
end

function LayerBuilder:clear()
	self.bottom = self.fort.claim.min.y
	self.levels = {}
	self.palette = {}
	self.codes = layer_rows.new_palette(self.palette)
end

---@param y integer
---@return Rect? rect It is nil if the level has nothing to show.
function LayerBuilder:shown_rect(y)
	if y < self.fort.claim.min.y or y > self.fort.claim.max.y then
		return nil
	end
	return self.rect
end

---Returns the known tiles that a level shows, in one row of tiles.
---@param rect Rect
---@return Tile[]
function LayerBuilder:tiles_at(rect, y, tile_z)
	local tiles = {}
	for tile_y = math.floor((y - view_data.SLICES) / 16), math.floor(y / 16) do
		for tile_x = math.floor(rect.x0 / 16), math.floor(rect.x1 / 16) do
			local tile = self.fort.knowledge:tile(grid.key(tile_x, tile_y, tile_z))
			if tile then
				table.insert(tiles, tile)
			end
			budget.pause()
		end
	end
	return tiles
end

---Returns a number that rises whenever a level's terrain or marks may have changed.
---@param y integer
---@return integer
function LayerBuilder:revision(y)
	local rect = self:shown_rect(y)
	if not rect then
		return 0
	end
	local terrain_revision = 0
	local marks_revision = 0
	for tile_z = math.floor(rect.z0 / 16), math.floor(rect.z1 / 16) do
		for _, tile in ipairs(self:tiles_at(rect, y, tile_z)) do
			terrain_revision = math.max(terrain_revision, tile.revision)
		end
		for tile_x = math.floor(rect.x0 / 16), math.floor(rect.x1 / 16) do
			marks_revision = marks_revision + labour.marks_revision(self.fort, tile_x, y, tile_z)
		end
	end
	return terrain_revision + marks_revision
end

---@param a integer[]
---@param b integer[]
---@return boolean
local function is_same_list(a, b)
	for i = 1, #a do
		if a[i] ~= b[i] then
			return false
		end
	end
	return true
end

---@param cached CachedRow?
local function invalidate(cached)
	if cached then
		cached.row = nil
	end
end

---Forgets the rows that have changed, and those beside a row whose shafts have.
---@param rect Rect
---@param y integer
---@return table<integer, CachedRow>
function LayerBuilder:refresh(rect, y)
	local level = self.levels[y] or {}
	self.levels[y] = level
	local tiles
	for z = rect.z0, rect.z1 do
		if z == rect.z0 or z % 16 == 0 then
			tiles = self:tiles_at(rect, y, math.floor(z / 16))
		end
		local revision = 0
		for _, tile in ipairs(tiles) do
			revision = math.max(revision, tile.slabs[z % 16 + 1])
		end
		local old = level[z]
		if not old or old.revision ~= revision then
			local depths = layer_rows.open_depths(self.fort.knowledge, rect, y, z)
			level[z] = { revision = revision, depths = depths }
			if old and not is_same_list(depths, old.depths) then
				invalidate(level[z - 1])
				invalidate(level[z + 1])
			end
			budget.pause()
		end
	end
	return level
end

---@param rect Rect
---@param y integer
---@return Row[]
function LayerBuilder:rows(rect, y)
	if #self.palette > PALETTE_LIMIT or self.bottom ~= self.fort.claim.min.y then
		self:clear()
	end
	for other_y in pairs(self.levels) do
		if math.abs(other_y - y) > CACHED_LEVELS then
			self.levels[other_y] = nil
		end
	end
	local level = self:refresh(rect, y)
	local rows = {}
	for z = rect.z0, rect.z1 do
		local cached = level[z]
		if not cached.row then
			-- A row at the edge has no neighbour there, and stands in for it.
			local before, after = level[z - 1] or cached, level[z + 1] or cached
			local depths = { before = before.depths, own = cached.depths, after = after.depths }
			cached.row = layer_rows.build(self.fort, rect, y, z, depths, self.codes)
			budget.pause()
		end
		table.insert(rows, cached.row)
	end
	return rows
end

---@param pieces Piece[]
---@param text string
local function add_text(pieces, text)
	table.insert(pieces, piece(text))
end

---@param pieces Piece[]
---@param text string
---@param index integer Every element but the first has a comma before it.
local function add_element(pieces, text, index)
	add_text(pieces, index == 1 and text or "," .. text)
end

---@param pieces Piece[]
---@param name string
---@param entries string[] Each is JSON.
local function add_list(pieces, name, entries)
	add_text(pieces, (',"%s":['):format(name))
	for i, entry in ipairs(entries) do
		add_element(pieces, entry, i)
	end
	add_text(pieces, "]")
end

---Adds one of a slice's arrays to a message.
---@param pieces Piece[]
---@param opening string
---@param rows Row[]
---@param field string
---@param depth integer
---@param filler UniformRows It stands for a row that holds nothing at this depth.
local function add_array(pieces, opening, rows, field, depth, filler)
	add_text(pieces, opening)
	for i, row in ipairs(rows) do
		local empty = i < #rows and filler.inner or filler.last
		table.insert(pieces, row[field][depth] or empty)
	end
end

---@param pieces Piece[]
---@param rows Row[]
---@param width integer
local function add_terrain(pieces, rows, width)
	local zeros = layer_rows.uniform(0, width)
	local withheld = layer_rows.uniform(layer_rows.WITHHELD, width)
	local deepest = 1
	local has_walls = {}
	add_text(pieces, ',"dates":[')
	for _, row in ipairs(rows) do
		table.insert(pieces, row.dates)
		deepest = math.max(deepest, row.depth)
		for depth = 1, row.depth do
			if row.walls[depth] then
				has_walls[depth] = true
			end
		end
	end
	add_array(pieces, ',"cells":[', rows, "cells", 0, zeros)
	add_array(pieces, ',"states":[', rows, "states", 0, withheld)
	add_array(pieces, ',"floors":[', rows, "cells", 1, zeros)
	for depth = 1, deepest do
		budget.pause()
		local opening = depth == 1 and ',"below":[{"cells":[' or '},{"cells":['
		add_array(pieces, opening, rows, "cells", depth, zeros)
		add_array(pieces, ',"states":[', rows, "states", depth, withheld)
		if has_walls[depth] then
			add_array(pieces, ',"walls":[', rows, "walls", depth, zeros)
		end
	end
	add_text(pieces, "}]")
end

---@param mark Mark
---@param language string
---@return string
local function order_text(mark, language)
	local entries = {}
	for i, pos in ipairs(mark.places) do
		local fields = view_data.mark_fields(mark, i, language)
		entries[i] = ('{"pos":{"x":%d,"y":%d,"z":%d},%s}'):format(pos.x, pos.y, pos.z, fields)
	end
	return table.concat(entries, ",")
end

---@param pieces Piece[]
---@param marks Mark[]
function LayerBuilder:add_orders(pieces, marks)
	local mark_pieces = self.mark_pieces
	add_text(pieces, ',"orders":[')
	if marks[1] then
		add_text(pieces, order_text(marks[1], self.language))
	end
	for i = 2, #marks do
		local mark = marks[i]
		if not mark_pieces[mark] then
			mark_pieces[mark] = piece("," .. order_text(mark, self.language))
			budget.pause()
		end
		table.insert(pieces, mark_pieces[mark])
	end
	add_text(pieces, "]")
end

---@param pieces Piece[]
---@param list any[] It holds entries, or whole numbers.
---@param language string
local function add_overlay(pieces, list, language)
	if type(list[1]) == "number" then
		for first = 1, #list, NUMBERS_IN_PIECE do
			local last = math.min(#list, first + NUMBERS_IN_PIECE - 1)
			add_element(pieces, table.concat(list, ",", first, last), first)
			budget.pause()
		end
	else
		for i = 1, #list do
			add_element(pieces, overseer.json.translate(overseer.json.encode(list[i]), language), i)
			budget.pause()
		end
	end
end

---@param pieces Piece[]
---@param fort Fortress
---@param y integer
---@param rect Rect
---@param language string
local function add_overlays(pieces, fort, y, rect, language)
	local has_any = false
	for _, overlay in ipairs(overseer.overlays.lists(fort, y, rect, language)) do
		local opening = has_any and ',"%s":[' or ',"overlays":{"%s":['
		add_text(pieces, opening:format(overlay.key))
		add_overlay(pieces, overlay.list, language)
		add_text(pieces, "]")
		has_any = true
	end
	if has_any then
		add_text(pieces, "}")
	end
end

---Builds a `layer` message.
---@param y integer
---@param seq number
---@param rev integer
---@return Piece[]
function LayerBuilder:build(y, seq, rev)
	local head = ('{"v":1,"t":"layer","seq":%d,"rev":%d,"y":%d,'):format(seq, rev, y)
	local rect = self:shown_rect(y)
	if not rect then
		return { piece(head .. '"empty":true}') }
	end
	-- Marks are read first, so that work is never marked done before its terrain shows it.
	local marks = labour.marks(self.fort, y, rect)
	local rows = self:rows(rect, y)
	local pieces = {}
	add_text(pieces, head .. ('"rect":{"x0":%d,"x1":%d,"z0":%d,"z1":%d}'):format(rect.x0, rect.x1, rect.z0, rect.z1))
	add_list(pieces, "palette", self.palette)
	add_terrain(pieces, rows, rect.x1 - rect.x0 + 1)
	self:add_orders(pieces, marks)
	add_overlays(pieces, self.fort, y, rect, self.language)
	add_list(pieces, "materials", view_data.materials(self.fort, self.language))
	add_text(pieces, "}")
	return pieces
end
