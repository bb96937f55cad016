extends "support/pixel_suite.gd"
## The planning view through cameras that are not straight above it.
## server: without modpack
## display: required
## setting: mg_name = singlenode

const UNKNOWN := [[0, UNEXPLORED], [0, WITHHELD]]
const WALL := [[STONE, VISIBLE], [STONE, VISIBLE]]
const RECALLED := [[AIR, REMEMBERED], [BRICK, REMEMBERED]]
const WOOL := 8
const PITCH := 20
const CUT := 1.0 / 16
const MIRROR := Vector3(1, 1, -1)
## Degrees round and down, the distance, and whether it is orthographic. The first is the cavalier.
const PLANNERS := [
	null,
	[0, 55, 14, true],
	[90, 55, 14, true],
	[180, 55, 14, true],
	[270, 55, 14, true],
	[0, 55, 10, false],
	[90, 55, 10, false],
	[180, 55, 10, false],
	[270, 55, 10, false],
]
const SIDE := [90, 0, 24, true]
const BELOW := [30, -60, 24, false]
const STANDING := [200, 25, 3, false]

var camera := Camera3D.new()
## It draws only where a test has it stand for a headset.
var headset := SubViewport.new()
var nowhere := World3D.new()


func look(pose):
	view.set_focus(Vector3(4, LEVEL, 4))
	view.camera = camera if pose else null
	if pose:
		var turn = Basis.from_euler(Vector3(deg_to_rad(-pose[1]), deg_to_rad(pose[0]), 0))
		camera.transform = Transform3D(turn, view.get_focus() * MIRROR + turn.z * pose[2])
		camera.projection = Camera3D.PROJECTION_ORTHOGONAL if pose[3] else 0
		camera.size = pose[2]


## Where Godot draws a point, whose height is from the level.
func drawn_at(point):
	var viewport = view.get_world_viewport()
	var pixel = viewport.get_camera_3d().unproject_position(point * MIRROR + Vector3.UP * LEVEL)
	return pixel * view.size / Vector2(viewport.size)


func around(picture, point, reach = 3):
	var pixels = picture.get_region(Rect2i(drawn_at(point), Vector2i.ZERO).grow(reach))
	var side = 2 * reach
	return mean(range(side * side).map(func(at): return pixels.get_pixel(at % side, at / side)))


## A wall, a pit, the unexplored, and a corridor along z = 6.
func yard():
	var columns = {Vector2i(2, 2): WALL, Vector2i(6, 0): UNKNOWN}
	for x in range(3, 8):
		columns.merge({Vector2i(x, 5): WALL, Vector2i(x, 7): WALL})
	var message = room(columns)
	message.below.append(message.below[0].duplicate(true))
	return put(message, 5, 2, [AIR, VISIBLE], [AIR, VISIBLE])


## How many pixels in a line pass a test, from `start` on.
func run_of(picture, start, way, test):
	var count = 0
	while count < 3 * PITCH and test.call(picture.get_pixelv(Vector2i(start) + way * count)):
		count += 1
	return count


## What a headset's eye would see of the cropped block.
func shoot_table(pose, message):
	look(pose)
	view.draws_map = false
	view.crops = true
	headset.world_3d = view.get_world_viewport().find_world_3d()
	headset.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	# The first picture of a world may lack shadows.
	for _picture in 2:
		await shoot(message)
	headset.render_target_update_mode = SubViewport.UPDATE_DISABLED
	return headset.get_texture().get_image().get_data()


func leave_table():
	view.crops = false
	view.draws_map = true
	headset.world_3d = nowhere


func test_the_cavalier_projection_is_exact():
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	await start_game("painter")
	root.min_size = Vector2i.ZERO
	root.size = Vector2i(480, 24 * PITCH)
	headset.world_3d = nowhere
	headset.render_target_update_mode = SubViewport.UPDATE_DISABLED
	headset.add_child(camera)
	root.add_child(headset)
	await freeze_body()
	await lua("core.settings:set('time_speed', 0) player:set_pos(vector.new(-4, arg, 4))", LEVEL)
	await set_time(0.5)
	request = await open()
	game.view.panels.hide()
	view.clear_area = view
	view.projection = OverseerView.PROJECTION_CAVALIER
	await settle()
	look(null)
	var message = room({}, [], 4)
	message.below[3].cells.fill(STONE)
	message.palette.append({"name": "wool:magenta", "texture": ""})
	var cubes = [Vector3i(1, -3, 1), Vector3i(4, -1, 1), Vector3i(6, -2, 5)]
	for cube in cubes:
		message.below[-cube.y - 1].cells[cube.z * 8 + cube.x] = WOOL
	message.floors = message.below[0].cells
	var picture = await shoot(message)
	var is_wool = func(colour): return absf(colour.h - 0.9) < 0.06 and colour.s > 0.45
	for cube in cubes:
		var middle = view.size / 2 + Vector2(cube.x - 4, 4 - cube.z - cube.y) * PITCH
		var ways = [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]
		var runs = ways.map(func(way): return run_of(picture, middle, way, is_wool))
		# The first pixel is counted in each run. A cube shows its top and its south side.
		equal(runs, [PITCH / 2 + 1, PITCH / 2, PITCH + 1, PITCH], "the extent of %s" % cube)


func test_a_click_picks_what_is_drawn_under_it_and_outlines_that():
	var inspected = record(view.inspected)
	for pose in PLANNERS:
		look(pose)
		InputSimulator.move(view.get_cell_position(1, 4))
		var picture = await shoot(yard())
		var is_plain = func(colour): return colour.s > 0.12 or colour.v < 0.75
		for way in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]:
			var gap = run_of(picture, drawn_at(Vector3(1, -0.5, 4)), way, is_plain)
			check(gap > 5 and gap < 24, "%s: an outline %d pixels %s" % [pose, gap, way])
		var near = view.get_world_viewport().get_camera_3d().basis.z * Vector3(1, 0, -1)
		near = near.normalized()
		var points = {
			"a floor's far edge": Vector3(1, -0.5, 4) - near * 0.4,
			"a floor's near edge": Vector3(1, -0.5, 4) + near * 0.4,
			"a wall's far edge": Vector3(2, CUT, 2) - near * 0.4,
			"a wall's foot": Vector3(2, -0.4, 2) + near * 0.499,
			"the unexplored": Vector3(6, CUT, 0) - near * 0.4,
			"a pit's mouth": Vector3(5, -0.5, 2) + near * 0.4,
			"a corridor": Vector3(5, -0.5, 6) - near * 0.35,
		}
		for what in points:
			var cell = Vector3i(roundi(points[what].x), LEVEL, roundi(points[what].z))
			inspected.clear()
			InputSimulator.click(drawn_at(points[what]))
			InputSimulator.tap(view.get_cell_position(cell.x, cell.z))
			equal(inspected, [cell, cell], "%s: %s" % [pose, what])
		InputSimulator.move(drawn_at(Vector3(-1.5, -0.5, 4) + near * 0.1))
		equal(view.get_pointed_cell(), null, "%s: beside the block" % [pose])


func test_the_cursor_and_drags_go_the_way_of_the_screen():
	var keys = {KEY_RIGHT: Vector2.RIGHT, KEY_UP: Vector2.UP}
	for pose in PLANNERS:
		look(pose)
		await shoot(room())
		for key in keys:
			InputSimulator.move(view.get_cell_position(4, 4))
			InputSimulator.press(key)
			var cell = Vector3(view.get_pointed_cell()) - Vector3.UP * LEVEL
			var moved = drawn_at(cell) - drawn_at(Vector3(4, 0, 4))
			check(moved.normalized().dot(keys[key]) > 0.99, "%s: %s to %s" % [pose, key, cell])
		var grip = drawn_at(Vector3(2, 0, 3))
		var drop = drawn_at(Vector3(3, 0, 5))
		InputSimulator.drag(grip, drop, MOUSE_BUTTON_MIDDLE)
		near(view.get_focus().distance_to(Vector3(3, LEVEL, 2)), 0, 0.01, "%s: a drag" % [pose])
		InputSimulator.touch(0, drop, true)
		InputSimulator.slide(0, drop, grip)
		InputSimulator.touch(0, grip, false)
		near(view.get_focus().distance_to(Vector3(4, LEVEL, 4)), 0, 0.01, "%s: a finger" % [pose])
	var zooms = record(view.zoom_wanted)
	InputSimulator.click(view.size / 2, MOUSE_BUTTON_WHEEL_UP)
	equal(zooms, [1.0], "the wheel is passed on")
	view.set_focus(Vector3(9000, LEVEL, 4))
	equal(view.get_focus(), Vector3(200, LEVEL, 4), "the focus stays in the claim")
	view.set_focus(Vector3(4, LEVEL, 4))


func test_fittings_stand_and_memory_and_marks_lie_at_their_height():
	look(PLANNERS[2])
	view.point_at_nothing()
	var door = {Vector2i(1, 6): [[DOOR, VISIBLE], [BRICK, VISIBLE]], Vector2i(6, 2): UNKNOWN}
	var plain = await shoot(room(door))
	equal(heights_at(1, 6).max(), 0.5, "a door stands, and is closed where it is cut")
	var orders = [order(6, 2, "accepted"), order(2, 4, "accepted")]
	var picture = await shoot(room(door.merged({Vector2i(2, 2): RECALLED}), orders))
	for point in [Vector3(6, CUT, 2), Vector3(2, -0.5, 4)]:
		var dot = around(picture, point, 1)
		check(
			dot.r > 0.9 and dot.g > 0.6 and dot.b < 0.4, "an order's dot at %s: %s" % [point, dot]
		)
	var shades = [plain, picture].map(func(each): return around(each, Vector3(2, -0.5, 2), 8))
	near(shades[1].get_luminance() / shades[0].get_luminance(), 0.84, 0.04, "a remembered floor")
	check(shades[1].s < shades[0].s * 0.85, "it is paler: %s" % [shades])


func test_a_wall_casts_a_shadow():
	await set_time(0.33)
	for pose in [PLANNERS[0], PLANNERS[1], PLANNERS[5]]:
		look(pose)
		var picture = await shoot(room({Vector2i(4, 4): WALL}))
		var sides = [3.25, 4.75].map(func(x): return around(picture, Vector3(x, -0.5, 4)).v)
		check(sides[0] < sides[1] * 0.9, "%s: west and east of it: %s" % [pose, sides])
	await set_time(0.5)


func test_labels_follow_the_camera():
	var bedroom = {"rect": {"x0": 1, "x1": 3, "z0": 5, "z1": 7}, "name": "Nook"}
	var message = room().merged({"overlays": {"rooms": [bedroom]}})
	view.set_overlay_shown("rooms", true)
	look(PLANNERS[3])
	await shoot(message)
	var label = ui.labels.rooms.get_child(0)
	var head = label.position + label.size * Vector2(0.5, 0)
	near(head.distance_to(drawn_at(Vector3(2, 0, 4.5))), 0, 2, "a room's name is at its far wall")
	view.draws_map = false
	await shoot(message)
	var signs = view.get_world_viewport().find_children("", "Label3D", true, false)
	equal(signs.map(func(words): return words.text), ["Nook"], "what stands in the world")
	view.set_overlay_shown("rooms", false)


func test_a_ray_drafts_while_the_control_draws_no_map():
	await shoot(yard())
	view.select_tool("dig")
	InputSimulator.click(view.size / 2)
	check(view.get_draft().is_empty(), "a click picks nothing")
	var hand = Vector3(-3, LEVEL + 6, 5)
	var aim = func(x, y, z): return view.point_along(hand, Vector3(x, LEVEL + y, -z) - hand)
	equal(aim.call(2, CUT, 2), Vector3i(2, LEVEL, 2), "a wall")
	view.press()
	equal(aim.call(5, -0.5, 2), Vector3i(5, LEVEL, 2), "a pit")
	view.release()
	equal([view.get_draft().complete, view.get_draft().size], [true, Vector2i(4, 1)], "the draft")
	view.discard_draft()
	equal(aim.call(0, -3, 0), null, "the side of the block")
	view.press()
	equal(view.point_along(Vector3(4, LEVEL - 20, -4), Vector3.UP), null, "its underside")
	view.point_at_nothing()
	view.press()
	check(view.get_draft().is_empty(), "pressing on nothing")
	view.select_tool("inspect")


func test_another_viewport_sees_a_closed_block_that_can_be_cropped():
	await add_mob("a", Vector3(1, LEVEL, 4), 0.8)
	headset.size = Vector2i(160, 160)
	headset.world_3d = view.get_world_viewport().find_world_3d()
	var see = func(pose, point):
		look(pose)
		headset.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		await shoot(room())
		headset.render_target_update_mode = SubViewport.UPDATE_DISABLED
		var pixel = camera.unproject_position(point * MIRROR + Vector3.UP * LEVEL)
		return headset.get_texture().get_image().get_pixelv(pixel)
	var sky = await see.call(SIDE, Vector3(4, 8, 4))
	check(is_magenta(await see.call(SIDE, Vector3(1, 0, 4))), "a body stands on it")
	for case in [[SIDE, Vector3(4, -5, 4)], [BELOW, Vector3(1, 0, 4)]]:
		var rock = await see.call(case[0], case[1])
		check(rock.v > sky.v * 1.4 and rock.s < 0.3, "rock from %s, not %s" % [case[0], rock])
	check((await see.call(PLANNERS[1], Vector3(4, -0.5, 7))).v > sky.v * 3, "its far floor")
	view.set_span(4)
	view.crops = true
	near((await see.call(PLANNERS[1], Vector3(4, -0.5, 7))).v, sky.v, 0.01, "that floor, cropped")
	check(not actor_named("troupe:a").visible, "the body is outside")
	equal(view.point_along(Vector3(4, LEVEL + 5, -7), Vector3.DOWN), null, "a cropped cell")
	view.point_at_nothing()
	leave_table()


func test_the_hidden_map_its_light_and_its_mobs_change_no_pixel():
	root.size = Vector2i(240, 240)
	await set_time(0.35)
	var message = room({Vector2i(5, 5): UNKNOWN, Vector2i(5, 2): RECALLED, Vector2i(1, 1): WALL})
	var poses = PLANNERS + [SIDE, BELOW, STANDING]
	# The first picture at a new size may lack shadows.
	await shoot(message)
	var before = []
	for pose in poses:
		look(pose)
		before.append((await shoot(message)).get_data())
		equal(before.count(before[-1]), 1, "%s has a picture of its own" % [pose])
	var tables = {}
	for pose in [PLANNERS[5], STANDING, BELOW]:
		tables[pose] = await shoot_table(pose, message)
		equal(tables.values().count(tables[pose]), 1, "%s has a table of its own" % [pose])
	var fill = """
		local low, high = vector.new(-2, arg[1] - 4, -2), vector.new(9, arg[1] + 2, 9)
		core.load_area(low, high)
		for index in VoxelArea(low, high):iterp(low, high) do
			local name = index % 3 == 0 and arg[2] or arg[3]
			core.set_node(VoxelArea(low, high):position(index), { name = name })
		end
		core.set_node(vector.new(2, arg[1], 5), { name = arg[2] })
		player:send_mapblock(vector.new(0, math.floor(arg[1] / 16), 0))
	"""
	await lua(fill, [LEVEL, "default:meselamp", "default:stone"])
	var has_come = func(): return session.get_node_name(Vector3i(2, LEVEL, 5)) == "default:meselamp"
	await until("the map reaches the client", has_come)
	var caves = [Vector3(5, 0, 5), Vector3(5, 0, 2), Vector3(3, -3, 3), Vector3(3, 2, 3)]
	caves += [Vector3(9, 0, 4), Vector3(4, -12, 4)]
	var actors = game.first_person.entities.get_actors().size()
	for cave in caves:
		await add_mob("b", cave + Vector3.UP * LEVEL, 3)
	var have_come = func():
		return game.first_person.entities.get_actors().size() == actors + caves.size()
	await until(
		"the mobs are dressed",
		func(): return have_come.call() and not game.first_person.entities.is_loading()
	)
	for pose in tables:
		check(await shoot_table(pose, message) == tables[pose], "the table from %s" % [pose])
	leave_table()
	for index in poses.size():
		look(poses[index])
		check((await shoot(message)).get_data() == before[index], "from %s" % [poses[index]])
