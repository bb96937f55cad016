---One view's side of the tiled channel: what its client holds, and the records that bring that up to date. Its methods
---may pause.
---@class TileStream
---@field fort Fortress
---@field language string
---@field send fun(text: string)
---@field message_count integer
---@field sent table<string, table<number, string>> It has the last record that was sent, by its kind and its place.
---@field pending string[]
---@field pending_bytes integer
---@field record_count integer
---@field sent_bytes integer It counts from the last `flush`.
---@field prefetch_cursor integer It says how far the round of the tiles near the view has got.
local TileStream = {}
TileStream.__index = TileStream
overseer.TileStream = TileStream

local budget, grid = fortress.budget, fortress.grid
local records, view_data = overseer.records, overseer.view_data
local terrain_records, mark_records = overseer.terrain_records, overseer.mark_records
local arshift = bit.arshift

-- This many bytes fit a message even if they do not compress.
local CHUNK = 40000
local ZSTD_LEVEL = 1
-- Terrain outside the view is sent from a square of this many tiles each way.
local PREFETCH_SIDE = 16
-- One call of `prefetch` looks at this many tiles.
local PREFETCH_BATCH = 256
-- A client tells ceilings and steps up from this many levels over the view's.
local LEVELS_ABOVE = 3

---@param fort Fortress
---@param language string
---@param send fun(text: string)
---@return TileStream
function TileStream.new(fort, language, send)
	return setmetatable({
		fort = fort,
		language = language,
		send = send,
		message_count = 0,
		record_count = 0,
		sent = { T = {}, S = {}, M = {}, R = {}, O = {}, I = {}, W = {}, A = {}, N = {} },
		pending = {},
		pending_bytes = 0,
		sent_bytes = 0,
		prefetch_cursor = 0,
	}, TileStream)
end

---Sends one message, with as much of what is pending as fits.
function TileStream:send_chunk()
	budget.pause()
	local text = table.concat(self.pending)
	local rest = text:sub(CHUNK + 1)
	local data = core.encode_base64(core.compress(text:sub(1, CHUNK), "zstd", ZSTD_LEVEL))
	self.pending = { rest }
	self.pending_bytes = #rest
	self.message_count = self.message_count + 1
	self.sent_bytes = self.sent_bytes + #data
	self.send(('{"v":1,"t":"tiles","n":%d,"data":"%s"}'):format(self.message_count, data))
end

---Sends all that is pending.
---@return integer bytes It counts what has been sent since the last call.
function TileStream:flush()
	while self.pending_bytes > 0 do
		self:send_chunk()
	end
	local bytes = self.sent_bytes
	self.sent_bytes = 0
	return bytes
end

---@param record string
function TileStream:write(record)
	table.insert(self.pending, record)
	self.record_count = self.record_count + 1
	self.pending_bytes = self.pending_bytes + #record
	while self.pending_bytes >= CHUNK do
		self:send_chunk()
	end
end

---Sends a record, unless the client has it.
---@param kind string
---@param record string? Nil removes the one that the client has.
function TileStream:sync(kind, x, y, z, record)
	local sent = self.sent[kind]
	local key = grid.key(x, y, z)
	if sent[key] ~= record then
		sent[key] = record
		self:write(record or records.new(kind, x, y, z, ""))
		-- Only a changed record takes long to make, so the clock is not read for the others.
		budget.pause()
	end
end

---Does the same for a record that belongs to a whole level, or to the whole fortress.
---@param kind string
---@param y integer
---@param body string
function TileStream:sync_body(kind, y, body)
	self:sync(kind, 0, y, 0, records.new(kind, 0, y, 0, body))
end

---@param with_sight boolean
function TileStream:sync_tile(x, y, z, with_sight)
	local tile = self.fort.knowledge:tile(grid.key(x, y, z))
	if not tile then
		return
	end
	local terrain = terrain_records.known(tile, x, y, z)
	if not terrain then
		return
	end
	-- Both are read before any pause, so they tell of the same moment.
	local sight = with_sight and terrain_records.visible(tile, x, y, z)
	self:sync("T", x, y, z, terrain)
	if sight then
		self:sync("S", x, y, z, sight)
	end
end

---@param list any[] It holds entries, or whole numbers.
---@param language string
---@return string
local function encode_overlay(list, language)
	if type(list[1]) == "number" then
		return table.concat(list, ",")
	end
	local texts = {}
	for i = 1, #list do
		texts[i] = overseer.json.translate(overseer.json.encode(list[i]), language)
		if i % 32 == 0 then
			budget.pause()
		end
	end
	return table.concat(texts, ",")
end

---@param fort Fortress
---@param y integer
---@param rect Rect
---@param language string
---@return string
local function encode_overlays(fort, y, rect, language)
	local members = {}
	for i, overlay in ipairs(overseer.overlays.lists(fort, y, rect, language)) do
		members[i] = ('"%s":[%s]'):format(overlay.key, encode_overlay(overlay.list, language))
	end
	return "{" .. table.concat(members, ",") .. "}"
end

---@param rect Rect It lies inside the claim.
---@param y integer
---@param with_reach boolean?
function TileStream:sync_rect(rect, y, with_reach)
	local fort = self.fort
	local reach = with_reach and overseer.reach_records.get(fort, y)
	local lowest = math.max(y - view_data.SLICES, fort.claim.min.y)
	for z = arshift(rect.z0, 4), arshift(rect.z1, 4) do
		for x = arshift(rect.x0, 4), arshift(rect.x1, 4) do
			-- Marks are read first, so that work is never marked done before its terrain shows it.
			local marks = mark_records.get(fort, x, y, z, self.language)
			for tile_y = arshift(lowest, 4), arshift(y + LEVELS_ABOVE, 4) do
				self:sync_tile(x, tile_y, z, true)
			end
			self:sync("M", x, y, z, marks)
			if reach then
				self:sync("R", x, y, z, reach[grid.column(x, z)])
			end
		end
		budget.pause()
	end
end

---Brings one level of a rectangle up to date, and confirms it.
---@param view ViewRequest
---@param is_full boolean A full update takes in overlays and materials, and is confirmed even if nothing has changed.
function TileStream:update(view, is_full)
	local fort = self.fort
	local rect = view_data.clip(fort.claim, view.rect, view.y)
	local records_before = self.record_count
	if rect then
		self:sync_rect(rect, view.y, view.reach)
		local cells, actions, names = overseer.crew_records.encode(fort)
		self:sync_body("W", 0, cells)
		self:sync_body("A", 0, actions)
		self:sync_body("N", 0, names)
		if is_full then
			self:sync_body("O", view.y, encode_overlays(fort, view.y, rect, self.language))
			self:sync_body("I", 0, "[" .. table.concat(view_data.materials(fort, self.language), ",") .. "]")
		end
	end
	if is_full or self.record_count > records_before then
		self:write(records.new("F", 0, view.y, 0, ("%d"):format(view.seq)))
	end
end

---Chooses the tiles to prefetch along one axis, around a node and inside the claim.
---@param middle number
---@param claim_min integer
---@param claim_max integer
---@return integer first
---@return integer count
local function prefetch_range(middle, claim_min, claim_max)
	local low, high = arshift(claim_min, 4), arshift(claim_max, 4)
	local count = math.min(PREFETCH_SIDE, high - low + 1)
	local centred = math.floor(middle / 16 - count / 2 + 0.5)
	return math.max(low, math.min(centred, high - count + 1)), count
end

---@param rect Rect
---@return boolean
local function overlaps_tile(rect, tile_x, tile_z)
	local x, z = tile_x * 16, tile_z * 16
	return x + 15 >= rect.x0 and x <= rect.x1 and z + 15 >= rect.z0 and z <= rect.z1
end

---Sends some more of the known ground around a rectangle, on every level, and the marks of the view's own level, for
---the minimap and for later pans.
---@param view ViewRequest
function TileStream:prefetch(view)
	local rect = view.rect
	local min, max = self.fort.claim.min, self.fort.claim.max
	local first_x, width = prefetch_range((rect.x0 + rect.x1) / 2, min.x, max.x)
	local first_z, depth = prefetch_range((rect.z0 + rect.z1) / 2, min.z, max.z)
	local top = arshift(max.y, 4)
	local tile_count = width * depth * (top - arshift(min.y, 4) + 1)
	for step = 1, math.min(PREFETCH_BATCH, tile_count) do
		local i = self.prefetch_cursor % tile_count
		self.prefetch_cursor = i + 1
		local x = first_x + i % width
		local y = top - math.floor(i / width / depth)
		local z = first_z + math.floor(i / width) % depth
		if y == arshift(view.y, 4) and not overlaps_tile(rect, x, z) then
			local marks = mark_records.get(self.fort, x, view.y, z, self.language)
			self:sync_tile(x, y, z, false)
			self:sync("M", x, view.y, z, marks)
		else
			self:sync_tile(x, y, z, false)
		end
		if step % 32 == 0 then
			budget.pause()
		end
	end
end
