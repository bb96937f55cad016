-- Working out what to make, from the game's real recipes.
local t = ...

local function short(name)
	return name:match(":(.*)")
end

-- The steps and what is missing, as text.
local function solve(held, item, count, known)
	local chain = industry.Chain.new(held, known or {}, {})
	local coming = chain:make(item, count, {})
	local words = {}
	for i, step in ipairs(chain.steps) do
		words[i] = ("%s %d"):format(short(step.craft.output), step.times * step.craft.count)
	end
	for _, name in ipairs(industry.sorted_keys(chain.missing)) do
		table.insert(words, ("lacks %s %d"):format(short(name), chain.missing[name]))
	end
	return table.concat(words, ", "), coming, chain
end

t.case("a chain goes through groups, cooking and any depth", function()
	t.equal(solve({ ["default:pine_tree"] = 9 }, "doors:door_wood", 3), "pine_wood 20, door_wood 3")
	local held = { ["default:iron_lump"] = 6, ["default:tree"] = 5 }
	local text, coming, chain = solve(held, "default:pick_steel", 2)
	t.equal(text, "wood 4, steel_ingot 6, stick 4, pick_steel 2")
	t.equal(coming, 2)
	t.equal(chain.stock["default:tree"], 3, "logs left after planks and fuel")
end)

t.case("a chain uses one stock after another, and names only what is then lacking", function()
	local held = { ["default:wood"] = 12, ["default:pine_tree"] = 3, ["default:aspen_tree"] = 3 }
	t.equal(select(2, solve(held, "doors:door_wood", 6)), 6)
	local _, coming, chain = solve(held, "doors:door_wood", 8, { ["default:jungletree"] = true })
	t.equal(coming, 6)
	t.equal(industry.list_text(chain.missing), "3 Jungle Tree")
	t.equal(solve({}, "farming:bread", 1, { ["default:tree"] = true }), "flour 1, bread 1, lacks tree 1, lacks wheat 4")
end)

t.case("a craft mixes the kinds of a group, unless the engine makes something else of them", function()
	t.equal(solve({ ["default:wood"] = 5, ["default:pine_wood"] = 1 }, "doors:door_wood", 1), "door_wood 1")
	t.equal(
		solve({ ["default:wood"] = 5, ["default:pine_tree"] = 1 }, "doors:door_wood", 1),
		"pine_wood 4, door_wood 1"
	)
	local held = { ["default:wood"] = 8, ["default:pine_wood"] = 9, ["default:aspen_wood"] = 3 }
	local _, coming, chain = solve(held, "doors:door_wood", 4, { ["default:jungletree"] = true })
	t.equal(coming, 3)
	t.equal(industry.list_text(chain.missing), "1 Jungle Tree")
	t.equal(select(2, solve({ ["making:red"] = 2, ["making:green"] = 1 }, "making:string", 1)), 1)
	_, coming, chain = solve({ ["making:red"] = 2, ["making:blue"] = 1, ["making:green"] = 1 }, "making:string", 1)
	t.equal(coming, 1)
	t.equal(industry.list_text(chain.steps[1].craft.inputs), "1 green and 2 red")
end)

t.case("a later demand does not count on what is left from a step that lacks something", function()
	local function solve_second(held, first, second)
		local _, _, chain = solve(held, first, 1)
		local before = #chain.steps
		return ("%d coming, in %d steps"):format(chain:make(second, 1, {}), #chain.steps - before)
	end
	-- A pine slab would leave a pine plank over, but there is no pine.
	t.equal(solve_second({}, "stairs:slab_pine_wood", "default:stick"), "0 coming, in 2 steps")
	t.equal(solve_second({ ["default:tree"] = 1 }, "stairs:slab_pine_wood", "default:stick"), "1 coming, in 2 steps")
	-- Bronze would be left over, but nothing can be cooked.
	local ores = { ["default:copper_lump"] = 8, ["default:tin_lump"] = 1, ["default:stick"] = 4 }
	t.equal(solve_second(ores, "default:pick_bronze", "default:shovel_bronze"):match("%d+"), "0")
	-- The sticks for a pick are made although its iron is lacking.
	local held = { ["default:wood"] = 1, ["default:cobble"] = 1 }
	t.equal(solve_second(held, "default:pick_steel", "default:shovel_stone"), "1 coming, in 1 steps")
end)

t.case("fuel counts only if one kind of it cooks a whole item", function()
	local held = { ["farming:flour"] = 1, ["default:wood"] = 2, ["default:pine_wood"] = 2 }
	t.equal(select(2, solve(held, "farming:bread", 1)), 0)
	held["default:wood"] = 3
	t.equal(select(2, solve(held, "farming:bread", 1)), 1)
end)

t.case("a chain unpacks blocks, but does not go in circles or break up products", function()
	t.equal(
		solve({ ["default:steelblock"] = 1, ["default:stick"] = 2 }, "default:pick_steel", 1),
		"steel_ingot 9, pick_steel 1"
	)
	t.contains(solve({ ["default:steelblock"] = 5 }, "default:steelblock", 1), "lacks iron_lump 9")
	t.equal(solve({ ["stairs:stair_cobble"] = 99, ["stairs:slab_cobble"] = 99 }, "default:cobble", 3), "lacks cobble 3")
	t.contains(solve({ ["default:cobble"] = 4, ["doors:door_wood"] = 9 }, "default:stone", 4), "lacks")
end)

t.case("a rare material goes only into what cannot be made without one", function()
	local held =
		{ ["default:gold_lump"] = 9, ["default:diamond"] = 9, ["default:stick"] = 9, ["default:coal_lump"] = 9 }
	t.equal(solve(held, "making:gem", 1), "gem 1, lacks clay_lump 1")
	t.equal(solve(held, "default:goldblock", 1), "gold_ingot 9, goldblock 1")
	t.equal(industry.Chain.new(held, {}, {}):choose_tool("default:stone", 1), "default:pick_wood")
	for name, rarity in pairs({
		iron_lump = 0,
		tin_lump = 0,
		copper_lump = 0,
		coal_lump = 0,
		mese_crystal = 2,
		gold_lump = 2,
	}) do
		t.equal(industry.sources.rarity("default:" .. name), rarity, name)
	end
end)

t.case("a recipe that the engine would not follow is not used", function()
	t.equal(solve({ ["making:seed"] = 2 }, "making:hidden", 1), "lacks hidden 1")
	t.equal(solve({ ["making:seed"] = 2 }, "making:shown", 1), "shown 1")
end)

t.case("any chain that lacks nothing can be carried out as the engine has it", function()
	local random, items, whole = PcgRandom(19), {}, 0
	for _, name in ipairs(industry.recipes.items) do
		items[#items + 1] = not name:find("^making:") and industry.recipes.making[name] and name or nil
	end
	local raws = { "tree", "pine_tree", "cobble", "sand", "iron_lump", "coal_lump", "clay_lump", "wood", "steelblock" }
	local scraps = { "pine_wood", "aspen_wood", "desert_cobble", "silver_sand" }
	for _ = 1, 300 do
		local held, item, count = {}, items[random:next(1, #items)], random:next(1, 20)
		for _, name in ipairs(raws) do
			held["default:" .. name] = random:next(0, 2) > 0 and random:next(1, 120) or nil
		end
		for _, name in ipairs(scraps) do
			held["default:" .. name] = random:next(0, 7)
		end
		local _, coming, chain = solve(held, item, count)
		t.equal(coming == count, next(chain.missing) == nil, "whether all of " .. item .. " is coming")
		local stock = table.copy(held)
		for name, lacking in pairs(chain.missing) do
			stock[name] = (stock[name] or 0) + lacking
		end
		for _, step in ipairs(chain.steps) do
			local output = industry.recipes.ask_engine(step.craft.slots, step.craft.is_cooked).item
			for _, name in pairs(step.craft.slots) do
				stock[name] = (stock[name] or 0) - step.times
				assert(stock[name] >= 0, ("%s runs out on the way to %s"):format(name, item))
			end
			stock[output:get_name()] = (stock[output:get_name()] or 0) + output:get_count() * step.times
		end
		assert(stock[item] - (held[item] or 0) >= count, "too few of " .. item)
		whole = whole + (coming == count and 1 or 0)
	end
	assert(whole > 50, "few chains were whole")
end)

t.case_alone("a chain among ten thousand recipes is worked out a little at a time", function()
	local held, result, pauses = {}, nil, 0
	for number = 0, t.WIDTH - 1 do
		held[t.part(0, number)] = 1000
	end
	local pause = fortress.budget.pause
	t.replacing(fortress.budget, {
		pause = function()
			pauses = pauses + 1
			return pause()
		end,
	}, function()
		fortress.budget.spawn(function()
			return { solve(held, t.part(t.LAYERS, 0), 4) }
		end, function(results)
			result = results
		end)
		t.wait("the chain", function()
			return result
		end)
	end)
	t.equal(result[2], 4)
	assert(#result[3].steps > 1000 and pauses > 10000, "it had few chances to pause")
end)
