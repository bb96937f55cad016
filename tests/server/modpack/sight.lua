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
