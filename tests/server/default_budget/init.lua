-- Four fortresses at twenty times the usual pace overrun the budget, so the scheduler is paused at every turn.
local path = core.get_modpath(core.get_current_modname())

local load = assert(loadfile(path .. "/support/init.lua"))(path)

load("safety")
load("random")
