local t = ...

local function puppet(arena)
	return arena.board.workers[1] and arena.board.workers[1].body.object
end

t.case("a worker walks, climbs steps, faces its work and swings, and never passes through a wall", function()
	local arena = t.arena.new(function(arena)
		arena:fill(3, 0, -38, 3, 3, 38, "default:stone")
		arena:side_view(
			1,
			3,
			2,
			2,
			[[
			..#..
			.....
			.....
			.###.
		]]
		)
		arena:set(3, 3, 2, "air")
		arena:plan_view(0, 0, 0, 0, "w")
		arena:set(9, 0, 2, "default:obsidian")
	end)
	fortress.sight.survey(arena.fort, arena:at(3, 2, 2))
	local frames, highest = {}, 0
	arena:wait_for(arena:order("detail", 9, 0, 2, 9, 2), "Done", function()
		local object = puppet(arena)
		if object then
			local pos, frame = object:get_pos() - arena.home, object:get_animation().x
			local cell = pos:offset(0, 0.2, 0):round()
			t.equal(arena:real(cell.x, cell.y, cell.z), "air", "the cell at " .. tostring(pos))
			frames[frame], highest = true, math.max(highest, pos.y)
			if frame == 189 and arena:real(9, 0, 2) ~= "air" and pos.x > 5 then
				local toward = vector.direction(vector.new(pos.x, 0, pos.z), vector.new(9, 0, 2))
				assert(vector.distance(core.yaw_to_dir(object:get_yaw()), toward) < 0.01, "it faces away")
			end
		end
	end)
	assert(frames[168] and frames[189], "it did not both walk and dig")
	t.equal(highest, 0.5)
	t.equal(puppet(arena):get_properties().nametag, "Brok")
end)

t.case("a shaft is dug and laddered from the top, and climbed to reach work", function()
	local arena = t.arena.new()
	for y = -1, -9, -1 do
		arena:order("ladder", 4, y, 0, 4, 0, { node = "default:ladder_wood", facing = 3 })
	end
	local room = arena:dig(5, -9, 0, 10, 0)
	arena:wait_for(room, "Done")
	arena:settle()
	t.equal(arena:placed("default:ladder_wood"), 9)
	t.equal(arena:stocked("default:cobble"), 198 + 9 + 12)
	assert(arena:is_walkable_to(10, -9, 0))
end)

local function house(arena)
	arena:fill(4, 0, -3, 12, 2, 3, "default:stone")
	arena:plan_view(
		0,
		0,
		1,
		1,
		[[
		    #########
		.w..........#
		    #########
	]]
	)
end

local function hang(arena, name, param2)
	arena:set(6, 0, 0, name, param2)
	arena:set(6, 1, 0, "doors:hidden", param2)
end

t.case("a door is opened to pass and shut again", function()
	local arena = t.arena.new(house)
	hang(arena, "doors:door_wood_a", 1)
	local was_open = false
	arena:dig(12, 0, 0, 12, 0)
	arena:settle(function()
		local is_open = arena:real(6, 0, 0) == "doors:door_wood_c"
		was_open = was_open or is_open
		assert(is_open or arena.fort.workers[1].pos ~= arena:at(6, 0, 0), "a worker is in the shut door")
	end)
	t.equal(arena:stocked("default:cobble"), 200)
	assert(was_open, "the door was never open")
	t.equal(arena:real(6, 0, 0), "doors:door_wood_a")
end)

t.case("someone else's locked door stops a worker", function()
	local arena = t.arena.new(house)
	hang(arena, "doors:door_steel_a", 1)
	core.get_meta(arena:at(6, 0, 0)):set_string("owner", "neighbour")
	t.equal(arena:wait_for(arena:dig(12, 0, 0, 12, 0), "Blocked").reason, "No way to reach it")
	t.equal(arena:real(6, 0, 0), "doors:door_steel_a")
end)

t.case("workers are hurt by blows and lava, heal, and can be recruited by the owner alone", function()
	local arena = t.arena.new()
	arena.accidents_expected = true
	arena:dig(20, -9, 0, 20, 0)
	arena:wait("the workers", function()
		return puppet(arena)
	end)
	local record = arena.fort.workers[1]
	puppet(arena):punch(nil, 1, { full_punch_interval = 1, damage_groups = { fleshy = 3 } })
	t.equal(record.health, 17)
	t.equal(labour.workers(arena.fort)[1].health, 17)
	arena:wait("healing", function()
		return record.health > 17.5
	end)
	local pos = record.pos - arena.home
	arena:fill(pos.x - 1, 0, pos.z - 1, pos.x + 1, 2, pos.z + 1, "default:obsidian")
	arena:fill(pos.x, 0, pos.z, pos.x, 1, pos.z, "default:lava_source")
	arena:wait("a death", function()
		return #arena.fort.workers == 6
	end)

	local client = t.client.ready(arena)
	t.equal(
		table.concat(client.hello.capabilities.features, " "),
		"workers members schemes sheets clock priority pause recruit roles rename dry_run enlist"
	)
	t.contains(client:ask({ t = "recruit", req = "a" }).reason, "Jorun has joined")
	client:ask({ t = "recruit", req = "a" })
	t.equal(#client:ask({ t = "workers" }).workers, 7)
	t.contains(select(2, labour.recruit(arena:admit("manager").name)), "owner")
	repeat
		local ok, reason = labour.recruit(arena.name)
		assert(ok or t.plain(reason):match("50 workers"), reason)
	until not ok
	t.equal(#arena.fort.workers, 50)
end)

t.case("a worker who dies of a fall is not saved again", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "...w")
	end)
	arena.accidents_expected, arena.fort.workers[1].health = true, 3
	arena:dig(20, -9, 0, 20, 0)
	arena:fill(3, -8, 0, 3, -1, 0, "air")
	arena:wait("a death", function()
		return #arena.fort.workers == 0
	end)
	t.equal(fortress.store.read(("worker:%d:1"):format(arena.fort.id), table.copy), nil)
	t.equal(arena:dropped("default:pick_steel"), 1)
end)
