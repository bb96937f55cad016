local t = ...

local function crew(arena)
	arena:plan_view(0, 0, 0, 0, "www")
end

local function entry(arena, id)
	for _, each in ipairs(overseer.plan_list.entries(arena.fort, arena.name)) do
		if each.id == id then
			return each
		end
	end
end

local function await(arena, id, state)
	arena:wait(id .. " to be " .. state, function()
		return (entry(arena, id) or {}).state == state
	end)
end

local function box(client, tool, x0, y0, z0, x1, y1, z1)
	local a, b = client.arena:at(x0, y0, z0), client.arena:at(x1, y1, z1)
	return client:request({ t = "order", tool = tool, a = a, b = b, name = "", node = "", facing = 0 })
end

t.case("a plan of 20,000 cells is one plan, and is taken whole or not at all", function()
	local arena = t.arena.new(crew)
	local client, boxes = t.client.ready(arena), {}
	for i = 1, 4 do
		boxes[i] = { "dig", -1 - 2 * i, -25, -25, 24, 24 }
	end
	for cause, spoilt in pairs({
		["outside your claim"] = { "dig", -3, 0, 0, 900, 0 },
		["not a material"] = { "wall", 0, 5, 5, 5, 5, "default:apple" },
		["a tool that plans work"] = { "lock", 0, 5, 5, 5, 5 },
	}) do
		t.contains(client:plan({ boxes[1], boxes[2], spoilt }).reason, cause)
	end
	local too_many = {}
	for i = 1, 53 do
		too_many[i] = boxes[1]
	end
	t.contains(client:plan(too_many).reason, "at most 262144 cells")
	t.contains(client:plan(boxes, { n = 5 }).reason, "did not arrive whole")
	t.equal(#arena.board.plans, 0)

	local reply = client:plan(boxes, { name = "Halls" })
	t.equal(reply.reason, "Planned: 20000 cells")
	local plans = labour.plans(arena.fort)
	t.equal(
		table.concat({ #plans, plans[1].id, plans[1].title, plans[1].total }, " "),
		"1 " .. reply.id .. " Halls 20000"
	)
	t.equal(client:ask({ t = "plan", req = "request:" .. client.requests, n = 4 }).text, reply.text)
	assert(labour.adjust(arena.name, reply.id, { paused = true }))
	t.equal(entry(arena, reply.id).state, "Paused")
	t.equal(box(client, "erase", -25, -3, -25, 24, -5, -1).reason, "Erased: 5000 cells")
	t.equal(entry(arena, reply.id).total, 15000)
	t.equal(tostring(arena:mark(0, -3, -1)) .. " " .. arena:mark(0, -3, 0).state, "nil accepted")
	assert(labour.cancel(arena.name, reply.id))
	t.equal(entry(arena, reply.id), nil)
	arena:wait("its parts to go", function()
		return not arena.board.sections[1]
	end)
	t.equal(#fortress.store.keys(("order:%d:o"):format(arena.fort.id)), 0)
end)

t.case("a large plan gets one way in, is dug across tiles, and is then furnished", function()
	local arena = t.arena.new(crew)
	local client = t.client.ready(arena)
	local boxes = { { "door", -5, 6, 3, 6, 3 }, { "dig", -5, 3, 3, 21, 3 } }
	local id = client:plan(boxes, { way_in = true }).id
	await(arena, id, "Done")
	arena:assert_clear(7, -5, 3, 21, 3)
	t.contains(arena:real(6, -5, 3), "door")
	assert(arena:is_walkable_to(21, -5, 3), "it cannot be walked to")
	arena:wait("its parts to go", function()
		return not arena.board.plans[1]
	end)
	local done = entry(arena, id)
	assert(done.done == done.total and done.total > 39 and done.total < 70, dump(done))
end)

t.case("a ladder with no wall hangs from the next", function()
	local arena = t.arena.new(function(arena)
		crew(arena)
		arena:fill(3, -3, -2, 7, -2, 2, "air")
	end)
	local ladders = {}
	for y = -1, -3, -1 do
		ladders[-y] = { "ladder", y, 5, 0, 5, 0 }
	end
	await(arena, t.client.ready(arena):plan(ladders).id, "Done")
	assert(arena:is_walkable_to(3, -3, 2), "the cave cannot be walked to")
end)

t.case("a project waits until it is released, in part and then whole", function()
	local arena = t.arena.new(crew)
	local client = t.client.ready(arena)
	local id = client:plan({ { "detail", -1, 3, 2, 8, 3 } }, { name = "Moat [1];", save = true }).id
	arena:settle()
	t.equal(#arena.board.plans .. arena:real(3, -1, 2):sub(1, 7), "0default")
	t.equal(arena:mark(8, -1, 3).reason, "Saved in Moat [1];")
	local viewer = arena:admit("viewer").name
	t.contains(select(2, labour.projects.drop(viewer, id)), "Only a manager")
	t.equal(overseer.plan_list.entries(arena.fort, viewer)[1].title, "Moat [1];")

	t.contains(box(client, "release", 20, -1, 0, 22, -1, 5).reason, "No project")
	await(arena, box(client, "release", 5, -3, 0, 6, 0, 9).id, "Done")
	t.equal(arena:section(3, 8, -1, -1, 2):gsub("[^.]", "#"), "##..##")
	t.equal(entry(arena, id).total, 8)
	await(arena, client:request({ t = "act", id = id }).id, "Done")
	t.equal(arena:section(3, 8, -1, -1, 3), "......")
	t.equal(entry(arena, id), nil)
end)

t.case("a planner's large plan is saved for a manager", function()
	local arena = t.arena.new(crew)
	local client = t.client.ready(arena:admit("planner"))
	local reply = client:plan({ { "detail", -1, 3, 2, 8, 3 } })
	t.contains(reply.reason, "waits for a manager")
	t.contains(client:request({ t = "act", id = reply.id }).reason, "Only a manager")
	t.equal(client:request({ t = "cancel", id = reply.id }).reason, "Project deleted")
end)

t.case("a vein is followed as digging shows it, and no farther", function()
	local arena = t.arena.new(function(arena)
		crew(arena)
		arena:fill(5, 0, -4, 16, 3, 4, "default:stone")
		arena:fill(5, 0, 0, 10, 0, 0, "default:stone_with_iron")
		arena:set(10, 0, 1, "default:stone_with_iron")
		arena:set(14, 0, 0, "default:stone_with_iron")
	end)
	t.contains(select(2, arena:try("vein", 5, 0, 2, 5, 2)), "No unplanned ore")
	local plan = arena:order("vein", 5, 0, 0, 5, 0)
	t.equal(#plan.sections[1].jobs, 2)
	arena:wait("the vein to be dug", function()
		return plan.removed
	end)
	t.equal(arena:real(10, 0, 1) .. " " .. arena:real(14, 0, 0), "air default:stone_with_iron")
end)

t.case("a vein stops where it is erased", function()
	local arena = t.arena.new(function(arena)
		crew(arena)
		arena:fill(5, 0, -4, 12, 3, 4, "default:stone")
		arena:fill(5, 0, -2, 5, 0, 2, "default:stone_with_iron")
	end)
	local plan = arena:order("vein", 5, 0, 0, 5, 0)
	labour.adjust(arena.name, plan:id(), { paused = true })
	t.contains(box(t.client.ready(arena), "erase", 5, 0, 1, 5, 1, 2).reason, "Erased")
	labour.adjust(arena.name, plan:id(), { paused = false })
	arena:wait("the rest to be dug", function()
		return plan.removed
	end)
	t.equal(arena:real(5, 0, 0) .. " " .. arena:real(5, 0, 1), "air default:stone_with_iron")
end)

t.case("a saved floor under rock stays saved, and a large plan counts all that it lacks", function()
	local arena = t.arena.new(crew)
	local client = t.client.ready(arena)
	local floors = { { "floor", -1, 3, 2, 4, 2, "default:brick" }, { "floor", 0, -10, 4, 10, 5, "default:brick" } }
	local id = client:plan(floors, { name = "Paving", save = true }).id
	local reply = client:request({ t = "act", id = id })
	t.equal(reply.reason, "Planned: 42 cells. 2 more stay saved until their place is dug or seen")
	t.contains(client:request({ t = "act", id = id }).reason, "None of it can be started")
	t.equal(entry(arena, id).total, 2)
	arena:wait("the shortage to be counted", function()
		return (entry(arena, reply.id).missing or {}).count == 42
	end)
	t.contains(entry(arena, reply.id).reason, "42")
end)

t.case("a planner's release says how far it reaches, and is confirmed only if it works", function()
	local arena = t.arena.new(crew)
	local id = box(t.client.ready(arena:admit("planner")), "release", 1, 0, 1, 4, -2, 2).id
	t.contains(entry(arena, id).reason, "4 by 2")
	t.equal(t.client.ready(arena):request({ t = "act", id = id }).reason, "No project is saved there")
	assert(entry(arena, id), "the proposal has gone")
end)
