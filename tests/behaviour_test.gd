extends "support/suite.gd"
## Guests that are built from C with the documented command, in a running scene.
## server: none
## behaviours: built

const SHIPPED := "res://addons/overseer/behaviours/pulse.elf"
const REST := Vector3(5, 6, 7)


func built(program):
	return OS.get_environment("OVERSEER_BEHAVIOURS").path_join(program + ".elf")


func attach(program):
	var behaviour = SandboxedBehaviour.new()
	behaviour.program = program
	behaviour.position = REST
	behaviour.add_child(MeshInstance3D.new())
	root.add_child(behaviour)
	return behaviour


func shaded(behaviour, uniform):
	return behaviour.get_child(0).get_instance_shader_parameter(uniform)


func test_the_shipped_pulse_is_what_its_source_builds():
	var pair = [SHIPPED, built("pulse")].map(attach)
	var widths = {}
	var is_same = true
	for _frame in 60:
		await process_frame
		widths[pair[0].scale.x] = true
		is_same = is_same and pair[0].transform == pair[1].transform
		is_same = is_same and shaded(pair[0], "shine") == shaded(pair[1], "shine")
	check(is_same, "both move and shine alike")
	check(widths.size() > 10, "it pulses")
	check(pair[0].position.distance_to(REST) < 0.2, "about where the scene put it")


func test_a_guest_that_misbehaves_is_stopped_and_the_frame_goes_on():
	var pulse = attach(SHIPPED)
	var causes = {
		built("loop"): "more than 10000 instructions in one frame",
		built("stack"): "outside its 16 KiB of memory",
		built("heap"): "outside its 16 KiB of memory",
		built("open"): "the forbidden call 56",
		"res://addons/overseer/behaviours/pulse.c": "not a little-endian ELF file",
		"res://nothing.elf": "cannot be read",
	}
	for program in causes:
		var behaviour = attach(program)
		var reasons = record(behaviour.stopped)
		await until("it is stopped", func(): return not reasons.is_empty())
		check(causes[program] in reasons[0] and program in reasons[0], reasons[0])
		equal(behaviour.position, REST, "its place")
		var before = pulse.transform
		await until("its neighbour goes on", func(): return pulse.transform != before)
		equal(reasons, [behaviour.get_problem()], "it says so once")
		behaviour.program = SHIPPED
		await until("another program starts", func(): return behaviour.position != REST)


func test_a_look_is_held_within_its_limits():
	var behaviour = attach(built("wild"))
	await until("it has run", func(): return behaviour.position != REST)
	equal(behaviour.position - REST, Vector3(2, -2, 0), "the offset")
	check(behaviour.scale.is_equal_approx(Vector3(4, 0.01, 1)), "the scale")
	equal(shaded(behaviour, "colour"), Color(1, 0, 0.5), "the colour")
