-- A game whose crop needs no water, whose hoe works on a right click, and whose gold lies deep.
local function node(name, def)
	def.description, def.tiles = name, { "[fill:16x16:#888" }
	core.register_node("tiny:" .. name, def)
end

local function plant(name, def)
	def.drawtype, def.walkable, def.paramtype, def.sunlight_propagates = "plantlike", false, "light", true
	def.groups.dig_immediate = 3
	node(name, def)
end

node("rock", { groups = { cracky = 3 } })
node("gold_vein", { groups = { cracky = 3 } })
node("loam", { groups = { soil = 1 } })
node("furrow", { groups = { soil = 2, not_in_creative_inventory = 1 } })
plant("pip", { groups = { seed = 1 }, next_plant = "tiny:shoot" })
plant("shoot", { groups = { not_in_creative_inventory = 1 }, next_plant = "tiny:vine" })
plant("vine", {
	groups = { not_in_creative_inventory = 1 },
	drop = { items = { { items = { "tiny:pip" } }, { items = { "tiny:grape" } } } },
})
plant("acorn", { groups = { sapling = 1 } })
core.register_craftitem("tiny:grape", { description = "Grape" })
core.register_tool("tiny:pick", {
	description = "Pick",
	tool_capabilities = { groupcaps = { cracky = { times = { [3] = 1 }, uses = 20 } } },
})
core.register_tool("tiny:mattock", {
	description = "Mattock",
	groups = { hoe = 1 },
	on_place = function(_, _, pointed)
		core.set_node(pointed.under, { name = "tiny:furrow" })
	end,
})
for _, levels in ipairs({ { 1000, 2000 }, { -900, -700 }, { -31000, -2000 } }) do
	core.register_ore({
		ore_type = "scatter",
		ore = "tiny:gold_vein",
		wherein = "tiny:rock",
		clust_scarcity = 999,
		clust_num_ores = 1,
		clust_size = 1,
		y_min = levels[1],
		y_max = levels[2],
	})
end
core.register_alias("mapgen_stone", "tiny:rock")
core.register_alias("mapgen_water_source", "air")
core.register_alias("mapgen_river_water_source", "air")
