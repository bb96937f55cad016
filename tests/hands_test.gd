extends "support/player_suite.gd"
## Pointing, digging, placing and the camera, and leaving them for the overseer view and back.
## display: required

const BLOCK := Vector3(0, 1, 3)
const FIXTURES := """
	probe.log = {}
	local function note(what) return function() table.insert(probe.log, what) end end
	core.override_item("default:apple", {on_secondary_use = note("secondary")})
	core.register_on_item_eat(function(_, _, stack) note("use")() return stack end)
	local item = core.registered_entities["__builtin:item"]
	item.on_punch, item.on_rightclick = note("punch"), note("rightclick")
	for _, stack in ipairs({"default:pick_wood", "wool:red 5", "default:apple 9"}) do
		player:get_inventory():add_item("main", stack)
	end
"""


func set_drawing(on):
	RenderingServer.render_loop_enabled = on
	RenderingServer.viewport_set_active(root.get_viewport_rid(), on)


## Software rendering is slow, so no other frames are drawn.
func photograph():
	set_drawing(true)
	await RenderingServer.frame_post_draw
	set_drawing(false)
	return root.get_texture().get_image()


## How many pixels of an area pass a test, in a new picture.
func count(area, test):
	var picture = await photograph()
	var found = 0
	for y in range(area.position.y, area.end.y, 2):
		for x in range(area.position.x, area.end.x):
			found += int(test.call(picture.get_pixel(x, y)))
	return found


func is_dark(colour):
	return colour.get_luminance() < 0.3


func is_red(colour):
	return colour.r > 0.3 and colour.r > 3 * colour.g


func set_block(node_name):
	await lua("probe.fill(0, 1, 3, 0, 1, 3, arg)", node_name)
	await until_node(BLOCK, node_name)


func until_logged(entries):
	var is_logged = func(): return await lua("return table.concat(probe.log, ' ')") == entries
	await until("the server has seen: " + entries, is_logged)
	await lua("probe.log = {}")


func open_view():
	InputSimulator.press(KEY_O)
	await until("the view opens", view.is_open)
	await process_frame
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE, "the pointer in the view")


func close_view():
	InputSimulator.press(KEY_ESCAPE)
	await until("the view closes", func(): return not view.is_open())
	await process_frame


func until_idle():
	var code = "return player:get_player_control_bits()"
	await until("the server sees no key held", func(): return await lua(code) == 0)


func test_the_selected_node_is_outlined_and_cracks():
	set_drawing(false)
	await start_on_meadow("digger")
	await lua(FIXTURES)
	await set_block("wool:white")
	await point_at(BLOCK)
	# Its face is 198 pixels wide. These strips lie across its right edge and its middle.
	var edge = Rect2i(730, 320, 20, 80)
	var middle = Rect2i(560, 280, 160, 60)
	await until("the outline shows", func(): return await count(edge, is_dark) >= 30)
	await until("the wool is drawn", func(): return await count(middle, is_dark) == 0)
	player.shows_hands = false
	equal(await count(edge, is_dark), 0, "dark pixels without the outline")
	player.shows_hands = true

	var slow = """
		local stack = ItemStack("default:paper")
		local snappy = {times = {[2] = 600}, maxlevel = 0}
		stack:get_meta():set_tool_capabilities({groupcaps = {snappy = snappy}})
		player:get_inventory():set_stack("main", 4, stack)
	"""
	await lua(slow)
	await wield("default:paper")
	var side = Rect2i(560, 280, 160, 160)
	var uncracked = await count(side, is_dark)
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, true)
	await until("cracks show", func(): return await count(side, is_dark) > uncracked + 100)
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, false)
	await until("the cracks go", func(): return await count(side, is_dark) <= uncracked)
	equal(await server_node(BLOCK), "wool:white", "the node after giving up")


func test_the_wielded_item_is_drawn_unless_the_server_hides_it():
	var corner = Rect2i(900, 450, 380, 180)
	equal(await count(corner, is_red), 0, "red pixels beforehand")
	await wield("wool:red")
	await until("red wool is in the hand", func(): return await count(corner, is_red) > 5000)
	await lua("player:hud_set_flags({wielditem = false})")
	await until("it is hidden", func(): return await count(corner, is_red) == 0)
	await lua("player:hud_set_flags({wielditem = true})")


func test_a_placed_node_shows_at_once_and_goes_if_the_server_refuses():
	var before = Vector3(0, 1, 2)
	await lua("probe.allows, core.is_protected = core.is_protected, function() return true end")
	await point_at(BLOCK)
	signal_server("STOP")
	InputSimulator.click(CENTRE, MOUSE_BUTTON_RIGHT)
	var is_shown = func(): return session.get_node_name(Vector3i(before + BASE)) == "wool:red"
	await until("the node shows while the server is stopped", is_shown, 10.0)
	signal_server("CONT")
	await until_node(before, "air")
	await lua("core.is_protected = probe.allows")
	await right_click(BLOCK)
	await until_node(before, "wool:red")
	await until_carried("wool:red", 4)
	await dig(before)


func test_items_are_used_dropped_and_punched():
	await wield("default:apple")
	InputSimulator.click(CENTRE)
	await until_logged("use")
	face(Vector3(0, 9, 1))
	InputSimulator.click(CENTRE, MOUSE_BUTTON_RIGHT)
	await until_logged("secondary")
	InputSimulator.hold(KEY_SHIFT, true)
	InputSimulator.press(KEY_Q)
	InputSimulator.hold(KEY_SHIFT, false)
	await until_carried("default:apple", 8)
	InputSimulator.press(KEY_Q)
	await until_carried("default:apple", 0)

	var lay_lump = """
		for object in core.objects_inside_radius(player:get_pos(), 30) do
			if not object:is_player() then object:remove() end
		end
		core.add_item(vector.new(2, probe.base - 0.2, 0), "default:coal_lump")
	"""
	await lua(lay_lump)
	InputSimulator.click(CENTRE, MOUSE_BUTTON_WHEEL_UP)
	equal(player.get_wield_index(), 1, "the slot after a turn of the wheel")
	var is_selected = func():
		face(Vector3(2, -0.3, 0))
		await process_frame
		return player.get_pointed().get("name") == "__builtin:item"
	await until("the lump is selected", is_selected)
	InputSimulator.click(CENTRE)
	await until_logged("punch")
	InputSimulator.click(CENTRE, MOUSE_BUTTON_RIGHT)
	await until_logged("rightclick")


func test_third_person_shows_the_body():
	var actors = game.first_person.entities.get_actors().filter(
		func(actor): return actor.get_meta("is_player")
	)
	face(Vector3(0, 1, -9))
	for mode in ["third", "third_front", "first"]:
		InputSimulator.press(KEY_C)
		equal(player.get_camera_mode(), mode, "the camera")
		var is_outside = mode != "first"
		await until("the body follows", func(): return actors[0].visible == is_outside)
		var distance = player.global_position.distance_to(session.get_eye_transform().origin)
		equal(distance > 2.0, is_outside, "whether the camera stands off")


func test_another_program_keeps_the_pointer():
	for notice in [NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_APPLICATION_FOCUS_IN]:
		notification(notice)
		var is_back = notice == NOTIFICATION_APPLICATION_FOCUS_IN
		await until("steering follows the focus", func(): return player.steering == is_back)
		equal(Input.mouse_mode == Input.MOUSE_MODE_CAPTURED, is_back, "whether it is captured")


## Lifts the body and has the server open a view before it can fall.
func _open_in_mid_air(opening):
	InputSimulator.hold(KEY_E, true)
	await lua("player:set_pos(vector.new(0, probe.base + 2, 0)) " + opening)
	await until("the view opens", view.is_open)
	await until_idle()


func test_the_body_falls_on_under_a_view():
	await _open_in_mid_air("probe.puppet.grant(player, 'dorfcraft:o:' .. ('a'):rep(32))")
	await until("it lands", func(): return absf(feet().y + 0.5) < 0.01)
	InputSimulator.hold(KEY_E, false)
	await lua("probe.puppet.revoke(player)")
	await until("the player is steered", func(): return player.steering)


func test_the_modpack_lets_the_body_land_before_it_holds_it():
	var found = """
		local home = vector.new(8, probe.base, 8)
		fortress.found("digger", home, {home, home:offset(1, 0, 1)})
	"""
	await lua(found)
	await _open_in_mid_air("core.registered_chatcommands.overseer.func('digger', '')")
	await until("it has landed", func(): return absf(feet().y + 0.5) < 0.2)
	InputSimulator.hold(KEY_E, false)
	await close_view()
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "the pointer afterwards")
	await until("it rests", func(): return absf(feet().y + 0.5) < 0.01)
	await until_idle()


func test_the_view_opens_in_mid_dig_and_the_dig_ends():
	await put_at(Vector3(0, -0.5, 0))
	await wield("default:paper")
	await point_at(BLOCK)
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, true)
	await until("digging begins", func(): return player.get_dig_progress() > 0.0)
	await open_view()
	equal(player.get_dig_progress(), -1.0, "digging in the view")
	# The button is still down, but this press was not made in first person.
	await close_view()
	await until_idle()
	equal(player.get_dig_progress(), -1.0, "digging afterwards")
	InputSimulator.hold_button(CENTRE, MOUSE_BUTTON_LEFT, false)


func test_the_view_opens_over_a_form_and_gives_it_back():
	# A client that is slow to join the channel is sent the stock client's form, in place of its own.
	var withhold = """
		local show = core.show_formspec
		function core.show_formspec(name, form, text)
			return form ~= "overseer:plan" and show(name, form, text)
		end
	"""
	await lua(withhold)
	InputSimulator.press(KEY_I)
	await until("the inventory opens", forms.is_open)
	await process_frame
	InputSimulator.click(forms.get_slot_rect("current_player", "main", 0).get_center())
	session.send_chat("/overseer")
	await until("the view opens", view.is_open)
	check(not forms.is_visible_in_tree(), "the form is hidden")
	await close_view()
	check(forms.is_open() and forms.is_visible_in_tree(), "the form is back")
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE, "the pointer over the form")
	InputSimulator.press(KEY_ESCAPE)
	await until("the player is steered", func(): return player.steering)
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "the pointer afterwards")
	equal(slot_of("default:pick_wood"), 0, "the slot of the stack that was held")
	await walk_to(-1, 0)
	equal(await lua("return table.concat(probe.cheats, ' ')"), "", "cheats")
	equal(session.get_stats().problems, PackedStringArray(), "problems")
