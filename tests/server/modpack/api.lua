local t = ...

-- What docs/lua-api.md promises. The page is linked into this folder, so the example that runs is the one it shows.
local file = assert(io.open(core.get_modpath(core.get_current_modname()) .. "/lua-api.md"))
local example = assert(file:read("*a"):match("```lua\n(.-)```"), "the page has no example")
file:close()
assert(loadstring(example, "the example"))()

-- The callbacks below serve only the fortresses that have an entry here.
local mods = {}

local function watched(build)
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
		return build and build(arena)
	end)
	mods[arena.fort] = { heard = {} }
	return arena, mods[arena.fort]
end

local function hear(fort, event, ...)
	if mods[fort] then
		mods[fort].heard[event] = { ... }
	end
end

local function throws(text, call, ...)
	local ok, problem = pcall(call, ...)
	t.equal(ok, false, text)
	t.contains(problem, text)
end

t.case_alone("api: the example's tool is offered, ordered from chat, worked and paged", function()
	local arena, said = t.arena.new(function(arena)
		arena:side_view(4, 0, 0, 0, "#.T")
	end), {}
	t.contains(t.client.ready(arena).hello.text, '"title":"Polish"')
	t.replacing(core, {
		chat_send_player = function(_, text)
			said[#said + 1] = text
		end,
	}, function()
		for _, text in ipairs({ arena:at(4, 0, 0):to_string(), arena:at(4, -9, 0):to_string(), "here" }) do
			core.registered_chatcommands.polish.func(arena.name, text)
		end
	end)
	t.equal(
		table.concat(said, "; "),
		"Polishing planned: 1 cell; Nobody has seen that; The corners must be whole node positions"
	)
	local wrong = arena:order("masonry:polish", 6, 0, 0, 6, 0)
	arena:settle()
	t.equal(arena:real(4, 0, 0), "default:stone_block")
	t.equal(arena:entry("The stone shines.").pos, arena:at(4, 0, 0))
	t.equal(arena:summary(wrong).reason, "Only stone can be polished")
end)

t.case("api: a fortress tells what it knows, and takes orders", function()
	local arena = watched()
	local fort, name, home = fortress.of(arena.name), arena.name, arena.home
	t.equal(fortress.of("nobody"), nil)
	assert(table.indexof(fortress.all, fort) > 0 and vector.in_area(fort.home, fort.claim.min, fort.claim.max))
	t.equal(fort.owner .. " " .. fort.members[name], name .. " owner")
	arena:wake()
	local floor = fort.knowledge:node(home.x + 1, home.y - 1, home.z)
	t.equal(table.concat({ floor.name, floor.param2, floor.title }, " "), "default:stone 0 Stone")
	t.equal(fort.knowledge:visible(home.x + 1, home.y - 1, home.z), true)
	t.equal(fort.knowledge:node(home.x, home.y - 5, home.z).unknown, true)
	t.equal(fort.knowledge:visible(home.x, home.y - 5, home.z), false)
	t.equal(labour.materials(fort)[1].name .. " " .. labour.materials(fort)[1].count, "beds:bed_bottom 7")

	local id = arena:order("dig", 9, -9, 9, 9, 9, { priority = 4 }):id()
	t.equal(labour.plans(fort)[1].id .. " " .. labour.plans(fort)[1].priority, id .. " 4")
	t.equal(select(2, labour.adjust(name, id, { paused = true })), "Plan paused")
	t.equal(select(2, labour.cancel("nobody", id)), "You have no fortress")
	t.equal(labour.cancel(name, id), true)
	t.equal(select(2, labour.recruit(name)), "Jorun has joined " .. fort.name)
	t.equal(labour.enlist(name, labour.workers(fort)[2].id, true), true)
	t.equal(labour.workers(fort)[2].enlisted, true)

	local function propose(need)
		local orders = { { tool = "detail", a = arena:at(8, -1, 0), b = arena:at(9, -1, 1) } }
		return labour.propose(fort, { topic = "pond", need = need, author = "A mod", title = "Pond", orders = orders })
	end
	t.equal(propose("fish"):id(), "q1")
	t.equal(select(2, propose("fish")), "That has been proposed already")
	t.equal(propose("frogs"):id() .. " " .. arena:entry("Pond").id .. " " .. arena:entry("Pond").total, "q2 q2 4")
	labour.withdraw(fort, "pond")
	t.equal(arena:entry("Pond"), nil)
end)

for _, event in ipairs({ "live", "step", "stroke", "hurt" }) do
	labour.register_on(event, function(worker, ...)
		hear(worker.fort, event, worker, ...)
	end)
end
fortress.members.register_on_change(function(fort, ...)
	hear(fort, "member", ...)
end)
fortress.Knowledge.listen(function(node)
	return node.name == "default:sandstone"
end, function(fort, ...)
	hear(fort, "node", ...)
end)

t.case("api: listeners hear of workers, members and knowledge", function()
	local arena, mod = watched(function(arena)
		arena:set(9, 0, 0, "default:sandstone")
	end)
	local plan, heard = arena:order("detail", 9, 0, 0, 9, 0), mod.heard
	arena:wait_for(plan, "Done")
	local worker, cell, pos = unpack(heard.stroke)
	t.equal(worker.record.name .. " " .. cell.plan:id(), "Brok " .. plan:id())
	t.equal(("%s %d %s"):format(cell.work_name, cell.facing, cell.plan.by), "dig 0 " .. arena.name)
	t.equal(pos, arena:at(9, 0, 0))
	t.equal(heard.step[1], worker)
	assert(heard.live[2] > 0, "no time was lived")
	t.equal(heard.node[1], pos)
	t.equal(heard.node[2].name .. " " .. heard.node[3].name, "air default:sandstone")
	t.equal(arena:admit("viewer").name .. " viewer", table.concat(heard.member, " "))
	assert(fortress.members.leave(heard.member[1]))
	t.equal(#heard.member, 1)
	worker:set_drag("mud", 0.5)
	t.equal(worker.pace, 0.5)
	labour.health.land(worker, 99)
	t.equal(heard.hurt[2] .. " " .. tostring(worker.gone), "in a fall true")
	throws("no such event", labour.register_on, "sneeze", print)
end)

labour.register_duty(10, function(worker)
	local mod = mods[worker.fort]
	if not (mod and mod.shrine) then
		return mod and mod.post
	end
	local function finish(doer)
		mod.shrine, mod.post, mod.prayed = nil, "At peace", doer.record.pos
	end
	return { pos = mod.shrine, activity = "Praying", duration = 10, finish = finish }
end)

t.case("api: a duty sends a worker, is passed over when out of reach, and can keep it still", function()
	local arena, mod = watched()
	local worker = arena:wake()
	mod.shrine = arena:at(12, -15, 0)
	arena:wait_for(arena:order("detail", 3, -1, 3, 3, 3), "Done")
	arena:settle()
	t.equal(mod.prayed, nil)
	mod.shrine = arena:at(12, 0, 0)
	labour.reconsider(arena.fort)
	arena:await_activity(worker, "Praying")
	arena:await_activity(worker, "At peace")
	assert(vector.distance(mod.prayed, arena:at(12, 0, 0)) <= 2, "it prayed from afar")
end)

labour.register_duty(11, function(worker)
	local mod = mods[worker.fort]
	return mod and mod.duty and mod.duty(worker)
end)

t.case("api: a task reserves its position until it ends, and others walk and unload", function()
	local arena, mod = watched(function(arena)
		arena:plan_view(2, 0, 0, 0, "w")
	end)
	arena:wake()
	local fort, well, bench = arena.fort, arena:at(6, 0, 0), arena:at(6, 0, 1)
	local function on_duty()
		local found
		for _, worker in ipairs(labour.live_workers(fort)) do
			if worker:duty_task() then
				assert(not found, "two workers have the same reservation")
				found = worker
			end
		end
		return found
	end
	function mod.duty()
		return { pos = well, stand = bench, reserve = true, activity = "Drawing", duration = 1e6, bucket = 7 }
	end
	labour.reconsider(fort)
	local worker = arena:wait("a worker at the well", function()
		local found = on_duty()
		return found and select(2, found:duty_task()) and found
	end)
	t.equal(worker.record.pos, bench)
	t.equal(worker:duty_task().bucket, 7)
	assert(worker:has_task() and labour.is_reserved(fort, well) and not labour.is_reserved(fort, bench))
	worker:set_activity("Drinking")
	t.equal(worker:activity(), "Drinking")

	assert(worker:give("default:paper 3") and worker:take("default:paper", 1))
	t.equal(worker:take("default:paper", 3), false)
	function mod.duty(idler)
		if idler.record.items["default:paper"] then
			return { unload = true }
		elseif idler == worker then
			return idler.record.pos == well and "Waiting" or { stand = well, activity = "Strolling" }
		end
		return { stand = arena:at(6, 5, 0), activity = "Flying" }
	end
	local stocked = arena:stocked("default:paper")
	worker:interrupt()
	assert(not worker:has_task() and not labour.is_reserved(fort, well))
	arena:wait("the unloading and the walk", function()
		assert(on_duty() == nil or on_duty() == worker, "a worker set out for a cell in the air")
		return worker:activity() == "Waiting"
	end)
	t.equal(arena:stocked("default:paper") - stocked, 2)
	throws("rank and a function", labour.register_duty, "first", print)
end)

t.case("api: a worker's health, vigour and load stay within bounds", function()
	local arena = watched()
	local worker = arena:wake()
	local record = worker.record
	worker:hurt(5, "in a test")
	worker:heal(2)
	t.equal(record.health, 17)
	worker:heal(99)
	worker:add_vigour(-9)
	t.equal(record.health .. " " .. record.vigour, "20 0")
	worker:add_vigour(9)
	t.equal(record.vigour, 1)
	throws("a number and a cause", worker.hurt, worker, 0 / 0, "in a test")
	throws("not negative", worker.heal, worker, -1)
	throws("needs a number", worker.add_vigour, worker, 0 / 0)
	throws("above 0", worker.take, worker, "default:paper", -1)
	worker:hurt(99, "in a test")
	worker:heal(200)
	assert(worker.gone and record.health <= 0 and not worker:give("default:paper"), "the dead came back")
	t.equal(#labour.live_workers(arena.fort), 0)
end)

labour.register_barriers(function(fort, add)
	local pos = mods[fort] and mods[fort].barrier
	if pos then
		add(pos.x, pos.y, pos.z, "closed")
	end
end)
labour.register_periodic(0.1, function(fort, seconds_awake)
	if mods[fort] then
		mods[fort].seconds_awake = seconds_awake
	end
end)

t.case("api: a fortress tells where workers can walk, and what is planned", function()
	local arena, mod = watched()
	local worker, fort = arena:wake(), arena.fort
	local far, sky = arena:at(8, 0, 0), arena:at(8, 9, 0)
	arena:wait("the ground to be known", function()
		local is_known = labour.has_way_home(fort, far) and labour.is_reachable(fort, arena:at(8, 3, 0))
		return is_known and mod.seconds_awake and mod.seconds_awake > 0
	end)
	assert(labour.is_awake(fort) and labour.time() > 0)
	assert(not labour.is_reachable(fort, sky))
	assert(not labour.has_way_home(fort, sky) and not labour.step_towards_home(fort, sky))
	t.equal(labour.step_towards_home(fort, far), arena:at(7, 0, 0))
	t.equal(labour.standing_cells(fort, far.x, far.z)[1], far)
	t.equal(worker:walk_distance(far), 8)
	t.equal(worker:walk_distance(sky), nil)
	t.equal(worker:find_stand(far, { outside = true }), arena:at(7, 0, 0))
	assert(worker:find_stand(arena:at(8, 3, 0)) and not worker:find_stand(arena:at(8, 3, 0), { levels = 1 }))

	function mod.duty()
		mod.free = worker:find_free_cell(far, function(pos)
			return pos.z == far.z + 2
		end)
	end
	mod.barrier = far
	labour.update_barriers(fort)
	arena:wait("the barrier", function()
		return labour.is_barrier(fort, far) and not worker:walk_distance(far) and mod.free
	end)
	assert(mod.free.z == far.z + 2 and math.abs(mod.free.x - far.x) <= 1, "the free cell is not near")

	local plan = arena:wall(3, 0, 3, 3, 4, "default:brick")
	assert(labour.is_planned(fort, arena:at(3, 0, 3)) and not labour.is_planned(fort, far))
	t.equal(labour.count_planned(fort, "wall") .. " " .. labour.count_planned(fort, "dig"), "2 0")
	local shortage = arena:wait("the shortage", function()
		return labour.list_shortages(fort)[1]
	end)
	t.equal(("%s %s %d"):format(shortage.id, shortage.item, shortage.count), plan:id() .. " default:brick 2")
	labour.order_rescue(arena:admit("planner").name, far, function(ok)
		mod.rescued = ok
	end)
	t.equal(mod.rescued, false, "a planner's rescue")
	throws("block, ladder, door or ornament", labour.register_building, "api:tent", { shape = "tent" })
	throws("above 0", labour.register_periodic, 1, print, 0)
end)

fortress.pages.register_remedy("api:dust", {
	title = "Sweep",
	act = function(name, page, reply, fort)
		fortress.pages.clear(fort, page.topic)
		reply(true, name .. " swept " .. page.key)
	end,
})

t.case("api: a page counts repeats, and its remedy clears it", function()
	local arena = watched()
	local notice = { topic = "api:dust", key = "the hall", level = "note", from = "A mod", text = "Dust." }
	fortress.pages.raise(arena.fort, notice)
	fortress.pages.raise(arena.fort, notice)
	local entry = arena:entry("Dust.")
	t.equal(entry.total .. " " .. entry.act_title, "2 Sweep")
	t.equal(t.client.ready(arena):request({ t = "act", id = entry.id }).reason, arena.name .. " swept the hall")
	t.equal(arena:entry("Dust."), nil)
	notice.text = ("x"):rep(396)
	throws("too long", fortress.pages.raise, arena.fort, notice)
	notice.level = "idle"
	throws("danger, urgent or note", fortress.pages.raise, arena.fort, notice)
	throws("one remedy", fortress.pages.register_remedy, "api:dust", { title = "Blow", act = print })
end)

labour.register_tool({
	id = "api:flag",
	title = "Flag",
	family = "Zones",
	help = "Mark a cell.",
	single = true,
	facing = true,
	apply = function(marked)
		if mods[marked.fort] then
			mods[marked.fort].flag = { x = marked.min.x, y = marked.max.y, z = marked.min.z, by = marked.by }
		end
		return true, "Flag facing " .. marked.facing
	end,
})
fortress.register_overlay("flags", function(fort, y)
	local flag = mods[fort] and mods[fort].flag
	return { flag and flag.y == y and flag or nil }
end, function(flag)
	return { text = "The flag of " .. flag.by, colour = "#123456" }
end)

t.case("api: a tool acts at once, and an overlay reaches the channel and the form", function()
	local arena, form = watched(), nil
	local plan, reason = arena:order("api:flag", 0, 0, 0, 0, 0, { facing = 2 })
	t.equal(tostring(plan) .. " " .. reason, "nil Flag facing 2")
	t.equal(arena:overlay("flags")[1].by, arena.name)
	t.equal(#arena:overlay("flags", -1), 0)
	overseer.FormState
		.new(arena.name, arena.fort, arena:at(0, -0.5, 0), function(state)
			form = overseer.formspec(state)
		end)
		:handle({ cell_137 = "" })
	t.contains(form, "The flag of " .. arena.name)
	t.contains(form, "#123456")
	throws("name of its own", fortress.register_overlay, "flags", print)
	throws("lower-case", fortress.register_overlay, "Flags", print)
	throws("id of its own", labour.register_tool, { id = "dig" })
	throws("registered first", labour.register_tool, { id = "api:a", work = "api:none" })
	throws("cells function", labour.register_tool, { id = "api:a", work = "dig" })
	throws("name of its own", labour.register_work, "dig", {})
	throws("is_done and perform", labour.register_work, "api:a", {})
end)

labour.register_work("api:pillar", {
	is_done = function(_, node)
		return node.name == "default:brick"
	end,
	obstacle = function(cell, knowledge)
		return not knowledge:node(cell.pos.x, cell.pos.y, cell.pos.z).air and "No room for a pillar" or nil
	end,
	result = function(_, pos)
		local brick = fortress.nodes.get("default:brick", 0)
		return {
			{ x = pos.x, y = pos.y, z = pos.z, node = brick },
			{ x = pos.x, y = pos.y + 1, z = pos.z, node = brick },
		}
	end,
	perform = function(_, act)
		core.bulk_set_node({ act.pos, vector.offset(act.pos, 0, 1, 0) }, { name = "default:brick" })
		hear(act.fort, "pillar", act.planner)
	end,
})
labour.register_tool({
	id = "api:pillar",
	title = "Pillar",
	family = "Build",
	help = "Mark a cell.",
	single = true,
	work = "api:pillar",
	cells = function(marked)
		return { marked.min }
	end,
})

t.case_alone("api: work waits on its obstacle, and on protection of any cell of its result", function()
	local arena, mod = watched()
	t.equal(arena:wait_for(arena:order("api:pillar", 3, -1, 0, 3, 0), "Blocked").reason, "No room for a pillar")
	local plan = arena:order("api:pillar", 6, 0, 0, 6, 0)
	t.replacing(core, {
		is_protected = function(pos, name)
			return assert(name ~= "offline") and name == arena.name and pos == arena:at(6, 1, 0)
		end,
	}, function()
		t.equal(arena:wait_for(plan, "Blocked").reason, "This place is protected")
		t.equal(fortress.is_protected(arena.home, arena.name), false)
		t.equal(fortress.is_protected(arena.home, "offline"), true)
	end)
	arena:wait_for(plan, "Done")
	t.equal(arena:real(6, 1, 0) .. " " .. mod.heard.pillar[1], "default:brick " .. arena.name)
end)

-- Kinds are cached, so this one cannot wait for its case.
local VASE = "modpack_scenarios:vase"
core.register_craftitem(VASE, { description = "Vase" })
local own_adapter
own_adapter = fortress.register_game({
	material_kind = function(item, def)
		return item == VASE and "ornament" or own_adapter.material_kind(item, def)
	end,
})

t.case_alone("api: an adapter changes what it names, and leaves the rest", function()
	local game, before = fortress.game, nil
	-- So that the game's own adapter is put back.
	t.replacing(fortress, { game = game }, function()
		before = fortress.register_game({
			is_chest = function(name)
				return name == "default:furnace" or before.is_chest(name)
			end,
		})
		t.equal(before, game)
		fortress.register_game({
			chest = "default:chest_locked",
			supplies = function()
				return { "default:paper 3" }
			end,
			first_tools = function()
				return { "default:pick_mese" }
			end,
			look = function()
				return { visual = "cube", collisionbox = { 0, 0, 0, 1, 1, 1 } }
			end,
			crop = function(name)
				return name == "default:papyrus" and {} or before.crop(name)
			end,
		})
		local arena = watched(function(arena)
			arena:set(4, 0, 0, "default:papyrus")
			arena:set(4, 0, 4, "default:furnace")
		end)
		t.equal(arena:real(0, 0, -3), "default:chest_locked")
		t.equal(arena:stocked("default:paper") .. " " .. arena:carried("default:pick_mese"), "3 1")
		t.equal(fortress.stock.kind_of(VASE), "ornament")
		t.equal(arena:wake().body.object:get_properties().visual, "cube")
		t.equal(select(2, arena:order("stock", 4, 0, 4, 4, 4)), "Stocktaking planned: 1 cell")
		arena:wait_for(arena:order("harvest", 4, 0, 0, 4, 0), "Done")
		t.equal(arena:real(4, 0, 0), "air")
		throws("no function called corp", fortress.register_game, { corp = print })
		throws("no number called chest", fortress.register_game, { chest = 1 })
	end)
end)
