labour = {}

local path = core.get_modpath("labour")

dofile(path .. "/walk.lua")
dofile(path .. "/heap.lua")
dofile(path .. "/stand_in.lua")
dofile(path .. "/dig.lua")
dofile(path .. "/board.lua")
dofile(path .. "/jobs.lua")
dofile(path .. "/way_in.lua")
dofile(path .. "/review.lua")
dofile(path .. "/orders.lua")
dofile(path .. "/puppet.lua")
dofile(path .. "/footing.lua")
dofile(path .. "/worker.lua")
dofile(path .. "/clock.lua")
