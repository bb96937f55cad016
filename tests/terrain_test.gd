extends "support/suite.gd"
## Each kind of node, as the first-person camera really draws it, and the map's streaming.
## server: without modpack
## display: required
## setting: mg_name = singlenode
## setting: movement_gravity = 0
## setting: time_speed = 0
## setting: liquid_update = 1000

const BUILD := """
	core.set_timeofday(0.5)
	player:set_sky({type = "plain", base_color = "#808080", clouds = false})
	player:set_pos(vector.new(7, 9, -11))
	player:set_look_horizontal(0)
	player:set_look_vertical(0.25)
	core.load_area(vector.new(0, 0, 0), vector.new(15, 15, 15))
	local names, placed = {}, {}
	for name, def in pairs(core.registered_nodes) do
		names[#names + 1] = def.groups.green and name or nil
	end
	table.sort(names)
	for index, name in ipairs(names) do
		placed[name] = vector.new((index - 1) % 8 * 2, 6 + math.floor((index - 1) / 8) * 2, 0)
		core.set_node(placed[name], {name = name, param2 = core.get_item_group(name, "green") - 1})
	end
	for x, name in pairs({[0] = "blinking", [4] = "aligned", [5] = "aligned", [7] = "red"}) do
		core.set_node(vector.new(x, 4, 0), {name = "drawtypes:" .. name})
	end
	core.set_node(vector.new(7, 5, -1), {name = "drawtypes:stained"})
	core.set_node(vector.new(10, 4, 0), {name = "default:stone"})
	core.set_node(vector.new(13, 4, 0), {name = "default:lava_source"})
	return placed
"""

var picture: Image
var pack := DirAccess.create_temp("pack")


func look():
	await until("all is meshed", func(): return session.get_stats().blocks_unmeshed == 0)
	await process_frame
	await RenderingServer.frame_post_draw
	picture = root.get_texture().get_image()


func colour_at(x, y, z = -0.5):
	return picture.get_pixelv(root.get_camera_3d().unproject_position(Vector3(x, y, -z)))


## The one of red, green and blue that stands out, if one does.
func hue_at(x, y, z = -0.5):
	var colour = colour_at(x, y, z)
	for channel in 3:
		if colour[channel] > 0.2 + 2.0 * maxf(colour[(channel + 1) % 3], colour[(channel + 2) % 3]):
			return "rgb"[channel]
	return ""


func paint(file_name, colour):
	var image = Image.create_empty(4, 4, false, Image.FORMAT_RGBA8)
	image.fill(colour)
	image.save_png(pack.get_current_dir().path_join(file_name))


func test_every_drawtype_shows():
	paint("default_stone.png", Color.BLUE)
	paint("default_stone_n.png", Color(0.5, 0.5, 1.0))
	paint("default_stone_s.png", Color(0.0, 0.0, 0.0, 254.0 / 255.0))
	await start_game("viewer", ["--texture-pack", pack.get_current_dir(), "--range", "48"])
	root.size = Vector2i(800, 520)
	await freeze_body()
	var placed = await lua(BUILD)
	var last = Vector3i(13, 4, 0)
	await until(
		"the nodes arrive", func(): return session.get_node_name(last) == "default:lava_source"
	)
	await look()
	equal(placed.size(), 24, "kinds in the fixture")
	for node_name in placed:
		var at = placed[node_name]
		var heights = range(-25, 25).map(func(step): return at.y + step / 50.0)
		check(heights.any(func(y): return hue_at(at.x, y, 0) == "g"), node_name + " is green")
	equal(session.get_stats().problems, PackedStringArray(), "problems")


func test_tiles_align_blend_animate_and_come_from_a_pack():
	equal([hue_at(4, 4), hue_at(5, 4)], ["r", "b"], "a tile that spans two nodes")
	var through = colour_at(7, 4.2)
	check(through.r > 0.2 and through.b > 0.2 and through.g < 0.1, "red behind blue: %s" % through)
	equal(hue_at(10, 4), "b", "the pack's stone")
	var first = hue_at(0, 4)
	var has_changed = func():
		await look()
		return hue_at(0, 4) == ("r" if first == "b" else "b")
	await until("the next frame shows", has_changed)


func test_night_needs_no_mesh_and_leaves_what_glows_bright():
	var by_day = colour_at(4, 4).v
	var mesh_time = session.get_stats().mesh_cpu_ms
	await lua("core.set_timeofday(0)")
	var is_dark = func():
		await look()
		return colour_at(4, 4).v < by_day * 0.4
	await until("it is dark", is_dark)
	equal(session.get_stats().mesh_cpu_ms, mesh_time, "time spent meshing")
	check(colour_at(13, 4).r > 0.5, "lava glows")
	check(colour_at(10, 4).b > 0.8, "the pack's specular map makes its stone glow")


func test_far_blocks_are_dropped_and_sent_again():
	var terrain = game.first_person.terrain
	await lua("player:set_pos(vector.new(7, 9, -1100))")
	await until("their meshes go", func(): return terrain.get_block_count() == 0)
	equal(session.get_node_name(Vector3i(7, 4, 0)), "", "the map there")
	await lua("player:set_pos(vector.new(7, 9, -11))")
	await until("the server sends them again", func(): return terrain.get_block_count() > 0)
