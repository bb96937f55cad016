---Keeps the map around work loaded and active, under our own limit rather than the engine's 16 blocks.
local loader = {}
fortress.loader = loader

local budget, grid = fortress.budget, fortress.grid

local LIMIT = fortress.setting("fortress_loaded_blocks", 256, 16, 4096)
local HOLD_SECONDS = 6

---@type table<number, {pos: Pos, expires: number}>
local held = {}
local count = 0

---@return boolean loaded
local function hold_block(x, y, z)
	local key = grid.tile_key(x, y, z)
	local hold = held[key]
	if not hold then
		if count >= LIMIT then
			return false
		end
		hold = { pos = vector.new(x, y, z), expires = 0 }
		held[key], count = hold, count + 1
		core.forceload_block(hold.pos, true, -1)
		core.emerge_area(hold.pos, hold.pos)
	end
	hold.expires = budget.now() + HOLD_SECONDS
	return core.get_node(hold.pos).name ~= "ignore"
end

---Keeps everything within `margin` (at most 7) of a node loaded for the next few seconds.
---@param pos Pos
---@param margin integer
---@return boolean loaded False while the caller must wait.
function loader.hold(pos, margin)
	local loaded, stride = true, math.max(1, 2 * margin)
	for x = pos.x - margin, pos.x + margin, stride do
		for y = pos.y - margin, pos.y + margin, stride do
			for z = pos.z - margin, pos.z + margin, stride do
				loaded = hold_block(x, y, z) and loaded
			end
		end
	end
	return loaded
end

budget.every(1, function()
	for key, hold in pairs(held) do
		if hold.expires < budget.now() then
			core.forceload_free_block(hold.pos, true)
			held[key], count = nil, count - 1
		end
	end
end)
