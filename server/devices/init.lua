devices = {}

local path = core.get_modpath("devices")

dofile(path .. "/locks.lua")
dofile(path .. "/levers.lua")
