---The fortresses' clock. The only player of a local world can stop it or speed it up, and the time of day follows it.
local clock = {}
fortress.clock = clock

local S = fortress.S
local budget = fortress.budget

clock.SPEEDS = { 0, 1, 2, 4 }

local speed = 1
-- The clock read `changed_clock` at the server time `changed_at`, when its speed was last set.
local changed_clock, changed_at = 0, 0
-- This is the setting `time_speed` as it was when the clock last ran at its normal speed.
local normal_time_speed = 0
---@type fun()[]
local listeners = {}

---@return number seconds Those that have passed for the fortresses since the server started.
function clock.now()
	return changed_clock + (budget.now() - changed_at) * speed
end

---@return integer speed It is 0 in a pause, and 1 at the normal speed.
function clock.speed()
	return speed
end

---@return boolean
function clock.is_paused()
	return speed == 0
end

---@param listener fun() It is called after each change of speed.
function clock.register_on_change(listener)
	table.insert(listeners, listener)
end

---@param new_speed integer
local function change_speed(new_speed)
	if new_speed == speed then
		return
	elseif speed == 1 then
		normal_time_speed = tonumber(core.settings:get("time_speed")) or 0
	end
	changed_clock, changed_at, speed = clock.now(), budget.now(), new_speed
	core.settings:set("time_speed", tostring(normal_time_speed * speed))
	budget.set_scale(math.max(speed, 1))
	for _, listener in ipairs(listeners) do
		listener()
	end
end

---Why a player may not set the speed, if they may not.
---@param player_name string
---@return string? problem
function clock.refusal(player_name)
	local players = core.get_connected_players()
	if not core.is_singleplayer() or #players ~= 1 or players[1]:get_player_name() ~= player_name then
		return S("Only the one player of a local world can pause it or speed it up")
	end
	local fort, problem = fortress.members.with_right(player_name, "manager")
	return not fort and problem or nil
end

---@param player_name string
---@param new_speed any
---@return string? problem
function clock.set_speed(player_name, new_speed)
	local problem = clock.refusal(player_name)
	if problem then
		return problem
	elseif table.indexof(clock.SPEEDS, new_speed) < 0 then
		return S("A speed is one of @1", table.concat(clock.SPEEDS, ", "))
	end
	change_speed(new_speed)
end

---Goes back to the normal speed.
function clock.reset()
	change_speed(1)
end

core.register_on_joinplayer(clock.reset)
core.register_on_leaveplayer(clock.reset)
core.register_on_shutdown(clock.reset)
