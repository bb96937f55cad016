---Simulates one stage of a plan: cells that workers may do in any order.
---
---Until one of its cells is done, the stage counts it as the worse of what it is and what it will be. Doing a cell
---then never takes a stand or a route away, so whatever order the workers choose, they can finish.
---@class Stage
---@field simulation Simulation
---@field number integer
---@field cells PlannedCell[]
---@field columns table<integer, PlannedCell[]>
---@field forecast Forecast
---@field connectivity Connectivity
---@field stands table<integer, Stand[]> The joined places near its cells, by column.
---@field stand_keys table<number, boolean>
---@field stand_queue Stand[] The moves from these are to be listed.
---@field cell_queue PlannedCell[] These are worth another try.
---@field needs_scaffolding boolean? It was not allowed any, and stopped for that.
local Stage = {}
Stage.__index = Stage
labour.Stage = Stage

---@alias Stand {x: integer, y: integer, z: integer, is_queued: boolean}

local S = fortress.S
local budget, grid, reach, walk = fortress.budget, fortress.grid, labour.reach, labour.walk
local key_of, column_of, COLUMNS = grid.key, grid.column, reach.COLUMNS
local abs = math.abs

-- With this many cells left, it is worth climbing to where workers can walk from one to the next.
local CELLS_WORTH_A_CLIMB, CLIMB_WORTH = 20, 1.2
local NONE = {}

---@type table<integer, Node> By the sum of the bits below.
local MASKS = {}
for bits = 0, 15 do
	MASKS[bits] = { code = 0, name = "ignore", param2 = 0, title = S("Planned work"), top = 0.5 }
	for i, field in ipairs({ "passable", "floor", "climb", "clear" }) do
		MASKS[bits][field] = bit.band(bits, 2 ^ (i - 1)) > 0
	end
end

---@param old Node
---@param new Node
---@return Node
local function worse_of(old, new)
	local bits = (old.passable and new.passable and 1 or 0) + (old.floor and new.floor and 2 or 0)
	bits = bits + (old.climb and new.climb and 4 or 0) + (reach.passes(old) and reach.passes(new) and 8 or 0)
	return MASKS[bits]
end

-- This list is reused, and nothing pauses while it is in use.
local moves = {}

---@param simulation Simulation
---@param cells PlannedCell[] None is done.
---@return Stage
function Stage.new(simulation, cells)
	local state, masks, columns = simulation.state, {}, {}
	for _, cell in ipairs(cells) do
		for _, change in ipairs(cell.changes) do
			masks[grid.key_of(change)] = worse_of(state:node(change.x, change.y, change.z), change.node)
		end
		local column = column_of(cell.x, cell.z)
		columns[column] = columns[column] or {}
		table.insert(columns[column], cell)
		budget.pause()
	end
	local forecast = state:masked(masks)
	return setmetatable({
		simulation = simulation,
		number = 0,
		cells = cells,
		columns = columns,
		forecast = forecast,
		connectivity = labour.Connectivity.new(forecast, simulation.site.origin),
		stands = {},
		stand_keys = {},
		stand_queue = {},
		cell_queue = {},
	}, Stage)
end

---Has the stage's cells in part of a column tried again.
---@return boolean any It has some there, done or not.
function Stage:retry_column(x, z, low, high)
	local cells, any = self.columns[column_of(x, z)] or NONE, false
	for i = 1, #cells do
		local cell = cells[i]
		if cell.y >= low and cell.y <= high then
			any = true
			if not cell.stage and not cell.is_queued then
				cell.is_queued = true
				self.cell_queue[#self.cell_queue + 1] = cell
			end
		end
	end
	return any
end

---Notes a place that workers can get to. Only from those near the stage's cells are further moves followed.
function Stage:add_stand(x, y, z)
	local key = key_of(x, y, z)
	if self.stand_keys[key] then
		return
	end
	self.stand_keys[key] = true
	self.connectivity.joined[key] = true
	local is_near = false
	for i = 1, #COLUMNS do
		is_near = self:retry_column(x + COLUMNS[i].x, z + COLUMNS[i].z, y - reach.HEIGHT, y + reach.HEIGHT) or is_near
	end
	if is_near then
		local stand, column = { x = x, y = y, z = z, is_queued = true }, column_of(x, z)
		self.stands[column] = self.stands[column] or {}
		table.insert(self.stands[column], stand)
		self.stand_queue[#self.stand_queue + 1] = stand
	end
end

---Has the moves listed again that depend on a cell.
---@param pos Pos
function Stage:requeue_stands(pos)
	for i = 1, 5 do
		local stands = self.stands[column_of(pos.x + COLUMNS[i].x, pos.z + COLUMNS[i].z)] or NONE
		for j = 1, #stands do
			local stand = stands[j]
			if not stand.is_queued and abs(stand.y - pos.y) <= 2 then
				stand.is_queued = true
				self.stand_queue[#self.stand_queue + 1] = stand
			end
		end
	end
end

---@param pos Pos
function Stage:note_change(pos)
	self:requeue_stands(pos)
	for z = pos.z - 1, pos.z + 1 do
		for x = pos.x - 1, pos.x + 1 do
			self:retry_column(x, z, pos.y - 1, pos.y + 1)
		end
	end
end

---@param cell PlannedCell It may be a dig of a later stage.
function Stage:finish(cell)
	cell.stage = self.number
	self.simulation:finish(cell)
	for _, change in ipairs(cell.changes) do
		self.forecast.masks[grid.key_of(change)] = nil
		self:note_change(change)
	end
end

---@param cell PlannedCell
---@return boolean
function Stage:has_stand(cell)
	for i = 1, #COLUMNS do
		local column = COLUMNS[i]
		local stands = self.stands[column_of(cell.x - column.x, cell.z - column.z)] or NONE
		for j = 1, #stands do
			local dy = cell.y - stands[j].y
			if abs(dy) <= reach.HEIGHT and reach.can_reach(self.forecast, stands[j], column, dy, cell.from_within) then
				return true
			end
		end
	end
	return false
end

---Does all that can be done from the stands that there are, and from those that this gives.
function Stage:settle()
	local cell_queue, stand_queue = self.cell_queue, self.stand_queue
	while cell_queue[1] or stand_queue[1] do
		if cell_queue[1] then
			local cell = table.remove(cell_queue)
			cell.is_queued = false
			if not cell.stage and self:has_stand(cell) and not self.simulation:find_wait(cell) then
				self:finish(cell)
			end
		else
			local stand = table.remove(stand_queue)
			stand.is_queued = false
			for i = 1, walk.moves(self.forecast, stand.x, stand.y, stand.z, moves), 3 do
				self:add_stand(moves[i], moves[i + 1], moves[i + 2])
			end
		end
		budget.pause()
	end
end

---@param places Pos[]
---@param cell PlannedCell
function Stage:try_places(places, cell)
	for i = 1, #places do
		local place = places[i]
		-- The graph may lose a node in a pause.
		if
			place
			and abs(place.y - cell.y) <= reach.HEIGHT
			and not self.stand_keys[grid.key_of(place)]
			and walk.can_stand(self.forecast, place.x, place.y, place.z)
			and not self.connectivity:find_cut_off(place)
		then
			self:add_stand(place.x, place.y, place.z)
			self:settle()
		end
	end
end

---Does what needs no new access, starting from real ground and from the places that the last stage used.
---@param old_stands table<integer, Stand[]>
function Stage:start_walking(old_stands)
	local ground = self.connectivity.graph.columns
	for _, cell in ipairs(self.cells) do
		for i = 1, #COLUMNS do
			if cell.stage then
				break
			end
			local x, z = cell.x - COLUMNS[i].x, cell.z - COLUMNS[i].z
			self:try_places(old_stands[column_of(x, z)] or NONE, cell)
			self:try_places(ground:get(x, z), cell)
		end
		budget.pause()
	end
end

---@return boolean is_allowed
function Stage:put_scaffold(x, y, z)
	local simulation = self.simulation
	if self.forecast:node(x, y, z).climb then
		return true
	elseif not simulation.may_scaffold then
		self.needs_scaffolding = true
		return false
	end
	local dig = simulation.diggable[key_of(x, y, z)]
	if dig then
		self:finish(dig)
	end
	local pos = vector.new(x, y, z)
	simulation:put_scaffold(pos, self.number)
	self:note_change(pos)
	return true
end

function Stage:make_room(x, y, z)
	local node, dig = self.forecast:node(x, y, z), self.simulation.diggable[key_of(x, y, z)]
	if node.liquid then
		self:put_scaffold(x, y, z)
	elseif dig and not node.passable then
		self:finish(dig)
	elseif node.foliage and not self.simulation.may_scaffold then
		self.needs_scaffolding = true
	elseif node.foliage then
		local cut = labour.Site.new_dig({ x = x, y = y, z = z })
		table.insert(self.simulation.cuts, cut)
		self:finish(cut)
	end
end

---Digs and scaffolds a route.
---@param last RouteStep
function Stage:lay_route(last)
	local route = { last }
	while route[#route].from do
		table.insert(route, route[#route].from)
	end
	for i, step in ipairs(route) do
		self:make_room(step.x, step.y + 1, step.z)
		self:make_room(step.x, step.y, step.z)
		local before = route[i - 1]
		if before and before.y ~= step.y then
			local lower = before.y < step.y and before or step
			if before.x == step.x and before.z == step.z then
				self:put_scaffold(lower.x, lower.y, lower.z)
			else
				self:make_room(lower.x, lower.y + 2, lower.z)
			end
		end
	end
	for _, step in ipairs(route) do
		if not walk.can_stand(self.forecast, step.x, step.y, step.z) or step.is_forced then
			self:put_scaffold(step.x, step.y, step.z)
		end
		self:add_stand(step.x, step.y, step.z)
	end
end

---@param cell PlannedCell
---@param search RouteSearch
---@param is_last_resort boolean It may then be buried, or have nothing to be built against.
---@return boolean is_done
function Stage:find_access(cell, search, is_last_resort)
	local simulation = self.simulation
	local wait = simulation:find_wait(cell)
	local is_prop = wait == labour.conditions.UNSUPPORTED.reason
	if not wait and self:has_stand(cell) then
		self:finish(cell)
		return true
	end
	local is_buried = not labour.conditions.is_exposed(self.forecast, cell)
	if (wait and not is_prop) or ((is_prop or is_buried) and not is_last_resort) then
		return false
	end
	search:begin(cell, simulation.hint, is_buried)
	if is_prop then
		search:offer_props(cell)
	else
		search:offer_stands(cell, CLIMB_WORTH * math.min(1, simulation.left / CELLS_WORTH_A_CLIMB), is_buried)
	end
	local last = search:run()
	if not last then
		return false
	end
	simulation.has_props = simulation.has_props or is_prop
	self:lay_route(last)
	if not cell.stage then
		self:finish(cell)
	end
	return true
end

---Goes once through the cells that are left, the nearest to the last scaffold first.
---@param is_last_resort boolean
---@return boolean has_got_on
function Stage:find_access_for_each(is_last_resort)
	local simulation, heap, has_got_on = self.simulation, labour.Heap.new(), false
	local from = simulation.hint or simulation.site:nearest_ground(self.cells[1])
	for _, cell in ipairs(self.cells) do
		if not cell.stage then
			heap:push(cell, abs(cell.x - from.x) + abs(cell.y - from.y) + abs(cell.z - from.z))
		end
	end
	local search = labour.RouteSearch.new(simulation.site, self.connectivity, simulation.diggable, {})
	while heap.size > 0 and not self.needs_scaffolding do
		local cell = heap:pop()
		if not cell.stage and self:find_access(cell, search, is_last_resort) then
			has_got_on = true
			self:settle()
		end
		budget.pause()
	end
	return has_got_on
end

---Does all of its cells that can be done. Runs in a coroutine.
---@param number integer
---@param old_stands table<integer, Stand[]>
function Stage:run(number, old_stands)
	self.number = number
	self:start_walking(old_stands)
	while not self.needs_scaffolding and (self:find_access_for_each(false) or self:find_access_for_each(true)) do
		budget.pause()
	end
end
