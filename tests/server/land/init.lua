local path = core.get_modpath(core.get_current_modname())

local load = assert(loadfile(path .. "/support/init.lua"))(path)

core.after(0, core.set_timeofday, 0.5)

for _, name in ipairs({ "helpers", "depth", "fields", "woods", "scouting", "sites" }) do
	load(name)
end
