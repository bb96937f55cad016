local t = ...

local GOLD, WARNING = "default:gold_ingot", "Word of our wealth has spread"

local dark_arena
local get_node_light, spawn_crawler = core.get_node_light, defence.spawn_crawler

function core.get_node_light(pos, ...)
	return dark_arena and vector.distance(pos, dark_arena.home) < 64 and 0 or get_node_light(pos, ...)
end

-- Each crawler is put in a pit, so that it lives to be counted.
function defence.spawn_crawler(fort)
	t.equal(fort, dark_arena.fort, "the fortress that is attacked")
	return spawn_crawler(fort, dark_arena:at(0, -8, 0))
end

t.case("wealth draws more crawlers, a day of play after a warning, and none while no member is online", function()
	local arena = t.arena.camp(1, { GOLD .. " 47", "default:cobble 99" }, function(arena)
		arena:fill(0, -8, 0, 0, -7, 0, "air")
	end)
	local fort = arena.fort
	dark_arena = arena
	arena:await_rounds(1)
	t.equal(defence.count_crawlers(fort), 0)
	t.contains(arena:table("wealth"), "Now | 495 | one at a time\nOnce it is | 500 | 2 at a time")

	local start = labour.time()
	arena:chest():add_item("main", GOLD .. " 99")
	arena:chest():add_item("main", "default:goldblock 99")
	arena:set_online(true)
	t.equal(arena:await_page(WARNING .. ". Within a day, crawlers will come 2 at a time").level, "urgent")
	t.contains(arena:table("wealth"), " days | 500 | 2 at a time")
	arena:wait("a third crawler", function()
		return defence.count_crawlers(fort) >= 3
	end)
	assert(labour.time() - start >= 1200, "it came early")
	-- However rich the fortress is, each rise has a warning of its own.
	arena:await_page("crawlers will come 3 at a time")
	t.contains(arena:table("wealth"), "Now | 10395 | 2 at a time")

	arena:set_online(false)
	local before = arena:table("wealth")
	arena:await_rounds(2)
	t.equal(arena:table("wealth"), before)
	t.equal(defence.count_crawlers(fort), 3)

	dark_arena = nil
	arena:chest():set_list("main", {})
	arena:set_online(true)
	arena:await_row("wealth", "Now | 20 | one at a time")
	arena:await_no_entry(WARNING)
end)

t.case("gold is worth as much in a wall as in a chest, and nothing while it is ore or unseen", function()
	local arena = t.arena.camp(1, { "default:goldblock 2" }, function(arena)
		arena:set(4, 0, 4, "default:stone_with_gold")
		arena:set(0, -9, 0, "default:goldblock")
	end)
	arena:await_row("wealth", "Now | 200 |")
	arena:wait_for(arena:order("wall", 6, 0, 0, 7, 0, { node = "default:goldblock" }), "Done")
	arena:await_rounds(1)
	t.equal(fortress.stock.totals(arena.fort)["default:goldblock"], nil, "gold blocks in the stock")
	t.equal(defence.wealth_of(arena.fort), 200)
	arena:set(6, 0, 0, "air")
	fortress.sight.survey(arena.fort, arena:at(4, 1, 0))
	arena:await_row("wealth", "Now | 110 |")
end)

t.case("the first supplies leave a new fortress well short of the first rise", function()
	local arena = t.arena.new()
	arena:await_rounds(1)
	local wealth = defence.wealth_of(arena.fort)
	assert(wealth > 140 and wealth < 300, wealth)
end)
