local t = ...

-- Enough of a player to be frozen. The account and the privilege checks are the engine's own.
local function new_player(name)
	local player = { physics = { speed = 2, jump = 1, gravity = 0.5 }, pos = vector.new(0, 5, 0) }
	if not core.player_exists(name) then
		core.get_auth_handler().create_auth(name, "")
	end
	function player.get_player_name()
		return name
	end
	function player.get_pos()
		return player.pos
	end
	function player.set_pos(_, pos)
		player.pos = pos
	end
	function player.get_physics_override()
		return table.copy(player.physics)
	end
	function player.set_physics_override(_, fields)
		for field, value in pairs(fields) do
			player.physics[field] = value
		end
	end
	player.get_velocity = vector.zero
	function player.get_attach() end
	return player
end

-- Like the engine, it asks with no Lua function beneath the handler's.
local function engine_allows_interaction(name)
	return coroutine.wrap(core.get_auth_handler().get_auth)(name).privileges.interact == true
end

t.case_alone("freezing hides interact from the engine alone, so editing privileges cannot lose it", function()
	local player = new_player("fay")
	overseer.body.freeze(player)
	t.equal(engine_allows_interaction("fay"), false)
	t.equal(core.check_player_privs("fay", "interact"), true)
	t.equal(core.get_auth_handler().get_auth("fay").privileges.interact, true)
	core.change_player_privs("fay", { fly = true })
	overseer.body.unfreeze(player)
	t.equal(engine_allows_interaction("fay"), true)
	t.equal(core.check_player_privs("fay", "interact", "fly"), true)

	overseer.body.freeze(player)
	core.change_player_privs("fay", { interact = false })
	overseer.body.unfreeze(player)
	t.equal(engine_allows_interaction("fay"), false, "a revoked privilege")
end)

t.case_alone("freezing holds the body and keeps other mods' physics", function()
	local player = new_player("gil")
	overseer.body.freeze(player)
	player.physics.jump, player.pos = 3, vector.new(1, 5, 0)
	overseer.body.hold(player)
	t.equal(player.physics.speed + player.physics.jump + player.physics.gravity, 0)
	t.equal(player.pos, vector.new(0, 5, 0))

	player.pos = vector.new(100, 5, 0)
	overseer.body.hold(player)
	t.equal(player.pos, vector.new(100, 5, 0), "a teleported body")
	overseer.body.unfreeze(player)
	t.equal(("%g %g %g"):format(player.physics.speed, player.physics.jump, player.physics.gravity), "2 3 0.5")
end)

t.case_alone("without mod channels, /overseer says why and offers the form, which plans", function()
	local arena, shown, said = t.arena.new(), {}, nil
	local player, get_player = new_player(arena.name), core.get_player_by_name
	player.pos = arena:at(0, -0.5, 0)
	function player.get_hp()
		return 20
	end
	local function press(field)
		t.contains(shown.text, ";" .. field .. ";")
		for _, callback in ipairs(core.registered_on_player_receive_fields) do
			if core.callback_origins[callback].mod == "overseer" and callback(player, shown.form, { [field] = "" }) then
				return
			end
		end
	end
	local function await_form()
		t.wait("the form", function()
			return shown.form == "overseer:plan" and shown.text ~= ""
		end)
	end
	core.settings:set_bool("enable_mod_channels", false)
	t.replacing(core, {
		get_player_by_name = function(name)
			return name == arena.name and player or get_player(name)
		end,
		show_formspec = function(_, form, text)
			shown = { form = form, text = text }
		end,
		chat_send_player = function(_, text)
			said = text
		end,
	}, function()
		core.registered_chatcommands.overseer.func(arena.name, "")
		core.settings:set_bool("enable_mod_channels", true)
		t.equal(shown.form, "overseer:notice:no_channels")
		t.contains(said, "enable_mod_channels = true")
		press("form")
		await_form()
		t.equal(player.physics.speed, 0)
		for _, field in ipairs({ "down", "family_2", "cell_141", "cell_142", "submit" }) do
			press(field)
		end
		t.wait("the reply", function()
			return t.plain(shown.text):find("Excavation planned: 2 cells")
		end)
		overseer.grant.close(player)
		t.equal(player.physics.speed, 2)

		core.registered_chatcommands.overseer.func(arena.name, "form")
		await_form()
		overseer.grant.close(player)
	end)
end)

t.case_alone("the view opens for a player who hovers, but not for one who is silent in mid-fall", function()
	local arena = t.arena.new()
	local player, get_player, velocity = new_player(arena.name), core.get_player_by_name, vector.new(0, -20, 0)
	player.pos = arena:at(0, 10, 0)
	function player.get_hp()
		return 20
	end
	function player.get_velocity()
		return velocity
	end
	t.replacing(core, {
		get_player_by_name = function(name)
			return name == arena.name and player or get_player(name)
		end,
	}, function()
		t.command(arena.name, "/overseer form")
		arena:hold(2, function()
			t.equal(player.physics.gravity, 0.5)
		end)
		velocity = vector.zero()
		t.wait("the view", function()
			return player.physics.gravity == 0
		end)
		overseer.grant.close(player)
	end)
end)
