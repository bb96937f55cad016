---Raises and clears the pages about workers, intruders and the stock.

local S = fortress.S
local budget, pages, roster = fortress.budget, fortress.pages, fortress.roster

-- All these times are in server seconds.
local INTERVAL = 0.5
-- Ground is often divided for a moment while it is being worked, so a worker is not reported at once.
local STRANDED_SECONDS = 3
-- A fortress that has just woken keeps its saved pages until it has had this long to find out how things stand.
local WARM_UP_SECONDS = STRANDED_SECONDS + 2 * INTERVAL
-- A creature that is out of sight for less than this is still the same intruder.
local INTRUDER_MEMORY_SECONDS = 6
-- Its page follows it once it is this many cells from there.
local INTRUDER_DRIFT = 4

---@type table<Worker, number> Each worker last had a way home at this time.
local had_way_home_at = setmetatable({}, { __mode = "k" })
---Each creature was last in sight at this time.
---@type table<Fortress, table<table, {title: string, time: number, threat: Threat}>>
local intruders = {}

labour.register_on("hurt", function(worker, cause)
	local record = worker.record
	local notice = { key = roster.id(record), from = officers.holder(worker.fort, "doctor"), pos = record.pos }
	if worker.gone then
		notice.topic = "death"
		notice.level = "danger"
		notice.text = S("@1 has died @2.", record.name, cause)
	else
		notice.topic = "hurt"
		notice.level = "urgent"
		notice.text = S("@1 has been hurt @2.", record.name, cause)
	end
	pages.raise(worker.fort, notice)
end)

---@param fort Fortress
local function clear_healed(fort)
	local is_wounded = {}
	for _, record in ipairs(fort.workers) do
		if record.health < roster.FULL_HEALTH then
			is_wounded[roster.id(record)] = true
		end
	end
	pages.clear(fort, "hurt", function(page)
		return not is_wounded[page.key]
	end)
end

---Notes which workers have a way home, and returns a notice for each who has long had none.
---@param fort Fortress
---@return table<string, Notice>
local function track_stranded(fort)
	local now = budget.now()
	local notices = {}
	for _, worker in ipairs(labour.live_workers(fort)) do
		local record = worker.record
		if not had_way_home_at[worker] or labour.has_way_home(fort, record.pos) then
			had_way_home_at[worker] = now
		elseif now - had_way_home_at[worker] >= STRANDED_SECONDS then
			local key = roster.id(record)
			notices[key] = {
				topic = "stranded",
				key = key,
				level = "danger",
				from = officers.holder(fort, "manager"),
				text = S("@1 is cut off from home.", record.name),
				pos = record.pos,
			}
		end
	end
	return notices
end

---@param fort Fortress
local function report_intruders(fort)
	local now = budget.now()
	intruders[fort] = intruders[fort] or {}
	local sightings = intruders[fort]
	for _, threat in ipairs(defence.threats(fort)) do
		local key = fortress.plain_text(threat.title)
		if not sightings[threat.object] then
			pages.raise(fort, {
				topic = "intruder",
				key = key,
				level = "danger",
				from = officers.holder(fort, "captain"),
				text = S("Intruder sighted: @1.", threat.title),
				pos = threat.pos,
			})
		end
		sightings[threat.object] = { title = key, time = now, threat = threat }
	end
	local last_seen, ended = {}, {}
	for object, sighting in pairs(sightings) do
		if now - sighting.time < INTRUDER_MEMORY_SECONDS then
			last_seen[sighting.title] = sighting.threat.pos
		else
			sightings[object], ended[sighting.title] = nil, sighting
		end
	end
	pages.clear(fort, "intruder", function(page)
		local pos = last_seen[page.key]
		if pos and vector.distance(pos, assert(page.pos)) > INTRUDER_DRIFT then
			pages.move(fort, page, pos)
		end
		return not pos
	end)
	-- The danger may be over before anyone has read of it, so a note takes its place.
	for key, sighting in pairs(ended) do
		if not last_seen[key] then
			pages.raise(fort, {
				topic = "intruder_gone",
				key = key,
				level = "note",
				from = officers.holder(fort, "captain"),
				text = S("An intruder is dead or out of sight: @1.", sighting.threat.title),
				pos = sighting.threat.pos,
			})
		end
	end
end

---@param fort Fortress
local function report_shortages(fort)
	local notices = {}
	for _, shortage in ipairs(labour.list_shortages(fort)) do
		notices[shortage.id] = {
			topic = "shortage",
			key = shortage.id,
			level = "note",
			from = officers.holder(fort, "manager"),
			text = ("%s: %s."):format(shortage.title or S("A plan"), shortage.reason),
			pos = shortage.pos,
		}
	end
	pages.keep(fort, "shortage", notices)
end

---@param fort Fortress
local function report_chests(fort)
	local notices = {}
	for _, chest in ipairs(fort.chests) do
		if chest.problem then
			local key = core.pos_to_string(chest.pos)
			notices[key] = {
				topic = "chest",
				key = key,
				level = "urgent",
				from = officers.holder(fort, "manager"),
				text = S("The stock chest that @1 added at @2 @3.", chest.by, key, chest.problem),
				pos = chest.pos,
			}
		end
	end
	pages.keep(fort, "chest", notices)
end

labour.register_periodic(INTERVAL, function(fort, seconds_awake)
	report_intruders(fort)
	local stranded = track_stranded(fort)
	if seconds_awake >= WARM_UP_SECONDS then
		pages.keep(fort, "stranded", stranded)
		clear_healed(fort)
		report_shortages(fort)
		report_chests(fort)
	end
end, 1, true)
