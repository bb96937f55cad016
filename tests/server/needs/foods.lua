local t = ...

local MOD = "needs_scenarios:"

local function item(name, def)
	def.description = name
	core.register_craftitem(MOD .. name, def)
end

local was_used = false
local function use()
	was_used = true
end

item("bowl", {})
item("stew", { on_use = core.item_eat(6, MOD .. "bowl"), stack_max = 1 })
item("feast", { on_secondary_use = core.item_eat(500, "gone:plate") })
item("apple_golden", { on_use = core.item_eat(8) })
item("poisonous_root", { on_use = core.item_eat(8) })
item("wand", { on_use = use, on_secondary_use = use })
item("late_pie", {})
core.register_on_mods_loaded(function()
	core.override_item(MOD .. "late_pie", { on_use = core.item_eat(3) })
end)

-- These are as the MineClone games define theirs.
item("jam", { groups = { eatable = 4 }, _mcl_eat_replace_with = MOD .. "bowl" })
item("odd_fruit", { groups = { eatable = 4, can_eat_when_full = 1 }, on_secondary_use = use })
item("odd_nut", { groups = { eatable = 4 }, _mcl_eat_effect = use })
item("eye", { groups = { eatable = 2, brewitem = 1 }, on_secondary_use = core.item_eat(2) })
item("raw_fowl", { groups = { eatable = 2 }, on_secondary_use = core.item_eat(2) })
rawset(_G, "mcl_hunger", { registered_foods = { [MOD .. "raw_fowl"] = { poisontime = 30 } } })

local do_item_eat = core.do_item_eat

t.case("food is found from the game, without what is poisonous or rare and without using anything", function()
	local lines = {}
	for name, food in pairs(needs.foods) do
		table.insert(lines, (("%s %g %s"):format(name, food.points, food.container or ""):gsub(MOD, "")):trim())
	end
	table.sort(lines)
	t.equal(
		table.concat(lines, ", "),
		"default:apple 2, default:blueberries 2, farming:bread 5, feast 20, flowers:mushroom_brown 1, "
			.. "jam 4 bowl, late_pie 3, stew 6 bowl"
	)
	t.equal(was_used, false, "whether a mod's own callback was called")
	t.equal(core.do_item_eat, do_item_eat, "the engine's function")
end)

t.case("whatever workers eat is food for filters and rot too, as is what the game marks so", function()
	for name in pairs(needs.foods) do
		t.equal(fortress.food.is_food(name), true, name)
	end
	t.equal(fortress.food.is_food("farming:flour"), true, "flour")
	t.equal(fortress.food.is_food(MOD .. "odd_fruit"), true, "what is eaten for its effect")
	t.equal(fortress.food.is_food(MOD .. "wand"), false, "a wand")
	t.equal(fortress.food.is_food("gone:pie"), false, "an unknown item")
end)
