---Gives each enlisted worker a post or a quarry, and has it go there. Other workers only hit back.

local budget, grid, zones = fortress.budget, fortress.grid, labour.zones

-- In server seconds.
local INTERVAL, GRUDGE_SECONDS = 0.5, 5
-- A creature that outlasts a hunt may be one that cannot be hurt, so it is left alone for a while.
local HUNT_SECONDS, RESPITE_SECONDS = 30, 120
-- A guard goes this far beyond its post's ring, and any distance for a protected area, to meet a creature.
local SALLY, LEVELS = 3, 2
-- Fighting comes before sleep, and holding a post after it.
local FIGHT_RANK, HOLD_RANK, SHARE = 1, 4, 4
local DUSK, DAWN = 0.78, 0.22
-- Against the awkwardness of a stand, which does not matter to a guard.
local NEARNESS = 100
local STAND_PLACES = 200

local ACTIVITIES = { station = "Holding a station", door = "Guarding a door", night = "Keeping the night watch" }

---@alias Hunt {quarry: Threat, stand: Place}

---@type table<Worker, {post: Post?, hunt: Hunt?}>
local orders = setmetatable({}, { __mode = "k" })
---@type table<Worker, number> When each was last hurt.
local grudges = setmetatable({}, { __mode = "k" })
---@type table<table, number> When each creature was first made a quarry.
local hunted = setmetatable({}, { __mode = "k" })
---@type table<Board, Threat[]>
local threats = {}

---The hostile creatures that were in sight a moment ago.
---@param board Board
---@return Threat[]
function defence.threats(board)
	return threats[board] or {}
end

labour.register_on("hurt", function(worker)
	grudges[worker] = budget.now()
end)

---@param post Post
---@param pos Pos
---@param margin integer
---@return boolean
local function is_near(post, pos, margin)
	return grid.in_rect(post.zone.rect, pos.x, pos.z, post.ring + margin) and math.abs(pos.y - post.pos.y) <= LEVELS
end

---The posts that are to be held now: watch posts by one guard each, and stations by all the rest.
---@param board Board
---@return Post[] watches
---@return Post[] stations
local function list_posts(board)
	local fort, hour, watches, stations = board.fort, core.get_timeofday(), {}, {}
	local function is_reached(post)
		return labour.reach.best(assert(board.field), post.pos, true, function(place)
			return board.manned[place.region] and 0 or nil
		end)
	end
	for _, zone in ipairs(zones.of(fort, defence.WATCH)) do
		local post = defence.watch(zone, fort)
		local is_due = post.kind == "door" or hour >= DUSK or hour < DAWN
		watches[#watches + 1] = is_due and #watches < #fort.workers and is_reached(post) and post or nil
	end
	for _, zone in ipairs(zones.of(fort, defence.STATION)) do
		local post = defence.station(zone)
		stations[#stations + 1] = #stations < #fort.workers and is_reached(post) and post or nil
	end
	return watches, stations
end

---@param fort Fortress
---@param pos Pos
---@return boolean
local function is_protected(fort, pos)
	for _, zone in ipairs(zones.of(fort, defence.PROTECT)) do
		if grid.in_rect(zone.rect, pos.x, pos.z) and math.abs(pos.y - zone.y) <= LEVELS then
			return true
		end
	end
	return false
end

---Where a guard would stand to strike a creature.
---@param board Board
---@param here Place
---@param threat Threat
---@return Place?
local function stand_against(board, here, threat)
	return (
		labour.reach.best(assert(board.field), threat.pos, false, function(place)
			local is_level = place.region == here.region and math.abs(place.y - threat.pos.y) <= 1
			return is_level and not labour.safety.is_doomed(board, place) and labour.route.estimate(here, place) / 4
				or nil
		end)
	)
end

---The nearest creature that is a guard's business, and that it can get to.
---@param worker Worker
---@param post Post?
---@return Hunt?
local function choose_hunt(worker, post)
	local board, at, best, least = worker.board, worker.record.pos, nil, math.huge
	local here = board.field:at(at)
	for _, threat in ipairs(here and defence.threats(board) or {}) do
		local distance = vector.distance(at, threat.pos)
		local is_wanted = distance <= defence.REACH or (post and is_near(post, threat.pos, SALLY))
		local spent = (budget.now() - (hunted[threat.object] or budget.now())) % (HUNT_SECONDS + RESPITE_SECONDS)
		if distance < least and spent < HUNT_SECONDS and (is_wanted or is_protected(board.fort, threat.pos)) then
			local stand = stand_against(board, assert(here), threat)
			if stand then
				best, least = { quarry = threat, stand = stand }, distance
			end
		end
	end
	if best then
		hunted[best.quarry.object] = hunted[best.quarry.object] or budget.now()
	end
	return best
end

---Stops what a worker is doing if it has other orders now. A post does not get it out of bed.
---@param worker Worker
---@param post Post?
---@param hunt Hunt?
local function command(worker, post, hunt)
	local old = orders[worker] or {}
	local is_posted = (old.post and old.post.zone) ~= (post and post.zone)
	local is_sent = (old.hunt and old.hunt.stand) ~= (hunt and hunt.stand)
	orders[worker] = (post or hunt) and { post = post, hunt = hunt } or nil
	if is_sent or (is_posted and not (worker.errand and worker.errand.couch)) then
		worker.board:release(worker)
		worker.restless = true
	end
end

---@param board Board
local function muster(board)
	local guards, watches, stations = 0, {}, {}
	threats[board] = defence.find_threats(board.fort)
	for _, worker in ipairs({ unpack(board.workers) }) do
		local is_guard = worker.record.enlisted
		if is_guard then
			if guards == 0 then
				watches, stations = list_posts(board)
			end
			guards = guards + 1
			local post = watches[guards] or stations[(guards - #watches - 1) % math.max(1, #stations) + 1]
			command(worker, post, choose_hunt(worker, post))
		elseif orders[worker] then
			command(worker, nil, nil)
		end
		local fights = is_guard or budget.now() - (grudges[worker] or -math.huge) < GRUDGE_SECONDS
		for _, threat in ipairs(fights and not worker.gone and threats[board] or {}) do
			defence.strike(worker, threat)
		end
	end
end

labour.each_awake(INTERVAL, function(board)
	budget.call(muster, board)
end).share = SHARE

labour.register_duty(FIGHT_RANK, function(worker, here)
	local hunt = orders[worker] and orders[worker].hunt
	-- The ground may have changed since the muster. The next one then finds another stand.
	if not hunt or hunt.stand.region ~= here.region or labour.safety.is_doomed(worker.board, here) then
		return nil
	end
	local activity = "Fighting: " .. hunt.quarry.title
	return hunt.stand == here and activity or { kind = "move", stand = hunt.stand, activity = activity }
end)

labour.register_duty(HOLD_RANK, function(worker, here)
	local post = orders[worker] and orders[worker].post
	local unloading = post and labour.supply.unload(worker, here)
	if not post or unloading then
		return unloading
	end
	local may_stay = labour.may_stay(worker)
	local function is_fit(place)
		return is_near(post, place, 0) and may_stay(place)
	end
	local centre = labour.reach.best(assert(worker.board.field), post.pos, true, function(place)
		return place.region == here.region and vector.distance(place, post.pos) * NEARNESS or nil
	end)
	local path = centre and labour.route.to_nearest(centre, STAND_PLACES, is_fit)
	local stand = path and path[#path]
	return stand == here and ACTIVITIES[post.kind]
		or stand and { kind = "move", stand = stand, activity = "Going to a post", by = post.zone.by }
end)
