---A chest's sheet. The fortress knows what is in a chest only while that is in the stock.

local S = fortress.S

fortress.register_sheet("chest", {
	rank = 10,
	describe = function(fort, pos, player_name)
		local node = fort.knowledge:node(pos.x, pos.y, pos.z)
		if not fortress.game.is_chest(node.name) then
			return nil
		end
		local chest, actions = fortress.stock.chest_at(fort, pos), {}
		local sheet = { title = node.title, subtitle = S("Not in the stock"), item = node.name, actions = actions }
		if not chest or chest.problem then
			local title = chest and S("Adopt") or S("Add to the stock")
			table.insert(actions, labour.order_action(player_name, title, "stock", pos))
		end
		if chest then
			table.insert(actions, labour.order_action(player_name, S("Unstock"), "unstock", pos))
			sheet.subtitle = chest.problem and S("It @1", chest.problem) or S("In the stock")
			sheet.overlay = "stock"
		end
		if chest and not chest.problem then
			sheet.facts = { { label = S("Free slots"), text = tostring(chest.free) } }
			sheet.items_title, sheet.items = next(chest.counts) and S("Holds") or S("Holds nothing"), chest.counts
		end
		return sheet
	end,
})
