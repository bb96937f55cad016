local t = ...

local SEED, WHEAT, HOE, BUCKET = "farming:seed_wheat", "farming:wheat", "farming:hoe_steel", "bucket:bucket_water"
local COTTON_SEED = "farming:seed_cotton"

local water_soil
for _, abm in ipairs(core.registered_abms) do
	water_soil = abm.label == "Farming soil" and abm.action or water_soil
end

-- Runs the game's own timers for half an hour's growth, which needs its light and its wet soil.
local function grow(arena, x0, z0, x1, z1)
	local min, max = arena:at(x0, -2, z0), arena:at(x1, 2, z1)
	core.load_area(min:subtract(3), max:add(3))
	for _, pos in ipairs(core.find_nodes_in_area(min, max, "group:field")) do
		water_soil(pos:copy(), core.get_node(pos))
		for _ = 1, 8 do
			local on_timer = core.registered_nodes[core.get_node(pos:offset(0, 1, 0)).name].on_timer
			if on_timer then
				on_timer(pos:offset(0, 1, 0))
			end
		end
	end
end

-- Soil from 4,0 to 6,1, with water beside it.
local function plot(arena)
	arena:fill(4, -1, 0, 6, -1, 1, "default:dirt")
	arena:set(5, -1, 2, "default:water_source")
end

t.case("the first supplies water, till and sow a dry meadow, which is harvested and sown again", function()
	local arena = t.arena.new(function(arena)
		arena:fill(3, -1, -4, 11, -1, 4, "default:dirt_with_grass")
		arena:set(5, 0, 1, "default:fern_1")
	end)
	t.equal(select(2, arena:order("field", 4, 0, -3, 10, 3)), "Field marked")
	arena:await_note("field", 4, 0, "Field: 48 growing.")
	t.equal(arena:real(7, -1, 0), "default:water_source")
	t.equal(arena:count(4, 0, -3, 10, 3, "group:seed"), 48)
	arena:await_in_chest(HOE, 1)
	arena:settle()
	t.equal(arena:total(SEED) .. " " .. arena:total(COTTON_SEED), "48 8", "seeds of wheat and of cotton")
	t.equal(arena:in_chest(BUCKET) .. " " .. arena:in_chest("bucket:bucket_empty"), "1 1", "full and empty buckets")
	assert(arena:chest():remove_item("main", HOE):get_wear() > 0, "the hoe is not worn")

	grow(arena, 4, -3, 10, 3)
	t.equal(arena:count(4, 0, -3, 10, 3, { "farming:wheat_8", "farming:cotton_8" }), 48)
	arena:wait("the second sowing", function()
		return arena:count(4, 0, -3, 10, 3, "group:seed") == 48
	end)
	arena:await_in_chest(WHEAT, 40)
	t.equal(#labour.plans(arena.fort), 0, "plans")
	t.storage:set_string("farmed", arena.name)
end)

t.case_after_restart("the first supplies' field goes on after a restart", function()
	local arena = t.arena.of(t.storage:get_string("farmed"))
	arena:chest():set_list("main", {})
	grow(arena, 4, -3, 10, 3)
	arena:await_in_chest(WHEAT, 1)
end)

t.case("a field grows the crop that a manager has chosen for it", function()
	local arena = t.arena.new(plot)
	arena:chest():set_list("main", { HOE })
	arena:wait("the stocktaking", function()
		return arena.fort.chests[1].counts[HOE] and not arena.fort.chests[1].counts[SEED]
	end)
	local client = t.client.ready(arena)
	local function choose(who, key, text)
		return who:request({ t = "table_action", id = "fields", action = "crop", key = key, text = text }).reason
	end
	arena:order("field", 4, 0, 0, 6, 1)
	local key = tostring(labour.zones.of(arena.fort, "field")[1].id)
	t.equal(choose(client, key, " Cotton "), "Workers will sow Cotton as the soil comes free")
	arena:chest():add_item("main", SEED .. " 20")
	arena:await_note("field", 4, 0, "Field: 6 waiting: no Cotton Seed in the stock.")
	t.equal(choose(client, key, "rice"), "Name a crop, such as: Cotton, Wheat")
	t.equal(choose(client, "nan", "wheat"), "There is no such field")
	t.equal(agriculture.crops.choose(arena:admit("planner").name, tonumber(key), "wheat"), false, "a planner's choice")
	arena:chest():add_item("main", COTTON_SEED .. " 4")
	arena:await_note("field", 4, 0, "Field: 4 growing, 2 waiting: no Cotton Seed in the stock.")
	local row = client:ask({ t = "table", id = "fields" }).rows[1]
	t.equal(row.key .. " " .. row.cells[1] .. " " .. row.cells[2], key .. " Field 1 Cotton")
	t.equal(arena:in_chest(SEED), 20, "wheat seeds")
	t.equal(choose(client, key, ""), "Workers will sow what is needed most")
	arena:await_note("field", 4, 0, "Field: 6 growing.")
	t.equal(choose(client, key, "wheat seed"), "Workers will sow Wheat as the soil comes free")
	t.storage:set_string("chosen", arena.name)
end)

t.case_after_restart("a field grows the crop that was chosen before a restart", function()
	local fort = t.arena.of(t.storage:get_string("chosen")).fort
	t.equal(agriculture.crops.chosen(fort, labour.zones.of(fort, "field")[1]), SEED)
end)

t.case("a field says what it lacks, and goes on when it has that", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, -1, 0, 6, -1, 1, "default:dirt")
	end)
	arena:chest():set_list("main", {})
	arena:order("field", 4, 0, 0, 6, 1)
	arena:await_note("field", 4, 0, "Field: 6 waiting: no seeds for this soil in the stock.")
	arena:await_entry("no seeds")
	arena:chest():add_item("main", SEED .. " 6")
	arena:await_note("field", 4, 0, "Field: 6 waiting: no hoe in the stock.")
	arena:chest():add_item("main", HOE)
	arena:await_note("field", 4, 0, "Field: 6 waiting: no water within 3 cells, and no Water Bucket in the stock.")
	t.equal(arena:count(4, -1, 0, 6, 1, "default:dirt") + arena:count(4, -1, 0, 6, 1, "default:dirt_with_grass"), 6)
	arena:set(5, -1, 2, "default:water_source")
	arena:await_note("field", 4, 0, "Field: 6 growing.")
	arena:await_no_entry("Field:")
end)

t.case("a field is sown with the crop that the stock has least of", function()
	local arena = t.arena.new(plot)
	arena:chest():add_item("main", WHEAT .. " 20")
	arena:order("field", 4, 0, 0, 6, 1)
	arena:await_note("field", 4, 0, "Field: 6 growing.")
	t.equal(arena:count(4, 0, 0, 6, 1, COTTON_SEED), 6)
end)

t.case("a field is sown with what a plan lacks, until its sheet says otherwise", function()
	local arena = t.arena.new(plot)
	local client = t.client.ready(arena)
	arena:chest():set_list("main", { HOE, SEED .. " 20", COTTON_SEED .. " 6" })
	arena:order("wall", -4, 0, 0, -4, 0, { node = "wool:white" })
	arena:await_entry("for want of 4 Cotton")
	arena:order("field", 4, 0, 0, 6, 1)
	arena:await_note("field", 4, 0, "Field: 6 growing.")
	t.equal(arena:count(4, 0, 0, 6, 1, COTTON_SEED), 6)
	local function sheet()
		return client:ask({ t = "sheets", seq = 1, pos = arena:at(4, 0, 0) }).sheets[1]
	end
	for _, choice in ipairs({ { SEED, "Wheat" }, { "any", "As needed" } }) do
		assert(client:request({ t = "sheet_action", id = sheet().id, action = "crop", text = choice[1] }).ok)
		t.equal(sheet().facts[1].text, choice[2])
	end
end)

t.case("a large plan marks a field, at once or when its project is released", function()
	local arena = t.arena.new(plot)
	local client = t.client.ready(arena)
	t.contains(client:plan({ { "field", 0, 4, 0, 4, 1 } }).reason, "1 zone marked")
	assert(client:plan({ { "field", 0, 5, 0, 6, 1 }, { "dig", -3, 0, 0, 1, 0 } }, { save = true }).ok)
	t.contains(arena:mark(5, 0, 0).reason, "Saved in")
	t.equal(#labour.zones.of(arena.fort, "field"), 1)
	t.contains(select(2, arena:order("release", 5, 0, 0, 6, 1)), "1 zone marked")
	arena:await_note("field", 5, 0, "Field: 4 growing.")
	t.contains(client:plan({ { "unstock", 0, 4, 0, 4, 1 } }).reason, "A stroke needs a tool")
end)

t.case("a field on a slope gets its water hole where the water cannot run out", function()
	local arena = t.arena.new(function(arena)
		arena:fill(3, -1, -3, 9, -1, 3, "default:dirt")
		arena:fill(3, 0, 1, 9, 0, 3, "default:dirt")
		arena:fill(3, 1, 2, 9, 1, 3, "default:dirt")
	end)
	fortress.sight.survey(arena.fort, arena:at(6, 3, 2))
	-- The middle row alone is a ledge, with lower ground beside each of its cells.
	arena:order("field", 4, 0, 1, 8, 1)
	arena:await_note("field", 4, 1, "Field: 5 waiting: no water within 3 cells, and no good place for a water hole.")
	arena:order("unzone", 4, 0, 1, 4, 1)
	arena:order("field", 4, 0, 0, 8, 2)
	arena:await_note("field", 4, 0, "Field: 14 growing.")
	t.equal(arena:count(4, -1, 0, 8, 0, "default:water_source"), 1)
end)

t.case("a field with no hoe has one made", function()
	local arena = t.arena.new(plot)
	arena:chest():set_list("main", { SEED .. " 6", "default:cobble 20", "default:wood 20" })
	arena:order("field", 4, 0, 0, 6, 1)
	arena:await_note("field", 4, 0, "Field: 6 growing.")
	arena:await_in_chest("farming:hoe_stone", 1)
	t.equal(arena:total("farming:hoe_stone"), 1)
end)

t.case("a field in the dark is not sown until it is lit", function()
	local arena = t.arena.new(function(arena)
		plot(arena)
		arena:fill(-6, 3, -8, 16, 3, 10, "default:stone")
	end)
	arena:order("field", 4, 0, 0, 6, 1)
	arena:await_note("field", 4, 0, "Field: 6 waiting: too dark.")
	t.equal(arena:count(4, 0, 0, 6, 1, SEED), 0)
	arena:fill(4, 3, 0, 6, 3, 1, "air")
	arena:await_note("field", 4, 0, "Field: 6 growing.")
end)

t.case("a field rests while the stock has plenty, and leaves spare seeds behind", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, -1, 0, 9, -1, 4, "farming:soil_wet")
		arena:fill(4, 0, 0, 9, 0, 4, "farming:wheat_8")
		arena:fill(4, -1, 2, 9, -1, 2, "default:water_source")
		arena:fill(4, 0, 2, 9, 0, 2, "air")
	end)
	arena:chest():set_list("main", { WHEAT .. " 99", WHEAT .. " 29", SEED .. " 99", SEED .. " 99" })
	arena:order("field", 4, 0, 0, 9, 4)
	arena:await_note("field", 4, 0, "Field: 24 resting as the stock has plenty.")
	t.equal(arena:count(4, 0, 0, 9, 4, "farming:wheat_8"), 24)
	arena:chest():set_list("main", { SEED .. " 99", SEED .. " 99" })
	arena:await_note("field", 4, 0, "Field: 24 growing.")
	arena:settle()
	t.equal(arena:in_chest(SEED), 198)
	-- Each plant gives a second seed with even odds.
	assert(arena:dropped(SEED) > 0, "no seed was left")
end)

t.case("a field is worked with its marker's rights", function()
	local arena = t.arena.new(plot)
	local manager = arena:admit("manager")
	arena:protect(4, -1, 0, 4, 0, 1, arena.name)
	manager:order("field", 4, 0, 0, 6, 1)
	arena:await_note("field", 4, 0, "Field: 4 growing, 2 waiting: this place is protected.")
	t.equal(arena:count(4, -1, 0, 4, 1, "group:field"), 0)
	core.set_player_privs(manager.name, {})
	arena:await_note(
		"field",
		4,
		0,
		("Field: %s lacks the interact privilege. Mark it again to adopt it."):format(manager.name)
	)
	t.equal(select(2, arena:order("field", 4, 0, 0, 6, 1)), "Field adopted")
	arena:await_note("field", 4, 0, "Field: 6 growing.")
end)

-- The crop at 30,0 is out of sight of home.
local function hidden_crop(arena)
	arena:fill(20, 0, -12, 20, 6, 12, "default:stone")
	arena:set(30, -1, 0, "farming:soil_wet")
	arena:set(31, -1, 0, "default:water_source")
	arena:set(30, 0, 0, "farming:wheat_3")
	arena:plan_view(0, 0, 0, 0, "w")
end

local function survey_hidden_crop(arena)
	fortress.sight.survey(arena.fort, arena:at(22, 1, 14))
	fortress.sight.survey(arena.fort, arena:at(18, 1, 14))
end

t.case("a crop that ripens out of sight is found by a visit", function()
	local arena = t.arena.new(hidden_crop)
	survey_hidden_crop(arena)
	arena:set(30, 0, 0, "farming:wheat_8")
	arena:order("field", 30, 0, 0, 30, 0)
	t.equal(arena:known(30, 0, 0), "farming:wheat_3")
	arena:await_in_chest(WHEAT, 1)
end)

t.case("a far field is kept growing, but does not keep a fortress awake", function()
	local arena = t.arena.new(hidden_crop)
	survey_hidden_crop(arena)
	arena:wake()
	t.wait("the field to be inactive", function()
		return not core.compare_block_status(arena:at(30, 0, 0), "active")
	end)
	arena:set_online(false)
	local steps = arena:record_steps()
	arena:order("field", 30, 0, 0, 30, 0)
	arena:wait("the field to be active", function()
		labour.keep_awake(arena.fort)
		return core.compare_block_status(arena:at(30, 0, 0), "active")
	end)
	arena:wait("the fortress to sleep", function()
		return not labour.is_awake(arena.fort)
	end)
	t.equal(#steps, 0, "steps taken")
end)

t.case("a field is sown though every worker has a plan to work on", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, -1, -3, 10, -1, 3, "farming:soil_wet")
		arena:set(7, -1, 0, "default:water_source")
	end)
	local plan = arena:order("detail", -34, -1, -10, -11, 10)
	arena:order("detail", -34, -1, 11, -11, 30)
	arena:order("detail", -34, -1, -30, -11, -11)
	arena:wait("everyone to dig", function()
		return arena:summary(plan).done > 14
	end)
	arena:order("field", 4, 0, -3, 10, 3)
	arena:wait("a sowing", function()
		return arena:count(4, 0, -3, 10, 3, SEED) > 0
	end)
	assert(labour.count_planned(arena.fort, "dig") > 0, "the field waited for the digging to end")
end)

t.case("a field needs known soil and room of its own, and a fortress has only so many", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, -1, 0, 22, -1, 0, "default:dirt")
		arena:fill(4, -6, 0, 6, -6, 0, "default:dirt")
		arena:fill(4, -5, 0, 6, -4, 0, "air")
	end)
	arena:chest():set_list("main", {})
	t.contains(select(2, arena:try("field", 4, 0, 3, 6, 4)), "No soil")
	t.contains(select(2, arena:try("field", 4, -5, 0, 6, 0)), "No soil")
	for x = 4, 19 do
		arena:order("field", x, 0, 0, x, 0)
	end
	t.contains(select(2, arena:try("wood", 19, 1, 0, 20, 0)), "overlaps a field")
	t.contains(select(2, arena:try("field", 20, 0, 0, 20, 0)), "may have 16")
	arena:await_entry("no seeds")
	for x = 4, 19 do
		t.equal(select(2, arena:order("unzone", x, 0, 0, x, 0)), "Field removed")
	end
	arena:await_no_entry("no seeds")
end)
