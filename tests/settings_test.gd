extends "support/menu_suite.gd"
## Settings take effect, are saved, and give way to the command line.
## server: without modpack

## As the first version wrote it: no number, and a key that a later action has as its default.
const FIRST_VERSION := """{
	"controls": {
		"overseer_next_tool": [["key", 81], ["button", 10]],
		"overseer_previous_tool": [["key", 69], ["button", 9]],
		"overseer_turn": [["key", 4194343], ["button", 8]]
	},
	"guided": true,
	"text_scale": 1.5
}
"""

var dialog: OverseerSettingsDialog:
	get:
		return game.menu.dialog
var joining := ["--address", address, "--port", str(port)]


func store(text):
	FileAccess.open(settings_file, FileAccess.WRITE).store_string(text)


func saved():
	return JSON.parse_string(FileAccess.get_file_as_string(settings_file))


func keys(action):
	return ", ".join(OverseerBindings.names(action, OverseerBindings.Device.KEYS))


func row_of(key):
	if dialog.page != OverseerSettingDefinitions.ALL[key].page:
		await click(dialog.tabs.button(OverseerSettingDefinitions.ALL[key].page))
	return dialog.setting(key)


func rebind(action, key):
	await click(part(dialog.row(action), "Keys"))
	await press(key)


## What the engine and the nodes hold, for each setting that a headless Godot can show.
func in_effect():
	var sky = game.first_person.sky
	var player = game.first_person.player
	return {
		"text_scale": [game.first_person.hud.text_scale, game.first_person.forms.text_scale],
		"view_range": session.view_range,
		"field_of_view": player.field_of_view,
		"frame_limit": Engine.max_fps,
		"view_bobbing": player.view_bobbing,
		"render_scale": snappedf(root.scaling_3d_scale, 0.01),
		"anti_aliasing": root.msaa_3d,
		"shadows": sky.shadow_enabled,
		"default_shadow_intensity": snappedf(sky.default_shadow_intensity, 0.01),
		"default_orbit_tilt": sky.default_orbit_tilt,
		"automatic_exposure": sky.automatic_exposure,
		"particles": game.first_person.particles.visible,
		"volume": snappedf(AudioServer.get_bus_volume_linear(0), 0.01),
		"mute": AudioServer.is_bus_mute(0),
		"mouse_sensitivity": snappedf(player.mouse_sensitivity, 0.01),
		"invert_mouse": player.invert_mouse,
	}


func test_a_file_of_the_first_version_opens_whole():
	store(FIRST_VERSION)
	await launch()
	for _pass in 2:
		equal([game.settings.text_scale, game.settings.is_guided], [1.5, true], "its values")
		var actions = [
			"overseer_next_tool", "overseer_previous_tool", "overseer_turn", "screenshot"
		]
		equal(actions.map(keys), ["Q", "E", "F12", ""], "its keys")
		equal(["drop", "aux1"].map(keys), ["Q", "E"], "the same keys in first person")
		game.settings.set_value("mute", false)
		game.settings.use_file(settings_file)
	equal(saved().version, 2.0, "the version once saved")


func test_a_damaged_or_later_file_loses_nothing():
	store('{"version": 9, "holograms": 1, "volume": 7, "shadows": "x", "servers": [3, {}]}')
	game.settings.use_file(settings_file)
	equal(["volume", "shadows"].map(game.settings.value), [1.0, "near"], "bad values")
	equal(game.settings.servers, [], "bad servers")
	game.settings.set_value("mute", false)
	equal([saved().version, saved().holograms], [9.0, 1.0], "what a later version wrote")
	store('{"volume": 0.')
	game.settings.use_file(settings_file)
	game.settings.set_value("mute", false)
	equal(FileAccess.get_file_as_string(settings_file + ".damaged"), '{"volume": 0.', "the copy")


func test_two_runs_keep_each_others_changes():
	store('{"volume": 0.5, "mute": true}')
	game.settings.use_file(settings_file)
	OverseerSettingsFile.new(settings_file).write({"field_of_view": 90.0})
	game.settings.reset(["volume"], [])
	game.settings.set_value("particles", false)
	var expected = {"field_of_view": 90.0, "mute": true, "particles": false, "version": 2.0}
	equal(saved(), expected, "the file")


func test_a_change_that_could_not_be_saved_goes_with_the_next():
	var file = OverseerSettingsFile.new(settings_file)
	DirAccess.make_dir_absolute(settings_file + ".new")
	check("Cannot save" in file.write({"mute": false}), "the failure is told")
	equal(saved().mute, true, "the old file")
	DirAccess.remove_absolute(settings_file + ".new")
	equal(file.write({"volume": 0.25}), "", "the failure next time")
	equal([saved().mute, saved().volume], [false, 0.25], "both changes")


func test_a_flag_wins_for_its_run_and_is_not_saved():
	var packs = [worlds_folder, settings_file.get_base_dir()]
	store(JSON.stringify({"view_range": 64, "texture_packs": [packs[1]]}))
	await launch(joining + ["--name", "ana", "--range", "40", "--texture-pack", packs[0]])
	await plays()
	game.settings.set_value("mute", false)
	await leave()
	equal([session.view_range, Array(session.texture_packs)], [40.0, packs], "after leaving")
	equal([saved().view_range, saved().texture_packs], [64.0, [packs[1]]], "the file")
	equal(game.settings.servers, [], "recent servers")
	await launch(joining + ["--name", "bo"])
	await plays()
	equal([session.view_range, Array(session.texture_packs)], [64.0, [packs[1]]], "the next run")


func test_texture_packs_are_added_ordered_and_removed():
	var first = settings_file.get_base_dir()
	await press(KEY_ESCAPE)
	await click(part(menu.pause, "Settings"))
	await click(dialog.tabs.button("graphics"))
	await fill(part(dialog.packs, "Folder"), worlds_folder.path_join("missing"))
	await press(KEY_ENTER)
	check("not a folder" in text_of(dialog.packs, "Error"), "a missing one is refused")
	await fill(part(dialog.packs, "Folder"), " %s/ " % worlds_folder)
	await press(KEY_ENTER)
	equal(Array(session.texture_packs), [worlds_folder, first], "a new one is foremost")
	await click(part(dialog.packs, "Rows").get_child(1).button)
	await click(part(dialog.packs, "Rows").get_child(1).side)
	equal(saved().texture_packs, [first], "what is left")


func test_keys_conflict_only_within_a_mode():
	await click(dialog.tabs.button("controls"))
	await rebind("jump", KEY_E)
	equal(
		["jump", "aux1", "overseer_next_tool"].map(keys), ["E", "Space", "E, Period"], "an exchange"
	)
	await rebind("sneak", KEY_CTRL)
	equal(keys("sneak"), "Ctrl", "a modifier as a key")
	await click(part(dialog.row("place"), "Keys"))
	InputSimulator.click(Vector2.ONE)
	equal(["place", "dig"].map(keys), ["Click", "Right click"], "the mouse's buttons")
	await rebind("fullscreen", KEY_V)
	equal(["minimap", "overseer_next_overlay"].map(keys), ["F11", "F11"], "a key of both modes")
	check(not game.settings.value("fullscreen"), "binding a key does not work it")
	await rebind("pause", KEY_F2)
	await press(KEY_ESCAPE)
	await press(KEY_F2)
	check(not OverseerInputFocus.is_taken(self), "the new key closes the pause menu")
	await press(KEY_F2)
	await click(part(menu.pause, "Settings"))
	await click(part(dialog, "Reset"))
	equal(["jump", "aux1", "pause"].map(keys), ["Space", "E", "Escape"], "after Reset")
	var listed = OverseerBindings.titles()
	var unlisted = InputMap.get_actions().filter(
		func(action): return not action.begins_with("ui_") and action not in listed
	)
	equal(unlisted, [], "actions that cannot be bound")


func test_each_setting_takes_effect_at_once_and_in_the_next_run():
	var defaults = in_effect()
	var choices = {
		"text_scale": 1.25, "frame_limit": 144.0, "anti_aliasing": "4x", "shadows": "off"
	}
	for key in defaults:
		var row = await row_of(key)
		if row.choice.visible:
			await click(row.choice.button(choices.get(key, is_same(row.choice.value, false))))
		else:
			row.slider.grab_focus()
			await press(KEY_LEFT)
	var expected = {
		"text_scale": [1.25, 1.25],
		"view_range": 56.0,
		"field_of_view": 71.0,
		"frame_limit": 144,
		"view_bobbing": false,
		"render_scale": 0.95,
		"anti_aliasing": Viewport.MSAA_4X,
		"shadows": false,
		"default_shadow_intensity": 0.25,
		"default_orbit_tilt": -25.0,
		"automatic_exposure": true,
		"particles": false,
		"volume": 0.75,
		"mute": true,
		"mouse_sensitivity": 0.95,
		"invert_mouse": true,
	}
	equal(in_effect(), expected, "at once")
	await press(KEY_ESCAPE)
	await press(KEY_M)
	check(AudioServer.is_bus_mute(0), "M does nothing in a menu")
	await press(KEY_ESCAPE)
	await press(KEY_M)
	equal([AudioServer.is_bus_mute(0), text_of(menu, "Toast")], [false, "Sound on"], "M in play")
	Engine.max_fps = 0
	root.msaa_3d = Viewport.MSAA_DISABLED
	AudioServer.set_bus_volume_linear(0, 1.0)
	await launch()
	equal(in_effect(), expected.merged({"mute": false}, true), "in the next run")
