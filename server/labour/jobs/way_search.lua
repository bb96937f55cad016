---Plans a corridor and steps from ground that workers can reach to a goal that they cannot.
---It reads knowledge alone, and takes unexplored cells for rock. Runs in a coroutine.

local budget, grid = fortress.budget, fortress.grid
local hazard, equipment = labour.hazard, labour.equipment
local key_of, SIDES = grid.key, grid.SIDES

local SEARCH_LIMIT = 12000
local CELL_LIMIT = 1024
-- A step costs 1, and 1 for each cell dug. These are in the same unit.
local WALK_COST, TURN_COST, LOOSE_COST = 0.05, 0.6, 1
-- Overrating what is left trades the very shortest way for a much smaller search.
local HEURISTIC_WEIGHT = 1.25
-- A way can spiral back to its own column within this many steps, close enough to dig its own floor.
local LOOK_BACK = 8
-- Ground this deep beneath a chest or a player is left alone.
local FOUNDATION = 4
-- What stopped an earlier way, such as water, probably goes on; cells this near to it cost this much more.
local SETBACK_RANGE, SETBACK_COST = 3, 2

---@class WayStep
---@field x integer
---@field y integer
---@field z integer
---@field from WayStep?
---@field side integer?
---@field cost number

---Where a way is to lead.
---@class Goal
---@field cells Pos[] It ends beside the column of any one.
---@field level integer
---@field by string It keeps out of what is protected against this player.
---@field setbacks Pos[] Where earlier ways failed.
---@field section Section? The section that it is for, whose old way it replaces.

---@class WaySearch
---@field board JobBoard
---@field goal Goal
---@field knowledge Knowledge
---@field graph NavGraph
---@field is_protected fun(x: integer, y: integer, z: integer): boolean
---@field costs table<number, number|false> What it costs to clear each cell, or false where that is not allowed.

---Whether a cell carries a passage, a room or a stair that workers use, rather than open ground.
---@param search WaySearch
---@return boolean?
local function carries_passage(search, x, y, z)
	local knowledge, node = search.knowledge, search.graph:get(x, y + 1, z)
	if not node then
		return false
	end
	return #node.links <= 2 or knowledge:node(x, y + 3, z).natural or knowledge:node(x, y + 4, z).natural
end

---Whether another plan, or the ordered part of this one, is to clear a cell.
---@param search WaySearch
---@return boolean
local function is_planned(search, x, y, z)
	local jobs = search.board:jobs_at(x, y, z)
	for i = 1, #jobs do
		local job = jobs[i]
		if job.work == labour.works.dig and (job.done or job.section ~= search.goal.section or not job.way) then
			return true
		end
	end
	return false
end

---@param search WaySearch
---@return number|false
local function work_out_cost(search, x, y, z)
	local knowledge = search.knowledge
	local node = knowledge:node(x, y, z)
	local job = search.board:pending(x, y, z)
	if (job and job.work.seals) or search.graph.map.barriers[key_of(x, y, z)] then
		return false
	elseif node.passable then
		return 0
	end
	if
		not grid.contains(search.board.fort.claim, x, y - 1, z)
		or not grid.contains(search.board.fort.claim, x, y, z)
		or (job and job:is_ruled_out())
		or node.liquid
		or not (node.unknown or equipment.is_diggable(node.name))
		or hazard.liquid_beside(knowledge, x, y, z)
		or search.is_protected(x, y, z)
	then
		return false
	elseif is_planned(search, x, y, z) then
		return 0.2
	elseif
		not (node.unknown or node.natural)
		or is_planned(search, x, y + 1, z)
		or carries_passage(search, x, y, z)
	then
		return false
	end
	local above = knowledge:node(x, y + 1, z)
	if not (above.unknown or above.passable or above.natural) then
		return false
	end
	local cost = above.falls and 1 + LOOSE_COST or 1
	for _, pos in ipairs(search.goal.setbacks) do
		local distance = math.max(math.abs(pos.x - x), math.abs(pos.y - y), math.abs(pos.z - z))
		if distance == 0 then
			return false
		end
		cost = cost + SETBACK_COST * math.max(0, 1 - (distance - 1) / SETBACK_RANGE)
	end
	return cost
end

---@param search WaySearch
---@return number|false
local function cost_of(search, x, y, z)
	local key = key_of(x, y, z)
	if search.costs[key] == nil then
		search.costs[key] = work_out_cost(search, x, y, z)
	end
	return search.costs[key]
end

---Whether a cell will bear a worker, as far as can be told. Rock beside seen air would have been seen too,
---so an unexplored cell there is more air.
---@param knowledge Knowledge
---@return boolean?
local function may_be_floor(knowledge, x, y, z)
	local node = knowledge:node(x, y, z)
	if not node.unknown then
		return node.floor
	end
	for _, side in ipairs(SIDES) do
		if knowledge:node(x + side[1], y, z + side[2]).passable then
			return false
		end
	end
	return not knowledge:node(x, y + 1, z).passable
end

---The cost of clearing room for one step, or false if it cannot be taken.
---@param search WaySearch
---@param from WayStep
---@return number|false
local function step_cost(search, from, x, y, z)
	if not may_be_floor(search.knowledge, x, y - 1, z) or is_planned(search, x, y - 1, z) then
		return false
	end
	local earlier = from.from
	for _ = 1, LOOK_BACK do
		if not earlier then
			break
		elseif earlier.x == x and earlier.z == z and math.abs(earlier.y - y) < 4 then
			return false
		end
		earlier = earlier.from
	end
	local feet, head = cost_of(search, x, y, z), cost_of(search, x, y + 1, z)
	---@type number|false
	local headroom = 0
	-- The lower of two steps is three high, or nobody could pass between them.
	if y < from.y then
		headroom = cost_of(search, x, y + 2, z)
	elseif y > from.y then
		headroom = cost_of(search, from.x, from.y + 2, from.z)
	end
	return feet and head and headroom and 1 + feet + head + headroom
end

---The columns that hold a goal's cells, and the rectangle around them.
---@param goal Goal
---@return table<number, boolean> columns
---@return {x0: number, x1: number, z0: number, z1: number}
local function targets_of(goal)
	local columns, rect = {}, { x0 = math.huge, x1 = -math.huge, z0 = math.huge, z1 = -math.huge }
	for _, pos in ipairs(goal.cells) do
		columns[key_of(pos.x, 0, pos.z)] = true
		rect.x0, rect.x1 = math.min(rect.x0, pos.x), math.max(rect.x1, pos.x)
		rect.z0, rect.z1 = math.min(rect.z0, pos.z), math.max(rect.z1, pos.z)
	end
	return columns, rect
end

---Whether a worker standing at `step` could dig into the goal and then walk in.
---@param search WaySearch
---@param columns table<number, boolean>
---@param step Pos
---@return boolean
local function arrives(search, columns, step)
	local rise, knowledge = step.y - search.goal.level, search.knowledge
	if math.abs(rise) > 1 then
		return false
	end
	for i = 1, 4 do
		local x, z = step.x + SIDES[i][1], step.z + SIDES[i][2]
		if
			columns[key_of(x, 0, z)]
			and (rise ~= 1 or knowledge:node(x, step.y + 1, z).passable)
			and (rise ~= -1 or knowledge:node(step.x, step.y + 2, step.z).passable)
		then
			return true
		end
	end
	return false
end

---Whether the section that a way is for has a cell among its own unfinished jobs.
---@param search WaySearch
---@return boolean
local function is_ordered(search, x, y, z)
	for _, job in ipairs(search.board:jobs_at(x, y, z)) do
		if job.section == search.goal.section and not job.done and not job.way then
			return true
		end
	end
	return false
end

---The cells to dig along a found way, from its start.
---@param search WaySearch
---@param last WayStep
---@return Pos[]?
local function cells_along(search, last)
	local route, cells, listed = { last }, {}, {}
	while route[1].from do
		table.insert(route, 1, route[1].from)
	end
	local function add(x, y, z)
		local key = key_of(x, y, z)
		if not listed[key] and not search.knowledge:node(x, y, z).passable and not is_ordered(search, x, y, z) then
			listed[key] = true
			table.insert(cells, vector.new(x, y, z))
		end
	end
	for i = 2, #route do
		local from, to = route[i - 1], route[i]
		if to.y ~= from.y then
			local lower = to.y < from.y and to or from
			add(lower.x, lower.y + 2, lower.z)
		end
		add(to.x, to.y + 1, to.z)
		add(to.x, to.y, to.z)
	end
	if #cells <= CELL_LIMIT then
		return cells
	end
end

---@param search WaySearch
local function spare_foundations(search)
	local spared = {}
	for i, chest in ipairs(search.board.fort.chests) do
		spared[i] = chest.pos
	end
	for _, player in ipairs(core.get_connected_players()) do
		table.insert(spared, grid.feet(player:get_pos()))
	end
	for _, pos in ipairs(spared) do
		for x = pos.x - 1, pos.x + 1 do
			for z = pos.z - 1, pos.z + 1 do
				for y = pos.y - FOUNDATION, pos.y - 1 do
					search.costs[key_of(x, y, z)] = search.knowledge:node(x, y, z).passable and 0 or false
				end
			end
		end
	end
end

---@param board JobBoard
---@param goal Goal
---@param regions table<integer, boolean> Those that it may start from.
---@return Pos[]? cells It is empty if workers can get there already, and nil if no way was found.
function labour.find_way_in(board, goal, regions)
	local knowledge, graph = board.fort.knowledge, assert(board.graph)
	local columns, rect = targets_of(goal)
	if not next(columns) then
		return {}
	end
	---@type WaySearch
	local search = {
		board = board,
		goal = goal,
		knowledge = knowledge,
		graph = graph,
		is_protected = fortress.protection_for_search(goal.by),
		costs = {},
	}
	spare_foundations(search)

	local open, best = labour.Heap.new(), {}
	local function offer(x, y, z, cost, from, side)
		local across = math.max(rect.x0 - x, 0, x - rect.x1) + math.max(rect.z0 - z, 0, z - rect.z1)
		local levels = math.abs(y - goal.level)
		local rank = cost + HEURISTIC_WEIGHT * (3 * math.max(across - 1, levels) + levels)
		best[key_of(x, y, z)] = cost
		open:push({ x = x, y = y, z = z, cost = cost, from = from, side = side }, rank)
	end
	local function offer_next_steps(step)
		for side = 1, 4 do
			local x, z = step.x + SIDES[side][1], step.z + SIDES[side][2]
			local so_far = step.cost
			if step.side and step.side ~= side then
				so_far = so_far + TURN_COST
			end
			for y = step.y - 1, step.y + 1 do
				local cost = step_cost(search, step, x, y, z)
				if cost and so_far + cost < (best[key_of(x, y, z)] or math.huge) then
					offer(x, y, z, so_far + cost, step, side)
				end
			end
		end
	end
	for node in graph:each_in(board.fort.claim) do
		if
			regions[node.region]
			and node.distance < math.huge
			and not is_planned(search, node.x, node.y - 1, node.z)
		then
			if arrives(search, columns, node) then
				return {}
			end
			offer(node.x, node.y, node.z, node.distance % labour.NavGraph.REGION_SPAN * WALK_COST)
		end
		budget.pause()
	end
	for _ = 1, SEARCH_LIMIT do
		---@type WayStep?
		local step = open:pop()
		if not step then
			return nil
		elseif arrives(search, columns, step) then
			return cells_along(search, step)
		elseif step.cost == best[key_of(step.x, step.y, step.z)] then
			offer_next_steps(step)
		end
		budget.pause()
	end
end
