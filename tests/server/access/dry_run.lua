local t = ...
local box = t.box

local COBBLE = "default:cobble"

local function ask(client, tool, x0, y, z0, x1, z1, fields)
	local message = { t = "dry_order", tool = tool, a = client.arena:at(x0, y, z0), b = client.arena:at(x1, y, z1) }
	for key, value in pairs(fields or {}) do
		message[key] = value
	end
	return client:request(message)
end

local function counts(groups, field)
	local words = {}
	for i, group in ipairs(groups or {}) do
		words[i] = group.count .. " " .. group[field]
	end
	table.sort(words)
	return table.concat(words, ", ")
end

t.case("a dry run tells the way in, the bill, what goes and what cannot be done, and changes nothing", function()
	local arena = t.arena.new(function(arena)
		arena:fill(5, 0, 0, 5, 1, 3, "default:brick")
		arena:set(4, 1, 1, "default:torch_wall", 2)
		arena:set(5, 0, 4, "default:cloud")
	end)
	local client, plans = t.client.ready(arena), fortress.store.last_number("plan:" .. arena.fort.id)
	assert(table.indexof(client.hello.capabilities.features, "dry_run") > 0)
	local answer = ask(client, "dig", 5, 0, 0, 5, 4)
	t.equal(answer.t, "dry_run")
	t.equal(answer.cells, 9)
	t.equal(counts(answer.removed, "title"), "1 Torch, 8 Brick Block")
	t.equal(counts(answer.impossible, "reason"), "1 Cloud cannot be dug")
	t.equal(answer.impossible[1].runs, labour.records.encode_runs({ arena:at(5, 0, 4) }))

	answer = ask(client, "dig", 8, -6, 0, 11, 3, { way_in = true })
	t.equal(#labour.records.decode_runs(answer.way.runs), answer.way.count)
	t.equal(counts(ask(client, "dig", 8, -6, 0, 11, 3).impossible, "reason"), "32 No way to reach it")

	local bill = ask(client, "wall", 9, 7, 0, 9, 1, { node = "default:glass" }).bill
	t.equal(counts(bill, "name"), "2 default:glass, 7 default:cobble")
	t.equal(("%d %s %s"):format(bill[1].have, bill[1].returned, bill[2].returned), "32 nil true")

	t.contains(ask(client, "dig", 0, 0, 0, 900, 0).reason, "at most")
	t.equal(ask(client, "erase", 0, 0, 0, 1, 0).reason, "That tool plans no work")
	t.equal(#arena.board.plans + #arena.board.sections, 0, "plans and sections")
	t.equal(fortress.store.last_number("plan:" .. arena.fort.id), plans, "the last plan's number")
	t.contains(select(2, arena:dig(8, -6, 0, 11, 3, true)), ("and %d more for a way in"):format(answer.way.count))
end)

t.case("a dry run warns before a wall shuts workers in or out", function()
	local arena = t.arena.new()
	local function warning(x0, z0, x1, z1, gap)
		local ring = box(x0, 0, z0, x1, 1, z1, function(x, _, z)
			return (x == x0 or x == x1 or z == z0 or z == z1) and not (gap and x == x0 and z == z0 + 1)
		end)
		local first = arena:dry_run(arena:request({ { "wall", COBBLE, ring } })).warnings[1]
		return first and first.text
	end
	t.equal(warning(5, 0, 9, 4), "It would shut workers out of 9 cells of floor")
	t.equal(warning(5, 0, 9, 4, true), nil)
	t.contains(warning(-8, -6, 4, 6), "shut the camp in")
	t.equal(warning(-8, -6, 4, 6, true), nil)
end)

t.case("a viewer gets no dry run, and a new one ends the one before", function()
	local arena = t.arena.new()
	local answers = {}
	for i = 1, 2 do
		labour.dry_run.start(arena.name, arena:request({ { "wall", COBBLE, box(5, 0, 0, 5, 0, i) } }), function(report)
			table.insert(answers, report.cells)
		end)
	end
	t.wait("an answer", function()
		return answers[1]
	end)
	arena:settle()
	t.equal(table.concat(answers, " "), "3")
	arena.fort.members[arena.name] = "viewer"
	t.equal(ask(t.client.ready(arena), "dig", 5, -1, 0, 5, 0).ok, false)
	arena.fort.members[arena.name] = "owner"
end)

t.case("the dry run of a very large plan fits one message", function()
	local arena = t.arena.new()
	local scattered = box(-30, -20, -30, 30, -15, 30, function(x, y, z)
		return (x + y + z) % 2 == 0
	end)
	local report = arena:dry_run(arena:request({ { "detail", "", scattered } }, false))
	local text = overseer.encode_dry_run("big", report, "en")
	assert(#text <= overseer.wire.MESSAGE_LIMIT, "it is too long")
	t.equal(core.parse_json(text).cut, true)
	t.equal(core.parse_json(text).impossible[1].count, #scattered)
end)
