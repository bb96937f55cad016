---What smells, and where it comes from. Each source is a node, so it is seen, remembered and saved like any other.

local S = fortress.S
local grid, terrain = fortress.grid, fortress.terrain

local HEAP_SECONDS = 600
-- These offsets are tried in turn, since a source's own cell may be taken or have no floor.
local COLUMN_OFFSETS = { { 0, 0 }, unpack(grid.SIDES) }
local LEVEL_OFFSETS = { 0, -1, 1, -2 }

miasma.LONGEST_SCENT = 6
---A place that turned out to be protected is not asked about again for this long.
miasma.RETRY_SECONDS = 120
---@type table<string, {kind: string, scent: number}> By node.
miasma.SOURCES = {
	["miasma:carcass"] = { kind = "carcass", scent = miasma.LONGEST_SCENT },
	["miasma:rotting"] = { kind = "rotting", scent = 4 },
}
miasma.SOURCE_NAMES = { "miasma:carcass", "miasma:rotting" }

---@param colour string
---@param ... string The colours of its specks.
---@return string
local function speckled(colour, ...)
	local texture = "[fill:16x16:" .. colour
	local random = PcgRandom(#colour + select("#", ...))
	for _, speck in ipairs({ ... }) do
		for _ = 1, 6 do
			texture = ("%s^[fill:2x2:%d,%d:%s"):format(texture, random:next(1, 13), random:next(1, 13), speck)
		end
	end
	return texture
end

---@param name string
---@param def table
---@param boxes number[][] Each has two corners as x and z from the middle, then a height, in sixteenths of a node.
local function register(name, def, boxes)
	def.node_box = { type = "fixed", fixed = {} }
	for i, box in ipairs(boxes) do
		def.node_box.fixed[i] = { box[1] / 16, -0.5, box[2] / 16, box[3] / 16, box[5] / 16 - 0.5, box[4] / 16 }
	end
	def.drawtype = "nodebox"
	def.paramtype = "light"
	def.sunlight_propagates = true
	def.walkable = false
	def.buildable_to = true
	def.floodable = true
	def.is_ground_content = false
	def.groups = { dig_immediate = 3, not_in_creative_inventory = 1 }
	core.register_node(name, def)
end

register("miasma:carcass", { description = S("Carcass"), tiles = { speckled("#d8cfb4", "#7a2a22", "#b9ad8c") } }, {
	{ -1, -7, 1, 4, 2 },
	{ -2, 3, 2, 7, 4 },
	{ -5, 0, 5, 1.5, 3 },
	{ -5, -3, 5, -1.5, 3 },
	{ -3, -6, 3, -4.5, 3 },
})
register("miasma:rotting", { description = S("Rotting Food"), tiles = { speckled("#6b5a24", "#7f9a3a", "#8c3a22") } }, {
	{ -5, -4, 1, 2, 3 },
	{ 0, -1, 5, 5, 2 },
	{ 2, -6, 5, -3, 2 },
})
register("miasma:heap", {
	description = S("Buried Refuse"),
	tiles = { speckled("#4a3522", "#5e452c", "#38281a", "#6a6a40") },
	drop = "",
	on_construct = function(pos)
		core.get_node_timer(pos):start(HEAP_SECONDS)
	end,
	on_timer = function(pos)
		core.remove_node(pos)
	end,
}, { { -7, -6, 7, 6, 1.5 }, { -4, -4, 5, 3, 3.5 } })

for _, name in ipairs({ "miasma:carcass", "miasma:rotting", "miasma:heap" }) do
	fortress.remove_on_disband(name, core.remove_node)
end

---Whether something can be left in a cell without taking anyone's things.
---@param fort Fortress
---@param pos Pos
---@return boolean
local function is_free(fort, pos)
	local node = terrain.exact(pos.x, pos.y, pos.z)
	local is_snow = node.replaceable and node.clear and node.top > -0.5
	local is_grass = node.open and core.get_item_group(node.name, "grass") > 0
	if not (node.air or is_snow or is_grass) then
		return false
	end
	return terrain.exact(pos.x, pos.y - 1, pos.z).solid == true and grid.contains(fort.claim, pos.x, pos.y, pos.z)
end

---@param fort Fortress
---@param near Pos
---@return Pos?
local function find_free_cell(fort, near)
	for _, dy in ipairs(LEVEL_OFFSETS) do
		for _, column in ipairs(COLUMN_OFFSETS) do
			local pos = vector.offset(near, column[1], dy, column[2])
			if is_free(fort, pos) then
				return pos
			end
		end
	end
end

---Leaves a node on the ground at or beside a cell. The fortress does not know until someone sees it.
---@param fort Fortress
---@param pos Pos
---@param name string
---@param by string? The player who asked for it, if not the owner.
---@return boolean left False if there is no room, or the place is protected.
function miasma.leave(fort, pos, name, by)
	local free = find_free_cell(fort, pos)
	if not free or fortress.is_protected(free, fortress.rights.actor(fort, by or fort.owner)) then
		return false
	end
	core.set_node(free, { name = name })
	-- Reading the cell back brings the copy of the map that sight uses up to date.
	terrain.exact(free.x, free.y, free.z)
	return true
end

labour.register_on("hurt", function(worker)
	if worker.gone then
		miasma.leave(worker.fort, worker.record.pos, "miasma:carcass")
	end
end)
