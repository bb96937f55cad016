-- A slab of stone high in the sky with a fortress on it. Positions are relative to the fortress's home:
-- level 0 is where workers stand, and the stone is at -1 and below.
local t = ...

local Arena = {}
Arena.__index = Arena

local RADIUS, DEPTH = 38, 24
local SPOTS = { { 0, -3 }, { -2, 0 }, { -2, 2 }, { -2, -2 }, { -4, 0 }, { -4, 2 }, { -4, -2 }, { -6, 0 } }

local LEGEND = {
	["#"] = "default:stone",
	["."] = "air",
	["~"] = "default:water_source",
	["%"] = "default:lava_source",
	[":"] = "default:sand",
	["T"] = "default:tree",
	["*"] = "default:leaves",
}

-- Generating the sky beside an arena would write an older copy of its edges back over the work there.
local request = fortress.terrain.request
function fortress.terrain.request(key)
	return core.get_position_from_hash(key).y < 50 and request(key)
end

-- Cases put workers where they want them, and count their steps.
labour.idling.ENABLED = false

-- An arena's owner counts as online until its case ends, since only then can its workers come to harm.
local online, any_online = {}, fortress.members.any_online
function fortress.members.any_online(fort)
	return online[fort] or any_online(fort)
end

function Arena:set_online(is_online)
	online[self.fort] = is_online
end

-- The arena of a player's existing fortress.
function Arena.of(name)
	local fort = assert(fortress.of(name), name .. " has no fortress")
	local arena = setmetatable({
		name = name,
		fort = fort,
		board = labour.board(fort),
		home = core.string_to_pos(t.storage:get(name)) or fort.home,
	}, Arena)
	arena:set_online(true)
	table.insert(t.arenas, arena)
	return arena
end

-- `build` shapes the arena before anyone sees it.
function Arena.new(build)
	local count = t.storage:get_int("arenas") + 1
	t.storage:set_int("arenas", count)
	-- The middle of a map chunk.
	local home = vector.new(8 + 320 * (count % 64), 8 + 80 * 20, 8 + 80 * 50 + 320 * math.floor(count / 64))
	local arena = setmetatable({ name = "planner" .. count, home = home, points = {} }, Arena)
	t.storage:set_string(arena.name, home:to_string())
	core.get_auth_handler().create_auth(arena.name, "")
	t.emerge(arena:at(-RADIUS, -DEPTH, -RADIUS), arena:at(RADIUS, 20, RADIUS))
	arena:fill(-RADIUS, -DEPTH, -RADIUS, RADIUS, -1, RADIUS, "default:stone")
	if build then
		build(arena)
	end
	-- The engine reports map changes in the next step.
	coroutine.yield()
	local spots = {}
	for i, spot in ipairs(SPOTS) do
		spots[i] = arena:at(spot[1], 0, spot[2])
	end
	for i, point in ipairs(arena.points.w or {}) do
		spots[i + 1] = home + point
	end
	spots[1] = arena.points.C and home + arena.points.C[1] or spots[1]
	arena.fort = fortress.found(arena.name, home, spots)
	for i = #arena.fort.workers, arena.points.w and #arena.points.w + 1 or math.huge, -1 do
		fortress.roster.remove(arena.fort, arena.fort.workers[i])
	end
	arena.board = labour.board(arena.fort)
	fortress.sight.survey(arena.fort, arena:at(0, 1, 0))
	arena:set_online(true)
	table.insert(t.arenas, arena)
	return arena
end

-- A fortress on generated terrain.
function Arena.embark(name, start)
	local fort
	core.get_auth_handler().create_auth(name, "")
	fortress.embark(name, start, {
		wanted = function()
			return true
		end,
		progress = function() end,
		founded = function() end,
		done = function(founded, problem)
			fort = assert(founded, problem)
		end,
	})
	t.wait("the embarkation", function()
		return fort
	end)
	return Arena.of(name)
end

-- Sets the cells of a text map. A space leaves its cell alone. Any character that is not in the legend is air,
-- and its places are listed in `points`: `w` is a worker and `C` the stock chest.
function Arena:paint(text, place)
	local row = 0
	for line in text:gmatch("[^\n]*[^%s][^\n]*") do
		for column, character in line:gsub("^\t+", ""):gmatch("()(%S)") do
			for _, pos in ipairs(place(column - 1, row)) do
				self:set(pos.x, pos.y, pos.z, LEGEND[character] or "air")
				self.points[character] = self.points[character] or {}
				table.insert(self.points[character], pos)
			end
		end
		row = row + 1
	end
end

-- A map seen from above, from its north-west corner, on levels y0 to y1. Points are on the lowest.
function Arena:plan_view(x, y0, y1, z, text)
	for y = y0, y1 do
		self:paint(y == y0 and text or text:gsub("[%l%dC]", "."), function(column, row)
			return { vector.new(x + column, y, z - row) }
		end)
	end
end

-- A map seen from the south, from its top left corner, repeated from z0 to z1.
function Arena:side_view(x, y, z0, z1, text)
	self:paint(text, function(column, row)
		local cells = {}
		for z = z0, z1 do
			cells[#cells + 1] = vector.new(x + column, y - row, z)
		end
		return cells
	end)
end

-- The real map as `side_view` would draw it, with `?` for other nodes.
function Arena:section(x0, x1, y0, y1, z)
	local characters, lines = table.key_value_swap(LEGEND), {}
	for y = y1, y0, -1 do
		local line = ""
		for x = x0, x1 do
			line = line .. (characters[self:real(x, y, z)] or "?")
		end
		lines[#lines + 1] = line
	end
	return table.concat(lines, " ")
end

function Arena:at(x, y, z)
	return vector.offset(self.home, x, y, z)
end

function Arena:fill(x0, y0, z0, x1, y1, z1, name)
	local min, max = self:at(x0, y0, z0), self:at(x1, y1, z1)
	local manip = VoxelManip(min, max)
	local data, id = manip:get_data(), core.get_content_id(name)
	for i in VoxelArea(manip:get_emerged_area()):iterp(min, max) do
		data[i] = id
	end
	manip:set_data(data)
	manip:write_to_map()
end

function Arena:set(x, y, z, name, param2)
	core.load_area(self:at(x, y, z))
	core.set_node(self:at(x, y, z), { name = name, param2 = param2 })
end

function Arena:real(x, y, z)
	core.load_area(self:at(x, y, z))
	return core.get_node(self:at(x, y, z)).name
end

-- The name of the node that the fortress remembers, or nil.
function Arena:known(x, y, z)
	local node = self.fort.knowledge:node(self.home.x + x, self.home.y + y, self.home.z + z)
	return not node.unknown and node.name or nil
end

function Arena:visible(x, y, z)
	return self.fort.knowledge:visible(self.home.x + x, self.home.y + y, self.home.z + z)
end

-- Gives an order, and returns whether it was accepted, the reply and the plan.
function Arena:try(tool, x0, y, z0, x1, z1, fields)
	local answer
	local order = { tool = tool, a = self:at(x0, y, z0), b = self:at(x1, y, z1) }
	for key, value in pairs(fields or {}) do
		order[key] = value
	end
	labour.order(self.name, order, function(...)
		answer = { ... }
	end)
	return unpack(t.wait("a reply", function()
		return answer
	end))
end

-- Gives an order that must be accepted, and returns the plan and the reply.
function Arena:order(...)
	local ok, reason, plan = self:try(...)
	assert(ok, reason)
	return plan, reason
end

function Arena:dig(x0, y, z0, x1, z1, way_in)
	return self:order("dig", x0, y, z0, x1, z1, { way_in = way_in })
end

function Arena:wall(x0, y, z0, x1, z1, node)
	return self:order("wall", x0, y, z0, x1, z1, { node = node or "default:stonebrick" })
end

function Arena:summary(plan)
	for _, entry in ipairs(labour.plans(self.fort)) do
		if entry.id == "o" .. plan.number then
			return entry
		end
	end
end

-- Checks what must hold at every step: nobody falls, is hurt or is inside anything.
function Arena:check_workers()
	for _, worker in ipairs(self.accidents_expected and {} or self.board.workers) do
		local pos, name = worker.record.pos - self.home, worker.record.name
		t.equal(worker.fallen, 0, ("cells that %s has fallen at %s"):format(name, pos))
		t.equal(worker.record.health, 20, name .. "'s health")
		if not self:has_room(pos.x, pos.y, pos.z) then
			local feet, head = self:real(pos.x, pos.y, pos.z), self:real(pos.x, pos.y + 1, pos.z)
			error(("%s is inside %s or %s at %s"):format(name, feet, head, pos))
		end
	end
end

function Arena:wait(what, condition)
	return t.wait(function()
		local lines = { what }
		for _, entry in ipairs(labour.plans(self.fort)) do
			lines[#lines + 1] = ("%s %s %d/%d %s"):format(entry.id, entry.state, entry.done, entry.total, entry.reason)
		end
		for _, entry in ipairs(labour.workers(self.fort)) do
			lines[#lines + 1] = ("%s %s %s"):format(entry.name, entry.pos - self.home, entry.activity)
		end
		return table.concat(lines, "\n")
	end, function()
		self:check_workers()
		return condition()
	end)
end

-- `each_step` may assert more things that must hold all along.
function Arena:wait_for(plan, state, each_step)
	return self:wait(("%s to be %s"):format(plan:id(), state), function()
		if each_step then
			each_step()
		end
		local entry = self:summary(plan)
		return entry.state == state and entry
	end)
end

-- Waits until every plan is done, paused or blocked, and every worker has put away what it can.
function Arena:settle(each_step)
	local stamp, since
	self:wait("the fortress to settle", function()
		if each_step then
			each_step()
		end
		local is_quiet = true
		for _, plan in ipairs(self.board.plans) do
			is_quiet = is_quiet and (plan.finished or plan.blocked or plan.paused) and not plan.seeking
		end
		for _, worker in ipairs(self.board.workers) do
			is_quiet = is_quiet and not worker.task and not worker.move and worker.searched_stamp == self.board.stamp
		end
		since, stamp = is_quiet and stamp == self.board.stamp and since or fortress.budget.now(), self.board.stamp
		-- Long enough for each plan to have been reviewed since the last change.
		return is_quiet and fortress.budget.now() - since > (self.board.plans[1] and 0.45 or 0)
	end)
end

function Arena:mark(x, y, z)
	local pos = self:at(x, y, z)
	return labour.marks(self.fort, pos.y, { x0 = pos.x, x1 = pos.x, z0 = pos.z, z1 = pos.z })[1]
end

function Arena:assert_clear(x0, y, z0, x1, z1)
	for x = x0, x1 do
		for z = z0, z1 do
			t.equal(self:real(x, y, z), "air", ("the cell at %d,%d,%d"):format(x, y, z))
			t.equal(self:real(x, y + 1, z), "air", ("the cell above %d,%d,%d"):format(x, y, z))
		end
	end
end

local function def_at(arena, x, y, z)
	return core.registered_nodes[arena:real(x, y, z)]
end

local function is_free(def)
	local gives_way = not def.walkable or def.name == "default:snow" or def.name:match("^doors:")
	return gives_way and def.liquidtype == "none"
end

function Arena:has_room(x, y, z)
	return is_free(def_at(self, x, y, z)) and is_free(def_at(self, x, y + 1, z))
end

-- The cells that a player could walk or climb to from a cell and back, by the real map and none of labour's code.
-- `changed` has nodes to suppose instead, and `only_known` keeps to ground that the fortress has seen.
function Arena:walkable_from(start, changed, only_known)
	local defs = {}
	local function def(pos, dy)
		local key = core.hash_node_position(pos:offset(0, dy, 0))
		if not defs[key] then
			local is_hidden = only_known and not self:known(pos.x, pos.y + dy, pos.z)
			local name = changed and changed[key] or is_hidden and "default:lava_source"
			defs[key] = name and core.registered_nodes[name] or def_at(self, pos.x, pos.y + dy, pos.z)
		end
		return defs[key]
	end
	local function is_floor(node)
		return node.walkable and not is_free(node) and not node.groups.leaves
	end
	local queue, reached = { start }, { [core.hash_node_position(start)] = start }
	local function visit(to)
		local key = core.hash_node_position(to)
		if not reached[key] and to:length() < 70 and is_free(def(to, 0)) and is_free(def(to, 1)) then
			if is_floor(def(to, -1)) or def(to, 0).climbable or def(to, -1).climbable then
				reached[key], queue[#queue + 1] = to, to
			end
		end
	end
	for _, from in ipairs(queue) do
		for _, side in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
			for dy = -1, 1 do
				local to = from:offset(side[1], dy, side[2])
				local lower, upper = dy > 0 and from or to, dy > 0 and to or from
				if dy == 0 or (is_free(def(lower, 2)) and is_floor(def(upper, -1))) then
					visit(to)
				end
			end
		end
		for dy = -1, 1, 2 do
			if def(from, math.min(dy, 0)).climbable then
				visit(from:offset(0, dy, 0))
			end
		end
	end
	return reached
end

function Arena:is_walkable_to(x, y, z)
	return self:walkable_from(vector.zero())[core.hash_node_position(vector.new(x, y, z))] ~= nil
end

-- Asserts that every worker could walk to a cell, which is the middle of the arena unless given.
function Arena:assert_nobody_stranded(pos)
	local reached = self:walkable_from(pos or vector.zero())
	for _, record in ipairs(self.fort.workers) do
		local place = record.pos - self.home
		assert(reached[core.hash_node_position(place)], ("%s is stranded at %s"):format(record.name, place))
	end
end

local function count_in(stacks, item)
	local total = 0
	for _, stack in ipairs(stacks or {}) do
		total = total + (ItemStack(stack):get_name() == item and ItemStack(stack):get_count() or 0)
	end
	return total
end

function Arena:carried(item)
	local total = 0
	for _, record in ipairs(self.fort.workers) do
		total = total + (record.items[item] or 0) + count_in(record.tools, item)
	end
	return total
end

function Arena:find(names)
	local min, max = self:at(-RADIUS, -DEPTH, -RADIUS), self:at(RADIUS, 20, RADIUS)
	core.load_area(min, max)
	return core.find_nodes_in_area(min, max, names)
end

-- Counts in every real chest, whether or not it is in the stock.
function Arena:stocked(item)
	local total = 0
	for _, pos in ipairs(self:find({ "default:chest", "default:chest_locked" })) do
		total = total + count_in(core.get_meta(pos):get_inventory():get_list("main"), item)
	end
	return total
end

function Arena:dropped(item)
	local stacks = {}
	for object in core.objects_inside_radius(self.home, 70) do
		local entity = object:get_luaentity()
		stacks[#stacks + 1] = entity and entity.itemstring
	end
	return count_in(stacks, item)
end

function Arena:placed(item)
	return core.registered_nodes[item] and #self:find({ item }) or 0
end

function Arena:total(item)
	return self:stocked(item) + self:carried(item) + self:dropped(item) + self:placed(item)
end

function Arena:chest()
	core.load_area(self.fort.chests[1].pos)
	return core.get_meta(self.fort.chests[1].pos):get_inventory()
end

return Arena
