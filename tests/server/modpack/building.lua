local t = ...

local placers = {}
core.register_node("modpack_scenarios:plaque", {
	description = "Plaque",
	groups = { cracky = 3 },
	after_place_node = function(_, placer)
		placers[#placers + 1] = placer:get_player_name()
	end,
})
core.register_node("modpack_scenarios:stubborn", {
	description = "Stubborn Block",
	on_place = function() end,
})

local function param2(arena, x, y, z)
	return core.get_node(arena:at(x, y, z)).param2
end

t.case("stairs, beds, doors and ladders are built with each facing", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(
			4,
			0,
			1,
			14,
			[[
			.#...#...#...#.
			#.#.#.#.#.#.#.#
			.#...#...#...#.
		]]
		)
		arena:fill(4, 1, 12, 18, 1, 14, "air")
	end)
	for facing = 0, 3 do
		local x = 5 + facing * 4
		arena:order("stairs", x, 0, 0, x, 0, { node = "stairs:stair_wood", facing = facing })
		arena:order("furniture", x, 0, 4, x, 4, { node = "beds:bed_bottom", facing = facing })
		arena:order("door", x, 0, 8, x, 8, { node = "doors:door_wood", facing = facing })
		arena:order("ladder", x, 0, 13, x, 13, { node = "default:ladder_wood", facing = facing })
	end
	t.equal(#labour.marks(arena.fort, arena.home.y, { x0 = -1e9, x1 = 1e9, z0 = -1e9, z1 = 1e9 }), 16)
	t.equal(#t.client.ready(arena):view(0, 0, 0, 20, 20).orders, 20, "marks, with both cells of each bed")
	arena:settle()
	for facing = 0, 3 do
		local x, dir = 5 + facing * 4, core.facedir_to_dir(facing)
		t.equal(arena:real(x, 0, 0) .. param2(arena, x, 0, 0), "stairs:stair_wood" .. facing)
		t.equal(arena:real(x, 0, 4) .. param2(arena, x, 0, 4), "beds:bed_bottom" .. facing)
		t.equal(arena:real(x + dir.x, 0, 4 + dir.z), "beds:bed_top")
		t.equal(arena:real(x, 0, 8) .. param2(arena, x, 0, 8), "doors:door_wood_a" .. facing)
		t.equal(arena:real(x, 1, 8), "doors:hidden")
		t.equal(arena:real(x, 0, 13), "default:ladder_wood")
		t.equal(core.wallmounted_to_dir(param2(arena, x, 0, 13)), dir)
	end
	t.equal(arena:stocked("doors:door_wood"), 4)
	t.equal(arena:total("beds:bed_bottom"), 7)
	t.equal(arena:total("stairs:stair_wood"), 32)
end)

t.case("a floor replaces the ground, bridges a gap, and is marked on the standing level", function()
	local arena = t.arena.new(function(arena)
		arena:side_view(
			3,
			0,
			-20,
			20,
			[[
			.........
			##.....##
			##.....##
			##.....##
		]]
		)
	end)
	local plan = arena:order("floor", 3, 0, 0, 11, 0, { node = "default:wood" })
	t.equal(arena:mark(4, 0, 0).kind, "floor")
	t.equal(arena:mark(4, -1, 0), nil)
	arena:wait_for(plan, "Done")
	t.equal(arena:section(3, 11, -2, 0, 0), "......... ????????? ##.....##")
	arena:settle()
	t.equal(arena:stocked("default:wood"), 198 - 9)
	t.equal(arena:stocked("default:cobble"), 198 + 4)
end)

t.case("walls go up through the game's callbacks, over plants and into water", function()
	local arena = t.arena.new(function(arena)
		arena:side_view(
			3,
			0,
			0,
			0,
			[[
			....
			#~##
		]]
		)
		arena:set(5, 0, 0, "default:grass_3")
		arena:set(6, 0, 0, "default:sapling")
	end)
	local saplings = arena:stocked("default:sapling")
	arena:chest():add_item("main", "modpack_scenarios:plaque 3")
	arena:chest():add_item("main", "modpack_scenarios:stubborn")
	arena:wall(4, -1, 0, 4, 0, "modpack_scenarios:plaque")
	arena:wall(5, 0, 0, 6, 0, "modpack_scenarios:plaque")
	local refused = arena:wall(3, 0, 0, 3, 0, "modpack_scenarios:stubborn")
	local floating = arena:wall(9, 3, 0, 9, 0)
	arena:settle()
	t.equal(arena:section(3, 6, -1, 0, 0), "..?? #?##")
	t.equal(table.concat(placers, " "), (arena.name .. " "):rep(2) .. arena.name)
	t.equal(arena:stocked("default:sapling"), saplings + 1)
	t.equal(arena:summary(refused).reason, "Stubborn Block cannot be placed there")
	t.equal(arena:total("modpack_scenarios:stubborn"), 1)
	t.equal(arena:summary(floating).state .. " " .. arena:real(9, 3, 0), "Done default:stonebrick")
end)

t.case("a room is dug, floored and furnished from orders that are all given at once", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -10, 30, 4, 10, "default:stone")
	end)
	arena:dig(4, 0, 0, 6, 0)
	arena:dig(7, 0, -2, 11, 2)
	arena:order("door", 5, 0, 0, 5, 0, { node = "doors:door_wood", facing = 1 })
	arena:order("floor", 7, 0, -2, 11, 2, { node = "default:wood" })
	arena:order("furniture", 10, 0, 2, 10, 2, { node = "beds:bed_bottom", facing = 1 })
	arena:wall(9, 0, 0, 9, 0)
	arena:settle()
	t.equal(arena:section(4, 12, -1, 1, 0), ".?......# .?...?..# ###?????#")
	t.equal(arena:placed("default:wood"), 25)
	t.equal(arena:real(11, 0, 2), "beds:bed_top")
	arena:assert_nobody_stranded()
end)

t.case_alone("nothing is built in a player's body or on protected land, but the planner's own is allowed", function()
	local arena = t.arena.new()
	local owners, is_protected = { [4] = "neighbour", [5] = arena.name, [9] = "neighbour" }, core.is_protected
	local plan = arena:wall(3, 0, 0, 6, 0)
	local bed = arena:order("furniture", 8, 0, 0, 8, 0, { node = "beds:bed_bottom", facing = 1 })
	function core.is_protected(pos, name)
		local owner = pos.z == arena.home.z and owners[pos.x - arena.home.x]
		return (owner and owner ~= name) or is_protected(pos, name)
	end
	local players = core.get_connected_players
	local body = {
		get_pos = function()
			return arena:at(6, -0.5, 0)
		end,
		get_player_name = function()
			return "visitor"
		end,
	}
	core.get_connected_players = function()
		return debug.getinfo(2, "S").source:match("labour") and { body } or players()
	end
	arena:settle()
	local reasons = { arena:mark(4, 0, 0).reason, arena:mark(6, 0, 0).reason, arena:summary(bed).reason }
	local built = arena:section(3, 9, 0, 0, 0)
	core.get_connected_players, core.is_protected = players, is_protected
	t.equal(built, "?.?....")
	t.equal(table.concat(reasons, "; "), "This place is protected; Someone is standing there; This place is protected")
	arena:wait_for(plan, "Done")
	arena:wait_for(bed, "Done")
end)
