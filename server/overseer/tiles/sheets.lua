---The records of the tiled channel that belong to one level: its marks, and where workers can walk. Views of the same
---level share them. Runs as a task, or all at once.
local sheets = {}
overseer.sheets = sheets

local budget, grid, records = fortress.budget, fortress.grid, overseer.records
local band, arshift = bit.band, bit.arshift

-- A sheet that took long to make is kept this many times as long, so that it cannot crowd out the work it shows.
local PATIENCE, MARKS_SECONDS, REACH_SECONDS, UNUSED_SECONDS = 2, 0.2, 1, 30

---@class Sheet
---@field texts table<integer, string> By `grid.column` of the tile.
---@field revision number?
---@field fresh_until number

---@type table<string, Sheet>
local kept = {}

budget.every(UNUSED_SECONDS, function()
	for key, sheet in pairs(kept) do
		kept[key] = budget.now() < sheet.fresh_until + UNUSED_SECONDS and sheet or nil
	end
end)

---@param key string
---@param revision number
---@param seconds number
---@param make fun(): table<integer, string>, boolean? Also says whether time alone will change it.
---@return table<integer, string>
local function shared(key, revision, seconds, make)
	local sheet, began = kept[key], budget.now()
	if sheet and (sheet.revision == revision or began < sheet.fresh_until) then
		return sheet.texts
	elseif sheet then
		-- Meanwhile the others make do with the last.
		sheet.fresh_until = math.huge
	end
	local texts, is_timed = make()
	local rest = math.max(seconds, (budget.now() - began) * PATIENCE)
	kept[key] = { texts = texts, revision = not is_timed and revision or nil, fresh_until = budget.now() + rest }
	return texts
end

---@param fort Fortress
---@param y integer
---@return table<integer, string>
---@return boolean is_timed
local function encode_marks(fort, y)
	local claim, tiles, texts, is_timed = fort.claim, {}, {}, false
	for i, mark in
		ipairs(labour.marks(fort, y, { x0 = claim.min.x, x1 = claim.max.x, z0 = claim.min.z, z1 = claim.max.z }))
	do
		-- Marks of one tile that are alike share the start of their JSON.
		mark.heading = mark.heading or ('{%s,"cells":['):format(overseer.wire.mark_fields(mark))
		is_timed = is_timed or mark.state == "done" or mark.state == "in_progress"
		for _, pos in ipairs(mark.places) do
			local x, z = arshift(pos.x, 4), arshift(pos.z, 4)
			local tile = tiles[grid.column(x, z)] or { x = x, z = z, headings = {}, cells = {} }
			tiles[grid.column(x, z)] = tile
			if not tile.cells[mark.heading] then
				tile.headings[#tile.headings + 1], tile.cells[mark.heading] = mark.heading, {}
			end
			table.insert(tile.cells[mark.heading], band(pos.z, 15) * 16 + band(pos.x, 15))
		end
		if i % 64 == 0 then
			budget.pause()
		end
	end
	for key, tile in pairs(tiles) do
		for i, text in ipairs(tile.headings) do
			tile.headings[i] = text .. table.concat(tile.cells[text], ",") .. "]}"
		end
		texts[key] = records.new("M", tile.x, y, tile.z, "[" .. table.concat(tile.headings, ",") .. "]")
		budget.pause()
	end
	return texts, is_timed
end

---@param fort Fortress
---@param y integer
---@return table<integer, string>
function sheets.marks(fort, y)
	return shared(("marks:%d:%d"):format(fort.id, y), labour.board(fort).revision, MARKS_SECONDS, function()
		return encode_marks(fort, y)
	end)
end

local depths = {}

---For each column of a tile, one more than the levels down to the highest place that a worker can walk to.
---@param board Board
---@param field Field
---@return string? body Nil if there is none.
local function encode_reach(board, field, tile_x, y, tile_z)
	local any = false
	for i = 0, 255 do
		local depth = 0
		for _, place in ipairs(field.columns:get(tile_x * 16 + band(i, 15), tile_z * 16 + arshift(i, 4))) do
			local down = y - place.y + 1
			if
				board.manned[place.region]
				and down > 0
				and down <= overseer.SLICES + 1
				and (depth == 0 or down < depth)
			then
				depth, any = down, true
			end
		end
		depths[i + 1] = string.char(depth)
	end
	return any and table.concat(depths) or nil
end

---The field holds only known cells, so this tells of no others.
---@param fort Fortress
---@param y integer
---@return table<integer, string>
function sheets.reach(fort, y)
	local board, claim = labour.board(fort), fort.claim
	local field = board.field
	return field
			and shared(("reach:%d:%d"):format(fort.id, y), board:version(), REACH_SECONDS, function()
				local texts = {}
				for z = arshift(claim.min.z, 4), arshift(claim.max.z, 4) do
					for x = arshift(claim.min.x, 4), arshift(claim.max.x, 4) do
						local body = encode_reach(board, field, x, y, z)
						texts[grid.column(x, z)] = body and records.new("R", x, y, z, body)
						budget.pause()
					end
				end
				return texts
			end)
		or {}
end
