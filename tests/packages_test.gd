extends "support/package_suite.gd"
## Each package does its job outside the checkout.
## packages: all
## display: required
## setting: labour_speed = 6

const StockServer := preload("support/stock_server.gd")
const EXAMPLES := "res://addons/overseer/examples/"
const SYSTEMS := ["linux.arm64", "linux.x86_64", "macos.arm64", "macos.x86_64", "windows.x86_64"]
## A game may well have classes of these names.
const OWN_CLASSES := ["PlayerController", "Behaviour", "Hud", "Settings", "Headset", "Minimap"]
## Beside what keeps it private and names its admin, only what the modpack's README asks for.
const STOCK_SETTINGS := """
enable_mod_channels = true
name = host
"""


func untar(prefix):
	var is_it = func(file): return file.begins_with(prefix + "-linux")
	var package = Array(DirAccess.get_files_at(packages)).filter(is_it)[0]
	equal(run(["tar", "-xf", packages.path_join(package), "-C", home]).code, 0, "unpacking")
	return home.path_join(prefix).path_join(prefix)


func test_the_addon_is_laid_out_for_the_asset_library():
	RenderingServer.render_loop_enabled = false
	write(project.path_join("project.godot"), EMPTY_PROJECT)
	var files = unzip("overseer-addon.zip", project)
	equal(files.filter(func(file): return not file.begins_with("addons/overseer/")), [], "strays")
	for file in ["README.md", "LICENSE", "THIRD-PARTY.txt"]:
		check("addons/overseer/" + file in files, "it has " + file)
	var manifest = ConfigFile.new()
	manifest.load(project.path_join("addons/overseer/overseer.gdextension"))
	equal(manifest.get_section_keys("libraries"), SYSTEMS, "its systems")


func test_the_editor_finds_it():
	for title in OWN_CLASSES:
		write(
			project.path_join(title.to_snake_case() + ".gd"),
			"class_name %s\nextends Node\n" % title
		)
	var designer = get_script().resource_path.get_base_dir().path_join("editor/designer")
	for file in DirAccess.get_files_at(designer):
		var text = FileAccess.get_file_as_string(designer.path_join(file))
		write(project.path_join(file), text.replace("30000", OS.get_environment("OVERSEER_PORT")))
	run_checks("first_opening.gd", ["--headless", "--editor"])


func test_the_headless_example():
	var result = run_godot(["--headless", "--max-fps", "60", "--script", EXAMPLES + "headless.gd"])
	succeeded("the example", result, "Workers dug")


func test_the_example_scene():
	run_checks("example_scene.gd", ["--headless"])


func test_the_client_scene():
	run_checks("client_scene.gd", ["--rendering-method", "mobile"])


func test_two_panels_alone():
	run_checks("two_panels.gd", ["--rendering-method", "mobile"])


func test_those_scenes_in_the_editor():
	run_checks("designer_scenes.gd", ["--editor", "--rendering-method", "mobile"])
	# The next editor would open these scenes again, in the middle of its own checks.
	DirAccess.remove_absolute(project.path_join(".godot/editor/editor_layout.cfg"))


func test_an_export_of_selected_scenes_starts_quietly():
	var pack = home.path_join("export/game.pck")
	DirAccess.make_dir_recursive_absolute(home.path_join("export/addons/overseer"))
	equal(run_godot(["--headless", "--export-pack", "Selected", pack]).code, 0, "exporting")
	var library = "addons/overseer/bin"
	DirAccess.open(home).create_link(
		project.path_join(library), home.path_join("export").path_join(library)
	)
	var script = get_script().resource_path.get_base_dir().path_join("editor/exported.gd")
	var flags = ["--headless", "--main-pack", pack, "--script", script]
	var result = run([OS.get_executable_path()] + flags, ["-C", home.path_join("export")])
	succeeded("the export", result, " passed, 0 failed", FAULTS + "|WARNING")


func test_a_local_world():
	run_checks("local_world.gd", ["--headless"])


func test_the_classes_in_the_editor():
	run_checks("classes.gd", ["--editor", "--rendering-method", "mobile"])


func test_the_manual_shows_the_examples_as_they_are():
	var docs = get_script().resource_path.get_base_dir().path_join("../docs")
	for pair in [["addon.md", "scene.gd"], ["scripting.md", "headless.gd"]]:
		var page = FileAccess.get_file_as_string(docs.path_join(pair[0]))
		check(FileAccess.get_file_as_string(EXAMPLES + pair[1]) in page, "%s has %s" % pair)


func test_the_modpack_and_the_zone_in_a_stock_server():
	var world = home.path_join("world")
	var files = unzip("overseer-modpack.zip", home.path_join(".minetest/mods"))
	for file in ["modpack.conf", "README.md", "LICENSE.txt", "screenshot.png", "settingtypes.txt"]:
		check("overseer_modpack/" + file in files, "it has " + file)
	var mods = files.filter(func(file): return file.get_file() == "mod.conf")
	var enabled = mods.map(func(file): return "load_mod_%s = true" % file.get_base_dir().get_file())
	write(world.path_join("world.mt"), "\n".join(["gameid = minetest"] + enabled + [""]))
	Engine.max_fps = 30
	var port = StockServer.write_settings(home.path_join("server.conf"), STOCK_SETTINGS)
	var flags = ["--world", world, "--config", home.path_join("server.conf"), "--quiet"]
	var server = OS.create_process(
		"env", ["HOME=" + home, OS.get_environment("LUANTI_SERVER")] + flags
	)
	var zone = OS.create_process(
		untar("overseer-zone"), ["--world", world, "--listen", "127.0.0.1:0"]
	)

	var session = GoannaSession.new()
	var fabric = FabricClient.new()
	var view = OverseerView.new()
	for node in [session, fabric, view]:
		node.set("session", session)
		root.add_child(node)
	var is_playing = func():
		if session.get_state() == GoannaSession.STATE_DISCONNECTED:
			session.connect_to_server("127.0.0.1", port, "host", "")
		return session.get_state() == GoannaSession.STATE_PLAYING
	await until("the server is up", is_playing, 60.0)
	session.send_chat("/embark")
	session.send_chat("/overseer")
	await until("the view shows a fortress", view.is_live, 90.0)
	await until("the zone lets its owner in", fabric.is_joined)
	for node in [view, fabric, session]:
		node.free()
	for process in [zone, server]:
		OS.kill(process)


func test_the_standalone_game():
	var game = untar("overseer")
	for file in ["behaviours/pulse.elf", "blueprints/cottage.csv"]:
		var pack = game.get_base_dir().path_join("game/overseer.pck")
		equal(
			run(["grep", "-qaP", "[^/]addons/overseer/" + file, pack]).code, 0, file + " is packed"
		)
	var no_display = ["-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"]
	succeeded("--help", run([game, "--help"], no_display), "--demo DIR")
	var result = run([game, "--demo", home], no_display + ["LUANTI_SERVER=" + home])
	check(result.code == 1 and "LUANTI_SERVER names" in result.output, "no server: %s" % result)
	succeeded("the demo", run([game, "--demo", home], no_display), "Workers cleared")
	var picture = home.path_join("game.png")
	var flags = ["--address", "127.0.0.1", "--port", OS.get_environment("OVERSEER_PORT")]
	flags += ["--name", "scribe", "--view", "overseer", "--no-vr", "--quit-after", "8"]
	# It draws with this system's driver, not with the one unpacked for the other suites.
	var own_driver = ["-u", "VK_DRIVER_FILES", "-u", "LIBGL_DRIVERS_PATH", "-C", home]
	result = run([game] + flags + ["--screenshot", picture.get_file()], own_driver)
	check(result.code == 0 and "SCRIPT ERROR" not in result.output, "a visit: %s" % result)
	equal(Image.load_from_file(picture).get_size(), Vector2i(1280, 720), "its picture")
