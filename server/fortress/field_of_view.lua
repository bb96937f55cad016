---One observer's field of view at one range. What it holds counts as visible until it is updated or cleared.
---@class Look
---@field observer Observer
---@field range integer
---@field patches table<number, Patch> By tile key.
---@field eye Pos? Where it was taken from. It is nil while the look is being updated or shows nothing.
---@field time number When its last update began.
---@field has_revealed boolean Its last update brought into view something that no other look saw.
---@field stale boolean An update might show something else.
---@field due number When it is to be updated, if that is pressing. Otherwise it is infinite.
local Look = {}
Look.__index = Look
fortress.Look = Look

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain

-- This is the time of a look that has not been taken. It is finite, so that any interval can be added to it.
local NEVER = -1e9

---@param observer Observer
---@param range integer
---@return Look
function Look.new(observer, range)
	local look = {
		observer = observer,
		range = range,
		patches = {},
		time = NEVER,
		has_revealed = true,
		stale = true,
		due = math.huge,
	}
	return setmetatable(look, Look)
end

---Marks the look as stale.
---@param interval number It becomes due this many seconds after its last update, unless it is due sooner.
function Look:invalidate(interval)
	self.stale = true
	self.due = math.min(self.due, self.time + interval)
end

---@return boolean
function Look:sees(x, y, z)
	local patch = self.patches[grid.tile_key(x, y, z)]
	return patch ~= nil and grid.has_cell(patch.seen, x, y, z)
end

---@param key number
---@param patch Patch? Nil if the look no longer reaches the tile.
function Look:set_patch(key, patch)
	local old = self.patches[key]
	if self.observer.fort.knowledge:show(key, old, patch) then
		self.has_revealed = true
	end
	self.patches[key] = patch
	if patch then
		patch.block.looks[self] = patch.seen
	elseif old then
		old.block.looks[self] = nil
	end
	if old then
		fortress.release_patch(old)
	end
end

---Adds one cell to what the look sees, without a scan.
---@return boolean is_added False if the cell is beyond the look's patches.
function Look:add_cell(x, y, z)
	local patch, row = self.patches[grid.tile_key(x, y, z)], grid.row(y, z)
	if not patch or row < patch.first_row or row > patch.last_row then
		return false
	end
	if not grid.has_cell(patch.seen, x, y, z) then
		patch.seen[row] = bit.bor(patch.seen[row], bit.lshift(1, bit.band(x, 15)))
		self.observer.fort.knowledge:show_cell(x, y, z)
	end
	return true
end

function Look:clear()
	for key in pairs(self.patches) do
		self:set_patch(key, nil)
	end
	self.eye = nil
end

---Adds a patch to a fortress's knowledge.
---@param fort Fortress
---@param patch Patch
---@return boolean is_whole
---@return integer discovered
function Look.record(fort, patch)
	-- Nothing watched the block while the scan was paused, so it may have to be read again.
	terrain.block(patch.key)
	return fort.knowledge:record(patch)
end

---Scans from the observer's eye, and has the fortress remember the result. It may pause.
---@param retry_interval number If the map changes meanwhile, the look is due again after this many seconds.
---@return integer discovered How many clear cells it saw that had never been seen.
function Look:update(retry_interval)
	local observer = self.observer
	local fort, eye = observer.fort, observer.eye
	self.eye = nil
	self.time = budget.now()
	self.has_revealed = false
	self.stale = false
	self.due = math.huge
	local is_current = {}
	local total_discovered = 0
	for _, patch in ipairs(fortress.scan(fort.claim, eye, self.range)) do
		if observer.gone then
			return total_discovered
		end
		if not patch.block.complete then
			terrain.request(patch.key)
		end
		local is_whole, discovered = Look.record(fort, patch)
		if not is_whole then
			self:invalidate(retry_interval)
		end
		total_discovered = total_discovered + discovered
		self:set_patch(patch.key, patch)
		is_current[patch] = true
		budget.pause()
	end
	for key, patch in pairs(self.patches) do
		if not is_current[patch] then
			self:set_patch(key, nil)
		end
	end
	self.eye = eye
	return total_discovered
end
