---Keeps the node timers of crops and furnaces in step with the fortresses' clock.

local budget, clock = fortress.budget, fortress.clock

-- Timers are moved once they are this many seconds out.
local TOLERANCE = 1
-- A pause sets them back by this many seconds more, so that none runs out between two moves.
local PAUSE_MARGIN = 2

---@type (fun(fort: Fortress): Pos[])[]
local lists = {}
-- Timers have been moved on by this many seconds in all.
local moved = 0

---@param list fun(fort: Fortress): Pos[] The nodes whose timers are to follow the clock.
function fortress.register_timed_nodes(list)
	assert(type(list) == "function", "timed nodes are listed by a function")
	table.insert(lists, list)
end

---@param positions Pos[]
---@param seconds number
local function move_timers(positions, seconds)
	for _, pos in ipairs(positions) do
		local timer = core.get_node_timer(pos)
		if timer:is_started() then
			timer:set(timer:get_timeout(), timer:get_elapsed() + seconds)
		end
	end
end

budget.every(0, function()
	local seconds = clock.now() - budget.now() - (clock.is_paused() and PAUSE_MARGIN or 0) - moved
	if math.abs(seconds) < TOLERANCE then
		return
	end
	moved = moved + seconds
	for _, fort in ipairs(fortress.all) do
		for _, list in ipairs(lists) do
			move_timers(list(fort), seconds)
		end
	end
end)
