local function node(name, tiles, more)
	local def = more or {}
	def.tiles = {}
	for i, tile in ipairs(tiles or { name }) do
		def.tiles[i] = "sample_" .. tile .. ".png"
	end
	core.register_node("sample:" .. name, def)
end

local function box(half, top, more)
	more.drawtype, more.paramtype = "nodebox", "light"
	more.node_box = { type = "fixed", fixed = { -half, -0.5, -half, half, top, half } }
	return more
end

for _, name in ipairs({ "stone", "ore", "dirt", "sand", "flags", "planks" }) do
	node(name)
end
node("grass", { "grass", "dirt", "turf" })
node("trunk", { "rings", "rings", "bark" })
node("lava", nil, { light_source = 13 })
node("glass", nil, { drawtype = "glasslike", paramtype = "light", sunlight_propagates = true })
node("water", nil, { drawtype = "liquid", paramtype = "light", use_texture_alpha = "blend", walkable = false })
node("flowers", nil, { drawtype = "plantlike", paramtype = "light", sunlight_propagates = true, walkable = false })
node("chest", { "chest", "planks" }, box(0.44, 0.05, {}))
node("bed", { "bed", "planks" }, box(0.44, -0.1, {}))
node("lamp", nil, box(0.25, 0, { light_source = 12, walkable = false, sunlight_propagates = true }))
