extends "editing.gd"
## Gives an open editor another library, whose only difference is a word in a warning.

const Rebuilt := preload("rebuilt.gd")


func test_the_editor_takes_up_a_new_library():
	await open_example()
	await until("the sample is drawn", func(): return not preview_meshes().is_empty(), 120.0)
	edit(scene.get_node("View").look, "haze_opacity", 0.25)
	add(LuantiHudView.new())
	await until("it warns", func(): return "node needs its" in warning_of("LuantiHudView"))
	for words in [["needs", "wants"], ["wants", "needs"]]:
		var old = preview_meshes()[0].get_instance_id()
		Rebuilt.replace("This node %s its" % words[0], "This node %s its" % words[1])
		equal(GDExtensionManager.reload_extension(MANIFEST), OK, "reloading")
		await until("the new code warns", func(): return words[1] in warning_of("LuantiHudView"))
		var is_anew = func():
			return not is_instance_id_valid(old) and not preview_meshes().is_empty()
		await until("the sample is drawn anew", is_anew, 120.0)
		equal(scene.get_node("View").get_child_count(true), 1, "the view's pictures")
		equal(scene.get_node("View").look.haze_opacity, 0.25, "an unsaved edit")
		check(scene.get_node("View").session == scene.get_node("Session"), "the view's session")
