-- A test script sends a Lua chunk in the fields of the unnamed form, and gets the result back
-- as the text of a form. That is full control of the server, hence the check.
assert(core.settings:get("bind_address") == "127.0.0.1", "The probe runs only on loopback")

-- For chunks to keep things in between calls.
probe = {}

core.register_on_player_receive_fields(function(player, _, fields)
	if not fields.probe then
		return false
	end
	local chunk, err = loadstring("local player, arg = ... " .. fields.probe, "probe")
	local ok, result = false, err
	if chunk then
		ok, result = pcall(chunk, player, (core.parse_json(fields.argument) or {})[1])
	end
	local answer = core.write_json({ ok = ok, result = result })
	-- Suites compare the modpack's messages in English.
	if answer and core.global_exists("overseer") then
		answer = overseer.json.translate(answer, "en")
	end
	core.show_formspec(player:get_player_name(), "probe:" .. fields.id, answer)
	return true
end)

-- A second, bare server for the overseer channel. It says only what the script tells it to, so
-- it stands for any other implementation of wire version 1, faults included.
local puppet = { heard = {} }
probe.puppet = puppet

function puppet.grant(player, channel_name, hud_name)
	puppet.revoke(player)
	puppet.heard = {}
	puppet.name = channel_name
	puppet.channel = core.mod_channel_join(channel_name)
	puppet.hud = player:hud_add({ type = "text", name = hud_name or "dorfcraft:overseer", text = channel_name })
end

function puppet.revoke(player)
	if puppet.hud then
		player:hud_remove(puppet.hud)
		puppet.hud = nil
	end
end

function puppet.say(text)
	puppet.channel:send_all(text)
end

core.register_on_modchannel_message(function(channel_name, _, text)
	if channel_name == puppet.name then
		table.insert(puppet.heard, text)
	end
end)

-- Suites expect workers to stay where they were left, unless they ask for strolls.
core.register_on_mods_loaded(function()
	if core.global_exists("labour") then
		labour.idling.ENABLED = core.settings:get_bool("labour_idlers_stroll", false)
	end
end)
