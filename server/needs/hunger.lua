---Workers get hungry, fetch food and eat it. One who goes without is slowed.

local S = fortress.S
local roster = fortress.roster

-- A worker eats once it lacks this many days of food.
local MEALTIME = 1
local MEAL_SECONDS = 4
-- Eating comes after fighting, and before sleep.
local DUTY_RANK = 1.5

---@class HungerStage
---@field days number It begins when a worker lacks this many days of food.
---@field title string
---@field pace number

---@type HungerStage[] Hunger grows no further than the last.
local STAGES = {
	{ days = -math.huge, title = S("Fed"), pace = 1 },
	{ days = MEALTIME, title = S("Wants a meal"), pace = 1 },
	{ days = 1.5, title = S("Hungry"), pace = 0.85 },
	{ days = 2.5, title = S("Famished"), pace = 0.7 },
}

---@class MealTask: DutyTask
---@field food Food
---@field count integer

---@type table<Fortress, Larder> Duties are asked often, so they go by the last round's count.
local larders = {}

---@param fort Fortress
---@param record WorkerRecord
---@return number
local function hunger_of(fort, record)
	return needs.state_of(fort).hunger[roster.id(record)] or 0
end

---@param fort Fortress
---@param record WorkerRecord
---@return HungerStage
function needs.stage_of(fort, record)
	local days = hunger_of(fort, record)
	local stage = #STAGES
	while days < STAGES[stage].days do
		stage = stage - 1
	end
	return STAGES[stage]
end

---@param worker Worker
local function update_pace(worker)
	worker:set_drag("hunger", needs.stage_of(worker.fort, worker.record).pace)
end

---Makes a fortress's workers hungrier, and has those who are due look for a meal.
---@param fort Fortress
---@param larder Larder
---@param seconds number
function needs.grow_hunger(fort, larder, seconds)
	-- The table is made anew, so that the dead drop out of it.
	local hunger = {}
	local has_new_food = not larders[fort] or larders[fort].points ~= larder.points
	local has_news = false
	for _, record in ipairs(fort.workers) do
		local before = hunger_of(fort, record)
		local days = math.min(before + seconds / needs.DAY, STAGES[#STAGES].days)
		hunger[roster.id(record)] = days
		has_news = has_news or (days >= MEALTIME and (before < MEALTIME or has_new_food))
	end
	needs.state_of(fort).hunger = hunger
	larders[fort] = larder
	for _, worker in ipairs(labour.live_workers(fort)) do
		update_pace(worker)
	end
	if has_news then
		labour.reconsider(fort)
	end
end

---@param worker Worker
---@param task MealTask
local function eat(worker, task)
	local food, fort, record = task.food, worker.fort, worker.record
	for _ = 1, math.min(task.count, record.items[food.item] or 0) do
		if food.container and not worker:give(food.container) then
			break
		end
		worker:take(food.item, 1)
		needs.state_of(fort).hunger[roster.id(record)] = hunger_of(fort, record) - food.points / needs.APPETITE
	end
	needs.save(fort)
	update_pace(worker)
end

---How many of a food come nearest to filling a worker.
---@param worker Worker
---@param food Food
---@return integer
local function portion_of(worker, food)
	return math.max(1, math.floor(hunger_of(worker.fort, worker.record) * needs.APPETITE / food.points + 0.5))
end

---@return boolean
local function anywhere()
	return true
end

---@param worker Worker
---@param larder Larder
---@return MealTask?
local function eat_carried(worker, larder)
	for _, stock in ipairs(larder.stocks) do
		local food = stock.food
		local carried = worker.record.items[food.item]
		-- A plan may have come to need it since the larder was counted.
		local spare = carried and labour.count_spare(worker.fort, food.item) or 0
		if spare > 0 then
			local stand = worker:find_free_cell(worker.record.pos, anywhere)
			return {
				pos = stand or worker.record.pos,
				stand = stand,
				activity = S("Eating @1", fortress.nodes.label(food.item)),
				duration = MEAL_SECONDS,
				finish = eat,
				food = food,
				count = math.min(spare, portion_of(worker, food)),
			}
		end
	end
end

---@param worker Worker
---@param larder Larder
---@return DutyTask?
local function fetch_food(worker, larder)
	for _, stock in ipairs(larder.stocks) do
		local food = stock.food
		for _, chest in ipairs(worker.fort.chests) do
			if chest.counts[food.item] and not worker.record.items[food.item] and worker:find_stand(chest.pos) then
				local count = math.min(stock.count, chest.counts[food.item], portion_of(worker, food))
				return { fetch = { [food.item] = count }, activity = S("Fetching a meal") }
			end
		end
	end
end

labour.register_duty(DUTY_RANK, function(worker)
	local larder = larders[worker.fort]
	if larder and hunger_of(worker.fort, worker.record) >= MEALTIME then
		return eat_carried(worker, larder) or fetch_food(worker, larder)
	end
end, "eat")
