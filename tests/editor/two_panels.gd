extends "../support/checks.gd"
## Two panels work alone, beside a bare view, in a project with a theme of its own.

const Events := preload("../../godot_project/demo/input_simulator.gd")

var main
var view


func click(control):
	for _frame in 5:
		await process_frame
	Events.click_on(control)


func colour_of(panel):
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image().get_pixelv(
		panel.get_global_rect().position + Vector2(4, 4)
	)


func test_they_find_the_view_and_work():
	main = load("res://panels.tscn").instantiate()
	root.add_child(main)
	view = main.get_node("View")
	view.session.connect_to_server(
		"127.0.0.1", OS.get_environment("OVERSEER_PORT").to_int(), "panels", ""
	)
	view.session.send_chat("/embark")
	view.session.send_chat("/overseer")
	await until("the view shows", view.is_live, 120.0)
	var level = view.get_level()
	for _level in 4:
		await click(main.get_node("Header/%Down"))
	equal(main.get_node("Header/%Level").text, "Level %d" % (level - 4), "the header")
	await until("the level shows", view.is_live)
	var body = Vector3i(view.session.get_body_position().round())
	view.select_tool("dig")
	view.pick(body.x + 3, body.z + 3)
	view.pick(body.x + 12, body.z + 12)
	view.submit()
	await view.replied
	await until(
		"the plan is listed",
		func(): return main.get_node("Lists").row(view.get_last_plan_id()) != null
	)


func test_the_designers_theme_restyles_them():
	var panel = main.get_node("Lists/Panel")
	var style = main.theme.get_stylebox("panel", "PanelContainer")
	check((await colour_of(panel)).to_html(false) == style.bg_color.to_html(false), "its panels")
	equal(
		main.get_node("Lists/%Close").get_theme_constant("icon_max_width"),
		OverseerTheme.DEFAULT.get_constant("icon_max_width", "Button"),
		"the rest is the addon's"
	)
	if OS.has_environment("OVERSEER_PICTURES"):
		root.get_texture().get_image().save_png(
			OS.get_environment("OVERSEER_PICTURES") + "/two-panels.png"
		)
	var other = StyleBoxFlat.new()
	other.bg_color = Color.BLUE
	main.theme.set_stylebox("panel", "PanelContainer", other)
	await until("a change shows", func(): return (await colour_of(panel)).b8 == 255)
	main.queue_free()
	await process_frame
