---The sheet of an ore that has been seen. Once it is to be dug, its plan's sheet takes over.

local S = fortress.S

fortress.register_sheet("ore", {
	rank = 10,
	describe = function(fort, pos, player_name)
		local node = fort.knowledge:node(pos.x, pos.y, pos.z)
		if not fortress.ores.is_ore(node.name) or labour.is_planned(fort, pos) then
			return nil
		end
		local actions = { labour.order_action(player_name, S("Mine this vein"), "vein", pos, true) }
		return { title = node.title, item = node.name, actions = actions }
	end,
})
