class_name OverseerRows
extends RefCounted
## Keeps a container's children in step with a list.


## Gives `list` one `scene` for each different `key`, and calls `display` with each and its entry.
## A row stays with its key, so the focus and a press in progress survive a refresh.
static func show(
	list: Node, scene: PackedScene, entries: Array[Dictionary], key: String, display: Callable
) -> void:
	var spare: Dictionary[String, Node] = {}
	for row: Node in list.get_children():
		spare[row.get_meta("key")] = row
	var shown: Dictionary[String, bool] = {}
	for entry: Dictionary in entries:
		if entry[key] in shown:
			continue
		var row: Node = spare.get(entry[key])
		if not spare.erase(entry[key]):
			row = scene.instantiate()
			row.set_meta("key", entry[key])
			list.add_child(row)
		list.move_child(row, shown.size())
		shown[entry[key]] = true
		display.call(row, entry)
	for row: Node in spare.values():
		list.remove_child(row)
		row.queue_free()


## The row with this key, or null.
static func find(list: Control, key: String) -> Control:
	for row: Control in list.get_children():
		if row.get_meta("key") == key:
			return row
	return null


## Sets a label's text, and hides it if there is none.
static func put(label: Label, text: String) -> void:
	label.text = text
	label.visible = not text.is_empty()
