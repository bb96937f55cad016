local t = ...

t.case("sheets: a worker has its load and tools, and takes only a fit name", function()
	local arena = t.arena.new()
	local worker = arena:wake()
	worker:give("default:mese 3")
	local sheet = arena:sheet("worker:w1")
	t.equal(sheet.title, worker.record.name)
	t.equal(("%d %s"):format(sheet.items[1].count, sheet.items[1].title), "3 Mese Block")
	t.contains(t.fact(sheet, "Tools"), "Pickaxe 100%")
	t.equal(t.fact(sheet, "Health"), 100)
	t.equal(t.fact(sheet, "Food"), "Fed")
	for _, name in ipairs({ " ", ("x"):rep(33), arena.fort.workers[2].name }) do
		t.equal(arena:use("worker:w1", "rename", name), false, name)
	end
	assert(arena:use("worker:w1", "rename", " Urist "))
	t.equal(worker.body.object:get_properties().nametag, "Urist")
	assert(arena:use("worker:w1", "enlist", true))
	t.equal(worker.record.enlisted, true)
	t.equal(arena:sheet("worker:w9"), nil)
end)

t.case("sheets: a worker sleeps in its own bed, and the others leave that alone", function()
	local arena = t.arena.new(function(it)
		it:lay_bed(3, 0)
		it:lay_bed(9, 0)
	end)
	local first = arena:wake()
	local second = labour.live_workers(arena.fort)[2]
	local function bed_of(worker)
		rooms.send_to_bed(worker)
		local task = arena:wait("a worker to go to bed", function()
			return worker:duty_task()
		end)
		arena:wait("it to get up", function()
			return not worker:duty_task()
		end)
		return (task.pos - arena.home).x
	end
	local near, far = arena:sheets(3, 0, 1)[1], arena:sheets(9, 0, 0)[1]
	t.equal(near.subtitle, "For anyone")
	t.equal(arena:use(near.id, "give", "w9"), false)
	assert(arena:use(near.id, "give", "w2"))
	t.equal(bed_of(first), 9)
	assert(arena:use(far.id, "give", "w2"))
	t.equal(arena:sheet(near.id).subtitle, "For anyone")
	t.equal(bed_of(second), 9)
	assert(arena:use("worker:w1", "own_bed", true))
	t.equal(arena:sheet(near.id).subtitle, first.record.name .. "'s bed")
end)

t.case("sheets: a chest, a door, a bench and a room have their verbs", function()
	local arena = t.arena.new(function(it)
		it:hang_door(4, 0, 0)
		it:set(0, 0, 4, "industry:bench")
	end)
	arena:wake()
	local place = arena.fort.chests[1].pos - arena.home
	local chest = arena:wait("the chest to be counted", function()
		local sheet = arena:sheets(place.x, place.y + 3, place.z)[1]
		return sheet and sheet.items and sheet
	end)
	assert(arena:use(chest.id, "filter", "wood"))
	t.equal(t.fact(arena:sheet(chest.id), "Takes"), "wood")
	assert(arena:use(chest.id, "unstock"))
	t.equal(t.actions(arena:sheet(chest.id)), "stock")
	t.equal(arena:sheet(chest.id).items, nil, "what a chest outside the stock holds")

	local door = arena:sheets(4, 1, 0)[1]
	assert(arena:use(door.id, "lock"))
	t.equal(arena:sheet(door.id).subtitle, "Locked")
	t.equal(select(2, arena:use(door.id, "lock")), "That can no longer be done")
	assert(arena:use(door.id, "unlock"))
	assert(arena:use(door.id, "take_down"))
	arena:wait("the door to go", function()
		return not arena:sheet(door.id)
	end)

	local bench = arena:sheets(0, 0, 4)[1]
	assert(arena:use(bench.id, "use_workshop"))
	assert(arena:use(bench.id, "make", "2 mese pickaxes"))
	t.contains(t.fact(arena:sheet(bench.id), "Order"), "Make 2 Mese Pickaxe")
	assert(arena:use(bench.id, "cancel", "1"))
	t.equal(t.fact(arena:sheet(bench.id), "Order"), nil)

	arena:order("room:bedroom", -9, 0, -9, -8, -8, { name = "Attic" })
	local room = arena:sheets(-8, 0, -9)[1]
	assert(arena:use(room.id, "rename", "Cellar"))
	t.equal(arena:overlay("rooms")[1].name, "Cellar")
	assert(arena:use(room.id, "remove"))
	t.equal(#arena:overlay("rooms"), 0)
end)

t.case("sheets: a bench lists what the stock can make, and says what its queue waits for", function()
	local arena = t.arena.new(function(it)
		it:set(0, 0, 4, "industry:bench")
	end)
	arena:wake()
	arena:chest():set_list("main", { "default:wood" })
	local bench = arena:sheets(0, 0, 4)[1]
	assert(arena:use(bench.id, "use_workshop"))
	arena:allow(1, "craft", false)
	arena:allow(2, "craft", false)
	arena:wait("sticks to be listed", function()
		return arena:use(bench.id, "make_one", "default:stick")
	end)
	t.equal(select(2, arena:use(bench.id, "make_one", "default:stick")), "Workers will make 2 Stick")
	t.equal(arena:use(bench.id, "make_one", "default:pick_mese"), false, "what the stock cannot make")
	t.equal(select(2, arena:use(bench.id, "make", "mese pickaxe")), "Workers will make 1 Mese Pickaxe")
	t.contains(select(2, arena:use(bench.id, "make", "2 pickaxes")), "such as Bronze Pickaxe, Diamond Pickaxe")
	arena:allow(1, "craft", true)
	arena:wait("the bench to wait for mese", function()
		return arena:sheet(bench.id).subtitle == "Waiting for materials"
	end)
end)

t.case("sheets: an ore that has been seen can be mined", function()
	local arena = t.arena.new(function(it)
		it:set(3, -1, 3, "default:stone_with_coal")
		it:set(3, -6, 3, "default:stone_with_coal")
	end)
	arena:wake()
	t.equal(#arena:sheets(3, -6, 3), 0, "sheets of hidden ore")
	local ore = arena:sheets(3, 0, 3)[1]
	t.equal(ore.title, "Coal Ore")
	assert(arena:use(ore.id, "vein"))
	t.equal(arena:sheet(ore.id), nil, "its sheet once it is planned")
	arena:wait("it to be dug", function()
		return arena:real(3, -1, 3) == "air"
	end)
end)

t.case("sheets: a plan and a proposal have theirs, as far as the role allows", function()
	local arena = t.arena.new()
	local planner, viewer = arena:admit("planner"), arena:admit("viewer")
	local plan = arena:dig(4, -12, 4, 6, 4)
	local sheet = arena:sheets(5, -12, 4)[1]
	t.equal(t.actions(sheet), "pause priority cancel")
	t.equal(t.actions(viewer:sheet(sheet.id)), "")
	t.equal(planner:use(sheet.id, "pause"), false)
	t.equal(planner:use(sheet.id, "cancel"), false)
	t.equal(viewer:use("worker:w1", "allow:dig", false), false)
	t.equal(viewer:sheet("worker:w1").actions[1].disabled, true)
	assert(arena:use(sheet.id, "pause") and arena:use(sheet.id, "priority", "5"))
	t.equal(("%s %d"):format(plan.paused, plan.priority), "true 5")
	assert(arena:use(sheet.id, "cancel"))
	t.equal(#arena:sheets(5, -12, 4), 0)

	planner:dig(4, -14, 4, 6, 4)
	local proposal = arena:sheets(4, -14, 4)[1]
	t.equal(t.actions(planner:sheet(proposal.id)), "cancel")
	assert(arena:use(proposal.id, "act"))
	t.equal(#labour.proposals.list(arena.fort), 0)
end)

t.case("sheets: nothing is told of what nobody has seen, and bad requests are refused", function()
	local arena = t.arena.new(function(it)
		it:set(2, -6, 2, "default:chest")
		it:set(3, -6, 2, "industry:bench")
	end)
	t.equal(#arena:sheets(2, -6, 2) + #arena:sheets(3, -6, 2) + #arena:sheets(2, 0, 2), 0)
	t.equal(arena:sheet("chest:" .. core.pos_to_string(arena:at(2, -6, 2))), nil)
	for _, id in ipairs({ "", "chest", "chest:(1,2)", "chest:(1e9,0,0)", "door:(0.5,0,0)", "nothing:1", "zone:x" }) do
		t.equal(arena:sheet(id), nil, id)
		t.equal(arena:use(id, "lock"), false, id)
	end
	local client = t.client.ready(arena)
	for _, fields in ipairs({
		{ seq = "1" },
		{ seq = 1, pos = { x = 1 } },
		{ seq = 1, id = 5 },
		{ seq = 1, id = false },
	}) do
		fields.t = "sheets"
		t.equal(client:ask(fields).ok, false)
	end
	t.equal(client:request({ t = "sheet_action", id = 5, action = "rename", text = "" }).ok, false)
	t.equal(arena:use("worker:w1", "allow:dig", "yes"), false)
end)
