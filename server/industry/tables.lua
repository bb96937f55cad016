---The tables of stocks, standing orders, workshops and chests, and the overlay that says what each place holds.
local tables = {}
industry.tables = tables

local S, P = fortress.S, fortress.P
local grid, title_of = fortress.grid, fortress.nodes.label
local duty, filters, item_search = industry.duty, industry.filters, industry.item_search
local schedule, standing_orders, workshops = industry.schedule, industry.standing_orders, industry.workshops

-- Inspect names this many of a chest's items, and a row this many of a workshop's steps.
local ITEMS_SHOWN, STEPS_SHOWN = 8, 3

tables.ORDER_PROMPT = S("Such as: 10 torches")
tables.FILTER_PROMPT = S("Such as: wood, food, tools")

---@alias StockLine {item: string, held: integer, reserved: integer, making: integer, wanted: integer}

---@param fort Fortress
---@param item string
---@return string text
---@return Pos? pos That of the chest with the most.
function tables.locate(fort, item)
	local best, count = nil, 0
	for _, chest in ipairs(fort.chests) do
		if chest.counts[item] then
			count = count + 1
			best = best and best.counts[item] >= chest.counts[item] and best or chest
		end
	end
	if not best then
		return "", nil
	end
	return count == 1 and S("a chest") or P("@1 chest", "@1 chests", count), best.pos
end

---Everything that is held, being made or wanted, in order of title. A search also lists what else the game has.
---@param fort Fortress
---@param search string
---@param player_name string Items are found and sorted by their titles in this player's language.
---@return StockLine[]
function tables.list_stocks(fort, search, player_name)
	local language = fortress.language_of(player_name)
	local current, words, lines, by_item = schedule.of(fort), item_search.words(search, language), {}, {}
	local function add(item, field, count)
		if not by_item[item] then
			by_item[item] = { item = item, held = 0, reserved = 0, making = 0, wanted = 0 }
			lines[#lines + 1] = item_search.matches(item, words) and by_item[item] or nil
		end
		by_item[item][field] = by_item[item][field] + count
	end
	local snapshot = schedule.take_snapshot(fort)
	for item, count in pairs(snapshot.held) do
		add(item, "held", count)
		add(item, "reserved", math.min(count, (current.held[item] or 0) - (current.chain.at_hand[item] or 0)))
	end
	for item, count in pairs(snapshot.cooking) do
		add(item, "making", count)
	end
	for _, step in ipairs(current.chain.steps) do
		add(step.craft.output, "making", step.times * step.craft.count)
	end
	for _, demand in ipairs(current.demands) do
		add(demand.item, "wanted", demand.lacking - (demand.missing[demand.item] or 0))
	end
	for item, count in pairs(current.chain.missing) do
		add(item, "wanted", count)
	end
	local keys = {}
	for _, line in ipairs(lines) do
		keys[line] = fortress.plain_text(title_of(line.item), language) .. line.item
	end
	local function by_title(a, b)
		return keys[a] < keys[b]
	end
	table.sort(lines, by_title)
	for _, item in ipairs(words[1] and item_search.list(words) or {}) do
		add(item, "held", 0)
	end
	return lines
end

---@param count integer
---@return string
local function unless_zero(count)
	return count > 0 and tostring(count) or ""
end

---@param mode "make"|"keep"
---@return fun(player_name: string, item: string, text: string): boolean, string
local function order_item(mode)
	return function(player_name, item, text)
		return industry.order(player_name, { mode = mode, item = item, count = tonumber(text) })
	end
end

fortress.register_table("stocks", {
	title = S("Stocks"),
	rank = 1,
	columns = { S("Item"), S("Held"), S("Reserved"), S("Making"), S("Wanted") },
	searches = true,
	rows = function(fort, player_name, search)
		local rows = {}
		for i, line in ipairs(tables.list_stocks(fort, search, player_name)) do
			rows[i] = { title_of(line.item), line.held, unless_zero(line.reserved), unless_zero(line.making) }
			rows[i][5], rows[i].key, rows[i].item = unless_zero(line.wanted), line.item, line.item
			rows[i].pos = select(2, tables.locate(fort, line.item))
		end
		return rows
	end,
	prompt = S("How many"),
	actions = {
		{ id = "make", title = S("Make"), act = order_item("make") },
		{ id = "keep", title = S("Keep in stock"), act = order_item("keep") },
	},
})

---@param fort Fortress
---@param order StandingOrder
---@return string what
---@return string state
function tables.describe_order(fort, order)
	local title = title_of(order.item)
	local what = order.mode == "make" and S("Make @1 @2", order.count, title) or S("Keep @1 @2", order.count, title)
	for _, demand in ipairs(schedule.of(fort).demands) do
		if demand.order == order then
			local coming, lacking = industry.assess(fort, demand)
			if demand.lacking == 0 then
				return what, S("In stock")
			elseif coming < demand.lacking then
				return what, S("Lacks @1", lacking or industry.list_text(demand.missing))
			end
			return what, labour.check_allowed(fort, industry.CATEGORY) or S("@1 to come", coming)
		end
	end
	return what, fortress.rights.problem(fort, order.by) or S("Queued")
end

---@param player_name string
---@param key string
---@param count number?
---@return boolean ok
---@return string reason
function tables.change_order(player_name, key, count)
	local order = standing_orders.find(assert(fortress.of(player_name)), tonumber(key))
	if not order then
		return false, S("There is no such order")
	end
	return industry.order(
		player_name,
		{ mode = order.mode, item = order.item, count = count, workshop = order.workshop }
	)
end

fortress.register_table("standing_orders", {
	title = S("Orders"),
	rank = 2,
	columns = { S("Order"), S("State") },
	rows = function(fort)
		local rows = {}
		for i, order in ipairs(standing_orders.of(fort)) do
			rows[i] = { tables.describe_order(fort, order) }
			rows[i].key, rows[i].item, rows[i].pos = tostring(order.number), order.item, order.workshop
		end
		return rows
	end,
	prompt = S("How many"),
	actions = {
		{
			id = "change",
			title = S("Change"),
			act = function(player_name, key, text)
				return tables.change_order(player_name, key, tonumber(text))
			end,
		},
		{
			id = "cancel",
			title = S("Cancel"),
			act = function(player_name, key)
				return tables.change_order(player_name, key, 0)
			end,
		},
	},
})

---Why nobody is at a workshop that could be used.
---@param fort Fortress
---@param workshop Workshop
---@return string
local function describe_wait(fort, workshop)
	local reason = S("Idle")
	for _, step in ipairs(schedule.of(fort).chain.steps) do
		if duty.suits(fort, step, workshop) then
			if step.ready > 0 then
				return S("Waiting for a worker")
			end
			reason = S("Waiting for materials")
		end
	end
	return reason
end

---@param fort Fortress
---@param workshop Workshop
---@return string
function tables.describe_work(fort, workshop)
	for _, worker in ipairs(labour.live_workers(fort)) do
		local batch = duty.batch_of(worker)
		if batch and batch.workshop == workshop then
			return ("%s: %s"):format(worker.record.name, duty.describe(batch))
		end
	end
	local state = industry.furnace.state(workshop)
	if state and state.problem then
		return S("It @1", state.problem)
	elseif industry.furnace.is_cooking(state) then
		return S("Cooking, @1 to go", assert(state).raw_count)
	elseif state and not state.is_empty then
		return S("Waiting to be emptied")
	end
	local idle = labour.check_allowed(fort, industry.CATEGORY) or describe_wait(fort, workshop)
	return labour.is_reachable(fort, workshop.pos) and idle or S("No way to reach it")
end

---@param fort Fortress
---@param workshop Workshop
---@return string
function tables.describe_queue(fort, workshop)
	local parts = {}
	for _, step in ipairs(schedule.of(fort).chain.steps) do
		if #parts < STEPS_SHOWN and duty.suits(fort, step, workshop) then
			table.insert(parts, industry.list_text({ [step.craft.output] = step.times * step.craft.count }))
		end
	end
	return table.concat(parts, ", ")
end

fortress.register_table("workshops", {
	title = S("Workshops"),
	rank = 3,
	columns = { S("Workshop"), S("Now"), S("Queue") },
	rows = function(fort)
		local rows, counts = {}, {}
		for i, workshop in ipairs(workshops.of(fort)) do
			counts[workshop.kind] = (counts[workshop.kind] or 0) + 1
			local name = ("%s %d"):format(workshops.TITLES[workshop.kind], counts[workshop.kind])
			rows[i] = {
				name,
				tables.describe_work(fort, workshop),
				tables.describe_queue(fort, workshop),
				pos = workshop.pos,
			}
			rows[i].key = core.pos_to_string(workshop.pos)
		end
		return rows
	end,
	prompt = tables.ORDER_PROMPT,
	actions = {
		{
			id = "make",
			title = S("Make here"),
			act = function(player_name, key, text)
				local pos = core.string_to_pos(key)
				if not fortress.grid.is_pos(pos) then
					return false, S("There is no workshop there")
				end
				return item_search.order(player_name, "make", text, pos)
			end,
		},
	},
})

---@param chest Chest
---@param limit integer?
---@return string
local function describe_contents(chest, limit)
	if chest.problem then
		return S("It @1", chest.problem)
	end
	return next(chest.counts) and industry.list_text(chest.counts, limit) or S("Nothing")
end

fortress.register_table("chests", {
	title = S("Chests"),
	rank = 4,
	columns = { S("Chest"), S("Takes"), S("Holds") },
	rows = function(fort)
		local rows = {}
		for i, chest in ipairs(fort.chests) do
			local filter = filters.at(fort, chest.pos)
			local name = S("Chest @1, @2 free", i, chest.free)
			rows[i] = { name, filter and filter.text or S("Anything"), describe_contents(chest), pos = chest.pos }
			rows[i].key = core.pos_to_string(chest.pos)
		end
		return rows
	end,
	prompt = tables.FILTER_PROMPT,
	actions = {
		{
			id = "filter",
			title = S("Set filter"),
			act = function(player_name, key, text)
				return filters.set(player_name, core.string_to_pos(key), text)
			end,
		},
	},
})

fortress.register_overlay("stock", function(fort, y, rect)
	local entries = {}
	local function is_shown(pos)
		return pos.y == y and grid.in_rect(rect, pos.x, pos.z)
	end
	local function cell_of(pos)
		return { x0 = pos.x, x1 = pos.x, z0 = pos.z, z1 = pos.z }
	end
	for _, chest in ipairs(fort.chests) do
		if is_shown(chest.pos) then
			local text = S("Stock chest: @1", describe_contents(chest, ITEMS_SHOWN))
			table.insert(entries, { rect = cell_of(chest.pos), text = text })
		end
	end
	for _, workshop in ipairs(workshops.of(fort)) do
		if is_shown(workshop.pos) then
			table.insert(entries, { rect = cell_of(workshop.pos), text = tables.describe_work(fort, workshop) })
		end
	end
	return entries
end, function(entry)
	return { text = entry.text }
end, { title = S("Stock"), colour = "#f0f0f0" })
