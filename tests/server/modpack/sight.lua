local t = ...

local sight = fortress.sight

t.case("open ground is seen without gaps, with the air above it", function()
	local arena = t.arena.new(function(arena)
		-- Terraces down to the east and up to the west, tall grass, and a tree trunk.
		arena:fill(12, -1, -38, 38, -1, 38, "air")
		arena:fill(24, -2, -38, 38, -2, 38, "air")
		arena:fill(-38, 0, -38, -16, 0, 38, "default:stone")
		arena:fill(3, 0, -5, 3, 1, 5, "default:junglegrass")
		arena:fill(5, 0, 20, 5, 4, 20, "default:tree")
	end)
	for x = -32, 32 do
		local ground = x >= 24 and -3 or x >= 12 and -2 or x <= -16 and 0 or -1
		for z = -32, 19 do
			local is_open = x * x + z * z <= 32 * 32 and arena:real(x, 0, z) ~= "default:chest"
			for y = ground, is_open and ground + 9 or -math.huge do
				t.equal(arena:known(x, y, z), arena:real(x, y, z), ("the cell at %d,%d,%d"):format(x, y, z))
			end
			t.equal(arena:known(x, ground - 2, z), nil, "rock under the ground")
		end
	end
	for y = 0, 4 do
		t.equal(arena:known(5, y, 20), "default:tree", "the trunk")
	end
end)

t.case("stone, leaves, glass and water conceal", function()
	local covers = { "default:stone", "default:leaves", "default:glass", "default:water_source" }
	local arena = t.arena.new(function(arena)
		for i, cover in ipairs(covers) do
			arena:set(i * 2, -1, 3, cover, 1)
			arena:set(i * 2, -2, 3, "default:goldblock")
		end
		-- A room whose only opening is the edge where two walls meet.
		arena:fill(4, 0, -8, 8, 3, -4, "default:stone")
		arena:fill(5, 0, -7, 7, 2, -5, "air")
		arena:fill(4, 0, -4, 4, 2, -4, "air")
	end)
	for i, cover in ipairs(covers) do
		t.equal(arena:known(i * 2, -1, 3), cover)
		t.equal(arena:known(i * 2, -2, 3), nil, "what is under " .. cover)
	end
	t.equal(arena:known(4, 1, -4), "air", "the notch")
	t.equal(arena:known(5, 1, -5), nil, "the room")
end)

t.case("what is in view follows the map, and what is not is remembered", function()
	local arena = t.arena.new()
	-- The workers stay dormant, so that there is only one observer.
	arena:set_online(false)
	assert(not arena:visible(20, -1, 0), "nobody is there yet")
	sight.watch(arena.fort, arena, arena:at(0, 1, 0))
	assert(arena:visible(1, -1, 0), "what is near is seen at once")
	arena:set(20, -1, 0, "default:brick")
	t.wait("the brick", function()
		return arena:known(20, -1, 0) == "default:brick" and arena:visible(20, -1, 0)
	end)

	-- Gold that appears together with the walls around it was never in view.
	arena:fill(18, 0, -2, 22, 4, 2, "default:stone")
	arena:set(20, 0, 0, "default:goldblock")
	t.wait("the walls", function()
		return arena:known(18, 1, 0) == "default:stone" and not arena:visible(20, 0, 0)
	end)
	t.equal(arena:known(20, 0, 0), "air")

	sight.forget(arena)
	assert(not arena:visible(1, -1, 0), "nobody is there any more")
	t.equal(arena:known(1, -1, 0), "default:stone")
end)

-- The clear cells in line of sight by the rule alone, one cell at a time and with none of the scan's short cuts.
local function lit_by_rule(eye, range)
	local shares = {}
	local function share_of(dx, dy, dz)
		local key = fortress.grid.key(dx, dy, dz)
		if not shares[key] then
			local sum, distance = 0, math.abs(dx) + math.abs(dy) + math.abs(dz)
			for axis, offset in pairs({ x = dx, y = dy, z = dz }) do
				if offset ~= 0 then
					local nearer = vector.new(dx, dy, dz)
					nearer[axis] = offset - offset / math.abs(offset)
					sum = sum + math.abs(offset) * share_of(nearer.x, nearer.y, nearer.z)
				end
			end
			local is_clear = fortress.terrain.node(eye.x + dx, eye.y + dy, eye.z + dz).clear
			if distance == 0 then
				shares[key] = 1
			elseif is_clear and sum / distance > 0.15 - 1e-9 then
				shares[key] = sum / distance
			else
				shares[key] = 0
			end
		end
		return shares[key]
	end
	return function(x, y, z)
		local dx, dy, dz = x - eye.x, y - eye.y, z - eye.z
		local is_in_range = dx * dx + dz * dz <= range * range and math.abs(dy) <= range
		return is_in_range and fortress.terrain.node(x, y, z).clear == true and share_of(dx, dy, dz) > 0
	end
end

t.case("sight: among scattered blocks, a scan sees the lit cells and their walls, and nothing else", function()
	local random, range = PcgRandom(7), 9
	local arena = t.arena.new(function(arena)
		for _ = 1, 300 do
			arena:set(random:next(6, 30), random:next(0, 9), random:next(-20, 4), "default:stone")
		end
	end)
	for _ = 1, 4 do
		local eye = arena:at(random:next(14, 24), random:next(1, 7), random:next(-14, -4))
		local is_lit, patches = lit_by_rule(eye, range), {}
		for _, patch in ipairs(fortress.scan(arena.fort.claim, eye, range)) do
			patches[patch.key] = patch
		end
		local function is_beside_lit(x, y, z)
			for _, face in ipairs(fortress.grid.FACES) do
				if is_lit(x + face[1], y + face[2], z + face[3]) then
					return true
				end
			end
			return false
		end
		-- Ground is seen from up to three levels over it, and with it all that stands open for twelve levels above.
		local function is_over_seen_ground(x, y, z)
			local ground = y - 1
			while ground > y - 12 and fortress.terrain.node(x, ground, z).clear do
				ground = ground - 1
			end
			for _, level in ipairs({ ground, y }) do
				for above = level + 1, level + 3 do
					if fortress.terrain.node(x, level, z).clear or not fortress.terrain.node(x, above, z).clear then
						break
					elseif is_lit(x, above, z) then
						return true
					end
				end
			end
			return false
		end
		local area = VoxelArea(eye:subtract(range + 2), eye:add(range + 2))
		for i in area:iterp(area.MinEdge, area.MaxEdge) do
			local pos = area:position(i)
			local x, y, z = pos.x, pos.y, pos.z
			local is_wall = not fortress.terrain.node(x, y, z).clear and is_beside_lit(x, y, z)
			local patch = patches[fortress.grid.tile_key(x, y, z)]
			local is_seen = patch ~= nil and fortress.grid.has_cell(patch.seen, x, y, z)
			if is_seen ~= (is_lit(x, y, z) or is_wall or is_over_seen_ground(x, y, z)) then
				error(("from %s, whether %s is seen should not be %s"):format(eye, pos, is_seen))
			end
		end
	end
end)

-- Lets some server seconds pass.
local function pass(seconds, each_step)
	local deadline = fortress.budget.now() + seconds
	t.wait("the time to pass", function()
		each_step()
		return fortress.budget.now() >= deadline
	end)
end

-- Waits for something, and fails if that takes longer than some server seconds.
local function expect_within(seconds, what, condition)
	local start = fortress.budget.now()
	t.wait(what, condition)
	local took = fortress.budget.now() - start
	assert(took <= seconds, ("%s took %.1f seconds"):format(what, took))
end

t.case_alone("sight: a crowd on known ground shares far looks, and one who leaves it looks at once", function()
	local arena = t.arena.new(function(arena)
		arena:fill(-30, -6, 20, 30, -4, 22, "air")
	end)
	arena:set_online(false)
	local crowd, far_looks, scan = {}, 0, fortress.scan
	local function mill_about()
		for i = 1, 20 do
			crowd[i] = crowd[i] or {}
			sight.watch(arena.fort, crowd[i], arena:at(i % 5, 1, math.floor(fortress.budget.now() * 4) % 2))
		end
	end
	local function counting_scan(claim, eye, range)
		if claim == arena.fort.claim and range > 5 then
			far_looks = far_looks + 1
		end
		return scan(claim, eye, range)
	end
	pass(1.5, mill_about)
	t.replacing(fortress, { scan = counting_scan }, function()
		pass(2, mill_about)
	end)
	assert(far_looks <= 2, far_looks .. " far looks were taken")
	assert(arena:visible(30, -1, 0), "far ground is in view")

	sight.watch(arena.fort, crowd[1], arena:at(0, -5, 21))
	expect_within(1.5, "seeing along the tunnel", function()
		return arena:known(30, -5, 21) == "air"
	end)
	for _, id in ipairs(crowd) do
		sight.forget(id)
	end
end)

t.case_alone("sight: a breach is seen through soon, and a wall soon hides what is behind it", function()
	local arena = t.arena.new(function(arena)
		arena:fill(10, -6, 0, 32, -6, 0, "air")
		arena:set(13, -6, 0, "default:stone")
	end)
	arena:set_online(false)
	local wall = arena:at(13, -6, 0)
	local function work(node)
		arena:set(13, -6, 0, node)
		sight.discover(arena.fort, wall.x, wall.y, wall.z)
	end
	sight.watch(arena.fort, arena, arena:at(10, -6, 0))
	pass(0.5, function() end)
	t.equal(arena:known(14, -6, 0), nil)
	work("air")
	expect_within(1.5, "seeing through the breach", function()
		return arena:visible(30, -6, 0)
	end)
	work("default:stone")
	expect_within(5.5, "losing sight", function()
		return not arena:visible(30, -6, 0) and not arena:visible(14, -6, 0)
	end)
	sight.forget(arena)
end)

t.case_alone("sight: a digger sees the walls of its hole without a scan, and nothing behind them", function()
	local arena = t.arena.new(function(arena)
		arena:fill(10, -7, 0, 12, -6, 0, "air")
		arena:set(15, -6, 0, "air")
	end)
	arena:set_online(false)
	sight.watch(arena.fort, arena, arena:at(12, -6, 0))
	pass(0.1, function() end)
	local near_looks, scan = 0, fortress.scan
	local function counting_scan(claim, eye, range)
		if claim == arena.fort.claim and range == 5 then
			near_looks = near_looks + 1
		end
		return scan(claim, eye, range)
	end
	t.replacing(fortress, { scan = counting_scan }, function()
		local hole = arena:at(13, -6, 0)
		arena:set(13, -6, 0, "air")
		sight.discover(arena.fort, hole.x, hole.y, hole.z)
		for _, face in ipairs(fortress.grid.FACES) do
			sight.discover(arena.fort, hole.x + face[1], hole.y + face[2], hole.z + face[3])
		end
		expect_within(0.2, "seeing the far wall", function()
			return arena:visible(14, -6, 0)
		end)
	end)
	t.equal(near_looks, 0)
	t.equal(arena:known(15, -6, 0), nil)
	assert(not arena:visible(15, -6, 0), "the hollow behind the wall is in view")
	sight.forget(arena)
	assert(not arena:visible(14, -6, 0), "the wall stays in view after the digger has gone")
end)

t.case_alone("sight: a block that is worked on in every step is seldom read, and other changes still show", function()
	local arena = t.arena.new()
	arena:set_online(false)
	sight.watch(arena.fort, arena, arena:at(0, 1, 0))
	local cell = arena:at(2, -1, 2)
	local block = fortress.terrain.block(fortress.grid.tile_key(cell.x, cell.y, cell.z))
	local function work()
		local is_stone = arena:real(2, -1, 2) == "default:stone"
		arena:set(2, -1, 2, is_stone and "default:cobble" or "default:stone")
		sight.discover(arena.fort, cell.x, cell.y, cell.z)
	end
	pass(0.2, work)
	local read_time = block.read_time
	pass(1.2, work)
	t.equal(block.read_time, read_time, "when the block was last read")

	core.dig_node(arena:at(3, -1, 3))
	expect_within(1, "a change by hand", function()
		work()
		return arena:known(3, -1, 3) == "air"
	end)
	arena:set(4, -1, 2, "default:brick")
	expect_within(4, "a change by a mod", function()
		work()
		return arena:known(4, -1, 2) == "default:brick"
	end)
	sight.forget(arena)
end)
