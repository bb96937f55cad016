extends SceneTree
## Our side of `cargo xtask showroom`: the real game, which draws only when a display is ready.

const GAME := preload("res://game/game.tscn")
## Textures and models are made in the background, and may start more work when they arrive.
const QUIET_FRAMES := 10
const DRAWN_FRAMES := 2

var folder := OS.get_environment("SHOWROOM_FOLDER")
var game: Game


func _initialize():
	Engine.max_fps = 30
	RenderingServer.render_loop_enabled = false
	game = GAME.instantiate()
	root.add_child(game)
	await process_frame
	game.session.formspec_received.connect(_on_formspec_received)
	game.session.failed.connect(_on_failed)
	game.first_person.player.set_process(false)
	game.first_person.layers.hide()


func _on_failed(reason):
	printerr(reason)
	quit(1)


func _on_formspec_received(form_name, text):
	if form_name != "showroom":
		return
	var order = JSON.parse_string(text)
	_aim(root.get_camera_3d(), order)
	var stamp = Vector3i(_vector(order.stamp.pos))
	var quiet = 0
	while quiet < QUIET_FRAMES:
		await process_frame
		var has_arrived = game.session.get_node_name(stamp) == order.stamp.name
		quiet = quiet + 1 if has_arrived and not _is_busy() else 0
	RenderingServer.render_loop_enabled = true
	for frame in DRAWN_FRAMES:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	var picture = root.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	_save("problems", "\n".join(game.session.get_stats().problems).to_utf8_buffer())
	_save(order.index + ".rgb", picture.get_data())


func _is_busy():
	return game.first_person.entities.is_loading() or game.session.get_stats().blocks_unmeshed > 0


func _aim(camera, order):
	var direction = _vector(order.direction) * Vector3(1, 1, -1)
	camera.fov = order.fov
	camera.position = _vector(order.camera) * Vector3(1, 1, -1)
	camera.rotation = Vector3(asin(direction.y), atan2(-direction.x, -direction.z), 0)


func _vector(table):
	return Vector3(table.x, table.y, table.z)


## The command never sees half of a file.
func _save(file_name, bytes):
	var file = FileAccess.open(folder.path_join("partial"), FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	DirAccess.rename_absolute(folder.path_join("partial"), folder.path_join(file_name))
