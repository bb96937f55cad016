extends "../support/checks.gd"
## Unloads the library from a process in which it has been connected, and loads another.
##
## No class is named in the code, which would hold on to the old one.

const Rebuilt := preload("rebuilt.gd")
const MANIFEST := "res://addons/overseer/overseer.gdextension"


func our_threads():
	var name_of = func(id):
		var file = FileAccess.open("/proc/self/task/%s/comm" % id, FileAccess.READ)
		return file.get_line() if file else ""
	var names = Array(DirAccess.get_directories_at("/proc/self/task")).map(name_of)
	return names.filter(func(each): return "overseer" in each)


## Returns what it says of a port that cannot be.
func visit(player):
	var session = ClassDB.instantiate("GoannaSession")
	var view = ClassDB.instantiate("OverseerView")
	view.session = session
	root.add_child(session)
	root.add_child(view)
	session.connect_to_server("127.0.0.1", OS.get_environment("OVERSEER_PORT").to_int(), player, "")
	session.send_chat("/embark")
	session.send_chat("/overseer")
	await until("the view shows", func(): return view.is_live(), 180.0)
	check(our_threads().size() >= 3, "its threads run: %s" % [our_threads()])
	session.connect_to_server("127.0.0.1", -1, player, "")
	var reason = await session.failed
	await process_frame
	view.free()
	session.free()
	return reason


func test_the_library_goes_and_another_comes():
	Engine.max_fps = 30
	check("is not a port" in await visit("ana"), "the old code answers")
	await until("its threads have ended", func(): return our_threads().is_empty())
	equal(GDExtensionManager.unload_extension(MANIFEST), OK, "unloading")
	Rebuilt.replace("is not a port", "is not a PORT")
	equal(GDExtensionManager.load_extension(MANIFEST), OK, "loading")
	check("is not a PORT" in await visit("bo"), "the new code answers")
