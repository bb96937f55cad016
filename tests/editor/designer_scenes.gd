extends "editing.gd"
## A designer's scenes open in the editor with no warning.


func test_each_opens():
	await open_example()
	for file in ["main", "panels"]:
		var path = "res://%s.tscn" % file
		# The editor ignores the request while it is still changing to the last scene.
		var is_open = func():
			if scene.scene_file_path != path:
				EditorInterface.open_scene_from_path(path)
			return scene.scene_file_path == path
		await until(file + " opens", is_open)
		EditorInterface.edit_node(scene.get_child(-1))
		EditorInterface.set_main_screen_editor("2D")
		for child in scene.get_children():
			equal(warning_of(child.name), "", "%s's warning" % child.name)
		if OS.has_environment("OVERSEER_PICTURES"):
			await create_timer(3.0).timeout
			RenderingServer.force_draw()
			var folder = OS.get_environment("OVERSEER_PICTURES")
			root.get_texture().get_image().save_png("%s/editor-%s.png" % [folder, file])
