local t = ...

local BRICK = "default:stonebrick"

local function site(arena)
	arena:plan_view(0, 0, 0, 0, ".w.w")
end

local function worker_on(arena, test)
	return arena:wait("that stage", function()
		for _, worker in ipairs(arena.board.workers) do
			if worker.task and test(worker.task, worker) then
				return worker
			end
		end
	end)
end

t.case("items are conserved through a cancel at each stage", function()
	local arena = t.arena.new(site)
	local stages = {
		function()
			return true
		end,
		function(task)
			return task.kind == "fetch"
		end,
		function(task)
			return task.kind == "work" and not task.left
		end,
		function(task)
			return task.kind == "work" and task.left
		end,
		function(task)
			return task.plan and task.plan:count("left") < 15
		end,
	}
	for i, stage in ipairs(stages) do
		local plan = arena:wall(20 + 2 * i, 0, -10, 20 + 2 * i, 10)
		if i > 1 then
			worker_on(arena, stage)
		end
		assert(labour.cancel(arena.name, plan:id()))
		local placed = arena:placed(BRICK)
		t.equal(arena:total(BRICK), 99, "the total at stage " .. i)
		arena:settle()
		t.equal(arena:placed(BRICK), placed, "bricks placed after the cancel at stage " .. i)
		t.equal(arena:stocked(BRICK), 99 - placed, "the stock after stage " .. i)
	end
	assert(arena:placed(BRICK) > 0, "nothing was ever built")
end)

t.case("items are conserved through a worker's death", function()
	local arena = t.arena.new(site)
	local plan = arena:wall(30, 0, -10, 30, 10)
	local worker = worker_on(arena, function(task, worker)
		return task.kind == "work" and worker.record.pos.x - arena.home.x > 10
	end)
	local load = worker.record.items[BRICK]
	worker.body.object:punch(nil, 1, { full_punch_interval = 1, damage_groups = { fleshy = 20 } })
	t.equal(#arena.fort.workers, 1)
	t.equal(arena:dropped(BRICK), load)
	t.equal(arena:total(BRICK), 99)
	arena:wait_for(plan, "Done")
	arena:settle()
	t.equal(arena:stocked(BRICK), 99 - 21)
	t.equal(arena:stocked("default:pick_steel"), 3, "picks, with the dead worker's")
end)

t.case("items are conserved through a chest being dug", function()
	local arena = t.arena.new(function(arena)
		site(arena)
		arena:set(0, 0, 6, "default:chest")
	end)
	arena:wait_for(arena:order("stock", -2, 0, 4, 2, 8), "Done")
	local plan = arena:wall(30, 0, -10, 30, 10)
	worker_on(arena, function(task)
		return task.kind == "fetch"
	end)
	-- Minetest Game lets nobody dig a full chest, so it is spilled as other games do.
	local pos = arena.fort.chests[1].pos
	for _, stack in ipairs(arena:chest():get_list("main")) do
		core.add_item(pos, stack)
	end
	core.remove_node(pos)
	t.equal(arena:total(BRICK), 99)
	arena:wait_for(plan, "Done")
	arena:settle()
	t.equal(#arena.fort.chests, 1)
	t.equal(arena:stocked(BRICK), 99 - 21)
	t.equal(arena:stocked("doors:door_wood"), 8)

	plan = arena:order("detail", 0, 0, 6, 0, 6)
	t.equal(arena:wait_for(plan, "Blocked").reason, "Chest may not be dug")
end)

t.case_alone("items are conserved through an unloaded area", function()
	local arena = t.arena.new(site)
	local plan = arena:wall(30, 0, -10, 30, 10)
	worker_on(arena, function(task)
		return task.kind == "work"
	end)
	-- The loader's limit is used up by others, so the engine drops this land and the puppets on it.
	local hold, load_area, recount = fortress.loader.hold, core.load_area, arena.fort.chests[1]
	function fortress.loader.hold(pos, margin)
		return vector.distance(pos, arena.home) > 100 and hold(pos, margin)
	end
	core.load_area, recount.due = function() end, math.huge
	local ok, problem = pcall(t.wait, "the land to be unloaded", function()
		return core.get_node(arena.fort.workers[1].pos).name == "ignore"
	end)
	fortress.loader.hold, core.load_area, recount.due = hold, load_area, 0
	assert(ok, problem)
	t.equal(arena:total(BRICK), 99)
	arena:wait_for(plan, "Done")
	arena:settle()
	t.equal(arena:stocked(BRICK), 99 - 21)
	t.equal(#core.get_objects_inside_radius(arena.home, 60), 2, "puppets")
end)

t.case("a plan waits for materials, and says which and how many", function()
	local arena = t.arena.new(site)
	arena:chest():set_list("main", { "default:brick 3" })
	local plan, later = arena:wall(5, 0, 0, 5, 9, "default:brick"), arena:wall(15, 0, 0, 15, 1, "default:brick")
	arena:settle()
	local entry = arena:summary(plan)
	t.equal(entry.state .. entry.done, "Blocked3")
	t.equal(entry.reason, "Waiting for 7 Brick Block, for want of 36 Clay Lump and 4 Apple Tree")
	t.equal(entry.missing.name .. entry.missing.count, "default:brick7")
	t.contains(arena:summary(later).reason, "Waiting for 2 Brick Block")
	t.equal(labour.materials(arena.fort)[1].count, 0)

	arena:chest():add_item("main", "default:brick 20")
	arena:wait_for(plan, "Done")
	arena:settle()
	local material = t.client.ready(arena).hello.materials[1]
	t.equal(("%s %s %d"):format(material.name, material.kind, material.count), "default:brick block 11")
end)

t.case("a full stock loses nothing, and a new chest takes the load", function()
	local arena = t.arena.new(site)
	for slot = 1, 32 do
		arena:chest():set_stack("main", slot, slot == 1 and "default:chest 2" or "default:dirt 99")
	end
	arena:order("detail", 5, -1, 0, 9, 0)
	arena:settle()
	t.equal(arena:carried("default:cobble"), 5)
	assert(dump(labour.workers(arena.fort)):match("No room in the stock"))
	arena:order("chest", -4, 0, -4, -4, -4, { node = "default:chest" })
	arena:settle()
	t.equal(#arena.fort.chests, 2)
	t.equal(arena:stocked("default:cobble"), 5)
	t.equal(select(2, arena:try("unstock", -9, 0, -4, -1, -4)), "Chests removed from the stock: 1")
	t.equal(fortress.stock.totals(arena.fort)["default:cobble"], nil)
end)

t.case("another player's locked chest is not added to the stock, and named items are left alone", function()
	local arena = t.arena.new(function(arena)
		for x, owner in pairs({ [3] = "neighbour", [5] = arena.name }) do
			arena:set(x, 0, 0, "default:chest_locked")
			core.get_meta(arena:at(x, 0, 0)):set_string("owner", owner)
			local heirloom, inventory = ItemStack("default:goldblock"), core.get_meta(arena:at(x, 0, 0)):get_inventory()
			heirloom:get_meta():set_string("description", "Heirloom")
			inventory:add_item("main", heirloom)
			inventory:add_item("main", "default:goldblock " .. x)
		end
	end)
	t.equal(arena:wait_for(arena:order("stock", 3, 0, 0, 5, 0), "Blocked").reason, "The chest is locked")
	t.equal(fortress.stock.totals(arena.fort)["default:goldblock"], 5)
	t.equal(
		arena:wait_for(arena:wall(9, 0, 0, 9, 5, "default:goldblock"), "Blocked").reason,
		"Waiting for 1 Gold Block, for want of 9 Gold Lump"
	)
end)
