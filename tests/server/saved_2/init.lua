local saved = dofile(core.get_modpath("saved_2") .. "/saved.lua")

saved.before_first_step(function() end)
core.after(0, saved.check_facts)
saved.scenario.run(saved.check_records)
