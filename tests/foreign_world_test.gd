extends "support/world_suite.gd"
## A world that the stock server made: what is asked, what is refused, and what can be undone.
## server: without modpack

const PASSWORD := "ana's own"
const QUESTION := "Add Overseer to Old?"
const LAYOUTS := [[Vector2i(800, 520), 2.0], [Vector2i(1280, 720), 1.0]]
const HAS_MODPACK := "return core.get_modpath('overseer') ~= nil"
const ACCOUNTS := """
	local found = {}
	for name in core.get_auth_handler().iterate() do
		local privileges = core.privs_to_string(core.get_player_privs(name)):split(',')
		table.sort(privileges)
		found[name] = table.concat(privileges, ' ')
	end
	return found
"""
const FURNISH := """
	local function at(x, z) return vector.new(x, 9, z) end
	core.load_area(at(-16, -16), at(16, 16))
	local fort = fortress.found('ana', at(0, 0), {at(1, 0), at(2, 0)})
	fortress.roster.give(fort.workers[1], ItemStack('default:diamond 3'))
	fortress.roster.save(fort, fort.workers[1])
	-- This game has chests of its own, so another node of ours stands in for the stock chest.
	core.set_node(at(4, 4), {name = 'devices:lever_thrown'})
	core.get_meta(at(4, 4)):get_inventory():set_size('main', 2)
	core.get_meta(at(4, 4)):get_inventory():add_item('main', 'default:mese 5')
	core.set_node(at(5, 4), {name = 'devices:lever'})
	core.get_meta(at(5, 4)):set_string('made_of', 'default:obsidian')
	core.set_node(at(6, 4), {name = 'default:chest'})
	for _, item in ipairs({'miasma:carcass', 'default:goldblock'}) do
		core.get_meta(at(6, 4)):get_inventory():add_item('main', item)
		player:get_inventory():add_item('main', item)
	end
	core.emerge_area(at(900, 900), at(900, 900), function()
		core.set_node(at(900, 900), {name = 'miasma:carcass'})
		core.add_entity(at(901, 901), 'defence:crawler', '1 ' .. fort.id .. ' 500')
		core.add_item(at(902, 902), 'miasma:rotting')
		probe.is_furnished = true
	end)
"""
const LOAD := """
	for _, z in ipairs({-16, 0, 900}) do for _, x in ipairs({-16, 0, 900}) do
		core.forceload_block(vector.new(x, 9, z), true)
	end end
	return core.compare_block_status(vector.new(900, 9, 900), 'active')
		and core.compare_block_status(vector.new(0, 9, 0), 'active')
"""
const REMAINS := """
	local found = {nodes = {}, dropped = {}}
	found.far = #core.get_objects_inside_radius(vector.new(900, 9, 900), 12)
	for i, pos in ipairs({{4, 9, 4}, {5, 9, 4}, {6, 9, 4}, {900, 9, 900}}) do
		found.nodes[i] = core.get_node(vector.new(unpack(pos))).name
	end
	for _, entity in pairs(core.luaentities) do
		found.dropped[entity.itemstring] = entity.age < -1e6
	end
	local chest = core.get_meta(vector.new(6, 9, 4)):get_inventory()
	for name, inventory in pairs({chest = chest, ana = player:get_inventory()}) do
		local stacks = inventory:get_list('main')
		found[name] = stacks[1]:get_name() .. '|' .. stacks[2]:get_name()
	end
	return found
"""

var world := worlds_folder.path_join("old")
var password_file := scratch.path_join("password")
var xtask := OS.get_environment("OVERSEER_XTASK")
var stock
## The world as the stock server left it.
var original := {}


func visit(server_port, player = "ana", password = PASSWORD):
	session = new_session()
	port = server_port
	await join(session, player, password)


func visit_stock_server():
	stock = start_stock_server(world)
	await says(stock, "listening on")
	await visit(stock.port)


func leave_server(server):
	session.free()
	equal(await end_program(server), 0, "the server's exit code")


func describe_files():
	var mods = names_in(world.path_join("worldmods"))
	return [names_in(world), mods, read(world.path_join("world.mt"))]


func answer_with(button):
	await until("the question is asked", game.notice.says.bind(QUESTION))
	await click(part(game.notice, button))


func check_layouts(screen, what):
	for layout in LAYOUTS:
		root.size = layout[0]
		game.settings.set_text_scale(layout[1])
		await check_screen(screen, "%s at %d%%" % [what, layout[1] * 100])


func saves():
	var log_text = read(world.path_join("xtask/server.log"))
	return RegEx.create_from_string("saved (\\d+) times").search(log_text).get_string(1).to_int()


func test_a_world_that_the_stock_server_has_open_is_refused():
	var backends = ["", "player_", "auth_", "mod_storage_"]
	var lines = backends.map(func(kind): return kind + "backend = sqlite3\n")
	write(world.path_join("world.mt"), "gameid = minetest\nworld_name = Old\n" + "".join(lines))
	write(password_file, PASSWORD)
	add_mod("mods/probe", world)
	add_mod("support/farewell", world)
	await visit_stock_server()
	original.accounts = await lua(ACCOUNTS)
	var visitor = session
	await launch(["--world", world, "--modpack"])
	await fails_with("(process %d); close it there first" % stock.pid)
	session = visitor
	await leave_server(stock)
	original.files = describe_files()
	equal(original.files[1], ["farewell", "probe"], "its mods")
	check("xtask" not in original.files[0], "it has no folder of ours")


func test_a_world_whose_mods_are_missing_is_left_untouched():
	var enabled = "load_mod_no_such = true\r\nload_mod_wires = mods/no_such/wires\r\n"
	write(world.path_join("world.mt"), original.files[2] + enabled + "load_mod_off = false\r\n")
	await launch(["--world", world, "--modpack"])
	await fails_with("not installed: no_such, wires (in mods/no_such/wires).")
	write(world.path_join("world.mt"), original.files[2])
	equal(describe_files(), original.files, "the world")


func test_the_question_can_be_cancelled():
	await launch()
	await open_world(world)
	check(game.notice.says(QUESTION) and not game.server.is_running(), "it asks before it starts")
	equal(focused().text, "Play without", "the focus")
	await check_layouts(game.notice, "the question")
	await press(KEY_ESCAPE)
	await at_menu()
	equal(describe_files(), original.files, "the world")


func test_it_can_be_played_without_the_modpack_and_keeps_the_stock_server_out():
	await open_world(world)
	await answer_with("Alternative")
	await plays()
	equal(await lua(HAS_MODPACK), false, "the modpack")
	stock = start_stock_server(world)
	await says(stock, "This world is open in Overseer")
	check(await ends(stock) != 0, "the stock server gives up")
	game.view.opener.open()
	await until("the way to fortresses is told", func(): return "choose Add" in notice_text())
	await press(KEY_ESCAPE)
	await leave()
	equal(names_in(world.path_join("worldmods")), original.files[1], "its mods")


func test_without_the_modpack_a_killed_game_still_saves():
	var other = start_other_game("KILL", ["--world", world, "--no-modpack"])
	var server = (await says(other, "server (\\d+)\\n")).get_string(1).to_int()
	var before = saves()
	send_signal("KILL", other.pid)
	await until("its server ends", has_ended.bind(server), 60.0)
	var unasked = start_program([xtask, "server", "--world", world])
	await says(unasked, "(?s)give --modpack.*Listening on")
	equal(saves(), before + 1, "saves")
	check("overseer_modpack" not in names_in(world.path_join("worldmods")), "nothing is added")
	equal(await end_program(unasked), 0, "the command's exit code")


func test_adding_the_modpack_founds_nothing_and_is_asked_once():
	var flags = ["--world", world, "--name", "ana", "--password-file", password_file]
	write(world.path_join("overseer.conf"), "time_speed = 0\n")
	await launch(flags + ["--view", "overseer"])
	await until("the question is asked", game.notice.says.bind("Add Overseer to old?"))
	await click(part(game.notice, "Action"))
	await until("embarking is asked", game.notice.says.bind("You have no fortress yet"), 60.0)
	equal(await lua("return #fortress.all"), 0.0, "fortresses")
	await press(KEY_ESCAPE)
	await leave()
	await launch(flags)
	await plays()
	equal(await lua(HAS_MODPACK), true, "the modpack")


func test_overseer_is_removed_from_the_menu():
	check(await lua("return core.check_player_privs(player, 'server')"), "ana runs the world")
	await lua("core.set_player_privs('ana', core.get_player_privs('ana'))")
	await lua(FURNISH)
	await until("the world is furnished", func(): return await lua("return probe.is_furnished"))
	await leave()
	await click(front.worlds.row(world).side)
	await check_layouts(front, "changing a world")
	await click(part(front.form, "Remove"))
	await check_layouts(front, "removing")
	await click(part(front.removal, "Remove"))
	await until("the list is back", front.worlds.is_visible_in_tree, 60.0)
	equal(read(world.path_join("overseer.conf")), "time_speed = 0\n", "the player's own file")
	DirAccess.remove_absolute(world.path_join("overseer.conf"))
	equal(describe_files(), original.files, "the world's files")
	await click(front.worlds.row(world).side)
	check(not part(front.form, "Remove").visible, "there is nothing more to remove")


func test_the_stock_server_finds_nothing_of_ours_and_nothing_lost():
	var reader = world.path_join("worldmods/fortress")
	write(reader.path_join("init.lua"), "core.stored = #core.get_mod_storage():get_keys()")
	await visit_stock_server()
	equal(await lua("return core.stored"), 0.0, "records")
	equal(await lua(ACCOUNTS), original.accounts, "accounts and privileges")
	equal(await lua("return core.remove_player('overseer')"), 1.0, "no character is left either")
	await until("the map is active", func(): return await lua(LOAD))
	var found = await lua(REMAINS)
	equal(found.nodes, ["air", "air", "default:chest", "air"], "nodes")
	equal([found.chest, found.ana], ["|default:goldblock", "|default:goldblock"], "inventories")
	equal(found.far, 0.0, "objects far away")
	for item in ["default:diamond 3", "default:mese 5", "default:obsidian"]:
		check(found.dropped.get(item), "%s lies there for good, among %s" % [item, found.dropped])
	await leave_server(stock)
	DirAccess.remove_absolute(reader.path_join("init.lua"))
	DirAccess.remove_absolute(reader)


func test_the_commands_add_and_remove_it():
	var server = start_program([xtask, "server", "--world", world, "--modpack"])
	await visit((await says(server, "Listening on [\\d.]+:(\\d+)")).get_string(1).to_int())
	equal(await lua(HAS_MODPACK), true, "the modpack")
	equal(await lua("return core.is_singleplayer()"), false, "whether it is one player's")
	check(
		await lua("return core.check_player_privs(player, 'embark')"), "an old account may embark"
	)
	var early = start_program([xtask, "remove-overseer", "--world", world])
	await says(early, "is open in another run")
	await leave_server(server)
	var removal = start_program([xtask, "remove-overseer", "--world", world])
	equal(await ends(removal), 0, "the exit code, after " + read(removal.output))
	equal(describe_files(), original.files, "the world's files")
	await visit_stock_server()
	equal(await lua(ACCOUNTS), original.accounts, "accounts and privileges")
	await leave_server(stock)
