extends "support/package_suite.gd"
## A debug build is replaced in a running Godot.
## packages: debug addon


func test_in_a_game_after_a_connection():
	project = packages
	write(project.path_join("project.godot"), EMPTY_PROJECT)
	write(
		project.path_join(".godot/extension_list.cfg"), "res://addons/overseer/overseer.gdextension"
	)
	run_checks("reload_after_play.gd", ["--headless"])


func test_in_the_editor():
	run_checks("reload.gd", ["--headless", "--editor"])
