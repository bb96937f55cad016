extends "../support/labour_suite.gd"
## One run of `cargo xtask bench labour`, which gives its parameters and reads its figures.
## server: restarts

## Only for the founding of other fortresses, which takes minutes under the budget.
const NO_BUDGET := {"fortress_cpu_share": "1", "fortress_step_budget": "100"}
## Abandoned fortresses have small claims and lie close together, so that less land is generated.
const SMALL_CLAIMS := {"fortress_claim_width": "64"}
const ABANDONED_SPACING := 96
const BUSY_SPACING := 400
const MORNING := 1.0 / 3.0

var run: Dictionary = JSON.parse_string(OS.get_environment("OVERSEER_LABOUR_RUN"))


func restart_server() -> void:
	await lua("core.settings:write() core.after(0.2, core.request_shutdown)")
	var has_stopped := func() -> bool:
		return session.get_state() == GoannaSession.STATE_DISCONNECTED
	await until("it stops", has_stopped)
	await rejoin("founder")


## Founds fortresses under other settings, and then restarts the server with the run's own.
func found_others(count: int, spacing: int, settings: Dictionary) -> void:
	Engine.max_fps = 60
	session = await join(new_session(), "founder")
	var own_settings: Dictionary = await lua("return core.settings:to_table()")
	for key: String in settings:
		await lua("core.settings:set(arg[1], arg[2])", [key, settings[key]])
	await restart_server()
	await lua("workload.found_others(arg[1], arg[2])", [count, spacing])
	await until_server("they are founded", "workload.founded == %d" % count, 600.0)
	for key: String in settings:
		if key in own_settings:
			await lua("core.settings:set(arg[1], arg[2])", [key, own_settings[key]])
		else:
			await lua("core.settings:remove(arg)", key)
	await restart_server()
	for key: String in settings:
		equal(await lua("return core.settings:get(arg)", key), own_settings.get(key), key)


func abandon_others() -> void:
	await found_others(run.abandoned, ABANDONED_SPACING, NO_BUDGET.merged(SMALL_CLAIMS))
	await lua("for i = 1, arg do workload.abandon('other' .. i) end", run.abandoned)
	# Each has to look at its order once, which is not part of what it costs from then on.
	await until_server("their orders are blocked", "workload.are_all_blocked()", 300.0)


func test_run() -> void:
	if run.abandoned > 0:
		await abandon_others()
	elif run.busy > 0:
		await found_others(run.busy, BUSY_SPACING, NO_BUDGET)
	if session:
		session.queue_free()
	await found(run.workers, run.views)
	for number in int(run.busy):
		await start_work("other%d" % (number + 1), run.workers)
	await lua("core.set_timeofday(arg)", MORNING)
	var figures: Dictionary = await measure(run.warm_seconds, run.seconds)
	print(await lua("return workload.stats('owner') or 'This modpack does not time its phases'"))
	var file := FileAccess.open(OS.get_environment("OVERSEER_LABOUR_FIGURES"), FileAccess.WRITE)
	file.store_string(JSON.stringify(figures))
	file.close()
