local t = ...

local function answer(arena, kind, entry)
	return t.client.ready(arena):request({ t = kind, id = entry.id }).reason
end

t.case("the director proposes beds for a bedroom, which are built once confirmed", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w.w")
	end)
	arena:wake()
	arena:order("room:bedroom", 5, 0, 0, 9, 4)
	local entry = arena:await_entry("2 workers have no bed")
	t.equal(
		("%s %s %s %d"):format(entry.state, entry.author, entry.by, entry.total),
		"Proposed Director " .. arena.name .. " 4"
	)
	assert(entry.confirm and entry.can_act and entry.can_cancel, dump(entry))
	t.contains(entry.reason, "Brok, manager")
	t.equal(arena:mark(5, 0, 0).state, "proposed")
	t.equal(arena:mark(5, 0, 0).places[2], arena:at(5, 0, 1))
	t.equal(arena:mark(5, 0, 0).nodes[2].name, "beds:bed_top")
	arena:settle()
	t.equal(arena:placed("beds:bed_bottom"), 0, "beds built unasked")

	t.equal(answer(arena, "act", entry), "Proposal confirmed")
	t.equal(arena:mark(5, 0, 0).state, "accepted")
	t.equal(arena:entry("Bed").author, "Director")
	arena:settle()
	t.equal(arena:real(5, 0, 0) .. " " .. arena:real(7, 0, 1), "beds:bed_bottom beds:bed_top")
	arena:hold(1.5, function()
		t.equal(arena:entry("no bed"), nil)
	end)
end)

t.case("a dropped proposal is not made again until the need changes", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
	end)
	arena:wake().record.vigour = 0.1
	local entry = arena:await_entry("One worker has no bed")
	t.equal(answer(arena, "cancel", entry), "Proposal rejected")
	t.contains(answer(arena, "act", entry), "no such")
	arena:hold(2.5, function()
		t.equal(arena:entry("no bed"), nil)
	end)
	labour.recruit(arena.name)
	arena:await_entry("2 workers have no bed")
	arena.fort.workers[1].vigour = 1
	arena:await_no_entry("no bed")
end)

t.case("the director proposes a wall against a flood, and a place for refuse", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -3, 22, 3, 3, "default:stone")
		arena:plan_view(0, 0, 1, 0, "w..................")
		arena:set(20, 0, 0, "default:water_source")
	end)
	arena.accidents_expected = true
	arena:wake()
	-- Someone who stays to watch the water rise.
	fortress.sight.watch(arena.fort, arena, arena:at(5, 1, 0))
	labour.adjust(arena.name, arena:order("detail", 19, 0, 0, 19, 0):id(), { anyway = true })
	local entry = arena:wait("the flood's edge to be proposed", function()
		-- Water does not run in land that is unloaded.
		fortress.loader.hold(arena:at(16, 0, 0), 5)
		local mark = arena:mark(12, 0, 0)
		return mark and mark.state == "proposed" and arena:entry("Seal the breach")
	end)
	t.contains(entry.reason, "Flowing Water has broken in")
	t.equal(answer(arena, "act", entry), "Proposal confirmed")
	arena:wait("the wall", function()
		return arena:section(11, 12, 0, 1, 0) == ".? .?" and arena:real(12, 0, 0) == "default:cobble"
	end)
	arena:await_no_entry("Seal the breach")
	fortress.sight.forget(arena)

	assert(miasma.leave(arena.fort, arena:at(-3, 0, 0), "miasma:carcass"))
	arena:wait_for(arena:order("detail", -6, -1, 0, -6, 0), "Done")
	t.equal(answer(arena, "act", arena:await_entry("Refuse area")), "Proposal confirmed")
	arena:wait("the burial", function()
		return arena:placed("miasma:heap") == 1
	end)
end)

t.case("another mod proposes through the same checks", function()
	local arena = t.arena.new()
	local fort = arena.fort
	local a, b = vector.offset(fort.home, 8, -1, 0), vector.offset(fort.home, 9, -1, 1)
	local pond =
		{ topic = "pond", author = "The gardener", title = "A pond", orders = { { tool = "detail", a = a, b = b } } }
	assert(labour.propose(fort, pond))
	t.equal(select(2, labour.propose(fort, pond)), "That has been proposed already")
	local far = { tool = "dig", a = a:offset(900, 0, 0), b = a:offset(900, 0, 0) }
	t.contains(
		select(2, labour.propose(fort, { author = "A mod", title = "Far", orders = { far } })),
		"outside your claim"
	)

	arena:wait_for(arena:order("detail", 8, -1, 0, 9, 1), "Done")
	t.equal(answer(arena, "act", arena:entry("A pond")), "There is nothing to dig there")
	assert(arena:entry("A pond"), "a refused proposal has gone")
	labour.withdraw(fort, "pond")
	t.equal(arena:entry("A pond"), nil)
end)

t.case("long proposals and pages cannot crowd plans out of the list", function()
	local arena = t.arena.new()
	local long, plan = ("🛏"):rep(80), arena:dig(20, -9, 0, 20, 0)
	for i = 1, 64 do
		local order = { tool = "room:bedroom", a = arena:at(i, 0, 0), b = arena:at(i, 0, 0), name = long }
		assert(labour.propose(arena.fort, { author = "A mod", title = "Room", reason = long, orders = { order } }))
		fortress.pages.raise(arena.fort, { topic = "test", key = "k" .. i, level = "note", from = "A", text = long })
	end
	local client = t.client.ready(arena)
	t.equal(#client:news(), 64, "pages that followed the hello")
	local entries = client:ask({ t = "plans" }).plans
	assert(#entries < 129, "everything fitted")
	t.equal(
		("%s %s %s"):format(entries[1].kind, entries[#entries - 1].state, entries[#entries].id),
		"page Proposed " .. plan:id()
	)
end)
