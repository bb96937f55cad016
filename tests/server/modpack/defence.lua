local t = ...

local SPAWNING = assert(loadfile(core.get_modpath("defence") .. "/spawning.lua"))

local bites = {}
labour.register_on("hurt", function(worker)
	bites[worker] = (bites[worker] or 0) + 1
end)

-- Another mod's monster, which stands still.
core.register_entity(
	"modpack_scenarios:dummy",
	{ initial_properties = { hp_max = 6, static_save = false }, type = "monster" }
)

local function dummy(arena, x, y, z, fleshy)
	core.load_area(arena:at(x, 0, z))
	core.forceload_block(arena:at(x, 0, z), true, -1)
	local object = core.add_entity(arena:at(x, y, z), "modpack_scenarios:dummy")
	object:set_armor_groups({ fleshy = fleshy })
	return object
end

local function pair(arena)
	arena:plan_view(0, 0, 0, 0, "w.w")
end

local function is_within(pos, arena, x0, z0, x1, z1)
	return vector.in_area(pos, arena:at(x0, -1, z0), arena:at(x1, 1, z1))
end

local function enlist(arena, number)
	local reply = t.client.ready(arena):request({ t = "enlist", id = "w" .. number, enlisted = true })
	t.contains(reply.reason, "has joined the militia")
end

t.case("workers leave a forbidden area, walk round it and do no work in it", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w.........w")
	end)
	arena:wake()
	arena:order("forbid", 6, 0, -8, 14, 8)
	t.equal(arena:overlay("zones")[1].rect.x1, arena.home.x + 14)
	arena:wait("the second worker to leave", function()
		return not is_within(arena.fort.workers[2].pos, arena, 6, -8, 14, 8)
	end)
	local steps, inside = arena:record_steps(), arena:order("detail", 6, -1, 0, 6, 0)
	arena:wait_for(arena:wall(20, 0, -2, 20, 2), "Done")
	assert(#steps > 20, "nobody walked")
	for _, pos in ipairs(steps) do
		assert(not is_within(pos, arena, 6, -8, 14, 8), "a worker walked through")
	end
	t.equal(arena:wait_for(inside, "Blocked").reason, "This place is forbidden")
	t.equal(select(2, arena:order("undefend", 9, 0, 0, 9, 0)), "Forbidden area removed")
	arena:wait_for(inside, "Done")
end)

t.case("forbidding the camp itself moves everyone out, and work goes on", function()
	local arena = t.arena.new()
	arena:wake()
	arena:order("forbid", -10, 0, -10, 10, 10)
	arena:wait_for(arena:order("detail", 20, -1, 0, 22, 0), "Done")
	arena:settle()
	for _, entry in ipairs(labour.workers(arena.fort)) do
		assert(not is_within(entry.pos, arena, -10, -10, 10, 10), entry.name .. " is still inside")
		assert(t.plain(entry.activity) ~= "Cut off from home", entry.name .. " is cut off")
	end
end)

t.case("the enlisted hold a station instead of working, and kill what comes", function()
	local arena = t.arena.new(pair)
	local guard = arena:wake()
	arena.accidents_expected = true
	arena:order("station", 15, 0, 0, 15, 0)
	t.equal(arena:overlay("stations")[1].ring, 3)
	t.equal(select(2, arena:order("enlist", -1, 0, -1, 1, 1)), "Enlisted: Brok")
	arena:await_activity(guard, "Holding a station")
	arena:wait_for(arena:order("detail", -5, -1, 0, -9, 0), "Done", function()
		t.equal(guard.record.pos, arena:at(15, 0, 0), "the guard's place")
	end)

	local crawler = defence.spawn_crawler(arena.fort, arena:at(20, 0, 0))
	arena:wait("the kill", function()
		return not crawler:is_valid()
	end)
	t.equal(arena:placed("miasma:carcass"), 1)
	t.equal(bites[labour.live_workers(arena.fort)[2]], nil, "the civilian's wounds")
	arena:await_activity(guard, "Holding a station")

	t.equal(select(2, arena:order("dismiss", 10, 0, -5, 20, 5)), "Dismissed: Brok")
	arena:await_activity(guard, "Idle")
end)

t.case("the militia turns out for a protected area, and for nothing outside one", function()
	local arena = t.arena.new(function(arena)
		pair(arena)
		-- A pit, which the creature cannot leave but can be struck in.
		arena:set(20, -1, 0, "air")
	end)
	local guard = arena:wake()
	enlist(arena, 1)
	local crawler = defence.spawn_crawler(arena.fort, arena:at(20, -1, 0))
	crawler:set_properties({ stepheight = 0 })
	arena.accidents_expected = true
	arena:await_entry("Intruder")
	arena:hold(1.5, function()
		t.equal(guard:activity(), "Idle")
	end)
	arena:order("protect", 15, 0, -5, 25, 5)
	t.equal(#arena:overlay("areas"), 1)
	arena:await_activity(guard, "Fighting: Crawler")
	arena:wait("the kill", function()
		return not crawler:is_valid()
	end)
	t.equal(arena.fort.workers[2].pos, arena:at(2, 0, 0), "the civilian's place")
end)

t.case_alone("a watch post at a door is always held, and another only by night", function()
	local arena = t.arena.new(function(arena)
		pair(arena)
		arena:hang_door(10, 0, 0)
	end)
	local first = arena:wake()
	local second, hour = labour.live_workers(arena.fort)[2], core.get_timeofday()
	arena:order("watch", 10, 0, 1, 10, 1)
	arena:order("watch", -15, 0, 0, -15, 0)
	local posts = arena:overlay("watch")
	t.equal(posts[1].kind .. " " .. posts[2].kind, "door night")
	enlist(arena, 1)
	enlist(arena, 2)
	arena:await_activity(first, "Guarding a door")
	t.equal(second:activity(), "Idle")
	local get_timeofday = core.get_timeofday
	function core.get_timeofday()
		return 0.9
	end
	local ok, problem = pcall(arena.await_activity, arena, second, "Keeping the night watch")
	core.get_timeofday = get_timeofday
	assert(ok, problem)
	t.equal(second.record.pos, arena:at(-15, 0, 0))
	assert(hour > 0.25 and hour < 0.75, "it was not day")
	arena:await_activity(second, "Idle")
end)

t.case("a crawler finds its way to the camp and bites, and its victim hits back", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
		arena:fill(10, 0, -2, 10, 1, 2, "default:stone")
	end)
	fortress.sight.survey(arena.fort, arena:at(13, 1, 0))
	local worker = arena:wake()
	arena.accidents_expected = true
	local crawler = defence.spawn_crawler(arena.fort, arena:at(12, 0, 0))
	arena:wait("a bite", function()
		return worker.record.health < 20
	end)
	arena:wait("the crawler's death", function()
		return not crawler:is_valid()
	end)
	-- Healing is twenty times too quick here, so the bites are counted instead.
	assert(bites[worker] * 2 < 20, "one crawler would kill a healthy worker")
end)

t.case("a crawler cannot bite through a door, and is fought on a slab", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 1, 1, "     ###\nw.......#\n     ###")
		arena:fill(5, 2, -1, 8, 2, 1, "default:stone")
		arena:hang_door(5, 0, 1)
		arena:set(-10, 0, 0, "stairs:slab_stone")
	end)
	local guard = arena:wake()
	enlist(arena, 1)
	arena:order("lock", 5, 0, 0, 5, 0)
	arena:order("watch", 4, 0, 0, 4, 0)
	arena:await_activity(guard, "Guarding a door")
	local crawler = defence.spawn_crawler(arena.fort, arena:at(7, 0, 0))
	arena:wait("it to press on the door", function()
		return defence.cell_of(crawler) == arena:at(5, 0, 0)
	end)
	arena:hold(2, function()
		t.equal(bites[guard], nil, "bites")
	end)
	crawler:remove()

	arena.accidents_expected = true
	arena:order("protect", -12, 0, -2, -8, 2)
	crawler = dummy(arena, -10, 0.35, 0, 100)
	arena:wait("the kill", function()
		return not crawler:is_valid()
	end)
end)

t.case("a guard puts its materials back, and gives up on what it cannot hurt", function()
	local arena = t.arena.new(pair)
	local guard = arena:wake()
	arena:chest():set_list("main", {})
	guard.record.items["default:stonebrick"] = 3
	enlist(arena, 1)
	arena:order("station", 15, 0, 0, 15, 0)
	arena:wait_for(arena:wall(-9, 0, 0, -9, 2), "Done")

	local ghost = dummy(arena, 17, -0.15, 0, 0)
	arena:await_activity(guard, "Fighting: dummy")
	arena:await_activity(guard, "Holding a station")
	assert(ghost:is_valid(), "it was hurt after all")
	ghost:remove()
end)

t.case("crawlers come only where damage is on, and where the host has not said otherwise", function()
	local function would_come(settings)
		local started = false
		local stand_ins = { core = { settings = {} }, labour = {} }
		function stand_ins.core.settings.get_bool(_, name, default)
			return settings[name] == nil and default or settings[name] == true
		end
		function stand_ins.labour.register_periodic()
			started = true
		end
		setfenv(SPAWNING, setmetatable(stand_ins, { __index = _G }))()
		return started
	end
	t.equal(would_come({}), true)
	t.equal(would_come({ enable_damage = false, defence_crawlers = true }), false)
	t.equal(would_come({ defence_crawlers = false }), false)
end)
