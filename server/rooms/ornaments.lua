---Setting out torches, flowers and the like.

labour.register_building("ornament", {
	shape = "ornament",
	on_floor = true,
	is_done = function(cell, node)
		return node.name == cell.item
	end,
})

labour.register_tool({
	id = "ornament",
	title = "Ornament",
	family = "Build",
	help = "Mark one cell. A torch, a flower or a vessel is set on its floor.",
	material = "ornament",
	single = true,
	way_in = true,
	work = "ornament",
	noun = "Construction",
	cells = labour.building_cells("ornament"),
})
