---What smells, and where it comes from. Each source is a node, so it is seen, remembered and saved like any other.

local budget, grid, terrain = fortress.budget, fortress.grid, fortress.terrain

local ROT_SECONDS = fortress.setting("miasma_rot_time", 180, 0, 3600)
local ROT_INTERVAL, HEAP_SECONDS = 2, 600
-- Where a source is put if its own cell is taken, or has no floor.
local SPOTS = { { 0, 0 }, unpack(grid.SIDES) }
local LEVELS = { 0, -1, 1, -2 }

miasma.LONGEST_SCENT = 6
---A place that turned out to be protected is not asked about again for this long.
miasma.RETRY_SECONDS = 120
---@type table<string, {kind: string, scent: number}> By node.
miasma.SOURCES = {
	["miasma:carcass"] = { kind = "carcass", scent = miasma.LONGEST_SCENT },
	["miasma:rotting"] = { kind = "rotting", scent = 4 },
}

---@param colour string
---@param ... string The colours of its specks.
---@return string
local function speckled(colour, ...)
	local texture, random = "[fill:16x16:" .. colour, PcgRandom(#colour + select("#", ...))
	for _, speck in ipairs({ ... }) do
		for _ = 1, 6 do
			texture = ("%s^[fill:2x2:%d,%d:%s"):format(texture, random:next(1, 13), random:next(1, 13), speck)
		end
	end
	return texture
end

---@param name string
---@param def table
---@param boxes number[][] In sixteenths: x and z from the middle, and a height.
local function register(name, def, boxes)
	def.node_box = { type = "fixed", fixed = {} }
	for i, box in ipairs(boxes) do
		def.node_box.fixed[i] = { box[1] / 16, -0.5, box[2] / 16, box[3] / 16, box[5] / 16 - 0.5, box[4] / 16 }
	end
	def.drawtype, def.paramtype, def.sunlight_propagates = "nodebox", "light", true
	def.walkable, def.buildable_to, def.floodable, def.is_ground_content = false, true, true, false
	def.groups = { dig_immediate = 3, not_in_creative_inventory = 1 }
	core.register_node(name, def)
end

register("miasma:carcass", { description = "Carcass", tiles = { speckled("#d8cfb4", "#7a2a22", "#b9ad8c") } }, {
	{ -1, -7, 1, 4, 2 },
	{ -2, 3, 2, 7, 4 },
	{ -5, 0, 5, 1.5, 3 },
	{ -5, -3, 5, -1.5, 3 },
	{ -3, -6, 3, -4.5, 3 },
})
register("miasma:rotting", { description = "Rotting Food", tiles = { speckled("#6b5a24", "#7f9a3a", "#8c3a22") } }, {
	{ -5, -4, 1, 2, 3 },
	{ 0, -1, 5, 5, 2 },
	{ 2, -6, 5, -3, 2 },
})
register("miasma:heap", {
	description = "Buried Refuse",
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
---@return boolean?
local function is_free(fort, x, y, z)
	local node = terrain.exact(x, y, z)
	local is_snow = node.replaceable and node.clear and node.top > -0.5
	return (node.air or is_snow or (node.open and core.get_item_group(node.name, "grass") > 0))
		and terrain.exact(x, y - 1, z).solid
		and grid.contains(fort.claim, x, y, z)
end

---Leaves a node on the ground at or beside a cell. The fortress does not know until someone sees it.
---@param fort Fortress
---@param pos Pos
---@param name string
---@param by string? The player who asked for it, if not the owner.
---@return boolean left False if there is no room, or the place is protected.
function miasma.leave(fort, pos, name, by)
	for _, level in ipairs(LEVELS) do
		for _, spot in ipairs(SPOTS) do
			local place = vector.offset(pos, spot[1], level, spot[2])
			if is_free(fort, place.x, place.y, place.z) then
				if fortress.is_protected(place, fortress.rights.actor(fort, by or fort.owner)) then
					return false
				end
				core.set_node(place, { name = name })
				terrain.exact(place.x, place.y, place.z)
				return true
			end
		end
	end
	return false
end

labour.register_on("hurt", function(worker)
	if worker.gone then
		miasma.leave(worker.fort, worker.record.pos, "miasma:carcass")
	end
end)

---@param item string
---@return boolean
local function is_food(item)
	for group, rating in pairs((core.registered_items[item] or {}).groups or {}) do
		if rating > 0 and (group == "food" or group:match("^food_")) then
			return true
		end
	end
	return false
end

---@type table<table, number> When each item that could not rot is next tried.
local retries = setmetatable({}, { __mode = "k" })

---Only what a member has dropped rots. Anything else may be a stranger's.
---@param fort Fortress
local function rot(fort)
	for _, object in ipairs(core.get_objects_in_area(fort.claim.min, fort.claim.max)) do
		local entity = object:get_luaentity()
		local is_old = entity and entity.name == "__builtin:item" and (entity.age or 0) >= ROT_SECONDS
		local is_due = is_old
			and labour.belongings.whose(fort, entity) == "ours"
			and budget.now() >= (retries[entity] or 0)
		if is_due and is_food(ItemStack(entity.itemstring):get_name()) then
			if miasma.leave(fort, vector.round(object:get_pos()), "miasma:rotting") then
				entity.itemstring = ""
				return object:remove()
			end
			retries[entity] = budget.now() + miasma.RETRY_SECONDS
		end
	end
end

labour.each_awake(ROT_INTERVAL, function(board)
	budget.call(rot, board.fort)
end)
