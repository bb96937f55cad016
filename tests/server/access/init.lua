local path = core.get_modpath(core.get_current_modname())

local load = assert(loadfile(path .. "/support/init.lua"))(path)

for _, name in ipairs({ "constructions", "ways", "dry_run", "random_structures", "scaffolding" }) do
	load(name)
end
