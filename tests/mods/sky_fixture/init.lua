-- Nodes of one flat colour, whose pixels a suite can predict.

core.register_node("sky_fixture:grey", { tiles = { "[fill:16x16:#808080" } })

core.register_node("sky_fixture:ink", {
	drawtype = "airlike",
	paramtype = "light",
	walkable = false,
	post_effect_color = "#00a000ff",
})
