-- Workers make doors and cook steel while the server is killed at seeded moments. Each run counts what there is.
local scenario = dofile(core.get_modpath("making_kills") .. "/scenario.lua")
local equal, wait, state = scenario.equal, scenario.wait, scenario.state

local KILLS, SEED = 6, 1
local HOME = vector.new(8, 8, 8)
local MIN, MAX = HOME:offset(-20, -4, -20), HOME:offset(20, 4, 20)
local LOGS, LUMPS, DOORS = 99, 99, 60

local random = PcgRandom(SEED, state.run)

for _, name in ipairs({ "default:furnace", "default:furnace_active" }) do
	local on_timer = core.registered_nodes[name].on_timer
	core.override_item(name, {
		on_timer = function(pos, elapsed)
			return on_timer(pos, elapsed * 30)
		end,
	})
end

local function count(item)
	core.load_area(MIN, MAX)
	local total = 0
	for _, pos in ipairs(core.find_nodes_with_meta(MIN, MAX)) do
		for _, list in pairs(core.get_meta(pos):get_inventory():get_lists()) do
			for _, stack in ipairs(list) do
				total = total + (stack:get_name() == item and stack:get_count() or 0)
			end
		end
	end
	for _, record in ipairs(fortress.of("owner").workers) do
		total = total + (record.items[item] or 0)
	end
	return total
end

local function check_items()
	equal(count("default:tree") * 4 + count("default:wood") + count("doors:door_wood") * 6, LOGS * 4, "planks' worth")
	equal(count("default:iron_lump") + count("default:steel_ingot"), LUMPS, "iron")
end

local function found()
	scenario.emerge(MIN:subtract(16), MAX:add(16))
	local ground = core.find_nodes_in_area(MIN, vector.new(MAX.x, HOME.y - 1, MAX.z), "air")
	core.bulk_set_node(ground, { name = "default:stone" })
	core.get_auth_handler().create_auth("owner", "")
	local fort = fortress.found("owner", HOME, { HOME:offset(0, 0, -3), HOME:offset(-2, 0, 0), HOME:offset(2, 0, 0) })
	local stacks =
		{ "default:tree " .. LOGS, "default:iron_lump " .. LUMPS, "default:coal_lump 99", "default:cobble 99" }
	core.get_meta(fort.chests[1].pos):get_inventory():set_list("main", stacks)
	fortress.sight.survey(fort, HOME:offset(0, 1, 0))
	assert(industry.order("owner", { mode = "keep", item = "doors:door_wood", count = DOORS }))
	assert(industry.order("owner", { mode = "keep", item = "default:steel_ingot", count = LUMPS }))
end

-- Returns how the run is to end.
local function run()
	if state.run == 1 then
		found()
		return "restart wanted"
	end
	check_items()
	if state.run <= KILLS + 1 then
		local doors = count("doors:door_wood")
		wait("another door", function()
			return count("doors:door_wood") > doors or doors == DOORS
		end)
		scenario.pass(random:next(0, 2000) / 1000)
		return "kill wanted"
	end
	wait("everything to be made", function()
		return count("doors:door_wood") >= DOORS and count("default:steel_ingot") == LUMPS
	end)
	check_items()
	equal(count("doors:door_wood"), DOORS, "doors")
end

scenario.run(run)
