---Cells that workers are told to keep out of: forbidden areas and locked doors.
local barriers = {}
labour.barriers = barriers

local budget, grid, walk = fortress.budget, fortress.grid, labour.walk
local FORBIDDEN = labour.NavMap.FORBIDDEN

-- This is more cells than can be forbidden.
local WAY_OUT_LIMIT = 20000

---@alias BarrierSource fun(fort: Fortress, add: fun(key: number, node: Node))

---@type BarrierSource[]
local sources = {}

---@param source BarrierSource It adds each of its cells, as `NavMap.FORBIDDEN` or `NavMap.CLOSED`.
function barriers.register(source)
	table.insert(sources, source)
end

---It may pause.
---@param fort Fortress
---@return table<number, Node>
function barriers.collect(fort)
	local found = {}
	local function add(key, node)
		if found[key] ~= FORBIDDEN then
			found[key] = node
		end
		budget.pause()
	end
	for _, source in ipairs(sources) do
		source(fort, add)
	end
	return found
end

---Call this when a source's cells have changed.
---@param fort Fortress
function barriers.update(fort)
	local board = labour.board(fort)
	board.barriers_changed = true
	board:changed()
end

---@param map NavMap
---@return Terrain
local function ignoring_forbidden(map)
	return {
		node = function(_, x, y, z)
			local node = map:node(x, y, z)
			if node == FORBIDDEN then
				return map.knowledge:node(x, y, z)
			end
			return node
		end,
	}
end

---The way out for a worker who stands where it may not. Runs in a coroutine.
---@param graph NavGraph
---@param from Pos
---@return NavNode[]? path It leads towards home if it can, and otherwise to the nearest ground that is allowed.
function barriers.way_out(graph, from)
	local terrain = ignoring_forbidden(graph.map)
	local queue = { labour.NavGraph.new_node(from.x, from.y, from.z, false) }
	local reached, moves = {}, {}
	local best
	for i, step in ipairs(queue) do
		local node = graph:at(step)
		if node and node.region == 0 then
			best = step
			break
		elseif i > WAY_OUT_LIMIT then
			break
		elseif not best and walk.can_stand(graph.map, step.x, step.y, step.z) then
			best = step
		end
		for j = 1, walk.moves(terrain, step.x, step.y, step.z, moves), 3 do
			local key = grid.key(moves[j], moves[j + 1], moves[j + 2])
			if not reached[key] then
				reached[key] = labour.NavGraph.new_node(moves[j], moves[j + 1], moves[j + 2], false)
				reached[key].from = step
				table.insert(queue, reached[key])
			end
		end
		budget.pause()
	end
	return best and labour.pathfinding.trace(best)
end
