extends "support/suite.gd"
## With no OpenXR runtime, the desktop starts quietly.
## server: none
## display: required

const Designer := preload("support/designer.gd")
const NO_RUNTIME := "No OpenXR runtime is installed"
## What a Godot of your own finds first, on a machine that has never had VR.
const NO_LOADER := "The OpenXR loader is missing"

## It hides any runtime that this machine has.
var bare := ["XR_RUNTIME_JSON=" + OS.get_environment("OVERSEER_CACHE").path_join("missing.json")]
var designer := Designer.new()


func is_missing(problem):
	return problem.begins_with(NO_RUNTIME) or problem.begins_with(NO_LOADER)


func test_a_project_that_would_start_vr_has_no_xr_node_and_no_error():
	RenderingServer.render_loop_enabled = false
	var run = designer.run(Designer.WHEN_PRESENT, [], bare)
	check(is_missing(run.problem), "it looked for a runtime: " + run.problem)
	equal([run.code, run.is_on, run.nodes, run.events], [0, false, [], []], "nothing of XR")
	equal(Designer.noise(run.output), [], "what it printed")


func test_the_flag_says_what_is_missing():
	var run = designer.run("", ["--vr"], bare)
	check(is_missing(run.problem), "the cause: " + run.problem)
	check("VR did not start. " + run.problem in run.output, "it is printed: " + run.output)
	equal(run.events, ["failed: " + run.problem], "the scene hears of it once")
	equal([run.code, run.nodes], [0, []], "the desktop carries on")
	run = designer.run("", ["--headless", "--", "--vr"], bare)
	check("VR did not start. VR needs a renderer" in run.output, "headless: " + run.output)


func test_the_game_starts_quietly():
	var flags = ["--resolution", "320x240", "--quit-after", "2", "--", "--settings", ""]
	var run = Designer.launch(ProjectSettings.globalize_path("res://"), flags, bare)
	equal([run.code, Designer.noise(run.output)], [0, []], "its exit code and what it printed")


func test_the_game_in_a_script_does_not_look_for_a_headset():
	check(ProjectSettings.get_setting("overseer/vr/start_when_present"), "the game would")
	game = GAME.instantiate()
	game.options = Options.new(["--settings", ""])
	root.add_child(game)
	var headset = game.observer.headset
	var pulses = record(headset.pulsed, 3)
	await process_frame
	await process_frame
	headset.pulse(OverseerHeadset.HAND_LEFT, 1.0, 0.1)
	headset.stop()
	check("script" in headset.get_problem(), headset.get_problem())
	equal([headset.is_active(), headset.get_children(), pulses], [false, [], []], "nothing of XR")
	check(headset.get_origin() == null and headset.get_controller(0) == null, "the getters")
	for type in ["XROrigin3D", "XRCamera3D", "XRNode3D"]:
		equal(root.find_children("*", type, true, false), [], "the game's nodes of type " + type)
	headset.failed.emit(NO_RUNTIME)
	equal(
		game.menu.get_node("%Toast").text, "VR did not start. " + NO_RUNTIME, "a failure on screen"
	)


func test_the_game_accepts_both_flags():
	equal(Options.new(["--vr", "--range", "48", "--no-vr"]).error, "", "the error")
