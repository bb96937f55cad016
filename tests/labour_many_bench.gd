extends "support/labour_suite.gd"
## How one fortress of 7 workers fares beside 60 abandoned ones, and then beside 9 busy ones.
## setting: fortress_limit = 70


func found_others(code):
	await lua(code)
	var is_done = func(): return await lua("return workload.founding == 0")
	await until("they are founded", is_done, 600.0)


func test_many_fortresses():
	home = await embark_bare()
	await found_others("workload.found('gone', 60, 2000, workload.abandon)")
	await lua("workload.start('owner', 7)")
	print("-- Beside 60 abandoned fortresses")
	await measure(30.0, 45.0)
	await found_others("workload.found('busy', 9, -2000, function() end)")
	await lua("for i = 1, 9 do workload.start('busy' .. i, 7) end")
	print("-- Beside 9 busy ones too")
	await measure(30.0, 45.0)
