extends "support/labour_suite.gd"
## What 50 workers get done beside 4 open views, and at what cost, with every mechanic on.


func test_busy_fortress():
	await found(50, 4)
	await measure(20.0, 70.0)
