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
