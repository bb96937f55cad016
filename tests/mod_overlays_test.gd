extends "support/fortress_suite.gd"
## The `ponds` mod adds overlays and tables in Lua alone, and the client shows them.
## display: required
## setting: ponds = true
## setting: fortress_workers = 2


func picture():
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image()


## The most by which one channel is over the other two, along a row that crosses a cell's hatching.
func excess(cell, channel):
	var image = await picture()
	var of_pixel = func(x):
		var colour = image.get_pixelv(view.get_cell_position(cell.x, cell.z) + Vector2(x, 6))
		return colour[channel] - maxf(colour[(channel + 1) % 3], colour[(channel + 2) % 3])
	return range(-11, 12).map(of_pixel).max()


func shows(cell, channel):
	return await excess(cell, channel) > 0.15


func legend():
	var entries = ui.overlay_bar.get_node("%Overlays").get_children()
	return entries.map(func(entry): return entry.get_node("%Name").text)


func table():
	var texts = func(row): return row.cells.get_children().map(func(label): return label.text)
	return ui.lists.tables.rows.get_children().map(texts)


func photograph(file):
	if OS.has_environment("OVERSEER_PICTURES"):
		(await picture()).save_png(OS.get_environment("OVERSEER_PICTURES").path_join(file))


func test_each_overlay_has_a_toggle_and_is_drawn_only_while_that_is_on():
	await embark()
	game.settings.set_guided(true)
	await look_at_cell(home)
	var titles = view.get_mod_overlays().map(func(overlay): return overlay.title)
	var added = ["Ponds", "Rising damp", "Bird nests"]
	equal(titles.filter(added.has), added, "what is offered")
	await click(ui.overlay_bar.more)
	for case in [["ponds", at(-8, 4), 2], ["damp", at(9, 5), 1], ["bird_nests", at(7, -5), 0]]:
		check(not await shows(case[1], case[2]), case[0] + " is off at first")
		await click(ui.overlay_bar.mod_toggle(case[0]))
		await until(case[0] + " is drawn", shows.bind(case[1], case[2]))
	check(await excess(at(6, 5), 1) < await excess(at(8, 5), 1), "more is stronger")
	check(not await shows(at(-5, 4), 2), "the pond ends at its edge")
	equal(legend().slice(0, 3), added, "the legend")


func test_other_cameras_draw_them_too():
	game.settings.set_value("planning_camera", "cavalier")
	await until("the nest is drawn", shows.bind(at(7, -5), 0))
	await photograph("mod-overlays-cavalier.png")
	game.settings.set_value("planning_camera", "top")
	await settle()


func test_inspect_has_the_mods_words():
	InputSimulator.click(view.get_cell_position(home.x - 8, home.z + 4))
	var notes = ui.tools.inspector.overlays.get_node("%Notes")
	await until("the note shows", func(): return notes.text == "A pond with 12 fish [b]")
	equal(view.inspect_overlays(home.x + 9, home.z + 5).notes[0].title, "Rising damp", "a title")
	equal(view.inspect_overlays(home.x + 4, home.z + 5).get("notes"), null, "beside it")


func test_a_table_is_listed_kept_fresh_and_leads_to_its_places():
	await click(ui.header.get_node("%Tables"))
	await click(OverseerRows.find(ui.lists.tables.tabs, "ponds"))
	await until("the rows come", func(): return table().size() == 2)
	equal(table()[0], ["North [b]", "12"], "the first row")
	var before = table()[1]
	await until("they come again", func(): return table()[1] != before)
	await photograph("mod-overlays.png")
	await click(ui.lists.tables.rows.get_child(0).locate)
	equal(view.get_pointed_cell() != null and view.get_focus().x < home.x, true, "it is located")
	await click(OverseerRows.find(ui.lists.tables.tabs, "anglers"))
	await until("the other table shows", func(): return table() == [["ana"]])
	await click(ui.header.get_node("%Tables"))
	equal(view.watched_table, "", "what is asked for once it is closed")


func test_an_overlay_is_switched_off_again():
	await look_at_cell(home)
	await click(ui.overlay_bar.mod_toggle("ponds"))
	await until("the pond goes", func(): return not await shows(at(-8, 4), 2))
	check(await shows(at(7, -5), 0), "the nest stays")


func test_an_order_is_tied_to_its_plan():
	mark("dig", at(2, 2, -4), at(3, 2, -4))
	await agreed("the order", view.submit)
	var id = view.get_last_plan_id()
	await until(
		"it is listed", func(): return view.get_plans().any(func(plan): return plan.id == id)
	)
	check(not id.is_empty(), "it has an id")
