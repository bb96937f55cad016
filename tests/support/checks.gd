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
	return check(is_equal(actual, expected), "%s: expected %s, got %s" % [what, expected, actual])


## Compares values. Only the kind of number, of string or of array may differ, since JSON and the
## engine choose those.
static func is_equal(a, b):
	if a is float and b is float:
		# The engine keeps most of them in single precision.
		return PackedFloat32Array([a]) == PackedFloat32Array([b])
	if (a is int or a is float) and (b is int or b is float):
		return a == b
	if (a is String or a is StringName) and (b is String or b is StringName):
		return a == b
	if typeof(a) >= TYPE_ARRAY and typeof(b) >= TYPE_ARRAY:
		var is_same_at = func(index): return is_equal(a[index], b[index])
		return a.size() == b.size() and range(a.size()).all(is_same_at)
	if a is Dictionary and b is Dictionary:
		var is_same_for = func(key): return b.has(key) and is_equal(a[key], b[key])
		return a.size() == b.size() and a.keys().all(is_same_for)
	return typeof(a) == typeof(b) and a == b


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
