-- A slab of stone high in the sky with a fortress on it. Positions are relative to the fortress's home:
-- level 0 is where workers stand, and the stone is at -1 and below.
local t = ...

local Arena = {}
Arena.__index = Arena

local RADIUS, DEPTH = 38, 24
local SPOTS = { { 0, -3 }, { -2, 0 }, { -2, 2 }, { -2, -2 }, { -4, 0 }, { -4, 2 }, { -4, -2 }, { -6, 0 } }

local count = 0

-- The arena of a player's existing fortress.
function Arena.of(name)
	local fort = assert(fortress.of(name), name .. " has no fortress")
	return setmetatable({ name = name, fort = fort, home = fort.home }, Arena)
end

-- `build` shapes the arena before anyone sees it.
function Arena.new(build)
	count = count + 1
	-- The middle of a map chunk.
	local home = vector.new(8 + 320 * count, 8 + 80 * 20, 8 + 80 * 50)
	local arena = setmetatable({ name = "planner" .. count, home = home }, Arena)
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
	arena.fort = fortress.found(arena.name, home, spots)
	fortress.sight.survey(arena.fort, arena:at(0, 1, 0))
	return arena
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

-- Orders digging, and returns the plan and the reply.
function Arena:dig(x0, y, z0, x1, z1, way_in)
	local answer
	local order = { tool = "dig", a = self:at(x0, y, z0), b = self:at(x1, y, z1), way_in = way_in }
	labour.order(self.name, order, function(ok, reason, plan)
		answer = { ok = ok, reason = reason, plan = plan }
	end)
	t.wait("a reply", function()
		return answer
	end)
	assert(answer.ok, answer.reason)
	return answer.plan, answer.reason
end

function Arena:summary(plan)
	for _, entry in ipairs(labour.plans(self.fort)) do
		if entry.id == "o" .. plan.number then
			return entry
		end
	end
end

-- `each_step` may assert things that must hold all along.
function Arena:wait_for(plan, state, each_step)
	return t.wait(function()
		return ("the state %s, with %s"):format(state, dump(self:summary(plan)))
	end, function()
		if each_step then
			each_step()
		end
		local entry = self:summary(plan)
		return entry.state == state and entry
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

-- Whether a player could walk from home to a cell and back, on the real map, a step up or down at a time.
function Arena:is_walkable_to(x, y, z)
	local function def(pos, dy)
		return core.registered_nodes[self:real(pos.x, pos.y + dy, pos.z)]
	end
	local function is_free(pos, dy)
		local node = def(pos, dy)
		return (not node.walkable or node.name == "default:snow") and node.liquidtype == "none"
	end
	local queue, reached = { vector.zero() }, {}
	for _, from in ipairs(queue) do
		if from == vector.new(x, y, z) then
			return true
		end
		for _, side in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
			for dy = -1, 1 do
				local to = vector.offset(from, side[1], dy, side[2])
				local key = core.hash_node_position(to)
				if not reached[key] and vector.length(to) < 70 and is_free(to, 0) and is_free(to, 1) then
					if def(to, -1).walkable and (dy == 0 or is_free(dy > 0 and from or to, 2)) then
						reached[key], queue[#queue + 1] = true, to
					end
				end
			end
		end
	end
	return false
end

function Arena:carried(item)
	local total = 0
	for _, worker in ipairs(self.fort.workers) do
		for _, text in ipairs(worker.items) do
			local stack = ItemStack(text)
			total = total + (stack:get_name() == item and stack:get_count() or 0)
		end
	end
	return total
end

return Arena
