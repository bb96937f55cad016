-- Definitions that are legal but rare. The protocol suite does the rest through the probe.

-- A texture that comes only when the late media suite sends it.
local late = core.settings:get_bool("wire_late_texture") and "wire_late.png"
local texture = "[fill:1x1:#808080"

core.register_node("wire:screen", {
	description = "Screen \255",
	tiles = { late or texture },
	pointable = "blocking",
	place_param2 = 7,
	post_effect_color_shaded = true,
})

core.register_tool("wire:wand", {
	description = core.translate("wire", "Wand"),
	inventory_image = texture,
	wield_scale = { x = 1, y = 2, z = 3 },
	pointabilities = { nodes = { ["wire:screen"] = true }, objects = { ["group:ghost"] = "blocking" } },
	wear_color = { blend = "linear", color_stops = { [0] = "red", [1] = "green" } },
	touch_interaction = "short_dig_long_place",
})
core.register_alias("wire:old_wand", "wire:wand")

core.register_entity("wire:ghost", {
	initial_properties = { textures = { texture }, pointable = "blocking", infotext = "\255", static_save = false },
})
