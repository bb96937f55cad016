---Builds the layers of one rectangle, keeping the rows whose tiles have not changed. Runs as a task, or all
---at once.
---@class View
---@field fort Fortress
---@field rect Rect? Clipped to the claim; nil if nothing is left.
---@field palette string[]
---@field codes table<integer, integer>
---@field levels table<integer, table<integer, {revision: integer, depths: integer[], row: Row?}>> By y, then z.
local View = {}
View.__index = View
overseer.View = View

local budget, grid, piece = fortress.budget, fortress.grid, overseer.wire.piece
local QUOTED = overseer.wire.QUOTED

local KEPT_LEVELS = 4
local OVERLAY_LIMIT, NUMBERS_IN_PIECE = overseer.wire.OVERLAY_LIMIT, 1536
-- Past this the palette starts afresh. One layer is most unlikely to add the rest of the wire's 8,192.
local PALETTE_LIMIT = 1024

---The part of a rectangle that is in a claim, at some level.
---@param claim Box
---@param asked Rect
---@param y integer
---@return Rect?
function overseer.clip(claim, asked, y)
	local min, max = claim.min, claim.max
	local rect = {
		x0 = math.max(asked.x0, min.x),
		x1 = math.min(asked.x1, max.x),
		z0 = math.max(asked.z0, min.z),
		z1 = math.min(asked.z1, max.z),
	}
	return rect.x0 <= rect.x1 and rect.z0 <= rect.z1 and y >= min.y and y <= max.y and rect or nil
end

---The JSON of each of a fortress's materials.
---@param fort Fortress
---@return string[]
function overseer.material_texts(fort)
	local texts = {}
	for i, material in ipairs(labour.materials(fort)) do
		local entry = '{"name":%s,"title":%s,"kind":%s,"count":%d}'
		texts[i] = entry:format(QUOTED[material.name], QUOTED[material.title], QUOTED[material.kind], material.count)
	end
	return texts
end

---@param fort Fortress
---@param asked Rect
---@return View
function View.new(fort, asked)
	local view = setmetatable({ fort = fort, rect = overseer.clip(fort.claim, asked, fort.claim.min.y) }, View)
	view:clear()
	return view
end

function View:clear()
	self.levels, self.palette = {}, {}
	self.codes = overseer.new_palette(self.palette)
end

---@param y integer
---@return Rect? rect Nil if the level has nothing to show.
function View:shown(y)
	return y >= self.fort.claim.min.y and y <= self.fort.claim.max.y and self.rect or nil
end

---The tiles that one row of tiles gives a level.
---@param rect Rect
---@return Tile[]
function View:tiles_at(rect, y, tile_z)
	local tiles = {}
	for tile_y = math.floor((y - overseer.SLICES) / 16), math.floor(y / 16) do
		for tile_x = math.floor(rect.x0 / 16), math.floor(rect.x1 / 16) do
			tiles[#tiles + 1] = self.fort.knowledge:tile(grid.key(tile_x, tile_y, tile_z)) or nil
			budget.pause()
		end
	end
	return tiles
end

---A number that rises whenever a level's terrain or marks may have changed.
---@param y integer
---@return integer
function View:revision(y)
	local rect, newest = self:shown(y), 0
	if not rect then
		return 0
	end
	for tile_z = math.floor(rect.z0 / 16), math.floor(rect.z1 / 16) do
		for _, tile in ipairs(self:tiles_at(rect, y, tile_z)) do
			newest = math.max(newest, tile.revision)
		end
	end
	return newest + labour.board(self.fort).revision
end

---Forgets the rows that have changed, and those beside a row whose shafts have.
---@param rect Rect
---@param y integer
---@return table kept
function View:refresh(rect, y)
	local kept, tiles = self.levels[y] or {}, {}
	self.levels[y] = kept
	for z = rect.z0, rect.z1 do
		tiles = (z == rect.z0 or z % 16 == 0) and self:tiles_at(rect, y, math.floor(z / 16)) or tiles
		local revision, old = 0, kept[z]
		for i = 1, #tiles do
			revision = math.max(revision, tiles[i].slabs[z % 16 + 1])
		end
		if not old or old.revision ~= revision then
			local depths = overseer.open_depths(self.fort.knowledge, rect, y, z)
			kept[z] = { revision = revision, depths = depths }
			for i = 1, old and #depths or 0 do
				if depths[i] ~= old.depths[i] then
					(kept[z - 1] or old).row, (kept[z + 1] or old).row = nil, nil
				end
			end
			budget.pause()
		end
	end
	return kept
end

---@param rect Rect
---@param y integer
---@return Row[]
function View:rows(rect, y)
	if #self.palette > PALETTE_LIMIT then
		self:clear()
	end
	for level in pairs(self.levels) do
		if math.abs(level - y) > KEPT_LEVELS then
			self.levels[level] = nil
		end
	end
	local kept, rows = self:refresh(rect, y), {}
	for z = rect.z0, rect.z1 do
		local entry, before, after = kept[z], kept[z - 1], kept[z + 1]
		if not entry.row then
			local depths = { before and before.depths, entry.depths, after and after.depths }
			entry.row = overseer.build_row(self.fort, rect, y, z, depths, self.codes)
			budget.pause()
		end
		rows[#rows + 1] = entry.row
	end
	return rows
end

---Adds a list to a message.
---@param pieces Piece[]
---@param name string
---@param entries string[] The JSON of each.
local function add_list(pieces, name, entries)
	pieces[#pieces + 1] = piece((',"%s":['):format(name))
	for i = 1, #entries do
		pieces[#pieces + 1] = piece(i == 1 and entries[i] or "," .. entries[i])
	end
	pieces[#pieces + 1] = piece("]")
end

---Adds one of a slice's arrays to a message.
---@param pieces Piece[]
---@param opening string
---@param rows Row[]
---@param field string
---@param depth integer
---@param filler Piece[] For a row that holds nothing at this depth, and for the last row.
local function add_array(pieces, opening, rows, field, depth, filler)
	local count = #pieces + 1
	pieces[count] = piece(opening)
	for i = 1, #rows do
		pieces[count + i] = rows[i][field][depth] or filler[i < #rows and 1 or 2]
	end
end

---@param pieces Piece[]
---@param rows Row[]
---@param width integer
local function add_terrain(pieces, rows, width)
	local zeros, withheld = overseer.plain_rows(0, width), overseer.plain_rows(overseer.WITHHELD, width)
	local deepest, walled = 1, {}
	pieces[#pieces + 1] = piece(',"dates":[')
	for _, row in ipairs(rows) do
		deepest, pieces[#pieces + 1] = math.max(deepest, row.depth), row.dates
		for depth = 1, row.depth do
			walled[depth] = walled[depth] or row.walls[depth]
		end
	end
	add_array(pieces, ',"cells":[', rows, "cells", 0, zeros)
	add_array(pieces, ',"states":[', rows, "states", 0, withheld)
	add_array(pieces, ',"floors":[', rows, "cells", 1, zeros)
	for depth = 1, deepest do
		budget.pause()
		add_array(pieces, depth == 1 and ',"below":[{"cells":[' or '},{"cells":[', rows, "cells", depth, zeros)
		add_array(pieces, ',"states":[', rows, "states", depth, withheld)
		if walled[depth] then
			add_array(pieces, ',"walls":[', rows, "walls", depth, zeros)
		end
	end
	pieces[#pieces + 1] = piece("}]")
end

---@param mark Mark
---@return string
local function order_text(mark)
	local entries, fields = {}, overseer.wire.mark_fields(mark)
	for i, pos in ipairs(mark.places) do
		entries[i] = ('{"pos":{"x":%d,"y":%d,"z":%d},%s}'):format(pos.x, pos.y, pos.z, fields)
	end
	return table.concat(entries, ",")
end

---@param pieces Piece[]
---@param marks Mark[]
local function add_orders(pieces, marks)
	pieces[#pieces + 1] = piece(',"orders":[' .. (marks[1] and order_text(marks[1]) or ""))
	for i = 2, #marks do
		if not marks[i].piece then
			marks[i].piece = piece("," .. order_text(marks[i]))
			budget.pause()
		end
		pieces[#pieces + 1] = marks[i].piece
	end
	pieces[#pieces + 1] = piece("]")
end

---@param pieces Piece[]
---@param list any[] Entries, or whole numbers.
local function add_overlay(pieces, list)
	local is_flat = type(list[1]) == "number"
	for i = 1, is_flat and #list or math.min(#list, OVERLAY_LIMIT), is_flat and NUMBERS_IN_PIECE or 1 do
		local last = math.min(#list, i + NUMBERS_IN_PIECE - 1)
		local text = is_flat and table.concat(list, ",", i, last) or assert(core.write_json(list[i]))
		pieces[#pieces + 1] = piece(i == 1 and text or "," .. text)
		budget.pause()
	end
end

---@param pieces Piece[]
---@param fort Fortress
---@param y integer
---@param rect Rect
local function add_overlays(pieces, fort, y, rect)
	local opening = ',"overlays":{"%s":['
	for _, overlay in ipairs(fortress.overlays) do
		local list = overlay.list(fort, y, rect)
		if list[1] then
			pieces[#pieces + 1], opening = piece(opening:format(overlay.name)), '],"%s":['
			add_overlay(pieces, list)
		end
	end
	pieces[#pieces + 1] = opening:sub(1, 1) == "]" and piece("]}") or nil
end

---A `layer` message.
---@param y integer
---@param seq number
---@param rev integer
---@return Piece[]
function View:layer(y, seq, rev)
	local head, rect = ('{"v":1,"t":"layer","seq":%d,"rev":%d,"y":%d,'):format(seq, rev, y), self:shown(y)
	if not rect then
		return { piece(head .. '"empty":true}') }
	end
	-- Marks are read first, so that work is never marked done before its terrain shows it.
	local marks = labour.marks(self.fort, y, rect)
	local rows = self:rows(rect, y)
	local pieces =
		{ piece(head .. ('"rect":{"x0":%d,"x1":%d,"z0":%d,"z1":%d}'):format(rect.x0, rect.x1, rect.z0, rect.z1)) }
	add_list(pieces, "palette", self.palette)
	add_terrain(pieces, rows, rect.x1 - rect.x0 + 1)
	add_orders(pieces, marks)
	add_overlays(pieces, self.fort, y, rect)
	add_list(pieces, "materials", overseer.material_texts(self.fort))
	pieces[#pieces + 1] = piece("}")
	return pieces
end
