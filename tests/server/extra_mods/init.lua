-- luacheck: read globals default doors stairs
core.register_node("extra_mods:chestnut_planks", { groups = { choppy = 2, wood = 1 } })
stairs.register_stair("chestnut", nil, { choppy = 2 }, { "default_wood.png" }, "Chestnut Stair")
core.register_craftitem("extra_mods:doorknob", {})
default.chest.register_chest("extra_mods:coffer", {
	tiles = table.copy(core.registered_nodes["default:chest"].tiles),
	groups = { choppy = 2 },
})
doors.register("extra_mods:wicket", { tiles = { "doors_door_wood.png" }, groups = { choppy = 2 } })

local KINDS = {
	["extra_mods:chestnut_planks"] = "block",
	["stairs:stair_chestnut"] = "stairs",
	["extra_mods:doorknob"] = false,
	["extra_mods:coffer"] = "chest",
	["extra_mods:wicket"] = "door",
	["default:chest"] = "chest",
	["default:chest_locked"] = "chest",
	["default:bookshelf"] = "block",
	["default:furnace"] = "block",
	["default:ladder_steel"] = "ladder",
	["default:sign_wall_wood"] = false,
	["doors:door_steel"] = "door",
	["doors:trapdoor"] = false,
	["doors:gate_wood_closed"] = false,
	["beds:fancy_bed_bottom"] = "furniture",
	["stairs:slab_wood"] = false,
	["bones:bones"] = false,
}

local scenario = dofile(core.get_modpath("extra_mods") .. "/scenario.lua")
local equal = scenario.equal

scenario.run(function()
	for item, kind in pairs(KINDS) do
		equal(core.registered_items[item] and fortress.stock.kind_of(item), kind, "the kind of " .. item)
	end
	equal(fortress.game.is_chest("extra_mods:chestnut_planks"), false, "whether planks can hold the stock")
	equal(fortress.game.is_chest("extra_mods:coffer_open"), true, "whether an open chest stays in the stock")
end)
