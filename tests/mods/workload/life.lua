-- Something of every mechanic, so that each costs the benchmark what it would cost a fortress.

local BEDS, WORKERS_PER_GUARD, MOST_GUARDS = 6, 12, 4
-- A crawler's static data: a format version, its fortress, and the seconds that it has left.
local CRAWLER_DATA = "1 %d 180"

local function furnish(fort)
	local home = vector.copy(fort.home)
	local function order(tool, x0, z0, x1, z1)
		local a, b = home:offset(x0, 0, z0), home:offset(x1 or x0, 0, z1 or z0)
		labour.order(fort.owner, { tool = tool, a = a, b = b, name = "Benchmark" }, assert)
	end
	local function put(x, y, z, name)
		local pos = home:offset(x, y, z)
		core.load_area(pos)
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
	core.get_meta(fort.chests[1].pos):get_inventory():add_item("main", "farming:bread 99")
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
end

local function enlist_guards(fort)
	local workers = labour.workers(fort)
	for i = 1, math.min(MOST_GUARDS, math.ceil(#workers / WORKERS_PER_GUARD)) do
		assert(labour.enlist(fort.owner, workers[i].id, true))
	end
end

-- A worker tires, another wants a meal, something rots, and a crawler comes.
local function make_trouble(fort, random)
	local function any_worker()
		return fort.workers[random:next(1, #fort.workers)]
	end
	any_worker().vigour = 0.1
	-- The peer may have no hunger. It draws the same numbers, so that its other troubles are the same.
	local eater = any_worker()
	if core.global_exists("needs") then
		needs.state_of(fort).hunger[fortress.roster.id(eater)] = 1
	end
	miasma.leave(fort, any_worker().pos, "miasma:rotting")
	local pos = any_worker().pos
	core.load_area(pos)
	core.add_entity(vector.offset(pos, 0, -0.15, 0), "defence:crawler", CRAWLER_DATA:format(fort.id))
end

function workload.add_life(fort)
	furnish(fort)
	enlist_guards(fort)
	-- A small fortress has as much trouble for each worker as one of fifty.
	local interval, random = math.max(10, 500 / #fort.workers), PcgRandom(1)
	local function repeat_trouble()
		make_trouble(fort, random)
		core.after(interval, repeat_trouble)
	end
	core.after(interval, repeat_trouble)
end
