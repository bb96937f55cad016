extends "walk_bench.gd"
## The same walk in the cavalier view.
## display: required


func arguments():
	return ["--view", "cavalier"]
