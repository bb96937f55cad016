-- What the fortress mod leaves undone to save time must never show.
local t = ...

t.case_alone("caches: callbacks read an account once in a step, and still see a revoked privilege at once", function()
	local arena, handler = t.arena.new(), core.get_auth_handler()
	arena:set_online(false)
	core.set_player_privs(arena.name, { interact = true })
	local reads, get_auth = 0, handler.get_auth
	local function may_interact()
		return select(2, fortress.try(core.check_player_privs, arena.name, "interact"))
	end
	t.replacing(handler, {
		get_auth = function(name)
			reads = reads + 1
			return get_auth(name)
		end,
	}, function()
		assert(may_interact() and may_interact() and fortress.rights.may_work(arena.fort, arena.name))
	end)
	t.equal(reads, 1)
	core.set_player_privs(arena.name, {})
	t.equal(may_interact(), false)
	t.equal(fortress.rights.may_work(arena.fort, arena.name), false)
end)

t.case_alone("caches: a coroutine stops in time when its pauses suddenly come far apart", function()
	local budget, slow_pieces, is_done = fortress.budget, {}, false
	budget.spawn(function()
		for _ = 1, 1000 do
			budget.pause()
		end
		for _ = 1, 60 do
			local stop = core.get_us_time() + 1000
			repeat
			until core.get_us_time() >= stop
			slow_pieces[budget.now()] = (slow_pieces[budget.now()] or 0) + 1
			budget.pause()
		end
		is_done = true
	end)
	t.wait("the coroutine to end", function()
		return is_done
	end)
	for _, milliseconds in pairs(slow_pieces) do
		assert(milliseconds <= 20, ("it ran for %d ms in one step"):format(milliseconds))
	end
end)

t.case_after_restart("caches: a worker who has only walked is not written again", function()
	local arena = t.arena.new()
	local fort, record = arena.fort, arena.fort.workers[1]
	arena:set_online(false)
	-- The name is journaled, while the scenario's own storage may not outlive the kill.
	fort.name = "Walked"
	fort.paused = true
	fortress.save(fort)
	fortress.recovery.begin(record)
	fortress.roster.save(fort, record)
	fortress.store.flush()
	local key, start = ("worker:%d:1"):format(fort.id), record.pos
	record.pos = arena:at(17, 0, -9)
	fortress.roster.save(fort, record)
	fortress.store.flush()
	assert(vector.equals(fortress.store.read(key, table.copy).pos, start), "its record was written")
end)

t.case_after_kill("caches: a worker who has only walked is where it was after a kill", function()
	local found
	for _, fort in ipairs(fortress.all) do
		if fort.name == "Walked" then
			found = fort.workers[1].pos - fort.home
		end
	end
	t.equal(found, vector.new(17, 0, -9))
end)
