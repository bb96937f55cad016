extends "../support/checks.gd"
## Plays `client.tscn` in an empty project, through input events alone.

const Events := preload("../../godot_project/demo/input_simulator.gd")

var client
var session
var view


func photograph(file):
	if OS.has_environment("OVERSEER_PICTURES"):
		await create_timer(1.0).timeout
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(
			OS.get_environment("OVERSEER_PICTURES") + "/" + file
		)


func click(control):
	for _frame in 5:
		await process_frame
	Events.click_on(control)


func test_it_joins_and_the_player_walks():
	var main = load("res://main.tscn").instantiate()
	root.add_child(main)
	client = main.get_node("Client")
	session = client.session
	view = client.planning
	client.settings.set_value("view_range", 32.0)
	await until("it plays", func(): return session.get_state() == GoannaSession.STATE_PLAYING, 60.0)
	await process_frame
	await until("the player is steered", func(): return client.first_person.player.steering)
	equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "the pointer")
	var start = session.get_body_position()
	var has_walked = func():
		Events.move(Vector2.ZERO, Vector2(4, 0))
		return ((session.get_body_position() - start) * Vector3(1, 0, 1)).length() > 1.0
	Events.hold(KEY_W, true)
	await until("it has walked", has_walked, 60.0)
	Events.hold(KEY_W, false)


func test_the_inventory_opens_and_takes_the_keys():
	var forms = client.first_person.forms.view
	Events.press(KEY_I)
	await until("it opens", forms.is_open)
	await until("the player is let go", func(): return not client.first_person.player.steering)
	equal(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE, "the pointer")
	await photograph("client-inventory.png")
	Events.press(KEY_ESCAPE)
	await until("it closes", func(): return client.first_person.player.steering)


func test_escape_frees_the_pointer():
	Events.press(KEY_ESCAPE)
	await until("the menu shows", func(): return Input.mouse_mode == Input.MOUSE_MODE_VISIBLE)
	Events.press(KEY_ESCAPE)
	await until("it goes", func(): return client.first_person.player.steering)


func test_the_view_opens_and_a_tunnel_is_dug():
	Events.press(KEY_O)
	var action = view.notice.get_node("%Action")
	var answer = func():
		if action.is_visible_in_tree():
			await click(action)
		return view.is_live()
	await until("the player has embarked", answer, 120.0)
	for _level in 4:
		Events.press(KEY_PAGEDOWN)
	await until("the level shows", view.is_live)
	var body = Vector3i(session.get_body_position().round())
	await click(view.panels.tool_groups.button("Terrain"))
	for x in [1, 4]:
		Events.click(view.get_cell_position(body.x + x, body.z + 3))
	var finished = record(view.plan_finished)
	await click(view.panels.tools.draft.submit_button)
	await until("the tunnel is finished", func(): return not finished.is_empty(), 180.0)
	equal(finished[0].id, view.get_last_plan_id(), "the plan")
	await until(
		"it shows", func(): return view.inspect(body.x + 4, body.z + 3).get("node") == "air"
	)
	await photograph("client-tunnel.png")
	client.get_parent().queue_free()
	await process_frame
