overseer = {}

local path = core.get_modpath("overseer")

dofile(path .. "/wire.lua")
dofile(path .. "/row.lua")
dofile(path .. "/view.lua")
dofile(path .. "/conversation.lua")
dofile(path .. "/form/map.lua")
dofile(path .. "/form/desk.lua")
dofile(path .. "/form/layout.lua")
dofile(path .. "/body.lua")
dofile(path .. "/grant.lua")
dofile(path .. "/commands.lua")
dofile(path .. "/plan_commands.lua")
