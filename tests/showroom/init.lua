-- Shows one display at a time to two players. The command writes the number of the display that it
-- wants into the world's folder, and reads the list of displays from there.

local here = core.get_modpath("showroom")
local folder = core.get_worldpath() .. "/showroom/"
local stage = dofile(here .. "/stage.lua")
local pages = assert(loadfile(here .. "/pages.lua"))(stage)

local NOON = 0.5
local FOV = 72
-- The server notices changed blocks and new objects only at the end of a step.
local SEND, STAMP, SEND_STAMP, READY = 2, 3, 4, 5
local SILENCED = {
	"registered_globalsteps",
	"registered_on_generateds",
	"registered_on_newplayers",
	"registered_on_joinplayers",
	"registered_on_leaveplayers",
	"registered_on_player_receive_fields",
}

local function read(name)
	local file = io.open(folder .. name)
	if not file then
		return nil
	end
	local text = file:read("*a")
	file:close()
	return text
end

-- Loaded now, so that it can register nodes and entities of its own.
local scene = read("scene.lua")
local displays = scene and assert(loadstring(scene, "scene"))()
assert(not scene or type(displays) == "table", "the scene must return a list of displays")

local markers = {}
local shown, stamp, steps = nil, nil, 0

local function describe(display, index)
	local name = display.name
	assert(
		type(name) == "string" and name:match("^[%w_-]+$"),
		"name display " .. index .. " in letters, digits, _ or -"
	)
	assert(display.build and display.camera, name .. " needs `build` and `camera`")
	assert(display.direction or display.look_at, name .. " needs `direction` or `look_at`")
	display.camera = vector.copy(display.camera)
	display.direction = vector.normalize(display.direction or vector.subtract(display.look_at, display.camera))
	display.time = display.time or NOON
	display.fov = display.fov or FOV
	return { name = name, time = display.time, dresses = display.player ~= nil, cells = display.cells }
end

local function admit(player)
	player:set_physics_override({ gravity = 0, speed = 0 })
	player:set_properties({ is_visible = false, pointable = false, physical = false })
	player:set_nametag_attributes({ text = " ", color = "#00000000" })
	local flags = player:hud_get_flags()
	for flag in pairs(flags) do
		flags[flag] = false
	end
	player:hud_set_flags(flags)
	player:set_pos(vector.zero())
end

local function seat(player, display)
	player:set_pos(display.camera:offset(0, -player:get_properties().eye_height, 0))
	player:set_look_horizontal(core.dir_to_yaw(display.direction))
	player:set_look_vertical(-math.asin(display.direction.y))
	player:set_fov(display.fov)
	if scene then
		player:set_sky()
		player:set_sun()
		player:set_moon()
		player:set_stars()
		player:set_lighting()
		player:override_day_night_ratio()
	end
	-- They drift, so no two pictures of them agree.
	player:set_sky({ clouds = false })
	if display.player then
		display.player(player)
	end
end

local function show(display)
	stage.clear()
	core.set_timeofday(display.time)
	display.build(stage)
	for _, player in ipairs(core.get_connected_players()) do
		seat(player, display)
	end
end

-- A dot in the corner of the stock client's window, whose colour shows that it has drawn a frame.
local function mark(player, colour)
	local texture = "[fill:1x1:#" .. colour
	if markers.id == nil then
		markers.id = player:hud_add({ type = "image", scale = { x = 4, y = 4 }, alignment = { x = 1, y = 1 } })
	end
	if markers.texture ~= texture then
		markers.texture = texture
		player:hud_change(markers.id, "text", texture)
	end
end

local function step()
	local index, clients, colour = (read("wanted") or ""):match("^(%d+) (%d+) (%x+)$")
	if not index or not stage.is_ready() or #core.get_connected_players() < tonumber(clients) then
		return
	end
	local display = displays[tonumber(index)]
	if shown ~= display then
		shown, steps = display, 0
		show(display)
	end
	steps = steps + 1
	if steps == SEND or steps == SEND_STAMP then
		stage.send()
	elseif steps == STAMP then
		stamp = stage.stamp()
	elseif steps == READY then
		local order = { index = index, stamp = stamp, camera = display.camera, direction = display.direction }
		order.fov = display.fov
		core.show_formspec("ours", "showroom", core.write_json(order))
	end
	local stock = core.get_player_by_name("stock")
	if stock and steps >= READY then
		mark(stock, colour)
	end
end

-- The local server's own mod is spared, because it is what stops the server.
local function empty(list)
	for index = #list, 1, -1 do
		if (core.callback_origins[list[index]] or {}).mod ~= "zz_overseer_local" then
			table.remove(list, index)
		end
	end
end

-- Mods may register callbacks until the very end of loading, so this runs last of all.
local function take_over()
	for _, list in ipairs(SILENCED) do
		empty(core[list])
	end
	empty(core.registered_abms)
	empty(core.registered_lbms)
	core.register_on_joinplayer(admit)
	core.register_globalstep(step)
	displays = displays or pages.all()
	local list = {}
	for index, display in ipairs(displays) do
		list[index] = describe(display, index)
	end
	assert(#list > 0, "the scene has no displays")
	core.safe_file_write(folder .. "displays.json", core.write_json(list))
end

core.register_on_mods_loaded(function()
	local callbacks = core.registered_on_mods_loaded
	local final = callbacks[#callbacks]
	callbacks[#callbacks] = function()
		final()
		take_over()
	end
	core.callback_origins[callbacks[#callbacks]] = core.callback_origins[final]
end)
-- So that the one above is never itself the last.
core.register_on_mods_loaded(function() end)
