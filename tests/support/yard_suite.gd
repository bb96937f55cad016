extends "pixel_suite.gd"
## For suites that play the modpack's fortress in a walled stone yard around the origin.

## It has two shut huts, whose doors are at (3, 3) and (-4, 4). What passes too quickly for a
## suite to see, the server notes in `probe`, or holds until it is told to let go.
const YARD := """
	function probe.fill(x0, y0, z0, x1, y1, z1, name)
		for x = x0, x1 do for y = y0, y1 do for z = z0, z1 do
			core.set_node(vector.new(x, y, z), {name = name})
		end end end
	end
	probe.fill(-19, -2, -19, 19, 1, 19, "default:stone")
	probe.fill(-18, 0, -18, 18, 1, 18, "air")
	for _, hut in ipairs({{3, 1, 9, 6, 3, 3}, {-8, 2, -4, 6, -4, 4}}) do
		local x0, z0, x1, z1, x, z = unpack(hut)
		probe.fill(x0, 0, z0, x1, 2, z1, "default:stone")
		probe.fill(x0 + 1, 0, z0 + 1, x1 - 1, 1, z1 - 1, "air")
		core.set_node(vector.new(x, 0, z), {name = "doors:door_wood_a", param2 = 1})
		core.set_node(vector.new(x, 1, z), {name = "doors:hidden", param2 = 1})
	end
	local spots = {vector.new(-1, 0, 1)}
	for i = 0, 6 do spots[i + 2] = vector.new(i % 4 * 2 - 3, 0, -2 - math.floor(i / 4) * 2) end
	probe.fort = fortress.found("ana", vector.new(0, 0, -1), spots)
	probe.board, probe.steps, probe.slowest = labour.board(probe.fort), {}, 1

	labour.register_on("step", function(worker) table.insert(probe.steps, worker.record.pos) end)
	labour.register_on("live", function(worker)
		probe.slowest = math.min(probe.slowest, worker.pace)
		if probe.lies_in and fortress.plain_text(worker:activity()) == "Sleeping" then
			worker.task.left, probe.bed = worker.task.duty.duration, worker.task.pos
		end
	end)
	local spawn = defence.spawn_crawler
	function defence.spawn_crawler(fort, pos)
		if probe.pen and not probe.crawler then
			probe.crawler = spawn(fort, pos)
		end
	end
	core.register_globalstep(function()
		if probe.crawler and probe.crawler:is_valid() then probe.crawler:set_pos(probe.pen) end
	end)
"""
const WORK_SECONDS := 60.0

var replies


func found_yard():
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	await start_game("ana")
	set_drawing(false)
	game.settings.set_guided(true)
	replies = record(view.replied, 2)
	await freeze_body()
	var emerge = """core.settings:set('time_speed', 0)
		player:set_pos(vector.new(0, 0, 0))
		core.emerge_area(vector.new(-32, -16, -32), vector.new(32, 16, 32), function(_, _, left)
			probe.has_emerged = left == 0
		end)"""
	await lua(emerge)
	await server_until("the land is there", "probe.has_emerged")
	await set_time(0.5)
	await lua(YARD)
	# A body that was frozen in mid-fall sinks on, and would pass a floor that has not arrived yet.
	var stands = func():
		var has_floor = session.get_node_name(Vector3i.DOWN) == "default:stone"
		var is_on_it = session.get_body_position().distance_to(Vector3.DOWN / 2) < 0.01
		await lua("player:set_pos(vector.new(0, -0.5, 0))")
		return has_floor and is_on_it
	await until("the body stands in the yard", stands)
	for cell in [Vector2i(0, -1), Vector2i(0, 9)]:
		await survey(cell.x, cell.y)
	await open_view()


func open_view():
	session.send_chat("/overseer")
	await until("the view opens", view.is_live, WORK_SECONDS)
	set_drawing(false)


## Lets the fortress look round from a cell.
func survey(x, z):
	var code = """probe.has_looked = false
		fortress.budget.spawn(function()
			fortress.sight.survey(probe.fort, vector.new(arg[1], 1, arg[2]))
			probe.has_looked = true
		end)"""
	await lua(code, [x, z])
	await server_until("it has looked", "probe.has_looked")


func server_until(what, expression):
	var holds = func(): return await lua("return not not (%s)" % expression)
	await until(what, holds, WORK_SECONDS)


## Passes once a picture of the map, without the panels, satisfies `test`.
func drawn(what, test):
	var holds = func():
		await photograph()
		return view.is_live() and test.call(view.get_world_viewport().get_texture().get_image())
	await until(what, holds, WORK_SECONDS)


## Presses a button, and checks that the server agrees to the request that it makes.
func ask(button):
	replies.clear()
	var what = button.name
	await click(button)
	await until("%s is answered" % what, func(): return not replies.is_empty())
	check(replies.any(func(reply): return reply[0]), "%s: %s" % [what, replies])


## Drafts with the mouse: a drag, or one click when there is one corner.
func mark(tool, first, second = null):
	# An open list covers the east of the yard.
	if ui.lists.visible:
		await click(ui.lists.get_node("%Close"))
	await choose(tool)
	if second != null:
		await draw(first, second)
	for _click in 2:
		if not view.get_draft().get("complete", false):
			InputSimulator.click(view.get_cell_position(first.x, first.y))


func plan(tool, first, second = null):
	await mark(tool, first, second)
	await ask(ui.tools.draft.submit_button)
	InputSimulator.move(Vector2.ZERO)


## Waits for an entry of Plans that has these values, and returns its card.
func card_with(values):
	var fits = func(entry): return entry.merged(values, true) == entry
	await until("Plans has %s" % values, func(): return view.get_plans().any(fits), WORK_SECONDS)
	return await card_of(view.get_plans().filter(fits)[0].id)


## Inspects a cell, and waits until one part of what the overlays say has this text.
func inspect_until(x, z, part, text):
	await choose("inspect")
	InputSimulator.click(view.get_cell_position(x, z))
	InputSimulator.move(Vector2.ZERO)
	var says = func(): return text in str(text_of(ui.tools.inspector.overlays, part))
	await until("Inspect says " + text, says, WORK_SECONDS)


## Whether the stone floor of a cell is tinted with this hue.
func is_tinted(picture, x, z, hue):
	var colour = mean(patch(picture, x, z))
	return colour.s > 0.18 and absf(wrapf(colour.h - hue, -0.5, 0.5)) < 0.06


## Whether a cell has a zone's outline or hatching in this hue.
func is_hatched(picture, x, z, hue):
	var middle = view.get_cell_position(x, z)
	return count_hue(picture, middle, hue, 15) + count_hue(picture, middle, hue + 1.0, 15) > 20


func is_untinted(picture, x, z):
	return mean(patch(picture, x, z)).s < 0.15


## Whether an actor or a worker's figure is drawn within a node of this point of the level.
func shows_actor_at(x, z):
	var is_there = func(actor):
		var at = actor.global_position
		return actor.is_visible_in_tree() and Vector2(at.x - x, -at.z - z).length() < 1.0
	var is_figure_there = func(figure):
		return Vector2(figure.position.x - x, figure.position.z - z).length() < 1.0
	return (
		game.first_person.entities.get_actors().any(is_there)
		or view.get_figures().any(is_figure_there)
	)
