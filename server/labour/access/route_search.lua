---Finds the cheapest route from a cell's stands back to where workers can walk. The route may need scaffolding, and
---may dig cells that its plan is to dig anyway. Runs in a coroutine.
---@class RouteSearch
---@field forecast Forecast
---@field connectivity Connectivity
---@field site Site
---@field diggable table<number, PlannedCell> The cells that it may dig.
---@field hopeless table<number, boolean> No route leads from these places.
---@field heap Heap
---@field best table<number, RouteStep>
---@field ground Pos The search leans towards this,
---@field hint Pos? or towards this if it is nearer.
---@field is_ground_near boolean
---@field is_buried boolean It starts in rock, where only a greedy search stays small.
local RouteSearch = {}
RouteSearch.__index = RouteSearch
labour.RouteSearch = RouteSearch

---@class RouteStep
---@field x integer
---@field y integer
---@field z integer
---@field key number
---@field cost number
---@field from RouteStep|false The step before, which is nearer to the cell.
---@field first RouteStep? The stand that it began at, unless it is that stand.
---@field has_scaffold boolean Its cost includes a scaffold at its feet.
---@field is_forced boolean? It is a stand that needs that scaffold even if it has a floor.

local budget, grid, reach = fortress.budget, fortress.grid, labour.reach
local key_of, SIDES = grid.key, grid.SIDES
local abs, max = math.abs, math.max

-- A scaffold costs 1. These are in the same unit.
local WALK_COST, DIG_COST, WATER_COST, AWKWARD_COST = 0.01, 0.3, 0.5, 0.02
-- Leaves do not grow back, so they are cut only if going round would take this many scaffolds for each.
local FOLIAGE_COST = 2
-- A scaffold in a cell that is to be built in must come down early, and may have to go up again.
local IN_THE_WAY_COST = 2
-- Underrating the climb has the search look along a wall for a ladder that stands already.
local OPEN_WEIGHT, BURIED_WEIGHT = 0.9, 1.4
-- Ground within this many columns is taken to lie all around.
local NEARBY = 3
-- Once a plan has had this many searches that were too long, its others are cut short, and later given up.
local STEP_LIMIT, SHORT_STEP_LIMIT, LONG_SEARCH_LIMIT, LAST_LONG_SEARCH = 8000, 300, 4, 256
-- A route can spiral back to its own column within this many steps, close enough to dig its own floor.
local LOOK_BACK = 8

---@param site Site
---@param connectivity Connectivity
---@param diggable table<number, PlannedCell>
---@param hopeless table<number, boolean>
---@return RouteSearch
function RouteSearch.new(site, connectivity, diggable, hopeless)
	local search = { site = site, connectivity = connectivity, diggable = diggable, hopeless = hopeless }
	search.forecast = connectivity.forecast
	return setmetatable(search, RouteSearch)
end

---@return number|false cost What it costs to put a scaffold in a cell.
function RouteSearch:scaffold_cost(x, y, z)
	local key, site = key_of(x, y, z), self.site
	local node = self.forecast:node(x, y, z)
	if site.setbacks[key] or not (self.diggable[key] or labour.scaffold.fits(node) or site:may_cut(node)) then
		return false
	end
	return site.builds[key] and 1 + IN_THE_WAY_COST or 1
end

---@return number|false cost What it costs to make room for a body in a cell. A scaffold keeps water out.
function RouteSearch:clearing_cost(x, y, z)
	local node = self.forecast:node(x, y, z)
	if node.passable then
		return 0
	elseif node.liquid then
		local cost = self:scaffold_cost(x, y, z)
		return cost and cost + WATER_COST
	elseif self.site:may_cut(node) and not self.forecast.cells[key_of(x, y, z)] then
		return not self.site.setbacks[key_of(x, y, z)] and FOLIAGE_COST
	end
	local is_in_use = node.floor and self.connectivity.joined[key_of(x, y + 1, z)]
	return self.diggable[key_of(x, y, z)] ~= nil and not is_in_use and DIG_COST
end

---@return number|false cost What it costs to make a place to stand.
---@return boolean has_scaffold
function RouteSearch:standing_cost(x, y, z)
	local feet = self:clearing_cost(x, y, z)
	local head = feet and self:clearing_cost(x, y + 1, z)
	if not head then
		return false, false
	end
	local node, below = self.forecast:node(x, y, z), self.forecast:node(x, y - 1, z)
	if node.climb or node.liquid or below.floor or below.climb then
		return feet + head, node.liquid == true
	end
	local scaffold = self:scaffold_cost(x, y, z)
	return scaffold and feet + head + scaffold, true
end

---@param pos Pos
---@return number
local function distance_to(pos, x, y, z)
	return abs(x - pos.x) + abs(y - pos.y) + abs(z - pos.z)
end

---@return number
function RouteSearch:estimate(x, y, z)
	local ground, hint = self.ground, self.hint
	if self.is_buried then
		return BURIED_WEIGHT * distance_to(hint or ground, x, y, z)
	end
	local left = self.is_ground_near and abs(y - ground.y) or distance_to(ground, x, y, z)
	if hint then
		left = math.min(left, distance_to(hint, x, y, z))
	end
	return OPEN_WEIGHT * left
end

---@param cost number
---@param from RouteStep|false
---@param has_scaffold boolean
---@param is_forced boolean?
function RouteSearch:offer(x, y, z, cost, from, has_scaffold, is_forced)
	local key = key_of(x, y, z)
	local old = self.best[key]
	if self.hopeless[key] or (old and old.cost <= cost) then
		return
	end
	---@type RouteStep
	local step = { x = x, y = y, z = z, key = key, cost = cost, from = from, has_scaffold = has_scaffold }
	step.first, step.is_forced = from and (from.first or from) or nil, is_forced
	self.best[key] = step
	-- A place that is joined ends the route, however far off the ground is.
	self.heap:push(step, self.connectivity.joined[key] and cost or cost + self:estimate(x, y, z))
end

---@param step RouteStep
---@return boolean
local function comes_back(step, x, y, z)
	local earlier = step.from
	for _ = 1, LOOK_BACK do
		if not earlier then
			return false
		elseif earlier.x == x and earlier.z == z and abs(earlier.y - y) < 4 then
			return true
		end
		earlier = earlier.from
	end
	return false
end

---@param step RouteStep
---@param extra number|false What the move costs besides the place that it leads to.
function RouteSearch:offer_beside(step, x, y, z, extra)
	if not extra then
		return
	end
	local cost, has_scaffold = self:standing_cost(x, y, z)
	if cost and not (next(self.diggable) and comes_back(step, x, y, z)) then
		self:offer(x, y, z, step.cost + WALK_COST + extra + cost, step, has_scaffold)
	end
end

---@param step RouteStep
function RouteSearch:offer_climbs(step)
	local x, y, z, forecast = step.x, step.y, step.z, self.forecast
	local here = (step.has_scaffold or forecast:node(x, y, z).climb) and 0 or self:scaffold_cost(x, y, z)
	local head = here and self:clearing_cost(x, y + 2, z)
	if head then
		self:offer(x, y + 1, z, step.cost + WALK_COST + here + head, step, false)
	end
	local from = step.from
	local needs_floor = from and from.y < y and (from.x ~= x or from.z ~= z)
	local room = not needs_floor and self:clearing_cost(x, y - 1, z)
	if room then
		local node = forecast:node(x, y - 1, z)
		local below = (node.climb or node.liquid) and 0 or self:scaffold_cost(x, y - 1, z)
		if below then
			self:offer(x, y - 1, z, step.cost + WALK_COST + room + below, step, true)
		end
	end
end

---@param step RouteStep
function RouteSearch:offer_moves(step)
	local x, y, z, forecast, from = step.x, step.y, step.z, self.forecast, step.from
	local has_floor = forecast:node(x, y - 1, z).floor and not (from and from.y < y and from.x == x and from.z == z)
	for side = 1, 4 do
		local to_x, to_z = x + SIDES[side][1], z + SIDES[side][2]
		self:offer_beside(step, to_x, y, to_z, 0)
		if forecast:node(to_x, y, to_z).floor then
			self:offer_beside(step, to_x, y + 1, to_z, self:clearing_cost(x, y + 2, z))
		end
		if has_floor then
			self:offer_beside(step, to_x, y - 1, to_z, self:clearing_cost(to_x, y + 1, to_z))
		end
	end
	self:offer_climbs(step)
end

---Begins a search for a route to a cell.
---@param pos Pos
---@param hint Pos? Somewhere that is likely to be joined.
---@param is_buried boolean
function RouteSearch:begin(pos, hint, is_buried)
	self.heap, self.best = labour.Heap.new(), {}
	self.ground, self.hint, self.is_buried = self.site:nearest_ground(pos), hint, is_buried
	self.is_ground_near = max(abs(self.ground.x - pos.x), abs(self.ground.z - pos.z)) <= NEARBY
end

---@param stand Pos
---@param extra number
---@param needs_scaffold boolean
function RouteSearch:offer_stand(stand, extra, needs_scaffold)
	local x, y, z = stand.x, stand.y, stand.z
	local cost, has_scaffold = self:standing_cost(x, y, z)
	if cost and needs_scaffold and not has_scaffold and not self.forecast:node(x, y, z).climb then
		local scaffold = self:scaffold_cost(x, y, z)
		cost = scaffold and cost + scaffold
	end
	if cost then
		self:offer(x, y, z, cost + extra, false, has_scaffold or needs_scaffold, needs_scaffold)
	end
end

---Offers each place from which a cell could be reached.
---@param cell PlannedCell
---@param climb_worth number It is the cost of each level that a stand lies below the top of a cell that is built, or
---above one that is dug.
---@param is_near_only boolean? Only the columns beside it are tried, a level or so up and down.
function RouteSearch:offer_stands(cell, climb_worth, is_near_only)
	local forecast, stand = self.forecast, { x = 0, y = 0, z = 0 }
	local work, height = cell.work, is_near_only and 1 or reach.HEIGHT
	for i = 1, is_near_only and 4 or #reach.COLUMNS do
		local column = reach.COLUMNS[i]
		stand.x, stand.z = cell.x - column.x, cell.z - column.z
		for dy = -height, height do
			stand.y = cell.y - dy
			-- Only someone on a scaffold can work on what is under their feet.
			local is_over = column.across == 0 and dy < 0
			if reach.can_reach(forecast, stand, column, dy, cell.from_within or is_over) then
				local levels_off = work and (work.builds and max(0, dy + 1) or work.digs and max(0, -dy)) or 0
				local extra = AWKWARD_COST * column.levels[dy + reach.HEIGHT + 1].cost + climb_worth * levels_off
				self:offer_stand(stand, extra, is_over and not cell.from_within)
			end
		end
	end
end

---Offers each place beside a cell where a scaffold could go, for the cell to be built against.
---@param cell PlannedCell
function RouteSearch:offer_props(cell)
	for i = 1, 4 do
		local column = reach.COLUMNS[i]
		for dy = -1, 1 do
			local stand = { x = cell.x - column.x, y = cell.y - dy, z = cell.z - column.z }
			if reach.can_reach(self.forecast, stand, column, dy) then
				self:offer_stand(stand, 0, true)
			end
		end
	end
end

---@return RouteStep? last It is joined, and its `from` leads back to a stand.
function RouteSearch:run()
	local site = self.site
	if site.long_searches == LAST_LONG_SEARCH then
		return nil
	end
	for _ = 1, site.long_searches < LONG_SEARCH_LIMIT and STEP_LIMIT or SHORT_STEP_LIMIT do
		---@type RouteStep?
		local step = self.heap:pop()
		if not step then
			break
		elseif self.connectivity:is_joined(step.key, step.x, step.y, step.z) then
			return step
		elseif self.best[step.key] == step then
			self:offer_moves(step)
		end
		budget.pause()
	end
	if self.heap.size > 0 then
		site.long_searches = site.long_searches + 1
	end
	for key in pairs(self.best) do
		self.hopeless[key] = true
	end
end

---Whether a place is joined, or is one level step from one that is.
---@return boolean
function RouteSearch:joins(x, y, z)
	local joined, key = self.connectivity.joined, key_of(x, y, z)
	if joined[key] then
		return true
	end
	for side = 1, 4 do
		if joined[key_of(x + SIDES[side][1], y, z + SIDES[side][2])] then
			joined[key] = self:standing_cost(x, y, z) and true or nil
			return joined[key] == true
		end
	end
	return false
end

---@param cell PlannedCell
---@return boolean
function RouteSearch:has_joined_stand(cell)
	-- Joining the place over it too lets the next cell of a row be settled without a search.
	if self:joins(cell.x, cell.y + 1, cell.z) then
		for side = 1, 4 do
			if self:joins(cell.x + SIDES[side][1], cell.y + 1, cell.z + SIDES[side][2]) then
				return true
			end
		end
	end
	for side = 1, 4 do
		if self:joins(cell.x + SIDES[side][1], cell.y, cell.z + SIDES[side][2]) then
			return true
		end
	end
	return false
end

---Follows a straight line for as long as a worker on scaffolding could, and notes its places.
---@param place Pos It is moved along.
---@param axis "x"|"y"|"z"
---@param target integer
---@param keys number[]
---@return boolean is_over It has got to the target, or to a place that is joined.
function RouteSearch:follow_line(place, axis, target, keys)
	local step = target < place[axis] and -1 or 1
	while place[axis] ~= target and not self.connectivity.joined[keys[#keys]] do
		place[axis] = place[axis] + step
		local x, y, z = place.x, place.y, place.z
		if
			not self.forecast:node(x, y, z).passable
			or not self:standing_cost(x, y, z)
			or not self:scaffold_cost(x, y, z)
		then
			place[axis] = place[axis] - step
			return false
		end
		keys[#keys + 1] = key_of(x, y, z)
	end
	return true
end

---Tries the way up, over the whole site and down outside it. From within high walls, a search would first go through
---all the air that they enclose.
---@param stand Pos
---@return boolean is_joined
function RouteSearch:join_over_the_top(stand)
	local box, joined = self.site.box, self.connectivity.joined
	local place, keys = vector.copy(stand), { grid.key_of(stand) }
	if not box or not self:follow_line(place, "y", box.max.y + 2, keys) then
		return false
	end
	-- The side towards home is the likeliest to have ground that workers know.
	local home = self.site.board.fort.home
	local x = math.min(max(home.x, box.min.x - 2), box.max.x + 2)
	local z = math.min(max(home.z, box.min.z - 2), box.max.z + 2)
	if grid.contains(box, x, box.min.y, z) then
		x = box.min.x - 2
	end
	if not self:follow_line(place, "x", x, keys) or not self:follow_line(place, "z", z, keys) then
		return false
	end
	self:follow_line(place, "y", math.min(box.min.y, home.y) - NEARBY, keys)
	if not self.connectivity:is_joined(keys[#keys], place.x, place.y, place.z) then
		return false
	end
	for _, key in ipairs(keys) do
		joined[key] = true
	end
	return true
end

---Whether any amount of scaffolding would get a worker to a cell. From then on, its connectivity counts what is in
---the air as joined, so it is of no use for walking.
---@param cell PlannedCell
---@return boolean
function RouteSearch:can_get_to(cell)
	if self:has_joined_stand(cell) then
		return true
	end
	for _, is_near_only in ipairs({ true, false }) do
		self:begin(cell, nil, false)
		self:offer_stands(cell, 0, is_near_only)
		if self.heap.size > 0 and self:join_over_the_top(self.heap.values[1]) then
			return true
		end
		local last = self:run()
		if last then
			local first = last.first or last
			for key, step in pairs(self.best) do
				if (step.first or step) == first then
					self.connectivity.joined[key] = true
				end
			end
			return true
		end
	end
	return false
end
