local t = ...

local function command(arena, name, text)
	return select(2, core.registered_chatcommands[name].func(arena.name, text or ""))
end

local function alone(arena)
	arena:plan_view(0, 0, 0, 0, "w")
end

t.case("the highest priority is worked first, however far it is", function()
	local arena = t.arena.new(alone)
	local near, far = arena:order("detail", 2, -1, 0, 6, 0), arena:order("detail", 25, -1, 0, 29, 0)
	local client = t.client.ready(arena)
	t.equal(client:ask({ t = "adjust", req = "a", id = far:id(), priority = 4 }).reason, "Priority set to 4")
	t.contains(client:ask({ t = "adjust", req = "b", id = far:id(), priority = 0 }).reason, "from 1 to 5")
	t.contains(client:ask({ t = "adjust", req = "c", id = far:id(), paused = "yes" }).reason, "true or false")
	local progress = {}
	arena:wait_for(near, "Done", function()
		progress[arena:summary(far).done] = true
		assert(arena:real(2, -1, 0) ~= "air" or arena:section(25, 29, -1, -1, 0) == ".....", "the near plan went first")
	end)
	assert(progress[0] and progress[5], "progress was not reported")
end)

t.case("a paused plan lets go of claimed work, and goes on when resumed", function()
	local arena = t.arena.new(alone)
	local plan = arena:order("detail", 2, -1, 0, 30, 0)
	arena:wait("some progress", function()
		return arena:real(2, -1, 0) == "air" and plan.sections[1].crew > 0
	end)
	t.equal(command(arena, "plan", " O1   Pause "), "Plan paused")
	local dug = arena:section(2, 30, -1, -1, 0)
	arena:settle()
	t.equal(arena:section(2, 30, -1, -1, 0), dug)
	t.equal(arena:summary(plan).state, "Paused")
	t.equal(arena:mark(30, -1, 0).reason, "Paused")
	t.contains(command(arena, "plan"), ("Detail dig 29×1, level %d, 16 east: Paused"):format(arena:at(0, -1, 0).y))
	t.contains(command(arena, "workers"), "Brok at")
	t.contains(command(arena, "plan", "o1 hurry"), "Use /plan ID")
	t.contains(command(arena, "plan", "o9 resume"), "no such")
	t.equal(command(arena, "plan", "1 resume"), "Plan resumed")
	arena:wait_for(plan, "Done")
end)

t.case("a fortress without workers says so, and a recruit takes up its plans", function()
	local arena = t.arena.new(alone)
	fortress.roster.remove(arena.fort, arena.fort.workers[1])
	local plan = arena:order("detail", 2, -1, 0, 3, 0)
	t.contains(arena:wait_for(plan, "Blocked").reason, "no workers")
	t.contains(command(arena, "recruit"), "has joined")
	arena:wait_for(plan, "Done")
end)

t.case("a plan's name says what it is, of what, how big and where, and stays once it is done", function()
	local arena = t.arena.new()
	local level = arena.home.y
	local wall = arena:wall(-6, 0, -5, -4, -5)
	local door = arena:order("door", 2, 0, 0, 2, 0, { node = "doors:door_wood" })
	local hollow = arena:dig(-1, -4, 6, 1, 7, true)
	t.equal(arena:summary(wall).title, ("Wall 3×1 of Stone Brick, level %d, 7 south-west"):format(level))
	t.equal(arena:summary(door).title, ("Wooden Door, level %d"):format(level))
	arena:wait_for(hollow, "Done")
	t.equal(arena:summary(hollow).title, ("Dig 3×2, level %d, 7 north"):format(level - 4))
end)
