extends "interface_suite.gd"
## A second copy of the game, in a process of its own. It plays as ben, and runs the GDScript that
## comes on its standard input, a line of JSON at a time, with itself as `it`.

var _standing := Callable()


func _initialize():
	Engine.max_fps = 30
	await process_frame
	await start_game("ben")
	var lines = []
	var read = func():
		for _line in 1000:
			var line = OS.read_string_from_stdin(65536)
			(func(): lines.append(line)).call_deferred()
			if line.is_empty():
				return
	var reader = Thread.new()
	reader.start(read)
	while true:
		while lines.is_empty():
			await process_frame
		var line = lines.pop_front()
		if line.is_empty():
			break
		var script = GDScript.new()
		script.source_code = "static func run(it):\n\t" + JSON.parse_string(line)
		script.reload()
		var result = await script.run(self)
		printerr("answer ", Marshalls.variant_to_base64([_failed, result]))
	reader.wait_to_finish()
	quit()


## Has the zone told that he is at a point, until it is null again.
func stand_at(point):
	var fabric = game.observer.fabric
	if _standing.is_valid():
		fabric.presence_wanted.disconnect(_standing)
	_standing = Callable()
	if point != null:
		_standing = fabric.set_presence.bind({"head": Transform3D(Basis.IDENTITY, point)})
		fabric.presence_wanted.connect(_standing)
