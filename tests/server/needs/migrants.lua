local t = ...

local BREAD, hall = "farming:bread", t.arena.hall

local function await_answer(arena, text)
	arena:wait("the answer " .. text, function()
		local ok, reason = labour.recruit(arena.name)
		assert(not ok or t.plain(reason):find(text, 1, true), reason)
		return t.plain(reason):find(text, 1, true)
	end)
end

t.case("a migrant comes for a free bed in a furnished room and spare food, while a member is online", function()
	local arena = t.arena.camp(1, { BREAD .. " 99" }, hall(2))
	arena:mark_hall()
	arena:await_row("needs", "Migrants | In 0.5 days | 1 on the way")
	arena:await_rounds(2)
	t.equal(needs.journey_left(arena.fort), needs.DAY / 2)
	local start = labour.time()
	arena:set_online(true)
	t.equal(arena:await_page("A migrant has come to live here: Jorun.").level, "note")
	assert(labour.time() - start >= needs.DAY / 2, "it came early")
	arena:await_rounds(1)
	t.equal(#labour.live_workers(arena.fort), 2)
	t.equal(needs.journey_left(arena.fort), needs.DAY / 2)
	t.contains(arena:table("needs"), "Migrants | Waiting for | 1 more bed in a furnished bedroom")
end)

t.case("a better room draws more migrants at once, as far as the food and the host's limit go", function()
	local arena = t.arena.camp(6, { BREAD .. " 20" }, function(arena)
		hall(11)(arena)
		for x, name in ipairs({ "goldblock", "goldblock", "bookshelf", "bookshelf", "meselamp", "meselamp" }) do
			arena:set(x - 3, 1, 6, "default:" .. name)
		end
	end)
	arena:mark_hall()
	arena:await_row("needs", "Waiting for | food for 3 days (there is enough for 2.8)")
	arena:chest():add_item("main", BREAD .. " 4")
	arena:await_row("needs", "2 on the way")
	arena:chest():add_item("main", BREAD .. " 300")
	arena:await_row("needs", "3 on the way")
	t.equal(labour.recruit(arena.name), true)
	needs.state_of(arena.fort).welcome = needs.DAY / 2 - 1
	arena:set_online(true)
	arena:await_page("Migrants have come to live here: Ketil, Liv.")
	t.equal(#arena.fort.workers, 9)
	t.contains(arena:table("needs"), "Migrants | No more")
	t.equal(select(2, labour.recruit(arena.name)), "A fortress may have 9 workers on this server")
	t.equal(labour.add_worker(arena.fort), nil)
end)

t.case("Recruit says what is missing, and needs nothing once nobody is left", function()
	local arena = t.arena.camp(1, { BREAD .. " 3" }, hall(2))
	await_answer(
		arena,
		"To take in a recruit, the fortress needs 2 more beds in furnished bedrooms, "
			.. "and food for 3 days (there is enough for 1.5)"
	)
	arena:mark_hall()
	await_answer(arena, "the fortress needs food for 3 days")
	arena:order("lock", 0, 0, 2, 0, 2)
	await_answer(arena, "2 more beds")
	arena:order("unlock", 0, 0, 2, 0, 2)
	await_answer(arena, "the fortress needs food for 3 days")
	arena:chest():add_item("main", BREAD .. " 3")
	await_answer(arena, "Jorun has joined")
	t.contains(t.command(arena.name, "/recruit"), "needs 1 more bed in a furnished bedroom, and food")

	local empty = t.arena.camp(1, {})
	fortress.roster.remove(empty.fort, empty.fort.workers[1])
	t.equal(labour.recruit(empty.name), true)
	t.equal(labour.recruit(empty.name), false)
end)
