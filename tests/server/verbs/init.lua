local path = core.get_modpath(core.get_current_modname())

local load = assert(loadfile(path .. "/support/init.lua"))(path)

for _, name in ipairs({ "helpers", "allowed_work", "sheets", "clock" }) do
	load(name)
end
