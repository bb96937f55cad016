local t = ...

-- Enough of a player to be frozen. The account and the privilege checks are the engine's own.
local function new_player(name)
	local player = { physics = { speed = 2, jump = 1, gravity = 0.5 }, pos = vector.new(0, 5, 0) }
	core.get_auth_handler().create_auth(name, "")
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

local function engine_allows_interaction(name)
	return core.registered_auth_handler.get_auth(name).privileges.interact == true
end

t.case_alone("freezing hides interact from the engine alone, so editing privileges cannot lose it", function()
	local player = new_player("fay")
	overseer.body.freeze(player)
	t.equal(engine_allows_interaction("fay"), false)
	t.equal(core.check_player_privs("fay", "interact"), true)
	core.change_player_privs("fay", { fly = true })
	overseer.body.thaw(player)
	t.equal(engine_allows_interaction("fay"), true)
	t.equal(core.check_player_privs("fay", "interact", "fly"), true)

	overseer.body.freeze(player)
	core.change_player_privs("fay", { interact = false })
	overseer.body.thaw(player)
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
	overseer.body.thaw(player)
	t.equal(("%g %g %g"):format(player.physics.speed, player.physics.jump, player.physics.gravity), "2 3 0.5")
end)
