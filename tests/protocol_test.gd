extends "support/suite.gd"
## Rare packets, translations, late media and light, from a real server of any supported version.
## server: without modpack
## setting: enable_mod_channels = true
## setting: mg_name = singlenode
## setting: movement_gravity = 0
## setting: max_block_generate_distance = 1
## setting: static_spawnpoint = 0, 601, 0

const PLACE := Vector3(0, 601, 0)
const LIGHT_AROUND := """
	local levels = {}
	for x = -6, 6, 2 do for y = 601, 607 do for z = -6, 6, 3 do
		local node = core.get_node(vector.new(x, y, z))
		if node.name == "air" then
			levels[#levels + 1] = {x, y, z, node.param1 % 16, math.floor(node.param1 / 16)}
		end
	end end end
	return levels
"""


func no_problems(what):
	await lua("")
	equal(session.get_stats().problems, PackedStringArray(), "the problems after " + what)


func stands_at(place):
	return func(): return session.get_body_position().distance_to(place) < 0.01


func light_is_the_servers(what):
	var differs = func(at):
		return session.get_node_light(Vector3i(at[0], at[1], at[2])) != Vector2i(at[3], at[4])
	var levels = await lua(LIGHT_AROUND)
	await until("the light is the same " + what, func(): return not levels.any(differs), 10.0)


func test_the_newest_shared_version_is_spoken():
	session = new_session()
	session.language = "de"
	await join(session, "Ana")
	var newest = await lua("return core.get_version().proto_max")
	equal(session.get_stats().protocol, mini(newest, 53), "the protocol")
	equal(await lua("return core.get_player_information('Ana').lang_code"), "de", "the language")
	await no_problems("joining")


func test_rare_definitions_are_read():
	var screen = session.get_item("wire:screen")
	equal([screen.description, screen.place_param2], ["Screen \ufffd", 7], "the screen")
	var wand = session.get_item("wire:old_wand")
	equal([wand.name, wand.description], ["wire:wand", "Zauberstab"], "the wand")
	equal([wand.place_param2, wand.wield_scale], [-1, Vector3(1, 2, 3)], "its numbers")
	var stack = """
		local stack = ItemStack("wire:screen 5")
		stack:get_meta():set_string("wield_image", 'é "a".png')
		return stack:to_string()
	"""
	var marked = session.get_item(await lua(stack))
	equal([marked.count, marked.wield_image], [5, 'é "a".png'], "a stack with metadata")


func test_add_pos_shifts_the_body():
	await lua("player:set_pos(vector.new(0, 601, 0)) player:set_look_horizontal(0)")
	await until("it is placed", stands_at(PLACE))
	await lua("player:add_pos(vector.new(2, 0, 1))")
	await until("it is shifted", stands_at(PLACE + Vector3(2, 0, 1)))


func test_a_changed_node_is_lit_as_the_server_lights_it():
	var build = """
		local floor = {}
		for x = -8, 8 do for z = -8, 8 do floor[#floor + 1] = vector.new(x, 600, z) end end
		core.emerge_area(vector.new(-20, 580, -20), vector.new(20, 620, 20), function(_, _, left)
			if left > 0 then return end
			core.bulk_set_node(floor, {name = "wire:screen"})
			probe.is_built = true
		end)
	"""
	await lua(build)
	await until("the floor is built", func(): return await lua("return probe.is_built"))
	var send = """
		for x = -1, 0 do for y = 36, 38 do for z = -1, 0 do
			player:send_mapblock(vector.new(x, y, z))
		end end end
	"""
	await lua(send)
	await light_is_the_servers("in the open")
	var roof = """
		for x = -4, 0 do for z = -4, 0 do core.set_node(vector.new(x, 605, z), {name = arg}) end end
	"""
	await lua(roof, "default:stone")
	await light_is_the_servers("under a roof")
	await lua("core.set_node(vector.new(-1, 601, -1), {name = 'default:meselamp'})")
	await light_is_the_servers("around a lamp")
	equal(session.get_node_light(Vector3i(-1, 602, -1)).y, 13, "the night beside a lamp")
	await lua("core.remove_node(vector.new(-1, 601, -1))" + roof, "air")
	await light_is_the_servers("without either")


func test_the_viewpoint_follows_the_server():
	var eye = session.get_eye_transform().origin
	var change = """
		player:set_eye_offset(vector.new(0, 5, 10), vector.new(5, 0, 0), vector.new(0, 0, 5))
		player:set_local_animation({x = 0, y = 79}, {x = 1.5, y = 2}, {x = 3, y = 4}, {x = 5, y = 6}, 30)
		if player.set_camera then player:set_camera({mode = "third"}) end
	"""
	await lua(change)
	var viewpoint = session.get_viewpoint()
	equal(viewpoint.eye_offsets[2], Vector3(0, 0, 0.5), "the offset from the front")
	equal(viewpoint.animations.slice(0, 2), [Vector2(0, 79), Vector2(1.5, 2)], "the frames")
	equal(viewpoint.camera, "third" if session.get_stats().protocol > 47 else "any", "the camera")
	var moved = session.get_eye_transform().origin - eye
	check(moved.distance_to(Vector3(0, 0.5, -1)) < 0.01, "the eye has moved by %s" % moved)


func test_rare_objects_particles_skies_and_huds_are_no_problem():
	var send = """
		local here = player:get_pos()
		local ghost = core.add_entity(here, "wire:ghost")
		ghost:set_bone_override("Head", {scale = {vec = vector.new(2, 2, 2), interpolation = 1}})
		if ghost.play_animation then ghost:play_animation("wave", {priority = 2}) end
		local texture = {name = "a.png", blend = "clip", alpha_tween = {1, 0, style = "pulse"}}
		for _ = 1, 3 do core.add_particle({pos = here, texture = texture}) end
		core.delete_particlespawner(core.add_particlespawner({
			time = 0, attached = player, texpool = {texture, "b.png"}, node = {name = "wire:screen"},
			attract = {kind = "plane", strength = 1, origin = here, direction = vector.new(0, 1, 0)},
		}))
		for _, kind in ipairs({"plain", "regular"}) do player:set_sky({type = kind}) end
		player:set_sun({scale = 2})
		player:set_moon({scale = 2})
		player:set_stars({star_seed = 7})
		player:set_clouds({shadow = "red"})
		player:set_lighting({shadows = {intensity = 0.5, direction = vector.new(0, -1, 0)}})
		player:set_physics_override({speed_fast = 2, liquid_fluidity = 2})
		local hud = player:hud_add({type = "text", name = "late", size = {x = 2, y = 2}})
		player:hud_change(hud, "size", {x = 3, y = 3})
		if core.get_version().proto_max >= 53 then player:hud_change(hud, "hideable", false) end
		core.after(0.3, function()
			ghost:set_properties({nametag = "\\255", nametag_fontsize = 30})
			if ghost.stop_animation then ghost:stop_animation("wave") end
			core.after(0.3, player.hud_change, player, hud, "text", "done")
		end)
	"""
	await lua(send)
	await until("all is sent", func(): return session.get_hud_text("late") == "done")
	await no_problems("rare packets")


func test_text_is_translated_and_need_not_be_utf8():
	var chat = record(session.chat_received)
	var messages = record(session.channel_message_received, 3)
	session.join_channel("wire")
	var say = """
		local S, NS = core.get_translator("wire")
		core.chat_send_player("Ana", S("@1 holds @2", core.colorize("red", "Ana"), S("Wand")))
		for count = 1, 2 do core.chat_send_player("Ana", NS("@1 stone", "@1 stones", count, count)) end
		core.mod_channel_join("wire"):send_all("a\\255b")
		return S("Wand")
	"""
	equal(session.get_plain_text(await lua(say)), "Zauberstab", "a label")
	equal(chat, ["Zauberstab gehört Ana", "1 Stein", "2 Steine"], "the chat")
	equal(messages, [["wire", "", "a\ufffdb"]], "the channel")


func test_late_media_arrives_and_only_lasting_files_are_cached():
	var added = record(session.media_added)
	var push = """
		local data = core.encode_png(1, 1, {arg.color})
		core.dynamic_add_media({filename = arg.name, filedata = data, ephemeral = arg.once}, function()
			probe[arg.name] = core.sha1(data)
		end)
	"""
	for file in [
		{"name": "wire_kept.png", "color": "#123456", "once": false},
		{"name": "wire_once.png", "color": "#654321", "once": true},
	]:
		await lua(push, file)
		var answer = func(): return await lua("return probe[arg]", file.name)
		await until("the server hears that we have " + file.name, answer)
		var path = OS.get_environment("OVERSEER_CACHE").path_join("media-1/" + await answer.call())
		equal(FileAccess.file_exists(path), not file.once, file.name + " is cached")
	equal(added, ["wire_kept.png", "wire_once.png"], "the files")
	await no_problems("late media")


func test_far_blocks_go_while_the_player_stands_still_and_come_again():
	var far = Vector3i(0, 600, 100)
	var emerge = """
		core.emerge_area(arg, arg, function()
			core.set_node(arg, {name = "default:stone"})
			player:send_mapblock(vector.divide(arg, 16):floor())
		end)
	"""
	await lua(emerge, {"x": far.x, "y": far.y, "z": far.z})
	var is_here = func(): return session.get_node_name(far) == "default:stone"
	await until("a far block comes", is_here)
	session.view_range = 32
	await until("it is dropped", func(): return session.get_node_name(far) == "")
	session.view_range = 120
	await until("the server sends it again by itself", is_here)


func test_a_kick_gives_its_reason_in_the_players_language():
	var failures = record(session.failed)
	await lua("core.after(0.2, core.kick_player, 'Ana', core.translate('wire', 'Wand'))")
	await until("it ends", func(): return not failures.is_empty())
	check("Zauberstab" in str(failures), "the reason is in %s" % [failures])
