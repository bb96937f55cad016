extends "interface_suite.gd"
## For suites that plan a real fortress, on a levelled patch of generated terrain.

const WORK_SECONDS := 60.0

var home: Vector3i
var replies


func at(x, z, y = 0):
	return home + Vector3i(x, y, z)


func embark(arguments = []):
	await start_game("ana", ["--view", "overseer", "--embark"] + arguments)
	replies = record(view.replied, 2)
	await until("the view opens", view.is_live, 90.0)
	home = await level_glade(Vector3i(14, 12, 12))
	var is_seen = func(cell): return view.inspect(cell.x, cell.z).get("floor") == "default:stone"
	var corners = [at(-12, -10), at(12, -10), at(-12, 10), at(12, 10)]
	await until("the glade is seen", func(): return corners.all(is_seen), WORK_SECONDS)


func node_at(cell):
	var code = "local node = core.get_node(arg) return {node.name, node.param2}"
	return await lua(code, {"x": cell.x, "y": cell.y, "z": cell.z})


## Calls `act`, checks that the server agrees to the request that it makes, and returns the reason.
func agreed(what, act):
	replies.clear()
	await act.call()
	await until(what + " is answered", func(): return not replies.is_empty(), 20.0)
	check(replies.any(func(reply): return reply[0]), "%s: %s" % [what, replies])
	return replies.back()[1] if replies else ""


func look_at_cell(cell):
	view.jump_to(cell)
	await until("%s is live" % (cell - home), view.is_live)


## Marks two corners through the view's methods, each on its own level.
func mark(tool, first, second):
	check(view.select_tool(tool), tool + " can be chosen")
	for corner in [first, second]:
		view.step_level(corner.y - view.get_level())
		view.pick(corner.x, corner.z)


func open_plans():
	var is_open = func(each): return each.can_cancel and each.kind != "page" and not each.proposed
	return view.get_plans().filter(is_open)


func work_ends():
	var code = "for _, plan in ipairs(labour.board(fortress.of('ana')).plans) do"
	code += " if not plan.finished then return false end end return true"
	if not await until("the work is done", lua.bind(code), WORK_SECONDS):
		printerr(view.get_plans())
