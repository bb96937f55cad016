---Lets time pass for a fortress's needs. It passes only while a member is online.

-- These are in server seconds. A fortress that has just woken has not counted its chests yet.
local INTERVAL, WARM_UP_SECONDS = 1, 2
-- A round that is late makes up the time, so needs get a small share of it.
local SHARE = 0.25

---@type table<Fortress, number?> The labour time of each one's last round, if a member was online then.
local last_round = {}

---@param fort Fortress
---@param seconds_awake number
---@return number seconds
local function take_played_seconds(fort, seconds_awake)
	local before = last_round[fort]
	local now = fortress.members.any_online(fort) and labour.time() or nil
	last_round[fort] = now
	return before and now and seconds_awake > 0 and now - before or 0
end

labour.register_periodic(INTERVAL, function(fort, seconds_awake)
	local seconds = take_played_seconds(fort, seconds_awake)
	local state = needs.state_of(fort)
	local spared = math.min(seconds, state.grace)
	state.grace = state.grace - spared
	local larder
	if needs.has_hunger() then
		larder = needs.count_larder(fort)
		needs.grow_hunger(fort, larder, seconds - spared)
	end
	if seconds_awake >= WARM_UP_SECONDS then
		needs.keep_warnings(fort, larder)
	end
	if seconds > 0 then
		needs.draw_migrants(fort, seconds)
		needs.save(fort, true)
	end
end, SHARE)
