extends "support/suite.gd"
## The HUD, by its pixels. rust/render/hud has the layout of each kind of element.
## server: without modpack
## display: required
## setting: static_spawnpoint = 8, 600, 8
## setting: mg_name = singlenode
## setting: movement_gravity = 0
## setting: max_block_generate_distance = 1

const MIDDLE := Vector2(400, 260)
const RED := "[fill:10x10:#f00"
const BLUE := "[fill:10x10:#00f"
## The first slot of the hotbar, and the middle of the minimap.
const SLOT := Vector2(180, 464)
const MAP := Vector2(725, 75)

var hud: OverseerHud


func add(name, fields):
	var code = "probe[arg.name] = player:hud_add(arg)"
	await lua(code, fields.merged({"name": name, "position": {"x": 0.25, "y": 0.5}}))


func change(name, field, value):
	await lua("player:hud_change(probe[arg[1]], arg[2], arg[3])", [name, field, value])


func remove(names):
	await lua("for _, name in ipairs(arg) do player:hud_remove(probe[name]) end", names)


func set_flag(flag, on):
	await lua("player:hud_set_flags(arg)", {flag: on})


func push(file, code):
	await lua(
		"core.dynamic_add_media({filename = arg, filedata = %s}, function() end)" % code, file
	)


func drawn(name):
	for element in hud.view.get_drawn():
		if element.name == name:
			return element
	return {"rect": Rect2(), "text": ""}


## Software rendering is slow, so only the frames that are looked at are drawn.
func photograph():
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return root.get_texture().get_image()


func pixel(at):
	return (await photograph()).get_pixelv(at)


func sees(what, at, colour):
	var is_near = func():
		var off = await pixel(at) - colour
		return Vector3(off.r, off.g, off.b).length() < 0.12
	await until(what, is_near)


func test_images_lie_in_order_and_follow_changes():
	RenderingServer.render_loop_enabled = false
	RenderingServer.set_default_clear_color(Color.BLACK)
	Engine.max_fps = 60
	await start_game("Ana")
	hud = game.first_person.hud
	# Capturing the display's pointer moves it.
	game.first_person.player.mouse_sensitivity = 0.0
	root.size = MIDDLE * 2
	root.disable_3d = true
	await lua("player:set_look_horizontal(0)")

	await add("front", {"type": "image", "text": RED, "scale": {"x": 2, "y": 2}, "z_index": 1})
	await add("back", {"type": "image", "text": BLUE, "scale": {"x": 4, "y": 4}})
	await sees("the larger image shows", Vector2(215, 260), Color.BLUE)
	await sees("the one with the higher index is in front", Vector2(200, 260), Color.RED)
	equal(drawn("back").rect, Rect2(180, 240, 40, 40), "its place")
	await change("front", "z_index", -1)
	await sees("it goes behind", Vector2(200, 260), Color.BLUE)
	hud.text_scale = 2.0
	await until("the text size scales it", func(): return drawn("back").rect.size.x == 80)
	hud.text_scale = 1.0
	await remove(["front", "back"])
	await sees("both are gone", Vector2(200, 260), Color.BLACK)


func test_text_is_coloured_and_styled():
	await add("note", {"type": "text", "size": {"x": 3}, "style": 4})
	await lua("player:hud_change(probe.note, 'text', core.colorize('#0f0', arg))", "HH\n[b]")
	await until("it is written", func(): return drawn("note").text == "HH\n[b]")
	var rect = drawn("note").rect
	equal([rect.size.y, rect.get_center().round()], [110.0, Vector2(200, 260)], "its place")
	var picture = await photograph()
	var row = range(160, 240).map(func(x): return picture.get_pixel(x, 235))
	check(Color.GREEN in row, "it has its colour")
	await remove(["note"])


func test_a_waypoint_follows_the_camera():
	var ahead = {"x": 8, "y": 600, "z": 18}
	await add("Home", {"type": "waypoint", "text": " m", "world_pos": ahead})
	await until("it tells the distance", func(): return drawn("Home").text == "Home\n10 m")
	equal(roundf(drawn("Home").rect.get_center().x), MIDDLE.x, "it is ahead")
	await lua("player:set_look_horizontal(0.3)")
	await until("it goes right", func(): return drawn("Home").rect.position.x > MIDDLE.x + 50)
	await lua("player:set_look_horizontal(math.pi)")
	await until("it is not drawn behind us", func(): return drawn("Home").text == "")
	await remove(["Home"])
	await lua("player:set_look_horizontal(0)")


func test_the_hotbar_shows_stacks_and_names_the_wielded_one():
	var give = """
		local pick = ItemStack("default:pick_steel 1 32767")
		pick:get_meta():set_string("inventory_image", arg)
		player:get_inventory():set_list("main", {pick, "wool:white 7"})
		player:hud_set_hotbar_selected_image("[fill:1x1:#0ff")
	"""
	await lua(give, BLUE)
	await sees("the icon is the stack's own", SLOT + Vector2(24, 24), Color.BLUE)
	await sees("the wear bar is yellow", SLOT + Vector2(10, 43), Color8(255, 201, 0))
	await sees("the slot is chosen", SLOT + Vector2(-4, 24), Color.CYAN)
	await until("the wool is white", func(): return (await pixel(SLOT + Vector2(80, 12))).v > 0.7)
	InputSimulator.press(KEY_2)
	await until("the item is named", func(): return hud.wielded.text == "White Wool")
	await sees("the choice moves", SLOT + Vector2(108, 24), Color.CYAN)

	await add("own", {"type": "text", "text": "White Wool"})
	await until("a game that names items is left to it", func(): return hud.wielded.text == "")
	await remove(["own"])
	await set_flag("hotbar", false)
	await sees("the hotbar can be hidden", SLOT + Vector2(24, 24), Color.BLACK)
	await set_flag("hotbar", true)


func test_damage_flashes_and_takes_hearts():
	var last_heart = Vector2(363, 442)
	await until("there are ten hearts", func(): return (await pixel(last_heart)).r > 0.5)
	var flashes = []
	session.hurt.connect(func(_amount): flashes.append(hud.flash.visible and hud.flash.color.a > 0))
	await lua("player:set_hp(15)")
	await until("the screen flashes", func(): return flashes == [true])
	await sees("the flash and the last heart are gone", last_heart, Color.BLACK)


func test_the_crosshair_obeys_its_flag_and_takes_a_late_image():
	await sees("there is a crosshair", MIDDLE + Vector2(5, 0), Color.WHITE)
	await push("crosshair.png", "core.encode_png(2, 2, {'#0f0', '#0f0', '#0f0', '#0f0'})")
	await sees("it is the server's", MIDDLE, Color.GREEN)
	await set_flag("crosshair", false)
	await sees("it is hidden", MIDDLE, Color.BLACK)


func test_pointing_shows_infotext_and_the_debug_lines_obey_their_flag():
	var build = """
		local at = vector.new(8, 601, 10)
		core.emerge_area(at, at, function()
			core.set_node(at, {name = "wool:red"})
			core.get_meta(at):set_string("infotext", core.colorize("red", "Mind") .. " [it]")
		end)
	"""
	await lua(build)
	await until("the infotext shows", func(): return hud.info.get_parsed_text() == "Mind [it]")
	InputSimulator.press(KEY_F5)
	await until("the node is named", func(): return "wool:red at (8, 601, 10)" in hud.debug.text)
	check("At 8.0, 600.0, 8.0  |  facing north" in hud.debug.text, hud.debug.text)
	await set_flag("basic_debug", false)
	await until("the place is withheld", func(): return "600" not in hud.debug.text)
	InputSimulator.press(KEY_F5)
	check(not hud.debug.visible, "the key hides them again")


func test_the_minimap_has_the_servers_modes():
	var modes = [
		{"type": "off"},
		{"type": "surface", "size": 16},
		{"type": "texture", "size": 16, "texture": "[fill:64x64:#f0f", "label": "Atlas"},
	]
	InputSimulator.press(KEY_V)
	check("allows no minimap" in hud.status.text, "there is none without a mapping kit")
	await lua(
		"player:get_inventory():add_item('main', 'map:mapping_kit') map.update_hud_flags(player)"
	)
	await lua("player:set_minimap_modes(arg, 1)", modes)
	var is_wool = func():
		var colour = await pixel(MAP + Vector2(0, -16))
		return colour.r > 0.4 and colour.g < 0.2
	await until("the wool is two nodes ahead", is_wool)
	InputSimulator.press(KEY_V)
	equal(hud.status.text, "Atlas", "the next mode's label")
	await sees("its picture", MAP + Vector2(30, 0), Color(0.94, 0, 0.94))
	InputSimulator.hold(KEY_SHIFT, true)
	InputSimulator.press(KEY_V)
	InputSimulator.hold(KEY_SHIFT, false)
	await sees("it can be square", MAP + Vector2(-58, 58), Color(0.94, 0, 0.94))
	InputSimulator.press(KEY_F1)
	await until("the key hides the whole HUD", func(): return hud.view.get_drawn().is_empty())
	await sees("with the map", MAP + Vector2(30, 0), Color.BLACK)
	InputSimulator.press(KEY_F1)
	await sees("and shows it again", MAP + Vector2(30, 0), Color(0.94, 0, 0.94))
	InputSimulator.press(KEY_V)
	await sees("the last mode is off", MAP + Vector2(30, 0), Color.BLACK)


func test_scripts_get_icons_textures_and_the_servers_font():
	var art = hud.get_node("%Art")
	var icon = art.get_item_icon("default:mese", 32)
	await until("the icon is filled in place", func(): return icon.get_width() == 32)
	var image = icon.get_image()
	equal([image.get_pixel(0, 0).a, image.get_pixel(16, 16).a], [0.0, 1.0], "a cube's outline")
	var lava = art.get_item_icon("default:lava_source", 32)
	await until("the lava is drawn", func(): return lava.get_width() == 32)
	var first = lava.get_image().get_data()
	await until("and it moves", func(): return lava.get_image().get_data() != first)

	check(art.get_font(true, false, false) is SystemFont, "the font is the system's at first")
	var bytes = ThemeDB.fallback_font.data
	await push("mono.woff", "core.decode_base64('%s')" % Marshalls.raw_to_base64(bytes))
	var is_sent = func(): return art.get_font(true, false, false).get("data") == bytes
	await until("the server's replaces it", is_sent)
	equal(session.get_stats().problems, PackedStringArray(), "problems")

	var late = art.get_texture("hud_late.png")
	await until("a missing file is reported", func(): return "hud_late" in str(session.get_stats()))
	await push("hud_late.png", "core.encode_png(3, 1, {'#0f0', '#0f0', '#0f0'})")
	await until("the same texture takes it when it comes", func(): return late.get_width() == 3)

	await push("bold.ttf", "'not a font'")
	var is_refused = func():
		var font = art.get_font(false, true, false)
		return font is SystemFont and "bold.ttf" in str(session.get_stats().problems)
	await until("a damaged font is reported and passed over", is_refused)


func test_pictures_that_no_longer_show_are_forgotten():
	var art = hud.get_node("%Art")
	await add("kept", {"type": "image", "text": RED, "scale": {"x": 1, "y": 1}})
	var unused = weakref(art.get_texture("[fill:7x7:#123"))
	for shade in 5:
		var large = art.get_texture("[fill:2048x2048:#00%d" % shade)
		await until("a large one is drawn", func(): return large.get_width() == 2048)
	await until("the unused one is freed", func(): return unused.get_ref() == null)
	await sees("the one on the screen is not", Vector2(200, 260), Color.RED)


func test_too_much_text_is_left_out_until_there_is_room():
	var code = """
		probe.walls = {}
		for index = 1, 17 do
			probe.walls[index] = player:hud_add({type = "text", name = "wall", text = ("x"):rep(8000)})
		end
	"""
	var walls = func():
		return hud.view.get_drawn().filter(func(it): return it.name == "wall").size()
	await lua(code)
	await until("it is reported", func(): return "131072 letters" in str(session.get_stats()))
	equal(walls.call(), 16, "those that fit")
	await lua("player:hud_change(probe.walls[1], 'text', 'short')")
	await until("the last one shows", func(): return walls.call() == 17)
