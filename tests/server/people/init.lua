local path = core.get_modpath(core.get_current_modname())

local load = assert(loadfile(path .. "/support/init.lua"))(path)

labour.idling.ENABLED = true
core.after(0, core.set_timeofday, 0.5)

for _, name in ipairs({ "names", "signs", "idling" }) do
	load(name)
end
