---Keeps each fortress's knowledge up to date with what its workers and members see.
---
---An observer takes a cheap near look soon after it moves, and a far look when the budget allows.
---One that stands still among unchanged surroundings costs nothing.
local sight = {}
fortress.sight = sight

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain

local FAR_RANGE = math.floor(fortress.setting("fortress_sight_range", 48, 8, 96))
local NEAR_RANGE = 5
-- Workers feel their way without looks, so those give way to work.
local SHARE = 0.25
local NEAR_INTERVAL, FAR_INTERVAL = 0.5, 1
-- A far look costs as much as several jobs, and a crowd's looks show much the same. So a fortress's observers take
-- turns at them, this many seconds apart. A member who has moved does not wait for a turn.
local FAR_SPACING = 0.33
-- A far look from this far back no longer says what is in view, however busy the server is.
local LEFT_BEHIND = 16

---@class Look
---@field range integer
---@field patches table<number, Patch>
---@field stale boolean
---@field time number When it was last begun.
---@field eye Pos? Where from, unless it is being taken or shows nothing.

---@class Observer
---@field fort Fortress
---@field eye Pos
---@field near Look
---@field far Look
---@field is_player boolean
---@field gone boolean?

---@type table<any, Observer>
local observers = {}

---@param fort Fortress
---@param look Look
---@param key number
---@param patch Patch?
local function show(fort, look, key, patch)
	local old = look.patches[key]
	fort.knowledge:show(key, old and old.seen, patch and patch.seen)
	look.patches[key] = patch
	if old then
		old.block.looks[look] = nil
		fortress.recycle(old.seen)
	end
	if patch then
		patch.block.looks[look] = patch.seen
	end
end

---@param fort Fortress
---@param look Look
local function blank(fort, look)
	for key in pairs(look.patches) do
		show(fort, look, key, nil)
	end
	look.eye = nil
end

---@param fort Fortress
---@param patch Patch
---@return boolean whole
local function record(fort, patch)
	-- Nothing watched the block while the scan was paused.
	terrain.block(patch.key)
	return fort.knowledge:record(patch)
end

---@param observer Observer
---@param look Look
local function take(observer, look)
	local fort, eye, fresh = observer.fort, observer.eye, {}
	look.stale, look.time, look.eye = false, budget.now(), nil
	for _, patch in ipairs(fortress.scan(fort.claim, eye, look.range)) do
		if observer.gone then
			return
		elseif not patch.block.complete then
			terrain.request(patch.key)
		end
		look.stale = not record(fort, patch) or look.stale
		show(fort, look, patch.key, patch)
		fresh[patch.key] = true
		budget.pause()
	end
	for key in pairs(look.patches) do
		if not fresh[key] then
			show(fort, look, key, nil)
		end
	end
	look.eye = eye
end

---Puts an observer's eye in a cell. It looks at once if it would otherwise be out of everyone's sight.
---@param fort Fortress
---@param id any Identifies the observer. A player's is their name.
---@param eye Pos
function sight.watch(fort, id, eye)
	local observer = observers[id]
	if observer and observer.eye.x == eye.x and observer.eye.y == eye.y and observer.eye.z == eye.z then
		return
	end
	observer = observer
		or {
			fort = fort,
			is_player = type(id) == "string",
			near = { range = NEAR_RANGE, patches = {}, stale = true, time = -NEAR_INTERVAL },
			far = { range = FAR_RANGE, patches = {}, stale = true, time = -FAR_INTERVAL },
		}
	observers[id], observer.eye, observer.near.stale, observer.far.stale = observer, eye, true, true
	if observer.far.eye and vector.distance(observer.far.eye, eye) > LEFT_BEHIND then
		blank(fort, observer.far)
	end
	local knowledge = fort.knowledge
	if not (knowledge:visible(eye.x, eye.y, eye.z) and knowledge:visible(eye.x, eye.y - 1, eye.z)) then
		budget.call(take, observer, observer.near)
	end
end

---@param id any
function sight.forget(id)
	local observer = observers[id]
	if observer then
		observers[id], observer.gone = nil, true
		blank(observer.fort, observer.near)
		blank(observer.fort, observer.far)
	end
end

---Remembers everything in view from a cell, without leaving an observer there.
---@param fort Fortress
---@param eye Pos
function sight.survey(fort, eye)
	for _, patch in ipairs(fortress.scan(fort.claim, eye, FAR_RANGE)) do
		record(fort, patch)
		budget.pause()
	end
end

---Remembers one cell that a worker has come upon.
---@param fort Fortress
---@return Node node Unknown if the cell is not loaded.
function sight.discover(fort, x, y, z)
	local node = terrain.exact(x, y, z)
	if not node.unknown and grid.contains(fort.claim, x, y, z) then
		fort.knowledge:note(x, y, z, node)
	end
	return node
end

---@type table<Fortress, number> When each fortress's observers may next take a far look.
local far_turns = setmetatable({}, { __mode = "k" })

---@param observer Observer
---@return boolean
local function is_urgent(observer)
	return observer.is_player and observer.far.eye ~= observer.eye
end

---The observers whose look of one kind is stale and due, the longest waiting first.
---@param kind "near"|"far"
---@param interval number
---@return Observer[]
local function list_due(kind, interval)
	local due, now = {}, budget.now()
	for _, observer in pairs(observers) do
		local look = observer[kind]
		local has_turn = kind == "near" or is_urgent(observer) or now >= (far_turns[observer.fort] or 0)
		if look.stale and has_turn and now >= look.time + interval then
			due[#due + 1] = observer
		end
	end
	table.sort(due, function(a, b)
		return a[kind].time < b[kind].time
	end)
	return due
end

local function keep_looking_near()
	budget.enter("sight")
	while true do
		for _, observer in ipairs(list_due("near", NEAR_INTERVAL)) do
			-- A near look is taken whole, since `watch` may take the same one in any pause.
			if observer.near.stale and not observer.gone then
				budget.call(take, observer, observer.near)
			end
			budget.pause()
		end
		budget.sleep(0)
	end
end

local function keep_looking_far()
	budget.enter("sight")
	while true do
		local observer = list_due("far", FAR_INTERVAL)[1]
		if observer then
			if not is_urgent(observer) then
				far_turns[observer.fort] = budget.now() + FAR_SPACING
			end
			take(observer, observer.far)
			budget.pause()
		else
			budget.sleep(0)
		end
	end
end

budget.spawn(keep_looking_near).share = SHARE
budget.spawn(keep_looking_far).share = SHARE

local day
budget.every(0, function()
	for _, player in ipairs(core.get_connected_players()) do
		local name = player:get_player_name()
		local fort = fortress.of(name)
		if fort then
			sight.watch(fort, name, vector.offset(grid.feet(player:get_pos()), 0, 1, 0))
		end
	end
	-- A new day changes the date of everything in view.
	if day ~= core.get_day_count() then
		day = core.get_day_count()
		for _, observer in pairs(observers) do
			observer.far.stale = true
		end
	end
end, "sight")

core.register_on_leaveplayer(function(player)
	sight.forget(player:get_player_name())
end)

fortress.members.register_on_change(function(_, player_name, role)
	if not role then
		sight.forget(player_name)
	end
end)
