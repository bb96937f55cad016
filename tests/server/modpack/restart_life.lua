local t = ...

local OVERLAYS = { "rooms", "miasma", "refuse", "locks", "links", "zones", "stations", "watch", "areas" }

-- All that a member is told of fortress life, but for what fades with time.
local function account(arena)
	local client = t.client.ready(arena)
	local told = { client.hello.capabilities, client.hello.pages, client:ask({ t = "members" }).members }
	for _, name in ipairs(OVERLAYS) do
		told[#told + 1] = assert(arena:overlay(name)[1], "no " .. name)
	end
	for _, entry in ipairs(client:ask({ t = "plans" }).plans) do
		told[#told + 1] = { entry.id, entry.state == "Proposed", entry.author, entry.title, entry.total }
	end
	for _, entry in ipairs(labour.workers(arena.fort)) do
		told[#told + 1] = { entry.enlisted, entry.vigour < 60 }
	end
	told[#told + 1] = { #rooms.beds(arena.fort), arena:mark(22, -9, 0).state, #arena:overlay("traffic") > 0 }
	return core.write_json(told)
end

t.case_alone("restart: a fortress has something of every kind", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w")
		arena:hang_door(5, 5, 0)
		arena:lay_bed(-5, 5)
		arena:set(8, 0, 5, "devices:lever")
		arena:set(20, 0, 20, "miasma:carcass")
	end)
	arena:order("forbid", 18, 0, 18, 22, 22)
	arena:order("refuse", -9, 0, 5, -9, 5)
	local worker = arena:wake()
	arena:wait_for(arena:order("pull", 8, 0, 5, 8, 5), "Done")
	t.wait("the finished plan to go", function()
		return #arena.board.plans == 0
	end)
	arena.board.history = {}
	worker.record.vigour = 0.5
	for tool, x in pairs({ ["room:bedroom"] = -5, station = -12, watch = -15, protect = -20 }) do
		arena:order(tool, x, 0, 5, x, 5, { name = "Зал" })
	end
	arena:order("link", 8, 0, 5, 5, 5)
	arena:order("lock", 5, 0, 5, 5, 5)
	assert(labour.enlist(arena.name, "w1", true) and fortress.members.rename(arena.name, "寝室]"))
	arena:admit("planner"):dig(22, -9, 0, 22, 0)
	core.get_auth_handler().create_auth("invitee", "")
	assert(fortress.members.set_role(arena.name, "invitee", "viewer"))
	for _ = 1, 2 do
		fortress.pages.raise(
			arena.fort,
			{ topic = "test", key = "k", level = "note", from = "A", text = "B", pos = arena.home }
		)
	end
	overseer.plan_list.mark_seen(arena.name, arena:entry("B").id)
	arena.keeps_working = true
	-- In a sealed hole, where it stays unseen.
	arena:set(-30, -5, 30, "air")
	assert(defence.spawn_crawler(arena.fort, arena:at(-30, -5, 30)))
	arena:await_activity(worker, "Holding a station")
	t.storage:set_string("lively", arena.name)
	t.storage:set_string("account", account(arena))
end)

t.case_after_restart(
	"restart: rooms, zones, locks, links, pages, proposals, roles and traffic are as they were",
	function()
		local arena = t.arena.of(t.storage:get_string("lively"))
		t.same_text(account(arena), t.storage:get_string("account"))
		arena:await_activity(arena:wake(), "Holding a station")
		arena:wait("the crawler", function()
			fortress.loader.hold(arena:at(-30, -5, 30), 1)
			return defence.count_crawlers(arena.fort) == 1
		end)
		t.equal(arena:wait_for(arena:wall(18, 0, 18, 18, 18), "Blocked").reason, "This place is forbidden")
		labour.proposals.confirm(arena.name, "q1", assert)
		t.equal(arena.board.plans[#arena.board.plans].author, arena.name .. "planner")
	end
)
