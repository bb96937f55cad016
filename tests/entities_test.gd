extends "support/entity_suite.gd"
## Where each kind of object is drawn, and with what. Positions are in Godot's axes.
## server: without modpack


func near(what, actual, expected):
	if not await until(what, func(): return actual.call().distance_to(expected) < 0.01, 10.0):
		printerr("expected %s, got %s" % [expected, actual.call()])


func size_of(node):
	return (node.transform * node.mesh.get_aabb()).size


func uniform(node, key, surface = 0):
	return node.get_surface_override_material(surface).get_shader_parameter(key)


func pixel(node, surface = 0):
	return uniform(node, "image", surface).get_image().get_pixel(0, 0)


func hand(node):
	return node.transform * entities.get_bones(node).Hand


func test_each_visual_has_the_engines_size():
	await start()
	var sized = '{visual = "%s", visual_size = vector.new(1, 2, 3), %s}'
	for case in [
		["cube", "", Vector3(1, 2, 3), 6],
		["sprite", "", Vector3(1, 2, 0), 1],
		["upright_sprite", "", Vector3(1, 2, 0), 2],
		["mesh", 'mesh = "troupe_arm.x"', Vector3(0.4, 4, 0), 1],
		["item", 'wield_item = "troupe:flag"', Vector3(4.008, 4.008, 0.612), 2],
		["wielditem", 'textures = {"troupe:flag"}', Vector3(4, 4, 0.6), 1],
	]:
		var node = await add("a", sized % case.slice(0, 2))
		await near(case[0] + "'s size", size_of.bind(node), case[2])
		equal([node.position, node.mesh.get_surface_count()], [SPOT, case[3]], case[0])
		await clear()
	var stone = await add("a", sized % ["wielditem", 'wield_item = "default:stone"'])
	var water = await add("b", sized % ["node", 'node = {name = "default:water_source"}'])
	equal([stone.scale, water.scale], [Vector3(1.5, 3, 4.5), Vector3(1, 2, 3)], "nodes' sizes")
	equal(
		[stone, water].map(func(n): return n.mesh.surface_get_name(0)),
		["solid", "blended"],
		"nodes"
	)
	equal(uniform(stone, "fixed_light").x, 1.0, "a node's daylight")
	equal(session.get_stats().problems, [], "the problems")
	await clear()


func test_objects_turn_spin_and_move():
	var cube = await add("a", '{visual = "cube"}', "o:set_yaw(math.pi / 2)")
	await near("it faces -x", func(): return -cube.basis.z, Vector3.LEFT)
	await direct("a:set_properties({automatic_rotate = 1})")
	await until("it spins on to -z", func(): return -cube.basis.z.z > 0.5)
	await direct("a:move_to(troupe.spot:offset(2, 0, 1), true)")
	await near("it arrives", func(): return cube.position - SPOT, Vector3(2, 0, -1))
	await clear()


func test_a_sprite_faces_the_camera_and_shows_the_side_seen():
	var code = "o:set_sprite({x = 0, y = 1}, 1, 1, true)"
	var sprite = await add("a", "{spritediv = {x = 8, y = 2}}", code)
	var cell = func(): return sprite.get_instance_shader_parameter("cell")
	await near("its side", cell, Vector4(0.375, 0.5, 0.125, 0.5))
	var before = camera.transform
	camera.look_at_from_position(SPOT + Vector3(5, 0, 0), SPOT)
	await near("its front", cell, Vector4(0, 0.5, 0.125, 0.5))
	await near("it faces the camera", func(): return sprite.basis.z, Vector3.RIGHT)
	camera.transform = before
	await clear()


func test_bones_follow_animations_and_overrides():
	var arm = await add("a", ARM, "o:set_animation({x = 0, y = 20}, 40, 0, false)")
	var fingertip = func(): return hand(arm) * Vector3.UP - SPOT
	await near("the last frame", fingertip, Vector3(-1, 2, 0))
	await direct("a:set_animation({x = 0, y = 0}, 0, 0.2)")
	await near("the first frame", fingertip, Vector3(0, 2, 0))
	await direct(
		"""
		local rotation = {vec = vector.new(math.pi / 2, 0, 0), interpolation = 0.2}
		a:set_bone_override('Hand', {rotation = rotation})
		"""
	)
	await near("a relative turn", fingertip, Vector3(0, 1, -1))
	await direct(
		"a:set_bone_override('Hand', {position = {vec = vector.new(5, 0, 0), absolute = true}})"
	)
	await near("an absolute position", fingertip, Vector3(0.5, 1, 0))
	await direct("a:set_bone_override('Hand', nil)")
	await near("no override", fingertip, Vector3(0, 2, 0))
	await clear()


func test_attachments_follow_bones_whichever_came_first():
	var grandchild = await add("a", '{visual = "cube"}')
	var child = await add("b", '{visual = "cube", visual_size = vector.new(0.5, 0.5, 0.5)}')
	await add("c", ARM, "o:set_properties({visual_size = vector.new(2, 2, 2)})")
	await direct(
		"""
		a:set_attach(b, "", vector.new(0, 0, 10))
		b:set_attach(c, "Hand", vector.new(0, 10, 0), vector.new(0, 90, 0))
		c:set_animation({x = 10, y = 10})
		"""
	)
	await near("the child", func(): return child.position - SPOT, Vector3(-2, 2, 0))
	await near("the grandchild", func(): return grandchild.position - SPOT, Vector3(-2, 3, 0))
	await near("the grandchild's size", func(): return grandchild.scale, Vector3.ONE)
	await direct("b:set_attach(c, 'no such bone', vector.new(0, 10, 0))")
	await near("a missing bone", func(): return child.position - SPOT, Vector3(0, 2, 0))
	await direct("c:set_properties({visual_size = vector.zero()})")
	await near("a parent of no size", func(): return grandchild.position, SPOT)

	await lua("troupe.objects.b:set_attach(player)")
	await until(
		"what hangs on the player hides", func(): return not (child.visible or grandchild.visible)
	)
	await lua("troupe.objects.b:set_attach(player, '', nil, nil, true)")
	await until("unless it is forced to show", func(): return child.visible and grandchild.visible)
	await clear()


func test_materials_are_shared_and_follow_textures_and_damage():
	var one = await add("a", ARM)
	var other = await add("b", ARM)
	var shared = other.get_surface_override_material(0)
	check(one.mesh == other.mesh and one.get_surface_override_material(0) == shared, "shared")
	var is_coloured = func(colour): return pixel(one) == colour
	await direct("a:set_texture_mod('^[invert:g')")
	await until("the modifier shows", is_coloured.bind(Color.YELLOW))
	await direct(
		"a:set_properties({textures = {'[fill:1x1:blue'}, damage_texture_modifier = '^[invert:r'})"
	)
	await until("the new texture shows", is_coloured.bind(Color.CYAN))
	direct("a:set_hp(a:get_hp() - 5)")
	await until("it flashes", is_coloured.bind(Color.WHITE))
	await until("the flash ends", is_coloured.bind(Color.CYAN))
	await direct("a:set_properties({use_texture_alpha = true, backface_culling = false})")
	var shader = func(): return one.get_surface_override_material(0).shader.resource_path.get_file()
	await until(
		"it is translucent", func(): return shader.call() == "actor_blend_two_sided.gdshader"
	)
	equal(pixel(other), Color.RED, "the other's texture")
	await clear()


func test_light_comes_from_the_map_and_the_glow():
	var cube = await add("a", '{visual = "cube", collisionbox = {0, 0, 0, 0, 0, 0}}')
	var light = func(): return cube.get_instance_shader_parameter("node_light")
	await near("daylight", light, Vector2(1, 0))
	await lua("core.set_node(troupe.spot, {name = 'default:stone'})")
	await near("darkness", light, Vector2.ZERO)
	await direct("a:set_properties({glow = -1})")
	await near("no shade at all", light, Vector2.ONE)
	await lua("core.remove_node(troupe.spot)")
	await clear()


func test_a_nametag_is_plain_text_above_its_actor():
	var tagged = "{nametag = '[b]%s ' .. core.colorize('red', 'x'), selectionbox = {0, 0, 0, 1, 1, 1}}"
	var node = await add("a", tagged)
	var tag = node.get_node("Nametag")
	var pieces = tag.find_children("", "Label3D", false, false)
	equal(
		pieces.map(func(p): return [p.text, p.modulate]),
		[["[b]%s ", Color.WHITE], ["x", Color.RED]],
		"text"
	)
	var above = camera.unproject_position(SPOT + Vector3.UP * 1.3)
	check(camera.unproject_position(tag.global_position).distance_to(above) < 1, "its place")
	check(tag.is_visible_in_tree(), "it shows")
	await direct("a:set_properties({is_visible = false})")
	await until("it hides with its actor", func(): return not tag.is_visible_in_tree())
	tag.free()
	await direct("a:set_properties({is_visible = true})")
	await until("it is made again", func(): return actor("a") and actor("a").has_node("Nametag"))
	await clear()


func test_a_crowd_arrives_over_several_frames():
	var counts = {}
	var has_arrived = func():
		var shown = entities.get_actors().filter(func(each): return each.visible).size()
		counts[shown] = true
		return shown == 400
	lua(
		(
			"for i = 1, 400 do troupe.objects[i] = troupe.add('a', troupe.spot:offset(i % 8, i / 80, 0), "
			+ ARM
			+ ") end"
		)
	)
	await until("all show", has_arrived)
	check(counts.size() > 2, "in steps: %s" % [counts.keys()])
	await until("none is loading", func(): return not entities.is_loading())
	await clear()


func test_missing_files_are_stood_in_for_until_they_come():
	var model = await add("a", '{visual = "mesh", mesh = "late.x", textures = {"[fill:1x1:red"}}')
	var sprite = await add("b", '{textures = {"late.png"}}')
	equal([model.mesh.get_surface_count(), pixel(model)], [6, Color.MAGENTA], "the model")
	equal(pixel(sprite), Color.MAGENTA, "the texture")
	var problems = Array(session.get_stats().problems)
	equal(
		problems.map(func(line): return line.get_slice(":", 0)),
		['model "late.x"', 'texture "late.png"'],
		"problems"
	)
	await lua(
		"""
		local model = assert(io.open(core.get_modpath("troupe") .. "/models/troupe_arm.x"))
		local files = {["late.x"] = model:read("*a"), ["late.png"] = core.encode_png(1, 1, {"blue"})}
		for name, data in pairs(files) do
			assert(core.dynamic_add_media({filename = name, filedata = data}, function() end))
		end
		model:close()
		"""
	)
	await until("the model is drawn", func(): return "Hand" in entities.get_bones(model))
	await until("the texture is drawn", func(): return pixel(sprite) == Color.BLUE)
