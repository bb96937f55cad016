local path = core.get_modpath(core.get_current_modname())

local load = assert(loadfile(path .. "/support/init.lua"))(path)

for _, name in ipairs({ "fixtures", "chains", "crafting", "stocks" }) do
	load(name)
end
