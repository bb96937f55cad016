---Where workers can walk, as far as their fortress knows. Every move can be walked back.
local walk = {}
labour.walk = walk

local budget, grid = fortress.budget, fortress.grid
local SIDES, key_of = grid.SIDES, grid.key

---Enough for the whole surface of a claim of the default size.
walk.SEARCH_LIMIT = 80000

---A place reached by a search.
---@class Step
---@field x integer
---@field y integer
---@field z integer
---@field distance integer
---@field from Step?

---@param knowledge Knowledge
---@return boolean
function walk.can_stand(knowledge, x, y, z)
	return knowledge:node(x, y - 1, z).floor
			and knowledge:node(x, y, z).passable
			and knowledge:node(x, y + 1, z).passable
		or false
end

---The level at which someone standing at (x, y, z) arrives in a neighbouring column, if they can.
---@param knowledge Knowledge
---@return integer?
function walk.arrival(knowledge, x, y, z, to_x, to_z)
	if not knowledge:node(to_x, y + 1, to_z).passable then
		return nil
	end
	local feet = knowledge:node(to_x, y, to_z)
	if not feet.passable then
		local room = knowledge:node(to_x, y + 2, to_z).passable and knowledge:node(x, y + 2, z).passable
		return feet.floor and room and y + 1 or nil
	end
	local below = knowledge:node(to_x, y - 1, to_z)
	if below.floor then
		return y
	end
	return below.passable and knowledge:node(to_x, y - 2, to_z).floor and y - 1 or nil
end

---Whether one step of a path is still possible.
---@param knowledge Knowledge
---@param from Pos
---@param to Pos
---@return boolean
function walk.can_step(knowledge, from, to)
	if from.x == to.x or from.z == to.z then
		return walk.arrival(knowledge, from.x, from.y, from.z, to.x, to.z) == to.y
	end
	return walk.can_stand(knowledge, to.x, to.y, to.z)
		and walk.can_stand(knowledge, from.x, to.y, to.z)
		and walk.can_stand(knowledge, to.x, to.y, from.z)
end

---Visits places in order of distance from `starts` until `is_goal` accepts one.
---@param knowledge Knowledge
---@param starts Pos[]
---@param limit integer The most places to visit.
---@param is_goal fun(step: Step, key: number): any
---@return Step? goal
---@return table<number, Step> reached
---@return Step[] in_order
function walk.search(knowledge, starts, limit, is_goal)
	local queue, reached = {}, {}
	local function add(x, y, z, from)
		local key = key_of(x, y, z)
		if not reached[key] then
			reached[key] = { x = x, y = y, z = z, from = from, distance = from and from.distance + 1 or 0 }
			queue[#queue + 1] = reached[key]
		end
	end
	for _, start in ipairs(starts) do
		add(start.x, start.y, start.z)
	end
	for visited = 1, limit do
		local step = queue[visited]
		if not step or is_goal(step, key_of(step.x, step.y, step.z)) then
			return step, reached, queue
		end
		for side = 1, 4 do
			local x, z = step.x + SIDES[side][1], step.z + SIDES[side][2]
			local y = walk.arrival(knowledge, step.x, step.y, step.z, x, z)
			if y then
				add(x, y, z, step)
			end
		end
		if visited % 64 == 0 then
			budget.pause()
		end
	end
	return nil, reached, queue
end

---The places from `step` back to where its search began.
---@param step Step?
---@return Pos[]
function walk.trail(step)
	local trail = {}
	while step do
		trail[#trail + 1] = vector.new(step.x, step.y, step.z)
		step = step.from
	end
	return trail
end

---The places from where a search began up to `step`.
---@param step Step
---@return Pos[]
function walk.route(step)
	local trail, route = walk.trail(step), {}
	for i = #trail, 1, -1 do
		route[#route + 1] = trail[i]
	end
	return route
end
