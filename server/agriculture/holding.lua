---A field or a wood: its plots, and what each of them needs. Only its zone is saved.
---@class Holding
---@field fort Fortress
---@field zone Zone
---@field kind HoldingKind
---@field plots Plot[]
---@field stores Stores
---@field edition integer? That of the knowledge in which its plots were found.
---@field problem string? Why nothing may be done in it.
---@field is_reviewed boolean? Its plots have had their first verdicts.
---@field chores integer How many plots had a chore at the last review.
---@field waiting_since number? The labour time since which it has had chores.
---@field watered table<Plot, boolean>? In a field that needs water, the plots that have it.
---@field water_plot Plot? Where such a field is to get a water hole.
---@field next_water_search number? The labour time before which no other place for one is sought.
local Holding = {}
Holding.__index = Holding
agriculture.Holding = Holding

---A cell in which one plant can stand.
---@class Plot
---@field pos Pos
---@field verdict Verdict?
---@field chore Chore? What a worker should do there now.
---@field light integer? What a worker last measured there.
---@field visited number The labour time when it was last looked at.
---@field refusal {reason: string, ends: number}? Why the last chore there failed, and when it is tried again.
---@field failures integer
---@field is_ordered boolean? Its tree has been ordered felled.

---How things stand in a plot.
---@class Verdict
---@field state "growing"|"resting"|"working"|"waiting"
---@field chore Chore?
---@field reason string? What it waits for.
---@field needs_visits boolean? Only a worker on the spot can tell when it has changed.

---One thing that a worker does at a plot.
---@class Chore
---@field activity string
---@field perform fun(worker: Worker, holding: Holding, plot: Plot): string? It returns why it failed.
---@field item string? What it uses up.
---@field needs_hoe boolean?

local S = fortress.S
local budget, grid, zones = fortress.budget, fortress.grid, labour.zones

-- These are in labour seconds. The wait after a refusal doubles each time.
local VISIT_INTERVAL, FIRST_RETRY, LONGEST_RETRY = 120, 60, 1920
-- A visit takes in the plots within this many cells.
local VISIT_RADIUS = 4
local NOON = 0.5
-- Ground is seldom level, so a plot may lie on any of these levels around its zone's.
local RISES = { 0, 1, -1, 2, -2 }
agriculture.RELIEF = 2

agriculture.GROWING = { state = "growing" }
agriculture.RESTING = { state = "resting" }
agriculture.DARK = { state = "waiting", reason = S("too dark"), needs_visits = true }
local UNREACHABLE = { state = "waiting", reason = S("no way to reach it") }
local UNSTAFFED = { state = "waiting", reason = S("nobody is allowed to farm") }
local FORBIDDEN = { state = "waiting", reason = S("this place is forbidden") }
-- A report gives its reason in the middle of a sentence.
local AS_CLAUSE =
	{ [S("This place is forbidden")] = FORBIDDEN.reason, [S("This place is protected")] = S("this place is protected") }

---The cells of a rectangle in which a plant could stand, at most one in each column. It may pause.
---@param fort Fortress
---@param kind HoldingKind
---@param level integer
---@param rect Rect
---@return Pos[]
function agriculture.find_plots(fort, kind, level, rect)
	local cells = {}
	for z = rect.z0, rect.z1 do
		for x = rect.x0, rect.x1 do
			for _, rise in ipairs(RISES) do
				local y = level + rise
				if kind.is_plot(fort.knowledge:node(x, y, z), fort.knowledge:node(x, y - 1, z)) then
					table.insert(cells, vector.new(x, y, z))
					break
				end
			end
		end
		budget.pause()
	end
	return cells
end

---@param fort Fortress
---@param kind HoldingKind
---@param zone Zone
---@return Holding
function Holding.new(fort, kind, zone)
	return setmetatable({ fort = fort, kind = kind, zone = zone, plots = {}, chores = 0 }, Holding)
end

---@return string player_name Whose rights its work uses.
function Holding:planner()
	return self.zone.by or self.fort.owner
end

---@return boolean
function Holding:is_marked()
	return table.indexof(zones.of(self.fort, self.kind.id), self.zone) > 0
end

---The box around its plots and their ground.
---@param margin integer
---@return Box
function Holding:box(margin)
	local rect, y = self.zone.rect, self.zone.y
	return {
		min = vector.subtract(vector.new(rect.x0, y - agriculture.RELIEF - 1, rect.z0), margin),
		max = vector.add(vector.new(rect.x1, y + agriculture.RELIEF, rect.z1), margin),
	}
end

---The node that is known in a plot, or some levels above it.
---@param plot Plot
---@param rise integer
---@return Node
function Holding:node(plot, rise)
	return self.fort.knowledge:node(plot.pos.x, plot.pos.y + rise, plot.pos.z)
end

---Finds its plots again if anything in or around it may have changed. It may pause.
function Holding:update_plots()
	local edition = self.fort.knowledge:edition(self:box(fortress.game.water_reach() or 0))
	if edition == self.edition then
		return
	end
	local old, plots = {}, {}
	for _, plot in ipairs(self.plots) do
		old[grid.key_of(plot.pos)] = plot
	end
	for i, pos in ipairs(agriculture.find_plots(self.fort, self.kind, self.zone.y, self.zone.rect)) do
		plots[i] = old[grid.key_of(pos)] or { pos = pos, visited = -math.huge, failures = 0 }
	end
	self.plots, self.edition = plots, edition
	if self.kind.on_change then
		self.kind.on_change(self)
	end
end

---Has a worker feel a plot and its ground, and measure its light.
---@param worker Worker
---@param plot Plot
function agriculture.examine(worker, plot)
	local pos = plot.pos
	worker:sense(pos.x, pos.y - 1, pos.z)
	-- No light is kept inside a trunk, which says nothing of the light once it is felled.
	plot.light = worker:sense(pos.x, pos.y, pos.z).clear and core.get_node_light(pos, NOON) or nil
	plot.visited = labour.time()
end

---@type Chore
local VISIT = {
	activity = S("Looking after the plants"),
	perform = function(worker, holding, plot)
		for _, other in ipairs(holding.plots) do
			local offset = vector.subtract(other.pos, plot.pos)
			if math.max(math.abs(offset.x), math.abs(offset.z)) <= VISIT_RADIUS then
				agriculture.examine(worker, other)
				holding:assess(other)
			end
		end
	end,
}

---@param plot Plot
---@param verdict Verdict
---@return boolean
function Holding:is_due_a_visit(plot, verdict)
	local pos = plot.pos
	if verdict.state == "growing" and self.fort.knowledge:visible(pos.x, pos.y, pos.z) then
		plot.visited = labour.time()
	end
	-- With nobody online, visits would keep the fortress awake for ever.
	return (verdict.state == "growing" or verdict.needs_visits == true)
		and labour.time() - plot.visited >= VISIT_INTERVAL
		and fortress.members.any_online(self.fort)
end

---Leaves a plot alone for a while after its work has failed.
---@param plot Plot
---@param reason string
function agriculture.refuse(plot, reason)
	local wait = math.min(FIRST_RETRY * 2 ^ plot.failures, LONGEST_RETRY)
	plot.refusal = { reason = AS_CLAUSE[reason] or reason, ends = labour.time() + wait }
	plot.failures = plot.failures + 1
end

---What keeps workers from a plot, whatever it needs.
---@param plot Plot
---@return Verdict?
function Holding:find_obstacle(plot)
	local fort, refusal = self.fort, plot.refusal
	if refusal and (labour.time() < refusal.ends or not fortress.members.any_online(fort)) then
		return { state = "waiting", reason = refusal.reason }
	elseif labour.is_barrier(fort, plot.pos) then
		return FORBIDDEN
	elseif not labour.is_reachable(fort, plot.pos) then
		return UNREACHABLE
	elseif labour.check_allowed(self.fort, agriculture.CATEGORY) then
		return UNSTAFFED
	end
end

---Works out how things stand in a plot, and what is to be done there.
---@param plot Plot
function Holding:assess(plot)
	local verdict = not self.problem and self.kind.judge(self, plot) or nil
	local chore = verdict and (verdict.chore or (self:is_due_a_visit(plot, verdict) and VISIT))
	local obstacle = chore and self:find_obstacle(plot)
	if obstacle then
		plot.verdict, plot.chore = obstacle, nil
	else
		plot.verdict, plot.chore = verdict, chore or nil
	end
end

---Whether a plan has work left in a plot or its ground.
---@param plot Plot
---@return boolean
function Holding:is_planned(plot)
	return labour.is_planned(self.fort, plot.pos) or labour.is_planned(self.fort, vector.offset(plot.pos, 0, -1, 0))
end

---Goes over all its plots. It may pause.
---@param stores Stores
function Holding:review(stores)
	self.stores = stores
	self.problem = fortress.rights.problem(self.fort, self:planner())
	self:update_plots()
	if self.kind.prepare and not self.problem then
		self.kind.prepare(self)
	end
	local chores = 0
	for _, plot in ipairs(self.plots) do
		self:assess(plot)
		chores = chores + (plot.chore and 1 or 0)
		budget.pause()
	end
	self.chores, self.is_reviewed = chores, true
	self.waiting_since = chores > 0 and (self.waiting_since or labour.time()) or nil
end
