---A workshop's sheet, and the filter on a chest's.

local S = fortress.S
local standing_orders, tables, workshops = industry.standing_orders, industry.tables, industry.workshops

---Adds the standing orders that are tied to a workshop, and a button to end one.
---@param sheet Sheet
---@param fort Fortress
---@param pos Pos
---@param player_name string
local function add_orders(sheet, fort, pos, player_name)
	local choices = {}
	for _, order in ipairs(standing_orders.of(fort)) do
		if order.workshop == pos then
			local what, state = tables.describe_order(fort, order)
			table.insert(sheet.facts, { label = S("Order"), text = ("%s: %s"):format(what, state) })
			table.insert(choices, { id = tostring(order.number), title = what })
		end
	end
	if choices[1] then
		table.insert(sheet.actions, {
			id = "cancel",
			title = S("Cancel an order"),
			choices = choices,
			act = function(reply, number)
				reply(tables.change_order(player_name, number, 0))
			end,
		})
	end
end

---What a workshop could make from the kinds of item that are held, in order of title.
---@param fort Fortress
---@param workshop Workshop
---@param language string
---@return {id: string, title: string}[]
local function list_choices(fort, workshop, language)
	local choices = {}
	for _, item in ipairs(industry.list_makeable(fort)) do
		if standing_orders.is_made_at(item, workshop) then
			table.insert(choices, { id = item, title = fortress.plain_text(fortress.nodes.label(item), language) })
		end
	end
	table.sort(choices, function(a, b)
		return a.title < b.title or (a.title == b.title and a.id < b.id)
	end)
	return choices
end

---A button that orders one more of an item from a list.
---@param fort Fortress
---@param workshop Workshop
---@param player_name string
---@return SheetAction? action There is none if nothing can be made.
local function choose_item(fort, workshop, player_name)
	local choices = list_choices(fort, workshop, fortress.language_of(player_name))
	local function act(reply, item)
		local order = standing_orders.find_for(fort, "make", item)
		local count = 1 + (order and order.count or 0)
		reply(industry.order(player_name, { mode = "make", item = item, count = count, workshop = workshop.pos }))
	end
	return choices[1] and { id = "make_one", title = S("Make one"), choices = choices, act = act }
end

fortress.register_sheet("workshop", {
	rank = 10,
	describe = function(fort, pos, player_name)
		local node = fort.knowledge:node(pos.x, pos.y, pos.z)
		local kind, workshop = workshops.kind_of(node.name), workshops.at(fort, pos)
		if not kind then
			return nil
		end
		local sheet =
			{ title = workshops.TITLES[kind], subtitle = S("Not in use"), item = node.name, overlay = "stock" }
		local is_in_use = workshop and not fortress.rights.problem(fort, workshop.by)
		local use =
			labour.order_action(player_name, is_in_use and S("Stop using") or S("Use workshop"), "use_workshop", pos)
		sheet.facts, sheet.actions = {}, {}
		if workshop then
			local queue, state = tables.describe_queue(fort, workshop), industry.furnace.state(workshop)
			sheet.subtitle = tables.describe_work(fort, workshop)
			sheet.facts[1] = queue ~= "" and { label = S("Queue"), text = queue } or nil
			if state and next(state.coming) then
				sheet.items_title, sheet.items = S("Will give"), state.coming
			end
			sheet.actions[1] = choose_item(fort, workshop, player_name)
			sheet.actions[#sheet.actions + 1] = {
				id = "make",
				title = S("Make several"),
				prompt = tables.ORDER_PROMPT,
				act = function(reply, text)
					reply(industry.item_search.order(player_name, "make", text, pos))
				end,
			}
			add_orders(sheet, fort, pos, player_name)
		end
		table.insert(sheet.actions, use)
		return sheet
	end,
})

fortress.extend_sheet("chest", function(sheet, fort, pos, player_name)
	if not fortress.stock.chest_at(fort, pos) then
		return
	end
	local filter = industry.filters.at(fort, pos)
	table.insert(sheet.facts, { label = S("Takes"), text = filter and filter.text or S("Anything") })
	table.insert(sheet.actions, 1, {
		id = "filter",
		title = S("Set filter"),
		prompt = tables.FILTER_PROMPT,
		text = filter and filter.text,
		act = function(reply, text)
			reply(industry.filters.set(player_name, pos, text))
		end,
	})
end)
