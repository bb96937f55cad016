local t = ...

-- Every record of terrain and sight, byte for byte, in order of its place from home.
local function tiled_text(arena, client)
	local home, lines = vector.floor(arena.home / 16), {}
	for place, body in pairs(client.records) do
		local kind, x, y, z = unpack(place:split(" "))
		if kind == "T" or kind == "S" then
			lines[#lines + 1] = table.concat({ kind, x - home.x, y - home.y, z - home.z, core.sha1(body) }, " ")
		end
	end
	table.sort(lines)
	assert(#lines > 8, "there are few tiles")
	return table.concat(lines, "\n")
end

-- Everything that a planner is told about a fortress, with positions made relative to its home.
local function transcript(arena, client)
	local lines = {}
	for y = 3, -9, -3 do
		local text = client:view(y, -20, -20, 20, 20).text:match('"palette".*'):gsub(" ", "")
		-- Counts of traffic and trails fade with the time, which is not the same in the two worlds.
		lines[#lines + 1] = text:gsub('"trail":%b[]', '"trail":null'):gsub('"traffic":(%b[])', function(list)
			return '"traffic":'
				.. list:gsub("(%-?%d+),(%-?%d+),%d+", function(x, z)
					return x - arena.home.x .. "," .. z - arena.home.z
				end)
		end)
	end
	local tiled = t.client.tiled(arena)
	for y = 3, -10, -1 do
		tiled:watch(y, -20, -20, 20, 20, { reach = true })
		for i = 0, 41 * 41 - 1 do
			local x, z = i % 41 - 20, math.floor(i / 41) - 20
			local facts = { tiled:known(x, y, z) or "", tostring(tiled:sees(x, y, z)), tiled:marked(x, y, z) or "" }
			lines[#lines + 1] = table.concat(facts, ",") .. tiled:reach(x, y, z)
		end
	end
	lines[#lines + 1] = tiled_text(arena, tiled)
	lines[#lines + 1] = client:ask({ t = "plans" }).text
	lines[#lines + 1] = client:ask({ t = "workers" }).text:gsub('"vigour":[%d.]+', "")
	lines[#lines + 1] = core.write_json(t.client.ready(arena).hello.pages)
	return (
		table.concat(lines, "\n"):gsub(arena.name, ""):gsub('"([xyz])[01]?":(%-?[%d.]+)', function(axis, value)
			return axis .. (value - arena.home[axis])
		end)
	)
end

local function hill(arena)
	arena:fill(4, 0, -10, 20, 4, 10, "default:stone")
	arena:plan_view(0, 0, 0, 0, "w")
end

local function riddle(arena)
	hill(arena)
	arena:side_view(
		6,
		2,
		0,
		0,
		[[
		######:#
		#######~
		########
		########
		#%%%..%#
	]]
	)
	arena:fill(6, -10, -6, 14, -7, 6, "default:lava_source")
	arena:fill(-9, -9, -9, -5, -7, -5, "air")
	arena:set(8, 0, 5, "default:mese")
	arena:set(10, 0, 5, "default:tree")
	arena:set(12, 0, 5, "default:chest")
	arena:set(14, 0, 5, "farming:wheat_8")
	-- A room and what could be in one, within smelling distance of the tunnel.
	arena:fill(7, 0, 2, 13, 1, 3, "air")
	arena:set(7, 0, 2, "miasma:carcass")
	arena:set(8, 0, 3, "beds:bed_bottom")
	arena:set(10, 0, 3, "doors:door_wood_a")
	arena:set(12, 0, 3, "devices:lever")
end

-- While orders come in, a worker would set out on one at a moment that differs between the worlds.
local is_held = {}
labour.register_duty(0, function(worker)
	return is_held[worker.fort] and "Waiting" or nil
end)

-- Tries every tool on the hidden cells, then has a tunnel dug that stops just short of seeing any.
local function play(arena)
	local client, told = t.client.ready(arena), {}
	for _, order in ipairs({ { "dig", 0, 4, 0, 14, 5 }, { "dig", -8, 6, -2, 12, 2 }, { "wall", 9, 8, 0, 9, 3 } }) do
		local tool, y, x0, z0, x1, z1 = unpack(order)
		local a, b = arena:at(x0, y, z0), arena:at(x1, y, z1)
		local answer =
			client:request({ t = "dry_order", tool = tool, a = a, b = b, node = "default:cobble", way_in = true })
		assert(answer.ok, answer.reason)
		told[#told + 1] = answer.text:gsub("(%-?%d+),(%-?%d+),(%-?%d+),", function(x, level, z)
			return tostring(vector.new(x + 0, level + 0, z + 0) - arena.home)
		end)
	end
	for i, tool in ipairs(labour.tools) do
		local materials = { stairs = "stairs:stair_wood", door = "doors:door_wood", ladder = "default:ladder_wood" }
		materials.block, materials.furniture, materials.chest = "default:cobble", "beds:bed_bottom", "default:chest"
		materials.ornament = "default:torch"
		-- Plans go in the first row, and would be lost or all have one reason if that were erased or forbidden.
		for cell = (tool.id == "forbid" or tool.id == "erase") and 4 or 0, (tool.apply or tool.id == "pull") and 7 or 3 do
			local pos = arena:at(8 + cell % 4 * 2, 0, cell < 4 and 5 or 3)
			local reply = client:order(i .. ":" .. cell, pos, pos, { tool = tool.id, node = materials[tool.material] })
			told[#told + 1] = (reply or t.wait("the reply", function()
				return client:take()
			end)).reason
		end
		-- A scout would walk off, and see more or less according to when its looks were taken.
		for _, zone in ipairs({ unpack(labour.zones.of(arena.fort, "scout")) }) do
			labour.zones.remove(arena.fort, "scout", zone)
		end
	end
	-- Whatever the last tools unmarked is marked again, over the hidden room.
	for tool, x in pairs({ protect = 6, refuse = 7, forbid = 13 }) do
		arena:order(tool, x, 0, 2, 14, 3)
	end
	arena:order("station", 9, 0, 3, 9, 3)
	arena:order("watch", 11, 0, 3, 11, 3)
	local deep, reply = arena:dig(10, -8, 0, 12, 0, true)
	labour.adjust(arena.name, deep:id(), { paused = true })
	told[#told + 1] = reply
	return client, told
end

t.case("worlds that differ only in hidden cells give the same layers, replies and reasons", function()
	local arenas, clients, texts = { t.arena.new(hill), t.arena.new(riddle) }, {}, {}
	for i, arena in ipairs(arenas) do
		local told
		-- Otherwise the edge of what is known would depend on where the worker happened to be at each far look.
		for x = -2, 3 do
			for z = -5, 2 do
				fortress.sight.survey(arena.fort, arena:at(x, 1, z))
			end
		end
		-- Nobody sets out for the way in before it is paused.
		local record = arena.fort.workers[1]
		record.tools = {}
		-- With furnaces in stock, no bench is built at a moment that differs between the worlds.
		arena:chest():set_list("main", { "default:cobble 99", "default:furnace 9" })
		arena:wait("the graph", function()
			local is_counted = not arena.fort.chests[1].counts["default:pick_steel"]
			local board = arena.board
			return is_counted and board.is_surveyed and not next(board.dirty) and not board.graph.seeds[1]
		end)
		is_held[arena.fort] = true
		clients[i], told = play(arena)
		is_held[arena.fort] = nil
		record.tools = { "default:pick_steel" }
		record.enlisted = true
		arena:dig(4, 0, 0, 11, 0)
		texts[i] = table.concat(told, "\n")
	end
	local lurker = defence.spawn_crawler(arenas[2].fort, arenas[2]:at(9, 0, 2))
	t.contains(texts[1], "for a way in")
	t.same_text(texts[2], texts[1])
	for _, arena in ipairs(arenas) do
		arena:settle()
		arena:wait("the finished marks to go", function()
			return not arena:mark(11, 0, 0) and arena.board.history[1] and fortress.pages.list(arena.fort)[1]
		end)
	end
	local plain, riddled = transcript(arenas[1], clients[1]), transcript(arenas[2], clients[2])
	t.contains(plain, "No way to reach it")
	t.contains(plain, "page:p")
	for _, overlay in ipairs({ "rooms", "refuse", "traffic", "workers", "zones", "stations", "watch", "areas" }) do
		t.contains(plain, ('"%s":[{'):format(overlay):sub(1, overlay == "traffic" and -2 or -1))
	end
	assert(lurker:is_valid(), "the hidden creature has gone")
	t.equal(arenas[2].board.workers[1].pace, 1, "the pace beside a hidden carcass")
	t.same_text(riddled, plain)

	-- One cell more, and a worker finds the difference.
	for i, arena in ipairs(arenas) do
		local plan = arena:dig(12, 0, 0, 12, 0)
		arena:settle()
		texts[i] = arena:summary(plan).state
	end
	t.equal(table.concat(texts, " "), "Done Blocked")
end)
