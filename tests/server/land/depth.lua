local t = ...

local FIRST_BOTTOM = -88

local function bottom(arena)
	return arena.fort.claim.min.y - arena.home.y
end

local function refusal(arena, ...)
	local ok, reason = arena:try(...)
	assert(not ok, reason)
	return reason
end

local function order_spiral(arena, top, lowest)
	local fields = { a = arena:at(4, top, 0), b = arena:at(6, lowest, 2) }
	return arena:try("stairwell", 0, 0, 0, 0, 0, fields)
end

-- The nodes near home that hold the workers' loads.
local function list_anchors(arena)
	local min, max = arena:at(-16, -80, -16), arena:at(16, 16, 16)
	core.load_area(min, max)
	local places = {}
	for _, pos in ipairs(core.find_nodes_with_meta(min, max)) do
		places[#places + 1] = core.get_meta(pos):contains("fortress:loads") and pos:to_string() or nil
	end
	return table.concat(places, " ")
end

t.case("a stairwell goes below the first bottom, and an open view follows the claim", function()
	local arena = t.arena.new(function(arena)
		t.emerge(arena:at(0, -110, 0), arena:at(8, -25, 8))
		arena:fill(0, -110, -4, 14, -25, 6, "default:stone")
		arena:plan_view(0, 0, 0, 0, "w")
	end)
	local worker = arena:wake()
	local tiled, layered = t.client.tiled(arena), t.client.ready(arena)
	t.equal(bottom(arena), FIRST_BOTTOM)
	t.equal(layered.hello.capabilities.bottom, arena.fort.claim.min.y)
	t.equal(layered:view(-96, 0, 0, 8, 8).empty, true)
	t.contains(select(2, order_spiral(arena, 0, -96)), "below its bottom at level 1520. It moves down")
	fortress.recovery.save_load(arena.fort, worker.record)
	local anchor = list_anchors(arena)
	assert(anchor ~= "", "no loads are in the map")

	-- Digging all the way down would take half a minute, so the first part is a shaft that a player has made.
	arena:fill(3, -72, 0, 3, -1, 0, "default:ladder_wood")
	for y = 1, -72, -1 do
		for _, side in ipairs({ { 0, 0 }, unpack(fortress.grid.SIDES) }) do
			local pos = arena:at(3 + side[1], y - 1, side[2])
			core.load_area(pos)
			fortress.sight.discover(arena.fort, pos.x, pos.y, pos.z)
		end
	end
	arena:wait("the claim to grow", function()
		return bottom(arena) == -136
	end)
	for _, client in ipairs({ tiled, layered }) do
		local told
		for _, message in ipairs(client:news()) do
			told = message.capabilities and message.capabilities.bottom or told
		end
		t.equal(told, arena.fort.claim.min.y, "the bottom that an open view is told")
	end
	local report =
		layered:request({ t = "dry_order", tool = "stairwell", a = arena:at(4, -72, 0), b = arena:at(6, -96, 2) })
	assert(report.ok and not report.impossible, report.text)
	arena:finish((select(3, assert(order_spiral(arena, -72, -96)))))
	t.equal(bottom(arena), -168, "the bottom for workers at level -96")
	arena:finish((arena:dig(7, -96, 0, 9, 0, true)))
	arena:assert_clear(7, -96, 0, 9, 0)
	assert(labour.has_way_home(arena.fort, arena:at(9, -96, 0)), "the tunnel has no way home")
	tiled:watch(-96, 0, -4, 14, 6, { reach = true })
	t.contains(tiled:known(9, -97, 0), "default:stone")
	t.equal(tiled:reach(9, -96, 0), 1)
	t.contains(layered:column(layered:view(-96, 0, 0, 14, 6), 9, 0), "air:")

	fortress.recovery.save_load(arena.fort, worker.record)
	t.equal(list_anchors(arena), anchor, "where the loads are kept")
	t.storage:set_string("deep", arena.name)
	t.storage:set_int("bottom", bottom(arena))
end)

t.case_after_restart("a stairwell's claim is as deep after a restart", function()
	local arena = t.arena.of(t.storage:get_string("deep"))
	t.equal(bottom(arena), t.storage:get_int("bottom"))
	t.equal(arena.fort.deepened, FIRST_BOTTOM - bottom(arena))
	t.equal(arena:known(9, -97, 0), "default:stone")
end)

t.case("a fortress that has dug deep already grows when it wakes", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, -30, -1, 5, -25, 1, "default:stone")
		arena:fill(4, -29, 0, 4, -1, 0, "default:ladder_wood")
	end)
	arena:set_online(false)
	for y = 1, -28, -1 do
		fortress.sight.survey(arena.fort, arena:at(4, y, 0))
	end
	t.equal(bottom(arena), FIRST_BOTTOM)
	arena:set_online(true)
	arena:wait("the claim to grow", function()
		return bottom(arena) == -104
	end)
end)

t.case("a claim stops at the host's limit and at another claim, and says so", function()
	local arena, lower = t.arena.new(), t.arena.new()
	local claim = arena.fort.claim
	lower:set_online(false)
	local its_own = lower.fort.claim
	lower.fort.claim = { min = claim.min:offset(240, -160, 0), max = claim.max:offset(240, -160, 0) }
	fortress.claims.deepen(arena.fort, -5000)
	t.equal(arena.fort.claim.min.y, lower.fort.claim.max.y + 1)
	t.contains(refusal(arena, "dig", 0, bottom(arena) - 1, 0, 0, 0), "another fortress's claim lies beneath")
	lower.fort.claim = its_own
	fortress.claims.deepen(arena.fort, -5000)
	t.equal(arena.fort.claim.min.y, 1408)
	t.contains(refusal(arena, "dig", 0, bottom(arena), 0, 0, 0), "no deeper on this server")
	t.equal(
		arena:note("claim", 0, bottom(arena), 0),
		"Bottom of the claim, level 1408. It can go no deeper on this server."
	)
end)

t.case("each edge of a claim is named in a refusal and on the map", function()
	local arena = t.arena.new()
	local min, max = arena.fort.claim.min - arena.home, arena.fort.claim.max - arena.home
	-- Each has a cell of the edge, and the step that leads out.
	local edges = {
		west = { min.x, 0, -1, 0 },
		east = { max.x, 0, 1, 0 },
		south = { 0, min.z, 0, -1 },
		north = { 0, max.z, 0, 1 },
	}
	for name, edge in pairs(edges) do
		local x, z = edge[1] + edge[3], edge[2] + edge[4]
		t.contains(refusal(arena, "dig", x, -3, z, x, z), ("past its %s edge"):format(name))
		t.contains(t.client.ready(arena):plan({ { "dig", -3, x, z, x, z } }).reason, ("past its %s edge"):format(name))
		local text =
			"The claim's %s edge, which never moves. Its bottom is level 1520, and follows the digging to 1408."
		t.equal(arena:note("claim", edge[1], 0, edge[2]), text:format(name))
	end
	t.equal(arena:note("claim", max.x - 1, 0, 0), nil)
	t.contains(refusal(arena, "dig", 0, max.y, 0, 0, 0), "above its top at level 1647")
	t.contains(arena:note("claim", 0, max.y, 0), "Top of the claim")
	t.contains(arena:note("claim", 0, min.y, 0), "64 levels under the deepest place that workers can walk to.")
end)
