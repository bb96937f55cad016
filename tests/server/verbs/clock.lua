local t = ...

local budget, clock = fortress.budget, fortress.clock

-- No player is connected here, so the check for one is lifted. A Godot suite tries it with real players.
local function case_alone_in_world(name, body)
	t.case_alone(name, function()
		local ok, problem = pcall(t.replacing, clock, { refusal = function() end }, body)
		clock.reset()
		assert(ok, problem)
	end)
end

local function set_speed(arena, speed)
	t.equal(t.client.ready(arena):ask({ t = "clock", speed = speed }).speed, speed)
end

local function pass(arena, seconds)
	arena:hold(seconds, function() end)
end

t.case("clock: a server tells the time, and refuses another speed", function()
	local client = t.client.ready(t.arena.new())
	local minute = core.get_timeofday() * 1440
	local answer = client:ask({ t = "clock", speed = 0 })
	assert(answer.minute <= minute and minute < answer.minute + 10, "the minute")
	t.equal(("%d %d %s"):format(answer.day, answer.speed, answer.speeds), core.get_day_count() .. " 1 nil")
	t.contains(client:take().reason, "local world")
end)

case_alone_in_world("clock: in a pause nothing moves, tires, starves or bites, and plans are taken", function()
	local arena = t.arena.new()
	arena.accidents_expected = true
	local worker = arena:wake()
	local pit = arena:order("detail", 4, -1, 4, 9, 6)
	arena:wait("the work to begin", function()
		return arena:summary(pit).done > 0
	end)
	t.equal(t.client.ready(arena):ask({ t = "clock", speed = 3 }).speed, 1, "a speed that is not offered")
	local day = core.get_day_count()
	set_speed(arena, 0)
	-- What was under way in the step of the pause is over by the next.
	pass(arena, 0.1)
	local crawler = assert(defence.spawn_crawler(arena.fort, worker.record.pos:offset(0, 0, 1)))
	local function state()
		local hunger = needs.state_of(arena.fort).hunger
		return dump({ arena.fort.workers, hunger, arena:summary(pit).done, core.get_timeofday(), crawler:get_pos().z })
	end
	local before = state()
	local tunnel, reply = arena:dig(-8, -3, 6, -7, 6, true)
	t.contains(reply, "way in")
	worker:hurt(5, "in a blast")
	pass(arena, 1.2)
	t.same_text(state(), before)
	t.equal(core.get_day_count(), day)

	set_speed(arena, 1)
	t.equal(core.settings:get("time_speed"), "72")
	arena:wait("a bite", function()
		return worker.record.health < 20 or arena.fort.workers[2].health < 20
	end)
	crawler:remove()
	arena:wait_for(tunnel, "Done")
end)

labour.register_work("verbs:long", {
	seconds = 60,
	is_done = function(cell)
		return cell.done
	end,
	perform = function() end,
})
labour.register_tool({
	id = "verbs:long",
	title = "Long",
	family = "Build",
	help = "",
	work = "verbs:long",
	cells = function(marked)
		return { marked.min }
	end,
})

case_alone_in_world("clock: work takes a half and a quarter of the time at the faster speeds", function()
	local arena = t.arena.new()
	local workers = { arena:wake(), labour.live_workers(arena.fort)[2] }
	local function is_at_work()
		return (workers[1].task or {}).left or (workers[2].task or {}).left
	end
	for _, speed in ipairs({ 2, 4 }) do
		set_speed(arena, speed)
		t.equal(tonumber(core.settings:get("time_speed")), 72 * speed)
		arena:order("verbs:long", speed, 0, 0, speed, 0)
		local left, began = arena:wait("the work to begin", is_at_work), budget.now()
		arena:wait("it to end", function()
			return (is_at_work() or 0) <= 0
		end)
		local expected = left / labour.SPEED / speed
		assert(math.abs(budget.now() - began - expected) < 0.1, ("%.2f s at %d"):format(budget.now() - began, speed))
		arena:settle()
	end
end)

case_alone_in_world("clock: a field's crop and a furnace keep pace", function()
	local arena = t.arena.new(function(it)
		it:set(4, -1, 4, "farming:soil_wet")
		it:set(4, -1, 5, "default:water_source")
		it:set(4, 0, 4, "farming:wheat_1")
		it:set(6, 0, 4, "farming:wheat_1")
		it:set(3, 0, 3, "default:furnace")
	end)
	core.get_meta(arena:at(3, 0, 3)):get_inventory():set_stack("src", 1, "default:iron_lump 20")
	arena:order("field", 4, 0, 4, 4, 4)
	arena:order("use_workshop", 3, 0, 3, 3, 3)
	arena:wait("the crop and the furnace to be looked at", function()
		return (arena:overlay("field")[1] or { text = "" }).text:find("1 growing")
			and arena:sheets(3, 0, 3)[1].subtitle:find("Cooking")
	end)
	-- The last timer is in no field, and so shows the engine's own time.
	local timers = {}
	for i, pos in ipairs({ arena:at(4, 0, 4), arena:at(3, 0, 3), arena:at(6, 0, 4) }) do
		timers[i] = core.get_node_timer(pos)
		timers[i]:start(1000)
	end
	local drift = clock.now() - budget.now()
	local function check(margin)
		local expected = clock.now() - budget.now() - drift - margin
		for i = 1, 2 do
			local lead = timers[i]:get_elapsed() - timers[3]:get_elapsed()
			assert(math.abs(lead - expected) < 2, ("timer %d leads by %.1f s, not %.1f"):format(i, lead, expected))
		end
	end
	set_speed(arena, 4)
	pass(arena, 1.5)
	check(0)
	set_speed(arena, 0)
	pass(arena, 1)
	check(2)
end)
