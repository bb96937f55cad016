extends "support/labour_suite.gd"
## What 200 workers get done beside 4 open views, with the default budget.
## setting: fortress_worker_limit = 200


func test_large_fortress():
	await found(200, 4)
	await measure(20.0, 70.0)
