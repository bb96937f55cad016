local t = ...

local function alone(arena)
	arena:plan_view(0, 0, 0, 0, "w")
end

local function act(arena, entry)
	return t.client.ready(arena):request({ t = "act", id = entry.id })
end

t.case("found lava raises a page that is pushed, seen, counted, acted on and cleared", function()
	local arena = t.arena.new(function(arena)
		alone(arena)
		arena:fill(4, 0, -3, 12, 3, 3, "default:stone")
		arena:set(6, 0, 0, "default:lava_source")
		arena:set(6, 0, 2, "default:lava_source")
	end)
	local client, manager = t.client.ready(arena), arena:admit("manager")
	t.equal(client.hello.pages, nil)
	arena:dig(4, 0, 0, 5, 0)
	local entry = arena:await_entry("Lava found")
	local message = client:news()[1]
	local page = message.page
	t.equal(("%s %s %s %s"):format(message.what, page.level, page.state, page.from), "raised danger new Brok, miner")
	t.equal(vector.copy(page.pos), arena:at(6, 0, 0))
	t.equal(client:ask({ t = "plans" }).plans[1].id, "page:" .. page.id)

	client:ask({ t = "seen", id = entry.id })
	t.equal(client:news()[1].page.state, "seen")
	t.equal(t.client.ready(manager).hello.pages[1].state, "new", "the page's state for another member")

	arena:dig(4, 0, 2, 5, 2)
	arena:wait("the repeat", function()
		return arena:entry("Lava found").total == 2
	end)
	t.equal(client:news()[1].page.count, 2)
	t.equal(act(arena, entry).reason, "Forbidden area marked")
	t.equal(#arena:overlay("zones"), 1)

	local function quench(z)
		arena:set(6, 0, z, "default:obsidian")
		fortress.sight.discover(arena.fort, arena.home.x + 6, arena.home.y, arena.home.z + z)
	end
	quench(2)
	arena:wait("the page to point at what is left", function()
		return arena:entry("Lava found").pos == arena:at(6, 0, 0)
	end)
	quench(0)
	arena:await_no_entry("Lava found")
	local last = table.remove(client:news())
	t.equal(last.what .. " " .. last.page.id, "done " .. page.id)
end)

t.case("a stranded worker is paged, and Act digs a way to it", function()
	local arena = t.arena.new(function(arena)
		arena:side_view(0, 0, 0, 0, "w\n        .\n        .\n        .\n        w")
	end)
	arena:wake()
	local entry = arena:await_entry("Dagna is cut off")
	t.equal(entry.act_title, "Rescue")
	t.contains(act(arena, entry).reason, "Excavation planned")
	arena:await_no_entry("cut off")
	arena:assert_nobody_stranded()
end)

t.case("a hurt worker is paged, with each wound counted, and Act sends it to bed until it is well", function()
	local arena = t.arena.new(function(arena)
		alone(arena)
		arena:lay_bed(5, 0)
	end)
	local worker = arena:wake()
	arena.accidents_expected = true
	for _ = 1, 3 do
		worker.body.object:punch(nil, 1, { full_punch_interval = 1, damage_groups = { fleshy = 2 } })
	end
	local entry = arena:entry("Brok has been hurt in an attack")
	t.equal(entry.level .. entry.total, "urgent3")
	t.contains(act(arena, entry).reason, "next free bed")
	arena:await_activity(worker, "Sleeping")
	local time, health = worker.clock, worker.record.health
	arena:wait("some sleep", function()
		return worker.clock > time + 10
	end)
	assert(worker.record.health - health > 0.1 * (worker.clock - time), "it healed no faster than awake")
	arena:await_no_entry("hurt")
	t.equal(worker.record.health, 20)
end)

t.case("an intruder is paged when it is seen, each one counted, and cleared when they have gone", function()
	local arena = t.arena.new(function(arena)
		alone(arena)
		arena:fill(20, -1, 0, 21, -1, 0, "air")
	end)
	arena:wake()
	local crawlers = {}
	for i = 1, 2 do
		crawlers[i] = defence.spawn_crawler(arena.fort, arena:at(19 + i, -1, 0))
		crawlers[i]:set_properties({ stepheight = 0 })
		arena:wait("intruder " .. i, function()
			return (arena:entry("Intruder sighted: Crawler") or {}).total == i
		end)
	end
	t.contains(act(arena, arena:entry("Intruder")).reason, "Enlist")

	local id = arena:entry("Intruder").id
	for _, kind in ipairs({ "hidden", "monster" }) do
		crawlers[1]:get_luaentity().type, crawlers[2]:get_luaentity().type = kind, kind
		arena:hold(1.2, function()
			t.equal(arena:entry("Intruder").id .. arena:entry("Intruder").total, id .. 2, "the page of the same two")
		end)
	end
	arena.accidents_expected, arena.fort.workers[1].enlisted = true, true
	t.equal(act(arena, arena:entry("Intruder")).reason, "Station marked")
	arena:await_no_entry("Intruder")
	assert(not crawlers[1]:is_valid() and not crawlers[2]:is_valid(), "the page went before the intruders")
	t.equal(arena:entry("An intruder is dead or out of sight: Crawler").level, "note")
end)

t.case("missing materials are paged, a dropped page stays away, and it returns with the next shortage", function()
	local arena = t.arena.new(alone)
	local plan = arena:wall(5, 0, 0, 5, 3, "default:brick")
	local entry = arena:await_entry("Wall: Waiting for 4 Brick Block")
	t.equal(t.client.ready(arena):request({ t = "cancel", id = entry.id }).reason, "Alert cleared")
	arena:hold(1.5, function()
		t.equal(fortress.pages.list(arena.fort)[1], nil)
	end)
	arena:chest():add_item("main", "default:brick 4")
	arena:wait_for(plan, "Done")
	plan = arena:wall(7, 0, 0, 7, 0, "default:brick")
	t.equal(act(arena, arena:await_entry("Wall: Waiting for 1 Brick Block")).reason, "Plan paused")
	arena:await_no_entry("Wall: Waiting")
	t.equal(arena:summary(plan).state, "Paused")
end)

t.case("a fortress holds 64 pages, and a flood of notes does not push out a danger", function()
	local arena = t.arena.new()
	for i = 0, 99 do
		local level = i == 0 and "danger" or "note"
		fortress.pages.raise(
			arena.fort,
			{ topic = "test", key = "k" .. i, level = level, from = "A mod", text = "n" .. i }
		)
	end
	local pages = t.client.ready(arena).hello.pages
	t.equal(("%d %s %s"):format(#pages, pages[1].text, pages[2].text), "64 n0 n99")
	assert(pages[2].id > pages[64].id and pages[64].id > pages[1].id, "ids do not sort as text")
	local notice = { topic = "state", key = "k", level = "urgent", from = "A mod", text = "lasting" }
	fortress.pages.keep(arena.fort, "state", { k = notice })
	t.equal(fortress.pages.list(arena.fort)[2].text, "lasting")
end)
