miasma = {}

local path = core.get_modpath("miasma")

dofile(path .. "/sources.lua")
dofile(path .. "/rot.lua")
dofile(path .. "/scent.lua")
dofile(path .. "/hauling.lua")
