---One view's side of the tiled channel: what its client holds, and the records that bring that up to date. Runs as a
---task, or all at once.
---@class Stream
---@field fort Fortress
---@field send fun(text: string)
---@field count integer Messages sent.
---@field held table<string, table<number, string>> The last record sent, by its kind and its place.
---@field pending string[]
---@field bytes integer Of those.
---@field sent_bytes integer Since `update` began.
---@field surveyed integer How far the round of the claim has got.
local Stream = {}
Stream.__index = Stream
overseer.Stream = Stream

local budget, grid, records, sheets = fortress.budget, fortress.grid, overseer.records, overseer.sheets
local arshift = bit.arshift

-- So that even what does not compress fits a message.
local CHUNK = 40000
local OVERLAY_LIMIT = overseer.wire.OVERLAY_LIMIT
-- Terrain outside the view is sent from this many tiles each way, and this many are looked at in one call.
local SURVEY_SIDE, SURVEY_BATCH = 16, 256

---@param fort Fortress
---@param send fun(text: string)
---@return Stream
function Stream.new(fort, send)
	local stream = { fort = fort, send = send, count = 0, pending = {}, bytes = 0, sent_bytes = 0, surveyed = 0 }
	stream.held = { T = {}, S = {}, M = {}, R = {}, O = {}, I = {}, W = {} }
	return setmetatable(stream, Stream)
end

---@param is_all boolean Otherwise only whole messages go.
function Stream:flush(is_all)
	while self.bytes >= (is_all and 1 or CHUNK) do
		budget.pause()
		local text = table.concat(self.pending)
		local data = core.encode_base64(core.compress(text:sub(1, CHUNK), "zstd"))
		self.pending = { text:sub(CHUNK + 1) }
		self.bytes, self.count, self.sent_bytes = #self.pending[1], self.count + 1, self.sent_bytes + #data
		self.send(('{"v":1,"t":"tiles","n":%d,"data":"%s"}'):format(self.count, data))
	end
end

---@param record string
function Stream:add(record)
	self.pending[#self.pending + 1], self.bytes = record, self.bytes + #record
	self:flush(false)
end

---Sends a record, unless the client has it. With none, it sends an empty one if the client has another.
---@param kind string
---@param record string?
function Stream:offer(kind, x, y, z, record)
	local held, key = self.held[kind], grid.key(x, y, z)
	if held[key] ~= record then
		held[key] = record
		self:add(record or records.new(kind, x, y, z, ""))
	end
end

---@param is_watched boolean Whether its sight goes too.
function Stream:offer_tile(x, y, z, is_watched)
	local tile = self.fort.knowledge:tile(grid.key(x, y, z))
	local terrain = tile and records.terrain(tile, x, y, z)
	if tile and terrain then
		-- Both are read before any pause, so they tell of the same moment.
		local sight = is_watched and records.sight(tile, x, y, z)
		self:offer("T", x, y, z, terrain)
		if sight then
			self:offer("S", x, y, z, sight)
		end
	end
	budget.pause()
end

---@param fort Fortress
---@param y integer
---@param rect Rect
---@return string
local function overlays_text(fort, y, rect)
	local lists = {}
	for _, overlay in ipairs(fortress.overlays) do
		local list, texts = overlay.list(fort, y, rect), {}
		local is_flat = type(list[1]) == "number"
		for i = 1, is_flat and 0 or math.min(#list, OVERLAY_LIMIT) do
			texts[i] = core.write_json(list[i])
			budget.pause()
		end
		budget.pause()
		lists[#lists + 1] = list[1] and ('"%s":[%s]'):format(overlay.name, table.concat(is_flat and list or texts, ","))
	end
	return "{" .. table.concat(lists, ",") .. "}"
end

---@param fort Fortress
---@return string
local function crew_text(fort)
	local entries, short = {}, records.short
	for i, worker in ipairs(fort.workers) do
		entries[i] = short(worker.pos.x) .. short(worker.pos.y) .. short(worker.pos.z)
	end
	return table.concat(entries)
end

---Brings one level of a rectangle up to date, and confirms it.
---@param wanted Wanted
---@param is_thorough boolean Whether overlays and materials are looked at, and it is confirmed even with no change.
---@return integer bytes Sent.
function Stream:update(wanted, is_thorough)
	local fort, y, rect = self.fort, wanted.y, overseer.clip(self.fort.claim, wanted.rect, wanted.y)
	local count = self.count
	self.sent_bytes = 0
	if rect then
		-- Marks are read first, so that work is never marked done before its terrain shows it.
		local marks, reach = sheets.marks(fort, y), wanted.reach and sheets.reach(fort, y)
		for z = arshift(rect.z0, 4), arshift(rect.z1, 4) do
			for x = arshift(rect.x0, 4), arshift(rect.x1, 4) do
				for tile_y = arshift(math.max(y - overseer.SLICES, fort.claim.min.y), 4), arshift(y, 4) do
					self:offer_tile(x, tile_y, z, true)
				end
				self:offer("M", x, y, z, marks[grid.column(x, z)])
				if reach then
					self:offer("R", x, y, z, reach[grid.column(x, z)])
				end
			end
		end
		self:offer("W", 0, 0, 0, records.new("W", 0, 0, 0, crew_text(fort)))
	end
	if rect and is_thorough then
		self:offer("O", 0, y, 0, records.new("O", 0, y, 0, overlays_text(fort, y, rect)))
		self:offer(
			"I",
			0,
			0,
			0,
			records.new("I", 0, 0, 0, "[" .. table.concat(overseer.material_texts(fort), ",") .. "]")
		)
	end
	if is_thorough or self.bytes > 0 or self.count > count then
		self:add(records.new("F", 0, y, 0, ("%d"):format(wanted.seq)))
		self:flush(true)
	end
	return self.sent_bytes
end

---Sends some more of the known ground around a rectangle, on every level, and the marks of the view's own level, for
---the minimap and for later pans.
---@param wanted Wanted
---@return integer bytes Sent.
function Stream:survey(wanted)
	local rect, min, max = wanted.rect, self.fort.claim.min, self.fort.claim.max
	local marks = sheets.marks(self.fort, wanted.y)
	local function span(middle, low, high)
		low, high = arshift(low, 4), arshift(high, 4)
		local side = math.min(SURVEY_SIDE, high - low + 1)
		return math.max(low, math.min(math.floor(middle / 16 - side / 2 + 0.5), high - side + 1)), side
	end
	local x0, width = span((rect.x0 + rect.x1) / 2, min.x, max.x)
	local z0, depth = span((rect.z0 + rect.z1) / 2, min.z, max.z)
	local y0, height = arshift(min.y, 4), arshift(max.y, 4) - arshift(min.y, 4) + 1
	self.sent_bytes = 0
	for _ = 1, SURVEY_BATCH do
		local i = self.surveyed % (width * depth * height)
		self.surveyed = i + 1
		local x, y, z =
			x0 + i % width, y0 + height - 1 - math.floor(i / width / depth), z0 + math.floor(i / width) % depth
		self:offer_tile(x, y, z, false)
		local is_in_view = x * 16 + 15 >= rect.x0 and x * 16 <= rect.x1 and z * 16 + 15 >= rect.z0 and z * 16 <= rect.z1
		if y == arshift(wanted.y, 4) and not is_in_view then
			self:offer("M", x, wanted.y, z, marks[grid.column(x, z)])
		end
	end
	self:flush(true)
	return self.sent_bytes
end
