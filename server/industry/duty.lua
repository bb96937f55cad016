---Sends workers to the workshops. A worker fetches the inputs of one batch, and they stay in its load until the moment
---at which it crafts them or puts them in a furnace. So a batch that is broken off loses nothing.
local duty = {}
industry.duty = duty

local S = fortress.S
local budget, fuel, recipes = fortress.budget, industry.fuel, industry.recipes
local furnace, schedule, workshops = industry.furnace, industry.schedule, industry.workshops

-- It comes after fighting, sleep and refuse.
local RANK = 6
-- These are in labour seconds.
local CRAFT_SECONDS, HANDLING_SECONDS = 1, 1
local MOST_CRAFTS, MOST_COOKED = 8, 24
-- A worker who has fetched something is expected back within this many server seconds.
local RESUME_SECONDS = 2

---@class Batch
---@field workshop Workshop
---@field step Step? Without one, a furnace is to be emptied.
---@field times integer
---@field items table<string, integer> All that the worker must carry.
---@field fuel string?
---@field resume_by number

---@class BatchTask: DutyTask
---@field batch Batch

---@type table<Worker, Batch>
local batches = setmetatable({}, { __mode = "k" })
---@type table<Worker, table<string, integer>> What each has made, and may still be carrying.
local products = setmetatable({}, { __mode = "k" })

---The batch that a worker is on.
---@param worker Worker
---@return Batch?
function duty.batch_of(worker)
	local batch = batches[worker]
	if not batch then
		return nil
	end
	local task = worker:duty_task()
	local is_between_tasks = not worker:has_task() and budget.now() < batch.resume_by
	return ((task and task.batch == batch) or is_between_tasks) and batch or nil
end

---@param batch Batch
---@return string
function duty.describe(batch)
	if not batch.step then
		return S("Emptying the furnace")
	end
	local craft = batch.step.craft
	local count, title = batch.times * craft.count, fortress.nodes.label(craft.output)
	return craft.is_cooked and S("Cooking @1 @2", count, title) or S("Making @1 @2", count, title)
end

---Whether a step may be done at a workshop.
---@param fort Fortress
---@param step Step
---@param workshop Workshop
---@return boolean
function duty.suits(fort, step, workshop)
	local place = step.is_last and step.demand.order and step.demand.order.workshop
	local chosen = place and workshops.at(fort, place)
	local kind = industry.camp.kind_for(step)
	return workshop.kind == kind and (not chosen or chosen == workshop or chosen.kind ~= kind)
end

---@param worker Worker
---@param items table<string, integer>
---@return boolean
local function carries(worker, items)
	for item, count in pairs(items) do
		if (worker.record.items[item] or 0) < count then
			return false
		end
	end
	return true
end

---How many more times each step of the schedule can be done now, by `schedule.key`.
---@param fort Fortress
---@return table<string, integer>
local function count_ready(fort)
	local current, ready = schedule.of(fort), {}
	for _, step in ipairs(current.chain.steps) do
		local key = schedule.key(step)
		ready[key] = (ready[key] or -(current.done[key] or 0)) + step.ready
	end
	return ready
end

---@param step Step
---@return integer? number That of the standing order whose item it makes.
local function order_number(step)
	return step.is_last and step.demand.order and step.demand.order.number or nil
end

---@param worker Worker
---@param batch Batch
---@param step Step
local function craft_batch(worker, batch, step)
	local fort, craft, pos = worker.fort, step.craft, batch.workshop.pos
	if worker:sense(pos.x, pos.y, pos.z).name ~= workshops.BENCH then
		workshops.remove(fort, batch.workshop)
		return
	end
	local made = 0
	for _ = 1, batch.times do
		if not carries(worker, craft.inputs) then
			break
		end
		local count = industry.bench.craft(worker, craft, pos, step.demand.by)
		if count == 0 then
			schedule.refuse(fort, craft)
			break
		end
		made = made + count
	end
	schedule.count_done(fort, step, batch.times)
	industry.standing_orders.count_made(fort, order_number(step), { [craft.output] = made })
	products[worker] = { [craft.output] = made }
end

---@param worker Worker
---@param batch Batch
---@param step Step
local function load_batch(worker, batch, step)
	local craft, fuel_item = step.craft, assert(batch.fuel)
	local raw = ItemStack({ name = craft.slots[1], count = batch.times })
	local fuel_count = batch.items[fuel_item] - (fuel_item == craft.slots[1] and batch.times or 0)
	if recipes.ask_engine(craft.slots, true).item:get_name() ~= craft.output then
		schedule.refuse(worker.fort, craft)
	elseif furnace.load(worker, batch.workshop, raw, ItemStack({ name = fuel_item, count = fuel_count })) then
		schedule.count_done(worker.fort, step, batch.times)
		batch.workshop.order = order_number(step)
		workshops.save(worker.fort)
	end
end

---@param worker Worker
---@param workshop Workshop
local function empty_furnace(worker, workshop)
	local cooked = furnace.unload(worker, workshop)
	industry.standing_orders.count_made(worker.fort, workshop.order, cooked)
	workshop.order = nil
	workshops.save(worker.fort)
	products[worker] = cooked
end

---Whether a batch is still wanted, and may still be done with its planner's rights.
---@param fort Fortress
---@param batch Batch
---@return boolean
local function is_wanted(fort, batch)
	local step = batch.step
	if workshops.at(fort, batch.workshop.pos) ~= batch.workshop then
		return false
	end
	return not step
		or ((count_ready(fort)[schedule.key(step)] or 0) > 0 and not fortress.rights.problem(fort, step.demand.by))
end

---@param worker Worker
---@param task BatchTask
local function finish(worker, task)
	local batch, step = task.batch, task.batch.step
	batches[worker] = nil
	if not is_wanted(worker.fort, batch) or not carries(worker, batch.items) then
		return
	elseif not step then
		empty_furnace(worker, batch.workshop)
	elseif step.craft.is_cooked then
		load_batch(worker, batch, step)
	else
		batch.times = math.min(batch.times, count_ready(worker.fort)[schedule.key(step)])
		craft_batch(worker, batch, step)
	end
	schedule.invalidate(worker.fort)
end

---@param task BatchTask
local function finish_fetch(_, task)
	task.batch.resume_by = budget.now() + RESUME_SECONDS
end

---@param worker Worker
---@param batch Batch
---@return BatchTask
local function next_task(worker, batch)
	batches[worker], batch.resume_by = batch, 0
	local step = batch.step
	local task = { batch = batch, activity = duty.describe(batch) }
	if not carries(worker, batch.items) then
		task.fetch, task.finish = batch.items, finish_fetch
		return task
	end
	task.pos, task.finish, task.reserve = batch.workshop.pos, finish, true
	task.by = step and step.demand.by or batch.workshop.by
	task.duration = step and not step.craft.is_cooked and batch.times * CRAFT_SECONDS or HANDLING_SECONDS
	return task
end

---@param step Step
---@param times integer
---@param count_of fun(item: string): integer
---@return integer times As many as one fuel is at hand for.
---@return string? fuel
local function choose_fuel(step, times, count_of)
	local craft = step.craft
	local raw = craft.slots[1]
	times = math.min(
		times,
		ItemStack(raw):get_stack_max(),
		math.floor(ItemStack(craft.output):get_stack_max() / craft.count)
	)
	for _, item in ipairs(fuel.items) do
		local count = math.min(
			step.fuels[item] or 0,
			count_of(item) - (item == raw and times or 0),
			ItemStack(item):get_stack_max()
		)
		local covered = math.min(times, math.floor(count * fuel.seconds[item] / craft.seconds))
		if covered > 0 then
			return covered, item
		end
	end
	return 0, nil
end

---@param step Step
---@param workshop Workshop
---@param limit integer
---@param count_of fun(item: string): integer
---@return Batch?
local function make_batch(step, workshop, limit, count_of)
	local craft = step.craft
	local times =
		recipes.count_possible(craft, math.min(limit, craft.is_cooked and MOST_COOKED or MOST_CRAFTS), count_of)
	local batch = { workshop = workshop, step = step, times = times, items = {}, resume_by = 0 }
	if craft.is_cooked then
		batch.times, batch.fuel = choose_fuel(step, times, count_of)
	end
	if batch.times <= 0 then
		return nil
	end
	for item in pairs(craft.inputs) do
		batch.items[item] = recipes.count_input(craft, item, batch.times)
	end
	if batch.fuel then
		local count = math.ceil(batch.times * craft.seconds / fuel.seconds[batch.fuel])
		batch.items[batch.fuel] = (batch.items[batch.fuel] or 0) + count
	end
	return batch
end

---@param workshop Workshop
---@return boolean
local function needs_emptying(workshop)
	local state = furnace.state(workshop)
	return state ~= nil and not state.problem and not state.is_empty and not furnace.is_cooking(state)
end

---@param workshop Workshop
---@return boolean
local function is_idle(workshop)
	local state = furnace.state(workshop)
	return workshop.kind == "bench" or (state ~= nil and not state.problem and state.is_empty)
end

---@param worker Worker
---@param ready table<string, integer> What others are on is taken off it.
---@return Workshop[] free Those that the worker can get to and nobody is on, the nearest first.
local function list_free_workshops(worker, ready)
	local is_taken, free, costs = {}, {}, {}
	for _, other in ipairs(labour.live_workers(worker.fort)) do
		local batch = other ~= worker and duty.batch_of(other)
		if batch then
			is_taken[batch.workshop] = true
		end
		if batch and batch.step then
			local key = schedule.key(batch.step)
			ready[key] = (ready[key] or 0) - batch.times
		end
	end
	for _, workshop in ipairs(workshops.of(worker.fort)) do
		if not is_taken[workshop] and (is_idle(workshop) or needs_emptying(workshop)) then
			local stand, cost = worker:find_stand(workshop.pos, { outside = true })
			free[#free + 1], costs[workshop] = stand and workshop, cost
		end
	end
	table.sort(free, function(a, b)
		return costs[a] < costs[b]
	end)
	return free
end

---@param worker Worker
---@return Batch?
local function find_batch(worker)
	local fort = worker.fort
	local ready = count_ready(fort)
	local free = list_free_workshops(worker, ready)
	for _, workshop in ipairs(free) do
		if needs_emptying(workshop) then
			return { workshop = workshop, times = 0, items = {}, resume_by = 0 }
		end
	end
	local function count_in_reach(item)
		local count = worker.record.items[item] or 0
		for _, chest in ipairs(fort.chests) do
			count = count + (chest.counts[item] or 0)
		end
		return count
	end
	local function count_held(item)
		return schedule.of(fort).held[item] or 0
	end
	-- Trying to fetch what only other workers carry has them bring it back.
	for _, count_of in ipairs({ count_in_reach, count_held }) do
		for _, step in ipairs(free[1] and schedule.of(fort).chain.steps or {}) do
			local limit = math.min(step.ready, ready[schedule.key(step)])
			for _, workshop in ipairs(limit > 0 and free or {}) do
				local batch = duty.suits(fort, step, workshop) and make_batch(step, workshop, limit, count_of)
				if batch then
					return batch
				end
			end
		end
	end
end

---@param fort Fortress
---@return boolean
local function has_work(fort)
	for _, workshop in ipairs(workshops.of(fort)) do
		if needs_emptying(workshop) then
			return true
		end
	end
	return schedule.of(fort).chain.steps[1] ~= nil
end

---Whether a worker carries something that it has made, and that a batch does not take.
---@param worker Worker
---@param batch Batch?
---@return boolean
local function has_delivery(worker, batch)
	for item in pairs(products[worker] and worker.record.items or {}) do
		if products[worker][item:match("%S*")] and not (batch and batch.items[item]) then
			return true
		end
	end
	return false
end

labour.register_duty(RANK, function(worker)
	local is_allowed = labour.is_allowed(worker.record, industry.CATEGORY)
	local batch = duty.batch_of(worker)
	if is_allowed and batch and is_wanted(worker.fort, batch) then
		return next_task(worker, batch)
	end
	batches[worker] = nil
	batch = is_allowed and has_work(worker.fort) and find_batch(worker) or nil
	local is_delivering = has_delivery(worker, batch)
	products[worker] = nil
	if is_delivering then
		return { unload = true }
	end
	return batch and next_task(worker, batch)
end, "craft")

-- A furnace finishes without any worker noticing.
schedule.register_on_round(function(fort)
	for _, workshop in ipairs(workshops.of(fort)) do
		local state = furnace.state(workshop)
		if state and not state.is_announced and not furnace.is_cooking(state) then
			state.is_announced = true
			labour.reconsider(fort)
		end
	end
end)
