---Every cell that workers can walk to, with its distance from a root, kept up to date as the map changes.
---
---Whether a job can be reached is then one look-up, and a job that cannot costs nothing until its surroundings
---change. Nodes that are joined form a region. Home's is 0, and each worker who is cut off from home has another.
---@class NavGraph
---@field map NavMap
---@field columns Columns They hold the nodes.
---@field roots table<integer, NavNode> By region.
---@field sizes table<integer, integer> By region.
---@field version integer It rises when any link changes.
---@field regions_changed boolean A node has gone from one region to another since this was last cleared.
---@field on_change fun(node: NavNode) It is told of each node that appears, goes or changes region.
---@field suspects NavNode[] These may have lost their way to a root.
---@field orphans NavNode[] These have no distance. They are removed unless one is found.
---@field seeds NavNode[] These may have a shorter way to a root.
---@field last_region integer
---@field lowest number The lowest level that has had a node with a way home.
local NavGraph = {}
NavGraph.__index = NavGraph
labour.NavGraph = NavGraph

---A cell in which a worker can stand.
---@class NavNode
---@field x integer
---@field y integer
---@field z integer
---@field key number
---@field links NavNode[]
---@field distance number The moves from its root, plus `REGION_SPAN` times its region.
---@field region integer|false It is false once the node has been removed.
---@field root_distance number|false The distance that it has as a root.
---@field is_linked boolean Its own moves have been listed.
---@field is_removed boolean
---@field search integer The last search that came to it. The next two fields belong to that search.
---@field cost number
---@field from NavNode|false

local budget, grid, walk = fortress.budget, fortress.grid, labour.walk
local discard = grid.discard

local REGION_SPAN, FAR = 2 ^ 21, math.huge
NavGraph.REGION_SPAN = REGION_SPAN
local COLUMN_AND_SIDES = { { 0, 0 }, unpack(grid.SIDES) }

-- These lists are reused, and nothing pauses while they are in use.
local moves, nearby = {}, {}
local last_search = 0

---A number that no node has as its `search` yet.
---@return integer
function NavGraph.new_search()
	last_search = last_search + 1
	return last_search
end

---@param map NavMap
---@param on_change fun(node: NavNode)
---@return NavGraph
function NavGraph.new(map, on_change)
	return setmetatable({
		map = map,
		on_change = on_change,
		columns = labour.Columns.new(),
		roots = {},
		sizes = {},
		version = 0,
		regions_changed = false,
		suspects = {},
		orphans = {},
		seeds = {},
		last_region = 0,
		lowest = math.huge,
	}, NavGraph)
end

---@param region integer|false
---@return NavNode
function NavGraph.new_node(x, y, z, region)
	return {
		x = x,
		y = y,
		z = z,
		key = grid.key(x, y, z),
		links = {},
		distance = FAR,
		region = region,
		root_distance = false,
		is_linked = false,
		is_removed = false,
		search = 0,
		cost = 0,
		from = false,
	}
end

---@return NavNode?
function NavGraph:get(x, y, z)
	local column = self.columns:get(x, z)
	local node = column[1]
	if not node or node.y == y then
		return node
	end
	for i = 2, #column do
		if column[i].y == y then
			return column[i]
		end
	end
end

---@param pos Pos
---@return NavNode?
function NavGraph:at(pos)
	return self:get(pos.x, pos.y, pos.z)
end

---Goes through the nodes in a box's columns, in a fixed order. The graph may change between one and the next.
---@param box Box
---@return fun(): NavNode?
function NavGraph:each_in(box)
	local x, z, i = box.min.x, box.min.z, 0
	return function()
		while z <= box.max.z do
			i = i + 1
			local node = self.columns:get(x, z)[i]
			if node then
				return node
			end
			i = 0
			x = x + 1
			if x > box.max.x then
				x, z = box.min.x, z + 1
			end
		end
	end
end

---@return NavNode
function NavGraph:find_or_add(x, y, z)
	local node = self:get(x, y, z)
	if not node then
		node = NavGraph.new_node(x, y, z, false)
		self.columns:add(x, z, node)
		table.insert(self.orphans, node)
	end
	return node
end

---@param node NavNode
---@param region integer|false
function NavGraph:set_region(node, region)
	local old, sizes = node.region, self.sizes
	if old and sizes[old] == 1 then
		sizes[old] = nil
	elseif old then
		sizes[old] = sizes[old] - 1
	end
	if region then
		sizes[region] = (sizes[region] or 0) + 1
	end
	if region == 0 and node.y < self.lowest then
		self.lowest = node.y
	end
	if old and region then
		self.regions_changed = true
	end
	node.region = region
	self.on_change(node)
end

---@param node NavNode
---@param other NavNode
function NavGraph:unlink(node, other)
	discard(node.links, other)
	discard(other.links, node)
	table.insert(self.suspects, node)
	table.insert(self.suspects, other)
	self.version = self.version + 1
end

---@param node NavNode
function NavGraph:clear_root(node)
	if node.root_distance then
		self.roots[node.root_distance / REGION_SPAN] = nil
		node.root_distance = false
		self.regions_changed = true
	end
	table.insert(self.suspects, node)
end

---@param node NavNode
---@param region integer
function NavGraph:set_root(node, region)
	if node.root_distance then
		self.roots[node.root_distance / REGION_SPAN] = nil
	end
	if self.roots[region] then
		self:clear_root(self.roots[region])
	end
	node.root_distance = region * REGION_SPAN
	self.roots[region] = node
	self.regions_changed = true
	table.insert(self.seeds, node)
end

---@param node NavNode
---@return NavNode?
local function highest_neighbour(node)
	local highest
	for _, other in ipairs(node.links) do
		if not highest or other.y > highest.y then
			highest = other
		end
	end
	return highest
end

---@param node NavNode
function NavGraph:remove(node)
	if node.root_distance then
		local next_root = highest_neighbour(node)
		if next_root then
			self:set_root(next_root, node.root_distance / REGION_SPAN)
		else
			self:clear_root(node)
		end
	end
	while node.links[1] do
		self:unlink(node, node.links[1])
	end
	self.columns:remove(node.x, node.z, node)
	node.distance = FAR
	node.is_removed = true
	self:set_region(node, false)
end

---Brings a node's links into line with the map.
---@param node NavNode
function NavGraph:relink(node)
	local links = node.links
	local kept = 0
	node.is_linked = true
	-- The links to keep are gathered at the front of the list.
	for i = 1, walk.moves(self.map, node.x, node.y, node.z, moves), 3 do
		local other = self:find_or_add(moves[i], moves[i + 1], moves[i + 2])
		kept = kept + 1
		local index = kept
		while links[index] and links[index] ~= other do
			index = index + 1
		end
		if not links[index] then
			table.insert(other.links, node)
			table.insert(self.seeds, other.distance > node.distance and other or node)
			self.version = self.version + 1
		end
		links[index] = links[kept]
		links[kept] = other
	end
	while links[kept + 1] do
		self:unlink(node, links[kept + 1])
	end
end

---Lists the nodes whose moves depend on some cells of a column.
---@param found NavNode[]
---@return integer count
function NavGraph:list_near(x, z, low, high, found)
	local count = 0
	for i = 1, #COLUMN_AND_SIDES do
		local column = self.columns:get(x + COLUMN_AND_SIDES[i][1], z + COLUMN_AND_SIDES[i][2])
		for j = #column, 1, -1 do
			if column[j].y >= low - 2 and column[j].y <= high + 2 then
				count = count + 1
				found[count] = column[j]
			end
		end
	end
	return count
end

---Takes in a change to some cells of a column. Distances are wrong until `repair`.
function NavGraph:refresh(x, z, low, high)
	for i = 1, self:list_near(x, z, low, high, nearby) do
		local node = nearby[i]
		if walk.can_stand(self.map, node.x, node.y, node.z) then
			self:relink(node)
		else
			self:remove(node)
		end
	end
end

---The distance that a node should have, going by its neighbours.
---@param node NavNode
---@return number
local function best_distance(node)
	local best, links = node.root_distance or FAR, node.links
	for i = 1, #links do
		best = math.min(best, links[i].distance + 1)
	end
	return best
end

---Takes the distance from each node whose way to its root has been cut.
function NavGraph:clear_broken_distances()
	local suspects = self.suspects
	local count = 0
	while suspects[1] do
		local node = table.remove(suspects)
		if node.distance < best_distance(node) then
			local links = node.links
			for i = 1, #links do
				if links[i].distance > node.distance then
					table.insert(suspects, links[i])
				end
			end
			node.distance = FAR
			table.insert(self.orphans, node)
			table.insert(self.seeds, node)
		end
		count = count + 1
		if count % 64 == 0 then
			budget.pause()
		end
	end
end

---Passes a node's new distance on to its neighbours.
---@param node NavNode
---@param heap Heap
function NavGraph:expand(node, heap)
	local distance = node.distance
	local region = math.floor(distance / REGION_SPAN)
	if node.root_distance and node.root_distance > distance then
		self:clear_root(node)
	end
	if node.region ~= region then
		self:set_region(node, region)
	end
	if not node.is_linked then
		self:relink(node)
	end
	local links = node.links
	for i = 1, #links do
		if links[i].distance > distance + 1 then
			links[i].distance = distance + 1
			heap:push(links[i], distance + 1)
		end
	end
end

---Spreads shorter distances from the seeds, and finds new nodes on the way.
function NavGraph:spread_distances()
	local heap, seeds = labour.Heap.new(), self.seeds
	local count = 0
	while seeds[1] or heap.size > 0 do
		if seeds[1] then
			local seed = table.remove(seeds)
			local distance = best_distance(seed)
			if distance < seed.distance and not seed.is_removed then
				seed.distance = distance
				heap:push(seed, distance)
			end
		else
			local node, distance = heap:pop()
			if distance == node.distance then
				self:expand(node, heap)
			end
		end
		count = count + 1
		if count % 32 == 0 then
			budget.pause()
		end
	end
end

---@return boolean
function NavGraph:has_cut_off_nodes()
	for _, node in ipairs(self.orphans) do
		if node.distance == FAR and not node.is_removed then
			return true
		end
	end
	return false
end

---Starts a new region at a worker who is in none.
---@param workers WorkerRecord[]
---@return boolean found
function NavGraph:add_region_for_one(workers)
	for _, record in ipairs(workers) do
		local pos = record.pos
		local node = self:at(pos)
		if (not node or node.distance == FAR) and walk.can_stand(self.map, pos.x, pos.y, pos.z) then
			self.last_region = self.last_region + 1
			self:set_root(self:find_or_add(pos.x, pos.y, pos.z), self.last_region)
			return true
		end
	end
	return false
end

function NavGraph:remove_orphans()
	local orphans = self.orphans
	for i = #orphans, 1, -1 do
		if orphans[i].distance == FAR and not orphans[i].is_removed then
			self:remove(orphans[i])
		end
		orphans[i] = nil
		if i % 32 == 0 then
			budget.pause()
		end
	end
	-- The nodes that lost a link just now were orphans too.
	if self.suspects[1] then
		self.suspects = {}
	end
end

---Puts distances and regions right after `refresh`. Runs in a coroutine.
---@param workers WorkerRecord[] Each keeps the part of the graph that it stands in.
---@param have_moved boolean Some may have fallen or swum to where the graph has no node.
function NavGraph:repair(workers, have_moved)
	repeat
		while self.suspects[1] or self.seeds[1] do
			self:clear_broken_distances()
			self:spread_distances()
		end
		local may_lack_region = have_moved or self:has_cut_off_nodes()
	until not (may_lack_region and self:add_region_for_one(workers))
	self:remove_orphans()
end
