---Placing any node as it was drawn. The item is placed as a player would, and then turned to the variant wanted.

local S = fortress.S
local build, dig, hazard = labour.build, labour.dig, labour.hazard
local grid, nodes, placement, terrain = fortress.grid, fortress.nodes, fortress.placement, fortress.terrain
local orientation, shapes = fortress.orientation, fortress.shapes

local SCAFFOLD = "labour:scaffold"
local MISSING_SUPPORT = { [-1] = S("It needs a floor"), [0] = S("It needs a wall"), S("It needs a ceiling") }
local UP, DOWN = vector.new(0, 1, 0), vector.new(0, -1, 0)
---The floor comes first, since that leaves most things upright.
local DIRECTIONS = { DOWN, grid.FACINGS[0], grid.FACINGS[1], grid.FACINGS[2], grid.FACINGS[3], UP }
---Games reshape the stairs and panes in these cells when a node is placed or dug.
local NEIGHBOURS = { UP, DOWN }
for facing = 0, 3 do
	table.insert(NEIGHBOURS, grid.FACINGS[facing])
	table.insert(NEIGHBOURS, grid.FACINGS[facing] + grid.FACINGS[(facing + 1) % 4])
end

-- It stands for a node whose mod is no longer loaded.
local MISSING = { name = "", groups = {}, paramtype2 = "none" }

---@param job Job
---@return Node node What is to stand in its cell.
---@return table def
local function drawn(job)
	local node = job.wanted or nodes.get(job.item, 0)
	return node, core.registered_nodes[node.name] or MISSING
end

---@param job Job
---@param pos Pos
---@return Change[]
local function result(job, pos)
	local node, def = drawn(job)
	local changes = { { x = pos.x, y = pos.y, z = pos.z, node = node } }
	local half = fortress.game.second_half(def, node.param2)
	if half then
		local at = vector.add(pos, half.offset)
		changes[2] = { x = at.x, y = at.y, z = at.z, node = nodes.get(half.name, half.param2) }
	end
	return changes
end

---The side on which a node has what it hangs on or stands on.
---@param job Job
---@return Pos? direction
---@return boolean is_needed It would drop or fall without it.
local function support_side(job)
	local node, def = drawn(job)
	local attachment = fortress.game.attachment(def, node.param2)
	if attachment then
		return attachment, true
	elseif shapes.is_wallmounted(def) then
		return core.wallmounted_to_dir(node.param2), false
	elseif fortress.game.second_half(def, node.param2) then
		return DOWN, false
	end
	return nil, false
end

---@param def table
---@param support Node
---@return boolean?
local function can_rest_on(def, support)
	local support_def = core.registered_nodes[support.name]
	if support.unknown or not support_def then
		return support.unknown or support.solid
	end
	return support.name ~= SCAFFOLD and fortress.game.can_rest_on(def, support_def)
end

---Why the cell for the second half of a door or a bed cannot be cleared.
---@param job Job
---@param map Terrain
---@param pos Pos
---@return string?
local function second_cell_problem(job, map, pos)
	local node = map:node(pos.x, pos.y, pos.z)
	if node.unknown or node.replaceable or placement.is_part(node.name) then
		return nil
	elseif core.registered_nodes[node.name] and not labour.equipment.is_diggable(node.name) then
		return S("@1 is in the way", node.title)
	end
	return (hazard.known(map, job, pos, node))
end

---@param job Job
---@param map Terrain
---@return string? reason
---@return Pos? pos
local function obstacle(job, map)
	local _, def = drawn(job)
	local side, is_needed = support_side(job)
	if def == MISSING then
		return S("Its material is no longer in the game")
	elseif side and is_needed then
		local pos = vector.add(job.pos, side)
		local support = map:node(pos.x, pos.y, pos.z)
		if not can_rest_on(def, support) then
			local is_unfit = support.solid and support.name ~= SCAFFOLD
			return is_unfit and S("It cannot be placed on @1", support.title) or MISSING_SUPPORT[side.y], pos
		end
	end
	local second = result(job, job.pos)[2]
	local problem = second and second_cell_problem(job, map, second)
	return problem, problem and vector.copy(second)
end

---Digs what is in a cell. A plant gives way by itself, but one of the job's own item might be added to.
---@param act Act
---@param item string
---@param pos Pos
---@return string? problem
local function clear(act, item, pos)
	local node = terrain.exact(pos.x, pos.y, pos.z)
	if not node.replaceable or placement.matches(node, item) then
		return dig.clear({ fort = act.fort, record = act.record, planner = act.planner, pos = vector.copy(pos) })
	end
end

---The ways to point at a cell that can put an item nowhere else, the most natural first.
---@param job Job
---@param pos Pos
---@return Pointing[]
local function list_pointings(job, pos)
	local side, is_needed = support_side(job)
	local item = core.registered_items[job.item]
	local directions = { side or DOWN }
	for _, direction in ipairs(DIRECTIONS) do
		if not vector.equals(direction, directions[1]) then
			table.insert(directions, direction)
		end
	end
	local pointings, inner = {}, nil
	for i, direction in ipairs(directions) do
		local beside, opposite = vector.add(pos, direction), vector.subtract(pos, direction)
		local node = terrain.exact(beside.x, beside.y, beside.z)
		local def = core.registered_nodes[node.name] or MISSING
		-- A slab would join its like, and a chest might be opened.
		local is_inert = not def.on_rightclick and not placement.matches(node, job.item)
		local is_firm = not (node.unknown or node.replaceable) or (node.liquid and item.liquids_pointable)
		if is_firm and (is_inert or (i == 1 and is_needed)) then
			table.insert(pointings, { under = beside, above = pos })
		end
		if not inner and not placement.matches(terrain.exact(opposite.x, opposite.y, opposite.z), job.item) then
			inner = { under = pos, above = opposite }
		end
	end
	-- This points at the empty cell itself, as one does at grass.
	table.insert(pointings, inner or { under = pos, above = vector.add(pos, UP) })
	return pointings
end

---Turns what has just been placed into the variant wanted.
---@param job Job
---@param act Act
local function turn(job, act)
	local pos, wanted, placed = act.pos, assert(job.wanted), core.get_node(act.pos)
	local def, placed_def = core.registered_nodes[wanted.name], core.registered_nodes[placed.name]
	local name = wanted.name
	if not placement.are_variants(placed.name, name) then
		name = placed.name
		if not placement.matches(nodes.get(name, 0), job.item) or placed_def.paramtype2 ~= def.paramtype2 then
			return
		end
	end
	local old_half = fortress.game.second_half(placed_def, placed.param2)
	local half = fortress.game.second_half(core.registered_nodes[name], wanted.param2)
	if half and not (old_half and vector.equals(half.offset, old_half.offset)) then
		-- The game has found another place for the head of a bed.
		return
	end
	local param2 = orientation.is_free(def) and wanted.param2 or placed.param2
	if name ~= placed.name and not orientation.is_free(def) then
		param2 = 0
	end
	if name == placed.name and param2 == placed.param2 then
		return
	end
	local extra = placement.source(name).count - 1
	if extra > 0 then
		fortress.roster.take(act.record, job.item, extra)
	end
	core.swap_node(pos, { name = name, param1 = placed.param1, param2 = param2 })
	if half and placement.is_part(core.get_node(vector.add(pos, half.offset)).name) then
		core.swap_node(vector.add(pos, half.offset), { name = half.name, param2 = half.param2 })
	end
	fortress.game.after_turn(vector.copy(pos))
end

---Calls `work`, and then gives back their shapes to the neighbours that the game has joined or parted meanwhile.
---@param pos Pos
---@param work fun(): string?
---@return string? problem
local function keeping_neighbours(pos, work)
	local before = {}
	for i, offset in ipairs(NEIGHBOURS) do
		before[i] = core.get_node(vector.add(pos, offset))
	end
	local problem = work()
	for i, offset in ipairs(NEIGHBOURS) do
		local at, old = vector.add(pos, offset), before[i]
		local node = core.get_node(at)
		if (node.name ~= old.name or node.param2 ~= old.param2) and placement.may_restore(node.name, old.name) then
			core.swap_node(at, old)
		end
	end
	return problem
end

---@param job Job
---@param act Act
---@return string? problem
local function clear_and_place(job, act)
	for _, change in ipairs(result(job, act.pos)) do
		local problem = clear(act, job.item, change)
		if problem then
			return problem
		end
	end
	local node, def = drawn(job)
	local facing = job.wanted and shapes.has_facing(def) and node.param2 % 4 or job.facing
	local problem = build.place_pointing(act, job.item, facing, list_pointings(job, act.pos))
	if not problem and job.wanted then
		turn(job, act)
	end
	return problem
end

labour.works.place = {
	verb = S("Building"),
	sign = "build",
	category = "build",
	seconds = build.SECONDS,
	builds = true,
	replaces = true,
	needs_support = true,
	result = result,
	obstacle = obstacle,
	is_done = function(job, node)
		return placement.matches(node, job.item, job.wanted)
	end,
	digs = function(node)
		return not node.replaceable
	end,
	supports = function(job)
		local side = support_side(job)
		return { side and vector.add(job.pos, side) }
	end,
	after = function(job)
		local second = result(job, job.pos)[2]
		return { second and vector.copy(second) }
	end,
	perform = function(job, act)
		if not job.wanted then
			return clear_and_place(job, act)
		end
		return keeping_neighbours(act.pos, function()
			return clear_and_place(job, act)
		end)
	end,
}
