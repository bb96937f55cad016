extends "support/fortress_suite.gd"
## A default embark makes what it needs, from orders that are given through the view alone. The
## server is asked only to hurry the game's own clocks, and how hungry the workers are.
## `cargo xtask script --seed N --timeout 600` plays it on other land.
## setting: labour_speed = 100
## setting: dedicated_server_step = 0.02
## setting: fortress_cpu_share = 0.75
## setting: fortress_step_budget = 15
## setting: defence_crawlers = false

const PATIENCE := 150.0
const DAY_SECONDS := 1200
const IRON_LEVEL := -134
const FLIGHT := 48

## Plants and furnaces keep the server's time, so they are hurried as the workers are.
const HURRY := """
	for _, name in ipairs({"default:furnace", "default:furnace_active"}) do
		local on_timer = core.registered_nodes[name].on_timer
		local function hurried(pos, elapsed) return on_timer(pos, elapsed * 100) end
		core.override_item(name, {on_timer = hurried})
	end
	local water_soil
	for _, abm in ipairs(core.registered_abms) do
		water_soil = abm.label == "Farming soil" and abm.action or water_soil
	end
	local function grow()
		local home = fortress.of("ana").home
		local min, max = vector.offset(home, -24, -6, -24), vector.offset(home, 24, 6, 24)
		for _, pos in ipairs(core.find_nodes_in_area(min, max, "group:field")) do
			water_soil(pos:copy(), core.get_node(pos))
			local plant = pos:offset(0, 1, 0)
			local on_timer = core.registered_nodes[core.get_node(plant).name].on_timer
			if on_timer then on_timer(plant) end
		end
		for _, pos in ipairs(core.find_nodes_in_area(min, max, "group:sapling")) do
			if math.random(4) == 1 then default.grow_sapling(pos) end
		end
		core.after(2.3, grow)
	end
	grow()
	probe.slowest = 1
	labour.register_on("live", function(worker)
		probe.slowest = math.min(probe.slowest, needs.stage_of(worker.fort, worker.record).pace)
	end)
"""

var confirmed = {}


func awaits_consent(entry):
	var is_wanted = entry.proposed or entry.act_title == "Rescue" or "fall in" in entry.reason
	return entry.can_act and is_wanted


## Confirms proposals, orders rescues and digs through gravel, as a player would.
func confirm_proposals():
	for entry in view.get_plans():
		if awaits_consent(entry) and not entry.id in confirmed and not view.is_waiting():
			confirmed[entry.id] = true
			view.act_on_plan(entry.id)


func play_until(what, condition):
	var step = func():
		confirm_proposals()
		await create_timer(0.1).timeout
		return await condition.call()
	var started = Time.get_ticks_msec()
	var has_passed = await until(what, step, PATIENCE)
	print("%s: %.0f s" % [what, (Time.get_ticks_msec() - started) / 1000.0])
	if not has_passed:
		for entry in view.get_plans():
			printerr(entry.title, " ", entry.state, " ", entry.reason, " ", entry.get("cell"))
		printerr(view.get_table_rows(view.watched_table))
	return has_passed


func send(what, act):
	await until("the last request is answered", func(): return not view.is_waiting())
	return await agreed(what, act)


func order(action, item, count):
	await send(item, view.act_on_table_row.bind("stocks", action, item, str(count)))


func submit(tool, first, second):
	await until("the last request is answered", func(): return not view.is_waiting())
	mark(tool, first, second)
	return await agreed(tool, view.submit)


func has_made_everything():
	var rows = view.get_table_rows("standing_orders")
	return rows and not rows.any(func(row): return row.cells[0].begins_with("Make"))


func await_made(what):
	await until(what + " is listed", func(): return not has_made_everything())
	return await play_until(what, has_made_everything)


## The corner of the 7 by 7 patch near home that has the most soil in sight, apart from others. It
## is null until enough of the land has been seen.
func find_meadow(others, least_soil):
	var best = null
	var most = least_soil
	for z in range(-22, 16, 2):
		for x in range(-22, 16, 2):
			var soil = 0
			for cell in 49:
				var facts = view.inspect(home.x + x + cell % 7, home.z + z + cell / 7)
				soil += int("dirt_with" in facts.get("floor", ""))
			var is_apart = func(other):
				return maxi(absi(at(x, z).x - other.x), absi(at(x, z).z - other.z)) > 7
			if soil > most and maxi(absi(x + 3), absi(z + 3)) > 11 and others.all(is_apart):
				best = at(x, z)
				most = soil
	return best


func test_logs_cobble_and_wheat():
	await start_game("ana", ["--view", "overseer", "--embark"])
	replies = record(view.replied, 2)
	await until("the view opens", view.is_live, 90.0)
	var cell = await lua("return fortress.of('ana').home")
	home = Vector3i(cell.x, cell.y, cell.z)
	await lua(HURRY)
	await look_at_cell(home)
	view.watched_table = "standing_orders"
	var meadows = []
	for tool in ["field", "field", "wood", "wood"]:
		var find = find_meadow.bind(meadows, 20 if tool == "field" else 0)
		await until("a meadow is seen", func(): return find.call() != null)
		meadows.append(find.call())
		await submit(tool, meadows[-1], meadows[-1] + Vector3i(6, 0, 6))
	# The first supplies are kept, so that all of this is made from the land.
	await order("keep", "default:wood", 198)
	await order("keep", "default:cobble", 198)
	await order("make", "doors:door_wood", 4)
	await order("make", "default:stonebrick", 16)
	await order("make", "beds:bed_bottom", 1)
	await order("make", "farming:bread", 4)
	await order("keep", "farming:bread", 40)
	await await_made("doors, a bed, stone brick and bread")


func has_ended(id):
	var is_it = func(plan): return plan.id == id and plan.state in ["Done", "Blocked"]
	return view.get_plans().any(is_it) and not open_plans().any(awaits_consent)


func test_ore_to_steel_picks():
	await order("keep", "default:pick_stone", 4)
	await order("keep", "default:cobble", 0)
	await order("make", "default:pick_steel", 2)
	var is_advice = func(entry):
		return "Iron Lump, and need 6. It begins at level -128" in entry.reason
	await play_until("the way to iron is told", func(): return view.get_plans().any(is_advice))
	var level = home.y
	while level > IRON_LEVEL:
		var bottom = maxi(IRON_LEVEL, level - FLIGHT)
		var reaches = func():
			view.step_level(bottom - 1 - view.get_level())
			return view.get_level() == bottom - 1
		await play_until("the claim reaches %d" % bottom, reaches)
		await submit(
			"stairwell",
			Vector3i(home.x + 5, level, home.z - 1),
			Vector3i(home.x + 7, bottom, home.z + 1)
		)
		var id = view.get_last_plan_id()
		await play_until("the stairs reach %d" % bottom, has_ended.bind(id))
		# One that meets a cave may be left with a cell that nobody can safely dig.
		if open_plans().any(func(plan): return plan.id == id):
			await send("the cancel", view.cancel_plan.bind(id))
		level = bottom
	await submit(
		"dig", Vector3i(home.x - 20, level, home.z + 3), Vector3i(home.x + 30, level, home.z + 3)
	)
	await await_made("steel picks")


func test_ten_days_on_standing_orders():
	await order("keep", "default:pick_stone", 2)
	var has_bread = func():
		var is_met = func(row): return row.item == "farming:bread" and row.cells[1] == "In stock"
		return view.get_table_rows("standing_orders").any(is_met)
	await play_until("the bread is in stock", has_bread)
	var start = await lua("probe.slowest = 1 return labour.time()")
	await play_until("ten days", lua.bind("return labour.time() > arg", start + 10 * DAY_SECONDS))
	equal(await lua("return probe.slowest"), 1.0, "the slowest pace that hunger has given anyone")
