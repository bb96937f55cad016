extends "support/player_suite.gd"
## Minetest Game's opening, through a keyboard and a mouse. The player is given nothing.

const LAND := """
	for _, x in ipairs({-3, 3}) do
		probe.fill(x - 2, 3, 1, x + 2, 5, 5, "default:leaves", 1)
		probe.fill(x, 0, 3, x, 3, 3, "default:tree")
	end
	probe.fill(-1, 0, -3, 1, 2, -3, "default:stone")
	probe.fill(8, 0, -1, 10, 5, 1, "default:stone")
	probe.fill(7, 0, 0, 7, 5, 0, "default:ladder_wood", 3)
	probe.fill(7, -3, 2, 11, -1, 8, "default:water_source")
	probe.fill(8, -2, 11, 10, -1, 13, "default:lava_source")
"""
const OWN := "current_player"
const FLOOR := Vector3(0, 0.45, 0)
const FURNACE := Vector3(-2, 0, 0)
const CHEST := Vector3(2, 0, 0)
const SIGN_TEXT := "Urist's [1st] home; 100% \\ ünï"


## Each step needs the one before, so the first failure ends the suite.
func check(holds, what):
	if not super(holds, what):
		print("%d passed, 1 failed" % _passed)
		quit(1)
	return holds


func click_slot(location, list, index, button = MOUSE_BUTTON_LEFT, shift = false):
	var place = func(): return forms.get_slot_rect(location, list, index)
	await until("the slot is laid out", func(): return place.call().has_area())
	InputSimulator.click(place.call().get_center(), button, shift)
	await process_frame


func close_form():
	InputSimulator.press(KEY_ESCAPE)
	await until("the player is steered", func(): return player.steering)


## The server is asked nothing while its own form is open: the answer would take the form's place.
func close_chest():
	var lid = func(): return session.get_node_name(CHEST + BASE)
	await until("the lid is up", func(): return lid.call() == "default:chest_open")
	await close_form()
	await until("the lid is down", func(): return lid.call() == "default:chest")


## `recipe` gives the cells of the grid for each item.
func craft(product, count, recipe, times = 1):
	InputSimulator.press(KEY_I)
	await until("the inventory opens", forms.is_open)
	for item in recipe:
		var home = slot_of(item)
		var left = session.get_inventory_list("main")[home].count - recipe[item].size() * times
		await click_slot(OWN, "main", home)
		for cell in recipe[item]:
			for time in times:
				await click_slot(OWN, "craft", cell, MOUSE_BUTTON_RIGHT)
		if left > 0:
			await click_slot(OWN, "main", home)
		await until_carried(item, left)
	var preview = func(): return session.get_inventory_list("craftpreview")[0].name
	await until("the grid shows " + product, func(): return preview.call() == product)
	await click_slot(OWN, "craftpreview", 0, MOUSE_BUTTON_LEFT, true)
	await until_carried(product, count)
	await close_form()


func place(item, cell, node_name = item):
	await wield(item)
	await right_click(cell + Vector3.DOWN, FLOOR)
	await until_node(cell, node_name)


func location_of(cell):
	return "nodemeta:%d,%d,%d" % _listed(cell + BASE)


func until_stored(cell, list, stack):
	var code = """
		local inventory = core.get_meta(vector.new(unpack(arg[1]))):get_inventory()
		return inventory:get_stack(arg[2], 1):to_string()
	"""
	var is_stored = func(): return await lua(code, [_listed(cell + BASE), list]) == stack
	await until("%s holds %s" % [list, stack], is_stored)


func until_server(what, condition):
	var code = "local y = player:get_pos().y - probe.base return " + condition
	await until(what, func(): return await lua(code) == true)


func test_trees_are_felled_by_hand():
	await start_on_meadow("urist")
	await lua(LAND)
	equal(await lua("return core.is_singleplayer()"), false, "whether the anticheat is off")
	await walk_to(-2, 1)
	for y in 4:
		await dig(Vector3(-3, y, 3), Vector3(0, -0.4, 0) * int(y == 3))
	await until_carried("default:tree", 4)
	await walk_to(2, 1)
	for y in 3:
		await dig(Vector3(3, y, 3))
	await until_carried("default:tree", 7)


func test_a_pickaxe_is_crafted():
	await craft("default:wood", 28, {"default:tree": [4]}, 7)
	await craft("default:stick", 4, {"default:wood": [0]})
	await craft("default:pick_wood", 1, {"default:wood": [0, 1, 2], "default:stick": [4, 7]})


func test_stone_is_mined():
	await walk_to(0, 0)
	await wield("default:pick_wood")
	for index in 9:
		await dig(Vector3(index % 3 - 1, index / 3, -3), Vector3(0, 0, 0.45))
	await until_carried("default:cobble", 9)
	await until_server("the pickaxe is worn", "player:get_wielded_item():get_wear() > 0")


func test_a_furnace_smelts():
	await craft("default:furnace", 1, {"default:cobble": [0, 1, 2, 3, 5, 6, 7, 8]})
	await place("default:furnace", FURNACE)
	await until(
		"its form arrives", func(): return "formspec" in session.get_node_fields(FURNACE + BASE)
	)
	await right_click(FURNACE)
	await until("the furnace opens", forms.is_open)
	await click_slot(OWN, "main", slot_of("default:cobble"))
	await click_slot("context", "src", 0)
	var planks = slot_of("default:wood")
	await click_slot(OWN, "main", planks)
	await click_slot("context", "fuel", 0, MOUSE_BUTTON_RIGHT)
	await click_slot(OWN, "main", planks)
	await until_stored(FURNACE, "dst", "default:stone")
	var has_output = func(): return "Empty" in player.get_info_text()
	await until("the client hears that it is done", has_output)
	await click_slot("context", "dst", 0, MOUSE_BUTTON_LEFT, true)
	await until_carried("default:stone", 1)
	await close_form()


func test_a_chest_keeps_things():
	await craft("default:chest", 1, {"default:wood": [0, 1, 2, 3, 5, 6, 7, 8]})
	await place("default:chest", CHEST)
	await right_click(CHEST)
	await until("the chest opens", forms.is_open)
	await click_slot(OWN, "main", slot_of("default:stone"), MOUSE_BUTTON_LEFT, true)
	await close_chest()
	await until_stored(CHEST, "main", "default:stone")
	await right_click(CHEST)
	await until("the chest opens again", forms.is_open)
	await click_slot(location_of(CHEST), "main", 0)
	await click_slot(OWN, "main", 20)
	await close_chest()
	await until_stored(CHEST, "main", "")
	await until_carried("default:stone", 1)


func test_a_door_opens_and_lets_the_player_through():
	await craft("doors:door_wood", 1, {"default:wood": [0, 1, 3, 4, 6, 7]})
	var door = Vector3(0, 0, 2)
	await place("doors:door_wood", door, "doors:door_wood_a")
	await right_click(door)
	await until_node(door, "doors:door_wood_c")
	await walk_to(0, 3.5)
	await until_server("the player is through", "player:get_pos().z > 3")


func test_a_sign_is_written():
	var recipe = {"default:wood": [0, 1, 2, 3, 4, 5], "default:stick": [7]}
	await craft("default:sign_wall_wood", 3, recipe)
	var board = Vector3(0, 0, 5)
	await place("default:sign_wall_wood", board)
	await right_click(board, -FLOOR)
	await until("the sign opens", forms.is_open)
	await process_frame
	InputSimulator.type(SIGN_TEXT)
	InputSimulator.press(KEY_ENTER)
	await until("the form closes", func(): return player.steering)
	var code = "return core.get_meta(vector.new(0, probe.base, 5)):get_string('text')"
	await until("the server has the text", func(): return await lua(code) == SIGN_TEXT)
	await until("it shows when pointed at", func(): return SIGN_TEXT in player.get_info_text())


func test_a_ladder_is_climbed():
	await walk_to(5, 4.5)
	await walk_to(5, 0)
	await walk_to(7, 0)
	InputSimulator.hold(KEY_SPACE, true)
	await until("the top is near", func(): return feet().y > 5.5)
	await walk_to(9, 0)
	await until_server("the player stands on the tower", "math.abs(y - 5.5) < 0.01")


func test_a_pond_is_swum():
	face(Vector3(9, 6, 9))
	InputSimulator.hold(KEY_W, true)
	await until("the player is off the tower", func(): return feet().y < 5.0)
	InputSimulator.hold(KEY_W, false)
	InputSimulator.hold(KEY_SHIFT, true)
	await until_server(
		"the player dives", "player:get_breath() < player:get_properties().breath_max"
	)
	InputSimulator.hold(KEY_SHIFT, false)
	InputSimulator.hold(KEY_SPACE, true)
	await walk_to(5, 8)
	await until_server("the player is on the bank", "math.abs(y + 0.5) < 0.01")


func test_the_player_dies_and_respawns():
	face(Vector3(9, 0, 12))
	InputSimulator.hold(KEY_W, true)
	await until("the player is in the lava", func(): return feet().y < -0.7)
	InputSimulator.hold(KEY_W, false)
	await until("the death form opens", func(): return forms.get_form_name() == "__builtin:death")
	equal(session.get_health(), 0, "health")
	await process_frame
	InputSimulator.click(forms.get_element_rect("btn_respawn").get_center())
	await until(
		"the player is steered", func(): return player.steering and session.get_health() > 0
	)
	await until_server("the player is whole, and at the spawn", "player:get_hp() == 20 and y < -99")
	await until("the body is there too", func(): return feet().y < -99)


func test_the_server_never_objected():
	equal(await lua("return table.concat(probe.cheats, ' ')"), "", "cheats")
	equal(session.get_stats().problems, PackedStringArray(), "problems")
