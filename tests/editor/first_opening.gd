extends "editing.gd"
## The editor's first sight of the addon, in a project that it has never opened.


func test_nothing_needs_enabling():
	await open_example()
	equal(scene.get_node("View").get_class(), "OverseerView", "the example's view")
	await until("the sample is drawn", func(): return not preview_meshes().is_empty(), 60.0)
	# Godot crashes if it is closed before it has written its manual.
	check("cutaway" in await read_help("OverseerView"), "its help is there")
