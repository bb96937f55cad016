extends "support/suite.gd"
## What a LuantiFormView draws, in a viewport of its own.
## display: required

## It fills the viewport, at 40 pixels to a coordinate.
const FORM := (
	"formspec_version[10]size[10,10]padding[0,0]no_prepend[]bgcolor[#000f]"
	+ "scroll_container[0,0;2,1;bar;vertical]box[0,0;4,1;#f00f]scroll_container_end[]"
	+ "image[0,2;2,2;[fill:4x4:#0f0^[fill:2x2:1,1:#00f;1]"
	+ "style[wall;textcolor=#ff0;font_size=32;border=false]field[4,0;6,1;wall;;MMMMMMMM]"
	+ "box[7,0;3,1;#00ff]"
	+ "label[4,2.5;\u001b(c@#0ff)Words]"
	+ "model[0,5;4,4;figure;character.b3d;[fill:1x1:#f0f]"
	+ "listcolors[#000f;#000f]list[current_player;main;6,6;1,1;]"
)

var forms := LuantiFormView.new()
var panel := SubViewport.new()


func photograph():
	await until("everything is drawn", func(): return forms.is_open() and not forms.is_loading())
	await RenderingServer.frame_post_draw
	return panel.get_texture().get_image()


func count(picture, area, is_wanted):
	var found = 0
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			found += int(is_wanted.call(picture.get_pixel(x, y)))
	return found


func like(color):
	return func(pixel):
		return Vector3(pixel.r - color.r, pixel.g - color.g, pixel.b - color.b).length() < 0.3


func test_draws_each_kind_of_mark():
	Engine.max_fps = 30
	session = await join(new_session(), "ana")
	panel.size = Vector2i(400, 400)
	panel.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	forms.session = session
	forms.follows_server = false
	forms.size = panel.size
	root.add_child(panel)
	panel.add_child(forms)
	forms.show_form("own", FORM)
	await lua("player:get_inventory():set_stack('main', 1, 'default:snowblock')")
	var has_snow = func(): return forms.get_slot_stack("current_player", "main", 0) != ""
	await until("the item is here", has_snow)
	await process_frame
	var picture = await photograph()

	equal(
		[picture.get_pixel(78, 20), picture.get_pixel(82, 20)], [Color.RED, Color.BLACK], "clipping"
	)
	equal(
		[picture.get_pixel(0, 120), picture.get_pixel(2, 120)], [Color.GREEN, Color.BLUE], "slices"
	)
	check(count(picture, Rect2i(160, 0, 120, 40), like(Color.YELLOW)) > 100, "a field's text")
	equal(
		count(picture, Rect2i(280, 0, 120, 40), like(Color.YELLOW)),
		0,
		"where a later box covers it"
	)
	check(count(picture, Rect2i(160, 85, 80, 30), like(Color.CYAN)) > 20, "a coloured label")
	equal(
		[picture.get_pixel(80, 270), picture.get_pixel(5, 270)],
		[Color.MAGENTA, Color.BLACK],
		"a model"
	)
	check(picture.get_pixel(260, 250).v > 0.5, "an item")
	equal(session.get_stats().problems, [], "the problems")


func test_takes_input_through_its_viewport():
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = forms.get_slot_rect("current_player", "main", 0).get_center()
	panel.notify_mouse_entered()
	for is_down in [true, false]:
		event.pressed = is_down
		panel.push_input(event)
	var motion = InputEventMouseMotion.new()
	motion.position = Vector2(340, 340)
	panel.push_input(motion)
	await process_frame
	await process_frame
	var picture = await photograph()
	equal(picture.get_pixel(260, 250), Color.BLACK, "the slot that the item was taken from")
	check(picture.get_pixel(340, 330).v > 0.5, "the item is on the pointer")
