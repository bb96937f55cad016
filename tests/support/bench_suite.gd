extends "suite.gd"
## For benchmarks that report percentiles.


static func percentile(samples, fraction):
	samples.sort()
	return samples[mini(int(samples.size() * fraction), samples.size() - 1)]


static func report(what, samples):
	var figures = [0.5, 0.99, 1.0].map(func(fraction): return percentile(samples, fraction))
	print(
		"%s: median %.2f ms, p99 %.2f ms, most %.2f ms" % ([what] + figures),
		" (%d samples)" % samples.size()
	)


## Founds a fortress for `owner`, through a session with no scene, and returns its home.
func embark_bare():
	Engine.max_fps = 60
	session = await join(new_session(), "owner")
	session.send_chat("/embark")
	var has_embarked = func():
		return await lua("return fortress.of('owner') and not fortress.is_embarking('owner')")
	await until("the fortress is founded", has_embarked, 180.0)
	var pos = await lua("return fortress.of('owner').home")
	return Vector3i(pos.x, pos.y, pos.z)
