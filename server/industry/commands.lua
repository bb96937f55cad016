---Chat commands for stocks and standing orders, which work in any client.

local S = fortress.S
local tables = industry.tables

local LINE_LIMIT = 60

---@param fort Fortress
---@param line StockLine
---@return string
local function describe_stock(fort, line)
	local parts = { S("@1: @2 held", fortress.nodes.label(line.item), line.held) }
	local where, pos = tables.locate(fort, line.item)
	if pos then
		parts[1] = S("@1 (in @2, most at @3)", parts[1], where, core.pos_to_string(pos))
	end
	parts[#parts + 1] = line.reserved > 0 and S("@1 reserved", line.reserved) or nil
	parts[#parts + 1] = line.making > 0 and S("@1 making", line.making) or nil
	parts[#parts + 1] = line.wanted > 0 and S("@1 wanted", line.wanted) or nil
	return table.concat(parts, ", ")
end

core.register_chatcommand("stocks", {
	params = S("[<words>]"),
	description = S("List what your fortress holds, is making and wants, and its standing orders"),
	privs = { interact = true },
	func = function(player_name, text)
		local fort = fortress.of(player_name)
		if not fort then
			return false, S("You have no fortress")
		end
		local stocks, lines = tables.list_stocks(fort, text, player_name), {}
		for i = 1, math.min(#stocks, LINE_LIMIT) do
			lines[i] = describe_stock(fort, stocks[i])
		end
		if #stocks > LINE_LIMIT then
			table.insert(lines, S("There are @1 more. Add a word to narrow the list.", #stocks - LINE_LIMIT))
		end
		for _, order in ipairs(text == "" and industry.standing_orders.of(fort) or {}) do
			table.insert(lines, ("%s: %s"):format(tables.describe_order(fort, order)))
		end
		return true, lines[1] and table.concat(lines, "\n") or S("Nothing was found.")
	end,
})

for mode, description in pairs({
	make = S("Have your workers make so many of an item. 0 ends the order"),
	keep = S("Have your workers keep so many of an item in stock. 0 ends the order"),
}) do
	core.register_chatcommand(mode, {
		params = S("<number> <item>"),
		description = description,
		privs = { interact = true },
		func = function(player_name, text)
			return industry.item_search.order(player_name, mode, text)
		end,
	})
end
