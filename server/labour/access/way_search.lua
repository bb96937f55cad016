---Plans a corridor and steps from ground that workers can reach to a goal that they cannot. It reads a forecast alone,
---which takes unexplored cells for rock. Runs in a coroutine.

local budget, grid = fortress.budget, fortress.grid
local hazard, equipment = labour.hazard, labour.equipment
local key_of, column_of, SIDES = grid.key, grid.column, grid.SIDES

local SEARCH_LIMIT = 12000
local CELL_LIMIT = 1024
-- A step costs 1, and 1 for each cell dug. These are in the same unit.
local WALK_COST, TURN_COST, LOOSE_COST = 0.05, 0.6, 1
-- Overrating what is left trades the very shortest way for a much smaller search.
local HEURISTIC_WEIGHT = 1.25
local ONE_STEP = 4 * HEURISTIC_WEIGHT
-- A way can spiral back to its own column within this many steps, close enough to dig its own floor.
local LOOK_BACK = 8
-- What stopped an earlier way, such as water, probably goes on; cells this near to it cost this much more.
local SETBACK_RANGE, SETBACK_COST = 3, 2
-- A way between the open air and what is roofed makes a new entrance. One that does not may cost this much more.
local ENTRANCE_COST = 90
-- A place is roofed if there is ground this near above it.
local ROOF_HEIGHT = 12
-- A goal that is dug higher than this is a hall.
local HALL_HEIGHT = 3
-- A way starts within this many columns of its goal, if it can.
local NEARBY = 32

---@class WayStep
---@field x integer
---@field y integer
---@field z integer
---@field from WayStep?
---@field side integer?
---@field cost number

---Where a way is to lead.
---@class Goal
---@field cells Pos[] It ends beside any one.
---@field by string It keeps out of what is protected against this player.
---@field setbacks Pos[] Where earlier ways failed.
---@field floors Pos[] It may start from these places that are not dug yet, as well as from real ground.
---@field rooms RoomFloor[]? It keeps out of these, as it does out of those that are marked.
---@field stays_underground boolean? It may not make a new entrance.

---@class WaySearch
---@field goal Goal
---@field forecast Forecast
---@field connectivity Connectivity
---@field off_limits OffLimits
---@field levels table<integer, integer> The lowest of the goal's cells in each column.
---@field box Box It holds those.
---@field is_protected fun(x: integer, y: integer, z: integer): boolean
---@field costs table<number, number|false> What it costs to clear each cell, or false where that is not allowed.

---@param search WaySearch
---@return number|false
local function work_out_cost(search, x, y, z)
	local forecast = search.forecast
	local node = forecast:node(x, y, z)
	if node.passable then
		return 0
	end
	local job = forecast.board:pending(x, y, z)
	if
		node.liquid
		or forecast.cells[key_of(x, y, z)]
		or (job and (job.work.builds or job:is_ruled_out()))
		or not (node.unknown or equipment.is_diggable(node.name))
		or search.off_limits:bars_way(x, y, z)
		or (search.goal.stays_underground and labour.is_under_sky(forecast, { x = x, y = y, z = z }))
		or hazard.liquid_beside(forecast, x, y, z)
		or search.is_protected(x, y, z)
	then
		return false
	end
	local cost = forecast:node(x, y + 1, z).falls and 1 + LOOSE_COST or 1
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

---The cost of clearing room for one step, or false if it cannot be taken.
---@param search WaySearch
---@param from WayStep
---@return number|false
local function step_cost(search, from, x, y, z)
	if not search.forecast:node(x, y - 1, z).floor then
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

---Whether a worker standing at `step` could dig into the goal and then walk in.
---@param search WaySearch
---@param step Pos
---@return boolean
local function arrives(search, step)
	local forecast = search.forecast
	for i = 1, 4 do
		local x, z = step.x + SIDES[i][1], step.z + SIDES[i][2]
		local level = search.levels[column_of(x, z)]
		local rise = level and step.y - level
		if
			rise == 0
			or (rise == 1 and forecast:node(x, step.y, z).passable and forecast:node(x, step.y + 1, z).passable)
			or (rise == -1 and forecast:node(step.x, step.y + 2, step.z).passable)
		then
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
		if not listed[key] and not search.forecast:node(x, y, z).passable then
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
---@return number
local function estimate(search, x, y, z)
	local min, max = search.box.min, search.box.max
	local across = math.max(min.x - x, 0, x - max.x) + math.max(min.z - z, 0, z - max.z)
	local levels = math.max(min.y - y, 0, y - max.y)
	-- Steps cannot go down through the goal itself, so from over it they must first get to its edge.
	local to_edge = 0
	if search.levels[column_of(x, z)] and search.forecast:is_to_be_dug(x, min.y + HALL_HEIGHT, z) then
		to_edge = 1 + math.min(x - min.x, max.x - x, z - min.z, max.z - z)
	end
	return HEURISTIC_WEIGHT * (3 * (math.max(across - 1, levels) + to_edge) + levels)
end

---@param terrain Terrain
---@param pos Pos
---@return boolean
function labour.is_roofed(terrain, pos)
	for y = pos.y + 2, pos.y + ROOF_HEIGHT do
		local node = terrain:node(pos.x, y, pos.z)
		if node.natural or node == labour.Forecast.ROCK then
			return true
		end
	end
	return false
end

---Whether digging a cell would leave a hole that is open to the sky.
---@param terrain Terrain
---@param pos Pos
---@return boolean?
function labour.is_under_sky(terrain, pos)
	return terrain:node(pos.x, pos.y + 1, pos.z).passable and not labour.is_roofed(terrain, pos)
end

---The places in a box that a way could start from. Their cost is that of the walk from home.
---@param search WaySearch
---@param box Box
---@return Heap
local function list_starts(search, box)
	local starts, connectivity = labour.Heap.new(), search.connectivity
	local is_goal_roofed = labour.is_roofed(search.forecast, search.goal.cells[1])
	local function add(pos, distance, terrain)
		local cost = distance * WALK_COST
		local left = estimate(search, pos.x, pos.y, pos.z)
		if labour.is_roofed(terrain, pos) ~= is_goal_roofed and not (left <= ONE_STEP and arrives(search, pos)) then
			cost = cost + ENTRANCE_COST
		end
		starts:push({ x = pos.x, y = pos.y, z = pos.z, cost = cost }, cost + left)
		budget.pause()
	end
	for node in connectivity.graph:each_in(box) do
		if connectivity.regions[node.region] and node.distance < math.huge then
			add(node, node.distance % labour.NavGraph.REGION_SPAN, search.forecast.board.fort.knowledge)
		end
	end
	for _, pos in ipairs(search.goal.floors) do
		if grid.contains(box, pos.x, pos.y, pos.z) then
			add(pos, vector.distance(pos, search.forecast.board.fort.home), search.forecast)
		end
	end
	return starts
end

---@param search WaySearch
---@param open Heap It holds the starts.
---@return WayStep? last
local function find_route(search, open)
	local forecast, best = search.forecast, {}
	local function offer_next_steps(step)
		for side = 1, 4 do
			local x, z = step.x + SIDES[side][1], step.z + SIDES[side][2]
			local so_far = step.cost + (step.side and step.side ~= side and TURN_COST or 0)
			for y = step.y - 1, step.y + 1 do
				local cost = step_cost(search, step, x, y, z)
				if cost and so_far + cost < (best[key_of(x, y, z)] or math.huge) then
					best[key_of(x, y, z)] = so_far + cost
					local next_step = { x = x, y = y, z = z, cost = so_far + cost, from = step, side = side }
					open:push(next_step, so_far + cost + estimate(search, x, y, z))
				end
			end
		end
	end
	-- A start is looked at only when its turn comes, as most never get one.
	local function may_go_on_from(step)
		local key = grid.key_of(step)
		if step.from then
			return step.cost <= (best[key] or math.huge)
		elseif
			not labour.walk.can_stand(forecast, step.x, step.y, step.z) or search.connectivity:find_cut_off(step)
		then
			return false
		end
		best[key] = step.cost
		return true
	end
	local count = 0
	while open.size > 0 and count < SEARCH_LIMIT do
		local step = open:pop()
		if may_go_on_from(step) then
			if arrives(search, step) then
				return step
			end
			offer_next_steps(step)
			count = count + 1
		end
		budget.pause()
	end
end

---@param connectivity Connectivity Its forecast has the goal dug, if it is to be.
---@param goal Goal
---@return Pos[]? cells It is empty if workers can get there already, and nil if no way was found.
function labour.find_way_in(connectivity, goal)
	local forecast, levels, box = connectivity.forecast, {}, nil
	for _, pos in ipairs(goal.cells) do
		local column = column_of(pos.x, pos.z)
		levels[column] = math.min(levels[column] or pos.y, pos.y)
	end
	for _, pos in ipairs(goal.cells) do
		if levels[column_of(pos.x, pos.z)] == pos.y then
			box = grid.grow_box(box, pos)
		end
	end
	---@type WaySearch
	local search = {
		goal = goal,
		forecast = forecast,
		connectivity = connectivity,
		off_limits = labour.OffLimits.new(forecast, goal),
		levels = levels,
		box = assert(box),
		is_protected = fortress.protection_for_search(goal.by),
		costs = {},
	}
	local claim = forecast.board.fort.claim
	local nearby = {
		min = vector.new(search.box.min.x - NEARBY, claim.min.y, search.box.min.z - NEARBY),
		max = vector.new(search.box.max.x + NEARBY, claim.max.y, search.box.max.z + NEARBY),
	}
	local starts = list_starts(search, nearby)
	local last = find_route(search, starts.size > 0 and starts or list_starts(search, claim))
	return last and cells_along(search, last)
end
