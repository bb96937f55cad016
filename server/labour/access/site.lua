---What is left of a plan, as the access planner sees it.
---@class Site
---@field board JobBoard
---@field plan Order
---@field origin Origin
---@field start Forecast The map before any of it is done.
---@field digs table<number, PlannedCell>
---@field builds table<number, PlannedCell> By each position that they fill.
---@field dig_list PlannedCell[] It also has the work that neither digs nor builds.
---@field build_list PlannedCell[]
---@field ruled_out PlannedCell[] Each has a reason.
---@field standing Pos[] The plan's scaffolds that are up.
---@field box Box?
---@field setbacks table<number, boolean> Where access has failed before.
---@field sounded table<integer, boolean> The columns of water that are to be sounded.
---@field long_searches integer How many route searches have been given up.
---@field grounds table<number, Pos> The nearest ground to each small cube of the map.
local Site = {}
Site.__index = Site
labour.Site = Site

---One cell's work.
---@class PlannedCell
---@field x integer
---@field y integer
---@field z integer
---@field key number
---@field job Job|false It is false for work that the planner has added.
---@field work Work?
---@field changes Change[]
---@field from_within boolean?
---@field is_way boolean? It is part of a way in.
---@field supports PlannedCell[]? The cells that must be done first.
---@field reason string? Why it cannot be done.
---@field stage integer|false When it is done.
---@field is_queued boolean

local budget, grid, hazard = fortress.budget, fortress.grid, labour.hazard
local DIG, FACES = labour.works.dig, grid.FACES
local key_of, abs = grid.key, math.abs

local GROUND_RADIUS = 64
-- Up to this share of what is left to build may be put off for want of materials.
local TRIMMINGS = 1 / 2
local NO_CHANGES = {}

---@param pos Pos
---@param job Job|false
---@param changes Change[]
---@return PlannedCell
function Site.new_cell(pos, job, changes)
	local cell = { x = pos.x, y = pos.y, z = pos.z, key = grid.key_of(pos), job = job, changes = changes }
	cell.work, cell.stage, cell.is_queued = job and job.work or nil, false, false
	cell.from_within = job and job.work.from_within
	return cell
end

---@param pos Pos
---@return PlannedCell
function Site.new_dig(pos)
	local cell = Site.new_cell(pos, false, labour.dig.result(nil, pos))
	cell.work = DIG
	return cell
end

---Has a cell dug that nobody ordered.
---@param pos Pos
---@return PlannedCell
function Site:add_dig(pos)
	local cell = Site.new_dig(pos)
	self.digs[cell.key] = cell
	table.insert(self.dig_list, cell)
	return cell
end

---An unexplored cell that is to be built in under water is taken for water, and its column is sounded first.
---@param pos Pos
function Site:sound_above(pos)
	local knowledge, x, z = self.board.fort.knowledge, pos.x, pos.z
	local top = pos.y
	while knowledge:node(x, top, z).unknown and top < pos.y + labour.SOUNDING_DEPTH do
		top = top + 1
	end
	local water = knowledge:node(x, top, z)
	if top == pos.y or not water.liquid or water.damage then
		return
	end
	for y = pos.y, top - 1 do
		self.start.base[key_of(x, y, z)] = water
	end
	if not self.sounded[grid.column(x, z)] then
		self.sounded[grid.column(x, z)] = true
		local cell = Site.new_cell(vector.new(x, top, z), false, NO_CHANGES)
		cell.work = labour.works.sounding
		table.insert(self.dig_list, cell)
	end
end

---Why a job could not be done even by a worker who stood beside it.
---@param job Job
---@param node Node
---@param ordered_digs table<number, boolean>
---@return string?
function Site:find_obstacle(job, node, ordered_digs)
	local board, work, pos = self.board, job.work, job.pos
	if job:waits_for("refused") then
		return job.wait.reason
	elseif self.setbacks[job.key] and job:waits_for("unreachable") then
		return job.wait.reason
	elseif self.origin.graph.map:is_forbidden(pos) then
		return labour.conditions.FORBIDDEN
	elseif work.obstacle and not work.builds then
		local reason = work.obstacle(job, board.fort.knowledge)
		if reason then
			return reason
		end
	end
	if not (work.digs and work.digs(node)) or (work.builds and ordered_digs[job.key]) then
		return nil
	end
	local danger, is_above = hazard.known(self.start, job, pos, node)
	if is_above and ordered_digs[key_of(pos.x, pos.y + 1, pos.z)] then
		danger = nil
	end
	return labour.conditions.why_undiggable(node) or danger
end

---@param job Job
---@param ordered_digs table<number, boolean>
function Site:add_job(job, ordered_digs)
	local work, pos, start = job.work, job.pos, self.start
	local first = self.board:pending(pos.x, pos.y, pos.z) or job
	if work == DIG and (first.plan == job.plan or first.work == DIG) then
		-- Whichever plan gets here first digs it. What is ordered dug is unlikely to be air.
		local known = self.board.fort.knowledge:node(pos.x, pos.y, pos.z)
		start.base[job.key] = known.unknown and labour.Forecast.ROCK or known
	elseif work.builds then
		self:sound_above(pos)
	end
	local node = start:node(pos.x, pos.y, pos.z)
	local is_dug_first = work.builds and ordered_digs[job.key]
	if not is_dug_first and work.is_done(job, node.unknown and fortress.nodes.UNKNOWN or node) then
		return
	end
	local cell = Site.new_cell(pos, job, work.result and work.result(job, pos) or NO_CHANGES)
	cell.reason = self:find_obstacle(job, node, ordered_digs)
	self.box = grid.grow_box(self.box, pos)
	if cell.reason then
		table.insert(self.ruled_out, cell)
	elseif work.builds then
		table.insert(self.build_list, cell)
		for i = 2, #cell.changes do
			local key = grid.key_of(cell.changes[i])
			self.builds[key] = self.builds[key] or cell
		end
		self.builds[cell.key] = cell
	else
		table.insert(self.dig_list, cell)
		if work == DIG then
			self.digs[cell.key] = cell
		end
	end
end

---@param cell PlannedCell
---@param support PlannedCell?
local function add_support(cell, support)
	if support and support ~= cell then
		cell.supports = cell.supports or {}
		table.insert(cell.supports, support)
	end
end

function Site:link_supports()
	for _, cell in ipairs(self.build_list) do
		local job = cell.job --[[@as Job]]
		if job.work.supports then
			for _, pos in ipairs(job.work.supports(job)) do
				add_support(cell, self.builds[grid.key_of(pos)])
			end
		end
		budget.pause()
	end
	for _, cell in ipairs(self.dig_list) do
		if self.digs[cell.key] == cell and self.start:node(cell.x, cell.y + 1, cell.z).falls then
			add_support(cell, self.digs[key_of(cell.x, cell.y + 1, cell.z)])
		end
		budget.pause()
	end
end

---@param cell PlannedCell
---@return boolean
function Site:will_be_exposed(cell)
	for face = 1, 6 do
		local x, y, z = cell.x + FACES[face][1], cell.y + FACES[face][2], cell.z + FACES[face][3]
		if self.digs[key_of(x, y, z)] or labour.reach.passes(self.start:node(x, y, z)) then
			return true
		end
	end
	return false
end

---What is to be replaced is normally dug as it is built. If some of it is buried, all of it is dug out first.
function Site:dig_out_buried()
	local replaced, is_any_buried = {}, false
	for _, cell in ipairs(self.build_list) do
		local node = self.start:node(cell.x, cell.y, cell.z)
		if cell.job.work.replaces and not self.digs[cell.key] and not labour.reach.passes(node) then
			table.insert(replaced, cell)
			is_any_buried = is_any_buried or not self:will_be_exposed(cell)
		end
		budget.pause()
	end
	for _, cell in ipairs(is_any_buried and replaced or NO_CHANGES) do
		if not hazard.liquid_beside(self.start, cell.x, cell.y, cell.z) then
			self:add_dig(cell)
		end
		budget.pause()
	end
end

---@param plan Order
---@return table<number, boolean>
local function list_ordered_digs(plan)
	local digs = {}
	for _, section in ipairs(plan.sections) do
		if section.work == DIG then
			for _, job in ipairs(section.jobs) do
				digs[job.key] = not (job.done or job.way) or nil
			end
			budget.pause()
		end
	end
	return digs
end

---Workers who are cut off have no materials, so they count only if none is at home.
---@param board JobBoard
---@return table<integer, boolean>
local function list_regions(board)
	if board.staffed[0] or not next(board.staffed) then
		return { [0] = true }
	end
	return board.staffed
end

---Runs in a coroutine.
---@param board JobBoard It is awake.
---@param plan Order It need not be on the board.
---@return Site
function Site.new(board, plan)
	local site = setmetatable({
		board = board,
		plan = plan,
		origin = { graph = assert(board.graph), regions = list_regions(board) },
		start = labour.Forecast.new(board, plan.number),
		digs = {},
		builds = {},
		dig_list = {},
		build_list = {},
		ruled_out = {},
		standing = labour.scaffold.list_standing(plan),
		setbacks = {},
		long_searches = 0,
		grounds = {},
		sounded = {},
	}, Site)
	for _, pos in ipairs(plan.setbacks) do
		site.setbacks[grid.key_of(pos)] = true
	end
	local ordered_digs = list_ordered_digs(plan)
	for _, section in ipairs({ unpack(plan.sections) }) do
		for _, job in ipairs(section.jobs) do
			if not job.done and job:is_ordered() then
				site:add_job(job, ordered_digs)
				budget.pause()
			end
		end
	end
	site:dig_out_buried()
	site:link_supports()
	return site
end

---The map once all the digging is done, and perhaps all the building too.
---@param is_built boolean
---@return Forecast
function Site:forecast(is_built)
	local forecast = self.start:copy()
	for _, list in ipairs({ self.dig_list, is_built and self.build_list or nil }) do
		for _, cell in ipairs(list) do
			forecast:apply(cell.changes)
			budget.pause()
		end
	end
	return forecast
end

---Leaves out the cells whose material has run out, so that nothing counts on standing on them. A cell stays if the
---rest would seal it in, and so do all if they are more than trimmings.
---@param final Forecast
function Site:put_off_unsupplied(final)
	local held, kept, count = fortress.stock.totals(self.plan.fort), {}, 0
	local function is_lacking(cell)
		return cell.job.item ~= nil and not held[cell.job.item]
	end
	for _, cell in ipairs(self.build_list) do
		count = count + (is_lacking(cell) and 1 or 0)
	end
	if count == 0 or count > #self.build_list * TRIMMINGS then
		return
	end
	local search = labour.RouteSearch.new(self, labour.Connectivity.new(final, self.origin), {}, {})
	for _, cell in ipairs(self.build_list) do
		if not (is_lacking(cell) and search:can_get_to(cell)) then
			table.insert(kept, cell)
		end
		budget.pause()
	end
	self.build_list = kept
end

---The areas that workers can walk to now, and could not once the plan is done.
---@param final Forecast
---@return Pos[][]
function Site:list_shut_off(final)
	local connectivity, areas, listed, near = labour.Connectivity.new(final, self.origin), {}, {}, {}
	for _, list in ipairs({ self.dig_list, self.build_list }) do
		for _, cell in ipairs(list) do
			local old, new = self.start:node(cell.x, cell.y, cell.z), final:node(cell.x, cell.y, cell.z)
			local takes_away = (old.passable and not new.passable) or (old.floor and not new.floor) or old.climb
			for i = 1, takes_away and self.origin.graph:list_near(cell.x, cell.z, cell.y, cell.y, near) or 0 do
				local node = near[i]
				local is_kept = self.origin.regions[node.region]
					and labour.walk.can_stand(final, node.x, node.y, node.z)
				local area = is_kept and connectivity:find_cut_off(node)
				if area and not listed[area] then
					listed[area] = true
					table.insert(areas, area)
				end
			end
			budget.pause()
		end
	end
	return areas
end

---Whether a node is a tree's leaves, and the plan may cut its way through those.
---@param node Node
---@return boolean?
function Site:may_cut(node)
	return node.foliage and self.plan.way_in
end

---A place near a position that workers can walk to now.
---@param pos Pos
---@return Pos
function Site:nearest_ground(pos)
	local cube = key_of(bit.arshift(pos.x, 2), bit.arshift(pos.y, 3), bit.arshift(pos.z, 2))
	if self.grounds[cube] then
		return self.grounds[cube]
	end
	local columns, regions = self.origin.graph.columns, self.origin.regions
	local nearest, least = self.board.fort.home, math.huge
	for radius = 0, GROUND_RADIUS do
		-- Columns count double, since a route is mostly a climb.
		if 2 * radius >= least then
			break
		end
		for dz = -radius, radius do
			for dx = -radius, radius, abs(dz) == radius and 1 or 2 * radius do
				for _, node in ipairs(columns:get(pos.x + dx, pos.z + dz)) do
					local distance = 2 * radius + abs(node.y - pos.y)
					if distance < least and regions[node.region] then
						nearest, least = node, distance
					end
				end
			end
		end
	end
	self.grounds[cube] = nearest
	return nearest
end
