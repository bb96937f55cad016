extends "support/menu_suite.gd"
## Joining servers from the menu, the pause menu, and each screen's layout.

const PASSWORD := "correct horse"
const NEW_PASSWORD := "battery staple"


func test_a_mistake_is_named_before_anything_is_sent():
	await launch()
	check(front.is_visible_in_tree() and not game.notice.visible, "the menu opens")
	await click(part(front, "ServersTab"))
	await click(part(front.servers, "Join"))
	equal(text_of(front.servers, "Error"), "Type the server's address.", "with no address")
	await type("%s:70000" % address)
	await click(part(front.servers, "Join"))
	check("1 to 65535" in text_of(front.servers, "Error"), "a bad port")
	await fill(part(front.servers, "Address"), address)
	await fill(part(front.servers, "Name"), "a b")
	await click(part(front.servers, "Join"))
	equal(text_of(front.servers, "Error"), ServersPage.NAME_RULE, "a bad name")
	equal([focused().name, session.get_stats()], ["Name", {}], "the focus, and no connection")


func test_joining_a_silent_server_can_be_cancelled():
	var silent = PacketPeerUDP.new()
	silent.bind(0, address)
	await fill(part(front.servers, "Port"), str(silent.get_local_port()))
	await fill(part(front.servers, "Name"), "ana")
	await click(part(front.servers, "Join"))
	await until("the server is greeted", func(): return silent.get_available_packet_count() > 0)
	check("Reaching the server" in notice_text(), "the progress")
	equal(focused().text, "Cancel", "the focus")
	await press(KEY_ESCAPE)
	await at_menu()
	equal(text_of(front.servers, "Port"), str(silent.get_local_port()), "what was typed")
	equal(game.settings.servers, [], "the recent servers")


func test_registering_confirms_the_password():
	await fill(part(front.servers, "Port"), str(port))
	await click(part(front.servers, "IsNew"))
	equal(text_of(front.servers, "Join"), "Register", "the button")
	await click(part(front.servers, "Join"))
	check("Choose a password" in text_of(front.servers, "Error"), "an empty password")
	for line in [PASSWORD, "mistyped"]:
		await type(line)
		await press(KEY_ENTER)
	check("typed differently" in text_of(front.servers, "Error"), "a slip is caught")
	equal(session.get_stats(), {}, "no connection")
	await type(PASSWORD)
	await press(KEY_ENTER)
	await plays()
	await leave()
	equal(text_of(front.servers, "Join"), "Join", "the button, once the account is there")


func test_a_taken_name_is_not_registered():
	await click(part(front.servers, "IsNew"))
	await fill(part(front.servers, "Password"), PASSWORD)
	await fill(part(front.servers, "Again"), PASSWORD)
	await click(part(front.servers, "Join"))
	await fails_with('"ana" is taken', "Try again")
	await press(KEY_ESCAPE)
	await at_menu()
	equal(text_of(front.servers, "Join"), "Register", "the button, for another name")


func test_a_mistyped_name_makes_no_account():
	await click(part(front.servers, "IsNew"))
	await fill(part(front.servers, "Name"), "anna")
	await fill(part(front.servers, "Password"), PASSWORD)
	await press(KEY_ENTER)
	await fails_with('no account named "anna"')


func test_a_name_on_the_command_line_is_registered_but_not_by_reconnecting():
	await launch(["--address", address, "--port", str(port), "--name", "bo"])
	await plays()
	equal(await lua("return core.player_exists('anna')"), false, "whether the slip is an account")
	var remove = """
		core.register_on_prejoinplayer(function(name)
			if name == "bo" then core.remove_player_auth(name) end
		end)
		core.kick_player("bo")
	"""
	tell(remove)
	await fails_with("kicked")
	await press(KEY_ENTER)
	await fails_with('no account named "bo"')


func test_the_keyboard_alone_joins_a_server():
	game.settings.forget_server(game.settings.servers[0])
	await launch()
	for key in [KEY_TAB, KEY_RIGHT, KEY_ENTER]:
		await press(key)
	await type("  %s : %d " % [address, port])
	await press(KEY_ENTER)
	await type(" ana ")
	await press(KEY_ENTER)
	await type(PASSWORD)
	await press(KEY_ENTER)
	await plays()
	equal(await lua("return player:get_player_name()"), "ana", "the player")
	check(
		not OverseerInputFocus.is_taken(self) and not root.disable_3d, "first person has the input"
	)
	equal(game.settings.servers, [{"address": address, "port": port, "name": "ana"}], "recent")


func test_escape_pauses_only_when_nothing_else_has_the_input():
	await press(KEY_T)
	await press(KEY_ESCAPE)
	check(not menu.pause.visible, "Escape closes the chat and no more")
	await press(KEY_ESCAPE)
	check(
		menu.pause.visible and not game.first_person.player.steering, "the pause menu has the input"
	)
	await press(KEY_T)
	equal(focused(), part(menu.pause, "Resume"), "the focus after the chat's key")
	await click(part(menu.pause, "Settings"))
	await press(KEY_ESCAPE)
	equal([menu.dialog.visible, focused().name], [false, "Settings"], "back from the settings")
	await press_pad(JOY_BUTTON_B)
	check(game.first_person.player.steering, "B resumes")
	await press_pad(JOY_BUTTON_BACK)
	await press_pad(JOY_BUTTON_DPAD_DOWN)
	await press_pad(JOY_BUTTON_A)
	await until("the view is asked for", game.notice.says.bind("You have no fortress yet"))
	await press(KEY_ESCAPE)
	check(not OverseerInputFocus.is_taken(self), "closing a notice does not pause")


func test_dying_in_first_person_is_left_to_the_servers_form():
	var health = record(session.health_changed)
	# The server takes answers only to its last form, which must not be the probe's.
	tell("core.after(0, player.set_hp, player, 0)")
	await until(
		"we are dead", func(): return 0 in health and game.first_person.forms.view.is_open()
	)
	check(not game.notice.visible, "no notice")
	await press(KEY_ESCAPE)
	await until("we are alive", func(): return health.back() > 0)
	check(not OverseerInputFocus.is_taken(self), "answering the form does not pause")


func test_a_changed_password_is_the_one_that_reconnects():
	var form = menu.pause.password_form
	var chat = record(session.chat_received)
	await press(KEY_ESCAPE)
	await click(part(menu.pause, "Password"))
	for line in ["wrong", NEW_PASSWORD, "mistyped"]:
		await type(line)
		await press(KEY_ENTER)
	check("typed differently" in text_of(form, "Error"), "a slip is caught")
	await type(NEW_PASSWORD)
	await press(KEY_ENTER)
	await until("the old one is refused", func(): return "not your" in text_of(form, "Error"))
	await type(PASSWORD)
	await click(part(form, "Submit"))
	await until("the server confirms", func(): return "change successful" in str(chat))
	await press(KEY_ESCAPE)
	tell("core.kick_player('ana', '[b]Go[/b]')")
	await fails_with("kicked from the server: [b]Go[/b]")
	check(not menu.pause.visible, "the pause menu gives way")
	await press(KEY_ENTER)
	await plays()


func test_leaving_leaves_nothing_behind():
	await lua("player:hud_add({type = 'text', name = 'n', text = 'x'})")
	var old = [weakref(game), weakref(session), weakref(game.first_person.hud)]
	await leave()
	check(old.all(func(each): return each.get_ref() == null), "the old scene is freed")
	equal([session.get_hud_text("n"), session.get_stats()], ["", {}], "the new session")
	equal([game.options.password, game.destination.password], ["", ""], "passwords in memory")
	equal([text_of(front.servers, "Name"), focused().name], ["ana", "Password"], "the form")
	var observer = await join(new_session(), "observer")
	var own = session
	session = observer
	var is_gone = func(): return await lua("return not core.get_player_by_name('ana')")
	await until("the server has seen us go", is_gone)
	session = own
	observer.free()


func test_the_old_password_is_refused_and_none_is_on_the_disk():
	await type(PASSWORD)
	await press(KEY_ENTER)
	await fails_with("Wrong password")
	await press(KEY_ESCAPE)
	await at_menu()
	for folder in [settings_file.get_base_dir(), OS.get_user_data_dir().path_join("logs")]:
		for password in [PASSWORD, NEW_PASSWORD]:
			equal(files_holding(password, folder), [], "files with the password")
	equal(files_holding('"ana"', settings_file.get_base_dir()), ["settings.json"], "the name")


func test_a_controller_alone_types():
	await press_pad(JOY_BUTTON_A)
	check(
		game.client.keyboard.visible and part(game.client.keyboard, "Echo").secret,
		"the keypad hides a password"
	)
	for button in [JOY_BUTTON_A, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A]:
		await press_pad(button)
	await press_pad(JOY_BUTTON_B)
	equal([focused().name, focused().text], ["Password", "1w"], "the field")
	await press_pad(JOY_BUTTON_DPAD_DOWN)
	check(focused().name != "Password", "the D-pad leaves it")
	var missing = range(33, 127).map(char).filter(
		func(letter):
			return letter not in OverseerScreenKeyboard.PLAIN + OverseerScreenKeyboard.SHIFTED
	)
	equal(missing, [], "ASCII that cannot be typed")


func test_every_screen_fits_and_is_within_reach():
	await has_games()
	var local = part(front, "Local")
	local.create_world({"name": AWKWARD + "W".repeat(20), "game": "minetest"})
	for layout in [[Vector2i(800, 520), 2.0], [Vector2i(1280, 720), 1.0]]:
		root.size = layout[0]
		game.settings.set_text_scale(layout[1])
		var what = " at %d%%" % (layout[1] * 100)
		await click(part(front, "ServersTab"))
		await check_screen(front, "servers" + what)
		await click(part(front.servers, "IsNew"))
		await check_screen(front, "registering" + what)
		await click(part(front.servers, "IsNew"))
		part(front.servers, "Name").grab_focus()
		await press_pad(JOY_BUTTON_A)
		await check_screen(game.client.keyboard, "the keypad" + what)
		await press_pad(JOY_BUTTON_B)
		await click(part(front, "WorldsTab"))
		await check_screen(front, "worlds" + what)
		await click(part(front.worlds, "New"))
		await check_screen(front, "a new world" + what)
		await press(KEY_ESCAPE)
		check(front.worlds.is_ancestor_of(focused()), "Escape in a field goes back to the list")
		await click(part(front, "Settings"))
		for page in OverseerSettingsDialog.PAGES:
			await click(menu.dialog.tabs.button(page))
			await check_screen(menu.dialog, page + what)
		await press(KEY_ESCAPE)
		front.hide()
		menu.pause.destination = Destination.new()
		menu.pause.open()
		await check_screen(menu.pause, "the pause menu" + what)
		await click(part(menu.pause, "Password"))
		await check_screen(menu.pause, "changing the password" + what)
		game.notice.offer(AWKWARD.repeat(9), AWKWARD.repeat(99), "Reconnect", front.open.bind(null))
		await check_screen(game.notice, "a long notice" + what)
		await press(KEY_ENTER)


func test_a_recent_server_can_be_forgotten():
	await launch()
	await click(part(front, "ServersTab"))
	equal(text_of(front.servers, "Address"), address, "the latest server is filled in")
	await click(part(front.servers, "Rows").get_child(0).side)
	equal(part(front.servers, "Rows").get_child_count(), 0, "rows")
	equal(files_holding(address, settings_file.get_base_dir()), [], "files that name it")
