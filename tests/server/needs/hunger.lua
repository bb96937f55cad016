local t = ...

local BREAD, APPLE = "farming:bread", "default:apple"
local STEW, BOWL = "needs_scenarios:stew", "needs_scenarios:bowl"

labour.register_work("needs_scenarios:offering", {
	inputs = { [BREAD] = 2 },
	obstacle = function()
		return "It is not time"
	end,
	is_done = function(cell)
		return cell.done
	end,
	perform = function() end,
})
labour.register_tool({
	id = "needs_scenarios:offering",
	title = "Offering",
	family = "Build",
	help = "Uses bread.",
	work = "needs_scenarios:offering",
	cells = function(marked)
		return { marked.min }
	end,
})

local function feed(arena, days)
	arena:set_hunger(days)
	arena:wait("a meal", function()
		return arena:hunger() < 1
	end)
end

t.case("food runs low and then out with a warning, hunger slows a worker but does no harm, and food ends it", function()
	local arena = t.arena.camp(1, { BREAD .. " 2" })
	arena:await_row("needs", "Food | 2 days left | 2 Bread")
	arena:await_rounds(1)
	t.contains(arena:table("needs"), "Brok | Fed | Steel Pickaxe 100%, Steel Shovel 100%")
	t.equal(arena:entry("food"), nil, "a page")
	feed(arena, 1)
	t.equal(arena:await_page("There is food for less than 2 days").level, "note")
	feed(arena, 1)
	t.equal(arena:await_page("The stock has no food. Grow a crop").level, "urgent")

	local worker = arena:wake()
	arena:set_hunger(1.5)
	arena:await_page("One worker is hungry")
	t.equal(worker.pace, 0.85)
	arena:set_hunger(2.45)
	arena:set_online(true)
	arena:await_row("needs", "Brok | Famished: 30% slower")
	arena:await_rounds(1)
	t.equal(("%g %g %g"):format(arena:hunger(), worker.pace, worker.record.health), "2.5 0.7 20")

	arena:set_online(false)
	arena:chest():add_item("main", BREAD .. " 10")
	arena:wait("the end of the page", function()
		return not arena:entry("hungry")
	end)
	t.equal(("%g %g %d"):format(arena:hunger(), worker.pace, arena:total(BREAD)), "-0.5 1 7")
end)

t.case("a worker gets hungry by the day, and only while a member is online", function()
	local arena = t.arena.camp(1, {})
	arena:await_rounds(1)
	t.equal(arena:hunger(), 0)
	local start = labour.time()
	arena:set_online(true)
	arena:await_rounds(2)
	arena:set_online(false)
	local hunger = arena:hunger()
	assert(hunger >= 99 / needs.DAY and hunger <= (labour.time() - start) / needs.DAY, hunger)
	arena:await_rounds(2)
	t.equal(arena:hunger(), hunger)
end)

t.case("a worker eats the best food first, returns the bowl, and leaves what is poisonous, rare or named", function()
	local named = ItemStack(BREAD)
	named:get_meta():set_string("description", "Ana's loaf")
	local left = { named:to_string(), "flowers:mushroom_red", "needs_scenarios:apple_golden" }
	local arena = t.arena.camp(1, { APPLE .. " 3", STEW, unpack(left) })
	feed(arena, 1.2)
	t.equal(("%g %d %d"):format(arena:hunger(), arena:total(STEW), arena:total(APPLE)), "0 0 3")
	arena:wait("the bowl", function()
		return arena:stocked(BOWL) == 1
	end)
	feed(arena, 1.2)
	t.equal(arena:total(APPLE), 0)
	arena:wake().record.items[left[1]] = 1
	arena:set_hunger(2)
	arena:await_page("One worker is hungry, and works slowly. The stock has no food.")
	arena:await_rounds(1)
	t.equal(
		("%g %d %d %d"):format(arena:hunger(), arena:stocked(BREAD), arena:total(left[2]), arena:total(left[3])),
		"2 2 1 1"
	)
end)

t.case("a worker leaves the food that a plan needs, and makes do when the best is out of reach", function()
	local arena = t.arena.camp(1, { BREAD .. " 3", APPLE .. " 3" }, function(arena)
		arena:set(8, 9, 0, "default:chest")
	end)
	core.get_meta(arena:at(8, 9, 0)):get_inventory():add_item("main", STEW)
	t.equal(fortress.stock.add(arena.fort, arena:at(8, 9, 0), arena.name), nil)
	arena:order("needs_scenarios:offering", 5, 0, 5, 5, 5)
	feed(arena, 2.2)
	t.equal(("%d %d %d"):format(arena:total(STEW), arena:total(BREAD), arena:total(APPLE)), "1 2 0")
	arena:set_hunger(2)
	arena:await_page("There is food, but they have not got to it")
	t.equal(arena:total(BREAD), 2)
end)

t.case("busy workers stop for a meal, each eats one, and the work gets done", function()
	local arena = t.arena.camp(5, { BREAD .. " 20" })
	local plan = arena:order("detail", 4, -1, 2, 15, 11)
	arena:wait("work to begin", function()
		return arena:summary(plan).done > 0
	end)
	for _, record in ipairs(arena.fort.workers) do
		needs.state_of(arena.fort).hunger[fortress.roster.id(record)] = 1
	end
	labour.reconsider(arena.fort)
	arena:wait_for(plan, "Done")
	arena:wait("five meals", function()
		return select(2, arena:table("needs"):gsub("| Fed |", "")) == 5
	end)
	t.equal(arena:total(BREAD), 15)
end)
