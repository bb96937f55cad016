local t = ...

-- Searches a level slab in the sky, with something built on it, and returns the camp's place.
local function search(number, build)
	local middle = vector.new(8 + 320 * number, 8 + 80 * 20, 8 + 80 * 30)
	local land = setmetatable({ home = middle }, t.arena)
	t.emerge(land:at(-32, -44, -32), land:at(32, 24, 32))
	land:fill(-38, -24, -38, 38, -1, 38, "default:stone")
	build(land)
	local found
	fortress.budget.spawn(function()
		return fortress.site.find(middle, "settler", function(tried)
			return tried == 0
		end)
	end, function(site)
		found = { site }
	end)
	t.wait("the search", function()
		return found
	end)
	return assert(found[1], "the slab would not do").home - middle
end

t.case("a camp moves to where it has trees or water in sight, and stays put for a bush", function()
	core.get_auth_handler().create_auth("settler", "")
	local by_trees = search(1, function(land)
		land:fill(28, 4, -3, 32, 5, 3, "default:leaves")
		land:fill(30, 0, 0, 30, 4, 0, "default:tree")
	end)
	assert(by_trees.x >= 4, "the camp is at " .. by_trees:to_string())
	local by_water = search(2, function(land)
		land:fill(-3, -1, -32, 3, -1, -28, "default:water_source")
	end)
	assert(by_water.z <= -4, "the camp is at " .. by_water:to_string())
	local by_bush = search(3, function(land)
		land:fill(28, 0, -3, 32, 1, 3, "default:bush_leaves")
	end)
	t.equal(by_bush, vector.zero())
end)
