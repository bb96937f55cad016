---The map as it is expected to be: what the fortress knows, with earlier plans done, and some changes on top.
---@class Forecast
---@field board JobBoard
---@field plan_number number Only the plans before this one are counted on.
---@field counted_plans table<Order, boolean> Those whose cells have been read.
---@field base table<number, Node> The cells that have been read. All copies share it.
---@field cells table<number, Node> The changes.
---@field masks table<number, Node> These hide the changes, in a view that `masked` has made.
local Forecast = {}
Forecast.__index = Forecast
labour.Forecast = Forecast

local S = fortress.S
local grid, nodes = fortress.grid, fortress.nodes
local key_of, FACES = grid.key, grid.FACES

-- An unexplored cell is taken for sky if there is open air no farther than this below it.
local SKY_DEPTH = 64
local NO_MASKS = {}

---What an unexplored cell is taken to be, unless it is likely to be air.
---@type Node
Forecast.ROCK =
	{ code = 0, name = "ignore", param2 = 0, title = S("Rock"), top = 0.5, unknown = true, floor = true, solid = true }

---@param board JobBoard It is awake.
---@param plan_number number
---@return Forecast
function Forecast.new(board, plan_number)
	local fields =
		{ board = board, plan_number = plan_number, counted_plans = {}, base = {}, cells = {}, masks = NO_MASKS }
	return setmetatable(fields, Forecast)
end

---A view that shares its changes, and shows `masks` over them.
---@param masks table<number, Node>
---@return Forecast
function Forecast:masked(masks)
	local view = { board = self.board, plan_number = self.plan_number, counted_plans = self.counted_plans }
	view.base, view.cells, view.masks = self.base, self.cells, masks
	return setmetatable(view, Forecast)
end

---@return Forecast
function Forecast:copy()
	local copy = self:masked(NO_MASKS)
	copy.cells = {}
	for key, node in pairs(self.cells) do
		copy.cells[key] = node
		fortress.budget.pause()
	end
	return copy
end

---A plan that is paused or blocked counts too, or a way in would be dug past it the moment that it stopped.
---@param plan Order
---@return boolean
function Forecast:counts_on(plan)
	return plan.number < self.plan_number and not plan.removed
end

---What an unexplored cell is taken to be. Rock beside seen air would have been seen too, so a cell there is more air.
---That does not hold among leaves, where air is glimpsed through gaps.
---@param fort Fortress
---@return Node
local function guess(fort, x, y, z)
	local knowledge, is_beside_air = fort.knowledge, false
	for face = 1, 5 do
		local node = knowledge:node(x + FACES[face][1], y + FACES[face][2], z + FACES[face][3])
		if node.foliage then
			return node
		end
		is_beside_air = is_beside_air or node.clear == true
	end
	if is_beside_air then
		return nodes.AIR
	elseif y < fort.home.y then
		return Forecast.ROCK
	end
	for level = y - 1, math.max(y - SKY_DEPTH, fort.home.y - 1), -1 do
		local node = knowledge:node(x, level, z)
		if not node.unknown then
			return node.open and nodes.AIR or (node.foliage and node or Forecast.ROCK)
		end
	end
	return Forecast.ROCK
end

---@param key number
---@return Node
function Forecast:read_base(key, x, y, z)
	local board = self.board
	local fort, barrier = board.fort, board.graph and board.graph.map.barriers[key]
	if barrier or not grid.contains(fort.claim, x, y, z) then
		return barrier or labour.NavMap.CLOSED
	end
	local jobs = board:jobs_at(x, y, z)
	for i = #jobs, 1, -1 do
		local job = jobs[i]
		if not job.done and job.work.result and not job:is_ruled_out() and self:counts_on(job.plan) then
			self.counted_plans[job.plan] = true
			local change = job.work.result(job, job.pos)[1]
			if change and grid.key_of(change) == key then
				return change.node
			end
		end
	end
	local node = fort.knowledge:node(x, y, z)
	if not node.unknown then
		return node
	end
	return guess(fort, x, y, z)
end

---@return Node
function Forecast:node(x, y, z)
	local key = key_of(x, y, z)
	local node = self.masks[key] or self.cells[key] or self.base[key]
	if not node then
		node = self:read_base(key, x, y, z)
		self.base[key] = node
	end
	return node
end

---@param changes Change[]
function Forecast:apply(changes)
	for i = 1, #changes do
		self.cells[grid.key_of(changes[i])] = changes[i].node
	end
end

---Whether a cell is open only because a plan is to dig it.
---@return boolean?
function Forecast:is_to_be_dug(x, y, z)
	local known = self.board.fort.knowledge:node(x, y, z)
	local is_planned = self.cells[key_of(x, y, z)] or self.board:pending(x, y, z)
	return is_planned and not known.passable and self:node(x, y, z).passable
end
