---Which nodes of the graph would be lost to workers if some cells were changed.
---
---The nodes that lose a link are searched from in turn until the searches all meet again. The cost is therefore that
---of the way round, or of the smaller part if there is none.
---@class CutAnalysis
---@field region integer
---@field changes Change[]
---@field removed table<NavNode, boolean> Nobody could stand at these any more, or get to them.
---@field added NavNode[] Somebody could stand at these for the first time.
---@field searches table<NavNode, CutSearch> The search that found each node.
---@field kept CutSearch? The part that workers keep to, if they would lose more than `removed` lists.
---@field rect Rect? It holds the changes and `removed`, if the change cuts some of those off.
---@field open CutSearch? The part that holds every node that was not searched.
---@field is_harmless boolean? The change takes nothing away, and blocks nobody's reach.
local CutAnalysis = {}
CutAnalysis.__index = CutAnalysis
labour.CutAnalysis = CutAnalysis

---A search from one node. Searches that meet are one part of the region, which their leader stands for.
---@class CutSearch
---@field queue NavNode[]
---@field next integer
---@field leader CutSearch
---@field size integer For a leader, the nodes that its part has found.
---@field waiting integer For a leader, those of them that have not been searched from.

local budget, grid, reach, walk = fortress.budget, fortress.grid, labour.reach, labour.walk

---Workers are not to be shut in with fewer nodes than this, even together with their stock.
CutAnalysis.LEAST_ROOM = 1024
-- The quick analysis looks at this many nodes for a way round.
local QUICK_LIMIT = 40

local NONE = {}
-- These lists are reused, and nothing pauses while they are in use.
local moves, nearby = {}, {}

---@param region integer
---@param changes Change[]
---@param removed table<NavNode, boolean>
---@return CutAnalysis
local function new(region, changes, removed)
	return setmetatable({ region = region, changes = changes, removed = removed, added = NONE }, CutAnalysis)
end

---Whether the neighbours of a node are joined to each other by a short way that avoids it.
---@param avoided NavNode
---@return boolean
local function has_short_way_round(avoided)
	local missing = #avoided.links - 1
	if missing <= 0 then
		return true
	end
	local neighbour, seen = labour.NavGraph.new_search(), labour.NavGraph.new_search()
	for _, node in ipairs(avoided.links) do
		node.search = neighbour
	end
	nearby[1] = avoided.links[1]
	nearby[1].search, avoided.search = seen, seen
	local count = 1
	for i = 1, QUICK_LIMIT do
		if i > count then
			break
		end
		local links = nearby[i].links
		for j = 1, #links do
			local other = links[j]
			if other.search == neighbour then
				missing = missing - 1
			end
			if other.search ~= seen then
				other.search = seen
				count = count + 1
				nearby[count] = other
			end
		end
		if missing == 0 then
			return true
		end
	end
	return false
end

---Settles the common cases from the links that exist: one cell is replaced by its like, or one is dug and there is a
---short way round. It ignores the ground that the change would add, so it can only be too careful.
---@param graph NavGraph
---@param region integer
---@param changes Change[]
---@return CutAnalysis? analysis It is nil if only the full one can tell.
function CutAnalysis.quick(graph, region, changes)
	if changes[2] then
		return nil
	end
	local change = changes[1]
	local old = change and graph.map:node(change.x, change.y, change.z)
	if old and not (walk.is_alike(old, change.node) and not reach.passes(old) == not reach.passes(change.node)) then
		if not change.node.air or old.climb then
			return nil
		end
		local on_top = graph:get(change.x, change.y + 1, change.z)
		if on_top then
			local is_on_ladder = graph.map:node(on_top.x, on_top.y, on_top.z).climb
			if is_on_ladder or not has_short_way_round(on_top) then
				return nil
			end
			return new(region, changes, { [on_top] = true })
		end
	end
	local analysis = new(region, changes, NONE)
	analysis.is_harmless = true
	return analysis
end

---Notes the nodes that the changes remove, and lists the others near them.
---@param graph NavGraph
---@return NavNode[]
function CutAnalysis:list_survivors(graph)
	local survivors = {}
	for _, change in ipairs(self.changes) do
		for i = 1, graph:list_near(change.x, change.z, change.y, change.y, nearby) do
			local node = nearby[i]
			if not walk.can_stand(graph.map, node.x, node.y, node.z) then
				self.removed[node] = true
			elseif node.region == self.region and table.indexof(survivors, node) < 0 then
				table.insert(survivors, node)
			end
		end
	end
	return survivors
end

---Works out the links that each node near the changes would have.
---@param graph NavGraph Its map shows the changes.
---@return table<NavNode, NavNode[]> links
---@return NavNode[] borders These would lose a link.
function CutAnalysis:relink(graph)
	local links, borders, added_by_key = {}, {}, {}
	for _, node in ipairs(self:list_survivors(graph)) do
		local kept = 0
		links[node] = {}
		for i = 1, walk.moves(graph.map, node.x, node.y, node.z, moves), 3 do
			local x, y, z = moves[i], moves[i + 1], moves[i + 2]
			local other = graph:get(x, y, z)
			if not other then
				local key = grid.key(x, y, z)
				other = added_by_key[key]
				if not other then
					other = labour.NavGraph.new_node(x, y, z, self.region)
					other.distance = node.distance + 1
					added_by_key[key] = other
					table.insert(self.added, other)
				end
				table.insert(other.links, node)
			elseif table.indexof(node.links, other) > 0 then
				kept = kept + 1
			end
			if other.region == self.region then
				table.insert(links[node], other)
			end
		end
		if kept < #node.links then
			table.insert(borders, node)
		end
	end
	return links, borders
end

---@param all CutSearch[]
---@param part CutSearch
---@param met CutSearch
local function merge(all, part, met)
	part.size = part.size + met.size
	part.waiting = part.waiting + met.waiting
	for _, search in ipairs(all) do
		if search.leader == met then
			search.leader = part
		end
	end
end

---Takes one search on by one node.
---@param all CutSearch[]
---@param turn integer
---@param links table<NavNode, NavNode[]>
---@return integer ended The parts that have stopped spreading, because they have met another or run out.
function CutAnalysis:advance(all, turn, links)
	if turn % 128 == 0 then
		budget.pause()
	end
	local search = all[turn % #all + 1]
	local node, part = search.queue[search.next], search.leader
	if not node then
		return 0
	end
	local ended = 0
	local neighbours = links[node] or node.links
	for i = 1, #neighbours do
		local finder = self.searches[neighbours[i]]
		if not finder then
			self.searches[neighbours[i]] = search
			table.insert(search.queue, neighbours[i])
			part.size = part.size + 1
			part.waiting = part.waiting + 1
		elseif finder.leader ~= part then
			merge(all, part, finder.leader)
			ended = ended + 1
		end
	end
	search.next = search.next + 1
	part.waiting = part.waiting - 1
	if part.waiting == 0 then
		ended = ended + 1
	end
	return ended
end

---Searches until it is known whether the region is divided, and which part is then the largest.
---@param links table<NavNode, NavNode[]>
---@param borders NavNode[]
---@return CutSearch? largest It is nil if the region stays whole.
function CutAnalysis:find_largest_part(links, borders)
	local all = {}
	for i, node in ipairs(borders) do
		all[i] = { queue = { node }, next = 1, size = 1, waiting = 1 }
		all[i].leader = all[i]
		self.searches[node] = all[i]
	end
	local spreading, turn = #borders, 0
	while spreading > 1 do
		turn = turn + 1
		spreading = spreading - self:advance(all, turn, links)
	end
	local largest
	for _, search in ipairs(all) do
		local part = search.leader
		if part.waiting > 0 then
			self.open = part
		elseif not largest or part.size > largest.size then
			largest = part
		end
	end
	local open = self.open
	if not largest or not open then
		return largest
	end
	while open.waiting > 0 and open.size <= largest.size do
		turn = turn + 1
		self:advance(all, turn, links)
	end
	return open.size > largest.size and open or largest
end

---@param rect Rect
---@param pos Pos
local function grow_rect(rect, pos)
	rect.x0, rect.x1 = math.min(rect.x0, pos.x), math.max(rect.x1, pos.x)
	rect.z0, rect.z1 = math.min(rect.z0, pos.z), math.max(rect.z1, pos.z)
end

---Moves the parts that are lost into `removed`. They have been searched whole, so only their surroundings need checks.
function CutAnalysis:list_cut_off()
	for node, search in pairs(self.searches) do
		if search.leader ~= self.kept then
			self.removed[node] = true
		end
	end
	self.rect = { x0 = math.huge, x1 = -math.huge, z0 = math.huge, z1 = -math.huge }
	for node in pairs(self.removed) do
		grow_rect(self.rect, node)
	end
	for _, change in ipairs(self.changes) do
		grow_rect(self.rect, change)
	end
	self.kept, self.open, self.searches = nil, nil, NONE
end

---Runs in a coroutine, on a graph that has been repaired.
---@param graph NavGraph
---@param region integer
---@param changes Change[]
---@param stock Pos? If the region is divided, workers keep to the part with this chest when that has room.
---@return CutAnalysis
function CutAnalysis.full(graph, region, changes, stock)
	local analysis = new(region, changes, {})
	analysis.added, analysis.searches = {}, {}
	graph.map:try_out(changes)
	local links, borders = analysis:relink(graph)
	graph.map:undo(changes)
	analysis.kept = analysis:find_largest_part(links, borders)
	if not analysis.kept then
		analysis.searches = NONE
		return analysis
	end
	local anchor = stock and reach.best_in_region(graph, stock, region) or graph.roots[region]
	local search = analysis.searches[anchor]
	if search and search.leader.size >= CutAnalysis.LEAST_ROOM then
		analysis.kept = search.leader
	end
	if analysis.kept == analysis.open then
		analysis:list_cut_off()
	end
	return analysis
end

---Whether workers would no longer have a node.
---@param node NavNode
---@return boolean
function CutAnalysis:loses(node)
	if self.removed[node] then
		return true
	elseif not self.kept or node.region ~= self.region then
		return false
	end
	local search = self.searches[node]
	if search then
		return search.leader ~= self.kept
	end
	return self.open ~= self.kept
end

---Whether workers would no longer have the node at a position. Most changes take only a node or two, and then this
---needs no look-up in the graph.
---@param graph NavGraph
---@param pos Pos
---@return boolean
function CutAnalysis:loses_cell(graph, pos)
	if self.rect then
		if not grid.in_rect(self.rect, pos.x, pos.z) then
			return false
		end
	elseif not self.kept and not self.changes[2] then
		local change = self.changes[1]
		if pos.x ~= change.x or pos.z ~= change.z then
			return false
		end
	end
	local node = graph:at(pos)
	return node ~= nil and self:loses(node)
end
