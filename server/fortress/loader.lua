---Keeps the map around work loaded and active, under our own limit rather than the engine's 16 blocks.
local loader = {}
fortress.loader = loader

local budget, grid = fortress.budget, fortress.grid
local arshift = bit.arshift

local LIMIT = fortress.setting("fortress_loaded_blocks", 256, 16, 4096)
local HOLD_SECONDS = 6
-- The engine does not unload a forceloaded block once it is active, so it need not be asked again for this long.
local TRUST_SECONDS = 2

---@type table<number, {pos: Pos, expires: number, trusted_until: number}>
local held = {}
local count = 0

-- The engine counts all forceloads against one limit, so other mods' limit is raised by as many as we hold.
local forceload_block = core.forceload_block
---@param pos Pos
---@param transient boolean?
---@param limit integer? Negative for none.
---@return boolean
function core.forceload_block(pos, transient, limit)
	local allowed = limit or tonumber(core.settings:get("max_forceloaded_blocks")) or 16
	if allowed >= 0 then
		allowed = allowed + count
	end
	return forceload_block(pos, transient, allowed)
end

---@return boolean loaded
local function hold_block(x, y, z)
	local key = grid.key(x, y, z)
	local hold = held[key]
	if not hold then
		if count >= LIMIT then
			return false
		end
		hold = { pos = vector.new(x * 16, y * 16, z * 16), expires = 0, trusted_until = 0 }
		held[key] = hold
		count = count + 1
		forceload_block(hold.pos, true, -1)
		core.emerge_area(hold.pos, hold.pos)
	end
	local now = budget.now()
	hold.expires = now + HOLD_SECONDS
	if now < hold.trusted_until then
		return true
	end
	if core.compare_block_status(hold.pos, "active") then
		hold.trusted_until = now + TRUST_SECONDS
		return true
	end
	return core.compare_block_status(hold.pos, "loaded") == true
end

---Keeps everything within `margin` of a node loaded for the next few seconds.
---@param pos Pos
---@param margin integer
---@return boolean loaded False while the caller must wait.
function loader.hold(pos, margin)
	local loaded = true
	for x = arshift(pos.x - margin, 4), arshift(pos.x + margin, 4) do
		for y = arshift(pos.y - margin, 4), arshift(pos.y + margin, 4) do
			for z = arshift(pos.z - margin, 4), arshift(pos.z + margin, 4) do
				if not hold_block(x, y, z) then
					loaded = false
				end
			end
		end
	end
	return loaded
end

---Keeps one node's block active for the next few seconds, unless half of the limit is in use. Work needs the rest.
---@param pos Pos
function loader.hold_if_spare(pos)
	local x, y, z = arshift(pos.x, 4), arshift(pos.y, 4), arshift(pos.z, 4)
	if count < LIMIT / 2 then
		hold_block(x, y, z)
	end
end

budget.every(1, function()
	for key, hold in pairs(held) do
		if hold.expires < budget.now() then
			core.forceload_free_block(hold.pos, true)
			held[key] = nil
			count = count - 1
		end
	end
end)
