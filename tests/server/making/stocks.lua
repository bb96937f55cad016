-- Standing orders, the tables, the form, the chat commands and chests' filters.
local t = ...

local function rows(client, id, search)
	local message, lines = client:ask({ t = "table", id = id, search = search }), {}
	for i, row in ipairs(message.rows or {}) do
		lines[i] = table.concat(row.cells, "|")
	end
	return table.concat(lines, "\n"), message.rows
end

local function act(client, id, action, key, text)
	return client:request({ t = "table_action", id = id, action = action, key = key, text = text }).reason
end

t.case("an order to keep a stock refills it, and uses up no other that is kept", function()
	local arena = t.stocked_arena({ "default:wood 14", "default:cobble 1" })
	local client = t.client.ready(arena)
	t.equal(act(client, "stocks", "keep", "default:wood", " 10 "), "Workers will keep 10 Apple Wood Planks")
	t.equal(act(client, "stocks", "keep", "default:stick", "8"), "Workers will keep 8 Stick")
	for _ = 1, 2 do
		arena:await_stock("default:stick", 8)
		arena:await_rest()
		arena:chest():remove_item("main", "default:stick 8")
		arena:wait("the stocktaking", function()
			return not arena.fort.chests[1].counts["default:stick"]
		end)
	end
	arena:wait("the shortage", function()
		return rows(client, "standing_orders"):find("Lacks 1 Apple Tree")
	end)
	t.equal(rows(client, "standing_orders"), "Keep 10 Apple Wood Planks|In stock\nKeep 8 Stick|Lacks 1 Apple Tree")
	local text, found = rows(client, "stocks")
	t.equal(text, "Apple Tree|0|||1\nApple Wood Planks|10|10|4|\nStick|0||8|8")
	t.equal(vector.copy(found[2].pos), arena.fort.chests[1].pos, "where the planks are")
	t.contains(rows(client, "stocks", "WOODEN doors"), "Wooden Door|0")
	t.equal(rows(client, "standing_orders", "stick"), "Keep 8 Stick|Lacks 1 Apple Tree")
	t.contains(act(client, "standing_orders", "cancel", "2", ""), "has ended")
end)

t.case("an order at one workshop is made there", function()
	local arena = t.stocked_arena({ "default:wood 1", "default:cobble 2" })
	arena:wait_for(arena:order("bench", 3, 0, 0, 3, 0, { node = "default:cobble" }), "Done")
	arena:order("bench", 20, 0, 0, 20, 0, { node = "default:cobble" })
	arena:settle()
	local client, far = t.client.ready(arena), core.pos_to_string(arena:at(20, 0, 0))
	t.equal(act(client, "workshops", "make", far, "4 default:glass"), "Glass is not made at a bench")
	t.equal(act(client, "workshops", "make", far, "8 sticks"), "Workers will make 8 Stick")
	arena:await_stock("default:stick", 4)
	assert(vector.distance(t.crafted_at[arena.name], arena:at(20, 0, 0)) < 4, "they were made elsewhere")
	arena:wait("the rest to be queued there alone", function()
		return rows(client, "workshops")
			== "Bench 1|Waiting for materials|4 Apple Wood Planks\nBench 2|Waiting for materials|4 Apple Wood Planks, 4 Stick"
	end)
end)

t.case("bad standing orders are refused with their cause", function()
	local arena = t.stocked_arena({})
	for line, answer in pairs({
		["/make"] = "Give a number and an item",
		["/make -1 stick"] = "Give a number and an item",
		["/make 10000 stick"] = "from 0 to 9999",
		["/make 1 [%]("] = "no item of that name",
		["/make 1 pickaxe"] = "could be any of 6 items",
		["/make 1 default:dirt"] = "no recipe for Dirt",
		["/keep 0 torches"] = "no order to keep Torch",
		["/keep 2   Steel  PICKAXES "] = "keep 2 Steel Pickaxe",
	}) do
		t.contains(t.command(arena.name, line), answer)
	end
	t.contains(t.command(arena:admit("planner").name, "/make 1 stick"), "manager")
	local client = t.client.ready(arena)
	for _, text in ipairs({ "", "many", "1.5", "nan", "inf" }) do
		t.contains(act(client, "stocks", "make", "default:stick", text), "Give a whole number")
	end
	t.contains(act(client, "stocks", "keep", "no:such", "1"), "no such item")
	t.contains(act(client, "stocks", "burn", "default:stick", "1"), "no such action")
	t.contains(act(client, "stocks", "make", 7, "1"), "needs a key")
	t.contains(act(client, "workshops", "make", "(nan,0,0)", "1 stick"), "no workshop")
	t.contains(act(client, "chests", "filter", "here", "wood"), "no stock chest")
end)

t.case("a chest with a filter gets its items, however far it is, and no others", function()
	local arena = t.stocked_arena({ "default:chest", "default:axe_steel" }, function(arena)
		arena:fill(3, 0, 3, 3, 2, 3, "default:tree")
	end)
	arena:wait_for(arena:order("chest", 15, 0, 0, 15, 0, { node = "default:chest" }), "Done")
	local client, far = t.client.ready(arena), core.pos_to_string(arena:at(15, 0, 0))
	t.equal(act(client, "chests", "filter", far, "wood, unobtainium"), "No item or group is called unobtainium")
	t.equal(act(client, "chests", "filter", far, ("wood,"):rep(9)), "A filter may list 8 things")
	t.contains(act(client, "chests", "filter", far, "Tree; food"), "takes only")
	arena:wait_for(arena:order("chop", 3, 0, 3, 3, 3), "Done")
	arena:wait_for(arena:order("detail", 14, -1, 3, 15, 3), "Done")
	arena:await_rest()
	t.contains(rows(client, "chests"), "|Tree; food|3 Apple Tree")
	t.contains(arena:contents(), "cobble 2")
	t.contains(core.write_json(arena:overlay("stock")), "Stock chest: 3 Apple Tree")
	t.equal(act(client, "chests", "filter", far, " "), "The chest takes anything")
end)

t.case("the director proposes another chest when the stock is nearly full", function()
	local stacks = { "default:wood 9" }
	for slot = 2, 30 do
		stacks[slot] = "default:dirt 99"
	end
	local arena = t.stocked_arena(stacks)
	t.command(arena.name, "/plan " .. arena:await_entry("nearly full").id .. " confirm")
	arena:wait("the chest to be made and placed", function()
		return arena.fort.chests[2]
	end)
	arena:await_no_entry("nearly full")
end)

t.case("the form shows the stocks and gives a standing order", function()
	local arena, text = t.stocked_arena({ "default:wood 7" })
	local form = overseer.FormState.new(arena.name, arena.fort, arena:at(0, -0.5, 0), function(state)
		text = overseer.formspec(state)
	end)
	form:handle({ tables = "" })
	t.contains(text, "Apple Wood Planks,7,")
	form:handle({ words = "];x[,", refresh = "" })
	t.contains(text, "words;;\\]\\;x\\[\\,]")
	form:handle({ words = "default:ladder_wood", refresh = "" })
	form:handle({ row = "CHG:2:1" })
	t.contains(text, ";press_2;Keep in stock]")
	form:handle({ typed = "5", press_2 = "" })
	t.contains(text, "Workers will keep 5 Wooden Ladder")
	form:handle({ tables = "" })
	t.contains(text, "cell_141")
end)

t.case("a standing order, a workshop and a filter are given before a restart", function()
	local arena = t.stocked_arena({ "default:cobble 1" })
	arena:wait_for(arena:order("bench", 3, 0, 0, 3, 0, { node = "default:cobble" }), "Done")
	t.command(arena.name, "/keep 4 sticks")
	assert(industry.filters.set(arena.name, arena.fort.chests[1].pos, "stick, wood"))
	t.storage:set_string("keeper", arena.name)
end)

t.case_after_restart("they hold after it", function()
	local arena = t.arena.of(t.storage:get_string("keeper"))
	arena:chest():add_item("main", "default:wood 2")
	arena:await_stock("default:stick", 4)
	t.equal(arena:placed("industry:bench"), 1)
	t.contains(rows(t.client.ready(arena), "chests"), "|stick, wood|")
end)
