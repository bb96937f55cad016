extends Node
## The scene of `designer.gd`. It goes into VR if it can, leaves again, and reports what it saw.

var _report := {"events": []}

@onready var _headset: OverseerHeadset = $Headset


func _ready():
	_headset.started.connect(func(): _report.events.append("started"))
	_headset.stopped.connect(func(reason): _report.events.append("stopped: " + reason))
	_headset.failed.connect(func(reason): _report.events.append("failed: " + reason))
	var is_on = XRServer.primary_interface != null
	if is_on:
		await _headset.started
	for _frame in 3:
		await get_tree().process_frame
	_report.nodes = _xr_nodes()
	_report.is_on = is_on
	if is_on:
		_headset.pulse(OverseerHeadset.HAND_RIGHT, 1.0, 0.1)
		_headset.stop()
		await _headset.stopped
		for _frame in 3:
			await get_tree().process_frame
	_report.nodes_after = _xr_nodes()
	_report.problem = _headset.get_problem()
	var copy = OS.get_user_data_dir().path_join("saved.godot")
	ProjectSettings.save_custom(copy)
	_report.saves_xr = "[xr]" in FileAccess.get_file_as_string(copy)
	print("REPORT ", JSON.stringify(_report))
	get_tree().quit()


func _xr_nodes():
	var classes = find_children("*", "", true, false).map(func(node): return node.get_class())
	return classes.filter(func(each): return each.begins_with("XR"))
