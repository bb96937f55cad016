rooms = {}

local path = core.get_modpath("rooms")

dofile(path .. "/score.lua")
dofile(path .. "/bedrooms.lua")
dofile(path .. "/ornaments.lua")
dofile(path .. "/beds.lua")
dofile(path .. "/sleep.lua")
dofile(path .. "/sheets.lua")
