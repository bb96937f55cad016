local t = ...

local function command(name, text)
	return select(2, core.registered_chatcommands.fortress.func(name, text))
end

local function features(capabilities)
	return table.concat(capabilities.features, " ")
end

t.case("a stranger is invited, joins by choice, is given roles, and may be handed the fortress", function()
	local arena, other = t.arena.new(), t.arena.new()
	local owner, guest = arena.name, arena.name .. "Guest"
	t.contains(command(owner, "role nobody viewer"), "No player has that name")
	core.get_auth_handler().create_auth(guest, "")
	t.contains(command(guest, "join"), "Nobody has invited you")
	t.contains(command(owner, "role " .. guest .. " king"), "A role is")
	t.contains(command(owner, "role " .. guest .. " owner"), "Only a member")
	t.contains(command(owner, "  ROLE   " .. guest .. "  Viewer "), "is invited as a viewer")
	t.equal(fortress.of(guest), nil, "the fortress of one who has not accepted")
	t.contains(command(guest, ""), "/fortress join " .. owner)
	command(other.name, "role " .. guest .. " manager")
	t.contains(command(guest, "join"), owner .. " or " .. other.name)
	t.contains(command(guest, "join " .. owner:upper()), "now a viewer")
	t.contains(command(guest, "join " .. other.name), "only one")
	t.contains(command(guest, "role " .. owner .. " none"), "Only the fortress's owner")
	t.contains(command(owner, "leave"), "Make another member the owner first")

	local client = t.client.ready(arena)
	t.equal(
		client:request({ t = "role", name = guest:lower(), role = "owner" }).reason,
		guest .. " will be the owner once they accept"
	)
	t.contains(command(guest, "accept"), "You are now the owner")
	local members = client:ask({ t = "members" }).members
	t.equal(("%s %s %s"):format(members[1].name, members[1].role, members[2].role), guest .. " owner manager")
	t.contains(command(owner, "leave"), "You have left")
	t.equal(fortress.of(owner), nil)
end)

t.case("a viewer sees everything and can change nothing", function()
	local arena = t.arena.new()
	local plan, pos = arena:dig(20, -9, 0, 20, 0), arena:at(5, -1, 5)
	local proposal = arena:admit("planner"):dig(22, -9, 0, 22, 0)
	fortress.pages.raise(arena.fort, { topic = "lava", key = "k", level = "danger", from = "A", text = "B", pos = pos })
	local client = t.client.ready(arena:admit("viewer"))
	t.equal(features(client.hello.capabilities), "workers members schemes sheets clock")
	t.equal(#client:view(-9, 15, -5, 25, 5).orders, 2)
	for _, tool in ipairs(client.hello.tools) do
		t.equal(tool.disabled, tool.id ~= "inspect" or nil, "whether " .. tool.id .. " is disabled")
		t.contains(client:order(tool.id, pos, pos, { tool = tool.id }).reason, "You are a viewer")
	end
	local entries = client:ask({ t = "plans" }).plans
	t.equal(
		("%s %s %s"):format(entries[1].kind, entries[2].id, entries[3].id),
		"page " .. proposal:id() .. " " .. plan:id()
	)
	for _, entry in ipairs(entries) do
		assert(not entry.can_cancel and not entry.can_act, dump(entry))
		for _, kind in ipairs({ "cancel", "act", "adjust" }) do
			t.contains(client:request({ t = kind, id = entry.id, paused = true }).reason, "Only a manager")
		end
	end
	for _, kind in ipairs({ "recruit", "enlist", "role", "rename" }) do
		local message = { t = kind, id = "w1", enlisted = true, name = arena.name, role = "none" }
		t.contains(client:request(message).reason, "Only")
	end
end)

t.case("a planner's orders are proposals, and its plans bear its name", function()
	local arena = t.arena.new()
	local planner, manager = t.client.ready(arena:admit("planner")), t.client.ready(arena:admit("manager"))
	t.equal(features(planner.hello.capabilities), "workers members schemes sheets clock propose dry_run")
	t.contains(planner:order("bad", arena:at(3, 0, 3), arena:at(3, 0, 3)).reason, "nothing to dig")
	local reply = planner:order("a", arena:at(5, -2, 5), arena:at(6, -2, 5))
	t.equal(reply.id .. " " .. reply.reason, "q1 Proposed. A manager must confirm it")
	planner:order("b", arena:at(9, 0, 9), arena:at(10, 0, 10), { tool = "forbid" })
	t.equal(arena:mark(5, -2, 5).state .. " " .. arena:mark(10, 0, 10).state, "proposed proposed")
	t.equal(#labour.plans(arena.fort) + #arena:overlay("zones"), 0)
	t.contains(planner:request({ t = "act", id = "q1" }).reason, "Only a manager")
	t.equal(planner:request({ t = "cancel", id = "q2" }).reason, "Proposal withdrawn")

	t.equal(manager:request({ t = "act", id = "q1" }).reason, "Proposal confirmed")
	local entry = planner:ask({ t = "plans" }).plans[1]
	t.equal(("%s %s %s"):format(entry.id, entry.author, entry.can_cancel), "o1 " .. arena.name .. "planner true")
	arena:wait_for(arena.board.plans[1], "Done")
	t.contains(planner:request({ t = "cancel", id = arena:dig(20, -9, 0, 20, 0):id() }).reason, "Only a manager")
	for i = 1, 17 do
		reply = planner:order("many" .. i, arena:at(i, -9, 9), arena:at(i, -9, 9))
	end
	t.contains(reply.reason, "a planner 16")
end)

t.case("a right that is taken away stops working at once", function()
	local arena = t.arena.new()
	local member = arena:admit("manager")
	local client, pos = t.client.ready(member), arena:at(20, -9, 0)
	t.contains(client:order("a", pos, pos).reason, "Excavation planned")
	command(arena.name, "role " .. member.name .. " planner")
	t.contains(client:request({ t = "adjust", id = "o1", paused = true }).reason, "Only a manager")
	t.contains(client:order("b", pos:offset(2, 0, 0), pos:offset(2, 0, 0)).reason, "Proposed")
	t.contains(client:news()[1].capabilities.summary, "Planner")

	command(arena.name, "role " .. member.name .. " viewer")
	t.equal(client:order("c", pos, pos).ok, false)
	t.equal(client:news()[1].capabilities.tools[2].disabled, true)
	t.equal(labour.proposals.list(arena.fort)[1], nil, "a former planner's proposal")
	assert(client:view(0, 0, 0, 5, 5).cells, "a viewer gets no layer")

	command(arena.name, "role " .. member.name .. " none")
	fortress.pages.raise(arena.fort, { topic = "test", key = "k", level = "note", from = "A", text = "B" })
	t.equal(client:pass(2), nil, "the refresh")
	t.equal(client:news()[1], nil)
	for _, kind in ipairs({ "ready", "plans", "workers", "members" }) do
		t.equal(client:ask({ t = kind }), nil, "the answer to " .. kind)
	end
	t.equal(client.session.ended, "removed")
end)

t.case("the owner of another fortress gets no layer, plan or page of this one", function()
	local arena, other = t.arena.new(), t.arena.new()
	local plan, pos = arena:dig(20, -9, 0, 20, 0), arena:at(5, -1, 5)
	local proposal = arena:admit("planner"):dig(22, -9, 0, 22, 0)
	fortress.pages.raise(arena.fort, { topic = "test", key = "k", level = "note", from = "A", text = "B" })
	local client, offset = t.client.ready(other), arena.home - other.home
	t.equal(client.hello.pages, nil)
	t.equal(client:view(0, offset.x - 9, offset.z - 9, offset.x + 9, offset.z + 9).empty, true)
	t.equal(#client:ask({ t = "plans" }).plans, 0)
	t.contains(client:order("a", pos, pos).reason, "outside your claim")
	for _, id in ipairs({ plan:id(), proposal:id(), arena:entry("B").id }) do
		t.contains(client:request({ t = "cancel", id = id }).reason, "no such")
		t.contains(client:request({ t = "act", id = id }).reason, "no such")
	end
	t.equal(#overseer.plan_list.entries(arena.fort, arena.name), 3)
end)

t.case("names with escapes and non-Latin text arrive as typed, in layers and in the form", function()
	local arena = t.arena.new()
	local client = t.client.ready(arena)
	local typed = 'a]b[c;d,e\\f "%s" [b]@1${x} Зал 寝室 غرفة 🛏'
	t.equal(client:request({ t = "rename", name = typed }).ok, true)
	t.equal(client:news()[1].capabilities.fortress, typed)
	client:order("a", arena:at(0, 0, 0), arena:at(1, 0, 1), { tool = "room:bedroom", name = typed })
	t.equal(arena:overlay("rooms")[1].name, typed)
	local state = overseer.FormState.new(arena.name, arena.fort, arena:at(0, -0.5, 0), function() end)
	state:handle({ cell_137 = "" })
	t.equal(
		select(2, overseer.formspec(state):gsub(core.formspec_escape(typed):gsub("%p", "%%%0"), "")),
		2,
		"times in the form"
	)

	-- The escape itself cannot be shown, so it is spelt out.
	command(arena.name, "name " .. core.get_color_escape_sequence("red") .. core.translate("default", "Stone"))
	t.equal(arena.fort.name, "^[(c@red)^[(T@default)Stone^[E")
	for name, problem in pairs({
		["\255"] = "UTF-8",
		["\237\160\128"] = "UTF-8",
		[("寝"):rep(81)] = "80",
		[" "] = "needs a name",
	}) do
		t.contains(command(arena.name, "name " .. name), problem)
	end
end)
