-- A game whose best tool is for admins and whose first block is not a building material.
local t = { "[fill:16x16:#888" }
core.register_craftitem("tiny:pebble", { description = "Pebble" })
core.register_node("tiny:rock", { description = "Rock", tiles = t, groups = { cracky = 3 }, drop = "tiny:pebble" })
core.register_node("tiny:brick", { description = "Brick", tiles = t, groups = { cracky = 3 } })
core.register_node(
	"tiny:ant_eggs",
	{ description = "Ant eggs", tiles = t, stack_max = 2, groups = { dig_immediate = 3 } }
)
core.register_node("tiny:ladder", {
	description = "Ladder",
	tiles = t,
	drawtype = "nodebox",
	paramtype2 = "4dir",
	climbable = true,
	node_box = { type = "fixed", fixed = { -0.5, -0.5, 0.4, 0.5, 0.5, 0.5 } },
})
core.register_node("tiny:stair_brick", {
	description = "Brick stair",
	tiles = t,
	drawtype = "nodebox",
	paramtype2 = "facedir",
	node_box = { type = "fixed", fixed = { { -0.5, -0.5, -0.5, 0.5, 0, 0.5 }, { -0.5, 0, 0, 0.5, 0.5, 0.5 } } },
})
core.register_tool("tiny:pick", {
	description = "Pick",
	tool_capabilities = { groupcaps = { cracky = { times = { [2] = 2, [3] = 1 }, uses = 20 } } },
})
core.register_tool("tiny:admin_pick", {
	description = "Admin pick",
	groups = { not_in_creative_inventory = 1 },
	tool_capabilities = {
		groupcaps = { cracky = { times = { 0, 0, 0 }, uses = 0 }, unbreakable = { times = { 0, 0, 0 }, uses = 0 } },
	},
})
core.register_alias("mapgen_stone", "tiny:rock")
core.register_alias("mapgen_water_source", "air")
core.register_alias("mapgen_river_water_source", "air")
