local t = ...

local path = core.get_modpath(core.get_current_modname())
local schematic = dofile(path .. "/support/schematic.lua")
local placement = fortress.placement

local function register(name, def)
	def.description, def.groups = name, def.groups or { cracky = 3 }
	core.register_node(":" .. name, def)
end

local function hidden(def)
	def.groups = def.groups or { cracky = 3 }
	def.groups.not_in_creative_inventory = 1
	return def
end

-- These are as VoxeLibre has them.
core.register_alias("mcl_core:cobble", "default:cobble")
register("mcl_barrels:barrel_closed", { paramtype2 = "facedir", on_place = core.rotate_node, on_rightclick = print })
register("mcl_barrels:barrel_open", hidden({ paramtype2 = "facedir", drop = "mcl_barrels:barrel_closed" }))

local function box(...)
	return { type = "fixed", fixed = { ... } }
end

register("kit:slab", {
	drawtype = "nodebox",
	node_box = box({ -0.5, -0.5, -0.5, 0.5, 0, 0.5 }),
	on_place = function(stack, placer, pointed)
		for _, pos in ipairs({ pointed.under, pointed.above }) do
			if core.get_node(pos).name == "kit:slab" then
				core.set_node(pos, { name = "kit:slab_double" })
				return ItemStack()
			end
		end
		return core.item_place(stack, placer, pointed)
	end,
})
register("kit:slab_double", hidden({ drop = "kit:slab 2" }))
register("kit:cauldron", {})
register("kit:cauldron_3", hidden({ drop = "kit:cauldron" }))
register("kit:lamp", {})
register("kit:lamp_top", hidden({ drop = "kit:lamp", light_source = 14 }))
register("kit:pile", {})
register("kit:pile_top", hidden({ drop = "default:diamond" }))
register("kit:tank", { paramtype2 = "leveled" })
register("kit:tile", { paramtype2 = "colorfacedir" })
register("kit:wall", { groups = { cracky = 3, wall = 1 } })
for side, arm in ipairs({
	{ -0.2, -0.5, 0, 0.2, 0.5, 0.5 },
	{ 0, -0.5, -0.2, 0.5, 0.5, 0.2 },
	{ -0.2, -0.5, -0.5, 0.2, 0.5, 0 },
	{ -0.5, -0.5, -0.2, 0, 0.5, 0.2 },
}) do
	local groups = { cracky = 3, wall = 1 }
	register(
		"kit:wall_" .. side,
		hidden({ drawtype = "nodebox", node_box = box(arm), drop = "kit:wall", groups = groups })
	)
end

local function built(arena, x, y, z)
	return arena:real(x, y, z) .. " " .. core.get_node(arena:at(x, y, z)).param2
end

local function supply(arena, ...)
	arena:set(-3, 0, -5, "default:chest")
	for _, item in ipairs({ ... }) do
		core.get_meta(arena:at(-3, 0, -5)):get_inventory():add_item("main", item)
	end
	t.equal(fortress.stock.add(arena.fort, arena:at(-3, 0, -5), arena.name), nil)
end

local function give(arena, strokes)
	local answer
	labour.large_plans.order(arena.name, { cell_runs = strokes, way_in = true }, false, function(...)
		answer = { ... }
	end)
	local ok, reason, plan = unpack(t.wait("a reply", function()
		return answer
	end))
	assert(ok, reason)
	return plan
end

local function stamp(arena, file, x, y, z)
	local cells = schematic.read(("%s/schematics/%s.mts"):format(path, file))
	for _, cell in ipairs(cells) do
		cell.tool, cell.node = cell.name == "air" and "detail" or "place", cell.name
	end
	return give(arena, schematic.strokes(cells, arena:at(x, y, z)))
end

-- Plans some nodes, each given as x, y, z, name and param2.
local function draw(arena, cells)
	local strokes = {}
	for i, cell in ipairs(cells) do
		local pos = arena:at(cell[1], cell[2], cell[3])
		local runs = ("%d,%d,1"):format(pos.x, pos.z)
		strokes[i] = { tool = "place", node = cell[4], param2 = cell[5], facing = 1, y = pos.y, runs = runs }
	end
	return give(arena, strokes)
end

local function assert_built(arena, cells)
	for _, cell in ipairs(cells) do
		local where = ("what stands at %d,%d,%d"):format(unpack(cell))
		t.equal(built(arena, unpack(cell)), cell[6] or (cell[4] .. " " .. cell[5]), where)
	end
end

local function finish(arena, ...)
	for _, plan in ipairs({ ... }) do
		arena:wait_for(plan, "Done")
	end
	arena:settle()
end

local function click(arena, x, y, z)
	labour.doors.click(arena:at(x, y, z), fortress.fake_player(arena.name, arena.home, arena:at(x, y, z)), arena.home)
	return built(arena, x, y, z)
end

t.case("place: schematics are built as drawn", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, -1, -9, 6, -1, -7, "default:dirt")
	end)
	supply(
		arena,
		"default:tree 7",
		"default:furnace",
		"doors:trapdoor",
		"stairs:stair_inner_wood",
		"stairs:stair_outer_wood",
		"stairs:slab_wood",
		"mcl_barrels:barrel_closed"
	)
	finish(
		arena,
		stamp(arena, "facings", 4, 0, 4),
		stamp(arena, "old-door", 4, 0, 0),
		stamp(arena, "upright-logs", 4, 0, -3),
		stamp(arena, "floor-in-ground", 4, -1, -9),
		stamp(arena, "slab-and-upside-down-stair", -4, 0, 7),
		stamp(arena, "vl-barrel", -4, 0, 10)
	)
	assert_built(arena, {
		{ 4, 0, 4, "stairs:stair_wood", 1 },
		{ 5, 0, 4, "stairs:stair_inner_wood", 0 },
		{ 6, 0, 4, "stairs:stair_outer_wood", 0 },
		{ 4, 0, 6, "default:tree", 12 },
		{ 6, 0, 6, "default:furnace", 1 },
		{ 7, 1, 6, "default:torch_wall", 2 },
		{ 4, 0, 8, "doors:trapdoor", 0 },
		{ 7, 0, 8, "doors:door_wood_b", 0 },
		{ 7, 1, 8, "doors:hidden", 3 },
		{ 4, 0, 0, "default:wood", 0 },
		{ 5, 0, 0, "doors:door_wood_a", 0 },
		{ 5, 1, 0, "doors:hidden", 0 },
		{ 6, 0, 0, "default:wood", 0 },
		{ -4, 0, 7, "stairs:stair_wood", 20 },
		{ -3, 0, 7, "stairs:slab_wood", 0 },
		{ -2, 0, 7, "default:wood", 0 },
		{ -4, 0, 10, "default:cobble", 0 },
		{ -3, 0, 10, "mcl_barrels:barrel_closed", 0 },
	})
	for i = 0, 2 do
		assert_built(arena, { { 4, i, -3, "default:tree", 0 }, { 7, i, -3, "default:tree", 0 } })
		for x = 4, 6 do
			t.equal(built(arena, x, -1, -9 + i), "default:wood 0")
		end
	end
	t.equal(arena:stocked("default:dirt"), 9)
	t.equal(arena:total("default:wood"), 198)
	t.equal(arena:stocked("doors:door_wood"), 6)
	t.equal(click(arena, 7, 0, 8), "doors:door_wood_d 3", "the door, opened")
	t.equal(click(arena, 7, 0, 8), "doors:door_wood_b 0", "the door, shut again")
	t.equal(#arena.fort.chests, 2)
end)

t.case("place: nodes go up in an order that lets them attach, and keep their shapes and colours", function()
	local arena = t.arena.new(function(arena)
		arena:fill(10, 0, 0, 10, 1, 1, "default:stone")
		arena:set(4, 0, -4, "default:grass_1")
		arena:set(4, -1, -6, "default:dirt")
	end)
	supply(arena, "kit:slab 5", "xpanes:pane_flat 6", "default:sand 2", "kit:tile", "default:grass_1", "flowers:rose")
	local cells = {
		{ 5, 1, 0, "default:torch_ceiling", 0 },
		{ 3, 2, 0, "default:torch", 2, "default:torch_wall 2" },
		{ 5, 2, 0, "default:cobble", 0 },
		{ 4, 2, 0, "default:cobble", 0 },
		{ 4, 1, 0, "default:sand", 0 },
		{ 4, 0, 0, "default:sand", 0 },
		{ 4, 0, 3, "kit:slab", 0 },
		{ 4, 1, 3, "kit:slab", 0 },
		{ 5, 0, 3, "kit:slab_double", 0 },
		{ 5, 1, 3, "kit:slab", 0 },
		{ 4, 0, 6, "xpanes:pane_flat", 1 },
		{ 5, 0, 6, "xpanes:pane_flat", 3 },
		{ 5, 0, 7, "xpanes:pane", 0 },
		{ 4, 0, -2, "kit:tile", 3 * 32 + 13 },
		{ 4, 0, -4, "default:grass_4", 0 },
		{ 4, 0, -6, "flowers:rose", 0 },
		{ 10, 0, 0, "doors:door_wood_c", 1 },
		{ 9, 0, 1, "beds:bed_bottom", 1 },
		{ 8, 0, -4, "default:chest", 2 },
	}
	local panes = {}
	for i, cell in ipairs({ { 8, 6 }, { 9, 6 }, { 9, 7 } }) do
		panes[i] = arena:order("place", cell[1], 0, cell[2], cell[1], cell[2], { node = "xpanes:pane_flat" })
	end
	finish(arena, draw(arena, cells), unpack(panes))
	assert_built(arena, cells)
	t.equal(built(arena, 10, 0, 1), "beds:bed_top 1")
	t.equal(arena:real(9, 0, 6), "xpanes:pane", "the corner of panes that were given no param2")
	t.equal(click(arena, 10, 0, 0), "doors:door_wood_a 0", "the open door, shut")
	t.equal(arena:stocked("kit:slab") + arena:carried("kit:slab"), 0)
	t.equal(#arena.fort.chests, 2)
end)

t.case("place: no state that has value is given, and what cannot stay up is not placed", function()
	local arena = t.arena.new()
	supply(arena, "kit:cauldron", "kit:lamp", "kit:pile", "kit:tank", "default:furnace", "farming:seed_wheat")
	local cells = {
		{ 4, 0, 0, "kit:cauldron_3", 0, "kit:cauldron 0" },
		{ 4, 0, 2, "kit:lamp_top", 0, "kit:lamp 0" },
		{ 4, 0, 4, "kit:pile_top", 0, "kit:pile 0" },
		{ 4, 0, 6, "kit:tank", 63, "kit:tank 0" },
		{ 4, 0, 8, "default:furnace_active", 3, "default:furnace 3" },
		{ 7, 0, 0, "beds:bed_bottom", 21, "beds:bed_bottom 1" },
	}
	local plan = draw(arena, cells)
	local stuck = {
		["It needs a wall"] = draw(arena, { { 7, 0, 4, "default:torch_wall", 2 } }),
		["It needs a floor"] = draw(arena, { { 4, 1, -1, "default:torch", 1 } }),
		["It cannot be placed on Stone"] = draw(arena, { { 7, 0, 8, "farming:wheat_8", 3 } }),
	}
	finish(arena, plan)
	assert_built(arena, cells)
	for reason, each in pairs(stuck) do
		t.equal(arena:summary(each).reason, reason)
	end
	for node, reason in pairs({
		["default:water_source"] = "no node that a player could place",
		["default:cloud"] = "no node that a player could place",
		["fire:basic_flame"] = "no node that a player could place",
		["default:pick_steel"] = "no node that a player could place",
		["nowhere:nothing"] = "no node that a player could place",
		["beds:bed_top"] = "comes with another node",
	}) do
		t.contains(select(2, arena:try("place", 9, 0, 9, 9, 9, { node = node })), reason)
	end
end)

t.case("place: every node is made of its item and fills only its own cells, and digging it gains nothing", function()
	local arena, work = t.arena.new(), labour.works.place
	local pos, refused = arena:at(20, 0, 20), {}
	for name in pairs(core.registered_nodes) do
		local source = placement.source(name)
		if source and not source.becomes and not name:match("_scenarios:") then
			local chosen = placement.choose(name, nil, 1)
			local job = { pos = pos, item = chosen.item, wanted = chosen.node, facing = 1, work = work, plan = {} }
			local record =
				{ items = { [job.item] = chosen.count }, tools = { "default:pick_diamond" }, pos = arena.home }
			local act = { fort = arena.fort, record = record, planner = arena.name, pos = pos }
			core.load_area(pos - vector.new(2, 2, 2), pos + vector.new(2, 2, 2))
			core.set_node(work.supports(job)[1] or pos:offset(0, -1, 0), { name = "default:stone" })
			local function count_built()
				local _, counts = core.find_nodes_in_area(pos:offset(-2, 0, -2), pos:offset(2, 2, 2), { "air" })
				return 75 - counts.air
			end
			local before = count_built()
			if work.obstacle(job, labour.footing.FELT) or work.perform(job, act) then
				table.insert(refused, name)
				t.equal(record.items[job.item], chosen.count, "what is left of " .. name)
			else
				assert(work.is_done(job, fortress.terrain.exact(pos.x, pos.y, pos.z)), name .. " came out wrong")
				t.equal(next(record.items), nil, "what is left after " .. name)
				t.equal(count_built() - before, #work.result(job, pos), "the cells that are filled by " .. name)
				labour.dig.clear(act)
				assert((record.items[job.item] or 0) <= chosen.count, name .. " gives more than it took")
			end
			for _, near in ipairs({ pos, pos:offset(1, 0, 0), pos:offset(0, 1, 0) }) do
				core.remove_node(near)
			end
		end
	end
	table.sort(refused)
	t.equal(
		table.concat(refused, " "),
		"farming:seed_cotton farming:seed_wheat flowers:waterlily",
		"what stone won't take"
	)
end)

t.case("place: without a param2, a node is turned to the facing", function()
	for name, expected in pairs({
		["default:tree"] = "default:tree 1",
		["default:torch"] = "default:torch 1",
		["default:torch_wall"] = "default:torch_wall 2",
		["default:torch_ceiling"] = "default:torch_ceiling 0",
		["default:sign_wall_wood"] = "default:sign_wall_wood 2",
		["doors:door_wood"] = "doors:door_wood_a 1",
		["stairs:stair_wood"] = "stairs:stair_wood 1",
		["mapgen_stone"] = "default:stone 0",
	}) do
		local node = placement.choose(name, nil, 1).node
		t.equal(node.name .. " " .. node.param2, expected, name)
	end
end)

t.case("place: the catalogue says what each node is made from, and how it turns", function()
	local entries = {}
	for _, message in ipairs(overseer.catalogue("en")) do
		assert(#message <= overseer.wire.MESSAGE_LIMIT)
		local list = core.parse_json(core.decompress(core.decode_base64(core.parse_json(message).data), "zstd"))
		assert(#list <= 400)
		for _, entry in ipairs(list) do
			entries[entry.node] = entry
		end
	end
	for name in pairs(core.registered_nodes) do
		assert(entries[name], name .. " is not listed")
	end
	for name, fields in pairs({
		["default:stone"] = { item = "default:stone", kind = "block", natural = true, offered = true, title = "Stone" },
		["default:water_source"] = { item = false, part = false, natural = true, offered = false },
		["air"] = { needs_room = true, item = false },
		["mapgen_stone"] = { alias_of = "default:stone" },
		["doors:door_wood_b_1"] = { alias_of = "doors:door_wood_a" },
		["doors:door_wood_a"] = { item = "doors:door_wood", mirror_node = "doors:door_wood_b", offered = true },
		["doors:door_wood_d"] = { kind = "door", mirror_node = "doors:door_wood_c", offered = false },
		["doors:hidden"] = { part = true, needs_room = false, item = false },
		["beds:bed_top"] = { part = true, item = false },
		["default:furnace_active"] = { becomes = "default:furnace", item = "default:furnace", offered = false },
		["default:torch_wall"] = { item = "default:torch", paramtype2 = "wallmounted", becomes = false },
		["stairs:stair_wood"] = { paramtype2 = "facedir", mirror_turn = false, natural = false },
		["stairs:stair_inner_wood"] = { mirror_turn = 1 },
		["stairs:stair_outer_wood"] = { mirror_turn = 1 },
		["kit:slab_double"] = { item = "kit:slab", count = 2, offered = true, title = "kit:slab (double)" },
		["kit:wall_1"] = { turn_node = "kit:wall_2", mirror_node = false },
		["kit:wall_4"] = { turn_node = "kit:wall_1", mirror_node = "kit:wall_2" },
	}) do
		for field, value in pairs(fields) do
			t.equal(entries[name][field] or false, value, ("the %s of %s"):format(field, name))
		end
	end
end)

t.case("place: workers walk over a trapdoor and leave it shut", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -3, 12, 4, 3, "default:stone")
		arena:fill(4, 0, 0, 10, 1, 0, "air")
		arena:set(5, 0, 0, "doors:trapdoor", 1)
	end)
	finish(arena, (arena:dig(11, 0, 0, 11, 0)))
	t.equal(built(arena, 5, 0, 0), "doors:trapdoor 1")
end)

t.case("place: Wall and Floor stand logs upright, and the stock lists what only Place can use", function()
	local arena = t.arena.new()
	supply(arena, "default:tree 4", "default:sand", "default:stick")
	local kinds = {}
	for _, material in ipairs(labour.materials(arena.fort)) do
		kinds[material.name] = material.kind
	end
	t.equal(kinds["default:sand"], "node")
	t.equal(kinds["default:stick"], nil)
	finish(
		arena,
		arena:wall(4, 0, 0, 5, 0, "default:tree"),
		(arena:order("floor", 4, 0, 3, 5, 3, { node = "default:tree" }))
	)
	for x = 4, 5 do
		assert_built(arena, { { x, 0, 0, "default:tree", 0 }, { x, -1, 3, "default:tree", 0 } })
	end
end)

t.case("place: a roof rises to a ridge, and Take down removes it but leaves ground and trees", function()
	local arena = t.arena.new(function(arena)
		arena:fill(11, 0, 0, 11, 1, 0, "default:tree")
		arena:set(11, 2, 0, "default:leaves")
		arena:set(11, 0, 2, "default:tree")
		arena:set(10, 0, 2, "default:dirt")
		arena:set(10, 0, 0, "default:grass_3")
	end)
	t.contains(select(2, arena:try("roof", 4, 0, 0, 4, 3, { node = "stairs:stair_wood" })), "at least 2 cells wide")
	t.contains(select(2, arena:try("roof", 4, 0, 0, 8, 3, { node = "default:wood" })), "not a material")
	local roof = arena:order("roof", 4, 0, 0, 7, 1, { node = "stairs:stair_wood", way_in = true })
	t.contains(arena:summary(roof).title, "Roof ")
	finish(arena, roof, (arena:order("door", 9, 0, 1, 9, 1, { node = "doors:door_wood" })))
	for z = 0, 1 do
		for _, cell in ipairs({ { 4, 0, 1 }, { 5, 0, 21 }, { 5, 1, 1 }, { 6, 1, 3 }, { 6, 0, 23 }, { 7, 0, 3 } }) do
			t.equal(built(arena, cell[1], cell[2], z), "stairs:stair_wood " .. cell[3])
		end
	end
	t.equal(arena:placed("stairs:stair_wood"), 12)
	fortress.sight.survey(arena.fort, arena:at(9, 3, -2))
	finish(arena, (arena:order("take_down", -1, -2, -4, 12, 3, { b = arena:at(12, 3, 3), way_in = true })))
	t.equal(arena:stocked("stairs:stair_wood"), 32)
	t.equal(arena:stocked("doors:door_wood"), 8)
	t.equal(arena:section(9, 11, -1, 2, 0), "..* ..T .?T ###")
	t.equal(arena:section(9, 11, 0, 0, 2), ".?.")
	t.equal(#arena.fort.chests, 1)
	t.contains(select(2, arena:try("take_down", 4, 0, 0, 7, 1)), "nothing to do")
end)

t.case("place: a planner's roof is proposed, and keeps its author and its priority when confirmed", function()
	local arena = t.arena.new()
	local planner = arena:admit("planner")
	local proposal = planner:order("roof", 4, 0, 0, 5, 1, { node = "stairs:stair_wood", facing = 1, priority = 4 })
	t.equal(#arena.board.plans, 0)
	labour.proposals.confirm(arena.name, proposal:id(), assert)
	local plan = t.wait("the plan", function()
		return arena.board.plans[1]
	end)
	t.equal(plan.author .. " " .. plan.priority, planner.name .. " 4")
	finish(arena, plan)
	assert_built(arena, { { 4, 0, 0, "stairs:stair_wood", 0 }, { 5, 0, 1, "stairs:stair_wood", 2 } })
end)

t.case("place: a stairwell goes straight down through a cave, and can be walked both ways", function()
	local arena = t.arena.new(function(arena)
		arena:set(5, -7, 1, "air")
	end)
	t.contains(select(2, arena:try("stairwell", 4, 0, 0, 4, 5, { b = arena:at(4, -9, 5) })), "at least 2 cells by 2")
	local narrow = arena:order("stairwell", 4, 0, 0, 5, 1, { b = arena:at(5, -7, 1), way_in = true })
	local wide = arena:order("stairwell", 7, -5, -6, 4, -4, { b = arena:at(4, 0, -4), way_in = true })
	finish(arena, narrow, wide)
	assert(arena:is_walkable_to(5, -7, 0), "the foot of the narrow one cannot be walked to")
	assert(arena:is_walkable_to(7, -5, -6), "the foot of the wide one cannot be walked to")
	t.equal(arena:section(3, 6, -7, -1, -1), ("#### "):rep(6) .. "####", "the rock beside it")
end)
