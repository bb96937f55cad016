local t = ...

-- Everything that a planner is told about a fortress, with positions made relative to its home.
local function transcript(arena, client)
	local lines = {}
	for y = 3, -9, -3 do
		lines[#lines + 1] = client:view(y, -20, -20, 20, 20).text:match('"palette".*')
	end
	lines[#lines + 1] = client:ask({ t = "plans" }).text
	lines[#lines + 1] = client:ask({ t = "workers" }).text
	return (
		table.concat(lines, "\n"):gsub(arena.name, ""):gsub('"([xyz])":(%-?[%d.]+)', function(axis, value)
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
end

-- Tries every tool on the hidden cells, then has a tunnel dug that stops just short of seeing any.
local function play(arena)
	local client, told = t.client.ready(arena), {}
	for i, tool in ipairs(labour.tools) do
		local materials = { stairs = "stairs:stair_wood", door = "doors:door_wood", ladder = "default:ladder_wood" }
		materials.block, materials.furniture, materials.chest = "default:cobble", "beds:bed_bottom", "default:chest"
		for x = 8, 14, 2 do
			local fields = { tool = tool.id, node = materials[tool.material] }
			told[#told + 1] = client:order(i .. ":" .. x, arena:at(x, 0, 5), arena:at(x, 0, 5), fields).reason
		end
	end
	local deep, reply = arena:dig(10, -8, 0, 12, 0, true)
	labour.adjust(arena.name, deep:id(), { paused = true })
	told[#told + 1] = reply
	return client, told
end

t.case("worlds that differ only in hidden cells give the same layers, replies and reasons", function()
	local arenas, clients, texts = { t.arena.new(hill), t.arena.new(riddle) }, {}, {}
	for i, arena in ipairs(arenas) do
		local told
		-- Nobody sets out for the way in before it is paused.
		local record = arena.fort.workers[1]
		record.tools = {}
		arena:chest():set_list("main", { "default:cobble 9" })
		clients[i], told = play(arena)
		record.tools = { "default:pick_steel" }
		arena:dig(4, 0, 0, 11, 0)
		texts[i] = table.concat(told, "\n")
	end
	t.contains(texts[1], "for a way in")
	t.equal(texts[2], texts[1], "replies")
	for _, arena in ipairs(arenas) do
		arena:settle()
		arena:wait("the finished marks to go", function()
			return not arena:mark(11, 0, 0) and arena.board.history[1]
		end)
	end
	local plain, riddled = transcript(arenas[1], clients[1]), transcript(arenas[2], clients[2])
	t.contains(plain, "No way to reach it")
	local same = 0
	while same < #plain and riddled:byte(same + 1) == plain:byte(same + 1) do
		same = same + 1
	end
	t.equal(riddled:sub(math.max(1, same - 80), same + 40), plain:sub(math.max(1, same - 80), same + 40))

	-- One cell more, and a worker finds the difference.
	for i, arena in ipairs(arenas) do
		local plan = arena:dig(12, 0, 0, 12, 0)
		arena:settle()
		texts[i] = arena:summary(plan).state
	end
	t.equal(table.concat(texts, " "), "Done Blocked")
end)
