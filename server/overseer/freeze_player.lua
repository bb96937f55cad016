---Freezes a planner's body. Nothing here is saved, so a disconnect, a restart or a crash unfreezes it too.
local body = {}
overseer.body = body

local FIELDS = { "speed", "jump", "gravity" }
-- Negative zero stops a body as zero does, and can be told from a zero that another mod has set.
local STOPPED = -1 / math.huge
local DRIFT_LIMIT = 0.5
-- A frozen body that is suddenly this far away was moved by another mod, and stays there.
local TELEPORT_DISTANCE = 4
-- This many nodes a second is quicker than climbing down or sinking, and far too slow to hurt.
local SAFE_SPEED = 4
local HALF_WIDTH = 0.29

---@type table<string, {anchor: Pos, physics: table<string, number>}>
local frozen = {}
-- This is true while a client is being told of the freeze.
local is_notifying = false

---Says whether a body stands on a node, swims or holds a ladder, so that freezing it would not break a fall.
---@param player table
---@return boolean
function body.is_supported(player)
	if player:get_attach() then
		return true
	elseif player:get_velocity().y < -SAFE_SPEED then
		return false
	end
	for _, x in ipairs({ -HALF_WIDTH, HALF_WIDTH }) do
		for _, z in ipairs({ -HALF_WIDTH, HALF_WIDTH }) do
			local def = core.registered_nodes[core.get_node(vector.offset(player:get_pos(), x, -0.1, z)).name]
			if not def or def.walkable or def.climbable or def.liquidtype ~= "none" then
				return true
			end
		end
	end
	return false
end

---@param value number
---@return boolean
local function is_stopped(value)
	return value == 0 and 1 / value < 0
end

---Holds a frozen body still. What other mods set meanwhile is noted, and takes effect when it is unfrozen.
---@param player table
function body.hold(player)
	local state = frozen[player:get_player_name()]
	local physics = player:get_physics_override()
	local stop = {}
	for _, field in ipairs(FIELDS) do
		if not is_stopped(physics[field]) then
			state.physics[field] = physics[field]
			stop[field] = STOPPED
		end
	end
	if next(stop) then
		player:set_physics_override(stop)
	end
	local pos = player:get_pos()
	local drift = vector.distance(pos, state.anchor)
	if drift > TELEPORT_DISTANCE or player:get_attach() then
		state.anchor = pos
	elseif drift > DRIFT_LIMIT then
		player:set_pos(state.anchor)
	end
end

---@param player table
function body.freeze(player)
	local name = player:get_player_name()
	local velocity = player:get_velocity()
	frozen[name] = { anchor = player:get_pos(), physics = {} }
	body.hold(player)
	-- Otherwise a position report that is already on its way would trip the engine's check for speed.
	player:set_pos(frozen[name].anchor)
	-- Without gravity or friction, a body that was moving would never stop.
	if vector.length(velocity) > 0 then
		player:add_velocity(vector.multiply(velocity, -1))
	end
	is_notifying = true
	core.notify_authentication_modified(name)
	is_notifying = false
end

---@param player table
function body.unfreeze(player)
	local name = player:get_player_name()
	local physics = player:get_physics_override()
	local restore = {}
	for field, value in pairs(frozen[name].physics) do
		if is_stopped(physics[field]) then
			restore[field] = value
		end
	end
	frozen[name] = nil
	player:set_physics_override(restore)
	core.notify_authentication_modified(name)
end

-- Only the engine is told that a frozen player may not interact. Mods, which read privileges in order to edit them,
-- are told the truth, so the loss is never stored. The handler is changed in place, because registering another
-- would switch off the engine's check for names that differ only by case.
core.register_on_mods_loaded(function()
	local handler = core.get_auth_handler()
	local get_auth = handler.get_auth
	function handler.get_auth(name)
		local auth = get_auth(name)
		-- When the engine asks for itself, no Lua function lies beneath this one.
		if auth and frozen[name] and (is_notifying or not debug.getinfo(2, "l")) then
			auth = table.copy(auth)
			auth.privileges.interact = nil
		end
		return auth
	end
end)
