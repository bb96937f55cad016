-- Loads the runner and its helpers from a scenario's folder. Returns a loader for its files of cases.
local path = ...

local t = dofile(path .. "/support/runner.lua")

local function load(name)
	return assert(loadfile(path .. "/" .. name .. ".lua"))(t)
end

t.arena = load("support/arena")
load("support/life")
load("support/structures")
t.client = load("support/client")
load("support/tiles")

return load
