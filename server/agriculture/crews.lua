---Who works on which field or wood, and the duty that gives them their chores.
---
---A duty comes before every plan, so only those who have been chosen take this one. Idle workers are chosen first.
local crews = {}
agriculture.crews = crews

local budget = fortress.budget

local DUTY_RANK = 6
local CREW_LIMIT, CHORES_PER_WORKER = 3, 16
-- These are in labour seconds: how long a chore takes, how long chores wait for an idle worker before they take a
-- busy one, and how long a chosen worker may be kept away by other duties.
local CHORE_SECONDS, PATIENCE, LAPSE = 1, 30, 60
-- A worker who is busy, or in the militia, counts as this many cells farther away.
local BUSY_PENALTY, ENLISTED_PENALTY = 10000, 20000
local FETCH_COUNT, FULL_LOAD = 16, 64
local OUTSIDE = { outside = true }

---@class Membership
---@field holding Holding
---@field active number The labour time when the worker was chosen, or last took a task.

---@class ChoreTask: DutyTask
---@field holding Holding
---@field plot Plot

---@type table<Worker, Membership>
local members = setmetatable({}, { __mode = "k" })

---For how many rounds in a row each worker has had no task.
---@type table<Worker, integer>
local idle_rounds = setmetatable({}, { __mode = "k" })

---Call this once in each round.
---@param fort Fortress
function crews.note_idle(fort)
	for _, worker in ipairs(labour.live_workers(fort)) do
		idle_rounds[worker] = worker:has_task() and 0 or (idle_rounds[worker] or 0) + 1
	end
end

---One who is at work is also without a task for a moment, between each job and the next.
---@param worker Worker
---@return boolean
local function is_idle(worker)
	return not worker:has_task() and (idle_rounds[worker] or 0) > 1
end

---@param worker Worker
---@param chore Chore
---@return boolean
local function is_equipped(worker, chore)
	return (not chore.item or worker.record.items[chore.item] ~= nil)
		and (not chore.needs_hoe or agriculture.carried_hoe(worker) ~= nil)
end

---@param fort Fortress
---@param item string?
---@return integer
local function count_in_chests(fort, item)
	local count = 0
	for _, chest in ipairs(fort.chests) do
		count = count + (chest.counts[item] or 0)
	end
	return count
end

---What a worker should fetch next for a chore that it is not equipped for.
---@param worker Worker
---@param holding Holding
---@param chore Chore
---@return DutyTask? task It is nil if some of what it lacks is in no chest.
local function plan_fetch(worker, holding, chore)
	local fort, hoe = worker.fort, holding.stores.hoe
	local lacks_item = chore.item and not worker.record.items[chore.item]
	local count = math.min(FETCH_COUNT, holding.chores, ItemStack(chore.item):get_stack_max())
	count = math.min(math.max(count, 1), count_in_chests(fort, chore.item))
	if lacks_item and count == 0 then
		return nil
	elseif chore.needs_hoe and not agriculture.carried_hoe(worker) then
		return hoe and count_in_chests(fort, hoe) > 0 and { fetch = { [hoe] = 1 } } or nil
	end
	return { fetch = { [chore.item] = count } }
end

---Does what a plot turns out to need, now that the worker is there.
---@param worker Worker
---@param task ChoreTask
local function finish(worker, task)
	local holding, plot = task.holding, task.plot
	if not holding:is_marked() then
		return
	end
	-- Once the plot is examined it is no longer due a visit, but its neighbours still are.
	local visit = plot.verdict and not plot.verdict.chore and plot.chore
	agriculture.examine(worker, plot)
	holding:assess(plot)
	local chore = visit or plot.chore
	if chore and is_equipped(worker, chore) then
		local problem = chore.perform(worker, holding, plot)
		if problem then
			agriculture.refuse(plot, problem)
		else
			plot.refusal, plot.failures = nil, 0
		end
	end
	if holding.kind.after_chore and not holding.problem then
		holding.kind.after_chore(worker, holding, plot)
	end
	holding:assess(plot)
end

---The nearest chore that a worker is equipped for, or else a trip to the stock for one. It may pause.
---@param worker Worker
---@param holding Holding
---@return DutyTask?
local function find_task(worker, holding)
	if not labour.is_allowed(worker.record, agriculture.CATEGORY) then
		return nil
	end
	local best, least, fetch = nil, math.huge, nil
	-- Chores of one kind need the same things, so the stock is asked only once about each.
	local is_hopeless = {}
	for _, plot in ipairs(holding.plots) do
		local chore = plot.chore
		local distance = chore and vector.distance(worker.record.pos, plot.pos) or math.huge
		if chore and distance < least and not labour.is_reserved(worker.fort, plot.pos) then
			local is_ready = is_equipped(worker, chore)
			local needs = chore.activity .. (chore.item or "")
			local stand = (is_ready or not (fetch or is_hopeless[needs])) and worker:find_stand(plot.pos, OUTSIDE)
			if stand and is_ready then
				best = { pos = plot.pos, stand = stand, activity = chore.activity, holding = holding, plot = plot }
				least = distance
			elseif stand then
				fetch = plan_fetch(worker, holding, chore)
				is_hopeless[needs] = not fetch
			end
			budget.pause()
		end
	end
	if best then
		best.duration, best.reserve, best.by, best.finish = CHORE_SECONDS, true, holding:planner(), finish
	end
	return best or fetch
end

---@param worker Worker
---@return integer
local function count_load(worker)
	local count = 0
	for _, carried in pairs(worker.record.items) do
		count = count + carried
	end
	return count
end

labour.register_duty(DUTY_RANK, function(worker)
	local member = members[worker]
	if not member then
		return nil
	end
	local task = member.holding:is_marked() and count_load(worker) < FULL_LOAD and find_task(worker, member.holding)
	if task then
		member.active = labour.time()
		return task
	end
	members[worker] = nil
	-- Otherwise the harvest and the hoe would go along to the worker's next plan.
	return next(worker.record.items) and { unload = true } or nil
end, "farm")

---Those who work on any of a fortress's holdings. One who has long been kept away is let go.
---@param fort Fortress
---@return Worker[]
function crews.list(fort)
	local crew = {}
	for _, worker in ipairs(labour.live_workers(fort)) do
		local member = members[worker]
		if member and not worker:has_task() and labour.time() - member.active > LAPSE then
			members[worker] = nil
		elseif member then
			table.insert(crew, worker)
		end
	end
	return crew
end

---It may pause.
---@param holding Holding
---@return Worker? worker The best one who is in no crew and could do one of its chores.
local function choose_worker(holding)
	local rect = holding.zone.rect
	local corner = vector.new(rect.x0, holding.zone.y, rect.z0)
	local best, least = nil, math.huge
	for _, worker in ipairs({ unpack(labour.live_workers(holding.fort)) }) do
		local cost = vector.distance(worker.record.pos, corner)
			+ (is_idle(worker) and 0 or BUSY_PENALTY)
			+ (worker.record.enlisted and ENLISTED_PENALTY or 0)
		local is_free = not members[worker] and not worker:duty_task() and count_load(worker) < FULL_LOAD
		if cost < least and is_free and find_task(worker, holding) then
			best, least = worker, cost
		end
	end
	return best
end

---Adds a worker to a holding's crew, if it has chores for one more. It may pause.
---@param holding Holding
function crews.staff(holding)
	if holding.chores == 0 then
		return
	end
	local fort, size = holding.fort, 0
	local everyone = crews.list(fort)
	for _, worker in ipairs(everyone) do
		size = size + (members[worker].holding == holding and 1 or 0)
	end
	local worker = size < math.min(CREW_LIMIT, holding.chores / CHORES_PER_WORKER) and choose_worker(holding)
	if not worker then
		return
	end
	local may_take_busy = size == 0
		and labour.time() - holding.waiting_since >= PATIENCE
		and #everyone < #fort.workers / 2
	if may_take_busy or is_idle(worker) then
		members[worker] = { holding = holding, active = labour.time() }
		labour.reconsider(fort)
	end
end
