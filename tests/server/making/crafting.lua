-- Workers at benches and furnaces.
local t = ...

local function make(arena, text)
	t.contains(t.command(arena.name, "/make " .. text), "Workers will make")
end

local function await_orders_done(arena)
	arena:wait("the standing orders to end", function()
		return not industry.standing_orders.of(arena.fort)[1]
	end)
	arena:await_rest()
end

t.case("a plan that lacks doors has them made from logs, at a bench that the camp builds", function()
	local arena = t.stocked_arena({ "default:pine_tree 5", "default:cobble 1" })
	arena:wait("doors to be on offer", function()
		for _, material in ipairs(labour.materials(arena.fort)) do
			if material.name == "doors:door_wood" then
				return true
			end
		end
	end)
	local plans = {}
	for x = 8, 10, 2 do
		table.insert(plans, (arena:order("door", x, 0, 8, x, 8, { node = "doors:door_wood" })))
	end
	for _, plan in ipairs(plans) do
		arena:wait_for(plan, "Done")
	end
	arena:await_rest()
	t.equal(arena:placed("doors:door_wood_a"), 2)
	t.equal(arena:placed("industry:bench"), 1)
	t.equal(arena:contents(), "pine_tree 2")
	t.equal(t.crafted_by[arena.name]["doors:door_wood"], 2, "doors that the game's callbacks saw the planner make")
end)

t.case("a worker makes a door from two kinds of plank", function()
	local arena = t.stocked_arena({ "default:wood 5", "default:pine_wood 1", "default:cobble 1" })
	make(arena, "1 doors:door_wood")
	await_orders_done(arena)
	t.equal(arena:contents(), "door_wood 1")
end)

t.case("cobble becomes stone brick in a furnace that the camp makes", function()
	local arena = t.stocked_arena({ "default:cobble 21", "default:coal_lump 1", "default:torch 3" })
	local plan = arena:wall(8, 0, 8, 19, 8)
	arena:wait_for(plan, "Done")
	arena:await_rest()
	t.equal(arena:placed("default:stonebrick"), 12)
	t.equal(#arena:find({ "default:furnace", "default:furnace_active" }), 1)
	t.equal(arena:contents(), "torch 3")
end)

t.case("a worker who lacks a pick gets the best that can be made, and digs with it", function()
	local stacks = { "default:iron_lump 3", "default:tree 3", "default:cobble 9", "default:diamond 3" }
	local arena = t.stocked_arena(stacks, function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
	end)
	arena.fort.workers[1].tools = {}
	arena:wait_for(arena:order("detail", 20, -1, 20, 22, 20), "Done")
	t.equal(ItemStack(arena.fort.workers[1].tools[1]):get_name(), "default:pick_steel")
	t.equal(arena:stocked("default:diamond"), 3)
end)

t.case("containers come back, and named items are left alone", function()
	local named = ItemStack("default:apple")
	named:get_meta():set_string("description", "The first apple")
	local stacks =
		{ "bucket:bucket_water", "bucket:bucket_water", "default:apple", named, "making:pestle", "default:cobble 4" }
	local arena = t.stocked_arena(stacks)
	make(arena, "3 making:dust")
	make(arena, "4 making:soup")
	arena:await_stock("making:soup", 2)
	arena:await_stock("making:dust", 3)
	arena:await_stock("making:pestle", 1)
	t.equal(arena:contents(), "bucket_empty 1, bucket_water 1, apple 1, dust 3, pestle 1, soup 2")
	t.contains(t.command(arena.name, "/stocks"), "Make 2 soup: Lacks 1 Apple")
end)

t.case("a craft that the game refuses to a planner uses nothing up", function()
	local arenas = { t.stocked_arena({ "default:cobble 3" }), t.stocked_arena({ "default:cobble 3" }) }
	t.may_seal[arenas[1].name] = true
	for _, arena in ipairs(arenas) do
		make(arena, "1 making:seal")
	end
	await_orders_done(arenas[1])
	t.equal(arenas[1]:contents(), "seal 1")
	arenas[2]:await_entry("did not let us make seal")
	arenas[2]:await_rest()
	t.equal(arenas[2]:contents(), "cobble 2")
end)

t.case("a plan names the raw material that it lacks, and the director proposes felling it", function()
	local arena = t.stocked_arena({ "default:cobble 1", "default:axe_steel" }, function(arena)
		arena:fill(9, 0, 0, 9, 3, 0, "default:aspen_tree")
	end)
	local report =
		arena:dry_run({ tool = "door", a = arena:at(5, 0, 5), b = arena:at(5, 0, 5), node = "doors:door_wood" })
	local lines = {}
	for i, line in ipairs(report.chain) do
		lines[i] = line.text
	end
	t.equal(
		table.concat(lines, "; "),
		"Lacks 2 Aspen Tree; Build a bench; Make 8 Aspen Wood Planks from 2 Aspen Tree; "
			.. "Make 1 Wooden Door from 6 Aspen Wood Planks"
	)
	local plan = arena:order("door", 5, 0, 5, 5, 5, { node = "doors:door_wood" })
	arena:await_entry("Waiting for 1 Wooden Door, for want of 2 Aspen Tree")
	t.contains(t.command(arena.name, "/plan"), "for want of")
	t.command(arena.name, "/plan " .. arena:await_entry("We lack 2 Aspen Tree").id .. " confirm")
	arena:wait_for(plan, "Done")
	arena:await_no_entry("We lack")
end)

t.case("a dry run lists its steps in the order in which they are done", function()
	local arena = t.stocked_arena({ "default:cobble 20", "default:coal_lump 2" })
	local pos = arena:at(5, 0, 5)
	local report = arena:dry_run({ tool = "wall", a = pos, b = pos, node = "default:stonebrick" })
	local lines = {}
	for i, line in ipairs(report.chain) do
		lines[i] = t.plain(line.text):gsub(" from .*", "")
	end
	t.equal(
		table.concat(lines, "; "),
		"Build a bench; Make 1 Furnace; Build a furnace; Cook 4 Stone; Make 4 Stone Brick; Burn 1 Coal Lump"
	)
end)

t.case("a page says where an ore begins, for as long as none is known", function()
	local arena = t.stocked_arena({})
	t.command(arena.name, "/keep 3 default:diamond")
	arena:await_entry("We know of no Diamond, and need 3. It lies in the rock under us")
	t.equal(fortress.ores.first_level("default:stone_with_iron", 10), -128)
	t.equal(fortress.ores.first_level("default:stone_with_coal", 10), 10)
	t.equal(fortress.ores.first_level("default:gravel", 10), nil)
	t.command(arena.name, "/keep 0 default:diamond")
	arena:await_no_entry("We know of no")
end)

t.case("proposals are the same in worlds that differ only in hidden cells", function()
	local function wall_of_ore(arena)
		arena:fill(14, 0, -8, 24, 4, 8, "default:stone")
		arena:set(14, 1, 2, "default:stone_with_iron")
	end
	local function with_hidden_ore(arena)
		wall_of_ore(arena)
		arena:fill(2, -3, -2, 6, -2, 2, "default:stone_with_iron")
		arena:fill(17, 0, -4, 20, 2, 4, "default:stone_with_coal")
		arena:fill(21, 0, 0, 21, 2, 0, "default:tree")
		arena:fill(-20, -4, -20, -10, -2, 20, "default:lava_source")
	end
	local arenas, texts = { t.stocked_arena({}, wall_of_ore), t.stocked_arena({}, with_hidden_ore) }, {}
	for _, arena in ipairs(arenas) do
		t.command(arena.name, "/keep 3 default:steel_ingot")
		t.command(arena.name, "/keep 30 default:cobble")
	end
	for i, arena in ipairs(arenas) do
		arena:await_entry("We lack 3 Iron Lump")
		arena:await_entry("We lack 30 Cobblestone")
		local lines = {}
		for _, proposal in ipairs(labour.proposals.list(arena.fort)) do
			for _, order in ipairs(proposal.requests) do
				table.insert(lines, ("%s %s %s"):format(order.tool, order.a - arena.home, order.b - arena.home))
			end
		end
		table.sort(lines)
		texts[i] = table.concat(lines, "\n") .. t.command(arena.name, "/stocks")
	end
	t.contains(texts[1], "vein (14, 1, 2)")
	t.same_text(texts[2], texts[1])
end)

t.case("nothing is lost when orders are cancelled and benches dug at any moment", function()
	local arena, random = t.stocked_arena({ "default:tree 60", "default:cobble 20" }), PcgRandom(4)
	for z = -6, 6, 2 do
		arena:order("bench", 6, 0, z, 6, z, { node = "default:cobble" })
	end
	arena:settle()
	local function count_planks()
		local function count(name)
			return arena:stocked(name) + arena:carried(name)
		end
		return count("default:tree") * 4 + count("default:wood") + count("doors:door_wood") * 6
	end
	for z = -6, 4, 2 do
		make(arena, "30 doors:door_wood")
		arena:wait("a worker at a bench", function()
			t.equal(count_planks(), 240, "planks' worth")
			for _, worker in ipairs(labour.live_workers(arena.fort)) do
				local task, has_begun = worker:duty_task()
				if has_begun and task.pos and random:next(0, 2) == 0 then
					return true
				end
			end
		end)
		if z % 4 == 0 then
			t.contains(t.command(arena.name, "/make 0 doors:door_wood"), "has ended")
		else
			arena:set(6, 0, z, "air")
		end
	end
	t.command(arena.name, "/make 0 doors:door_wood")
	arena:await_rest()
	t.equal(count_planks(), 240, "planks' worth")
end)

t.case("a protected furnace is left alone, and a leaver's order waits", function()
	local arena = t.stocked_arena({ "default:sand 4", "default:coal_lump 1" }, function(arena)
		arena:set(5, 0, 0, "default:furnace")
	end)
	local inventory = core.get_meta(arena:at(5, 0, 0)):get_inventory()
	inventory:set_stack("dst", 1, "default:gold_ingot 5")
	arena:protect(5, 0, 0, 5, 0, 0, "a stranger")
	arena:order("use_workshop", 5, 0, 0, 5, 0)
	local manager = arena:admit("manager")
	make(manager, "4 default:glass")
	arena:await_entry("furnace at")
	t.equal(t.command(arena.name, "/stocks gold ingot"):match("^[^\n]*"), "Gold Ingot: 0 held")
	assert(fortress.members.set_role(arena.name, manager.name, "none"))
	arena:wait("the order to wait", function()
		return t.command(arena.name, "/stocks"):find("has left")
	end)
	t.equal(inventory:get_stack("dst", 1):get_count(), 5)
	t.equal(arena:total("default:sand"), 4)
	arena:protect(0, 0, 0, 0, 0, 0)
end)

t.case("cooking goes on with nobody online, and the fortress then lies dormant", function()
	local arena = t.stocked_arena({ "farming:wheat 8", "default:furnace", "default:tree 1", "default:cobble 1" })
	make(arena, "2 bread")
	arena:set_online(false)
	await_orders_done(arena)
	t.equal(arena:contents(), "bread 2")
	arena:wait("the fortress to lie dormant", function()
		return not labour.is_awake(arena.fort)
	end)
end)

t.case("a large plan builds workshops and marks zones, as a blueprint has them", function()
	local arena = t.stocked_arena({ "default:cobble 20" })
	local bedrooms = t.box(8, 0, 8, 14, 0, 10, function(x)
		return x ~= 11
	end)
	local groups =
		{ { "furnace", "", { { 5, 0, -5 } } }, { "bench", "", { { 7, 0, -5 } } }, { "room:bedroom", "", bedrooms } }
	arena:wait_for(arena:submit(arena:request(groups)), "Done")
	t.equal(arena:real(5, 0, -5) .. " " .. #industry.workshops.of(arena.fort), "default:furnace 2")
	local rooms = labour.zones.of(arena.fort, "room:bedroom")
	t.equal(#rooms .. " of " .. labour.zones.area(rooms[2].rect), "2 of 9")
	t.equal(
		arena:submit(arena:request({ { "refuse", "", t.box(-12, 0, 0, -10, 0, 1) } })),
		nil,
		"a plan for zones alone"
	)
	t.equal(#labour.zones.of(arena.fort, "refuse"), 1, "refuse areas")
end)

t.case("what a worker carries who is cut off from home is not counted on", function()
	local arena = t.stocked_arena({ "default:cobble 1" }, function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
		arena:fill(9, -3, 9, 9, -1, 9, "air")
	end)
	local stranded = fortress.roster.add(arena.fort, arena:at(9, -3, 9))
	stranded.items["default:wood"] = 9
	make(arena, "4 sticks")
	arena:wait("the shortage", function()
		return t.command(arena.name, "/stocks"):find("Make 4 Stick: Lacks 1 Apple Tree")
	end)
end)

t.case("a field's hoe is made with the rights of whoever marked the field", function()
	local stacks = { "default:cobble 3", "default:stick 2", "farming:seed_wheat 2" }
	local arena = t.stocked_arena(stacks, function(arena)
		arena:fill(14, -1, 0, 15, -1, 0, "default:dirt")
		arena:set(14, -1, 1, "default:water_source")
	end)
	local manager = arena:admit("manager")
	manager:order("field", 14, 0, 0, 15, 0)
	arena:wait("the hoe", function()
		return t.crafted_by[manager.name]
	end)
	t.equal(t.crafted_by[manager.name]["farming:hoe_stone"], 1)
	t.equal(industry.workshops.of(arena.fort)[1].by, manager.name, "who built the bench")
end)
