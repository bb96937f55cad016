fortress = {}

local path = core.get_modpath("fortress")

dofile(path .. "/settings.lua")
dofile(path .. "/grid.lua")
dofile(path .. "/budget.lua")
dofile(path .. "/store.lua")
dofile(path .. "/nodes.lua")
dofile(path .. "/terrain.lua")
dofile(path .. "/loader.lua")
dofile(path .. "/knowledge.lua")
dofile(path .. "/registry.lua")
dofile(path .. "/scan.lua")
dofile(path .. "/sight.lua")
dofile(path .. "/protection.lua")
dofile(path .. "/stock.lua")
dofile(path .. "/site.lua")
dofile(path .. "/embark.lua")

---What differs between games.
---@class Game
---@field tools fun(): string[] Each worker's own digging tools.
---@field look fun(colour: string): table Object properties of a worker.
---@field lift number Height of that object's origin above its feet.
---@field animations table<string, {x: number, y: number}> Frames of stand, walk and mine.
---@field chest string? The stock chest's node, which has a "main" list.
---@field supplies string[] What that chest starts with.
---@field material_kind fun(item: string): string? The wire's kind, if the item is a building material.

local is_minetest_game = core.get_modpath("default") and core.get_modpath("player_api")
---@type Game
fortress.game = dofile(path .. (is_minetest_game and "/games/minetest.lua" or "/games/generic.lua"))
