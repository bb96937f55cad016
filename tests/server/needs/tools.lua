local t = ...

local PICK = "default:pick_steel"

t.case("a pick wears out, the worker and the plan say so, and work goes on with another", function()
	local arena = t.arena.camp(1, {})
	local record = arena.fort.workers[1]
	-- It has three of its 180 strokes left.
	record.tools = { PICK .. " 1 64500" }
	t.contains(arena:table("needs"), "Steel Pickaxe 2%")
	local plan = arena:order("detail", 4, -1, 0, 11, 0)
	local entry = arena:wait_for(plan, "Blocked")
	t.equal(entry.done, 3)
	t.contains(entry.reason, "No tool within reach can dig Stone")
	arena:await_activity(arena:wake(), "Needs a pick")
	t.contains(arena:table("needs"), "Brok | Fed | No tools")
	t.equal(arena:total(PICK), 0)

	arena:chest():add_item("main", PICK)
	arena:wait_for(plan, "Done")
	t.contains(arena:table("needs"), "Steel Pickaxe 98%")
	t.equal(arena:total("default:cobble"), 8)
end)

t.case("a worn tool digs as its own capabilities say", function()
	local pick = ItemStack(PICK .. " 1 500")
	t.equal(
		labour.equipment.best({ tools = { pick:to_string() } }, "default:stone"),
		labour.dig_time("default:stone", PICK)
	)
	pick:get_meta()
		:set_tool_capabilities({ groupcaps = { cracky = { times = { [3] = 0.25 }, uses = 20, maxlevel = 1 } } })
	t.equal(labour.equipment.best({ tools = { pick:to_string() } }, "default:stone"), 0.25)
end)
