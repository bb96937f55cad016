-- Random plans on generated terrain. Every reason is checked against the real map.
local t = ...

local SEEDS = (core.settings:get("scenario_seeds") or "1 2 3"):split(" ")
local ORDERS, SPREAD = 14, 9

local MATERIALS = {
	block = "default:stonebrick",
	stairs = "stairs:stair_wood",
	ladder = "default:ladder_wood",
	door = "doors:door_wood",
	furniture = "beds:bed_bottom",
}
local TOOLS = { "dig", "dig", "dig", "detail", "stairwell", "wall", "wall", "floor", "stairs", "ladder", "door" }
table.insert_all(TOOLS, { "furniture", "chop" })

local function give_orders(arena, random, plans)
	local wanted = #plans + ORDERS
	while #plans < wanted do
		local tool = labour.tools_by_id[TOOLS[random:next(1, #TOOLS)]]
		local x, z = random:next(-SPREAD, SPREAD), random:next(-SPREAD, SPREAD)
		local y = tool.material and random:next(-2, 2) or random:next(-6, 1)
		local width, depth = random:next(0, 5), random:next(0, tool.material and 1 or 4)
		local fields = { node = MATERIALS[tool.material], facing = random:next(0, 3), way_in = random:next(0, 1) == 1 }
		local scale = (tool.single or tool.id == "ladder") and 0 or 1
		plans[#plans + 1] = select(3, arena:try(tool.id, x, y, z, x + width * scale, z + depth * scale, fields))
	end
end

local FACES = fortress.grid.FACES

local function def_at(arena, pos, face)
	return core.registered_nodes[arena:real(pos.x + face[1], pos.y + face[2], pos.z + face[3])]
end

local function is_named(def, title)
	return fortress.nodes.title(def.name) == title
end

local function any_near(arena, pos, faces, test)
	for _, face in ipairs(faces) do
		if test(def_at(arena, pos, face)) then
			return true
		end
	end
	return false
end

-- Whether doing a cell would take away somewhere that one can now walk to, or is beside other work.
local function would_cut(arena, cell, pos, walkable)
	local name, changed = cell.item and not cell.way and "default:stone" or "air", {}
	for _, change in ipairs(labour.safety.changes(arena.board, cell, cell.pos)) do
		changed[core.hash_node_position(vector.copy(change) - arena.home)] = change.node.air and name or "default:stone"
	end
	local after = arena:walkable_from(arena.fort.workers[1].pos - arena.home, changed, true)
	for key in pairs(walkable) do
		if not after[key] or changed[key] then
			return true
		end
	end
	local victim = cell.wait.job
	return name ~= "air" and victim and vector.distance(victim.pos - arena.home, pos) <= 5
end

local UP_AND_SIDES, ITSELF, BELOW = { unpack(FACES, 1, 5) }, { 0, 0, 0 }, { 0, -1, 0 }

local TRUTHS = {
	["^No way to reach it$"] = function(arena, _, pos, walkable)
		for side = 2, 5 do
			for dy = -1, 0 do
				if walkable[core.hash_node_position(pos:offset(FACES[side][1], dy, FACES[side][3]))] then
					return false
				end
			end
		end
		return arena.fort.workers[1]
	end,
	["^(.*) would flow in$"] = function(arena, _, pos, _, title)
		repeat
			if
				any_near(arena, pos, UP_AND_SIDES, function(def)
					return def.liquidtype ~= "none" and is_named(def, title)
				end)
			then
				return true
			end
			pos = pos:offset(0, 1, 0)
		until not def_at(arena, pos, ITSELF).groups.falling_node
	end,
	["^(.*) would fall in$"] = function(arena, _, pos, _, title)
		local def = def_at(arena, pos, FACES[1])
		return def.groups.falling_node and is_named(def, title)
	end,
	["^(.*) is in the way$"] = function(arena, _, pos, _, title)
		return any_near(arena, pos, { ITSELF, unpack(UP_AND_SIDES) }, function(def)
			return is_named(def, title)
		end)
	end,
	["^(.*) cannot be dug$"] = function(arena, _, pos)
		return not def_at(arena, pos, ITSELF).diggable
	end,
	["^Chest may not be dug$"] = function(arena, _, pos)
		return not def_at(arena, pos, ITSELF).can_dig(arena.home + pos)
	end,
	["^Waiting for %d+ "] = function(arena, cell)
		return arena:stocked(cell.item) + arena:carried(cell.item) == 0
	end,
	["^Waiting for an earlier plan$"] = function(arena, cell)
		local first = arena.board:pending(cell.pos.x, cell.pos.y, cell.pos.z)
		return first.plan.blocked and first.plan ~= cell.plan
	end,
	["^Waiting for other work$"] = function(_, cell)
		return not cell.wait.job.done and cell.wait.job.plan.blocked
	end,
	["^It needs a floor$"] = function(arena, cell, pos)
		local head = pos + core.facedir_to_dir(cell.facing)
		return def_at(arena, pos, BELOW).drawtype ~= "normal" or def_at(arena, head, BELOW).drawtype ~= "normal"
	end,
	["^It needs a wall beside it$"] = function(arena, _, pos)
		return not any_near(arena, pos, { unpack(FACES, 2, 5) }, function(def)
			return def.drawtype == "normal"
		end)
	end,
	["^There is nothing to build it against$"] = function(arena, _, pos)
		return not any_near(arena, pos, FACES, function(def)
			return def.drawtype == "normal"
		end)
	end,
	["^It would cut off "] = would_cut,
	["^It cannot be done without stranding"] = would_cut,
}

local function check_reason(arena, cell, walkable)
	local reason, pos = cell:reason(), cell.pos - arena.home
	local what = ("%s %s at %s: %s"):format(cell.plan:id(), cell.section.kind, pos, reason)
	for pattern, is_true in pairs(TRUTHS) do
		local found = reason and t.plain(reason):match(pattern)
		if found then
			return assert(is_true(arena, cell, pos, walkable, found), "untrue: " .. what)
		end
	end
	error("unexpected: " .. what)
end

-- The distances that were kept up through every change are those of a search from scratch.
local function check_graph(arena)
	local graph, home = arena.board.graph, arena.fort.home
	local fresh = labour.NavGraph.new(graph.map, function() end)
	fresh:set_root(fresh:find_or_add(home.x, home.y, home.z), 0)
	fresh:repair({})
	t.equal(graph.sizes[0], fresh.sizes[0], "nodes joined to home")
	for node in fresh:each_in(arena.fort.claim) do
		t.equal(graph:at(node).distance, node.distance, "a distance")
	end
end

local function count(set)
	local total = 0
	for _ in pairs(set) do
		total = total + 1
	end
	return total
end

for _, seed in ipairs(SEEDS) do
	t.case("random plans end done, or blocked with a true reason: seed " .. seed, function()
		local random = PcgRandom(tonumber(seed))
		local arena = t.arena.embark("random" .. seed, vector.new(1500 * (seed % 16), 8, -1500 * math.ceil(seed / 16)))
		local done, plans = 0, {}
		for _ = 1, 2 do
			give_orders(arena, random, plans)
			arena:settle()
		end
		arena:wait("the graph to catch up", function()
			return not next(arena.board.dirty) and not arena.board.graph.seeds[1] and not arena.board.graph.suspects[1]
		end)
		local walkable = arena:walkable_from(arena.fort.home - arena.home, nil, true)
		for _, plan in ipairs(arena.board.plans) do
			for _, section in ipairs(plan.sections) do
				for _, cell in ipairs(section.jobs) do
					if not cell.done and not cell:is_held_back() then
						check_reason(arena, cell, walkable)
					end
				end
			end
		end
		for _, plan in ipairs(plans) do
			local entry = arena:summary(plan)
			assert(plan.finished or (entry.state == "Blocked" and entry.reason), dump(entry))
			done = done + plan:count_jobs() - plan:count("left")
		end
		assert(done >= 20, "hardly anything was done")
		arena:assert_nobody_stranded(arena.fort.home - arena.home)
		assert(count(walkable) > 200, "everyone is shut in")
		check_graph(arena)
	end)
end

t.case("the graph's distances stay right through random changes to the ground", function()
	local stone, air = fortress.nodes.get("default:stone", 0), fortress.nodes.AIR
	local choices = { stone, air, air, fortress.nodes.get("default:ladder_wood", 2) }
	local random, cells = PcgRandom(5), {}
	local ground = {}
	function ground.node(_, x, y, z)
		local is_outside = math.max(math.abs(x), math.abs(z)) > 3 or y < 0
		return cells[fortress.grid.key(x, y, z)] or is_outside and stone or air
	end
	local graph = labour.NavGraph.new(ground, function() end)
	for _ = 1, 1500 do
		for _ = 1, random:next(1, 6) do
			local x, y, z = random:next(-3, 3), random:next(0, 3), random:next(-3, 3)
			cells[fortress.grid.key(x, y, z)] = choices[random:next(1, #choices)]
			graph:refresh(x, z, y, y)
		end
		graph:repair({ { pos = vector.new(random:next(-3, 3), 0, 0) } }, true)
		for region, root in pairs(graph.roots) do
			local fresh = labour.NavGraph.new(ground, function() end)
			fresh:set_root(fresh:find_or_add(root.x, root.y, root.z), region)
			fresh:repair({})
			t.equal(graph.sizes[region], fresh.sizes[region], "nodes in a region")
			for node in fresh:each_in({ min = vector.new(-3, 0, -3), max = vector.new(3, 0, 3) }) do
				t.equal(graph:at(node).distance, node.distance, "a distance")
			end
		end
	end
end)
