extends "../support/checks.gd"
## For scripts that run inside Godot's editor, on a project that has only the addon.

const MANIFEST := "res://addons/overseer/overseer.gdextension"
const EXAMPLE := "res://addons/overseer/examples/scene.tscn"

var scene: Node:
	get:
		return EditorInterface.get_edited_scene_root()


func open_example():
	var is_idle = func(): return not EditorInterface.get_resource_filesystem().is_scanning()
	await until("the editor is there", func(): return root.get_child_count() > 0)
	await until("it has scanned the project", is_idle, 120.0)
	var is_open = func():
		if scene == null:
			EditorInterface.open_scene_from_path(EXAMPLE)
		return scene != null
	await until("the example opens", is_open, 120.0)
	EditorInterface.set_main_screen_editor("2D")


## What the scene dock says beside a node.
func warning_of(node_name):
	var dock = EditorInterface.get_base_control().find_children("", "SceneTreeDock", true, false)[0]
	for tree in dock.find_children("", "Tree", true, false):
		var item = tree.get_root()
		while item != null:
			for button in item.get_button_count(0):
				var text = item.get_button_tooltip_text(0, button)
				if item.get_text(0) == node_name and "configuration warning" in text:
					return " ".join(text.replace("\n", " ").split(" ", false))
			item = item.get_next_in_tree()
	return ""


## Sets a property as the inspector does.
func edit(object, property, value):
	var history = EditorInterface.get_editor_undo_redo()
	history.create_action("Set " + property, UndoRedo.MERGE_DISABLE, scene)
	history.add_do_property(object, property, value)
	history.add_undo_property(object, property, object.get(property))
	history.commit_action()


func add(node):
	node.name = node.get_class()
	scene.add_child(node)
	node.owner = scene
	return node


## Opens a class's help, and returns its text. It waits until the editor has written its manual.
func read_help(title):
	var editor = EditorInterface.get_script_editor()
	var text_of = func(page):
		return page.find_children("", "RichTextLabel", true, false)[0].get_parsed_text()
	var is_wanted = func(text): return text.get_slice("\n", 0).ends_with(title)
	var read = func():
		var pages = editor.find_children("", "EditorHelp", true, false)
		return "".join(pages.map(text_of).filter(is_wanted))
	var is_open = func():
		editor.goto_help("class_name:" + title)
		return read.call() != ""
	await until(title + "'s page opens", is_open, 90.0)
	return read.call()


func preview_meshes():
	var meshes = scene.get_node("View").find_children("", "MeshInstance3D", true, false)
	return meshes.filter(func(each): return each.mesh is ArrayMesh and each.is_visible_in_tree())
