extends "headset_suite.gd"
## For suites that stand at the VR table. Points of the room are in metres.

## Where each hand rests: the left one holds the panel up, to the side of the table.
const RESTS := [Vector3(-0.5, 1.1, -0.2), Vector3(0.25, 1.25, -0.3)]
## Ways to push a stick.
const FORWARD := Vector2(0, 1)
const BACK := Vector2(0, -1)
const PACED_PARTS := 8

var vr: OverseerVr:
	get:
		return game.observer.vr

var _tremor := Vector2.ONE


## The headset goes on before the world comes, so that no frame of that is drawn.
func start_in_headset(player, arguments = []):
	start_game(player, arguments)
	headset = game.observer.headset
	headset.started.connect(set_drawing.bind(false))
	await stand()
	await until("the game plays", func(): return session.get_state() == GoannaSession.STATE_PLAYING)


func stand():
	await wear(game.observer.headset)
	vr.recentre()
	await rest()


func rest():
	point(LEFT, RESTS[LEFT], RESTS[LEFT] + Vector3(-1, 0, -1))
	await point(RIGHT, RESTS[RIGHT], RESTS[RIGHT] + Vector3(1, 0, 0))


func point(hand, from, at):
	await move_hand(hand, Transform3D(Basis.looking_at(at - from), from))


## A point of the room, in the server's coordinates.
func in_map(place):
	return headset.get_origin().to_global(place * XRServer.world_scale) * Vector3(1, 1, -1)


## A point in the server's coordinates, in the room.
func in_room(place):
	return to_room(Vector3(place) * Vector3(1, 1, -1))


## From nearly straight above, so that no wall is in the way.
func point_at_cell(cell, hand = RIGHT):
	var top = in_room(cell)
	await point(hand, top + Vector3(0.01, 0.25, 0.02), top)


## Where a pixel of the window is in the room.
func on_panel(pixel):
	var share = pixel / root.get_visible_rect().size
	return vr.get_panel_pose() * Vector3(share.x - 0.5, 0.5 - share.y, 0)


func point_at_pixel(pixel, hand = RIGHT):
	var target = on_panel(pixel)
	await point(hand, target + vr.get_panel_pose().basis.z.normalized() * 0.3, target)


## Panels come and go as the server speaks, so it follows the control until the ray is on it.
func point_at(control, hand = RIGHT):
	var is_lit = func():
		# A hand that kept quite still would not move the mouse.
		_tremor = -_tremor
		await point_at_pixel(control.get_global_rect().get_center() + _tremor, hand)
		return root.gui_get_hovered_control() == control
	await _catch_up()
	await until("the ray is on " + control.name, is_lit)


func press(control, hand = RIGHT):
	await point_at(control, hand)
	await tap_input(hand, "trigger")
	await _catch_up()


## The panel's parts are refreshed one in each frame. A stream of news may never let them all rest.
func _catch_up():
	for _frame in PACED_PARTS:
		if OverseerRefreshQueue.of(view).is_behind():
			await process_frame


func push(hand, way):
	await set_input(hand, "primary", way)
	await set_input(hand, "primary", Vector2.ZERO)


func near_point(actual, expected, what):
	check(actual.distance_to(expected) < 0.02, "%s: %s, not %s" % [what, actual, expected])


## Shows a cell in the middle of the table, and waits until the map has risen or sunk to it.
func show_cell(cell):
	view.jump_to(cell)
	await rest()
	await until("the layer is there", view.is_live)
	await until("the map is still", is_settled)


func is_settled():
	return absf(in_map(vr.get_table_pose().origin).y - view.get_level() - 0.5) < 0.005


func card(part):
	return vr.buttons.get_node("%" + part)


func answer_notice(label):
	var action = game.notice.get_node("%Action")
	var is_offered = func(): return game.notice.visible and action.visible and action.text == label
	await until(label + " is offered", is_offered)
	await press(action)


func type_with_ray(field, text):
	await press(field)
	var keys = game.client.keyboard.get_node("%Keys").get_children()
	for letter in text:
		await press(keys.filter(func(key): return key.text == letter)[0])
	await press(game.client.keyboard.get_node("%Done"))


func sweep(first, second):
	await point_at_cell(first)
	await set_input(RIGHT, "trigger", 1.0)
	await point_at_cell(second)
	await set_input(RIGHT, "trigger", 0.0)
	await _catch_up()


func middles_of_eyes(from, target):
	await move_head(Transform3D(Basis.looking_at(target - from), from))
	var eyes = await photograph_eyes(96)
	return eyes.map(func(eye): return eye.get_pixelv(eye.get_size() / 2))
