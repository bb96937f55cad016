---Chat commands for stocks and standing orders, which work in any client.

local tables = industry.tables

local LINE_LIMIT = 60

---@param fort Fortress
---@param line StockLine
---@return string
local function describe_stock(fort, line)
	local parts = { ("%s: %d held"):format(fortress.nodes.title(line.item), line.held) }
	local where, pos = tables.locate(fort, line.item)
	if pos then
		parts[1] = ("%s (in %s, most at %s)"):format(parts[1], where, core.pos_to_string(pos))
	end
	for _, field in ipairs({ "reserved", "making", "wanted" }) do
		parts[#parts + 1] = line[field] > 0 and ("%d %s"):format(line[field], field) or nil
	end
	return table.concat(parts, ", ")
end

core.register_chatcommand("stocks", {
	params = "[<words>]",
	description = "List what your fortress holds, is making and wants, and its standing orders",
	privs = { interact = true },
	func = function(player_name, text)
		local fort = fortress.of(player_name)
		if not fort then
			return false, "You have no fortress"
		end
		local stocks, lines = tables.list_stocks(fort, text), {}
		for i = 1, math.min(#stocks, LINE_LIMIT) do
			lines[i] = describe_stock(fort, stocks[i])
		end
		if #stocks > LINE_LIMIT then
			table.insert(lines, ("There are %d more. Add a word to narrow the list."):format(#stocks - LINE_LIMIT))
		end
		for _, order in ipairs(text == "" and industry.standing_orders.of(fort) or {}) do
			table.insert(lines, ("%s: %s"):format(tables.describe_order(fort, order)))
		end
		return true, lines[1] and table.concat(lines, "\n") or "Nothing was found."
	end,
})

for mode, description in pairs({
	make = "Have your workers make so many of an item. 0 ends the order",
	keep = "Have your workers keep so many of an item in stock. 0 ends the order",
}) do
	core.register_chatcommand(mode, {
		params = "<number> <item>",
		description = description,
		privs = { interact = true },
		func = function(player_name, text)
			return industry.item_search.order(player_name, mode, text)
		end,
	})
end
