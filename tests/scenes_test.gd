extends "support/checks.gd"
## Saving a scene in the editor, or exporting it, packs it anew. That must not move anything.
## server: none

const PLACING := [
	"anchor_left",
	"anchor_top",
	"anchor_right",
	"anchor_bottom",
	"offset_left",
	"offset_top",
	"offset_right",
	"offset_bottom",
	"grow_horizontal",
	"grow_vertical",
]


func scenes_in(folder):
	var found = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".tscn"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found += scenes_in(folder.path_join(inner))
	return found


func layout_of(packed):
	var scene = packed.instantiate()
	var layout = {}
	for control in [scene] + scene.find_children("", "Control"):
		if control is Control:
			layout[str(scene.get_path_to(control))] = PLACING.map(control.get)
	scene.free()
	return layout


func test_each_scene_keeps_its_layout():
	for file in scenes_in("res://"):
		var edited = load(file).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
		var saved = PackedScene.new()
		saved.pack(edited)
		edited.free()
		var before = layout_of(load(file))
		var after = layout_of(saved)
		var moved = before.keys().filter(func(path): return before[path] != after[path])
		var changes = moved.map(func(path): return [path, before[path], after[path]])
		equal(changes, [], "what moves in " + file)
