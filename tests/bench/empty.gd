extends SceneTree
## Draws a few frames of an empty project, whose memory is then measured.


func _initialize():
	Engine.max_fps = 60
	for frame in 10:
		await RenderingServer.frame_post_draw
	print("bench: {}")
