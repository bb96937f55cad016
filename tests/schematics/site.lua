-- A slab of stone in the sky for one schematic, with a fortress and its stock beside the place for it.
local site = {}

-- Generating the sky beside a slab would write an older copy of its edges back over the work there.
function fortress.terrain.request() end

-- The stock has this many blocks to spare, for scaffolding.
local SPARE_BLOCKS = 1024
local MARGIN, DEPTH, CHESTS_IN_ROW = 12, 3, 8

-- Lays the slab for a schematic of some size, and returns where its lowest corner goes. It waits for the map.
function site.prepare(number, size)
	-- Most slabs then lie within one map chunk.
	local origin = vector.new(320 * (number % 64) - 2, 1580, 320 * math.floor(number / 64) - 18)
	local min = vector.offset(origin, -MARGIN - 2 * CHESTS_IN_ROW, -DEPTH, -MARGIN)
	local max = vector.add(origin + size, MARGIN + CHESTS_IN_ROW)
	local is_emerged = false
	core.emerge_area(min, max, function(_, _, remaining)
		is_emerged = remaining == 0
	end)
	while not is_emerged do
		coroutine.yield()
	end
	max.y = origin.y - 1
	local manip = VoxelManip(min, max)
	local data, stone = manip:get_data(), core.get_content_id("mapgen_stone")
	for i in VoxelArea(manip:get_emerged_area()):iterp(min, max) do
		data[i] = stone
	end
	manip:set_data(data)
	manip:write_to_map()
	coroutine.yield()
	return origin
end

local function add_chest(fort)
	local count = #fort.chests - 1
	local pos = vector.offset(fort.home, -3 - 2 * math.floor(count / CHESTS_IN_ROW), 0, 2 * (count % CHESTS_IN_ROW))
	core.load_area(pos)
	core.set_node(pos, { name = fortress.game.chest })
	local problem = fortress.stock.add(fort, pos, fort.owner)
	assert(not problem, problem)
	return core.get_meta(pos):get_inventory()
end

-- Founds a fortress with the game's usual supplies, and with a bill's items besides.
function site.found(player_name, origin, bill)
	local home = vector.offset(origin, -7, 0, 0)
	local spots = { vector.offset(home, 0, 0, -3) }
	for z = 0, 5 do
		table.insert(spots, vector.offset(home, 0, 0, z))
	end
	core.get_auth_handler().create_auth(player_name, "")
	local fort = fortress.found(player_name, home, spots)
	local items, block = table.copy(bill), labour.cell_runs.usual_material(fort, "block")
	items[block] = (items[block] or 0) + SPARE_BLOCKS
	local inventory = add_chest(fort)
	for item, count in pairs(items) do
		local stack_size = ItemStack(item):get_stack_max()
		for given = 0, count - 1, stack_size do
			local stack = ItemStack({ name = item, count = math.min(stack_size, count - given) })
			if not inventory:room_for_item("main", stack) then
				inventory = add_chest(fort)
			end
			inventory:add_item("main", stack)
		end
	end
	-- What is dug needs room.
	add_chest(fort)
	-- The chests have been filled since they were counted.
	for _, chest in ipairs(fort.chests) do
		chest.due = 0
	end
	fortress.stock.update(fort)
	fortress.sight.survey(fort, vector.offset(home, 0, 1, 0))
	return fort
end

return site
