-- Seeded structures on generated terrain. Whatever the dry run says can be finished is, with no help.
local t = ...
local box = t.box

local SEEDS = (core.settings:get("scenario_seeds") or "1 2 3 4"):split(" ")
local BRICK = "default:brick"

-- Each gives a tool and its cells, from a corner on the ground.
local SHAPES = {}

function SHAPES.tower(random)
	local side, height = random:next(2, 3), random:next(7, 11)
	return "wall",
		box(0, 0, 0, side, height, side, function(x, _, z)
			return x == 0 or x == side or z == 0 or z == side
		end)
end

function SHAPES.arch(random)
	local radius = random:next(4, 7)
	return "wall",
		box(-radius, 0, 0, radius, radius, random:next(0, 1), function(x, y)
			return math.abs(math.sqrt(x * x + y * y) - radius) <= 0.5
		end)
end

function SHAPES.dome(random)
	local radius = random:next(3, 4)
	return "wall",
		box(-radius, 0, -radius, radius, radius + 2, radius, function(x, y, z)
			return math.abs(vector.new(x, math.max(0, y - 2), z):length() - radius) <= 0.5
		end)
end

function SHAPES.overhang(random)
	local height, length = random:next(6, 9), random:next(4, 8)
	return "wall", box(0, 0, 0, length, height, 2, function(x, y)
		return x == 0 or y == height
	end)
end

function SHAPES.bridge(random)
	local height, length = random:next(5, 8), random:next(8, 14)
	return "wall",
		box(0, 0, 0, 1, height, length, function(x, y, z)
			return y == height or (x == 0 and z % length == 0)
		end)
end

function SHAPES.shaft(random)
	return "detail", box(0, -random:next(7, 14), 0, random:next(0, 2), 0, random:next(0, 2))
end

function SHAPES.closed_room(random)
	local side, height = random:next(3, 5), random:next(3, 6)
	return "wall",
		box(0, 0, 0, side, height, 4, function(x, y, z)
			return x == 0 or x == side or z == 0 or z == 4 or y == height
		end)
end

local NAMES = { "tower", "arch", "dome", "overhang", "bridge", "shaft", "closed_room" }

local function count_items(arena)
	local totals = fortress.stock.totals(arena.fort)
	for item in pairs(totals) do
		totals[item] = arena:stocked(item) + arena:carried(item)
	end
	return totals
end

-- Some place near home where workers can stand.
local function choose_ground(arena, random)
	return arena:wait("some ground", function()
		local angle, distance = random:next(0, 359), random:next(11, 18)
		local x, z = math.floor(distance * math.cos(angle)), math.floor(distance * math.sin(angle))
		local place = labour.standing_cells(arena.fort, arena.home.x + x, arena.home.z + z)[1]
		return place and place - arena.home
	end)
end

local function try_structure(arena, random, name)
	local tool, cells = SHAPES[name](random)
	local corner = choose_ground(arena, random)
	for _, cell in ipairs(cells) do
		cell[1], cell[2], cell[3] = cell[1] + corner.x, cell[2] + corner.y, cell[3] + corner.z
	end
	arena:supply(BRICK, #cells)
	arena:settle()
	local request = arena:request({ { tool, BRICK, cells } })
	local report = arena:dry_run(request)
	local impossible, was_hidden = {}, false
	for _, group in ipairs(report.impossible) do
		for _, cell in ipairs(group.cells) do
			impossible[fortress.grid.key_of(cell)] = true
		end
	end
	local before, bricks = count_items(arena), arena:total(BRICK)
	local known = {}
	for _, cell in ipairs(cells) do
		known[fortress.grid.key_of(arena:at(unpack(cell)))] = arena:known(unpack(cell)) ~= nil
	end
	local plan = arena:submit(request)
	local left
	while left ~= plan:count("left") and not plan.finished do
		left = plan:count("left")
		arena:wait(name .. " to get on", function()
			return plan.finished or (plan.blocked and not plan.may_resume) or plan:count("left") ~= left
		end)
	end
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.jobs) do
			local pos = job.pos - arena.home
			-- A dig expects rock, and a wall expects air.
			local is_surprise = job:is_ruled_out() or (job.work.builds and arena:real(pos.x, pos.y, pos.z) ~= "air")
			was_hidden = was_hidden or (not job.done and not known[job.key] and is_surprise)
		end
	end
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.jobs) do
			local is_excused = job.done or impossible[job.key] or was_hidden
			assert(is_excused, ("the %s at %s is unfinished: %s"):format(name, corner, arena:describe(plan)))
		end
	end
	local is_whole = plan.finished ~= nil
	t.equal(#arena:scaffolds(), 0, ("scaffolds left by the %s (%s)"):format(name, arena:describe(plan)))
	labour.remove_plan(arena.fort, plan:id())
	t.equal(arena:total(BRICK), bricks, "bricks")
	for item, count in pairs(before) do
		local now = arena:stocked(item) + arena:carried(item)
		assert(item == BRICK or now >= count, ("%d of %s became %d"):format(count, item, now))
	end
	arena:assert_nobody_stranded(arena.fort.home - arena.home)
	return is_whole
end

for _, seed in ipairs(SEEDS) do
	t.case("random structures on generated terrain are finished: seed " .. seed, function()
		local random = PcgRandom(tonumber(seed))
		local arena = t.arena.embark("builder" .. seed, vector.new(-1500 * (seed % 16), 8, 1500 * math.ceil(seed / 16)))
		arena:wait("the land to be seen", function()
			return arena.board.is_surveyed and arena.board.graph.sizes[0] > 500
		end)
		local whole = 0
		for i = 1, 2 do
			whole = whole + (try_structure(arena, random, NAMES[(2 * seed + i) % #NAMES + 1]) and 1 or 0)
		end
		assert(whole > 0, "nothing was finished")
	end)
end
