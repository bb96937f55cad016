extends "support/headset_suite.gd"
## Starting and losing a session, on Monado. The last test kills it.
## server: none
## headset: simulated

const Designer := preload("support/designer.gd")
const XR_NODES := ["XROrigin3D", "XRCamera3D", "XRController3D", "XRController3D"]
const PROFILES := {
	"oculus/touch_controller": ["right menu_button"],
	"valve/index_controller": [],
	"htc/vive_controller": ["left by_button", "right menu_button"],
	"microsoft/motion_controller": [],
}

var designer := Designer.new()


func red_box(at):
	var box = MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.mesh.size = Vector3(0.2, 0.2, 0.001)
	box.mesh.material = StandardMaterial3D.new()
	box.mesh.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	box.mesh.material.albedo_color = Color.RED
	box.position = at
	return box


func is_red(colour):
	return colour.r > 0.9 and colour.g < 0.1


## The middle of the red on a picture's middle row, from the picture's middle.
func red_offset(picture):
	var row = picture.get_height() / 2
	var red = range(picture.get_width()).filter(func(x): return is_red(picture.get_pixel(x, row)))
	return NAN if red.is_empty() else (red[0] + red[-1] + 1 - picture.get_width()) / 2.0


func test_a_stereo_session_tracks_the_runtimes_head_and_hands():
	root.size = Vector2i(160, 120)
	Engine.max_fps = 45
	headset = OverseerHeadset.new()
	root.add_child(headset)
	check(not headset.is_active(), "nothing is added before a script can have connected")
	await headset.started
	var runtime = XRServer.primary_interface
	equal([runtime.get_name(), runtime.get_view_count()], ["OpenXR", 2], "the interface")
	equal([headset.get_problem(), Engine.max_fps], ["", 0], "the problem and the frame limit")
	check(headset.get_xr_viewport().use_xr and not root.use_xr, "the window stays a desktop's")
	check(headset.get_xr_viewport().find_world_3d() != root.world_3d, "its world is its own")
	await until("the head is tracked", func(): return headset.get_camera().position.y > 1.0)
	for hand in [LEFT, RIGHT]:
		var controller = headset.get_controller(hand)
		await until("a hand is tracked", controller.get_has_tracking_data)
		var tracker = XRServer.get_tracker(controller.tracker)
		check(tracker.profile.ends_with("microsoft/motion_controller"), tracker.profile)
		var inputs = ["trigger", "grip", "primary", "ax_button", "by_button", "menu_button"]
		var types = inputs.map(func(input): return type_string(typeof(tracker.get_input(input))))
		equal(types, ["float", "float", "Vector2", "bool", "bool", "bool"], "its inputs")
		await until("its grip pose comes", tracker.has_pose.bind("grip"))
	check(headset.get_controller(-1) == null and headset.get_controller(2) == null, "no third hand")


func test_a_new_scene_takes_the_session_over():
	var old = headset.get_origin()
	headset.free()
	var successor = OverseerHeadset.new()
	root.add_child(successor)
	await wear(successor)
	check(not is_instance_valid(old) and headset.get_origin().current, "one origin is left")


func test_each_eye_sees_from_its_own_place():
	headset.get_xr_viewport().add_child(red_box(Vector3(0, 1.6, -0.5)))
	var eyes = await photograph_eyes(240)
	var runtime = XRServer.primary_interface
	var lens = runtime.get_projection_for_view(0, 1.0, 0.1, 1.0)
	# Monado's eyes are 63 mm apart.
	var parallax = 0.0315 / 0.5 * lens.x.x * eyes[0].get_width() / 2
	near(red_offset(eyes[0]), parallax, 1.0, "the left eye's offset")
	near(red_offset(eyes[1]), -parallax, 1.0, "the right eye's offset")


func test_injected_input_reaches_its_own_controller():
	headset.get_origin().position = Vector3(10, 0, 0)
	headset.get_origin().world_scale = 4.0
	await aim_hand(RIGHT, Vector3(11, 4, 0), Vector3(11, 4, 7))
	set_input(RIGHT, "trigger", 0.75)
	await set_input(LEFT, "primary", Vector2.UP)
	var hands = [LEFT, RIGHT].map(headset.get_controller)
	check(hands[RIGHT].global_position.is_equal_approx(Vector3(11, 4, 0)), "where it is")
	check(hands[RIGHT].global_basis.z.is_equal_approx(Vector3.FORWARD), "where it points")
	equal(hands.map(func(hand): return hand.get_float("trigger")), [0.0, 0.75], "the triggers")
	equal(hands[LEFT].get_vector2("primary"), Vector2.UP, "the stick")
	await lose_hand(LEFT)
	equal(hands.map(func(hand): return hand.visible), [false, true], "only tracked hands show")
	headset.pulse(RIGHT, 0.5, 0.25)
	equal(pulses, [[RIGHT, 0.5, 0.25]], "the pulses")


func test_each_controller_has_every_action_that_it_can():
	var map = load("res://addons/overseer/action_map.tres")
	equal(map.get_interaction_profile_count(), PROFILES.size(), "the profiles")
	for path in PROFILES:
		var bindings = map.find_interaction_profile("/interaction_profiles/" + path).bindings
		var unbound = []
		for hand in ["left", "right"]:
			for action in map.get_action_set(0).actions:
				var is_its = func(each): return each.action == action and hand in each.binding_path
				if not bindings.any(is_its):
					unbound.append("%s %s" % [hand, action.resource_name])
		equal(unbound, PROFILES[path], path + " lacks")


func test_a_designers_project_starts_vr_and_the_runtime_accepts_its_bindings():
	var run = designer.run(Designer.WHEN_PRESENT, [], ["OXR_DEBUG_ENTRYPOINTS=1"])
	equal([run.code, run.nodes], [0, XR_NODES], "the exit code and the nodes")
	equal(run.events, ["started", "stopped: The VR session has ended."], "the signals")
	equal(run.nodes_after, [], "the nodes once the runtime has ended the session")
	check(not run.saves_xr, "saving the project's settings saves none of ours")
	# Monado logs each call and each refusal, and Godot each binding that it keeps back.
	var said = run.output.get_slice("REPORT", 0)
	equal(said.count("xrSuggestInteractionProfileBindings"), PROFILES.size(), "the profiles sent")
	equal(said.count("xrApplyHapticFeedback"), 1, "the pulses that reached the runtime")
	var is_complaint = func(line): return "ERROR" in line or "isn't part of" in line
	equal(Array(said.split("\n")).filter(is_complaint), [], "the complaints")


func test_a_project_starts_vr_only_when_asked():
	equal(designer.run("", ["--", "--vr"]).nodes, XR_NODES, "the nodes with --vr")
	for case in [
		["", [], "not asked for"],
		[Designer.WHEN_PRESENT, ["--no-vr"], "declined"],
		[Designer.WHEN_PRESENT, ["--headless"], "draws nothing"],
		["[xr]\nopenxr/enabled=true\n", ["--no-vr"], "declined"],
	]:
		var run = designer.run(case[0], case[1])
		check(case[2] in run.problem, "%s: %s" % [case, run.problem])
		equal([run.is_on, run.nodes, Designer.noise(run.output)], [false, [], []], str(case))


func test_a_runtime_that_is_stopped_or_hangs_leaves_a_quiet_desktop():
	var stopped = designer.run(Designer.WHEN_PRESENT, [], ["XDG_RUNTIME_DIR=" + designer.folder])
	check("Is it running?" in stopped.problem, stopped.problem)
	signal_runtime("STOP")
	var hung = designer.run(Designer.WHEN_PRESENT)
	signal_runtime("CONT")
	check("did not answer" in hung.problem, hung.problem)
	for run in [stopped, hung]:
		equal([run.code, run.nodes, Designer.noise(run.output)], [0, [], []], run.problem)


func test_the_desktop_outlives_the_runtime():
	check(headset.is_active(), "the session has lasted")
	var reasons = record(headset.stopped)
	await end_runtime()
	equal(reasons, ["The connection to the headset was lost."], "the reason")
	check(headset.get_child_count() == 0 and headset.get_camera() == null, "the nodes have gone")
	check(not XRServer.find_interface("OpenXR").is_initialized(), "Godot has stopped calling it")
	check(XRServer.primary_interface == null, "no interface is left in charge")
	equal(Engine.max_fps, 45, "the desktop's frame limit")

	root.add_child(Camera3D.new())
	root.add_child(red_box(Vector3(0, 0, -1)))
	near(red_offset(await photograph()), 0.0, 1.0, "the desktop draws")

	headset.free()
	headset = OverseerHeadset.new()
	root.add_child(headset)
	await settle()
	equal([headset.is_active(), headset.get_problem()], [false, reasons[0]], "a later scene")
