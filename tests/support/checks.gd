extends SceneTree
## Runs a script's `test_` methods in order, with checks and waiting on conditions.

var _passed := 0
var _failed := 0


func _initialize():
	await process_frame
	for method in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			print(method.name)
			await call(method.name)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed > 0 else 0)


func check(holds, what):
	if holds:
		_passed += 1
	else:
		_failed += 1
		printerr("FAILED: ", what)
	return holds


func equal(actual, expected, what):
	var same = str(actual) == str(expected) or JSON.stringify(actual) == JSON.stringify(expected)
	return check(same, "%s: expected %s, got %s" % [what, expected, actual])


## Passes as soon as the condition holds. It may be a coroutine.
func until(what, condition, seconds = 30.0):
	var deadline = Time.get_ticks_msec() + seconds * 1000
	while not await condition.call():
		if Time.get_ticks_msec() > deadline:
			return check(false, "timed out until " + what)
		await process_frame
	return check(true, what)


## Collects the first argument of each emission from now on.
func record(emitted: Signal, arguments = 1):
	var heard = []
	if arguments == 1:
		emitted.connect(func(value): heard.append(value))
	else:
		emitted.connect(func(a, b, c = null): heard.append([a, b, c].slice(0, arguments)))
	return heard
