local t = ...

t.case("a request id is applied once and its reply replayed", function()
	local arena = t.arena.new()
	local client, a, b = t.client.ready(arena), arena:at(5, -9, 5), arena:at(6, -9, 5)
	t.contains(client:ask({ t = "plans" }).text, '"plans":[]')
	local first = client:order("camera:1", a, b)
	t.equal(first.ok, true)
	t.equal(first.reason, "Excavation planned: 4 cells")
	t.equal(client:order("camera:1", a, b).text, first.text)
	t.equal(#client:ask({ t = "plans" }).plans, 1)

	t.equal(client:order("camera:2", a, b, { way_in = true }), nil, "a way in takes a moment")
	t.equal(client:order("camera:2", a, b, { way_in = true }), nil, "a repeat meanwhile")
	t.equal(
		t.wait("the reply", function()
			return client:take()
		end).ok,
		true
	)
	t.equal(#client:ask({ t = "plans" }).plans, 2)

	t.equal(client:ask({ t = "cancel", req = "camera:3", id = "o2" }).ok, true)
	t.equal(client:ask({ t = "cancel", req = "camera:3", id = "o2" }).ok, true)
	t.equal(client:ask({ t = "cancel", req = "camera:4", id = "o2" }).ok, false)

	client = t.client.ready(arena)
	t.equal(client:order("camera:1", a, a).reason, "Excavation planned: 2 cells", "ids restart on a new grant")
	t.equal(#client:view(-9, 0, 0, 9, 9).orders, 2, "one mark a cell")
	assert(labour.cancel(arena.name, "o1") and labour.cancel(arena.name, "o3"))
	t.equal(#client:view(-9, 0, 0, 9, 9).orders, 0)
end)

t.case("bad input is refused with a reason", function()
	local arena = t.arena.new()
	local client, pos = t.client.new(arena), arena:at(5, -9, 5)
	t.contains(client:order("early", pos, pos).reason, "ready first")
	t.equal(client:ask({ t = "ready" }).t, "hello")

	local orders = {
		{ "gives no orders", { tool = "inspect" } },
		{ "gives no orders", { tool = { "dig" } } },
		{ "whole node positions", { a = "here" } },
		{ "whole node positions", { a = vector.offset(pos, 0.5, 0, 0) } },
		{ "whole node positions", { b = { x = 1e300, y = pos.y, z = 0 } } },
		{ "one level", { b = vector.offset(pos, 0, 1, 0) } },
		{ "at most 512", { b = vector.offset(pos, 16, 0, 15) } },
		{ "outside your claim", { a = arena:at(500, 0, 0), b = arena:at(500, 0, 0) } },
		{ "outside your claim", { a = arena.fort.claim.max, b = arena.fort.claim.max } },
		{ "nothing to dig", { a = arena:at(3, 0, 3), b = arena:at(4, 0, 4) } },
		{ "true or false", { way_in = "yes" } },
		{ "80 characters", { name = ("x"):rep(81) } },
		{ "needs a node", { node = 7 } },
		{ "facing", { facing = 4 } },
		{ "kind 'block'", { tool = "wall" } },
		{ "kind 'block'", { tool = "wall", node = "default:sand" } },
		{ "kind 'door'", { tool = "door", node = "default:cobble" } },
		{ "kind 'block'", { tool = "wall", node = "default:cobble 99" } },
		{ "Nobody has seen", { tool = "wall", node = "default:cobble" } },
		{ "same cell", { tool = "door", node = "doors:door_wood", b = vector.offset(pos, 1, 0, 0) } },
		{ "outside your claim", { tool = "stairwell", a = arena:at(0, -90, 0), b = arena:at(0, -90, 30) } },
		{ "No tree", { tool = "chop" } },
		{ "Nothing ripe", { tool = "harvest" } },
		{ "No chest", { tool = "stock" } },
		{ "No stock chest", { tool = "unstock" } },
		{ "from 1 to 5", { priority = 9 } },
		{ "8192 bytes", { padding = ("x"):rep(9000) } },
	}
	for i, case in ipairs(orders) do
		local reply = client:order("bad:" .. i, pos, pos, case[2])
		t.equal(reply.ok, false, case[1])
		t.contains(reply.reason, case[1])
	end
	local texts = {
		{ "JSON object", "" },
		{ "JSON object", "{" },
		{ "JSON object", "7" },
		{ "nest", ("["):rep(4000) },
		{ "nest", '{"a":"]]]]\\"]]]]","b":[[[[[[[[[]]]]]]]]]}' },
		{ "needs an id", '{"v":1,"t":"cancel","req":{}}' },
		{ "no such", '{"v":1,"t":"cancel","req":"c"}' },
		{ "no such", '{"v":1,"t":"act","req":"d","id":"o1"}' },
		{ "whole seq", '{"v":1,"t":"view","seq":0.5,"y":0}' },
		{ "rectangle", '{"v":1,"t":"view","seq":1,"y":0,"rect":[]}' },
		{ "rectangle", '{"v":1,"t":"view","seq":1,"y":0,"rect":{"x0":0,"x1":64,"z0":0,"z1":0}}' },
		{ "rectangle", '{"v":1,"t":"view","seq":1,"y":0,"rect":{"x0":1,"x1":0,"z0":0,"z1":0}}' },
	}
	for _, case in ipairs(texts) do
		t.contains(client:ask(case[2]).reason, case[1])
	end
	for _, ignored in ipairs({ '{"v":2,"t":"ping"}', '{"v":1,"t":"dance"}', '{"v":1}', "[]" }) do
		t.equal(client:ask(ignored), nil, ignored)
	end
	t.equal(#labour.plans(arena.fort), 0)
	t.equal(client:order("accents", pos, pos, { name = ("é"):rep(80) }).ok, true)
	assert(labour.cancel(arena.name, "o1"))
end)

t.case("mangled messages never throw", function()
	local arena, random = t.arena.new(), PcgRandom(7)
	local client, pos = t.client.ready(arena), arena:at(5, -9, 5)
	local answers = 0
	client.session.send = function()
		answers = answers + 1
	end
	local odd = { -1, 0.5, 1e18, "", "\255", true, false, { 1 }, { x = "1", y = 2 } }
	for i = 1, 1500 do
		local message = table.copy(client:view_message(0, 0, 0, 3, 3))
		message.t = ({ "view", "order", "cancel", "ready", "adjust", "order", "act" })[i % 7 + 1]
		message.req, message.id, message.tool, message.a, message.b =
			"r" .. i, "o1", labour.tools[random:next(1, #labour.tools)].id, pos, table.copy(pos)
		message.name, message.node, message.facing = "", "", 0
		local fields = {
			"t",
			"seq",
			"y",
			"rect",
			"req",
			"id",
			"tool",
			"a",
			"b",
			"name",
			"node",
			"facing",
			"way_in",
			"priority",
			"paused",
		}
		local value = odd[random:next(1, #odd + 1)]
		if i % 3 == 0 then
			message.rect.x1, message.b.y = value, value
		else
			message[fields[random:next(1, #fields)]] = value
		end
		client:ask(message)
		client.session:send_view(client.now, true)
	end
	assert(answers > 1000, "most are answered")
	for _, plan in ipairs(labour.plans(arena.fort)) do
		labour.cancel(arena.name, plan.id)
	end
end)

t.case("a flood is refused, and the last view is still answered", function()
	local arena = t.arena.new()
	local client, pos = t.client.ready(arena), arena:at(5, -9, 5)
	for _ = 1, 40 do
		client.session:receive(core.write_json(client:view_message(0, 0, 0, 3, 3)), client.now)
	end
	t.equal(#client.inbox, 0)
	t.equal(client:pass(0.2).seq, 40)

	for i = 1, 2000 do
		local order = { v = 1, t = "order", req = "r" .. i, tool = "dig", a = pos, b = pos }
		order.name, order.node, order.facing = "", "", 0
		client.session:receive(core.write_json(order), client.now)
	end
	t.equal(#labour.plans(arena.fort), 30)
	t.equal(#client.inbox, 60)
	t.contains(client.inbox[60].reason, "slow down")
	client.inbox = {}
	for i = 31, 64 do
		t.equal(client:order("r" .. i, pos, pos).ok, true, "a refused id may be tried again")
	end
	t.contains(client:order("last", pos, pos).reason, "64 plans")
	for i = 1, 64 do
		assert(labour.cancel(arena.name, "o" .. i))
	end
end)

t.case("a session ends on leave and on silence", function()
	local arena = t.arena.new()
	local client = t.client.new(arena)
	client:pass(600)
	t.equal(client.session.ended, nil, "a client that uses the form")

	client = t.client.ready(arena)
	client:pass(13)
	t.equal(client:ask({ t = "ping" }).t, "pong")
	client:pass(14)
	t.equal(client.session.ended, nil)
	client:pass(2)
	t.equal(client.session.ended, "silent")

	client = t.client.ready(arena)
	client:ask({ t = "leave" })
	t.equal(client.session.ended, "left")
	t.equal(client:ask({ t = "ping" }), nil)
end)

-- Returns what a change had written to the journal by the time that it was answered.
local function journal_of(change)
	local lines, append = {}, fortress.journal.append
	local function note(key, text)
		table.insert(lines, key .. " " .. text)
		append(key, text)
	end
	t.replacing(fortress.journal, { append = note }, change)
	return table.concat(lines, "\n")
end

t.case_alone("what is accepted by channel, chat or form is in the journal before the answer", function()
	local arena = t.arena.new()
	local client, member = t.client.ready(arena), arena:admit("viewer")
	local form = overseer.FormState.new(arena.name, arena.fort, arena.home, function() end)
	local plan = arena:dig(20, -9, 20, 21, 20)
	local feet = arena.fort.workers[1].pos
	local function check(what, change)
		fortress.store.flush()
		assert(journal_of(change) ~= "", what .. " was answered before it was saved")
		t.equal(journal_of(fortress.store.flush), "", "what " .. what .. " left unsaved")
	end

	for _, message in ipairs({
		{ t = "adjust", id = plan:id(), priority = 5 },
		{ t = "rename", name = "Deephold" },
		{ t = "enlist", id = labour.workers(arena.fort)[1].id, enlisted = true },
		{ t = "order", tool = "dismiss", a = feet, b = feet, name = "", node = "", facing = 0 },
		{ t = "recruit" },
	}) do
		check(message.t, function()
			assert(client:request(message).ok)
		end)
	end
	for _, line in ipairs({
		"/plan 1 pause",
		"/plan 1 priority 2",
		"/plan 1 act",
		"/fortress name Highhold",
		"/fortress role " .. member.name .. " manager",
		"/fortresses " .. arena.fort.id .. " pause",
		"/fortresses " .. arena.fort.id .. " resume",
	}) do
		check(line, function()
			t.command(arena.name, line)
		end)
	end
	form:choose(labour.tools_by_id.dig)
	form.way_in = false
	form:pick(arena:at(5, -9, 5))
	form:pick(arena:at(6, -9, 5))
	for _, field in ipairs({ "submit", "resume_o1", "sooner_o1", "cancel_o1", "cancel_o2" }) do
		check(field, function()
			form:handle({ [field] = "" })
		end)
	end
end)

t.case("the JSON of lists and overlays reads back as the engine's does", function()
	for _, value in ipairs({
		{ id = 'a"b\\c\n\1é', count = -7, large = 2 ^ 53, part = 0.1, yes = true, no = false },
		{ { pos = vector.new(1, -2, 3), trail = {} }, { false, { 1, 2 } }, "" },
	}) do
		local ours, engines = core.parse_json(overseer.json.encode(value)), core.parse_json(core.write_json(value))
		t.equal(core.write_json(ours), core.write_json(engines))
	end
end)
