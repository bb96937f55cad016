defence = {}

local path = core.get_modpath("defence")

dofile(path .. "/posts.lua")
dofile(path .. "/tools.lua")
dofile(path .. "/combat.lua")
dofile(path .. "/militia.lua")
dofile(path .. "/crawler.lua")
dofile(path .. "/spawning.lua")
