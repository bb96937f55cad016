---The real map, as cached snapshots of its blocks. Only sight, a worker's own senses and the choice of
---a site may read it: everything that a planner is told comes from knowledge instead.
local terrain = {}
fortress.terrain = terrain

local budget, grid, nodes = fortress.budget, fortress.grid, fortress.nodes
local bor, lshift = bit.bor, bit.lshift

local CACHE_SECONDS = 30

---A snapshot is never changed; a newer one replaces it.
---@class Block
---@field codes integer[] By `grid.index`; 0 where the map is not generated.
---@field clear integer[] By `grid.row`: cells that sight passes through.
---@field opaque integer[] By `grid.row`: generated cells that stop it.
---@field complete boolean

---@type table<number, Block>, table<number, Block>
local recent, older = {}, {}
---@type table<integer, Node>
local by_content = {}
---@type table<number, boolean>
local requested = {}
---@type fun(key: number)[]
local listeners = {}
local contents, params = {}, {}

---@param key number
---@return Block
local function read(key)
	local min = vector.multiply(core.get_position_from_hash(key), 16)
	local manip = VoxelManip(min, vector.add(min, 15))
	manip:get_data(contents)
	manip:get_param2_data(params)
	local codes, clear, opaque, complete = {}, {}, {}, true
	for row = 1, 256 do
		local clear_mask, opaque_mask = 0, 0
		for x = 0, 15 do
			local i = row * 16 - 15 + x
			local id = contents[i] * 256 + params[i]
			local node = by_content[id]
			if not node then
				node = nodes.get(core.get_name_from_content_id(contents[i]), params[i])
				by_content[id] = node
			end
			codes[i] = node.code
			if node.clear then
				clear_mask = bor(clear_mask, lshift(1, x))
			elseif node.unknown then
				complete = false
			else
				opaque_mask = bor(opaque_mask, lshift(1, x))
			end
		end
		clear[row], opaque[row] = clear_mask, opaque_mask
	end
	return { codes = codes, clear = clear, opaque = opaque, complete = complete }
end

---@param key number A tile key.
---@return Block
function terrain.block(key)
	local block = recent[key]
	if not block then
		block = older[key] or read(key)
		recent[key] = block
	end
	return block
end

---@return Node
function terrain.node(x, y, z)
	return nodes.by_code[terrain.block(grid.tile_key(x, y, z)).codes[grid.index(x, y, z)]]
end

---@param listener fun(key: number) Called with the key of each block that may have changed.
function terrain.on_change(listener)
	listeners[#listeners + 1] = listener
end

---@param key number
local function changed(key)
	recent[key], older[key] = nil, nil
	for _, listener in ipairs(listeners) do
		listener(key)
	end
end

---Notes a change at or next to a node now, since the engine reports it only in the next step.
---@param pos Pos
function terrain.touch(pos)
	for corner = 0, 7 do
		local dx, dy, dz = corner % 2, math.floor(corner / 2) % 2, math.floor(corner / 4)
		changed(grid.tile_key(pos.x + dx * 2 - 1, pos.y + dy * 2 - 1, pos.z + dz * 2 - 1))
	end
end

---Asks for a block to be generated, without waiting for it.
---@param key number
function terrain.request(key)
	if requested[key] then
		return
	end
	requested[key] = true
	local pos = vector.multiply(core.get_position_from_hash(key), 16)
	core.emerge_area(pos, pos, function()
		changed(key)
	end)
end

---Generates a box, and suspends the calling task until that is done.
---@param min Pos
---@param max Pos
function terrain.emerge(min, max)
	local finished = false
	core.emerge_area(min, max, function(block_pos, _, remaining)
		changed(grid.key_of(block_pos))
		finished = remaining == 0
	end)
	while not finished do
		budget.sleep(0)
	end
end

core.register_on_mapblocks_changed(function(blocks)
	for key in pairs(blocks) do
		changed(key)
	end
end)

budget.every(CACHE_SECONDS, function()
	recent, older, requested = {}, recent, {}
end)
