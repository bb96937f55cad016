---Keeps each fortress's knowledge up to date with what its workers and members see.
---
---Each observer has a cheap near look and a costly far one. A look is updated soon if that is likely to tell the
---fortress something, and otherwise at leisure. An observer that stands among unchanged surroundings costs nothing.
local sight = {}
fortress.sight = sight

local budget, grid, terrain, Look = fortress.budget, fortress.grid, fortress.terrain, fortress.Look

local FAR_RANGE = math.floor(fortress.setting("fortress_sight_range", 48, 8, 96))
local NEAR_RANGE = 5
-- Workers feel their way without looks, so those give way to work.
local SHARE = 0.25

-- These are the seconds between the updates of one look, when it is likely to tell the fortress something.
local NEAR_INTERVAL, FAR_INTERVAL = 0.5, 1
-- A near look waits this long if it is likely to show only what other looks do.
local NEAR_ROUTINE_INTERVAL = 3
-- A far look waits this long after something was built in it, which may have hidden a part of it.
local FAR_OBSTRUCTED_INTERVAL = 5

-- A fortress's far looks are at least this many seconds apart, except those of a member who has moved.
local FAR_SPACING = 0.33
-- After a far look that discovered fewer clear cells than this, those that are not pressing wait. They wait this long
-- for each tile that it covered, since its cost grows with those.
local FEW_CELLS, ROUTINE_SECONDS_PER_TILE = 50, 0.025
-- An observer needs no far look of its own while it is in view of one that was taken within this distance.
local SHARING_DISTANCE = 12
-- A far look from farther than this no longer says what its observer sees, however busy the server is.
local MAX_DRIFT = 16
-- An observer this close to a hole is taken to see into it.
local DIGGING_REACH = 3

---@class Observer
---@field fort Fortress
---@field eye Pos
---@field near Look
---@field far Look
---@field is_player boolean
---@field gone boolean?

---The observers of one fortress, which take turns at far looks.
---@class ObserverGroup
---@field observers Observer[]
---@field visited table<number, boolean> The places that near looks have been taken from, by `place_key`.
---@field next_turn number When the next far look may be taken.
---@field next_routine number When it may be one that is not pressing.

---@type table<any, Observer> By id.
local observers = {}
---@type table<Fortress, ObserverGroup>
local groups = {}

---@param pos Pos
---@return number
local function squared_distance(pos, x, y, z)
	return (pos.x - x) ^ 2 + (pos.y - y) ^ 2 + (pos.z - z) ^ 2
end

---@param look Look
local function invalidate_now(look)
	if look == look.observer.near then
		look:invalidate(NEAR_INTERVAL)
	else
		look:invalidate(FAR_INTERVAL)
	end
end

---Near looks from the same square of two cells by two show much the same.
---@param eye Pos
---@return number
local function place_key(eye)
	return grid.key(bit.arshift(eye.x, 1), eye.y, bit.arshift(eye.z, 1))
end

---Whether some look sees an observer's head and feet.
---@param observer Observer
---@return boolean
local function is_in_view(observer)
	local knowledge, eye = observer.fort.knowledge, observer.eye
	return knowledge:visible(eye.x, eye.y, eye.z) and knowledge:visible(eye.x, eye.y - 1, eye.z)
end

---@param observer Observer
local function update_near(observer)
	groups[observer.fort].visited[place_key(observer.eye)] = true
	local discovered = observer.near:update(NEAR_INTERVAL)
	if discovered > 0 then
		-- The observer has come upon new ground.
		invalidate_now(observer.far)
	end
end

---@param fort Fortress
---@param id any
---@param eye Pos
---@return Observer
local function add_observer(fort, id, eye)
	local observer = { fort = fort, eye = eye, is_player = type(id) == "string" }
	observer.near = Look.new(observer, NEAR_RANGE)
	observer.far = Look.new(observer, FAR_RANGE)
	observers[id] = observer
	groups[fort] = groups[fort] or { observers = {}, visited = {}, next_turn = 0, next_routine = 0 }
	table.insert(groups[fort].observers, observer)
	return observer
end

---Puts an observer's eye in a cell. It looks at once if it would otherwise be out of everyone's sight.
---@param fort Fortress
---@param id any Identifies the observer. A player's is their name.
---@param eye Pos
function sight.watch(fort, id, eye)
	local observer = observers[id]
	local x, y, z = eye.x, eye.y, eye.z
	if observer and squared_distance(observer.eye, x, y, z) == 0 then
		return
	end
	observer = observer or add_observer(fort, id, eye)
	observer.eye = eye
	if observer.is_player or observer.near.has_revealed or not groups[observer.fort].visited[place_key(eye)] then
		observer.near:invalidate(NEAR_INTERVAL)
	else
		observer.near:invalidate(NEAR_ROUTINE_INTERVAL)
	end
	observer.far.stale = true
	if observer.far.eye and squared_distance(observer.far.eye, x, y, z) > MAX_DRIFT ^ 2 then
		observer.far:clear()
	end
	if not is_in_view(observer) then
		budget.call(update_near, observer)
	end
end

---@param id any
function sight.forget(id)
	local observer = observers[id]
	if not observer then
		return
	end
	observers[id] = nil
	observer.gone = true
	observer.near:clear()
	observer.far:clear()
	local group = groups[observer.fort]
	grid.discard(group.observers, observer)
	if #group.observers == 0 then
		groups[observer.fort] = nil
	end
end

---Remembers everything in view from a cell, without leaving an observer there.
---@param fort Fortress
---@param eye Pos
function sight.survey(fort, eye)
	for _, patch in ipairs(fortress.scan(fort.claim, eye, FAR_RANGE)) do
		Look.record(fort, patch)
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

---Whether a cell that has become clear adjoins open space that a fortress does not see.
---@param fort Fortress
---@return boolean
local function is_breach(fort, x, y, z)
	for _, face in ipairs(grid.FACES) do
		local next_x, next_y, next_z = x + face[1], y + face[2], z + face[3]
		if not fort.knowledge:visible(next_x, next_y, next_z) and terrain.node(next_x, next_y, next_z).clear then
			return true
		end
	end
	return false
end

---Has a look see the walls of a hole that has been dug, if the fortress already knows them from its digger.
---@param look Look
---@return boolean is_done Otherwise it takes a scan.
local function show_hole(look, x, y, z)
	local knowledge = look.observer.fort.knowledge
	for _, face in ipairs(grid.FACES) do
		local wall_x, wall_y, wall_z = x + face[1], y + face[2], z + face[3]
		local wall = knowledge:node(wall_x, wall_y, wall_z)
		local is_known = not wall.unknown and wall == terrain.node(wall_x, wall_y, wall_z)
		if not is_known or not look:add_cell(wall_x, wall_y, wall_z) then
			return false
		end
	end
	return true
end

---Invalidates those of one fortress's looks that see a changed cell.
---@param fort Fortress
---@param looks Look[]
---@param change CellChange
local function invalidate_looks(fort, looks, change)
	local x, y, z = change.x, change.y, change.z
	local is_known = fort.knowledge:node(x, y, z) == change.node
	local has_opened = change.node.clear and not change.old.clear
	local has_closed = change.old.clear and not change.node.clear
	if is_known and not has_opened and not has_closed then
		return
	end
	local has_breached = has_opened and is_breach(fort, x, y, z)
	local near_interval = NEAR_ROUTINE_INTERVAL
	if has_breached then
		near_interval = NEAR_INTERVAL
	end
	local closest, closest_distance = looks[1], math.huge
	for _, look in ipairs(looks) do
		local observer = look.observer
		local distance = squared_distance(observer.eye, x, y, z)
		if look == observer.near then
			look:invalidate(near_interval)
		else
			look.stale = true
			if has_closed then
				look:invalidate(FAR_OBSTRUCTED_INTERVAL)
			end
			-- Any near look is to be preferred, since it costs so much less.
			distance = distance + FAR_RANGE ^ 2
		end
		if distance < closest_distance then
			closest, closest_distance = look, distance
		end
	end
	if not is_known or has_breached then
		invalidate_now(closest)
	elseif has_opened and (closest_distance > DIGGING_REACH ^ 2 or not show_hole(closest, x, y, z)) then
		invalidate_now(closest)
	end
end

---@param change CellChange
local function apply_change(change)
	---@type table<Fortress, Look[]>
	local looks_by_fort = {}
	for look, seen in pairs(change.block.looks) do
		if grid.has_cell(seen, change.x, change.y, change.z) then
			local fort = look.observer.fort
			looks_by_fort[fort] = looks_by_fort[fort] or {}
			table.insert(looks_by_fort[fort], look)
		end
	end
	for fort, looks in pairs(looks_by_fort) do
		invalidate_looks(fort, looks, change)
	end
end

terrain.register_on_generated(function(block)
	for look in pairs(block.looks) do
		invalidate_now(look)
	end
end)

---Changes are applied some time after they are found, so that the worker who made one has told its fortress by then.
local function apply_changes()
	for _, change in ipairs(terrain.take_changes()) do
		apply_change(change)
		budget.pause()
	end
end

local function update_near_looks()
	local now, due = budget.now(), {}
	for _, group in pairs(groups) do
		for _, observer in ipairs(group.observers) do
			-- While its own look waits, an observer may lose the one that showed it.
			if now >= observer.near.due or (observer.near.stale and not is_in_view(observer)) then
				table.insert(due, observer)
			end
		end
	end
	for _, observer in ipairs(due) do
		if observer.near.stale and not observer.gone then
			-- A near look must not pause, since `sight.watch` may update the same one in any pause.
			budget.call(update_near, observer)
			budget.pause()
		end
	end
end

---Whether one of some far looks was taken close to an observer, and sees it.
---@param observer Observer
---@param looks Look[]
---@return boolean
local function is_covered(observer, looks)
	local x, y, z = observer.eye.x, observer.eye.y, observer.eye.z
	for _, look in ipairs(looks) do
		if squared_distance(assert(look.eye), x, y, z) <= SHARING_DISTANCE ^ 2 and look:sees(x, y, z) then
			return true
		end
	end
	return false
end

---The far look that should have a fortress's turn: the oldest that is pressing, or else the oldest that is stale.
---@param group ObserverGroup
---@return Look?
local function choose_far_look(group)
	local now, shown = budget.now(), {}
	for _, observer in ipairs(group.observers) do
		if observer.far.eye then
			table.insert(shown, observer.far)
		end
	end
	local pressing, routine
	for _, observer in ipairs(group.observers) do
		local look = observer.far
		if look.stale and now >= look.time + FAR_INTERVAL then
			if not routine or look.time < routine.time then
				routine = look
			end
			local is_older = not pressing or look.time < pressing.time
			if is_older and (now >= look.due or observer.is_player or not is_covered(observer, shown)) then
				pressing = look
			end
		end
	end
	if not pressing and now >= group.next_routine then
		return routine
	end
	return pressing
end

---@param group ObserverGroup
local function take_turn(group)
	group.next_turn = budget.now() + FAR_SPACING
	local look = choose_far_look(group)
	if not look then
		return
	end
	local discovered = look:update(FAR_INTERVAL)
	group.next_routine = budget.now()
	if discovered < FEW_CELLS then
		for _ in pairs(look.patches) do
			group.next_routine = group.next_routine + ROUTINE_SECONDS_PER_TILE
		end
	end
end

---A member who has moved does not wait for a turn.
local function update_members_far_looks()
	for _, player in ipairs(core.get_connected_players()) do
		local observer = observers[player:get_player_name()]
		if observer and observer.far.eye ~= observer.eye and budget.now() >= observer.far.time + FAR_INTERVAL then
			observer.far:update(FAR_INTERVAL)
		end
	end
end

local function update_far_looks()
	update_members_far_looks()
	local due = {}
	for _, group in pairs(groups) do
		if budget.now() >= group.next_turn then
			table.insert(due, group)
		end
	end
	for _, group in ipairs(due) do
		take_turn(group)
		budget.pause()
	end
end

---@param update fun()
local function run_each_step(update)
	local routine = budget.spawn(function()
		while true do
			update()
			budget.sleep(0)
		end
	end)
	routine.phase = "sight"
	routine.share = SHARE
end

run_each_step(function()
	apply_changes()
	update_near_looks()
end)
run_each_step(update_far_looks)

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
