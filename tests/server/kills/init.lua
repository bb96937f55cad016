-- Workers quarry stone, haul the cobble and build with it, while the server is killed at seeded moments. Each run
-- counts what there is, and gives one more order just before its kill.
local scenario = dofile(core.get_modpath("kills") .. "/scenario.lua")
local equal, wait, state = scenario.equal, scenario.wait, scenario.state

local KILLS, SEED = 14, 1
local HOME, STONE, COBBLE = vector.new(8, 8, 8), "default:stone", "default:cobble"
local MIN, MAX = HOME:offset(-20, -4, -20), HOME:offset(20, 4, 20)
-- The stone that is laid, and the cobble of the kit.
local TOTAL = 41 * 41 * 4 + 198

state.walls = state.walls or {}
local random = PcgRandom(SEED, state.run)

local function count(item)
	core.load_area(MIN, MAX)
	local total = #core.find_nodes_in_area(MIN, MAX, item)
	for _, pos in ipairs(core.find_nodes_in_area(MIN, MAX, "default:chest")) do
		for _, stack in ipairs(core.get_meta(pos):get_inventory():get_list("main")) do
			total = total + (stack:get_name() == item and stack:get_count() or 0)
		end
	end
	for _, record in ipairs(fortress.of("owner").workers) do
		total = total + (record.items[item] or 0)
		for _, tool in ipairs(record.tools) do
			total = total + (tool == item and 1 or 0)
		end
	end
	return total
end

local function check_items()
	equal(count(STONE) + count(COBBLE), TOTAL, "stone and cobble")
	equal(count("default:pick_steel"), 9, "picks")
end

local function order(tool, a, b)
	labour.order("owner", { tool = tool, a = a, b = b, node = COBBLE }, assert)
end

local function lay_land()
	scenario.emerge(MIN:subtract(16), MAX:add(16))
	core.bulk_set_node(core.find_nodes_in_area(MIN, vector.new(MAX.x, HOME.y - 1, MAX.z), "air"), { name = STONE })
	core.get_auth_handler().create_auth("owner", "")
end

local function work_until_killed()
	local fort, row = fortress.of("owner"), 2 * state.run - 20
	wait("the first chest", function()
		return fort.chests[1]
	end)
	check_items()
	fortress.sight.survey(fort, HOME:offset(0, 1, 0))
	order("detail", HOME:offset(5, -1, row), HOME:offset(18, -1, row + 1))
	-- One run lasts until the engine has committed mod storage, and the others end before it has.
	scenario.pass(state.run == 8 and 11 or random:next(300, 3000) / 1000)
	order("wall", HOME:offset(-16, 0, row), HOME:offset(-5, 0, row))
	table.insert(state.walls, row)
end

local function finish()
	local fort = fortress.of("owner")
	check_items()
	scenario.finish_plans(fort)
	check_items()
	for _, row in ipairs(state.walls) do
		equal(
			#core.find_nodes_in_area(HOME:offset(-16, 0, row), HOME:offset(-5, 0, row), COBBLE),
			12,
			"a wall's blocks"
		)
		equal(#core.find_nodes_in_area(HOME:offset(5, -1, row), HOME:offset(18, -1, row + 1), "air"), 28, "a trench")
	end
	equal(#fortress.store.kept, 0, "records kept aside")
end

-- Returns how the run is to end.
local function run()
	if state.run == 1 then
		lay_land()
		return "restart wanted"
	elseif state.run == 2 then
		-- This kill mostly comes before the map has been saved with the chest.
		fortress.found("owner", HOME, { HOME:offset(0, 0, -3), HOME:offset(-2, 0, 0), HOME:offset(2, 0, 0) })
		return "kill wanted"
	elseif state.run <= KILLS + 1 then
		work_until_killed()
		return "kill wanted"
	end
	finish()
	return "restart wanted"
end

local function check_clean_stop()
	check_items()
	equal(fortress.store.interrupted, false, "whether the last stop counts as a kill")
	core.load_area(MIN:subtract(16), MAX:add(16))
	equal(#core.find_nodes_with_meta(MIN:subtract(16), MAX:add(16)), 1, "nodes with metadata, the chest among them")
end

scenario.run(state.run > KILLS + 2 and check_clean_stop or run)
