local path = core.get_modpath("traffic")

dofile(path .. "/counts.lua")
dofile(path .. "/trails.lua")
