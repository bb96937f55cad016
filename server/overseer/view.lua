---Builds the layers of one rectangle, keeping the bands of rows whose tiles have not changed.
---@class View
---@field fort Fortress
---@field rect Rect? Clipped to the claim; nil if nothing is left.
---@field palette string[]
---@field codes table<integer, integer>
---@field levels table<integer, table<integer, {revision: integer, band: Band}>>
local View = {}
View.__index = View
overseer.View = View

local grid, wire = fortress.grid, overseer.wire

local KEPT_LEVELS = 4
-- Past this the palette starts afresh. One layer is most unlikely to add the rest of the wire's 8,192.
local PALETTE_LIMIT = 1024

---@param fort Fortress
---@param asked Rect
---@return View
function View.new(fort, asked)
	local min, max = fort.claim.min, fort.claim.max
	local rect = {
		x0 = math.max(asked.x0, min.x),
		x1 = math.min(asked.x1, max.x),
		z0 = math.max(asked.z0, min.z),
		z1 = math.min(asked.z1, max.z),
	}
	local view = setmetatable({ fort = fort, rect = rect.x0 <= rect.x1 and rect.z0 <= rect.z1 and rect or nil }, View)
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

---The newest revision among the tiles that some rows of a level are built from.
---@param rect Rect
---@return integer
function View:revision_of(rect, y, z0, z1)
	local newest = 0
	for tile_z = math.floor(math.max(z0 - 1, rect.z0) / 16), math.floor(math.min(z1 + 1, rect.z1) / 16) do
		for tile_y = math.floor((y - overseer.SLICES) / 16), math.floor(y / 16) do
			for tile_x = math.floor(rect.x0 / 16), math.floor(rect.x1 / 16) do
				local tile = self.fort.knowledge:tile(grid.key(tile_x, tile_y, tile_z))
				newest = math.max(newest, tile and tile.revision or 0)
			end
		end
	end
	return newest
end

---A number that rises whenever a level's terrain or marks may have changed.
---@param y integer
---@return integer
function View:revision(y)
	local rect = self:shown(y)
	return rect and self:revision_of(rect, y, rect.z0, rect.z1) + labour.board(self.fort).revision or 0
end

---@param rect Rect
---@param y integer
---@return Band[]
function View:bands(rect, y)
	if #self.palette > PALETTE_LIMIT then
		self:clear()
	end
	for level in pairs(self.levels) do
		if math.abs(level - y) > KEPT_LEVELS then
			self.levels[level] = nil
		end
	end
	local kept, bands = self.levels[y] or {}, {}
	self.levels[y] = kept
	for tile_z = math.floor(rect.z0 / 16), math.floor(rect.z1 / 16) do
		local z0, z1 = math.max(tile_z * 16, rect.z0), math.min(tile_z * 16 + 15, rect.z1)
		local revision = self:revision_of(rect, y, z0, z1)
		if not kept[tile_z] or kept[tile_z].revision ~= revision then
			kept[tile_z] = { revision = revision, band = overseer.build_band(self.fort, y, rect, z0, z1, self.codes) }
		end
		bands[#bands + 1] = kept[tile_z].band
	end
	return bands
end

---One of a slice's arrays, without its brackets.
---@param bands Band[]
---@param field string
---@param depth integer
---@param filler integer For bands that hold nothing at this depth.
---@return string text
---@return boolean any
local function array(bands, field, depth, filler)
	local texts, any = {}, false
	for i, band in ipairs(bands) do
		any = any or band[field][depth] ~= nil
		texts[i] = band[field][depth] or (filler .. ","):rep(band.count - 1) .. filler
	end
	return table.concat(texts, ","), any
end

---@param marks Mark[]
---@return string
local function orders_text(marks)
	local texts, quoted = {}, {}
	for i, mark in ipairs(marks) do
		local reason = mark.reason
		if reason then
			quoted[reason] = quoted[reason] or (',"reason":' .. core.write_json(reason))
		end
		quoted[mark.kind] = quoted[mark.kind] or core.write_json(mark.kind)
		local entry, pos = '{"pos":{"x":%d,"y":%d,"z":%d},"kind":%s,"state":"%s"%s}', mark.pos
		texts[i] = entry:format(pos.x, pos.y, pos.z, quoted[mark.kind], mark.state, reason and quoted[reason] or "")
	end
	return table.concat(texts, ",")
end

---The text of a `layer` message.
---@param y integer
---@param seq number
---@param rev integer
---@return string
function View:layer(y, seq, rev)
	local head, rect = ('{"v":1,"t":"layer","seq":%d,"rev":%d,"y":%d,'):format(seq, rev, y), self:shown(y)
	if not rect then
		return head .. '"empty":true}'
	end
	local bands, dates, depth, below = self:bands(rect, y), {}, 1, {}
	for i, band in ipairs(bands) do
		dates[i], depth = band.dates, math.max(depth, band.depth)
	end
	for slice = 1, depth do
		local walls, any_walls = array(bands, "walls", slice, 0)
		below[slice] = ('{"cells":[%s],"states":[%s]%s}'):format(
			array(bands, "cells", slice, 0),
			array(bands, "states", slice, overseer.WITHHELD),
			any_walls and ',"walls":[' .. walls .. "]" or ""
		)
	end
	return table.concat({
		head,
		('"rect":{"x0":%d,"x1":%d,"z0":%d,"z1":%d},'):format(rect.x0, rect.x1, rect.z0, rect.z1),
		'"palette":[' .. table.concat(self.palette, ",") .. "],",
		'"cells":[' .. array(bands, "cells", 0, 0) .. "],",
		'"states":[' .. array(bands, "states", 0, 0) .. "],",
		'"floors":[' .. array(bands, "cells", 1, 0) .. "],",
		'"dates":[' .. table.concat(dates, ",") .. "],",
		'"below":[' .. table.concat(below, ",") .. "],",
		'"orders":[' .. orders_text(labour.marks(self.fort, y, rect)) .. "],",
		'"materials":' .. wire.list(fortress.stock.materials(self.fort)) .. "}",
	})
end
