extends "support/labour_suite.gd"
## What 50 busy workers and 4 open views cost the server in each step, with every mechanic on.


func test_busy_fortress():
	await found(50, 4)
	await measure(50, 30.0, 120.0)
