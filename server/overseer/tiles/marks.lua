---The `M` records, each of which has the marks on one level of a tile. They are cached, so all views in one language
---share the work.
local mark_records = {}
overseer.mark_records = mark_records

local budget, grid = fortress.budget, fortress.grid
local band, arshift = bit.band, bit.arshift

-- A record is not remade more often than this, however many views ask for it.
local MIN_AGE = 0.2
local UNUSED_SECONDS = 30

---@class CachedMarks
---@field text string? It is nil if the tile has no marks.
---@field revision integer
---@field is_timed boolean It has marks that change with time alone.
---@field made number
---@field used number

---@type table<string, table<Fortress, table<number, CachedMarks>>> By language.
local caches = {}

---@param forts table<Fortress, table<number, CachedMarks>>
local function drop_unused(forts)
	for fort, cache in pairs(forts) do
		for key, cached in pairs(cache) do
			if budget.now() - cached.used > UNUSED_SECONDS then
				cache[key] = nil
			end
		end
		if not next(cache) then
			forts[fort] = nil
		end
	end
end

budget.every(UNUSED_SECONDS, function()
	for language, forts in pairs(caches) do
		drop_unused(forts)
		caches[language] = next(forts) and forts or nil
	end
end, "views")

---@param mark Mark
---@param other Mark?
---@return boolean
local function is_alike(mark, other)
	return other ~= nil
		and mark.kind == other.kind
		and mark.nodes == other.nodes
		and mark.state == other.state
		and mark.reason == other.reason
		and mark.progress == other.progress
		and mark.seconds == other.seconds
end

---Encodes the marks that lie in a tile, with those that are alike in one group.
---@param marks Mark[]
---@return string? body It is nil if there are none.
local function encode(marks, tile_x, tile_z, language)
	local groups = {}
	local cells_by_fields = {}
	local fields_by_place = {}
	for i, mark in ipairs(marks) do
		if not is_alike(mark, marks[i - 1]) then
			fields_by_place = {}
		end
		for index, pos in ipairs(mark.places) do
			local fields = fields_by_place[index] or overseer.view_data.mark_fields(mark, index, language)
			fields_by_place[index] = fields
			if arshift(pos.x, 4) == tile_x and arshift(pos.z, 4) == tile_z then
				if not cells_by_fields[fields] then
					cells_by_fields[fields] = {}
					table.insert(groups, fields)
				end
				table.insert(cells_by_fields[fields], band(pos.z, 15) * 16 + band(pos.x, 15))
			end
		end
	end
	if #groups == 0 then
		return nil
	end
	local texts = {}
	for i, group in ipairs(groups) do
		texts[i] = ('{%s,"cells":[%s]}'):format(group, table.concat(cells_by_fields[group], ","))
	end
	return "[" .. table.concat(texts, ",") .. "]"
end

---@param marks Mark[]
---@return boolean
local function has_timed_mark(marks)
	for _, mark in ipairs(marks) do
		if mark.state == "done" or mark.state == "in_progress" then
			return true
		end
	end
	return false
end

---Returns the record for level `y` of a tile, or nil if it has no marks. It may pause.
---@param fort Fortress
---@param tile_x integer
---@param y integer
---@param tile_z integer
---@param language string
---@return string?
function mark_records.get(fort, tile_x, y, tile_z, language)
	caches[language] = caches[language] or {}
	local cache = caches[language][fort] or {}
	caches[language][fort] = cache
	local key = grid.key(tile_x, y, tile_z)
	local cached = cache[key]
	local now = budget.now()
	local revision = labour.marks_revision(fort, tile_x, y, tile_z)
	if cached then
		local is_current = cached.revision == revision and not cached.is_timed
		if is_current or now - cached.made < MIN_AGE then
			cached.used = now
			return cached.text
		end
	end
	-- The margin takes in a bed whose foot is in the next tile and whose head is in this one.
	local rect = { x0 = tile_x * 16 - 1, x1 = tile_x * 16 + 16, z0 = tile_z * 16 - 1, z1 = tile_z * 16 + 16 }
	local marks = labour.marks(fort, y, rect)
	local body = encode(marks, tile_x, tile_z, language)
	local text = body and overseer.records.new("M", tile_x, y, tile_z, body)
	cache[key] = { text = text, revision = revision, is_timed = has_timed_mark(marks), made = now, used = now }
	budget.pause()
	return text
end
