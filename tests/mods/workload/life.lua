-- Something of every mechanic, so that each costs the benchmark what it would cost a fortress.
local fort = ...

local GUARDS, BEDS = math.min(4, math.ceil(#fort.workers / 12)), 6
-- A small fortress has as much trouble for each worker as one of fifty.
local TROUBLE_SECONDS = math.max(10, 500 / #fort.workers)

local board, home, random = labour.board(fort), vector.copy(fort.home), PcgRandom(1)

local function order(tool, x0, z0, x1, z1)
	local a, b = home:offset(x0, 0, z0), home:offset(x1 or x0, 0, z1 or z0)
	labour.order(fort.owner, { tool = tool, a = a, b = b, name = "Benchmark" }, assert)
end

local function put(x, y, z, name)
	local pos = home:offset(x, y, z)
	core.set_node(pos, { name = name })
	fortress.sight.discover(fort, pos.x, pos.y, pos.z)
end

for i = 1, BEDS do
	put(i - 4, 0, -5, "beds:bed_bottom")
	put(i - 4, 0, -4, "beds:bed_top")
end
put(-5, 0, 0, "doors:door_wood_a")
put(-5, 1, 0, "doors:hidden")
put(-5, 0, 2, "devices:lever")
order("link", -5, 2, -5, 0)
order("pull", -5, 2)
order("room:bedroom", -3, -5, 2, -3)
-- These are on plots that are being worked, and so are scored again and again.
for x = -13, 13, 13 do
	order("room:bedroom", x - 4, 9, x + 4, 17)
end
order("forbid", 6, -7, 7, -6)
order("refuse", -7, 6, -6, 7)
order("station", 4, 0)
order("watch", -5, 1)
order("protect", -10, -10, 10, 10)
for i = 1, GUARDS do
	assert(labour.enlist(fort.owner, "w" .. i, true))
end

-- A worker tires, something rots, and a crawler comes.
local function make_trouble()
	local workers = fort.workers
	workers[random:next(1, #workers)].vigour = 0.1
	miasma.leave(fort, workers[random:next(1, #workers)].pos, "miasma:rotting")
	defence.spawn_crawler(board, workers[random:next(1, #workers)].pos)
	core.after(TROUBLE_SECONDS, make_trouble)
end
core.after(TROUBLE_SECONDS, make_trouble)
