extends "support/entity_suite.gd"
## What the actor shaders really draw.
## server: without modpack
## display: required

const BACKGROUND := Color.BLACK


## Waits for a colour at a point that is given from the objects' spot.
func shows(what, x, y, colour):
	var seen = []
	var matches = func():
		await RenderingServer.frame_post_draw
		var at = camera.unproject_position(SPOT + Vector3(x, y, 0)) / root.get_visible_rect().size
		var picture = root.get_texture().get_image()
		seen.assign([picture.get_pixelv(at * Vector2(picture.get_size()))])
		var error = seen[0] - colour
		return Vector3(error.r, error.g, error.b).length() < 0.1
	if not await until(what, matches):
		printerr("expected %s, got %s" % [colour, seen])


func test_bones_move_each_actors_own_vertices():
	root.size = Vector2i(320, 240)
	RenderingServer.set_default_clear_color(BACKGROUND)
	await start()
	var bright = "o:set_properties({glow = -1}) "
	await add("a", ARM, bright + "o:set_pos(troupe.spot:offset(2, 0, 0))")
	await add(
		"b", ARM, bright + "o:set_texture_mod('^[invert:rb') o:set_animation({x = 20, y = 20})"
	)
	await shows("the one at rest", 2, 1.5, Color.RED)
	await shows("the raised hand", -0.5, 2, Color.BLUE)
	await shows("where that hand was", 0, 1.5, BACKGROUND)
	await direct("a:remove()")
	await shows("where the other was", 2, 1.5, BACKGROUND)
	await shows("the raised hand, with its bones moved up", -0.5, 2, Color.BLUE)
	await direct("b:set_yaw(math.pi)")
	await shows("its back", 0, 0.5, BACKGROUND)
	await direct("b:set_properties({backface_culling = false})")
	await shows("its back, not culled", 0, 0.5, Color.BLUE)
	await clear()


func test_an_item_has_its_palette_colour_under_its_overlay():
	var stack = "ItemStack({name = 'troupe:flag', meta = {palette_index = '200'}}):to_string()"
	await add("a", "{visual = 'item', glow = -1, wield_item = %s}" % stack)
	# The side that faces the camera takes this much of lamplight.
	await shows("the overlay", 0, 0.5, Color(0, 0, 0.8))
	await shows("the image", 0, -0.5, Color(0, 0.8, 0))
	await clear()


func test_a_sprite_shows_one_cell_and_may_be_translucent():
	var sheet = "'[fill:2x1:red^[fill:1x1:1,0:lime^[opacity:64'"
	var properties = "{glow = -1, spritediv = {x = 2, y = 1}, textures = {%s}}"
	await add("a", properties % sheet, "o:set_sprite({x = 1, y = 0})")
	await direct("a:set_properties({use_texture_alpha = true})")
	await shows("a quarter of the green", -0.25, 0, Color(0, 0.25, 0).linear_to_srgb())
	await direct("a:set_properties({use_texture_alpha = false})")
	await shows("nothing, when cut out", -0.25, 0, BACKGROUND)
	await clear()


func test_a_translucent_shell_hides_nothing_inside_it():
	var cube = "{visual = 'cube', glow = -1, use_texture_alpha = true, visual_size = %s}"
	var paint = "o:set_texture_mod('^[fill:16x16:0,0:%s^[opacity:%d')"
	await add("a", cube % "vector.new(1, 1, 1)", paint % ["blue", 255])
	await shows("the solid contents", 0, 0, Color.BLUE)
	await add("b", cube % "vector.new(2, 2, 2)", paint % ["red", 128])
	# The nearer centre is drawn last.
	await direct("a:set_pos(troupe.spot:offset(0, 0, -0.2))")
	await direct("a:set_texture_mod('^[fill:16x16:0,0:lime^[opacity:251')")
	await shows("the contents, drawn after the shell", 0, 0, Color(0.05, 0.98, 0))
