---Freezes a planner's body. Nothing here is saved, so a disconnect, a restart or a crash thaws it too.
local body = {}
overseer.body = body

local FIELDS = { "speed", "jump", "gravity" }
local DRIFT_LIMIT = 0.5
-- A frozen body that is suddenly this far away was moved by another mod, and stays there.
local TELEPORT_DISTANCE = 4

---@type table<string, {anchor: Pos, physics: table<string, number>}>
local frozen = {}

---Holds a frozen body still. What other mods set meanwhile is noted, and takes effect on thawing.
---@param player table
function body.hold(player)
	local state, physics, stop = frozen[player:get_player_name()], player:get_physics_override(), {}
	for _, field in ipairs(FIELDS) do
		if physics[field] ~= 0 then
			state.physics[field], stop[field] = physics[field], 0
		end
	end
	if next(stop) then
		player:set_physics_override(stop)
	end
	local drift = vector.distance(player:get_pos(), state.anchor)
	if drift > TELEPORT_DISTANCE or player:get_attach() then
		state.anchor = player:get_pos()
	elseif drift > DRIFT_LIMIT then
		player:set_pos(state.anchor)
	end
end

---@param player table
function body.freeze(player)
	local name, velocity = player:get_player_name(), player:get_velocity()
	frozen[name] = { anchor = player:get_pos(), physics = {} }
	body.hold(player)
	-- Otherwise a position report that is already on its way would trip the engine's check for speed.
	player:set_pos(frozen[name].anchor)
	-- Without gravity or friction, a body that was moving would never stop.
	if vector.length(velocity) > 0 then
		player:add_velocity(vector.multiply(velocity, -1))
	end
	core.notify_authentication_modified(name)
end

---@param player table
function body.thaw(player)
	local name, physics, restore = player:get_player_name(), player:get_physics_override(), {}
	for field, value in pairs(frozen[name].physics) do
		restore[field] = physics[field] == 0 and value or nil
	end
	frozen[name] = nil
	player:set_physics_override(restore)
	core.notify_authentication_modified(name)
end

-- Only the engine is told that a frozen player may not interact. Mods, which read privileges in order to
-- edit them, are told the truth, so the loss is never stored.
local mod_is_asking = false

local get_player_privs = core.get_player_privs
function core.get_player_privs(name)
	mod_is_asking = true
	local ok, privileges = pcall(get_player_privs, name)
	mod_is_asking = false
	return ok and privileges or error(privileges, 2)
end

-- The engine finds its handler in `core.registered_auth_handler`, and mods through `core.get_auth_handler`.
core.register_on_mods_loaded(function()
	local handler = core.get_auth_handler()
	local function get_auth(name)
		local auth = handler.get_auth(name)
		if auth and frozen[name] and not mod_is_asking then
			auth = table.copy(auth)
			auth.privileges.interact = nil
		end
		return auth
	end
	core.registered_auth_handler = setmetatable({ get_auth = get_auth }, { __index = handler })
	function core.get_auth_handler()
		return handler
	end
end)
