extends "../support/checks.gd"
## The addon's own modpack and zone serve a world, though unpacking has dropped their modes.


func test_a_local_world_has_the_modpack_and_a_zone():
	var parts = [LuantiLocalWorlds.new(), LuantiLocalServer.new(), GoannaSession.new()]
	parts.map(root.add_child)
	parts[0].find_games()
	equal(await parts[0].games_found, "", "looking for games")
	var made = parts[0].create_world({"name": "Own", "game": "minetest", "mapgen": "singlenode"})
	parts[1].started.connect(parts[1].join.bind(parts[2]))
	parts[1].start(made.folder, "", "")
	var heard = record(parts[2].formspec_received, 2)
	await until("it plays", func(): return parts[2].get_state() == GoannaSession.STATE_PLAYING)
	parts[2].send_chat("/overseer")
	await until("the modpack answers", func(): return "overseer:notice" in str(heard))
	var posting = made.folder.path_join("overseer_zone/zone.json")
	await until("the zone runs", func(): return FileAccess.file_exists(posting))
