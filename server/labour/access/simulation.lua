---Plays a plan through, stage by stage, and puts up whatever scaffolding that needs. Digging goes first, from the top
---down. Building follows, and then the scaffolding comes down. Runs in a coroutine.
---@class Simulation
---@field site Site
---@field state Forecast
---@field stage_count integer
---@field left integer How many cells are still to be dug, or still to be built.
---@field needs_order boolean The cells cannot simply be done in any order.
---@field has_props boolean? Some scaffolds are there to be built against.
---@field may_scaffold boolean
---@field diggable table<number, PlannedCell> The digs that are not done.
---@field scaffolds Scaffold[]
---@field cuts PlannedCell[] The leaves that are cut to get through.
---@field standing Scaffold[] Those of them that are up.
---@field stands table<integer, Stand[]> Those of the last stage.
---@field hint Pos? The last scaffold, or the end of the last way in.
local Simulation = {}
Simulation.__index = Simulation
labour.Simulation = Simulation

---@class Scaffold
---@field pos Pos
---@field displaced Node
---@field up integer? The stage that puts it up, unless it stands already.
---@field down integer? The stage that takes it down.

local budget, grid, conditions = fortress.budget, fortress.grid, labour.conditions
local Stage, key_of = labour.Stage, grid.key

-- From the ground, workers build no higher than this.
local HIGHEST_WALL = labour.reach.HEIGHT + 1
local NONE = {}

---@param site Site
---@return Simulation
function Simulation.new(site)
	local simulation = setmetatable({
		site = site,
		state = site.start:copy(),
		stage_count = 0,
		left = 0,
		needs_order = false,
		may_scaffold = true,
		diggable = {},
		scaffolds = {},
		cuts = {},
		standing = {},
		stands = {},
	}, Simulation)
	for i, pos in ipairs(site.standing) do
		simulation.scaffolds[i] = { pos = pos, displaced = fortress.nodes.AIR }
		simulation.standing[i] = simulation.scaffolds[i]
		simulation.hint = pos
	end
	return simulation
end

---Why a cell cannot be done yet, though it may be within reach.
---@param cell PlannedCell
---@return string?
function Simulation:find_wait(cell)
	local job = cell.job
	local work = job and job.work.builds and job.work
	local reason = work and work.obstacle and work.obstacle(job --[[@as Job]], self.state --[[@as Knowledge]])
	if reason then
		return reason
	end
	for _, support in ipairs(cell.supports or NONE) do
		if not support.stage then
			return conditions.EARLIER_WORK
		end
	end
	if work and work.needs_support and not conditions.may_have_support(self.state, cell) then
		return conditions.UNSUPPORTED.reason
	end
end

---@param cell PlannedCell
function Simulation:finish(cell)
	self.state:apply(cell.changes)
	self.diggable[cell.key] = nil
	self.left = self.left - 1
end

---@param pos Pos
---@param stage integer
function Simulation:put_scaffold(pos, stage)
	local scaffold = { pos = pos, displaced = self.state:node(pos.x, pos.y, pos.z), up = stage }
	table.insert(self.scaffolds, scaffold)
	table.insert(self.standing, scaffold)
	self.state.cells[grid.key_of(pos)] = labour.scaffold.node()
	self.hint = pos
end

---@param cells PlannedCell[]
---@return PlannedCell[]
local function list_undone(cells)
	local undone = {}
	for _, cell in ipairs(cells) do
		if not cell.stage then
			table.insert(undone, cell)
		end
	end
	return undone
end

---@param stage Stage
function Simulation:run_stage(stage)
	self.stage_count = self.stage_count + 1
	stage:run(self.stage_count, self.stands)
	self.stands = stage.stands
end

---@param scaffold Scaffold
---@return PlannedCell
local function cell_of(scaffold)
	local cell = labour.Site.new_cell(scaffold.pos, false, NONE)
	cell.from_within = true
	return cell
end

---Takes some scaffolds down, in two stages. The first puts up any that are needed to get to them. Workers can then
---always finish the second, as the farthest scaffold is never the way to another.
---@param is_doomed fun(scaffold: Scaffold): boolean
function Simulation:take_down(is_doomed)
	local cells, kept, doomed = {}, {}, {}
	for _, scaffold in ipairs(self.standing) do
		doomed[scaffold] = is_doomed(scaffold)
		cells[#cells + 1] = doomed[scaffold] and cell_of(scaffold) or nil
	end
	if not cells[1] then
		return
	end
	self:run_stage(Stage.new(self, cells))
	self.stage_count = self.stage_count + 1
	for _, scaffold in ipairs(self.standing) do
		if doomed[scaffold] or (doomed[scaffold] == nil and is_doomed(scaffold)) then
			scaffold.down = self.stage_count
			self.state.cells[grid.key_of(scaffold.pos)] = scaffold.displaced
		else
			table.insert(kept, scaffold)
		end
	end
	self.standing = kept
end

---Builds some cells, once the scaffolds that they would replace or seal in are down.
---@param cells PlannedCell[]
function Simulation:build(cells)
	if not cells[1] then
		return
	end
	local stage, count = Stage.new(self, cells), self.stage_count
	local forecast = stage.forecast
	local search = labour.RouteSearch.new(self.site, labour.Connectivity.new(forecast, self.site.origin), NONE, {})
	self:take_down(function(scaffold)
		return forecast.masks[grid.key_of(scaffold.pos)] ~= nil or not search:can_get_to(cell_of(scaffold))
	end)
	self:run_stage(self.stage_count == count and stage or Stage.new(self, cells))
end

---Tries some cells as one stage with no new scaffolding, and undoes that unless it is good enough.
---@param cells PlannedCell[]
---@param must_finish boolean Otherwise cells may be left that no scaffolding would help.
---@return boolean is_kept
function Simulation:try_in_one_stage(cells, must_finish)
	local state, count, stands = self.state, self.stage_count, self.stands
	self.state, self.may_scaffold = state:copy(), false
	local stage = Stage.new(self, cells)
	self:run_stage(stage)
	self.may_scaffold = true
	if not stage.needs_scaffolding and not (must_finish and list_undone(cells)[1]) then
		return true
	end
	self.state, self.stage_count, self.stands = state, count, stands
	for _, cell in ipairs(cells) do
		cell.stage = false
	end
	return false
end

function Simulation:list_diggable()
	for key, cell in pairs(self.site.digs) do
		self.diggable[key] = cell
	end
end

---Digs are staged by level. One under a roof goes with the one beneath it, so that there is room to stand.
---@param cell PlannedCell
---@return number
function Simulation:dig_level(cell)
	local digs = self.site.digs
	if cell.is_way or digs[cell.key] ~= cell then
		return math.huge
	end
	local x, y, z = cell.x, cell.y, cell.z
	local is_roofed = not digs[key_of(x, y + 1, z)] and not self.site.start:node(x, y + 1, z).passable
	return is_roofed and digs[key_of(x, y - 1, z)] and y - 1 or y
end

function Simulation:dig_by_levels()
	local by_level, levels, way_end = {}, {}, nil
	for _, cell in ipairs(self.site.dig_list) do
		local level = self:dig_level(cell)
		if not by_level[level] then
			by_level[level] = {}
			table.insert(levels, level)
		end
		table.insert(by_level[level], cell)
		way_end = cell.is_way and cell or way_end
		budget.pause()
	end
	table.sort(levels)
	for i = #levels, 0, -1 do
		-- The last stage has whatever could not be done in its turn.
		local cells = list_undone(by_level[levels[i]] or self.site.dig_list)
		if cells[1] then
			self:run_stage(Stage.new(self, cells))
		end
		self.hint = self.hint or way_end
	end
end

function Simulation:dig()
	local cells = self.site.dig_list
	self:list_diggable()
	if cells[1] and not self:try_in_one_stage(cells, false) then
		self.needs_order = true
		self:list_diggable()
		self.left = #cells
		self:dig_by_levels()
	end
	self.diggable = {}
end

---@param cells PlannedCell[]
---@return boolean
local function is_low(cells)
	local lowest, highest = {}, {}
	for _, cell in ipairs(cells) do
		local column = grid.column(cell.x, cell.z)
		lowest[column] = math.min(lowest[column] or cell.y, cell.y)
		highest[column] = math.max(highest[column] or cell.y, cell.y)
		if highest[column] - lowest[column] >= HIGHEST_WALL then
			return false
		end
	end
	return true
end

function Simulation:build_all()
	local cells = self.site.build_list
	if not cells[1] then
		return
	end
	self.needs_order = self.needs_order or self.stage_count > 0
	if not self.standing[1] and is_low(cells) and self:try_in_one_stage(cells, true) then
		return
	end
	self.needs_order = true
	self.left = #cells
	local rounds, stuck = labour.find_build_order(self.site, self.state)
	-- Those that are stuck may yet be reached before anything else is built.
	self:build(stuck)
	for _, round in ipairs(rounds) do
		self:build(round)
	end
	self:build(list_undone(cells))
end

---Gives each of a site's cells that can be done a stage.
---@param site Site
---@return Simulation
function Simulation.run(site)
	for _, list in ipairs({ site.dig_list, site.build_list }) do
		for _, cell in ipairs(list) do
			cell.stage = false
		end
	end
	local simulation = Simulation.new(site)
	simulation:dig()
	simulation:build_all()
	simulation:take_down(function()
		return true
	end)
	simulation.needs_order = simulation.needs_order or simulation.scaffolds[1] ~= nil
	return simulation
end

---The cells that it could not do, each with its reason.
---@return PlannedCell[]
function Simulation:list_failures()
	local failures = list_undone(self.site.dig_list)
	table.insert_all(failures, list_undone(self.site.build_list))
	for _, cell in ipairs(failures) do
		local wait = self:find_wait(cell)
		local is_cause = wait ~= conditions.UNSUPPORTED.reason and wait ~= conditions.EARLIER_WORK
		cell.reason = is_cause and wait or labour.Job.UNREACHABLE.reason
		budget.pause()
	end
	return failures
end
