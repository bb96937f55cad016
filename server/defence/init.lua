defence = {}

local path = core.get_modpath("defence")

dofile(path .. "/posts.lua")
dofile(path .. "/tools.lua")
dofile(path .. "/combat.lua")
dofile(path .. "/militia.lua")
dofile(path .. "/crawler.lua")
dofile(path .. "/spawning.lua")
if defence.HAS_CRAWLERS then
	dofile(path .. "/wealth.lua")
	dofile(path .. "/menace.lua")
end
