extends "support/pixel_suite.gd"
## How a real fortress's mine reads, measured in pixels: light, ore, ways, doors and far ground.
## display: required
## setting: time_speed = 0
## setting: defence_crawlers = false

const DEPTH := 6
const HALL := Vector2i(-2, -1)
const WALL := Vector2i(-6, -5)
const ROCK := Vector2i(-6, -8)
const ORES := {
	"a wall": Vector2i(-9, 1),
	"the top of a wall": Vector2i(-9, -1),
	"the floor": Vector2i(-5, -2),
	"the ceiling": Vector2i(-5, 1),
}

var home: Vector3i
var noon


func pixels_at(picture, cell, reach = 10):
	return patch(picture, home.x + cell.x, home.z + cell.y, reach)


func luminance_at(picture, cell):
	var linear = pixels_at(picture, cell).map(func(colour): return colour.srgb_to_linear())
	return mean(linear).get_luminance()


## The ratio that accessibility guidelines use.
func contrast(picture, lighter, darker):
	return (luminance_at(picture, lighter) + 0.05) / (luminance_at(picture, darker) + 0.05)


func count_at(picture, cell, test):
	return pixels_at(picture, cell, 15).filter(test).size()


func picture_at_level(height):
	view.jump_to(home + Vector3i.UP * height)
	await until("the level is live", func(): return view.is_live() and not view.is_building())
	# Pictures of nodes take a frame of their own.
	for _frame in 3:
		await photograph()
	return await photograph()


func click_cell(cell):
	InputSimulator.click(view.get_cell_position(home.x + cell.x, home.z + cell.y))
	InputSimulator.move(Vector2.ZERO)
	await until("the level is live", func(): return view.is_live() and not view.is_building())
	return view.get_level() - home.y


func test_floor_wall_and_unexplored_rock_are_three_values():
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	await start_game("ana", ["--view", "overseer", "--embark"])
	await until("the view opens", view.is_live, 90.0)
	home = await level_glade(Vector3i(14, 13, 13), "mine.carve(fortress.of('ana'))")
	await until("the mine is seen", lua.bind("return mine.survey(fortress.of('ana'))"))
	await lua("fortress.of('ana').paused = true")
	ui.hide()
	InputSimulator.move(Vector2.ZERO)
	await set_time(0.5)
	view.jump_to(home + Vector3i.DOWN * DEPTH)
	await until("the mine has come", func(): return view.get_way(home.x + 1, home.z - 3) == "hole")
	noon = await picture_at_level(-DEPTH)
	for floor_cell in [HALL, Vector2i(-7, -3), Vector2i(4, 0)]:
		var ratio = contrast(noon, floor_cell, WALL)
		check(ratio >= 3.0, "the floor at %s against a wall: %.2f" % [floor_cell, ratio])
	var walls = contrast(noon, WALL, ROCK)
	check(walls >= 1.4, "a wall against unexplored rock: %.2f" % walls)
	check(contrast(noon, HALL, ROCK) >= 4.5, "the floor against unexplored rock")


func test_a_roofed_room_is_the_same_at_noon_and_midnight():
	var by_day = await picture_at_level(0)
	await set_time(0.0)
	var by_night = await picture_at_level(0)
	check(contrast_in_time(by_day, by_night, Vector2i(9, -9)) > 1.2, "the open air darkens")
	var midnight = await picture_at_level(-DEPTH)
	for cell in [HALL, WALL, Vector2i(5, 0), Vector2i(9, 0), Vector2i(7, 1), ORES["a wall"]]:
		near(contrast_in_time(noon, midnight, cell), 1.0, 0.005, "noon over midnight at %s" % cell)
	await set_time(0.5)


func contrast_in_time(first, second, cell):
	return luminance_at(first, cell) / luminance_at(second, cell)


func test_ore_stands_out_wherever_it_has_been_seen():
	for place in ORES:
		check(count_at(noon, ORES[place], is_ore_colour) > 40, "ore in " + place)
	for cell in [HALL, WALL, ROCK]:
		equal(count_at(noon, cell, is_ore_colour), 0, "ore at %s" % cell)
	check("ore" in view.get_signs(), "the legend has it")
	InputSimulator.press(KEY_5)
	var picture = await picture_at_level(-DEPTH)
	check(contrast_in_time(noon, picture, HALL) > 3.0, "the overlay dims the floor")
	check(contrast_in_time(noon, picture, ORES["the floor"]) < 1.0, "and not the ore")
	InputSimulator.press(KEY_5)


func is_ore_colour(colour):
	return absf(colour.h - 0.49) < 0.03 and colour.s > 0.3 and colour.v > 0.6


func test_hidden_ore_changes_no_pixel():
	var before = await picture_at_level(-DEPTH)
	var offsets = [Vector3i(-10, 0, 0), Vector3i(-2, 3, -1), Vector3i(-1, -2, -1)]
	for offset in offsets:
		await set_node(home + Vector3i.DOWN * DEPTH + offset, "default:stone_with_gold")
	var after = await picture_at_level(-DEPTH)
	# Elsewhere a torch flickers, and the player's body goes on looking down the steps.
	for offset in offsets:
		var cell = Vector2i(offset.x, offset.z)
		check(pixels_at(after, cell, 15) == pixels_at(before, cell, 15), "ore at %s" % offset)


func test_ways_show_where_they_lead_and_a_click_follows_them():
	var ways = {
		Vector2i(-4, 5): ["steps_up", 0],
		Vector2i(2, 3): ["ladder_up", 0],
		Vector2i(-2, -5): ["steps_down", -DEPTH - 4],
		Vector2i(1, -3): ["hole", -DEPTH - 5],
	}
	var is_pale = func(colour): return colour.v > 0.75 and colour.s < 0.1
	var is_navy = func(colour): return colour.v < 0.4 and colour.b > 1.5 * colour.r
	for cell in ways:
		await picture_at_level(-DEPTH)
		equal(view.get_way(home.x + cell.x, home.z + cell.y), ways[cell][0], "the way")
		var is_up = count_at(noon, cell, is_pale) > count_at(noon, cell, is_navy)
		equal(is_up, ways[cell][1] == 0, "whether the plate of %s is pale" % ways[cell][0])
		equal(await click_cell(cell), ways[cell][1], "where %s ends" % ways[cell][0])
	await picture_at_level(0)
	equal(await click_cell(Vector2i(-8, 5)), -DEPTH, "where the steps from the surface end")
	equal(await click_cell(HALL), -DEPTH, "the level after a click on the floor")


func test_a_door_is_no_chest_and_plans_show_what_they_will_be():
	var corner = func(picture, cell):
		return mean(patch(picture, home.x + cell.x - 0.33, home.z + cell.y + 0.36, 1)).v
	check(corner.call(noon, Vector2i(5, 0)) < 0.3, "a door is arched")
	var latch = mean(patch(noon, home.x + 10, home.z - 2, 1))
	check(latch.v > 0.6 and latch.s < 0.1, "a chest has a latch")
	check(mean(patch(noon, home.x + 5, home.z, 1)).v < 0.4, "and a door has none")
	var code = """for _, order in ipairs(arg) do
		local fort = fortress.of('ana')
		local pos = vector.offset(fort.home, order[2], order[4], order[3])
		fort.paused = nil
		labour.order('ana', {tool = order[1], a = pos, b = pos, node = order[5]}, assert)
		fort.paused = true
	end"""
	var orders = [
		["furniture", -1, 1, -DEPTH, "beds:bed_bottom"],
		["ornament", -7, 2, -DEPTH, "default:torch"],
		["door", -3, 4, -DEPTH, "doors:door_wood"],
	]
	await lua(code, orders)
	var is_marked = func(): return view.inspect(home.x - 3, home.z + 4).get("orders", []) != []
	await until("they are marked", is_marked)
	var picture = await picture_at_level(-DEPTH)
	var is_blanket = func(colour): return colour.r > 1.5 * colour.g and colour.g < 0.4
	var is_flame = func(colour): return colour.r > 0.7 and colour.b < 0.55
	check(pixels_at(picture, Vector2i(-1, 1)).filter(is_blanket).size() > 200, "a bed's blanket")
	var flame = patch(picture, home.x - 7, home.z + 2.15, 3)
	check(flame.filter(is_flame).size() > 15, "a torch's flame")
	check(corner.call(picture, Vector2i(-3, 4)) < 0.45, "a door's arch")


func test_from_high_above_the_ground_has_its_colour_and_its_slopes():
	var mound = """local fort = fortress.of('ana')
		for x = 3, 13 do for z = -12, -5 do
			local top = 4 - math.abs(x - 8)
			for y = -1, top do core.set_node(vector.offset(fort.home, x, y, z), {name = "default:brick"}) end
		end end"""
	await lua(mound)
	var is_drawn = func():
		await lua("local f = fortress.of('ana') fortress.sight.survey(f, f.home:offset(8, 8, -8))")
		return mean(pixels_at(await picture_at_level(24), Vector2i(6, -8))).s > 0.15
	await until("the mound shows", is_drawn)
	var picture = await picture_at_level(24)
	var brick = mean(pixels_at(picture, Vector2i(6, -8)))
	check(brick.r > 1.15 * brick.b, "brick is red, not %s" % brick)
	check(contrast(picture, Vector2i(6, -8), Vector2i(10, -8)) > 1.3, "the west slope is lit")
	equal(view.get_way(home.x - 6, home.z + 5), "hole", "the mouth of the steps")
