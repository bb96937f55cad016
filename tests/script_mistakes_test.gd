extends "support/suite.gd"
## What a script does wrong is said plainly, and nothing panics.

const LogCatcher := preload("support/log_catcher.gd")

var caught := LogCatcher.new()


func frames():
	for _frame in 5:
		await process_frame


func says(words, what):
	var lines = caught.take()
	check(
		lines.size() == 1 and words in lines[0] and "panic" not in lines[0],
		"%s: %s" % [what, lines]
	)


func node_classes():
	var is_ours = func(title):
		return (
			ClassDB.class_get_api_type(title) == ClassDB.API_EXTENSION
			and ClassDB.is_parent_class(title, "Node")
		)
	return Array(ClassDB.get_class_list()).filter(is_ours)


func references_of(node):
	var is_reference = func(property): return property.hint == PROPERTY_HINT_NODE_TYPE
	return ClassDB.class_get_property_list(node.get_class(), true).filter(is_reference)


func test_any_node_that_a_class_names_can_be_freed():
	OS.add_logger(caught)
	session = await join(new_session(), "ana")
	var nodes = []
	var named = []
	for title in node_classes():
		var node = ClassDB.instantiate(title)
		node.set("program", "res://addons/overseer/behaviours/pulse.elf")
		for property in references_of(node):
			if property.hint_string != "GoannaSession":
				named.append(ClassDB.instantiate(property.hint_string))
				root.add_child(named.back())
			node.set(property.name, session if property.name == "session" else named.back())
		root.add_child(node)
		nodes.append(node)
	await frames()
	for node in named + [session]:
		node.free()
	await frames()
	for node in nodes:
		for property in references_of(node):
			equal(node.get(property.name), null, "%s.%s" % [node.get_class(), property.name])
		for method in ClassDB.class_get_method_list(node.get_class(), true):
			if method.args.is_empty() and not method.flags & METHOD_FLAG_VIRTUAL:
				node.call(method.name)
	await frames()
	nodes.map(func(node): node.free())
	equal(caught.take(), [], "what is logged")


func test_a_bad_enum_value_is_refused_by_name():
	var bare = OverseerView.new()
	bare.projection = OverseerView.ProjectionType.PROJECTION_CAVALIER
	bare.set("projection", 7)
	says("7 is not a value of OverseerView.ProjectionType", "a property")
	equal(bare.projection, OverseerView.PROJECTION_CAVALIER, "the value that it keeps")
	var server = LuantiLocalServer.new()
	equal(server.call("start", "world", "", "", 9), false, "starting")
	says("Use MODPACK_IF_AGREED, MODPACK_ADD, MODPACK_SKIP", "an argument")
	bare.free()
	server.free()


func test_every_constant_is_in_an_enum():
	for title in node_classes():
		for constant in ClassDB.class_get_integer_constant_list(title, true):
			check(ClassDB.class_get_integer_constant_enum(title, constant), title + "." + constant)


func test_connecting_outside_the_tree():
	var outside = GoannaSession.new()
	outside.connect_to_server(address, port, "bo", "")
	await frames()
	says("is not in the scene tree", "the warning")
	outside.free()


func test_controls_that_a_player_controller_overrides():
	session = await join(new_session(), "cy")
	session.set_controls(Vector2.UP, false, false)
	await frames()
	equal(caught.take(), [], "with no controller")
	var player = LuantiPlayerController.new()
	player.session = session
	root.add_child(player)
	for _time in 3:
		session.set_controls(Vector2.UP, false, false)
		await frames()
	says("set_controls has no effect", "the one warning")
	player.free()


func test_each_scene_and_panel_idles_quietly_with_nothing_to_work_with():
	session.free()
	var files = ["first_person", "planning", "observer"].map(func(it): return "scenes/" + it)
	for panel in [
		"header", "tool_groups", "tool_panel", "lists", "members", "overlay_bar", "minimap"
	]:
		files.append("ui/planning/" + panel)
	for panel in ["inspector", "alarm", "toast", "guide", "camera_bar", "panels"]:
		files.append("ui/planning/" + panel)
	for file in files:
		var scene = load("res://addons/overseer/%s.tscn" % file).instantiate()
		root.add_child(scene)
		for key in [KEY_W, KEY_I, KEY_O, KEY_T, KEY_ESCAPE]:
			InputSimulator.press(key)
		InputSimulator.click(Vector2(20, 20))
		await frames()
		scene.free()
		equal(caught.take(), [], file)
	OS.remove_logger(caught)
