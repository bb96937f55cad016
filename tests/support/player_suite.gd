extends "suite.gd"
## For suites that play in first person, through a keyboard and a mouse.

const CENTRE := Vector2(640, 360)
const RADIANS_A_PIXEL := 0.003
## A meadow at y = -1 under open sky, 33 nodes across, whatever was generated there.
const MEADOW := """
	function probe.fill(x0, y0, z0, x1, y1, z1, name, param2)
		for x = x0, x1 do for y = y0, y1 do for z = z0, z1 do
			core.set_node(vector.new(x, y + probe.base, z), {name = name, param2 = param2})
		end end end
	end
	probe.base, probe.cheats = arg, {}
	core.register_on_cheat(function(_, cheat) table.insert(probe.cheats, cheat.type) end)
	core.settings:set("time_speed", 0)
	core.set_timeofday(0.5)
	core.emerge_area(vector.new(-16, arg - 8, -16), vector.new(16, arg + 24, 16), function(_, _, left)
		if left == 0 then
			probe.fill(-16, -5, -16, 16, -2, 16, "default:stone")
			probe.fill(-16, -1, -16, 16, -1, 16, "default:dirt_with_grass")
			probe.is_ready = true
		end
	end)
"""
## Positions in these suites are counted from here, which is above the generated hills.
const BASE := Vector3(0, 200, 0)

var player: LuantiPlayerController
var forms: LuantiFormView


func start_on_meadow(player_name, arguments = []):
	Engine.max_fps = 60
	await start_game(player_name, ["--range", "48"] + arguments)
	player = game.first_person.player
	forms = game.first_person.forms.view
	await lua(MEADOW, BASE.y)
	await until("the meadow is laid", func(): return await lua("return probe.is_ready"))
	await put_at(Vector3(0, -0.5, 0))


func feet():
	return session.get_body_position() - BASE


func put_at(position):
	await lua("player:set_pos(vector.new(arg[1], arg[2], arg[3]))", _listed(position + BASE))
	var below = Vector3i(position + BASE + Vector3.DOWN)
	var has_arrived = func():
		return feet().distance_to(position) < 0.6 and session.get_node_name(below) != ""
	await until("the body is at %s" % position, has_arrived)


## What the server has at a position.
func server_node(position):
	return await lua("return core.get_node(vector.new(unpack(arg))).name", _listed(position + BASE))


## Waits until both sides have this node at a position.
func until_node(position, node_name):
	var cell = Vector3i(position + BASE)
	var agree = func():
		return session.get_node_name(cell) == node_name and await server_node(position) == node_name
	return await until("%s is at %s" % [node_name, position], agree)


## Waits until both sides say that the player carries so many of an item.
func until_carried(item, count):
	var code = """
		local count = 0
		for _, stack in ipairs(player:get_inventory():get_list("main")) do
			count = count + (stack:get_name() == arg and stack:get_count() or 0)
		end
		return count
	"""
	var add = func(sum, stack): return sum + stack.count * int(stack.name == item)
	var agree = func():
		return (
			session.get_inventory_list("main").reduce(add, 0) == count
			and await lua(code, item) == count
		)
	return await until("%d of %s are carried" % [count, item], agree)


func slot_of(item):
	return session.get_inventory_list("main").map(func(stack): return stack.name).find(item)


## Moves the mouse until the crosshair is on a point.
func face(point):
	var eye = session.get_eye_transform()
	var now = -eye.basis.z
	var wanted = (point + BASE) * Vector3(1, 1, -1) - eye.origin
	var right = Vector2(now.x, now.z).angle_to(Vector2(wanted.x, wanted.z))
	var down = asin(now.y) - asin(wanted.normalized().y)
	InputSimulator.move(CENTRE, Vector2(right, down) / RADIANS_A_PIXEL)


## Faces a point on a node, and waits until that node is selected.
func point_at(cell, offset = Vector3.ZERO):
	var is_selected = func():
		face(cell + offset)
		await process_frame
		return player.get_pointed().get("under") == Vector3i(cell + BASE)
	return await until("%s is selected" % cell, is_selected)


## Ends at rest, with every key let go.
func walk_to(x, z):
	var goal = Vector3(x, 0, z)
	var has_arrived = func():
		var left = (goal - feet()) * Vector3(1, 0, 1)
		var is_near = left.length() < 0.2
		if not is_near:
			face(feet() + left.normalized() * 4 + Vector3.UP)
		InputSimulator.hold(KEY_W, not is_near)
		InputSimulator.hold(KEY_SHIFT, not is_near and left.length() < 0.9)
		return is_near
	await until("the player walks to %s" % goal, has_arrived)
	InputSimulator.hold(KEY_SPACE, false)
	await until_still()


func until_still():
	var is_still = func():
		var before = feet()
		for frame in 3:
			await process_frame
		return feet() == before
	await until("the body rests", is_still)


## Holds the button until the node has gone, and has the server confirm that.
func dig(cell, offset = Vector3.ZERO):
	await point_at(cell, offset)
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, true)
	await until(
		"%s is dug" % cell, func(): return session.get_node_name(Vector3i(cell + BASE)) == "air"
	)
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, false)
	await until_node(cell, "air")


func right_click(cell, offset = Vector3.ZERO):
	await point_at(cell, offset)
	InputSimulator.click(CENTRE, MOUSE_BUTTON_RIGHT)


func wield(item):
	await until(item + " is on the hotbar", func(): return slot_of(item) in range(8))
	InputSimulator.press(KEY_1 + slot_of(item))
	equal(player.get_wield_index(), slot_of(item), "the wielded slot")


func _listed(vector):
	return [vector.x, vector.y, vector.z]
