---Gives each enlisted worker a post or a target, and has it go there. Other workers only hit back.

local S = fortress.S
local budget, clock, grid, zones = fortress.budget, fortress.clock, fortress.grid, labour.zones

-- Orders are given this often, in seconds.
local INTERVAL = 0.5
-- The militia gets a large share of the time, since a late order loses a fight.
local SHARE = 4
-- A civilian hits back for this many seconds after being hurt.
local RETALIATION_SECONDS = 5
-- A creature that outlasts a chase may be one that cannot be hurt, so it is ignored for a while.
local CHASE_SECONDS, IGNORE_SECONDS = 30, 120
-- A guard goes this far beyond its post's ring to meet a creature.
local CHASE_MARGIN = 3
-- A post or a protected area takes in this many levels above and below.
local LEVELS = 2
-- Fighting comes before sleep. Unloading and holding a post come after it.
local FIGHT_RANK, UNLOAD_RANK, HOLD_RANK = 1, 3.5, 4
local DUSK, DAWN = 0.78, 0.22
-- A guard strikes from a cell beside its target, at most one level away.
local FIGHTING_STAND = { outside = true, levels = 1 }

local ACTIVITIES =
	{ station = S("Holding a station"), door = S("Guarding a door"), night = S("Keeping the night watch") }

---@alias Attack {target: Threat, stand: Pos}

---@type table<Worker, Post?>
local posts = setmetatable({}, { __mode = "k" })
---@type table<Worker, Attack?>
local attacks = setmetatable({}, { __mode = "k" })
---@type table<Worker, number> Each worker was last hurt at this time.
local hurt_at = setmetatable({}, { __mode = "k" })
---@type table<table, number> Each creature first became a target at this time.
local targeted_at = setmetatable({}, { __mode = "k" })
---@type table<Fortress, Threat[]>
local threats = {}

---Lists the hostile creatures that were in sight a moment ago.
---@param fort Fortress
---@return Threat[]
function defence.threats(fort)
	return threats[fort] or {}
end

labour.register_on("hurt", function(worker)
	hurt_at[worker] = clock.now()
end)

---@param post Post
---@param pos Pos
---@param margin integer
---@return boolean
local function is_near(post, pos, margin)
	return grid.in_rect(post.zone.rect, pos.x, pos.z, post.ring + margin) and math.abs(pos.y - post.pos.y) <= LEVELS
end

---Lists the watch posts that are to be held now.
---@param fort Fortress
---@return Post[]
local function list_watches(fort)
	local time_of_day = core.get_timeofday()
	local is_night = time_of_day >= DUSK or time_of_day < DAWN
	local watches = {}
	for _, zone in ipairs(zones.of(fort, defence.WATCH)) do
		local post = defence.watch(zone, fort)
		local is_due = post.kind == "door" or is_night
		if is_due and #watches < #fort.workers and labour.is_reachable(fort, post.pos) then
			table.insert(watches, post)
		end
	end
	return watches
end

---@param fort Fortress
---@return Post[]
local function list_stations(fort)
	local stations = {}
	for _, zone in ipairs(zones.of(fort, defence.STATION)) do
		local post = defence.station(zone)
		if #stations < #fort.workers and labour.is_reachable(fort, post.pos) then
			table.insert(stations, post)
		end
	end
	return stations
end

---Each watch post takes one guard, and the stations share out all the rest.
---@param number integer Which guard it is, from 1.
---@param watches Post[]
---@param stations Post[]
---@return Post?
local function choose_post(number, watches, stations)
	if number <= #watches then
		return watches[number]
	elseif #stations > 0 then
		return stations[(number - #watches - 1) % #stations + 1]
	end
end

---@param fort Fortress
---@param pos Pos
---@return boolean
local function is_in_protected_area(fort, pos)
	for _, zone in ipairs(zones.of(fort, defence.PROTECT)) do
		if grid.in_rect(zone.rect, pos.x, pos.z) and math.abs(pos.y - zone.y) <= LEVELS then
			return true
		end
	end
	return false
end

---@param threat Threat
---@return boolean
local function is_ignored(threat)
	local since = targeted_at[threat.object]
	return since ~= nil and (clock.now() - since) % (CHASE_SECONDS + IGNORE_SECONDS) >= CHASE_SECONDS
end

---@param worker Worker
---@param post Post?
---@param threat Threat
---@return boolean
local function should_attack(worker, post, threat)
	if is_ignored(threat) then
		return false
	elseif vector.distance(worker.record.pos, threat.pos) <= defence.REACH then
		return true
	elseif post and is_near(post, threat.pos, CHASE_MARGIN) then
		return true
	end
	return is_in_protected_area(worker.fort, threat.pos)
end

---Chooses the nearest creature that a guard should attack and can get to.
---@param worker Worker
---@param post Post?
---@return Attack?
local function choose_attack(worker, post)
	local best
	local least = math.huge
	for _, threat in ipairs(defence.threats(worker.fort)) do
		local distance = vector.distance(worker.record.pos, threat.pos)
		if distance < least and should_attack(worker, post, threat) then
			local stand = worker:find_stand(threat.pos, FIGHTING_STAND)
			if stand then
				best = { target = threat, stand = stand }
				least = distance
			end
		end
	end
	if best and not targeted_at[best.target.object] then
		targeted_at[best.target.object] = clock.now()
	end
	return best
end

---Interrupts a worker if its orders are new. A new post does not get it out of bed.
---@param worker Worker
---@param post Post?
---@param attack Attack?
local function give_orders(worker, post, attack)
	local old_post, old_attack = posts[worker], attacks[worker]
	local has_new_post = (old_post and old_post.zone) ~= (post and post.zone)
	local has_new_stand = (old_attack and old_attack.stand) ~= (attack and attack.stand)
	posts[worker] = post
	attacks[worker] = attack
	local task = worker:duty_task()
	local is_going_to_sleep = task and task.lie
	if has_new_stand or (has_new_post and not is_going_to_sleep) then
		worker:interrupt()
	end
end

---@param fort Fortress
local function command_guards(fort)
	local guards = {}
	for _, worker in ipairs(labour.live_workers(fort)) do
		if worker.record.enlisted then
			table.insert(guards, worker)
		elseif posts[worker] or attacks[worker] then
			give_orders(worker, nil, nil)
		end
	end
	if #guards == 0 then
		return
	end
	local watches = list_watches(fort)
	local stations = list_stations(fort)
	for number, worker in ipairs(guards) do
		local post = choose_post(number, watches, stations)
		give_orders(worker, post, choose_attack(worker, post))
	end
end

---@param fort Fortress
local function strike_threats(fort)
	-- The fighters are listed first, since a blow runs the game's callbacks, which may kill a worker.
	local fighters = {}
	for _, worker in ipairs(labour.live_workers(fort)) do
		if worker.record.enlisted or (hurt_at[worker] and clock.now() - hurt_at[worker] < RETALIATION_SECONDS) then
			table.insert(fighters, worker)
		end
	end
	for _, worker in ipairs(fighters) do
		for _, threat in ipairs(threats[fort]) do
			defence.strike(worker, threat)
		end
	end
end

---@param fort Fortress
local function update_militia(fort)
	threats[fort] = defence.find_threats(fort)
	command_guards(fort)
	if #threats[fort] > 0 then
		strike_threats(fort)
	end
end

labour.register_periodic(INTERVAL, function(fort)
	budget.call(update_militia, fort)
end, SHARE)

labour.register_duty(FIGHT_RANK, function(worker)
	local attack = attacks[worker]
	-- A guard whose own ground is about to be dug away must be free to step aside.
	if not attack or not worker:walk_distance(worker.record.pos) then
		return nil
	end
	local activity = S("Fighting: @1", attack.target.title)
	if vector.equals(attack.stand, worker.record.pos) then
		return activity
	end
	return { stand = attack.stand, activity = activity }
end, "fight")

-- A guard at a post would keep its materials from those who build.
labour.register_duty(UNLOAD_RANK, function(worker)
	if posts[worker] then
		return { unload = true }
	end
end)

---@param worker Worker
---@param post Post
---@return DutyTask|string|nil
local function hold_post(worker, post)
	local stand = worker:find_free_cell(post.pos, function(pos)
		return is_near(post, pos, 0)
	end)
	if not stand then
		return nil
	elseif vector.equals(stand, worker.record.pos) then
		return ACTIVITIES[post.kind]
	end
	return { stand = stand, activity = S("Going to a post"), by = post.zone.by }
end

labour.register_duty(HOLD_RANK, function(worker)
	local post = posts[worker]
	if post then
		return hold_post(worker, post)
	end
end, "guard")
