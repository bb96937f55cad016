extends "support/yard_suite.gd"
## Workers' figures, signs and names on the map, near the player's body and far from it.
## display: required
## setting: mg_name = singlenode
## setting: labour_speed = 10
## setting: needs_appetite = 0
## setting: fortress_workers = 3
## setting: fortress_sight_range = 24

## The second worker stays where it is and is shown building. `put` moves a worker at once.
const SCRIPT := """
	labour.register_duty(9, function(worker)
		return worker.record.number == 2 and "Busy" or nil
	end, "build")
	labour.register_duty(10, function(worker) return probe.holds and "Holding still" or nil end)
	function probe.put(number, x, y, z)
		local worker = labour.live_workers(probe.fort)[number]
		worker.record.pos, worker.move, worker.next_check = vector.new(x, y, z), nil, 0
		worker:interrupt()
	end
	probe.put(1, -6, 0, -5) probe.put(2, 6, 0, -5) probe.put(3, 0, 0, -7)
"""
## Each is a node on the floor, its param2, and the level on which someone stands in or on it.
const UNDERFOOT := {
	Vector2i(2, 2): ["default:ladder_wood", 2, 0],
	Vector2i(-10, -4): ["default:snow", 0, 0],
	Vector2i(-12, -4): ["stairs:slab_stone", 0, 1],
	Vector2i(3, 3): ["doors:door_wood_a", 1, 0],
}
const RED := 0.01
const BLUE := 0.6


func figure(id):
	var found = view.get_figures().filter(func(each): return each.id == id)
	return found[0] if found else {}


func until_figure_at(id, x, z):
	var is_there = func(): return view.get_worker_at(x, z) == id
	await until("%s is drawn at %d, %d" % [id, x, z], is_there, WORK_SECONDS)


func models():
	var is_model = func(actor):
		return actor.visible and actor.get_meta("object_name") == "labour:worker"
	return game.first_person.entities.get_actors().filter(is_model)


func names():
	var people = view.get_world_viewport().find_child("People", true, false)
	return people.find_children("", "Label3D", true, false).filter(
		func(label): return label.is_visible_in_tree()
	)


func pixels_of(label):
	var camera = view.get_world_viewport().get_camera_3d()
	var size = label.font.get_string_size(label.text, 0, -1, label.font_size)
	# Its first and last rows are blank.
	return Rect2(camera.unproject_position(label.global_position), size).grow(-2)


## Whether the red idler has its clothes and no blue sign, and the blue builder has both.
func tells_idle_from_busy(_picture):
	var picture = root.get_texture().get_image()
	var blue = func(x): return count_hue(picture, sign_pixel(x), BLUE, 6)
	var red = count_hue(picture, view.get_point_position(Vector3(-6, 0, -5)), RED, 14)
	return red > 40 and blue.call(6) > 30 and blue.call(-6) == 0


func sign_pixel(x):
	var lift = 0.9 if view.projection == OverseerView.PROJECTION_CAVALIER else 0.85
	return view.get_point_position(Vector3(x + 0.65, 0, -5 + lift))


func test_a_worker_is_a_figure_with_a_sign_and_a_name():
	await found_yard()
	game.view.panels.hide()
	await lua(SCRIPT)
	for case in [["w1", -6, -5], ["w2", 6, -5], ["w3", 0, -7]]:
		await until_figure_at.callv(case)
	await until("the signs differ", func(): return figure("w2").get("sign") == "build")
	equal([figure("w1").name, figure("w1").sign], ["Brok", "idle"], "the idler")
	await drawn("the picture tells them apart", tells_idle_from_busy)
	equal(models(), [], "the models that show from above")
	await until("each is named, and so is the player", func(): return names().size() == 4)
	check(names().any(func(label): return label.text == "You"), "the body is marked")
	equal(view.get_worker_position("w1"), Vector3(-6, -0.5, -5), "its soles")
	equal(view.get_worker_position("w9"), null, "a stranger's")


func test_the_pointer_finds_a_worker_by_its_head_or_its_cell():
	InputSimulator.move(view.get_point_position(Vector3(-6, 0, -4.4)))
	equal([view.get_pointed_cell().z, view.get_pointed_worker()], [-4, "w1"], "its head")
	InputSimulator.move(view.get_cell_position(-4, -5))
	equal(view.get_pointed_worker(), "", "open ground")
	view.locate(Vector3i(5, 0, -5))
	InputSimulator.press(KEY_RIGHT)
	await settle()
	equal(view.get_pointed_worker(), "w2", "under the cursor")
	view.recentre()


func test_nobody_vanishes_on_a_ladder_snow_or_a_slab_or_in_a_doorway():
	await lua("probe.holds = true")
	for cell in UNDERFOOT:
		var code = """local x, z, name, param2, y = unpack(arg)
			core.set_node(vector.new(x, 0, z), {name = name, param2 = param2})
			probe.put(3, x, y, z)
			troupe.clear()
			troupe.add("a", vector.new(x, y / 2, z), {visual = "cube"})"""
		await lua(code, [cell.x, cell.y] + UNDERFOOT[cell])
		var is_known = func(): return view.inspect(cell.x, cell.y).node == UNDERFOOT[cell][0]
		await until("the fortress knows of it", is_known, WORK_SECONDS)
		await until_figure_at("w3", cell.x, cell.y)
		var shows_mob = func():
			var mob = actor_named("troupe:a")
			return mob != null and mob.visible and roundi(mob.position.x) == cell.x
		await until("a mob shows there too", shows_mob, WORK_SECONDS)
	await lua("troupe.clear()")


func test_a_roof_and_a_kept_level_hide_a_worker():
	await lua("probe.put(3, 6, 0, 3)")
	await until_figure_at("w3", 6, 3)
	view.step_level(2)
	await process_frame
	await process_frame
	check(view.is_live() or view.get_figures().is_empty(), "nobody shows on a kept level")
	await until("the others show from above", func(): return view.is_live() and figure("w1"))
	equal(figure("w3"), {}, "the one under the roof")
	view.step_level(-2)
	await until_figure_at("w3", 6, 3)


func test_names_in_a_crowd_cover_no_other_name_and_no_worker():
	await lua("for _ = 1, 12 do labour.add_worker(probe.fort) end")
	await server_until("they are about", "#labour.live_workers(probe.fort) == 15")
	await lua("for i = 0, 11 do probe.put(i + 4, i % 4 - 2, 0, -3 - math.floor(i / 4)) end")
	await until_figure_at("w15", 1, -5)
	var is_still = func():
		var has_arrived = func(each):
			return each.position.is_equal_approx(view.get_worker_position(each.id))
		return view.get_figures().all(has_arrived) and names().size() > 7
	await until("some are named", is_still)
	var areas = names().map(pixels_of)
	for index in areas.size():
		check(not areas.slice(0, index).any(areas[index].intersects), "two names overlap")
		for each in view.get_figures():
			check(
				not areas[index].has_point(view.get_point_position(each.position)), "one is hidden"
			)


func test_a_room_s_name_shrinks_so_as_not_to_break_a_word():
	game.view.panels.show()
	await lua(
		"""labour.order("ana", {tool = "room:bedroom", name = "Quartermaster",
		a = vector.new(-3, 0, 3), b = vector.new(-2, 0, 4)}, function() end)"""
	)
	view.set_overlay_shown("rooms", true)
	await until("it is named", func(): return ui.labels.rooms.get_child_count() == 1, WORK_SECONDS)
	var label = ui.labels.rooms.get_child(0)
	var width = func(size):
		return label.get_theme_font("font").get_string_size(label.text, 0, -1, size).x
	var usual = ui.labels.get_theme_font_size("font_size", "RoomName")
	check(width.call(usual) > label.size.x, "the word is too long at the usual size")
	check(width.call(label.get_theme_font_size("font_size")) <= label.size.x, "it fits")
	equal([label.visible, label.get_line_count()], [true, 1], "whether it shows, and its lines")
	game.view.panels.hide()


func test_in_relief_near_workers_have_models_and_far_ones_figures():
	await lua("probe.holds = false labour.reconsider(probe.fort)")
	view.projection = OverseerView.PROJECTION_CAVALIER
	await until("the models show", func(): return models().size() > 10)
	await lua("player:set_pos(vector.new(400, 0, 0))")
	await until("the objects have gone", func(): return actor_named("labour:worker") == null)
	await until("the signs are as before", func(): return figure("w1").get("sign") == "idle")
	await drawn("far workers show in relief", tells_idle_from_busy)
	view.projection = OverseerView.PROJECTION_TOP
	await drawn("and from above", tells_idle_from_busy)
	check(not names().any(func(label): return label.text == "You"), "the body is not here")
