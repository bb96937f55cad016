---Setting out torches, flowers and the like.

local S = fortress.S

labour.register_building("ornament", {
	shape = "ornament",
	on_floor = true,
	is_done = function(cell, node)
		return node.name == cell.item
	end,
})

labour.register_tool({
	id = "ornament",
	title = S("Ornament"),
	family = "Build",
	help = S("Mark one cell. A torch, a flower or a vessel is set on its floor."),
	material = "ornament",
	single = true,
	way_in = true,
	work = "ornament",
	noun = S("Construction"),
	cells = labour.building_cells("ornament"),
})
