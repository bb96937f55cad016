---Paths between the nodes of a graph. The searches write on the nodes, so only a fortress's scheduler runs them.
local pathfinding = {}
labour.pathfinding = pathfinding

local budget, NavGraph = fortress.budget, labour.NavGraph
local abs, max = math.abs, math.max

-- Past this many nodes, the path goes by way of the root instead.
local SEARCH_LIMIT = 3000

---No path between two nodes of a region is shorter than this.
---@param a NavNode
---@param b NavNode
---@return number
function pathfinding.estimate(a, b)
	return max(abs(a.x - b.x) + abs(a.z - b.z), abs(a.distance - b.distance))
end
local estimate = pathfinding.estimate

---The path that a search has left behind it.
---@param last NavNode
---@return NavNode[]
function pathfinding.trace(last)
	local backwards = { last }
	while last.from do
		last = last.from --[[@as NavNode]]
		table.insert(backwards, last)
	end
	local path = {}
	for i = 1, #backwards do
		path[i] = backwards[#backwards + 1 - i]
	end
	return path
end

---The neighbour that is nearest to the root. The root gives itself.
---@param node NavNode
---@return NavNode
function pathfinding.towards_root(node)
	local best = node
	for _, other in ipairs(node.links) do
		if other.distance < best.distance then
			best = other
		end
	end
	return best
end

---Goes towards the root from both ends until they meet.
---@param from NavNode
---@param to NavNode
---@return NavNode[]
local function by_way_of_root(from, to)
	local path, rest = { from }, { to }
	while from ~= to do
		if from.distance >= to.distance then
			from = pathfinding.towards_root(from)
			table.insert(path, from)
		else
			to = pathfinding.towards_root(to)
			table.insert(rest, to)
		end
	end
	for i = #rest - 1, 1, -1 do
		table.insert(path, rest[i])
	end
	return path
end

---An A* search.
---@param from NavNode
---@param to NavNode It is in the same region.
---@return NavNode[] path It includes both ends.
function pathfinding.between(from, to)
	if from == to then
		return { from }
	end
	local heap, search = labour.Heap.new(), NavGraph.new_search()
	from.search, from.cost, from.from = search, 0, false
	heap:push(from, 0)
	for visited = 1, SEARCH_LIMIT do
		local node = heap:pop()
		if node == to then
			return pathfinding.trace(to)
		end
		local links, cost = node.links, node.cost + 1
		for i = 1, #links do
			local other = links[i]
			if other.search ~= search then
				other.search, other.cost, other.from = search, cost, node
				-- Of equal paths, those that close the wider gap first are preferred, and they run diagonally.
				local tie_break = 0.3 * max(abs(other.x - to.x), abs(other.z - to.z))
				heap:push(other, cost + estimate(other, to) + tie_break)
			end
		end
		if visited % 128 == 0 then
			budget.pause()
		end
	end
	return by_way_of_root(from, to)
end

---A breadth-first search.
---@param from NavNode
---@param limit integer The most nodes to try.
---@param accept fun(node: NavNode): any
---@return NavNode[]? path It leads to the nearest node that is accepted.
function pathfinding.to_nearest(from, limit, accept)
	local queue, search = { from }, NavGraph.new_search()
	from.search, from.from = search, false
	for visited = 1, limit do
		local node = queue[visited]
		if not node then
			return nil
		elseif accept(node) then
			return pathfinding.trace(node)
		end
		for _, other in ipairs(node.links) do
			if other.search ~= search then
				other.search, other.from = search, node
				table.insert(queue, other)
			end
		end
		if visited % 16 == 0 then
			budget.pause()
		end
	end
end
