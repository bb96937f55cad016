---Keeps each fortress's knowledge up to date with what its workers and members see.
---
---An observer takes a cheap near look as soon as it moves, and a far look when the budget allows.
---One that stands still among unchanged surroundings costs nothing.
local sight = {}
fortress.sight = sight

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain
local band, lshift = bit.band, bit.lshift

local FAR_RANGE = math.floor(fortress.setting("fortress_sight_range", 48, 8, 96))
local NEAR_RANGE = 5
local FAR_INTERVAL = 1

---@class Look
---@field range integer
---@field patches table<number, Patch>
---@field stale boolean

---@class Observer
---@field fort Fortress
---@field eye Pos
---@field near Look
---@field far Look
---@field far_time number When its last far look began.
---@field gone boolean?

---@type table<any, Observer>
local observers = {}
---@type table<number, boolean> Tiles that may have changed since the looks were last checked.
local changed = {}

---Whether a patch's tile has changed in a way that its observer could see.
---@param patch Patch
---@return boolean
local function outdated(patch)
	local block = terrain.block(patch.key)
	if block == patch.block then
		return false
	end
	local old, new = patch.block.codes, block.codes
	for row = 1, 256 do
		local mask = patch.seen[row]
		for x = 0, mask == 0 and -1 or 15 do
			local i = row * 16 - 15 + x
			if old[i] ~= new[i] and band(mask, lshift(1, x)) ~= 0 then
				return true
			end
		end
	end
	return block.complete ~= patch.block.complete
end

---@param observer Observer
---@param look Look
local function take(observer, look)
	local knowledge, fresh = observer.fort.knowledge, {}
	look.stale = false
	for _, patch in ipairs(fortress.scan(observer.fort.claim, observer.eye, look.range)) do
		if observer.gone then
			return
		end
		local key = patch.key
		if not patch.block.complete then
			terrain.request(key)
		end
		look.stale = look.stale or outdated(patch)
		knowledge:record(key, patch.seen, patch.block.codes, terrain.block(key).codes)
		knowledge:show(key, look, patch.seen)
		look.patches[key], fresh[key] = patch, true
		budget.pause()
	end
	for key in pairs(look.patches) do
		if not fresh[key] then
			look.patches[key] = nil
			knowledge:show(key, look, nil)
		end
	end
end

---Puts an observer's eye in a cell, and looks at what is near if it has moved.
---@param fort Fortress
---@param id any Identifies the observer.
---@param eye Pos
function sight.watch(fort, id, eye)
	local observer = observers[id]
	if observer and vector.equals(observer.eye, eye) then
		return
	end
	observer = observer
		or {
			fort = fort,
			near = { range = NEAR_RANGE, patches = {}, stale = true },
			far = { range = FAR_RANGE, patches = {}, stale = true },
			far_time = -FAR_INTERVAL,
		}
	observers[id], observer.eye, observer.far.stale = observer, eye, true
	take(observer, observer.near)
end

---Looks again at what is near, after the observer has changed it.
---@param id any
function sight.glance(id)
	take(observers[id], observers[id].near)
end

---@param id any
function sight.forget(id)
	local observer = observers[id]
	if not observer then
		return
	end
	observers[id], observer.gone = nil, true
	for _, look in ipairs({ observer.near, observer.far }) do
		for key in pairs(look.patches) do
			observer.fort.knowledge:show(key, look, nil)
		end
	end
end

---Remembers everything in view from a cell, without leaving an observer there.
---@param fort Fortress
---@param eye Pos
function sight.survey(fort, eye)
	for _, patch in ipairs(fortress.scan(fort.claim, eye, FAR_RANGE)) do
		fort.knowledge:record(patch.key, patch.seen, patch.block.codes, terrain.block(patch.key).codes)
		budget.pause()
	end
end

---Remembers one cell that a worker has come upon.
---@param fort Fortress
function sight.discover(fort, x, y, z)
	local key, masks = grid.tile_key(x, y, z), grid.zeros(256)
	masks[grid.row(y, z)] = lshift(1, band(x, 15))
	local codes = terrain.block(key).codes
	fort.knowledge:record(key, masks, codes, codes)
end

---@param look Look
---@param key number
local function check(look, key)
	local patch = look.patches[key]
	look.stale = look.stale or (patch ~= nil and outdated(patch))
end

terrain.on_change(function(key)
	changed[key] = true
end)

local day
budget.every(0, function()
	for _, player in ipairs(core.get_connected_players()) do
		local name = player:get_player_name()
		local fort = fortress.of(name)
		if fort then
			sight.watch(fort, name, vector.offset(grid.feet(player:get_pos()), 0, 1, 0))
		end
	end
	for key in pairs(changed) do
		changed[key] = nil
		for _, observer in pairs(observers) do
			check(observer.near, key)
			check(observer.far, key)
		end
		if budget.spent() then
			break
		end
	end
	-- A new day changes the date of everything in view.
	local new_day = day ~= core.get_day_count()
	day = core.get_day_count()
	for _, observer in pairs(observers) do
		observer.far.stale = observer.far.stale or new_day
		if observer.near.stale and not budget.spent() then
			take(observer, observer.near)
		end
	end
end)

budget.spawn(function()
	while true do
		local oldest
		for _, observer in pairs(observers) do
			if observer.far.stale and (not oldest or observer.far_time < oldest.far_time) then
				oldest = observer
			end
		end
		if oldest and budget.now() >= oldest.far_time + FAR_INTERVAL then
			oldest.far_time = budget.now()
			take(oldest, oldest.far)
		else
			budget.sleep(0)
		end
	end
end)

core.register_on_leaveplayer(function(player)
	sight.forget(player:get_player_name())
end)
