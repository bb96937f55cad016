extends "support/form_suite.gd"
## Forms and inventories, through a keyboard, a mouse and a controller.

const HEAD := "formspec_version[10]size[12,10]"
const CONTROLS := (
	HEAD
	+ "tabheader[0,0;tabs;One,Two;1]field[1,1;4,0.8;line;Line;start]pwdfield[6,1;4,0.8;secret;]"
	+ "textarea[1,2;4,1.5;area;;]checkbox[6,2.5;tick;Tick]dropdown[6,3;3,0.8;pick;a,b,c;1]"
	+ "textlist[1,4;4,2;rows;x,y,z]hypertext[6,4;4,2;page;<action name=go>Go</action>]"
	+ "style[ok;sound=default_place_node]button[1,7;2,1;ok;OK]tooltip[ok;Send it]"
	+ "button_url[4,7;2,1;web;Web;https://example.org/a]button_exit[7,7;2,1;bye;Bye]"
	+ "field_close_on_enter[line;false]"
)


func test_starts():
	Engine.max_fps = 60
	await start_game("ana", ["--range", "32"])
	forms = game.first_person.forms.view
	session.chat_received.connect(
		func(line):
			if line.begins_with("forms:"):
				_heard.append(JSON.parse_string(line.split(" ", true, 1)[1]))
	)
	await freeze_body()
	var code = "probe.spot = vector.round(player:get_pos()):offset(0, 3, 0) return probe.spot"
	var spot = await lua(code)
	_spot = Vector3i(spot.x, spot.y, spot.z)
	await until("the map is here", func(): return session.get_node_name(_spot) != "")


func test_tells_the_server_its_size():
	var code = """
		local window = core.get_player_window_information("ana")
		return window and ("%d %d %.1f"):format(window.size.x, window.size.y, window.max_formspec_size.y)
	"""
	await until("the size is known", func(): return await lua(code) == "1280 720 13.5")
	root.size = Vector2i(1600, 900)
	await until("the new size is known", func(): return await lua(code) == "1600 900 15.0")
	root.size = Vector2i(1280, 720)


func test_controls_send_their_fields():
	var sounds = record(forms.sound_wanted)
	await present("forms:a", CONTROLS)
	equal(forms.get_focused_element(), "secret", "the first empty field has the focus")
	type("pin")
	check(forms.is_open(), "the inventory key is a letter while typing")
	click("area")
	type("a")
	InputSimulator.press(KEY_ENTER)
	type("b")
	click("line")
	type("ed")
	click("ok")
	var usual = {"area": "a\nb", "line": "started", "pick": "a", "secret": "pin"}
	equal(await heard(), usual.merged({"ok": "OK"}), "a button")
	equal(sounds, ["default_place_node"], "its sound")
	await until("its tooltip shows", func(): return forms.get_shown_tooltip() == "Send it")

	click("tick")
	equal((await heard()).get("tick"), "true", "a checkbox")
	click("pick")
	click("pick", 2)
	equal((await heard()).get("pick"), "c", "a dropdown")
	click("rows", 1)
	equal((await heard()).get("rows"), "CHG:2", "a text list")
	click("page", 0)
	equal((await heard()).get("page"), "action:go", "a link")
	click("tabs", 1)
	equal((await heard()).get("tabs"), "2", "a tab")
	click("line")
	InputSimulator.press(KEY_ENTER)
	var fields = await heard()
	equal([fields.get("key_enter_field"), fields.has("quit")], ["line", false], "Enter in a field")


func test_asks_before_opening_a_link():
	var link = game.first_person.forms.link
	click("web")
	equal((await heard()).get("web"), "Web", "the server hears of it")
	check(link.visible, "the question shows")
	equal(game.first_person.forms.get_node("%Address").text, "https://example.org/a", "the address")
	InputSimulator.press(KEY_ESCAPE)
	equal([link.visible, forms.is_open()], [false, true], "Escape closes only the question")
	click("bye")
	equal((await heard()).get("quit"), "true", "an exit button")
	check(not forms.is_open(), "it has closed")


func test_a_new_version_keeps_the_typing_and_its_caret():
	var closings = record(forms.closed)
	var text = HEAD + "field[1,1;4,1;first;;]field[1,3;4,1;second;;]label[1,5;%d]"
	await present("forms:b", text % 1)
	InputSimulator.press(KEY_TAB)
	type("ac")
	InputSimulator.press(KEY_LEFT)
	await present("forms:b", text % 2)
	root.size = Vector2i(1000, 700)
	await until("it is centred again", func(): return forms.get_form_rect().get_center().x == 500)
	type("b")
	equal(closings, [], "it never closed")
	InputSimulator.press(KEY_ENTER)
	var fields = await heard()
	equal([fields.get("second"), fields.get("quit")], ["abc", "true"], "what was typed")
	root.size = Vector2i(1280, 720)


func test_the_server_closes_and_forbids_closing():
	await present("forms:c", HEAD + "allow_close[false]")
	InputSimulator.press(KEY_ESCAPE)
	equal(await heard(), {"try_quit": "true"}, "the attempt")
	session.send_fields("", {"forms_show": "forms:other", "text": ""})
	await lua("return true")
	await process_frame
	equal(
		forms.get_form_name(),
		"forms:c",
		"neither another's closing nor an ignored form replaces it"
	)
	await present("forms:c", "")


func test_the_chat_keeps_the_keys_until_the_form_is_clicked():
	var chat = game.first_person.hud.chat
	InputSimulator.press(KEY_T)
	await present("forms:h", HEAD + "field[1,8;4,1;line;;]")
	type("hi")
	click("line")
	type("yo")
	equal([chat.visible, chat.entry.text], [false, "hi"], "the chat")
	InputSimulator.press(KEY_ENTER)
	equal((await heard()).get("line"), "yo", "the field")


func test_a_controller_works_a_form():
	await present("forms:d", HEAD + "button[1,1;2,1;west;W]button[5,1;2,1;east;E]")
	InputSimulator.press_pad(JOY_BUTTON_DPAD_LEFT)
	InputSimulator.press_pad(JOY_BUTTON_DPAD_LEFT)
	InputSimulator.press_pad(JOY_BUTTON_A)
	equal(await heard(), {"west": "W"}, "the button that was moved to")
	InputSimulator.press_pad(JOY_BUTTON_B)
	equal(await heard(), {"quit": "true"}, "B closes")


func test_a_controller_types_on_the_keypad():
	await present("forms:g", HEAD + "field[1,1;4,1;line;;]")
	for button in [JOY_BUTTON_A, JOY_BUTTON_A, JOY_BUTTON_B, JOY_BUTTON_Y]:
		InputSimulator.press_pad(button)
	equal((await heard()).get("line"), "1", "the keypad's first key")
	await present("forms:g", HEAD + "field[1,1;4,1;line;;]")
	InputSimulator.press_pad(JOY_BUTTON_A)
	check(game.client.keyboard.visible, "the keypad shows")
	await present("forms:g", HEAD)
	check(not game.client.keyboard.visible, "it goes with its field")
	await present("forms:g", "")


func test_a_script_shows_its_own_form_at_any_scale():
	var answers = record(forms.submitted, 2)
	forms.show_form("forms:own", "formspec_version[10]size[4,4]button_exit[1,1;2,1;done;Done]")
	await until("it opens", forms.is_open)
	equal(forms.get_element_rect("done").size, Vector2(106, 53), "the stock client's size")
	game.first_person.forms.text_scale = 1.5
	await until("it grows", func(): return forms.get_element_rect("done").size.y == 79)
	game.first_person.forms.text_scale = 1.0
	click("done")
	equal(answers, [["forms:own", {"done": "Done", "quit": "true"}]], "the script's answer")


func test_moves_splits_and_drops():
	await open_inventory()
	await carry(["default:dirt 20", "default:stick 3"])
	InputSimulator.click(slot("main", 0), MOUSE_BUTTON_RIGHT)
	equal(forms.get_held_stack(), "default:dirt 10", "half is picked up")
	InputSimulator.click(slot("main", 9))
	equal(
		forms.get_slot_stack(MINE, "main", 9),
		"default:dirt 10",
		"it shows before the server answers"
	)
	await until_list("main", "0:dirt 10, 1:stick 3, 9:dirt 10")
	InputSimulator.move(slot("main", 1))
	equal(forms.get_shown_tooltip(), "Stick", "an item's tooltip")
	InputSimulator.drag(slot("main", 1), Vector2(20, 400), MOUSE_BUTTON_LEFT)
	await until_list("main", "0:dirt 10, 9:dirt 10")
	await lua("for _, object in pairs(core.luaentities) do object.object:remove() end")


func test_crafts():
	await carry(["default:tree 12"])
	InputSimulator.drag(slot("main", 0), slot("craft", 4), MOUSE_BUTTON_LEFT)
	await until(
		"the preview shows", func(): return forms.get_slot_stack(MINE, "craftpreview", 0) != ""
	)
	InputSimulator.click(slot("craftpreview", 0))
	await until_held("default:wood 4")
	InputSimulator.click(slot("main", 3))
	await until_list("main", "3:wood 4")
	var is_taken = func(): return session.get_inventory_list("craftresult")[0].name == ""
	await until("we have the server's word for that", is_taken)
	InputSimulator.click(slot("craftpreview", 0), MOUSE_BUTTON_LEFT, true)
	await until_list("main", "3:wood 48")
	await until_list("craft", "")
	await until_held("")


func test_the_inventory_follows_the_server_and_keeps_the_held_stack():
	InputSimulator.click(slot("main", 3))
	await lua(
		"player:set_inventory_formspec(player:get_inventory_formspec() .. 'button[0,0;1,1;new;]')"
	)
	await until("the new button shows", func(): return forms.get_element_rect("new").has_area())
	equal(forms.get_held_stack(), "default:wood 48", "the held stack")


func test_a_form_is_put_aside_and_comes_back():
	var place = slot("main", 3)
	game.first_person.layers.hide()
	await until_held("")
	InputSimulator.click(place)
	InputSimulator.press(KEY_I)
	equal([forms.is_open(), forms.get_held_stack()], [true, ""], "it takes no input meanwhile")
	check(not forms.has_focus(), "it has no focus")
	check(not OverseerInputFocus.is_taken(self), "nor does it keep the input from the player")
	game.first_person.layers.show()
	await until("it has the focus again", forms.has_focus)
	equal(forms.get_slot_stack(MINE, "main", 3), "default:wood 48", "the stack is in its slot")
	InputSimulator.press(KEY_I)
	check(not forms.is_open(), "the inventory key closes it")


func test_leaving_the_window_in_mid_drag_drops_nothing():
	await open_inventory()
	var outside = Vector2(20, 400)
	InputSimulator.move(slot("main", 3))
	InputSimulator.hold_button(slot("main", 3), MOUSE_BUTTON_LEFT, true)
	InputSimulator.move(outside)
	equal(forms.get_held_stack(), "default:wood 48", "the dragged stack")
	forms.notification(Node.NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	equal(forms.get_slot_stack(MINE, "main", 3), "default:wood 48", "the slot")
	InputSimulator.hold_button(outside, MOUSE_BUTTON_LEFT, false)
	await until_list("main", "3:wood 48")
	InputSimulator.click(outside)
	check(not forms.is_open(), "a click outside closes it")


func test_a_furnace_refuses_what_does_not_burn():
	await open_node("default:furnace")
	await carry(["default:dirt 5", "default:sand 2"])
	InputSimulator.drag(slot("main", 0), slot("fuel", 0, "context"), MOUSE_BUTTON_LEFT)
	equal(forms.get_slot_stack("context", "fuel", 0), "default:dirt 5", "the guess")
	await until("it is undone", func(): return forms.get_slot_stack("context", "fuel", 0) == "")
	await until(
		"it is back", func(): return forms.get_slot_stack(MINE, "main", 0) == "default:dirt 5"
	)
	InputSimulator.click(slot("main", 1), MOUSE_BUTTON_LEFT, true)
	await until_list("src", "0:sand 2", true)
	await lua("core.remove_node(probe.spot)")
	await until("it closes with its node", func(): return not forms.is_open())


func test_a_sign_shows_and_takes_its_text():
	await open_node("default:sign_wall_wood")
	type("s")
	InputSimulator.press(KEY_ENTER)
	var code = "return core.get_meta(probe.spot):get_string('text')"
	await until("it is added to", func(): return await lua(code) == "ups")


func test_a_malformed_form_shows_what_it_can():
	equal(session.get_stats().problems, [], "the problems so far")
	await present(
		"forms:e", HEAD + "button[1;2,1;bad;]wheel[]button[1,1;2,1;good;]model[1,3;2,2;;no.b3d;]"
	)
	check(forms.get_element_rect("good").has_area(), "the good button shows")
	await until("three are reported", func(): return session.get_stats().problems.size() == 3)
	var first = 'form "forms:e": button[1;2,1;bad;]: "1" is not two numbers'
	equal(session.get_stats().problems[0], first, "the first")
	shut()


func test_leaves_notices_alone_and_closes_on_disconnecting():
	await present("forms:f", HEAD)
	session.send_fields("", {"forms_show": "overseer:notice:1", "text": HEAD})
	await lua("return true")
	await process_frame
	equal(forms.get_form_name(), "forms:f", "a notice is not shown as a form")
	session.disconnect_from_server()
	await until("it closes", func(): return not forms.is_open())
