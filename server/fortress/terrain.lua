---The real map, as cached copies of its blocks. Only sight, a worker's own senses and the choice of
---a site may read it: everything that a planner is told comes from knowledge instead.
local terrain = {}
fortress.terrain = terrain

local budget, grid, nodes = fortress.budget, fortress.grid, fortress.nodes
local band, bor, bnot, lshift = bit.band, bit.bor, bit.bnot, bit.lshift

local CACHE_SECONDS = 30
-- Workers' own changes are copied at once, so a busy block need not be read after each.
local REREAD_SECONDS, SHARE = 0.5, 0.2

---@class Block
---@field key number
---@field codes integer[] By `grid.index`; 0 where the map is not generated.
---@field clear integer[] By `grid.row`: cells that sight passes through.
---@field opaque integer[] By `grid.row`: generated cells that stop it.
---@field versions integer[] By `grid.row`: `terrain.version()` when the row last changed.
---@field complete boolean
---@field looks table<Look, integer[]> The cells that each look sees. A change to one makes the look stale.
---@field changed boolean? The engine has reported a change since it was read.
---@field read_time number
---@field used boolean

---@type table<number, Block>
local blocks = {}
---@type table<Block, boolean> Blocks that are looked at and are to be read again.
local outdated = {}
---@type table<integer, Node>
local by_content = {}
---@type table<number, boolean>
local requested = {}
local contents, params = {}, {}
local version = 0
local probe = vector.zero()

---Rises with each change that is found.
---@return integer
function terrain.version()
	return version
end

---@param block Block
---@param i integer
---@param node Node
local function put(block, i, node)
	local row, cell = bit.rshift(i - 1, 4) + 1, lshift(1, band(i - 1, 15))
	block.codes[i] = node.code
	block.clear[row] = bor(band(block.clear[row], bnot(cell)), node.clear and cell or 0)
	block.opaque[row] = bor(band(block.opaque[row], bnot(cell)), (node.clear or node.unknown) and 0 or cell)
end

---@param block Block
---@param row integer
---@param mask integer
local function note_change(block, row, mask)
	version = version + 1
	block.versions[row] = version
	for look, seen in pairs(block.looks) do
		look.stale = look.stale or band(seen[row], mask) ~= 0
	end
end

---@param block Block
---@param is_new boolean
local function read(block, is_new)
	local min = vector.multiply(core.get_position_from_hash(block.key), 16)
	local manip = VoxelManip(min, vector.add(min, 15))
	manip:get_data(contents)
	manip:get_param2_data(params)
	local codes, complete = block.codes, true
	for row = 1, 256 do
		local mask = 0
		for i = row * 16 - 15, row * 16 do
			local id = contents[i] * 256 + params[i]
			local node = by_content[id]
			if not node then
				node = nodes.get(core.get_name_from_content_id(contents[i]), params[i])
				by_content[id] = node
			end
			if codes[i] ~= node.code then
				put(block, i, node)
				mask = bor(mask, lshift(1, band(i - 1, 15)))
			end
			complete = complete and node.code ~= 0
		end
		if mask ~= 0 and not is_new then
			note_change(block, row, mask)
		end
	end
	for look in pairs(block.looks) do
		look.stale = look.stale or complete ~= block.complete
	end
	block.complete, block.changed, block.read_time, outdated[block] = complete, nil, budget.now(), nil
end

---@param key number A tile key.
---@return Block
function terrain.block(key)
	local block = blocks[key]
	if not block then
		block = {
			key = key,
			codes = {},
			clear = grid.zeros(256),
			opaque = grid.zeros(256),
			versions = grid.zeros(256),
			looks = {},
			complete = false,
			read_time = 0,
			used = true,
		}
		blocks[key] = block
		read(block, true)
	elseif block.changed and not outdated[block] then
		read(block, false)
	end
	block.used = true
	return block
end

---A cell from the cache, which may be a moment out of date.
---@return Node
function terrain.node(x, y, z)
	return nodes.by_code[terrain.block(grid.tile_key(x, y, z)).codes[grid.index(x, y, z)]]
end

---A cell as it is this instant; unknown if its block is not loaded.
---@return Node
function terrain.exact(x, y, z)
	probe.x, probe.y, probe.z = x, y, z
	local real = core.get_node(probe)
	local node, block, i = nodes.get(real.name, real.param2), blocks[grid.tile_key(x, y, z)], grid.index(x, y, z)
	if block and block.codes[i] ~= node.code and not node.unknown then
		put(block, i, node)
		note_change(block, grid.row(y, z), lshift(1, band(x, 15)))
	end
	return node
end

---Has the engine save a cell's block. It notes a change to metadata alone only late in the next step, by when the
---block may have been unloaded or the server stopped.
---@param pos Pos
function terrain.mark_modified(pos)
	local node = core.get_node_or_nil(pos)
	if node and node.name ~= "ignore" then
		core.swap_node(pos, node)
	end
end

---Whether nothing blocks the line between two points this instant. The cells that they lie in do not count.
---@param from Pos
---@param to Pos
---@return boolean
function terrain.is_clear_between(from, to)
	local first, last, steps = vector.round(from), vector.round(to), math.ceil(vector.distance(from, to) * 4)
	for step = 1, steps do
		local cell = vector.round(vector.add(from, vector.subtract(to, from) * (step / steps)))
		if cell ~= first and cell ~= last and not terrain.exact(cell.x, cell.y, cell.z).clear then
			return false
		end
	end
	return true
end

---@param key number
local function changed(key)
	local block = blocks[key]
	if block then
		block.changed, outdated[block] = true, next(block.looks) and true or nil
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

core.register_on_mapblocks_changed(budget.charged(function(keys)
	for key in pairs(keys) do
		changed(key)
	end
end, "sight"))

budget.spawn(function()
	budget.enter("sight")
	while true do
		budget.pause()
		local oldest
		for block in pairs(outdated) do
			oldest = oldest and oldest.read_time <= block.read_time and oldest or block
		end
		if oldest and budget.now() >= oldest.read_time + REREAD_SECONDS then
			read(oldest, false)
		else
			budget.sleep(0)
		end
	end
end).share =
	SHARE

budget.every(CACHE_SECONDS, function()
	requested = {}
	for key, block in pairs(blocks) do
		if not block.used and not next(block.looks) then
			blocks[key], outdated[block] = nil, nil
		end
		block.used = false
	end
end)
