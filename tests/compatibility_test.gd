extends "support/empty_world_suite.gd"
## Godot's Compatibility renderer shows the colours that were measured in the Mobile one.
## display: opengl
## setting: mg_name = singlenode
## setting: movement_gravity = 0


func test_the_ground_has_its_own_colours_at_noon():
	equal(RenderingServer.get_current_rendering_method(), "gl_compatibility", "the renderer")
	await open_studio()
	await fill(Vector3i(-6, 0, -6), Vector3i(-1, 0, 6), "wool:red")
	await fill(Vector3i(0, 0, -6), Vector3i(6, 0, 6), "wool:blue")
	aim(Vector3(0, 8, -8), Vector3(0, -0.6, 1))
	await shows("red wool", Vector3(-3, 0.5, 0), Vector3(158, 12, 14), 8)
	await shows("blue wool", Vector3(3, 0.5, 0), Vector3(0, 70, 146), 8)
	await shows("the sky", Vector3(0, 12, 100), Vector3(137, 207, 246), 8)
