extends "pixel_suite.gd"
## For suites with `## headset: simulated`. The session and its frames are Monado's. Its simulated
## devices take no orders, so `wear` puts trackers of our own in place of the head and the hands.

const Lenses := preload("lenses.gd")
const LEFT := OverseerHeadset.HAND_LEFT
const RIGHT := OverseerHeadset.HAND_RIGHT
const STANDING := Transform3D(Basis.IDENTITY, Vector3(0, 1.6, 0))

var headset: OverseerHeadset
## Each haptic pulse since `wear`, as [hand, strength, seconds].
var pulses := []

var _head: XRPositionalTracker
var _hands := []


## Waits for the session. The head stands still, looking along -z, and the hands hang beside it.
func wear(worn):
	headset = worn
	if not await until("the headset starts", headset.is_active):
		printerr(headset.get_problem())
		quit(1)
		return
	pulses = record(headset.pulsed, 3)
	_head = _replace(XRPositionalTracker.new(), "head", XRServer.TRACKER_HEAD)
	_hands = ["left_hand", "right_hand"].map(
		func(hand): return _replace(XRControllerTracker.new(), hand, XRServer.TRACKER_CONTROLLER)
	)
	set_drawing(false)
	move_hand(LEFT, Transform3D(Basis.IDENTITY, Vector3(-0.25, 1.0, -0.2)))
	move_hand(RIGHT, Transform3D(Basis.IDENTITY, Vector3(0.25, 1.0, -0.2)))
	await move_head(STANDING)


## In metres, in the room.
func move_head(pose):
	_pose(_head, "default", pose)
	await _be_seen()


## In metres, in the room. The hand points along the pose's -z.
func move_hand(hand, pose):
	for pose_name in ["aim", "grip"]:
		_pose(_hands[hand], pose_name, pose)
	await _be_seen()


## Both points are in the headset's world.
func aim_hand(hand, from, at):
	var start = to_room(from)
	var direction = start.direction_to(to_room(at))
	var up = Vector3.FORWARD if absf(direction.y) > 0.999 else Vector3.UP
	await move_hand(hand, Transform3D(Basis.looking_at(direction, up), start))


## The controller is no longer tracked, until it is moved.
func lose_hand(hand):
	# OpenXR says so in every frame, and Godot hides the node only the second time.
	for _frame in 2:
		for pose_name in ["aim", "grip"]:
			_hands[hand].invalidate_pose(pose_name)
		await process_frame


## A point of the headset's world, in metres in the room.
func to_room(point):
	return headset.get_origin().to_local(point) / XRServer.world_scale


## The trigger and the grip take floats, and click as real ones do.
func set_input(hand, action, value):
	_hands[hand].set_input(action, value)
	if value is float:
		_hands[hand].set_input(action + "_click", value > 0.5)
	await _be_seen()


func tap_input(hand, action):
	for value in [1.0, 0.0] if action in ["trigger", "grip"] else [true, false]:
		await set_input(hand, action, value)


## What the left and the right eye see, drawn together in one stereo pass. The height is in pixels.
func photograph_eyes(height = 480):
	var real = headset.get_xr_viewport()
	# The window comes first, as it may be shown on a panel.
	set_drawing(true)
	real.disable_3d = true
	await RenderingServer.frame_post_draw
	await process_frame
	set_drawing(false)

	var runtime = XRServer.primary_interface
	var lenses = Lenses.new(runtime, _head.get_pose("default").transform, height)
	XRServer.add_interface(lenses)
	XRServer.primary_interface = lenses
	RenderingServer.viewport_set_active(real.get_viewport_rid(), false)
	var eyes = await lenses.photograph(real)
	RenderingServer.viewport_set_active(real.get_viewport_rid(), true)
	XRServer.primary_interface = runtime
	XRServer.remove_interface(lenses)
	return eyes


## OpenXR waits for each frame to be drawn, so the loop goes on, with no pictures in it.
func set_drawing(on):
	var viewports = [root, view.get_world_viewport() if view != null else null]
	for viewport in viewports.filter(func(each): return each != null):
		RenderingServer.viewport_set_active(viewport.get_viewport_rid(), false)
		if on:
			RenderingServer.viewport_set_active(viewport.get_viewport_rid(), true)
	if is_instance_valid(headset) and headset.is_active():
		var eyes = headset.get_xr_viewport()
		eyes.disable_3d = not on
		# The children of an inactive viewport are skipped, and Godot would complain in each frame.
		var parent = root.get_viewport_rid() if on else RID()
		RenderingServer.viewport_set_parent_viewport(eyes.get_viewport_rid(), parent)


func signal_runtime(signal_name):
	var runtime = OS.get_environment("OVERSEER_RUNTIME_PID").to_int()
	if check(runtime > 0, "there is a simulated runtime"):
		equal(OS.execute("sh", ["-c", "kill -%s %d" % [signal_name, runtime]]), 0, signal_name)


## Kills Monado, and waits until the headset has noticed.
func end_runtime():
	signal_runtime("KILL")
	await until("the headset stops", func(): return not headset.is_active())
	await _be_seen()


func _replace(tracker, tracker_name, type):
	tracker.name = tracker_name
	tracker.type = type
	XRServer.add_tracker(tracker)
	return tracker


func _pose(tracker, pose_name, pose):
	tracker.set_pose(
		pose_name, pose, Vector3.ZERO, Vector3.ZERO, XRPose.XR_TRACKING_CONFIDENCE_HIGH
	)


## The signal comes before the nodes' own processing.
func _be_seen():
	await process_frame
	await process_frame
