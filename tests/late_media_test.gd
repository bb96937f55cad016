extends "support/suite.gd"
## A node whose texture the server sends only during play.
## server: without modpack
## display: required
## setting: wire_late_texture = true
## setting: static_spawnpoint = 0, 600, 0
## setting: time_speed = 0
## setting: mg_name = singlenode
## setting: movement_gravity = 0
## setting: max_block_generate_distance = 1


func sees_green():
	await RenderingServer.frame_post_draw
	var colour = root.get_texture().get_image().get_pixelv(root.size / 2 + Vector2i(20, 20))
	return colour.g > 0.2 and colour.g > 2 * maxf(colour.r, colour.b)


func test_a_node_is_drawn_anew_when_its_texture_comes():
	await start_game("Ana")
	root.size = Vector2i(320, 180)
	var build = """
		core.set_timeofday(0.5)
		player:set_pos(vector.new(8, 600, 8))
		player:set_look_horizontal(0)
		core.emerge_area(vector.new(8, 602, 9), vector.new(8, 602, 9), function()
			core.set_node(vector.new(8, 601, 9), {name = "wire:screen"})
			core.set_node(vector.new(8, 602, 9), {name = "wire:screen"})
		end)
	"""
	await freeze_body()
	await lua(build)
	var is_built = func(): return session.get_node_name(Vector3i(8, 602, 9)) == "wire:screen"
	await until("the node is here", is_built)
	check("wire_late.png" in str(session.get_stats().problems), "the texture is missed")
	check(not await sees_green(), "nothing is green yet")
	var push = """
		local data = core.encode_png(1, 1, {"#00ff00"})
		core.dynamic_add_media({filename = "wire_late.png", filedata = data}, function() end)
	"""
	await lua(push)
	await until("the node is green", sees_green)
