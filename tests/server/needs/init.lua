local path = core.get_modpath(core.get_current_modname())

local load = assert(loadfile(path .. "/support/init.lua"))(path)

-- The longest cases go first, so that the others run beside them.
for _, name in ipairs({ "camp", "wealth", "restart", "migrants", "hunger", "tools", "foods", "settings" }) do
	load(name)
end
