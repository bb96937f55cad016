local t = ...

t.case("a tree is felled whole from its foot, and its neighbour stands", function()
	local arena = t.arena.new(function(arena)
		arena:side_view(
			4,
			8,
			0,
			0,
			[[
			.*****...
			**T*T**..
			***T**T*.
			.**TTTT*.
			...T..T..
			...T..T..
			...T..T..
			...T..T..
			...T..T..
		]]
		)
	end)
	local plan, reply = arena:order("chop", 7, 2, 0, 7, 0)
	t.equal(reply, "Felling planned: 1 tree")
	arena:wait_for(plan, "Done")
	arena:settle()
	t.equal(arena:stocked("default:tree"), 11)
	t.equal(arena:placed("default:tree"), 7)
	t.equal(arena:real(10, 6, 0), "default:tree")
	t.equal(arena:carried("default:axe_steel"), 1)
end)

t.case("trees are counted on any level, and branches and posts are not", function()
	local arena = t.arena.new(function(arena)
		arena:side_view(
			3,
			6,
			0,
			0,
			[[
			.......*...
			......*T*..
			.*.....T...
			*T*....T...
			.TTT...T...
			.T....###.T
			.T....###.T
		]]
		)
	end)
	fortress.sight.survey(arena.fort, arena:at(8, 4, 3))
	local plan, reply = arena:order("chop", 2, 12, -1, 14, 1)
	t.equal(reply, "Felling planned: 2 trees")
	arena:wait_for(plan, "Done")
	t.equal(arena:placed("default:tree"), 2, "the post")
end)

t.case("ripe bushes and crops are harvested, and crops sown again", function()
	local arena = t.arena.new(function(arena)
		arena:fill(3, -1, 0, 5, -1, 0, "farming:soil_wet")
		arena:set(4, -1, 1, "default:water_source")
		arena:set(3, 0, 0, "farming:wheat_8")
		arena:set(4, 0, 0, "farming:wheat_5")
		arena:set(5, 0, 0, "farming:cotton_8")
		arena:set(7, 0, 0, "default:blueberry_bush_leaves_with_berries")
		arena:set(9, 0, 0, "default:blueberry_bush_leaves")
	end)
	local plan, reply = arena:order("harvest", 2, 0, -1, 10, 1)
	t.equal(reply, "Harvest planned: 3 cells")
	arena:wait_for(plan, "Done")
	arena:settle()
	local row = {}
	for x = 3, 9 do
		row[#row + 1] = arena:real(x, 0, 0):match("[^:]*$")
	end
	t.equal(
		table.concat(row, " "),
		"seed_wheat wheat_5 seed_cotton air blueberry_bush_leaves air blueberry_bush_leaves"
	)
	t.equal(arena:stocked("default:blueberries"), 1)
	assert(arena:stocked("farming:wheat") >= 1 and arena:stocked("farming:cotton") >= 1, "a crop is missing")
end)
