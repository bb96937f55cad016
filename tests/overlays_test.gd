extends "support/pixel_suite.gd"
## Overlays from a server other than our modpack, measured in pixels.
## server: without modpack
## display: required
## setting: mg_name = singlenode

const UNKNOWN := [[0, UNEXPLORED], [0, WITHHELD]]
## The cell that layers here leave unexplored.
const GAP := {Vector2i(7, 7): UNKNOWN}
const EVERYWHERE := {"rect": ROOM, "x": 7, "y": LEVEL, "z": 7, "scent": 9, "here": true, "lever": 1}

var plain: Image


func shoot_with(overlays, orders = []):
	return await shoot(room(GAP, orders).merged({"overlays": overlays}))


func is_plain(picture, x, z):
	return patch(picture, x, z, 13) == patch(plain, x, z, 13)


## The colour of what lies over the floor, given its opacity.
func sheet_at(picture, x, z, opacity):
	var floor_colour = mean(patch(plain, x, z, 6)).srgb_to_linear()
	var mixed = mean(patch(picture, x, z, 6)).srgb_to_linear()
	return ((mixed - floor_colour * (1.0 - opacity)) / opacity).clamp().linear_to_srgb()


func test_toggles_are_off_at_first_and_answer_every_device():
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	await start_game("painter")
	await lua("core.settings:set('time_speed', 0)")
	await set_time(0.5)
	request = await open()
	game.settings.set_guided(true)
	InputSimulator.move(Vector2.ZERO)
	plain = await shoot_with(null)
	var lists = {"rooms": [EVERYWHERE], "miasma": [EVERYWHERE], "traffic": [3, 3, 50]}
	check(is_plain(await shoot_with(lists), 3, 3), "nothing shows unasked")
	var shown = func(): return ["rooms", "miasma", "traffic"].filter(view.is_overlay_shown)
	InputSimulator.press(KEY_2)
	equal(shown.call(), ["miasma"], "after a key")
	for push in [-1.0, 0.0]:
		InputSimulator.tilt(JOY_AXIS_RIGHT_X, push)
	equal(shown.call(), ["traffic"], "after a stick")
	await tap(ui.overlay_bar.get_node("%Miasma"))
	await click(ui.overlay_bar.get_node("%Rooms"))
	equal(shown.call(), ["rooms", "miasma", "traffic"], "after a finger and the mouse")
	check(
		OverseerRows.find(ui.overlay_bar.get_node("%Overlays"), "adorned") != null,
		"the legend has the tiers"
	)


func test_rooms_are_grey_then_tinted_by_tier_and_remesh_nothing():
	var rooms = [{"rect": span(6, 9, 0, 7)}]
	for tier in 4:
		rooms.append({"rect": span(0, 4, tier * 2, tier * 2 + 1), "surveyed": true, "tier": tier})
	var picture = await shoot_with({"rooms": rooms})
	for tier in 4:
		var tint = sheet_at(picture, 0, tier * 2, 0.3)
		var expected = ui.get_theme_color(OverseerOverlayNotes.TIERS[tier], "Legend")
		near(tint.h, expected.h, 0.04, "the hue of tier %d" % tier)
		near(tint.v, expected.v, 0.1, "the brightness of tier %d" % tier)
	near(sheet_at(picture, 7, 3, 0.3).s, 0.0, 0.1, "an unsurveyed room's saturation")
	check(not is_plain(picture, 7, 7), "a room covers an unexplored cell")
	check(
		is_plain(picture, 8, 3) and is_plain(picture, 5, 3), "but nothing outside it or the layer"
	)
	# On a slow machine a layer may go stale in between, which does remesh it.
	var meshes_nothing = func():
		await shoot_with(null)
		var rebuilt = view.get_rebuilt_count()
		await shoot_with({"rooms": rooms})
		return view.get_rebuilt_count() == rebuilt
	await until("a change of overlays meshes nothing", meshes_nothing)


func test_miasma_and_traffic_have_four_bands():
	var picture = await shoot_with({"miasma": [{"x": 0, "y": LEVEL + 6, "z": 0, "scent": 9.5}]})
	var green = [0, 2, 4, 6].map(func(x): return mean(patch(picture, x, 0)).g)
	green.append(mean(patch(plain, 6, 0)).g)
	check(range(4).all(func(at): return green[at] > green[at + 1] + 0.03), "green: %s" % [green])
	check(is_plain(picture, 6, 6), "the sphere is cut at the level")
	var worker = {"here": true, "x": 4, "z": 5, "trail": [2, 5, 3, 5]}
	var away = {"here": false, "x": 6, "z": 5}
	var traffic = [0, 0, 9, 1, 0, 10, 2, 0, 40, 3, 0, 160]
	picture = await shoot_with({"traffic": traffic, "workers": [worker, away]})
	var hues = range(4).map(func(x): return mean(patch(picture, x, 0)).g)
	check(range(3).all(func(at): return hues[at] > hues[at + 1]), "orange to red: %s" % [hues])
	var cyan = func(x): return patch(picture, x, 5, 15).filter(is_cyan).size()
	var sizes = [2, 3, 4, 6].map(cyan)
	check(0 < sizes[0] and sizes[0] < sizes[1] and sizes[1] < sizes[2], "marks: %s" % [sizes])
	equal(sizes[3], 0, "the mark of a worker on another level")


func test_designations_show_with_no_toggle_and_under_orders():
	for key in [KEY_1, KEY_2, KEY_3]:
		InputSimulator.press(key)
	var lists = {
		"zones": [{"rect": span(0, 1, 0, 0)}],
		"areas": [{"rect": span(2, 2, 0, 0)}],
		"refuse": [{"rect": span(3, 3, 0, 0)}],
		"locks": [{"x": 4, "z": 0}],
		"stations": [{"x": 2, "z": 4, "ring": 2}],
		"watch": [{"x": 6, "z": 0, "kind": "door"}, {"x": 6, "z": 4, "kind": "night", "ring": 1}],
	}
	var picture = await shoot_with(lists, [order(1, 0, "accepted")])
	for zone in [["forbidden", 0, 0.99], ["protected", 2, 0.58], ["refuse", 3, 0.08]]:
		var border = mean(patch(picture, zone[1], -0.47, 1))
		near(wrapf(border.h - zone[2], -0.5, 0.5), 0.0, 0.04, "the hue around what is " + zone[0])
		var both = [patch(picture, zone[1], 0, 10), patch(plain, zone[1], 0, 10)]
		var kept = range(400).filter(func(at): return both[0][at] == both[1][at]).size()
		check(kept > 240 and kept < 390, "%d of 400 pixels of %s ground show" % [kept, zone[0]])
	check(is_locked_at(picture, 4, 0), "a lock is dark red")
	for cell in [Vector2i(2, 4), Vector2i(6, 0), Vector2i(5, 5), Vector2i(0, 4)]:
		check(is_blue(mean(patch(picture, cell.x, cell.y, 1))), "%s is blue" % cell)
	check(is_plain(picture, 1, 4) and is_plain(picture, 6, 4), "rings are hollow")
	near(mean(patch(picture, 1, 0, 1)).h, 0.11, 0.02, "the hue of an order's dot over them")
	equal(view.get_signs().size(), 6, "signs for the legend")


func test_a_proposal_is_purple_and_dashed():
	var picture = await shoot_with({}, [order(2, 2, "proposed"), order(5, 2, "accepted")])
	var edge = func(x):
		var corner = Vector2i(view.get_cell_position(x, 2).round()) - Vector2i(11, 15)
		return range(22).map(func(along): return picture.get_pixelv(corner + Vector2i(along, 1)))
	var is_bright = func(colour): return colour.v > 0.8
	var dashes = edge.call(2).filter(is_bright)
	check(dashes.size() > 8 and dashes.size() < 20, "%d of 22 pixels are dashes" % dashes.size())
	near(mean(dashes).h, 0.76, 0.03, "their hue")
	check(edge.call(5).all(is_bright), "an order's outline is whole")


func test_nothing_but_a_room_shows_on_an_unknown_cell_and_faults_are_skipped():
	InputSimulator.press(KEY_2)
	InputSimulator.press(KEY_3)
	var lists = {"traffic": [7, 7, 500, 1, "x", 2, 3]}
	for list in "miasma workers zones areas refuse locks links stations watch".split(" "):
		lists[list] = [null, 5, {"rect": "all", "x": 0.5}, EVERYWHERE]
	var picture = await shoot_with(lists)
	check(
		is_plain(picture, 7, 7) and not is_plain(picture, 6, 7), "only the known cell is drawn on"
	)
	equal([view.inspect_overlays(7, 7), view.get_links()], [{}, []], "what is told of it")
	equal(session.get_stats().layers_rejected, 0, "layers rejected")


func test_inspect_and_the_map_name_things_as_typed():
	InputSimulator.press(KEY_1)
	var hall = {"rect": ROOM, "name": AWKWARD, "title": "Hall", "surveyed": true, "tier": 2}
	hall.merge({"points": 14, "day": 3, "valid": false, "why": "It has no door"})
	var miasma = [
		{"x": 0, "y": LEVEL, "z": 0, "scent": 4, "kind": "rotting"},
		{"x": 3, "y": LEVEL, "z": 2, "scent": 6, "kind": "carcass", "day": 2},
	]
	var links = [{"x": 2, "z": 2, "lever": 4}, {"x": 5, "z": 0, "lever": 4}]
	var lists = {"rooms": [hall], "miasma": miasma, "links": links, "locks": [links[0]]}
	await say(room().merged({"overlays": lists}))
	InputSimulator.click(view.get_cell_position(2, 2))
	var notes = ui.tools.inspector.overlays
	equal(
		["Name", "Quality", "Why"].map(func(part): return text_of(notes, part)),
		[AWKWARD, "Hall, decorated, 14 points, read on day 3", "It has no door"],
		"the room"
	)
	var stench = "Thick miasma from a carcass\nSource: x 3, z 2, level 500, seen on day 2"
	equal(text_of(notes, "Notes"), stench + "\nLocked door\nLinked: lever 4", "the notes")
	var label = ui.labels.rooms.get_child(0)
	equal(label.text, AWKWARD, "the name on the map")
	var middle = view.get_cell_position(3, 7).lerp(view.get_cell_position(4, 8), 0.5)
	var head = label.global_position + label.size * Vector2(0.5, 0.0)
	near(head.distance_to(middle), 0.0, 1.0, "its distance from the north wall")
	equal(ui.labels.links.get_children().map(func(tag): return tag.text), ["4", "4"], "the tags")
	InputSimulator.press(KEY_1)
	equal(ui.labels.rooms.get_child_count(), 0, "names with Rooms off")


func test_a_dry_runs_ghosts_differ_and_show_from_other_levels():
	features = ["dry_run"]
	var tools = [{"id": "chop", "way_in": true}]
	await say({"t": "pong", "capabilities": {"tools": tools}})
	var before = await shoot_with({})
	view.select_tool("chop")
	view.pick(7, 0)
	await until("it is asked about", func(): return await last_heard("dry_order") != null)
	var group = func(z):
		return {
			"count": 3,
			"runs": "1,%d,%d,1 3,%d,%d,1 5,%d,%d,1" % [LEVEL, z, LEVEL + 5, z, LEVEL - 5, z]
		}
	var report = {"t": "dry_run", "req": (await last_heard("dry_order")).req, "ok": true}
	report.merge({"way": group.call(0), "scaffolding": group.call(2)})
	await say(report.merged({"removed": [group.call(4)], "impossible": [group.call(6)]}))
	var picture = await shoot_with(
		{}, [order(7, 2, "accepted", {"kind": "scaffold"}), order(7, 4, "accepted")]
	)
	var look = OverseerLook.new()
	var colours = [
		look.way_in_colour, look.scaffolding_colour, look.removed_colour, look.blocked_colour
	]
	var count = func(x, z, colour):
		var is_it = func(it):
			return Vector3(it.r - colour.r, it.g - colour.g, it.b - colour.b).length() < 0.1
		return patch(picture, x, z, 10).filter(is_it).size()
	for kind in 4:
		for x in [1, 3, 5]:
			var counts = colours.map(func(colour): return count.call(x, 2 * kind, colour))
			check(
				counts[kind] > 10 and counts.count(0) == 3, "ghost %d at %d: %s" % [kind, x, counts]
			)
		check(patch(picture, 3, 2 * kind) != patch(picture, 5, 2 * kind), "above and below differ")
	check(count.call(7, 2, look.scaffolding_colour) > 10, "a mark of scaffolding has its colour")
	equal(count.call(7, 4, look.scaffolding_colour), 0, "and any other mark has not")
	equal(Array(view.get_signs()), ["way_in", "scaffolding", "removed", "impossible"], "the legend")
	view.discard_draft()
	equal(
		patch(await shoot_with({}), 1, 0), patch(before, 1, 0), "the floor, once the draft has gone"
	)
