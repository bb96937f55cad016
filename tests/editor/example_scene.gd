extends "../support/checks.gd"
## Plays the example scene in a project that has no input map, and captures what it shows.

var example


func press(key):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
	Input.flush_buffered_events()


func test_it_has_its_room_dug():
	Engine.max_fps = 10
	example = load("res://addons/overseer/examples/scene.tscn").instantiate()
	example.port = OS.get_environment("OVERSEER_PORT").to_int()
	root.add_child(example)
	await until("it is dug", func(): return "Workers dug" in example.status.text, 180.0)
	var body = Vector3i(example.session.get_body_position().round())
	var is_open = func(): return example.view.inspect(body.x + 5, body.z + 4).get("node") == "air"
	await until("the room shows", is_open)


func test_the_usual_keys_work():
	var level = example.view.get_level()
	for _step in 4:
		press(KEY_PAGEUP)
	equal(example.view.get_level(), level + 4, "the level")
	await until("it shows", example.view.is_live)


func test_capture_saves_a_resource():
	example.get_node("Bar/Row/Capture").pressed.emit()
	equal(example.status.text, "Saved captured.tres.", "what it says")
	example.queue_free()
	await process_frame
