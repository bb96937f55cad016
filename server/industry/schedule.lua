---What a fortress is to make, worked out anew whenever its stock or its wants have changed. Tools come first, then
---what plans lack, what mods want, and standing orders.
local schedule = {}
industry.schedule = schedule

local S = fortress.S
local budget = fortress.budget
local Chain, furnace, land, workshops = industry.Chain, industry.furnace, industry.land, industry.workshops

-- It is looked at this often, in server seconds.
local INTERVAL = 0.25
-- After a schedule that took several steps, there is a rest of this many times as long.
local REST_FACTOR = 3
-- A shortage is worked out again this often even if nothing has changed, since more of the land may be known.
local SHORTAGE_SECONDS = 10

---@class Demand
---@field item string
---@field count integer
---@field by string
---@field order StandingOrder?
---@field nodes string[]? What it is to dig, if it is a tool.
---@field lacking integer? How many of it are not held.
---@field coming integer? How many of those nothing is missing for.
---@field missing table<string, integer>? The raw materials that the rest lack.

---@class Schedule
---@field held table<string, integer>
---@field chain Chain
---@field demands Demand[]
---@field done table<string, integer> By `schedule.key`, how many times a step has been done since `held` was counted.

---@alias Want {items: table<string, integer>, by: string}

---@class Industry
---@field schedule Schedule
---@field next_done table<string, integer> The `done` of the schedule that is being worked out.
---@field signature string?
---@field due number
---@field expires number
---@field spare {signature: string, known: table, stock: table<string, integer>}? What was last left for a new plan.
---@field refused table<string, boolean>
---@field wants table<string, Want>

---@type table<Fortress, Industry>
local industries = setmetatable({}, { __mode = "k" })
---@type fun(fort: Fortress, schedule: Schedule)[]
local listeners = {}

---@param fort Fortress
---@return Industry
function schedule.industry_of(fort)
	if not industries[fort] then
		local empty = { held = {}, chain = Chain.new({}, {}, {}), demands = {}, done = {} }
		industries[fort] = { schedule = empty, next_done = {}, due = 0, expires = 0, refused = {}, wants = {} }
	end
	return industries[fort]
end

---@param fort Fortress
---@return Schedule
function schedule.of(fort)
	return schedule.industry_of(fort).schedule
end

---@param listener fun(fort: Fortress, schedule: Schedule) It is called in a coroutine, a few times a second.
function schedule.register_on_round(listener)
	table.insert(listeners, listener)
end

---What a step is known by from one schedule to the next.
---@param step Step
---@return string
function schedule.key(step)
	if not step.key then
		local demand = step.demand
		step.key = ("%s %s %s %d"):format(
			step.craft.key,
			demand.item,
			demand.by,
			demand.order and demand.order.number or 0
		)
	end
	return step.key
end

---@param fort Fortress
---@param step Step
---@param times integer
function schedule.count_done(fort, step, times)
	local state, key = schedule.industry_of(fort), schedule.key(step)
	for done in pairs({ [state.schedule.done] = true, [state.next_done] = true }) do
		done[key] = (done[key] or 0) + times
	end
end

---Has the schedule worked out again, even if the stock looks the same.
---@param fort Fortress
function schedule.invalidate(fort)
	local state = schedule.industry_of(fort)
	state.signature, state.spare = nil, nil
end

---Gives up a craft that the game would not let be done, until a member next joins.
---@param fort Fortress
---@param craft Craft
function schedule.refuse(fort, craft)
	schedule.industry_of(fort).refused[craft.key] = true
	fortress.pages.raise(fort, {
		topic = "craft",
		key = craft.output,
		level = "note",
		from = officers.holder(fort, "manager"),
		text = S("The game did not let us make @1 by its recipe.", fortress.nodes.label(craft.output)),
	})
end

core.register_on_joinplayer(function(player)
	local fort = fortress.of(player:get_player_name())
	if fort then
		schedule.industry_of(fort).refused = {}
		schedule.invalidate(fort)
		fortress.pages.clear(fort, "craft")
	end
end)

---Has workers keep some items in stock for a mod, with a player's rights. It is not saved.
---@param fort Fortress
---@param key string
---@param want Want? Nil ends what was wanted under the key.
function industry.want(fort, key, want)
	local expect = fortress.expect
	local checked = want and { items = expect.map(want.items, expect.count), by = expect.text(want.by) }
	schedule.industry_of(fort).wants[key] = checked
end

---@param counts table<string, any>
---@return string[]
function industry.sorted_keys(counts)
	local keys = {}
	for key in pairs(counts) do
		table.insert(keys, key)
	end
	table.sort(keys)
	return keys
end

---What chests hold, and workers carry who can get home. A tool counts under its name, however worn.
---@param fort Fortress
---@return table<string, integer>
function schedule.count_held(fort)
	local totals, held = fortress.stock.totals(fort), {}
	for _, worker in ipairs(labour.live_workers(fort)) do
		if next(worker.record.items) and worker:is_cut_off() then
			for item, count in pairs(worker.record.items) do
				totals[item] = totals[item] - count
			end
		end
	end
	for item, count in pairs(totals) do
		local name = item:match("%S*")
		if count > 0 and (name == item or core.registered_tools[name]) then
			held[name] = (held[name] or 0) + count
		end
	end
	return held
end

---Everything that a schedule is worked out from, all as it was at one moment.
---@class Snapshot
---@field held table<string, integer>
---@field cooking table<string, integer>
---@field cooking_for table<integer, integer> By the number of a standing order.
---@field tools ToolNeed[]
---@field needs Need[]
---@field standing Demand[]

---@param fort Fortress
---@param snapshot Snapshot
local function add_furnaces(fort, snapshot)
	for _, workshop in ipairs(workshops.of(fort)) do
		local state = furnace.state(workshop)
		local order = industry.standing_orders.find(fort, workshop.order)
		for item, count in pairs(state and not state.problem and state.coming or {}) do
			snapshot.cooking[item] = (snapshot.cooking[item] or 0) + count
			if order and order.item == item then
				snapshot.cooking_for[order.number] = (snapshot.cooking_for[order.number] or 0) + count
			end
		end
	end
end

---@param fort Fortress
---@return Snapshot
function schedule.take_snapshot(fort)
	local snapshot = { held = schedule.count_held(fort), cooking = {}, cooking_for = {}, standing = {} }
	snapshot.tools, snapshot.needs = labour.list_tool_needs(fort), labour.list_needs(fort)
	add_furnaces(fort, snapshot)
	local wants = schedule.industry_of(fort).wants
	for _, key in ipairs(industry.sorted_keys(wants)) do
		for _, item in ipairs(industry.sorted_keys(wants[key].items)) do
			table.insert(snapshot.standing, { item = item, count = wants[key].items[item], by = wants[key].by })
		end
	end
	for _, order in ipairs(industry.standing_orders.of(fort)) do
		table.insert(snapshot.standing, { item = order.item, count = order.count, by = order.by, order = order })
	end
	for i = #snapshot.standing, 1, -1 do
		if not fortress.rights.may_work(fort, snapshot.standing[i].by) then
			table.remove(snapshot.standing, i)
		end
	end
	return snapshot
end

---@param snapshot Snapshot
---@return string
local function signature_of(snapshot)
	local words = {}
	for _, counts in ipairs({ snapshot.held, snapshot.cooking }) do
		for item, count in pairs(counts) do
			table.insert(words, item .. " " .. count)
		end
		table.insert(words, "")
	end
	for _, need in ipairs(snapshot.tools) do
		table.insert(words, ("%s %d %s"):format(need.node, need.count, need.by))
	end
	for _, list in ipairs({ snapshot.needs, snapshot.standing }) do
		for _, entry in ipairs(list) do
			table.insert(words, ("%s %d %s"):format(entry.item, entry.count, entry.by))
		end
		table.insert(words, "")
	end
	for _, demand in ipairs(snapshot.standing) do
		table.insert(words, tostring(demand.order and demand.order.number))
	end
	return table.concat(words, ",")
end

---@param chain Chain
---@param demand Demand It has its `lacking`.
---@param count integer How many of those are not in a furnace already.
local function make(chain, demand, count)
	demand.coming, demand.missing = chain:make(demand.item, count, demand)
	demand.coming = demand.coming + demand.lacking - count
end

---@param chain Chain
---@param need ToolNeed
---@param demands Demand[] The tools that are being made so far.
local function add_tool(chain, need, demands)
	local count = need.count
	for item, held in pairs(chain.stock) do
		if core.registered_tools[item] and labour.dig_time(need.node, item) then
			count = count - held
		end
	end
	for _, demand in ipairs(demands) do
		if labour.dig_time(need.node, demand.item) then
			count = count - demand.count
			table.insert(demand.nodes, need.node)
		end
	end
	while count > 0 do
		local tool, possible = chain:choose_tool(need.node, count)
		if not tool then
			return
		end
		-- The best tool is made for as long as its makings last.
		local number = possible > 0 and possible or count
		local demand = { item = tool, count = number, lacking = number, by = need.by, nodes = { need.node } }
		count = count - number
		make(chain, demand, demand.count)
		table.insert(demands, demand)
	end
end

---Sets aside what is held for all of some demands, and only then makes the rest, so that none is made from another's.
---@param chain Chain
---@param demands Demand[]
---@param snapshot Snapshot
local function meet(chain, demands, snapshot)
	local to_make = {}
	for i, demand in ipairs(demands) do
		if demand.order and demand.order.mode == "make" then
			demand.lacking = demand.count
			to_make[i] = math.max(0, demand.count - (snapshot.cooking_for[demand.order.number] or 0))
		else
			demand.lacking = math.max(0, demand.count - (chain.at_hand[demand.item] or 0))
			to_make[i] = math.min(demand.lacking, chain:take(demand.item, demand.count))
		end
	end
	for i, demand in ipairs(demands) do
		make(chain, demand, to_make[i])
	end
end

---@param needs Need[]
---@return Demand[] demands One for each item and player.
local function merge(needs)
	local demands, by_key = {}, {}
	for _, need in ipairs(needs) do
		local key = need.item .. " " .. need.by
		if not by_key[key] then
			by_key[key] = { item = need.item, count = 0, by = need.by }
			table.insert(demands, by_key[key])
		end
		by_key[key].count = by_key[key].count + need.count
	end
	return demands
end

---Works out the tools and what plans lack. It may pause.
---@param fort Fortress
---@param snapshot Snapshot
---@return Chain chain
---@return Demand[] demands
local function plan_needs(fort, snapshot)
	local chain = Chain.new(snapshot.held, land.last_survey(fort), schedule.industry_of(fort).refused)
	for item, count in pairs(snapshot.cooking) do
		chain:expect(item, count)
	end
	local demands = {}
	for _, need in ipairs(snapshot.tools) do
		add_tool(chain, need, demands)
	end
	local workshop_needs, other_needs = {}, {}
	for _, need in ipairs(snapshot.needs) do
		table.insert(need.item == industry.recipes.furnace and workshop_needs or other_needs, need)
	end
	-- A furnace comes before the plans that wait for it.
	for _, needs in ipairs({ workshop_needs, other_needs }) do
		local merged = merge(needs)
		meet(chain, merged, snapshot)
		table.insert_all(demands, merged)
	end
	return chain, demands
end

---A chain that starts from what would be left for a new plan. It may pause.
---@param fort Fortress
---@return Chain
function schedule.spare_chain(fort)
	local state, snapshot, known = schedule.industry_of(fort), schedule.take_snapshot(fort), land.last_survey(fort)
	local signature, spare = signature_of(snapshot), state.spare
	if not spare or spare.signature ~= signature or (spare.known ~= known and next(known)) then
		spare = { signature = signature, known = known, stock = plan_needs(fort, snapshot).stock }
		state.spare = spare
	end
	return Chain.new(spare.stock, known, state.refused)
end

---@param fort Fortress
---@param state Industry
local function update(fort, state)
	local snapshot = schedule.take_snapshot(fort)
	local signature, started = signature_of(snapshot), budget.now()
	if signature == state.signature and started < state.expires then
		return
	end
	state.next_done = {}
	local chain, demands = plan_needs(fort, snapshot)
	meet(chain, snapshot.standing, snapshot)
	table.insert_all(demands, snapshot.standing)
	state.due = budget.now() + (budget.now() - started) * REST_FACTOR
	state.signature, state.expires = signature, next(chain.missing) and started + SHORTAGE_SECONDS or math.huge
	if next(chain.missing) and land.refresh(fort) then
		-- Which raw materials are named depends on what is known.
		state.signature = nil
		return update(fort, state)
	end
	state.schedule = { held = snapshot.held, chain = chain, demands = demands, done = state.next_done }
	if chain.steps[1] then
		labour.reconsider(fort)
	end
end

labour.register_periodic(INTERVAL, function(fort)
	local state = schedule.industry_of(fort)
	for _, workshop in ipairs({ unpack(workshops.of(fort)) }) do
		if workshop.kind == "furnace" then
			budget.call(furnace.watch, fort, workshop)
		end
	end
	furnace.report_problems(fort)
	if budget.now() >= state.due then
		update(fort, state)
	end
	for _, listener in ipairs(listeners) do
		listener(fort, state.schedule)
	end
end, 1, true)
