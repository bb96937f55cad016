---Scouting: a worker walks towards a marked area, from one edge of the known ground to the next, and comes home.

local S, P = fortress.S, fortress.P
local grid, zones = fortress.grid, labour.zones

local KIND, LIMIT, DUTY_RANK = "scout", 4, 7
local ACTIVITY = S("Scouting")
local LOOK_INTERVAL = 0.2
-- Ground this many levels above or below the mark counts as the place, since nobody knew its height.
local RELIEF = 16
-- A scout stops no nearer than this to where it has stopped before.
local STOP_SPACING = 6
-- It has arrived when it is this near, since the marked cell may turn out to hold a tree or a pond.
local NEAR = 3
-- Its report covers this far around it, and names this many things.
local REPORT_RADIUS, REPORT_HEIGHT, NAMED_LIMIT = 16, 6, 5
-- It gives up after this many stops in all, or this many in a row that bring it no nearer.
local STOP_LIMIT, FRUITLESS_LIMIT = 128, 12
-- A cell's distance from the scout counts this much against it, beside its distance from the area.
local WALK_WEIGHT = 0.3

---One worker's journey. Only its zone is saved, so after a restart someone sets out again.
---@class Trip
---@field zone Zone
---@field state "walking"|"looking"|"choosing"|"returning"
---@field stops Pos[]
---@field goal Pos? Where it is walking to.
---@field nearest number The least distance from the area at any stop.
---@field fruitless integer

---@type table<Worker, Trip>
local trips = setmetatable({}, { __mode = "k" })

---@param fort Fortress
---@param zone Zone
---@return Worker?
local function find_scout(fort, zone)
	for _, worker in ipairs(labour.live_workers(fort)) do
		if trips[worker] and trips[worker].zone == zone then
			return worker
		end
	end
end

---@param zone Zone
---@return number
local function distance_from(zone, x, y, z)
	local rect = zone.rect
	local dx = math.max(rect.x0 - NEAR - x, 0, x - rect.x1 - NEAR)
	local dz = math.max(rect.z0 - NEAR - z, 0, z - rect.z1 - NEAR)
	local dy = math.max(math.abs(y - zone.y) - RELIEF, 0)
	return math.sqrt(dx * dx + dy * dy + dz * dz)
end

---Whether a cell borders on one that could turn out to be ground to walk on.
---@param fort Fortress
---@return boolean
local function is_frontier(fort, x, y, z)
	for _, side in ipairs(grid.SIDES) do
		local next_x, next_z = x + side[1], z + side[2]
		local node = fort.knowledge:node(next_x, y, next_z)
		-- The next step may lead up or down, so the column is followed to the first cell that differs.
		local rise = node.passable and -1 or 1
		local beyond = fort.knowledge:node(next_x, y + rise, next_z)
		local is_unseen = node.unknown
			or beyond.unknown
			or (beyond.passable and fort.knowledge:node(next_x, y + 2 * rise, next_z).unknown)
		if is_unseen and grid.contains(fort.claim, next_x, y, next_z) then
			return true
		end
	end
	return false
end

---@param trip Trip
---@return boolean
local function is_near_a_stop(trip, x, y, z)
	for _, stop in ipairs(trip.stops) do
		if (stop.x - x) ^ 2 + (stop.y - y) ^ 2 + (stop.z - z) ^ 2 < STOP_SPACING ^ 2 then
			return true
		end
	end
	return false
end

---A cell of the area if there is a way to one, or else the most promising edge of the known ground. It may pause.
---@param worker Worker
---@param trip Trip
---@return Pos?
local function choose_goal(worker, trip)
	local from, zone = worker.record.pos, trip.zone
	local middle_x, middle_z = (zone.rect.x0 + zone.rect.x1) / 2, (zone.rect.z0 + zone.rect.z1) / 2
	local best, least = nil, math.huge
	labour.each_standing_cell(worker.fort, function(x, y, z)
		local distance = distance_from(zone, x, y, z)
		local cost = distance + WALK_WEIGHT * math.sqrt((from.x - x) ^ 2 + (from.y - y) ^ 2 + (from.z - z) ^ 2)
		if distance == 0 then
			-- This is below nought, so it beats any cell outside.
			cost = -1 / (1 + math.abs(x - middle_x) + math.abs(y - zone.y) + math.abs(z - middle_z))
		end
		if
			cost < least
			and (distance == 0 or (is_frontier(worker.fort, x, y, z) and not is_near_a_stop(trip, x, y, z)))
		then
			best, least = vector.new(x, y, z), cost
		end
	end)
	return best
end

---Names the ores, trees and liquids that are known around a place. It may pause.
---@param fort Fortress
---@param pos Pos
---@return string
local function describe_finds(fort, pos)
	local is_met, is_named, titles = {}, {}, {}
	for y = pos.y - REPORT_HEIGHT, pos.y + REPORT_HEIGHT do
		for z = pos.z - REPORT_RADIUS, pos.z + REPORT_RADIUS do
			for x = pos.x - REPORT_RADIUS, pos.x + REPORT_RADIUS do
				is_met[fort.knowledge:node(x, y, z).name] = true
			end
		end
		fortress.budget.pause()
	end
	for name in pairs(is_met) do
		local def, title = core.registered_nodes[name], fortress.nodes.title(name)
		local is_source = def and def.liquidtype == "source"
		local is_of_use = is_source or fortress.ores.is_ore(name) or core.get_item_group(name, "tree") > 0
		if is_of_use and not is_named[title] then
			is_named[title] = fortress.nodes.label(name)
			table.insert(titles, title)
		end
	end
	if #titles == 0 then
		return S("I saw no trees, water or ore there.")
	end
	table.sort(titles)
	for i, title in ipairs(titles) do
		titles[i] = is_named[title]
	end
	return S("Seen there: @1.", table.concat(titles, ", ", 1, math.min(#titles, NAMED_LIMIT)))
end

---Tells how a trip has ended, and unmarks its area.
---@param worker Worker
---@param trip Trip
---@param text string
local function report(worker, trip, text)
	local pos = vector.copy(worker.record.pos)
	local key = tostring(trip.zone.id)
	trip.state = "returning"
	zones.remove(worker.fort, KIND, trip.zone)
	fortress.pages.raise(
		worker.fort,
		{ topic = KIND, key = key, level = "note", from = worker.record.name, text = text, pos = pos }
	)
end

---Decides where a scout who has just looked around goes next. It may pause.
---@param worker Worker
---@param trip Trip
local function go_on(worker, trip)
	local pos = worker.record.pos
	local distance = distance_from(trip.zone, pos.x, pos.y, pos.z)
	table.insert(trip.stops, vector.copy(pos))
	trip.fruitless = distance < trip.nearest and 0 or trip.fruitless + 1
	trip.nearest = math.min(trip.nearest, distance)
	if distance == 0 then
		report(worker, trip, S("I have scouted the place. @1", describe_finds(worker.fort, pos)))
		return
	end
	trip.goal = #trip.stops < STOP_LIMIT and trip.fruitless < FRUITLESS_LIMIT and choose_goal(worker, trip) or nil
	if trip.goal then
		trip.state = "walking"
	else
		report(
			worker,
			trip,
			P(
				"I found no way to walk to the place. The nearest that I got was @1 cell from it.",
				"I found no way to walk to the place. The nearest that I got was @1 cells from it.",
				math.ceil(trip.nearest) + NEAR
			)
		)
	end
end

---@param fort Fortress
---@param zone Zone
---@return string? problem
local function check_rights(fort, zone)
	return fortress.rights.problem(fort, zone.by or fort.owner)
end

---@param fort Fortress
---@param zone Zone
---@return boolean
local function is_marked(fort, zone)
	return table.indexof(zones.of(fort, KIND), zone) > 0
end

---@param worker Worker
---@return Trip?
local function set_out(worker)
	local fort = worker.fort
	for _, zone in ipairs(zones.of(fort, KIND)) do
		if
			not find_scout(fort, zone)
			and labour.is_allowed(worker.record, KIND)
			and labour.has_way_home(fort, worker.record.pos)
			and not check_rights(fort, zone)
		then
			trips[worker] = { zone = zone, state = "looking", stops = {}, nearest = math.huge, fruitless = 0 }
			return trips[worker]
		end
	end
end

labour.register_work_category(KIND, { title = S("Scouting"), nobody = S("Nobody is allowed to scout") })

labour.register_duty(DUTY_RANK, function(worker)
	local trip, fort = trips[worker] or set_out(worker), worker.fort
	if not trip then
		return nil
	elseif
		not is_marked(fort, trip.zone)
		or check_rights(fort, trip.zone)
		or not labour.is_allowed(worker.record, KIND)
	then
		trip.state = "returning"
	elseif trip.state == "choosing" then
		go_on(worker, trip)
	elseif trip.state == "walking" then
		local goal = assert(trip.goal)
		if vector.equals(worker.record.pos, goal) or not worker:walk_distance(goal) then
			trip.state = "looking"
		end
	end
	if trip.state == "walking" then
		return { stand = trip.goal, activity = ACTIVITY, by = trip.zone.by }
	elseif trip.state == "looking" then
		return ACTIVITY
	end
	trips[worker] = nil
	local stand = worker:find_stand(fort.home)
	return stand and { stand = stand, activity = S("Coming home from scouting") }
end, "scout")

labour.register_periodic(LOOK_INTERVAL, function(fort)
	for _, zone in ipairs({ unpack(zones.of(fort, KIND)) }) do
		local worker = find_scout(fort, zone)
		local trip = worker and trips[worker]
		if worker and trip.state == "looking" then
			worker:look_around()
			if trip.state == "looking" then
				trip.state = "choosing"
				labour.reconsider(fort)
			end
		end
	end
end)

zones.register({
	id = KIND,
	title = S("Scout"),
	family = "Gather",
	help = S(
		"Click a place, even on unexplored land. A worker looks for a way to walk there, and reports what it saw."
	),
	single = true,
	noun = S("Place to scout"),
	limit = LIMIT,
	changed = function(fort)
		for _, worker in ipairs(labour.live_workers(fort)) do
			local trip, task = trips[worker], worker:duty_task()
			if trip and task and task.activity == ACTIVITY and not is_marked(fort, trip.zone) then
				worker:interrupt()
			end
		end
	end,
})

fortress.register_overlay(KIND, function(fort, y, rect)
	local entries = {}
	for i, zone in ipairs(zones.within(fort, KIND, y, rect)) do
		local worker = find_scout(fort, zone)
		local news = worker and S("@1 is on the way", worker.record.name) or S("waiting for a free worker")
		local problem = check_rights(fort, zone) or labour.check_allowed(fort, KIND)
		entries[i] = { rect = zone.rect, text = S("To be scouted: @1.", problem or news) }
	end
	return entries
end, function(entry)
	return { text = entry.text, colour = "#5ab4e6" }
end, { title = S("Scouting"), colour = "#5ab4e6" })
