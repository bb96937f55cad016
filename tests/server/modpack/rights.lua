local t = ...

local GOLD = "default:goldblock"

local function hill(arena)
	arena:fill(4, 0, -3, 12, 2, 3, "default:stone")
end

local function locked_chest(arena, x, owner, item)
	arena:set(x, 0, 5, "default:chest_locked")
	local meta = core.get_meta(arena:at(x, 0, 5))
	meta:set_string("owner", owner)
	meta:get_inventory():add_item("main", item)
end

local function act(arena, id)
	return t.client.ready(arena):request({ t = "act", id = id }).reason
end

t.case("rights: a leaver's plan does not get the owner's land, until it is adopted", function()
	local arena = t.arena.new(hill)
	local leaver, planner = arena:admit("manager"), arena:admit("planner")
	arena:protect(4, 0, 0, 4, 1, 0, arena.name)
	local plan = leaver:dig(4, 0, 0, 4, 0)
	t.equal(arena:wait_for(plan, "Blocked").reason, "This place is protected")
	local early = t.command(arena.name, "/plan 1 adopt")
	assert(fortress.members.leave(leaver.name))
	-- A press of Dig anyway that was on its way as the player left.
	act(arena, plan:id())
	arena:hold(3, function()
		t.equal(arena:real(4, 1, 0), "default:stone")
	end)
	t.contains(early, "needs no adopting")
	local entry = arena:summary(plan)
	t.equal(
		entry.state .. ": " .. entry.reason,
		("Blocked: %s has left; a manager must adopt the plan"):format(leaver.name)
	)
	t.equal(planner:entry("If you adopt it"), nil)
	t.contains(act(planner, "a1"), "Only a manager")
	t.contains(act(arena, arena:entry("If you adopt it").id), "Plan adopted")
	t.equal(arena:wait_for(plan, "Done").by .. " " .. plan.author, arena.name .. " " .. leaver.name)
	t.equal(arena:entry("If you adopt it"), nil)
end)

t.case("rights: a leaver's large plan is adopted whole", function()
	local arena = t.arena.new()
	local leaver = arena:admit("manager")
	local id = t.client.ready(leaver):plan({ { "detail", -1, -20, 9, 19, 9 } }).id
	assert(fortress.members.leave(leaver.name))
	assert(#arena.board.sections > 1, "it has one part")
	t.contains(t.command(arena.name, "/plan"), "can be adopted")
	t.contains(t.command(arena.name, "/plan " .. id .. " adopt"), "Plan adopted")
	arena:wait_for({
		number = tonumber(id:sub(2)),
		id = function()
			return id
		end,
	}, "Done")
end)

t.case("rights: a leaver's chest is closed, and says so, until it is adopted", function()
	local arena = t.arena.new(function(arena)
		arena:set(3, 0, 5, "default:chest")
	end)
	local leaver = arena:admit("manager")
	arena:wait_for(leaver:order("stock", 3, 0, 5, 3, 5), "Done")
	-- The owner's own locked chest comes to stand in its place.
	locked_chest(arena, 3, arena.name, GOLD .. " 2")
	assert(fortress.members.leave(leaver.name))
	local plan = arena:wall(9, 0, 0, 9, 1, GOLD)
	local page = arena:await_entry("added at")
	t.contains(page.reason, "waits for a manager to adopt it")
	t.equal(
		arena:wait_for(plan, "Blocked").reason,
		"Waiting for 2 Gold Block; a stock chest waits for a manager to adopt it"
	)
	t.equal(arena:stocked(GOLD), 2)
	t.contains(act(arena, page.id), "planned")
	arena:wait_for(plan, "Done")
	t.equal(#arena.fort.chests .. " " .. arena.fort.chests[2].by, "2 " .. arena.name)
	arena:await_no_entry("added at")
end)

t.case("rights: a hand-over waits for acceptance, and lends the heir's rights to no plan", function()
	local arena = t.arena.new(hill)
	local heir, other = arena:admit("viewer"), arena:admit("manager")
	arena:protect(4, 0, 0, 4, 1, 0, heir.name)
	local plan = arena:dig(4, 0, 0, 4, 0)
	local function offer()
		t.command(arena.name, "/fortress role " .. heir.name .. " owner")
		t.equal(arena.fort.owner .. " " .. arena.fort.members[heir.name], arena.name .. " viewer")
	end
	offer()
	t.contains(t.command(arena.name, "/fortress leave"), "You are the owner")
	t.contains(t.command(arena.name, "/fortress"), "offered the fortress")
	t.contains(t.command(other.name, "/fortress accept"), "Nobody has offered")
	t.contains(t.command(other.name, "/fortress decline"), "no hand-over")
	t.equal(arena:entry("Hand-over").can_act, false)
	t.equal(other:entry("Hand-over"), nil)
	for _, name in ipairs({ heir.name, arena.name }) do
		offer()
		t.contains(t.command(name, "/fortress decline"), "called off")
		t.contains(t.command(heir.name, "/fortress accept"), "Nobody has offered")
	end
	offer()
	t.contains(act(heir, heir:entry("Hand-over").id), "You are now the owner")
	t.equal(arena.fort.members[arena.name], "manager")
	t.equal(heir:entry("Hand-over"), nil)
	assert(fortress.members.leave(arena.name))
	arena:hold(2, function()
		t.equal(arena:real(4, 1, 0), "default:stone")
	end)
	t.contains(arena:summary(plan).reason, "has left")
	t.equal(core.check_player_privs(heir.name, "embark"), false)
end)

t.case("rights: losing interact stops a player's work at once, and nobody else's", function()
	local arena = t.arena.new(hill)
	local member = arena:admit("manager")
	local plan = member:order("detail", -22, -1, -3, -14, 3)
	arena:wait("some progress", function()
		return arena:summary(plan).done > 3
	end)
	local planner = arena:admit("planner")
	local proposal = planner:order("forbid", 20, 0, 20, 20, 20)
	core.change_player_privs(planner.name, { interact = false })
	t.contains(act(arena, proposal:id()), "lacks the interact privilege")
	core.change_player_privs(member.name, { interact = false })
	local left = arena:placed("default:stone")
	arena:wait_for(arena:wall(-9, 0, 0, -9, 5), "Done")
	arena:settle()
	t.equal(arena:placed("default:stone"), left)
	t.contains(arena:summary(plan).reason, member.name .. " lacks the interact privilege")
	core.change_player_privs(member.name, { interact = true })
	arena:wait_for(plan, "Done")
end)

t.case("rights: workers open the owner's own door for the owner's plans alone", function()
	local arena = t.arena.new(function(arena)
		hill(arena)
		arena:plan_view(0, 0, 1, 0, ".w..........")
		arena:hang_door(6, 0, 1, "doors:door_steel_a")
		core.get_meta(arena:at(6, 0, 0)):set_string("owner", arena.name)
	end)
	fortress.sight.survey(arena.fort, arena:at(8, 1, 0))
	local manager = arena:admit("manager")
	local plan = manager:order("detail", 12, 0, 0, 12, 0)
	t.equal(arena:wait_for(plan, "Blocked").reason, "A door on the way opens only for " .. arena.name)
	assert(labour.cancel(manager.name, plan:id()))
	-- The worker has a load to take back only after the manager's plan has called it out.
	plan = arena:order("detail", 12, 0, 0, 12, 0)
	arena:wait("the worker to be inside", function()
		return arena.fort.workers[1].pos.x - arena.home.x > 7
	end)
	local outside = manager:order("detail", -8, -1, 0, -8, 0)
	arena:wait_for(plan, "Done")
	arena:wait_for(outside, "Done")
	-- That it has been through for the owner gets it in for nobody else.
	plan = manager:order("detail", 11, 0, 1, 11, 1)
	t.equal(arena:wait_for(plan, "Blocked").reason, "A door on the way opens only for " .. arena.name)
end)

t.case("rights: protection is seldom asked about, by a plan, a way in or a chest", function()
	local arena = t.arena.new(hill)
	local area = arena:protect(4, 0, -3, 4, 1, 3, "neighbour")
	local plan = arena:dig(4, 0, -3, 4, 3)
	arena:wait("every cell to be tried", function()
		return plan:count("workable") == 0
	end)
	area.refusals = 0
	arena:hold(5, function()
		assert(area.refusals <= 2, "a blocked plan keeps asking")
	end)
	assert(labour.cancel(arena.name, plan:id()))

	area = arena:protect(14, -20, -9, 20, 0, 9, "neighbour")
	arena:dig(22, -6, 0, 22, 0, true)
	assert(area.refusals <= 60, "a search was refused " .. area.refusals .. " times")

	area = arena:protect(0, 0, -3, 0, 0, -3, "neighbour")
	t.contains(arena:await_entry("added at").reason, "is protected")
	area.refusals = 0
	arena:hold(5, function()
		assert(area.refusals <= 2, "a closed chest keeps asking")
	end)
end)

t.case("rights: a protected chest gives its true reason", function()
	local arena = t.arena.new(function(arena)
		arena:set(1, 0, -3, "default:chest")
	end)
	arena:protect(0, 0, -3, 1, 0, -3, "neighbour")
	local stocking, wall = arena:order("stock", 1, 0, -3, 1, -3), arena:wall(9, 0, 0, 9, 1)
	t.equal(arena:wait_for(stocking, "Blocked").reason, "This place is protected")
	t.equal(arena:wait_for(wall, "Blocked").reason, "Waiting for 2 Stone Brick; a stock chest is protected")
	arena:protect(0, 0, 0, 0, 0, 0)
	arena:wait_for(wall, "Done")
	arena:wait_for(stocking, "Done")
end)

t.case("rights: refuse is buried with the rights of whoever marked its area", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
		arena:set(2, 0, 2, "miasma:rotting")
	end)
	arena:protect(18, -1, -2, 22, 1, 2, arena.name)
	arena:wake()
	arena:admit("manager"):order("refuse", 20, 0, 0, 20, 0)
	arena:wait("the refuse to be carried off", function()
		return arena:total("miasma:rotting") == 0
	end)
	t.equal(arena:placed("miasma:heap"), 0)
end)
