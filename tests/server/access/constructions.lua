-- Shapes that workers cannot finish from the ground.
local t = ...
local box = t.box

local COBBLE = "default:cobble"

local function count_wrong_places(report, built)
	local foretold, wrong = {}, 0
	for _, pos in ipairs(report.scaffolding) do
		foretold[pos:to_string()] = true
	end
	for _, pos in ipairs(built) do
		wrong = wrong + (foretold[pos:to_string()] and 0 or 1)
	end
	return wrong
end

local function construction(name, tool, cells, most_scaffolds, shape)
	t.case(name .. " is finished as its dry run says", function()
		local arena = t.arena.new(shape)
		arena:supply(COBBLE, 200)
		local stone, cobble = arena:placed("default:stone"), arena:total(COBBLE)
		local request = arena:request({ { tool, COBBLE, cells } })
		local report = arena:dry_run(request)
		t.equal(report.cells, #cells, "cells")
		t.equal(arena:list_impossible(report), "", "what cannot be finished")
		assert(#report.scaffolding <= most_scaffolds, arena:list_places(report.scaffolding))
		local built = arena:finish(arena:submit(request))
		t.equal(count_wrong_places(report, built), 0, "scaffolds that were not foretold")
		arena:assert_all(cells, tool == "wall" and COBBLE or "air")
		local dug = stone - arena:placed("default:stone")
		t.equal(dug, (tool == "wall" and 0 or #cells) + #report.way, "cells dug")
		t.equal(arena:total(COBBLE), cobble + dug, "cobble")
		arena:assert_nobody_stranded()
	end)
end

construction("a pillar 7 high", "wall", box(6, 0, 0, 6, 6, 0), 3)
construction(
	"a gateway",
	"wall",
	box(6, 0, -2, 6, 5, 2, function(_, y, z)
		return y == 5 or math.abs(z) == 2
	end),
	6
)
construction("a wall 10 high", "wall", box(6, 0, -4, 6, 9, 4), 16)
construction(
	"a roof on four posts",
	"wall",
	box(5, 0, -3, 11, 5, 3, function(x, y, z)
		return y == 5 or (math.abs(z) == 3 and (x == 5 or x == 11))
	end),
	14
)
construction("a block in the air", "wall", box(6, 8, 0, 7, 8, 1), 10)
construction("a solid cube", "wall", box(5, 0, -3, 10, 6, 2), 12)
construction("a pond 4 deep", "wall", box(6, -4, -2, 10, -1, 2), 8, function(arena)
	arena:fill(5, -4, -3, 11, -1, 3, "default:water_source")
end)
construction("a pond 7 deep", "wall", box(6, -7, -1, 8, -1, 1), 10, function(arena)
	arena:fill(6, -7, -1, 8, -1, 1, "default:water_source")
end)
construction("a well 16 deep", "detail", box(6, -16, 0, 6, -1, 0), 13)
construction("a 2 by 2 shaft", "detail", box(6, -10, 0, 7, -1, 1), 10)
construction("a 3 by 3 shaft", "detail", box(6, -12, 0, 8, -1, 2), 12)
construction("a vault", "detail", box(5, -15, -4, 13, -7, 4), 10)
construction("an overhang", "detail", box(7, 7, -3, 11, 7, 3), 16, function(arena)
	arena:fill(12, 0, -3, 12, 7, 3, "default:stone")
	arena:fill(7, 7, -3, 11, 7, 3, "default:stone")
end)
