---The public API for asking where workers can walk. See docs/lua-api.md.

local grid = fortress.grid
local pathfinding, reach = labour.pathfinding, labour.reach

---@class Worker
local Worker = labour.Worker

local HOME_REGION = 0
-- A search for a free cell tries no more than this many.
local SEARCH_LIMIT = 200
-- Distance is weighted by this, so that it outweighs how awkward a cell is to reach from.
local DISTANCE_WEIGHT = 100
-- The land is generated this far around a worker before it looks.
local LOOK_MARGIN = 16
local NO_OPTIONS = {}

---@param fort Fortress
---@param pos Pos
---@return NavNode? node Nil if nobody can stand there, or the fortress is dormant.
local function node_at(fort, pos)
	local graph = labour.board(fort).graph
	local node = graph and graph:at(pos)
	if node and node.region then
		return node
	end
end

---@param node NavNode
---@return Pos
local function position_of(node)
	return vector.new(node.x, node.y, node.z)
end

---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.has_way_home(fort, pos)
	local node = node_at(fort, pos)
	return node ~= nil and node.region == HOME_REGION
end

---@param fort Fortress
---@param pos Pos
---@return Pos?
function labour.step_towards_home(fort, pos)
	local node = node_at(fort, pos)
	local nearer = node and pathfinding.towards_root(node)
	if nearer and nearer ~= node then
		return position_of(nearer)
	end
end

---The cells of a column from which a worker could walk home.
---@param fort Fortress
---@param x integer
---@param z integer
---@return Pos[]
function labour.standing_cells(fort, x, z)
	local graph = labour.board(fort).graph
	local cells = {}
	if graph then
		for _, node in ipairs(graph.columns:get(x, z)) do
			if node.region == HOME_REGION then
				table.insert(cells, position_of(node))
			end
		end
	end
	return cells
end

---Whether any worker can walk to within reach of a position.
---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.is_reachable(fort, pos)
	local board = labour.board(fort)
	if not board.graph then
		return false
	end
	return labour.survey.find_stand(board, pos, true) ~= nil
end

---@param pos Pos
---@return number? steps An estimate. Nil if the worker cannot walk there, or work is about to take that ground.
function Worker:walk_distance(pos)
	local here = node_at(self.fort, self.record.pos)
	local there = node_at(self.fort, pos)
	if here and there and here.region == there.region and not self.board:is_doomed(there) then
		return pathfinding.estimate(here, there)
	end
end

---The best cell from which the worker could reach a position.
---@param pos Pos
---@param options {outside: boolean?, levels: integer?}?
---@return Pos? stand
---@return number cost
function Worker:find_stand(pos, options)
	local here = node_at(self.fort, self.record.pos)
	if not here then
		return nil, math.huge
	end
	options = options or NO_OPTIONS
	local levels = options.levels or math.huge
	local stand, cost = reach.best(assert(self.board.graph), pos, not options.outside, function(node)
		local is_near_level = math.abs(node.y - pos.y) <= levels
		if node.region == here.region and is_near_level and not self.board:is_doomed(node) then
			return pathfinding.estimate(here, node) / 4
		end
	end)
	return stand and position_of(stand), cost
end

---The cell nearest to a position in which the worker could stay without being in anyone's way.
---@param pos Pos
---@param test fun(pos: Pos): any
---@return Pos?
function Worker:find_free_cell(pos, test)
	local here = node_at(self.fort, self.record.pos)
	if not here then
		return nil
	end
	local start = reach.best(assert(self.board.graph), pos, true, function(node)
		if node.region == here.region then
			return vector.distance(node, pos) * DISTANCE_WEIGHT
		end
	end)
	if not start then
		return nil
	end
	local may_stay = labour.providers.may_stay(self)
	local path = pathfinding.to_nearest(start, SEARCH_LIMIT, function(node)
		return test(position_of(node)) and may_stay(node)
	end)
	return path and position_of(path[#path])
end

---Has the fortress learn all that the worker sees from where it stands. It waits for the map, so call it from
---periodic work and not from a duty.
function Worker:look_around()
	local eye = vector.offset(self.record.pos, 0, 1, 0)
	fortress.terrain.emerge(vector.subtract(eye, LOOK_MARGIN), vector.add(eye, LOOK_MARGIN))
	if not self.gone then
		fortress.sight.survey(self.fort, eye)
	end
end

---@param list fun(fort: Fortress, add: fun(x: integer, y: integer, z: integer, kind: "forbidden"|"closed"))
function labour.register_barriers(list)
	assert(type(list) == "function", "barriers need a function that lists them")
	local nodes = { forbidden = labour.NavMap.FORBIDDEN, closed = labour.NavMap.CLOSED }
	labour.barriers.register(function(fort, add)
		list(fort, function(x, y, z, kind)
			add(grid.key(x, y, z), assert(nodes[kind], "a barrier is forbidden or closed"))
		end)
	end)
end

---@param fort Fortress
function labour.update_barriers(fort)
	labour.barriers.update(fort)
end

---@param fort Fortress
---@param pos Pos
---@return boolean
function labour.is_barrier(fort, pos)
	local graph = labour.board(fort).graph
	return graph ~= nil and graph.map.barriers[grid.key_of(pos)] ~= nil
end
