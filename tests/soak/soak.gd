extends "../support/fortress_suite.gd"
## Plays and plans round after round over a bad line. Nothing may pile up or go missing.
## The first half is one connection, in which nothing is freed by leaving. The second has many.
## server: restarts
## zone: running
## setting: labour_speed = 3
## setting: enable_damage = false
## setting: defence_crawlers = false
## setting: item_entity_ttl = -1

const Gauges := preload("gauges.gd")
const LossyPath := preload("../support/lossy_path.gd")

const ROUND_SECONDS := 9.0
const ROUNDS_A_CONNECTION := 2
const CONNECTIONS_A_RESTART := 5
const LOSS := 0.03
const DELAY_MSEC := 40
const CENTRE := Vector2(640, 360)
## Nothing in the land is made of it, and it drops itself, so their number must not change.
const BRICK := "default:brick"
const BRICKS := 120
const SITES := 6
const SUPPLY := """
	local chest = core.get_meta(fortress.of('ana').chests[1].pos):get_inventory()
	chest:add_item("main", "default:brick 90")
	player:get_inventory():set_list("main", {"default:brick 30", "default:pick_diamond"})
"""
## Where every brick is, at one moment.
const LEDGER := """
	local fort, found = fortress.of('ana'), {chests = 0, workers = 0, player = 0, dropped = 0}
	local low, high = vector.subtract(fort.home, 24), vector.add(fort.home, 24)
	core.load_area(low, high)
	local function add(place, stacks)
		for _, stack in ipairs(stacks) do
			found[place] = found[place] + (stack:get_name() == arg and stack:get_count() or 0)
		end
	end
	add("player", player:get_inventory():get_list("main"))
	for _, chest in ipairs(fort.chests) do
		add("chests", core.get_meta(chest.pos):get_inventory():get_list("main"))
	end
	for _, record in ipairs(fort.workers) do
		found.workers = found.workers + (record.items[arg] or 0)
	end
	for object in core.objects_in_area(low, high) do
		add("dropped", {ItemStack((object:get_luaentity() or {}).itemstring)})
	end
	found.built = #core.find_nodes_in_area(low, high, arg)
	return found
"""

var rounds := roundi(OS.get_environment("OVERSEER_SOAK_MINUTES").to_float() * 60 / ROUND_SECONDS)
var gauges := {
	"one connection": Gauges.new(Gauges.IN_PLAY),
	"many connections": Gauges.new(Gauges.IN_PLAY),
	"the menu": Gauges.new(Gauges.IN_THE_MENU)
}
var path := LossyPath.new(port, LOSS, DELAY_MSEC)
var counts := {"openings": 0, "reconnects": 0, "restarts": 0, "orders": 0, "built": 0, "placed": 0}
var problems := {}

var _last_built := 0


func test_a_long_visit():
	Engine.max_fps = 60
	port = path.port
	await embark()
	await lua(SUPPLY)
	await close_view()
	var start = Time.get_ticks_msec()
	for number in rounds:
		await play(number)
		await plan(number)
		await roam(number, start + (number + 1) * ROUND_SECONDS * 1000)
		await audit(number)
		var is_late = number >= rounds / 2
		await measure(number, gauges.values()[int(is_late)])
		if is_late and (number + 1) % ROUNDS_A_CONNECTION == 0:
			await reconnect()
		if _failed > 0:
			break
	path.close()
	print("%.1f minutes: %s" % [(Time.get_ticks_msec() - start) / 60000.0, counts])
	print("The line lost %d packets and reordered %d" % [path.lost, path.swapped])


func test_work_was_done():
	check(counts.orders >= rounds / 2, "most orders were taken")
	check(counts.built >= rounds / 2, "workers built and dug")
	check(counts.placed >= rounds / 2, "the player built and dug")
	equal(problems.keys(), [], "problems")


func test_nothing_has_piled_up():
	if _failed > 0:
		return
	for part in gauges:
		for gauge in gauges[part].allowed:
			var medians = gauges[part].thirds(gauge)
			var what = "%s, %s" % [gauge, part]
			print("%s, by thirds: %s" % [what, medians])
			check(medians[2] - medians[1] <= gauges[part].allowed[gauge], what + " has stayed flat")


func put_at(cell):
	await lua("player:set_pos(arg)", {"x": cell.x, "y": cell.y, "z": cell.z})
	var is_there = func():
		var way = session.get_body_position() - Vector3(cell)
		return Vector2(way.x, way.z).length() < 1
	await until("the body is moved", is_there)


## In first person: lays a brick, digs it out again, opens the inventory and says something.
func play(number):
	var cell = at(8, 10)
	await put_at(Vector3(at(8, 8)) + Vector3.DOWN * 0.5)
	await lua("player:set_look_horizontal(0) player:set_look_vertical(math.atan2(1.5, 2))")
	await until(
		"a cell is selected",
		func(): return game.first_person.player.get_pointed().get("above") == cell
	)
	var holds = func(node_name): return (await node_at(cell))[0] == node_name
	InputSimulator.press(KEY_1)
	await settle()
	InputSimulator.click(CENTRE, MOUSE_BUTTON_RIGHT)
	await until("a brick is laid", holds.bind(BRICK))
	InputSimulator.press(KEY_2)
	await lua("player:get_inventory():set_stack('main', 2, 'default:pick_diamond')")
	await until(
		"it is selected", func(): return game.first_person.player.get_pointed().get("under") == cell
	)
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, true)
	await until("it is dug", func(): return session.get_node_name(cell) == "air")
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, false)
	counts.placed += int(await until("the server agrees", holds.bind("air")))
	InputSimulator.press(KEY_I)
	await until("the inventory opens", game.first_person.forms.view.is_open)
	InputSimulator.press(KEY_ESCAPE)
	await until("it closes", func(): return not game.first_person.forms.view.is_open())
	session.send_chat("Round %d" % number)


## Has a wall built at one site or dug at another, and looks about through the next camera.
func plan(number):
	await settle()
	InputSimulator.press(KEY_O)
	counts.openings += int(await until("the view opens", view.is_live))
	var is_wall = number % 2 == 0
	var z = (number / 2 + (0 if is_wall else SITES / 2)) % SITES * 3 - 9
	if is_wall:
		view.select_tool("wall")
		await until("there are bricks", view.select_stock.bind(BRICK))
	await mark("wall" if is_wall else "dig", at(-9, z), at(-7, z))
	replies.clear()
	if view.submit():
		await until("the order is answered", func(): return not replies.is_empty())
		counts.orders += int(replies.any(func(reply): return reply[0]))
	view.discard_draft()
	InputSimulator.press(KEY_C)
	await look_at_cell(at(number % 5 * 8, 0, -1 - number % 3))
	await close_view()


func close_view():
	view.leave()
	await until("the view closes", func(): return not view.is_open())
	var is_free = func(): return session.get_hud_text("dorfcraft:overseer") == ""
	await until("the body is free", is_free)


## Walks about for the rest of the round, in one of eight places that are out of each other's range.
func roam(number, end):
	var place = Vector2(400, 0).rotated(number % 8 * TAU / 8)
	await put_at(at(place.x, place.y, 40))
	game.first_person.cavalier.active = number % 3 == 0
	InputSimulator.hold(KEY_W, true)
	end = maxf(end, Time.get_ticks_msec() + 1000)
	while Time.get_ticks_msec() < end:
		InputSimulator.move(CENTRE, Vector2(5, 0))
		await process_frame
	InputSimulator.hold(KEY_W, false)
	game.first_person.cavalier.active = false


func audit(number):
	var found = await lua(LEDGER, BRICK)
	var total = found.values().reduce(func(sum, count): return sum + int(count), 0)
	equal(total, BRICKS, "bricks after round %d, %s" % [number, found])
	counts.built += absi(found.built - _last_built)
	_last_built = found.built
	for line in session.get_stats().problems:
		problems[line] = true


func measure(number, board):
	var lua_mib = await lua("collectgarbage() return collectgarbage('count') / 1024")
	print("Round %d: %s" % [number + 1, board.read(lua_mib)])


## In turn by way of the menu, which makes the whole game anew, and by Reconnect.
func reconnect():
	var destination = game.destination
	counts.reconnects += 1
	if counts.reconnects % CONNECTIONS_A_RESTART == 0:
		counts.restarts += 1
		signal_server("TERM")
		var is_gone = func(): return session.get_state() == GoannaSession.STATE_DISCONNECTED
		await until("the server goes", is_gone, 60.0)
	elif counts.reconnects % 2 == 0:
		game.leave()
		adopt(await game.replaced)
		replies = record(view.replied, 2)
		await settle()
		print("In the menu: ", gauges["the menu"].read())
	else:
		session.disconnect_from_server()
	game.options.view = "first-person"
	var is_playing = func():
		if session.get_state() == GoannaSession.STATE_DISCONNECTED:
			game.go(destination)
		return session.get_state() == GoannaSession.STATE_PLAYING
	await until("the server lets us in again", is_playing, 120.0)
