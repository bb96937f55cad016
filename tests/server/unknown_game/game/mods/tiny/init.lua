-- A game full of things that are not what they seem. It has recipes once its world has a file called "recipes".
local function node(name, def)
	def.description, def.tiles = name, { "[fill:16x16:#888" }
	def.groups = def.groups or { cracky = 3 }
	core.register_node("tiny:" .. name, def)
end

local function shaped(name, paramtype2, boxes, def)
	def.drawtype, def.paramtype, def.paramtype2 = "nodebox", "light", paramtype2
	def.node_box = { type = "fixed", fixed = boxes }
	node(name, def)
end

local function tool(name, groupcaps, def)
	def = def or {}
	def.description, def.tool_capabilities = name, { groupcaps = groupcaps }
	core.register_tool("tiny:" .. name, def)
end

local function nothing() end

core.register_alias("mapgen_stone", "tiny:rock")
core.register_alias("mapgen_water_source", "air")
core.register_alias("mapgen_river_water_source", "air")
core.register_biome({ name = "plain", node_top = "tiny:soil", node_filler = "tiny:granite" })
core.register_ore({ ore_type = "scatter", ore = "tiny:vein", wherein = "tiny:rock", clust_scarcity = 512 })

core.register_craftitem("tiny:pebble", { description = "Pebble" })
core.register_craftitem("tiny:metal", { description = "Metal" })
core.register_craftitem("tiny:stardust", { description = "Stardust" })
node("rock", { drop = "tiny:pebble" })
node("granite", { groups = { cracky = 1 } })
node("vein", { drop = { items = { { items = { "tiny:metal" }, rarity = 2 } } } })
node("soil", { groups = { crumbly = 3, falling_node = 1 } })
node("brick", {})
node("ant_eggs", { stack_max = 2, groups = { dig_immediate = 3 } })
node("admin_block", { groups = { cracky = 3, not_in_creative_inventory = 1 } })
node("barrier", { groups = { unbreakable = 1 } })
node("blazing_block", { light_source = 14 })
node("bomb", { on_punch = nothing })
node("chestnut_planks", { groups = { choppy = 3 } })

local HIDDEN = { groups = { not_in_creative_inventory = 1 } }
tool("pick", { cracky = { times = { [2] = 2, [3] = 1 }, uses = 20 } })
tool("spade", { crumbly = { times = { [3] = 0.8 }, uses = 20 } })
tool("admin_pick", { cracky = { times = { 0, 0, 0 }, uses = 0 }, unbreakable = { times = { 0 }, uses = 0 } }, HIDDEN)
tool("creative_pick", { cracky = { times = { 0.01, 0.01, 0.01 }, uses = 100 } })
tool("everlasting_pick", { cracky = { times = { 1.5, 1.5, 1.5 }, uses = 0 } })
tool("relic_pick", { cracky = { times = { 6, 5, 4 }, uses = 3000 } })
tool("barrier_key", { unbreakable = { times = { 1 }, uses = 20 } })
tool("wand", { cracky = { times = { 2, 2, 2 }, uses = 20 } }, { on_use = nothing })

local SLAB = { -0.5, -0.5, -0.5, 0.5, 0, 0.5 }
local STAIR = { SLAB, { -0.5, 0, 0, 0.5, 0.5, 0.5 } }
local PANEL, NEAR_PANEL = { -0.5, -0.5, 0.4, 0.5, 0.5, 0.5 }, { -0.5, -0.5, -0.5, 0.5, 0.5, -0.4 }

shaped("ladder", "4dir", PANEL, { climbable = true, groups = {} })
shaped("southern_rungs", "facedir", NEAR_PANEL, { climbable = true })
shaped("standing_ladder", "4dir", PANEL, { climbable = true, groups = { cracky = 3, attached_node = 3 } })
node("ladder_block", { climbable = true })
node(
	"ivy",
	{ drawtype = "signlike", paramtype2 = "wallmounted", walkable = false, climbable = true, buildable_to = true }
)

shaped("stair_brick", "facedir", STAIR, { groups = {} })
shaped("western_steps", "facedir", { SLAB, { -0.5, 0, -0.5, 0, 0.5, 0.5 } }, {})
shaped("tumbling_steps", "facedir", STAIR, { on_place = core.rotate_node })
shaped("stair_slab", "facedir", SLAB, {})
shaped("statue", "facedir", { SLAB, 0.5 }, {})
shaped("chair", "facedir", { SLAB, { -0.5, 0, 0.4, 0.5, 0.5, 0.5 } }, {})

shaped("cot", "4dir", { -0.5, -0.5, -0.5, 0.5, 0, 1.5 }, { on_rightclick = nothing })
shaped("flower_bed", "4dir", SLAB, {})

shaped("portal_leaf", "4dir", { -0.5, -0.5, -0.5, 0.5, 1.5, -0.4 }, {
	drop = "tiny:wicket",
	on_rightclick = function(pos, leaf)
		core.swap_node(pos, { name = leaf.name, param2 = bit.bxor(leaf.param2, 1) })
	end,
})
core.register_craftitem("tiny:wicket", {
	description = "Wicket",
	on_place = function(stack, placer, pointed)
		core.set_node(pointed.above, { name = "tiny:portal_leaf", param2 = core.dir_to_fourdir(placer:get_look_dir()) })
		stack:take_item()
		return stack
	end,
})
core.register_craftitem("tiny:doorknob", { description = "Doorknob" })
core.register_craftitem("tiny:portal", { description = "Portal", on_place = nothing })

local function container(name, list, def)
	def.groups = { choppy = 3 }
	def.on_construct = function(pos)
		local meta = core.get_meta(pos)
		meta:get_inventory():set_size(list, 24)
		meta:set_string("formspec", ("size[8,8]list[context;%s;0,0;8,3;]"):format(list))
	end
	node(name, def)
end

container("crate", "main", {})
container("chest_of_books", "books", {})
container("bin", "main", {
	on_metadata_inventory_put = function(pos)
		core.get_meta(pos):get_inventory():set_list("main", {})
	end,
})
node("sealed_chest", {
	on_construct = function(pos)
		core.get_meta(pos):get_inventory():set_size("main", 24)
	end,
})
node("alarm", {
	on_construct = function()
		core.after(0, error, "an alarm that nobody built went off")
	end,
})

if table.indexof(core.get_dir_list(core.get_worldpath(), false), "recipes") > 0 then
	-- Without recipes these would be as good as the real things.
	tool("ancient_pick", { cracky = { times = { 2, 2, 2 }, uses = 20 } })
	tool("star_pick", { cracky = { times = { 2, 2, 2 }, uses = 20 } })
	node("ancient_brick", {})
	node("alloy_block", {})
	core.override_item("tiny:pebble", { groups = { stone = 1, small = 1 } })
	for output, recipe in pairs({
		["tiny:brick"] = { "group:stone,small", "tiny:pebble" },
		["tiny:metal 2"] = { "tiny:alloy_block" },
		["tiny:alloy_block"] = { "tiny:metal", "tiny:metal" },
		["tiny:pick"] = { "tiny:metal", "tiny:pebble" },
		["tiny:star_pick"] = { "tiny:stardust", "tiny:pebble" },
		["tiny:western_steps"] = { "tiny:brick", "tiny:brick" },
		["tiny:southern_rungs"] = { "tiny:metal" },
	}) do
		core.register_craft({ type = "shapeless", output = output, recipe = recipe })
	end
end
