-- Generates the land around one spot, stops the world, and times each join. The start of a
-- player's name says what else is wanted: a crowd, or the copies of the land.

local here = core.get_modpath("bench")
local crowd = dofile(here .. "/crowd.lua")
local copies = dofile(here .. "/copies.lua")

-- What a client can see at a range of 120 nodes, looking north. The server stalls at a missing block.
local BEHIND, AHEAD = vector.new(-144, -112, -32), vector.new(144, 144, 160)
local SILENCED =
	{ "globalsteps", "on_generateds", "on_newplayers", "on_joinplayers", "on_leaveplayers", "on_player_receive_fields" }

local spot
local knocked = {}

local function say(...)
	core.log("action", table.concat({ "bench:", ... }, " "))
end

local function nothing() end

local function find_spot()
	for x = 0, 4000, 16 do
		local y = core.get_spawn_level(x, 0)
		if y then
			return vector.new(x, y + 1, 0)
		end
	end
	error("there is no dry land to stand on")
end

local function report_join(player)
	local name = player:get_player_name()
	say(name, (core.get_us_time() - knocked[name]) / 1000)
end

local function on_prejoin(name)
	core.clear_objects({ mode = "quick" })
	knocked[name] = core.get_us_time()
end

local function place(player)
	player:set_pos(player:get_player_name():match("^scale") and copies.viewpoint or spot:offset(0, 0.5, 0))
end

local function on_join(player)
	report_join(player)
	player:set_physics_override({ gravity = 0 })
end

local function on_fields(player, _, fields)
	if fields.crowd then
		crowd.gather(spot)
	elseif fields.copy then
		copies.send(player, tonumber(fields.copy))
	end
end

-- From here on only this mod acts, so every client is sent the same world.
local function take_over()
	for _, kind in ipairs(SILENCED) do
		local callbacks = core["registered_" .. kind]
		for index, callback in ipairs(callbacks) do
			-- The local server's own mod is what stops the server.
			if core.callback_origins[callback].mod ~= "zz_overseer_local" then
				core.callback_origins[nothing] = core.callback_origins[callback]
				callbacks[index] = nothing
			end
		end
	end
	core.register_on_prejoinplayer(on_prejoin)
	core.register_on_newplayer(place)
	core.register_on_joinplayer(on_join)
	core.register_on_player_receive_fields(on_fields)
	-- A client may fall for a frame before it hears that there is no gravity.
	core.swap_node(spot, { name = "mapgen_stone" })
	core.swap_node(spot:offset(0, 1, 0), { name = "air" })
	core.swap_node(spot:offset(0, 2, 0), { name = "air" })
	copies.make(spot)
	say("ready")
end

core.register_on_mods_loaded(function()
	for index in ipairs(core.registered_lbms) do
		core.registered_lbms[index] = nil
	end
end)

core.after(0, function()
	spot = find_spot()
	core.emerge_area(spot + BEHIND, spot + AHEAD, function(_, _, remaining)
		if remaining == 0 then
			core.after(0, take_over)
		end
	end)
end)
