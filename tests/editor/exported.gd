extends "../support/checks.gd"
## An export of one scene has all that the addon loads by name.


func test_the_scene_plays():
	for shader in ["terrain_solid", "overseer_cut_marks", "actor_solid"]:
		check(load("res://addons/overseer/shaders/%s.gdshader" % shader) is Shader, shader)
	check(FileAccess.file_exists("res://addons/overseer/blueprints/cottage.csv"), "a blueprint")
	var main = load("res://main.tscn").instantiate()
	root.add_child(main)
	var session = main.get_node("Client/Session")
	await until("it plays", func(): return session.get_state() == GoannaSession.STATE_PLAYING, 60.0)
	main.queue_free()
	await process_frame
