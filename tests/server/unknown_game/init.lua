local scenario = dofile(core.get_modpath("unknown_game") .. "/scenario.lua")
local equal, wait, finish_plans = scenario.equal, scenario.wait, scenario.finish_plans

local HOME = vector.new(8, 8, 8)

local function at(x, y, z)
	return vector.offset(HOME, x, y, z)
end

local function names_of(stacks)
	local names = {}
	for _, stack in ipairs(stacks) do
		local name = ItemStack(stack):get_name():gsub("^tiny:", "")
		if name ~= "" and table.indexof(names, name) < 0 then
			names[#names + 1] = name
		end
	end
	table.sort(names)
	return table.concat(names, " ")
end

-- A fortress on a slab of rock, with a cliff four nodes high to its east.
local function found(player_name)
	scenario.emerge(at(-24, -8, -24), at(24, 12, 24))
	local rock = {}
	for x = -8, 12 do
		for z = -8, 12 do
			for y = -3, x >= 9 and 3 or -1 do
				rock[#rock + 1] = at(x, y, z)
			end
		end
	end
	core.bulk_set_node(rock, { name = "tiny:rock" })
	coroutine.yield()
	core.get_auth_handler().create_auth(player_name, "")
	local fort = fortress.found(player_name, HOME, { at(0, 0, -3), at(-2, 0, 0), at(-2, 0, 2), at(-2, 0, -2) })
	fortress.sight.survey(fort, at(0, 1, 0))
	return fort, core.get_meta(at(0, 0, -3)):get_inventory()
end

local function order(tool, pos, node, facing)
	local answer
	labour.order("owner", { tool = tool, a = pos, b = pos, node = node, facing = facing }, function(...)
		answer = { ... }
	end)
	wait("a reply", function()
		return answer
	end)
	assert(answer[1], answer[2])
end

local function built(pos)
	local node = core.get_node(pos)
	return node.name .. " " .. node.param2
end

local function check_kinds()
	for kind, expected in pairs({
		block = "admin_block alarm barrier bin blazing_block bomb brick chest_of_books chestnut_planks granite "
			.. "ladder_block rock sealed_chest vein",
		ladder = "ladder southern_rungs",
		stairs = "stair_brick tumbling_steps western_steps",
		furniture = "cot",
		door = "portal_leaf wicket",
		chest = "crate fortress:chest",
	}) do
		local items = {}
		for item in pairs(core.registered_items) do
			if fortress.stock.kind_of(item) == kind then
				items[#items + 1] = item
			end
		end
		equal(names_of(items), expected, "materials of the kind " .. kind)
	end
	equal(fortress.nodes.get("tiny:ladder_block", 0).passable, false, "whether a climbable cube can be entered")
	equal(fortress.game.is_bed("tiny:cot"), true, "whether a cot is a bed")
end

local function check_building(fort, chest)
	for _, item in ipairs({ "tiny:western_steps 4", "tiny:tumbling_steps 4", "tiny:southern_rungs 4", "tiny:crate" }) do
		chest:add_item("main", item)
	end
	wait("the chest to be counted", function()
		fortress.stock.update(fort)
		return fortress.stock.totals(fort)["tiny:southern_rungs"]
	end)
	-- Unturned, these lie as their names say, so each needs a turn of its own.
	local stairs = { ["tiny:stair_brick"] = 0, ["tiny:tumbling_steps"] = 0, ["tiny:western_steps"] = 1 }
	local expected, z = {}, 4
	for item, turn in pairs(stairs) do
		for facing = 0, 3 do
			local pos = at(facing * 2 - 4, 0, z)
			order("stairs", pos, item, facing)
			expected[pos] = item .. " " .. (facing + turn) % 4
		end
		z = z + 2
	end
	for y = 0, 3 do
		order("ladder", at(8, y, 0), "tiny:ladder", 1)
		order("ladder", at(8, y, 4), "tiny:southern_rungs", 1)
		expected[at(8, y, 0)], expected[at(8, y, 4)] = "tiny:ladder 1", "tiny:southern_rungs 3"
	end
	order("wall", at(4, 0, -4), "tiny:brick")
	order("furniture", at(-5, 0, -5), "tiny:cot", 0)
	order("door", at(2, 0, -6), "tiny:wicket", 0)
	order("chest", at(4, 0, -6), "tiny:crate", 0)
	finish_plans(fort)
	for pos, node in pairs(expected) do
		equal(built(pos), node, "what stands at " .. (pos - HOME):to_string())
	end
	equal(built(at(-5, 0, -5)), "tiny:cot 0", "the bed")
	equal(built(at(2, 0, -6)), "tiny:portal_leaf 0", "the door")
	equal(#fort.chests, 2, "chests in the stock")

	fort.workers[1].vigour = 0.1
	labour.reconsider(fort)
	wait("a worker to sleep in the cot", function()
		return fortress.plain_text(labour.workers(fort)[1].activity) == "Sleeping"
	end)

	-- Only the ladders lead to the top of the cliff.
	fortress.sight.survey(fort, at(9, 5, 2))
	order("detail", at(12, 3, 10))
	finish_plans(fort)
	equal(built(at(12, 3, 10)), "air 0", "the rock that was dug from the top of the cliff")
end

local function without_recipes()
	local fort, chest = found("owner")
	local supplies = "brick cot fortress:chest ladder pick spade stair_brick wicket"
	equal(names_of(chest:get_list("main")), supplies, "the supplies")
	equal(names_of(fort.workers[1].tools), "pick spade", "the first tools")
	check_kinds()
	check_building(fort, chest)
	-- The game has recipes once this file is there.
	core.safe_file_write(core.get_worldpath() .. "/recipes", "")
	return "restart wanted"
end

local function with_recipes()
	local supplies = "brick fortress:chest pick southern_rungs western_steps"
	equal(names_of(fortress.game.supplies()), supplies, "the supplies with recipes")
	equal(names_of(fortress.game.first_tools()), "pick", "the first tools with recipes")

	-- With no adapter, rock is quarried as the director proposes, and made into bricks and then steps.
	local fort = fortress.of("owner")
	core.load_area(fort.chests[1].pos)
	local chest = core.get_meta(fort.chests[1].pos):get_inventory()
	chest:set_list("main", { "tiny:brick" })
	assert(industry.order("owner", { mode = "make", item = "tiny:western_steps", count = 2 }))
	local function find_quarry()
		for _, proposal in ipairs(labour.proposals.list(fort)) do
			if fortress.plain_text(proposal.name) == "Quarry" then
				return proposal
			end
		end
	end
	wait("a proposal", find_quarry)
	labour.proposals.confirm("owner", find_quarry():id(), assert)
	wait("the steps", function()
		return chest:contains_item("main", "tiny:western_steps 2")
	end)
	equal(#industry.standing_orders.of(fort), 0, "standing orders left")
end

scenario.run(scenario.state.run == 1 and without_recipes or with_recipes)
