extends "editing.gd"
## What a designer meets of each class: its icon, inspector, warnings and help, and the preview.

const BOUNDED := [PROPERTY_HINT_RANGE, PROPERTY_HINT_ENUM, PROPERTY_HINT_FLAGS]
## These work as they are added.
const SELF_SUFFICIENT := ["GoannaSession", "LuantiLocalServer", "LuantiLocalWorlds"]

var classes := []
var nodes := []


func is_ours(title):
	return ClassDB.class_get_api_type(title) == ClassDB.API_EXTENSION


func sockets():
	var files = DirAccess.open("/proc/self/fd")
	return Array(files.get_files()).map(files.read_link).filter(func(to): return "socket" in to)


func preview_picture():
	RenderingServer.force_draw()
	var viewport = scene.get_node("View").find_children("", "SubViewport", true, false)[0]
	return viewport.get_texture().get_image()


func count_pixels(matches):
	var picture = preview_picture()
	picture.shrink_x2()
	picture.shrink_x2()
	var count = 0
	for y in picture.get_height():
		for x in picture.get_width():
			count += int(matches.call(picture.get_pixel(x, y)))
	return count


func test_each_class_has_an_icon_ranges_and_typed_signals():
	await open_example()
	classes = Array(ClassDB.get_class_list()).filter(is_ours)
	nodes = classes.filter(func(each): return ClassDB.is_parent_class(each, "Node"))
	var manifest = ConfigFile.new()
	manifest.load(MANIFEST)
	classes.sort()
	equal(Array(manifest.get_section_keys("icons")), classes, "the classes that have icons")
	for title in classes:
		check(load(manifest.get_value("icons", title)) is Texture2D, title + "'s icon loads")
		for property in ClassDB.class_get_property_list(title, true):
			if property.type in [TYPE_INT, TYPE_FLOAT] and property.usage & PROPERTY_USAGE_EDITOR:
				check(property.hint in BOUNDED, "%s.%s has a range" % [title, property.name])
		for each in ClassDB.class_get_signal_list(title, true):
			var is_typed = each.args.all(func(argument): return argument.type != TYPE_NIL)
			check(is_typed, "%s.%s is typed" % [title, each.name])


func test_the_preview_follows_the_look():
	var view = scene.get_node("View")
	await until("the sample is drawn", func(): return preview_meshes().size() > 1, 60.0)
	var is_red = func(pixel): return pixel.r > 0.95 and pixel.g < 0.05 and pixel.b < 0.05
	var is_blue = func(pixel): return pixel.b > 0.3 and pixel.b > 1.5 * pixel.r
	var is_amber = func(pixel): return pixel.r > 0.5 and pixel.r > 2.0 * pixel.b and pixel.g > 0.3
	check(count_pixels(is_red) == 0 and count_pixels(is_amber) > 20, "orders and lava, by default")
	EditorInterface.inspect_object(view.look)
	await photograph("editor.png")
	if OS.has_environment("OVERSEER_PICTURES"):
		preview_picture().save_png(OS.get_environment("OVERSEER_PICTURES").path_join("sample.png"))
	var blue = count_pixels(is_blue)
	edit(view.look, "haze_colour", Color.BLUE)
	edit(view.look, "haze_opacity", 0.5)
	await until("the haze thickens", func(): return count_pixels(is_blue) > 1.5 * blue)
	edit(view.look, "unexplored_colour", Color.RED)
	await until("unknown rock turns red", func(): return count_pixels(is_red) > 5000)
	edit(view, "look", null)
	await until("with no look it is grey again", func(): return count_pixels(is_red) == 0)
	edit(view, "projection", OverseerView.PROJECTION_CAVALIER)
	await until("it is stretched", func(): return preview_picture().get_width() > view.size.x)
	await photograph("editor-cavalier.png")


func test_a_capture_is_previewed_and_a_damaged_one_is_explained():
	var view = scene.get_node("View")
	var sample = preview_picture().get_data()
	edit(view, "preview", load("res://captured.tres"))
	var is_other = func(): return preview_meshes() and preview_picture().get_data() != sample
	await until("the captured level is drawn", is_other, 60.0)
	edit(view, "projection", OverseerView.PROJECTION_TOP)
	await photograph("editor-captured.png")
	var damaged = SavedObservation.new()
	damaged.contents = view.preview.contents.slice(0, 100)
	edit(view, "preview", damaged)
	await until("the view warns", func(): return "it is damaged" in warning_of("View"))
	edit(view, "shows_preview", false)
	await until("the warning goes", func(): return warning_of("View") == "")
	await until("and the picture", func(): return view.get_child_count(true) == 0)


func test_each_node_warns_of_what_it_lacks_and_does_nothing_else():
	var before = sockets()
	for title in nodes:
		add(ClassDB.instantiate(title))
	for title in nodes:
		if title not in SELF_SUFFICIENT:
			await until(title + " warns", func(): return warning_of(title) != "", 10.0)
	equal(SELF_SUFFICIENT.map(warning_of), ["", "", ""], "the others' warnings")
	EditorInterface.inspect_object(scene.get_node("View"))
	await photograph("editor-classes.png")
	edit(scene.get_node("LuantiHudView"), "session", scene.get_node("Session"))
	await until(
		"a warning goes once it is heeded", func(): return warning_of("LuantiHudView") == ""
	)
	edit(scene.get_node("GoannaSession"), "texture_packs", PackedStringArray(["res://none"]))
	await until("and comes", func(): return "not a folder" in warning_of("GoannaSession"))

	var session = scene.get_node("Session")
	var failures = record(session.failed)
	session.connect_to_server("127.0.0.1", OS.get_environment("OVERSEER_PORT").to_int(), "tool", "")
	await until("connecting is refused", func(): return not failures.is_empty())
	check("no network in the editor" in failures[0], "the reason: " + failures[0])
	equal(scene.get_node("LuantiLocalServer").start("world", "", ""), false, "serving")
	equal(sockets(), before, "the editor's sockets")

	var saved = PackedScene.new()
	saved.pack(scene)
	var state = saved.get_state()
	var changed = []
	for index in state.get_node_count():
		for property in state.get_node_property_count(index):
			if str(state.get_node_name(index)) in nodes:
				changed.append(str(state.get_node_property_name(index, property)))
	changed = changed.filter(
		func(property): return property not in ["layout_mode", "anchors_preset"]
	)
	changed.sort()
	equal(changed, ["session", "texture_packs"], "what would be saved of the new nodes")


func test_help_describes_every_class_and_member():
	for title in classes:
		var page = await read_help(title)
		var gap = page.find("currently no description")
		check(gap < 0, "%s's help lacks something: %s" % [title, page.substr(gap - 120, 160)])
	await photograph("editor-help.png")


## Only for a person who has asked for pictures.
func photograph(file):
	if OS.has_environment("OVERSEER_PICTURES"):
		await create_timer(2.0).timeout
		RenderingServer.force_draw()
		root.get_texture().get_image().save_png(
			OS.get_environment("OVERSEER_PICTURES").path_join(file)
		)
