---The director proposes the felling, quarrying, mining or harvest that would supply what is lacking, from known cells.

local S = fortress.S
local budget, grid = fortress.budget, fortress.grid
local land, schedule = industry.land, industry.schedule

-- These are in server seconds. A shortage must have lasted this long, and is then looked at this often.
local INTERVAL = 3
local PROPOSAL_LIMIT, ORDER_LIMIT = 4, 8
-- A tree or a vein is expected to give this many items.
local YIELD = 4
-- Cells of ore that are nearer to each other than this are taken to be of one vein.
local VEIN_SPACING = 4
local QUARRY_SIDE_LIMIT = 12

local TITLES = { chop = S("Fell trees"), vein = S("Follow a vein"), dig = S("Quarry"), harvest = S("Harvest") }
local ADVICE = {
	chop = S("Scout for trees, or plant some with Wood."),
	dig = S("Scout for it, or dig down."),
	harvest = S("Mark a Field, and workers will sow it if we have its seeds."),
}
local GATHERING_TOOLS = { chop = true, vein = true, dig = true, detail = true, harvest = true }

---@type table<Fortress, {due: number, was_missing: table<string, integer>}>
local states = setmetatable({}, { __mode = "k" })

---Whether a cell is likely to give what is wanted, and can be dug without harm to what is built or planned.
---@param fort Fortress
---@param name string The node that is wanted.
---@return boolean?
local function may_quarry(fort, name, x, y, z)
	local node, above = fort.knowledge:node(x, y, z), fort.knowledge:node(x, y + 1, z)
	local is_ground = node.unknown or node.name == name
	local is_bare = above.unknown or above.natural or (above.replaceable and not above.liquid)
	local pos = vector.new(x, y, z)
	local is_spoken_for = labour.is_planned(fort, pos) or labour.is_barrier(fort, pos)
	return is_ground and is_bare and not is_spoken_for and grid.contains(fort.claim, x, y - 1, z)
end

---A square that starts at a deposit: into the rock if it shows in a wall, or one level deep if it is the floor.
---@param fort Fortress
---@param deposit Deposit
---@param count integer
---@return OrderRequest?
local function quarry_at(fort, deposit, count)
	local pos, stand = deposit.pos, deposit.stand
	local is_floor = pos.y < stand.y
	if pos.y > stand.y then
		return nil
	end
	local away = vector.subtract(pos, is_floor and fort.home or stand)
	local span = math.min(QUARRY_SIDE_LIMIT, math.ceil(math.sqrt(is_floor and count or count / 2))) - 1
	local far = vector.offset(pos, away.x < 0 and -span or span, 0, away.z < 0 and -span or span)
	local min, max = vector.sort(pos, far)
	for _, zone in ipairs(labour.zones.list_rooms(fort)) do
		local rect = { x0 = min.x - 1, x1 = max.x + 1, z0 = min.z - 1, z1 = max.z + 1 }
		if math.abs(zone.y - pos.y) <= 2 and grid.rects_overlap(zone.rect, rect) then
			return nil
		end
	end
	for z = min.z, max.z do
		for x = min.x, max.x do
			if not may_quarry(fort, deposit.node, x, pos.y, z) then
				return nil
			elseif not is_floor and not may_quarry(fort, deposit.node, x, pos.y + 1, z) then
				return nil
			end
		end
		budget.pause()
	end
	return { tool = is_floor and "detail" or "dig", a = min, b = max }
end

---The nearest quarry that would give enough, or else a smaller one.
---@param fort Fortress
---@param deposits Deposit[]
---@param count integer
---@return OrderRequest?
local function find_quarry(fort, deposits, count)
	count = math.min(count, 2 * QUARRY_SIDE_LIMIT ^ 2)
	while count > 0 do
		for _, deposit in ipairs(deposits) do
			local order = deposit.method == "dig" and quarry_at(fort, deposit, count)
			if order then
				return order
			end
		end
		count = math.floor(count / 4)
	end
end

---@param orders OrderRequest[]
---@param deposit Deposit
---@return boolean
local function is_covered(orders, deposit)
	local pos = deposit.pos
	for _, order in ipairs(orders) do
		local is_same_column = order.a.x == pos.x and order.a.z == pos.z
		if is_same_column or (deposit.method == "vein" and vector.distance(order.a, pos) < VEIN_SPACING) then
			return true
		end
	end
	return false
end

---@param fort Fortress
---@return boolean
local function is_gathering(fort)
	for _, entry in ipairs(labour.plans(fort)) do
		if GATHERING_TOOLS[entry.kind] and (entry.state == "Queued" or entry.state == "In progress") then
			return true
		end
	end
	return false
end

---@param fort Fortress
---@param deposits Deposit[]
---@param count integer
---@return OrderRequest[] orders There are none if workers are getting on with the deposits already.
---@return Method? method
local function choose_orders(fort, deposits, count)
	local present, is_any_planned = {}, false
	for _, deposit in ipairs(deposits) do
		local pos = deposit.pos
		if labour.is_planned(fort, pos) then
			is_any_planned = true
		elseif fort.knowledge:node(pos.x, pos.y, pos.z).name == deposit.node then
			table.insert(present, deposit)
		end
	end
	if is_any_planned and is_gathering(fort) then
		return {}
	end
	local orders, method = {}, present[1] and present[1].method
	local wanted = math.min(ORDER_LIMIT, method == "harvest" and count or math.ceil(count / YIELD))
	for _, deposit in ipairs(present) do
		if deposit.method == "dig" and method == "dig" then
			return { find_quarry(fort, present, count) }, method
		elseif deposit.method == method and #orders < wanted and not is_covered(orders, deposit) then
			table.insert(orders, { tool = method, a = deposit.pos, b = deposit.pos, way_in = method == "vein" })
		end
	end
	return orders, method
end

---@param fort Fortress
---@param item string
---@param count integer
---@return string? topic That of the proposal, if there is one.
local function propose(fort, item, count)
	local orders, method = choose_orders(fort, land.last_survey(fort)[item] or {}, count)
	if not orders[1] then
		return nil
	end
	local topic, need = "supply " .. item, core.pos_to_string(orders[1].a)
	if not labour.is_proposed(fort, topic, need) then
		budget.call(labour.propose, fort, {
			topic = topic,
			need = need,
			author = S("Director"),
			title = TITLES[method],
			reason = S("@1: We lack @2 @3.", officers.holder(fort, "manager"), count, fortress.nodes.label(item)),
			orders = orders,
		})
	end
	return topic
end

---Where to look for a raw material of which no deposit is known.
---@param fort Fortress
---@param item string
---@return string? advice It is nil for what does not come from the land.
local function advise(fort, item)
	local level, method
	for _, name in ipairs(industry.sorted_keys(industry.sources.nodes)) do
		local source = industry.sources.nodes[name]
		if table.indexof(source.items, item) > 0 then
			local first = fortress.ores.first_level(name, fort.home.y)
			level = first and math.max(level or first, first) or level
			method = method or source.method
		end
	end
	if level == fort.home.y then
		return S("It lies in the rock under us, so a tunnel may meet some.")
	elseif level then
		return S("It begins at level @1, so dig down and tunnel there.", level)
	end
	return ADVICE[method]
end

---Tells where to look for what is lacking and cannot be proposed.
---@param fort Fortress
---@param unknown string[]
---@param missing table<string, integer>
local function keep_advice(fort, unknown, missing)
	local notices = {}
	for i = 1, math.min(#unknown, PROPOSAL_LIMIT) do
		local item = unknown[i]
		local advice = advise(fort, item)
		if advice then
			local text = S("We know of no @1, and need @2. @3", fortress.nodes.label(item), missing[item], advice)
			local from = officers.holder(fort, "manager")
			notices[item] = { topic = "supply", key = item, level = "note", from = from, text = text }
		end
	end
	fortress.pages.keep(fort, "supply", notices)
end

schedule.register_on_round(function(fort, current)
	states[fort] = states[fort] or { due = 0, was_missing = {} }
	local state, missing = states[fort], current.chain.missing
	if budget.now() < state.due then
		return
	end
	local topics, count, unknown = {}, 0, {}
	for _, item in ipairs(industry.sorted_keys(missing)) do
		-- A shortage that is shrinking is being seen to.
		local is_lasting = state.was_missing[item] and missing[item] >= state.was_missing[item]
		local topic = is_lasting and count < PROPOSAL_LIMIT and propose(fort, item, missing[item])
		if topic then
			topics[topic], count = true, count + 1
		elseif state.was_missing[item] and not land.last_survey(fort)[item] then
			table.insert(unknown, item)
		end
	end
	keep_advice(fort, unknown, missing)
	for _, topic in ipairs(labour.list_topics(fort)) do
		if topic:match("^supply ") and not topics[topic] then
			labour.withdraw(fort, topic)
		end
	end
	state.due, state.was_missing = budget.now() + INTERVAL, missing
end)
