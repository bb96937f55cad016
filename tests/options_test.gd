extends "support/suite.gd"
## The game's command line reaches the session.
## server: without modpack


func test_options_reach_the_session():
	var packs = [OS.get_environment("OVERSEER_CACHE"), ProjectSettings.globalize_path("res://demo")]
	var flags = ["--texture-pack", packs[0], "--texture-pack", packs[1]]
	await start_game("ana", flags + ["--language", "de", "--range", "48"])
	equal(session.texture_packs, PackedStringArray(packs), "the packs, in order")
	equal(session.view_range, 48.0, "the range")
	var code = "return core.get_player_information(player:get_player_name()).lang_code"
	equal(await lua(code), "de", "the language that the server was told")
	check(not root.disable_3d, "the world is drawn once we have joined")


func test_bad_values_are_refused():
	var missing = OS.get_environment("OVERSEER_CACHE").path_join("missing")
	for flags in [["--range", "31"], ["--range", "513"], ["--range", "64m"]]:
		equal(Options.new(flags).error, "--range takes 32 to 512 nodes.", flags[1])
	check(missing in Options.new(["--texture-pack", missing]).error, "a missing pack is named")
	check("needs --name" in Options.new(["--address", address]).error, "an address without a name")
	var both = ["--address", address, "--name", "ana", "--world", missing]
	check("together" in Options.new(both).error, "two places to go")
