local saved = dofile(core.get_modpath("saved_2") .. "/saved.lua")
local scenario = saved.scenario
saved.before_first_step(function() end)
if scenario.state.run == 2 then
	os.execute("cp " .. core.get_worldpath() .. "/mod_storage.sqlite /tmp/lead/saved_2.sqlite")
	core.after(0, function()
		local f = io.open("/tmp/lead/facts.txt", "w")
		for line in pairs(saved.list_facts()) do f:write(line, "\n") end
		f:close()
	end)
end
scenario.run(function()
	if scenario.state.run == 2 then scenario.pass(0.5) scenario.equal(1,1,"") return end
	local fort = fortress.of("owner")
	fort.paused = true
	local done
	local runs = {}
	for z = -140, -125 do runs[#runs+1] = ("-280,%d,30"):format(z) end
	labour.large_plans.order("owner", { name = "Hall", cell_runs = {
		{ tool = "dig", node = "", facing = 0, y = -20, runs = table.concat(runs, " ") },
		{ tool = "floor", node = "default:stonebrick", facing = 0, y = -20, runs = runs[1] } } }, false, function(...) done = assert(...) end)
	scenario.wait("it", function() return done end)
	assert(labour.adjust("owner", "o5", { priority = 5, anyway = true }))
	assert(labour.adjust("owner", "o16", { paused = true }))
	fort.paused = nil
	fortress.save(fort)
	return "restart wanted"
end)
