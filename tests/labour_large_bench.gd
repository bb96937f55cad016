extends "support/labour_suite.gd"
## What 200 busy workers and 8 views cost the server: of 63 by 63, and then of 256 by 256 on tiles.
## setting: fortress_worker_limit = 200
## setting: dedicated_server_step = 0.02
## setting: fortress_step_budget = 2.6


func test_large_fortress():
	await found(200, 8)
	# Eight clients share the server's machine, and must leave it a core.
	var server = FileAccess.get_file_as_string(OS.get_environment("OVERSEER_SERVER_PID_FILE"))
	for pin in [[0, server.to_int()], [1, OS.get_process_id()]]:
		equal(OS.execute("taskset", ["-apc", str(pin[0]), str(pin[1])], []), 0, "taskset")
	Engine.max_fps = 20
	print("-- Version 1, 63 by 63")
	await measure(200, 30.0, 40.0)
	await create_timer(2.0 * MOVE_SECONDS).timeout
	for opened in _views:
		opened.leave()
		await until(
			"it closes", func(): return opened.session.get_hud_text("dorfcraft:overseer") == ""
		)
		opened.use_tiles = true
		opened.session.send_chat("/overseer")
		await until("it opens", opened.is_ready)
		opened.zoom(-40)
	print("-- Tiles, 256 by 256")
	await measure(200, 10.0, 40.0)
