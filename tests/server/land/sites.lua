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
		land:fill(30, 4, 28, 34, 5, 34, "default:leaves")
		land:fill(32, 0, 30, 32, 4, 30, "default:tree")
	end)
	assert(by_trees.x + by_trees.z >= 4, "the camp is at " .. by_trees:to_string())
	local by_water = search(2, function(land)
		land:fill(-34, -1, -34, -30, -1, -28, "default:water_source")
	end)
	assert(by_water.x + by_water.z <= -4, "the camp is at " .. by_water:to_string())
	local by_bush = search(3, function(land)
		land:fill(30, 0, 28, 34, 1, 34, "default:bush_leaves")
	end)
	t.equal(by_bush, vector.zero())
end)
