local GREEN = "[fill:4x4:#00ff00"
local BOX = { -0.3, -0.5, -0.3, 0.3, 0.2, 0.3 }
local LIQUID =
	{ liquid_alternative_source = "drawtypes:liquid", liquid_alternative_flowing = "drawtypes:flowingliquid" }

local function register(name, def, more)
	for key, value in pairs(more or {}) do
		def[key] = value
	end
	def.tiles = def.tiles or { GREEN }
	def.special_tiles = { GREEN, GREEN }
	def.paramtype, def.sunlight_propagates = "light", true
	core.register_node("drawtypes:" .. name, def)
end

-- A suite finds these by their group, and sets each with the param2 that its rating gives.
local function green(name, drawtype, paramtype2, param2, more)
	register(name, { drawtype = drawtype, paramtype2 = paramtype2, groups = { green = param2 + 1 } }, more)
end

for _, drawtype in ipairs({ "normal", "glasslike", "glasslike_framed_optional", "allfaces", "allfaces_optional" }) do
	green(drawtype, drawtype, "none", 0, { waving = 1 })
end
for _, drawtype in ipairs({ "firelike", "fencelike", "raillike", "plantlike_rooted" }) do
	green(drawtype, drawtype, "none", 0)
end
green("liquid", "liquid", "none", 0, LIQUID)
green("flowingliquid", "flowingliquid", "flowingliquid", 7, LIQUID)
green("tank", "glasslike_framed", "glasslikeliquidlevel", 30)
green("torch", "torchlike", "wallmounted", 1)
green("sign", "signlike", "wallmounted", 4)
green("crop", "plantlike", "meshoptions", 3 + 8)
green("reed", "plantlike", "leveled", 12)
green("mesh", "mesh", "degrotate", 10, { mesh = "drawtypes_wedge.obj" })
green("fixed", "nodebox", "facedir", 13, { node_box = { type = "fixed", fixed = BOX } })
green("four", "nodebox", "4dir", 3, { node_box = { type = "fixed", fixed = BOX } })
green("leveled", "nodebox", "leveled", 40, { node_box = { type = "leveled", fixed = BOX } })
green("connected", "nodebox", "none", 0, { node_box = { type = "connected", fixed = BOX } })
green("mounted", "nodebox", "wallmounted", 1, { node_box = { type = "wallmounted", wall_bottom = BOX } })
green("painted", "normal", "colorfacedir", 128, {
	tiles = { "[fill:4x4:#ffffff" },
	palette = "[fill:2x1:#ff0000^[fill:1x1:1,0:#00ff00",
})
green("overlaid", "normal", "none", 0, { tiles = { "[fill:4x4:#ff0000" }, overlay_tiles = { GREEN } })

register("blinking", {
	tiles = {
		{
			name = "[fill:4x8:#ff0000^[fill:4x4:0,4:#0000ff",
			animation = { type = "vertical_frames", aspect_w = 1, aspect_h = 1, length = 0.83 },
		},
	},
})
register(
	"aligned",
	{ tiles = { { name = "[fill:8x8:#ff0000^[fill:4x8:4,0:#0000ff", align_style = "world", scale = 2 } } }
)
register("stained", { drawtype = "glasslike", tiles = { "[fill:4x4:#0000ff80" }, use_texture_alpha = "blend" })
register("red", { tiles = { "[fill:4x4:#ff0000" } })
