---The real map, as cached copies of its blocks. Only sight, a worker's own senses and the choice of
---a site may read it: everything that a planner is told comes from knowledge instead.
local terrain = {}
fortress.terrain = terrain

local budget, grid, nodes = fortress.budget, fortress.grid, fortress.nodes
local band, bor, bnot, lshift, rshift = bit.band, bit.bor, bit.bnot, bit.lshift, bit.rshift

local CACHE_SECONDS = 30
-- The engine reports only which block has changed. It is read again this many seconds after its last reading, or
-- later if `terrain.exact` has just copied a change there, since that is most likely what is being reported.
local REREAD_SECONDS, EXPLAINED_REREAD_SECONDS = 0.5, 3
local SHARE = 0.2

---@class Block
---@field key number
---@field codes integer[] By `grid.index`; 0 where the map is not generated.
---@field clear integer[] By `grid.row`: cells that sight passes through.
---@field opaque integer[] By `grid.row`: generated cells that stop it.
---@field versions integer[] By `grid.row`: `terrain.version()` when the row last changed.
---@field version integer The highest of those.
---@field created integer `terrain.version()` when the block was first read.
---@field complete boolean All of it is generated.
---@field looks table<Look, integer[]> The cells that each look sees of it.
---@field changed boolean The engine has reported a change since it was read.
---@field explained boolean `terrain.exact` has copied a change that the engine has yet to report.
---@field read_time number
---@field used boolean

---A change to a cell of a block that is being looked at.
---@alias CellChange {block: Block, x: integer, y: integer, z: integer, node: Node, old: Node}

---@type table<number, Block>
local blocks = {}
---@type table<Block, number> When each changed block that is being looked at is to be read again.
local rereads = {}
---@type Block[] Those whose `explained` is set.
local explained_blocks = {}
---@type table<integer, Node> By content id times 256, plus param2.
local by_content = {}
---@type table<number, boolean>
local requested = {}
local contents, params = {}, {}
local version = 0

---@type CellChange[]
local changes = {}
---@type fun(block: Block)[]
local generation_listeners = {}

---The changes that have been found since the last call.
---@return CellChange[]
function terrain.take_changes()
	local taken = changes
	changes = {}
	return taken
end

---@param listener fun(block: Block) It is called when a block is found to have been generated, or deleted.
function terrain.register_on_generated(listener)
	table.insert(generation_listeners, listener)
end

---A number that rises with each change that is found.
---@return integer
function terrain.version()
	return version
end

---@param content integer
---@param param2 integer
---@return Node
local function node_of(content, param2)
	local id = content * 256 + param2
	local node = by_content[id]
	if not node then
		node = nodes.get(core.get_name_from_content_id(content), param2)
		by_content[id] = node
	end
	return node
end

---@param block Block
---@param i integer
---@param node Node
local function set_cell(block, i, node)
	local row, cell = rshift(i - 1, 4) + 1, lshift(1, band(i - 1, 15))
	local clear, opaque = band(block.clear[row], bnot(cell)), band(block.opaque[row], bnot(cell))
	if node.clear then
		clear = bor(clear, cell)
	elseif not node.unknown then
		opaque = bor(opaque, cell)
	end
	block.codes[i] = node.code
	block.clear[row] = clear
	block.opaque[row] = opaque
end

---@param block Block
---@param i integer
---@param node Node
local function change_cell(block, i, node)
	local old = nodes.by_code[block.codes[i]]
	set_cell(block, i, node)
	version = version + 1
	block.versions[rshift(i - 1, 4) + 1] = version
	block.version = version
	if not old.unknown and next(block.looks) then
		local tile = core.get_position_from_hash(block.key)
		local x, y, z = grid.cell_of(tile, i)
		table.insert(changes, { block = block, x = x, y = y, z = z, node = node, old = old })
	end
end

---Copies a block from the map.
---@param block Block
---@param set fun(block: Block, i: integer, node: Node) It is called for each cell that differs.
local function read(block, set)
	local corner = vector.multiply(core.get_position_from_hash(block.key), 16)
	local manip = VoxelManip(corner, corner)
	manip:get_data(contents)
	manip:get_param2_data(params)
	local codes, lowest_code = block.codes, 1
	for i = 1, 4096 do
		local node = node_of(contents[i], params[i])
		if codes[i] ~= node.code then
			set(block, i, node)
		end
		lowest_code = math.min(lowest_code, node.code)
	end
	local was_complete = block.complete
	block.complete = lowest_code ~= nodes.UNKNOWN.code
	block.changed = false
	block.read_time = budget.now()
	rereads[block] = nil
	if block.complete ~= was_complete then
		for _, listener in ipairs(generation_listeners) do
			listener(block)
		end
	end
end

---@param key number
---@return Block
local function new_block(key)
	version = version + 1
	local block = {
		key = key,
		codes = grid.zeros(4096),
		clear = grid.zeros(256),
		opaque = grid.zeros(256),
		versions = grid.zeros(256),
		version = 0,
		created = version,
		complete = false,
		looks = {},
		changed = false,
		explained = false,
		read_time = 0,
		used = true,
	}
	read(block, set_cell)
	return block
end

---@param key number A tile key.
---@return Block
function terrain.block(key)
	local block = blocks[key]
	if not block then
		block = new_block(key)
		blocks[key] = block
	elseif block.changed and not rereads[block] then
		read(block, change_cell)
	end
	block.used = true
	return block
end

---A cell from the cache, which may be a moment out of date.
---@return Node
function terrain.node(x, y, z)
	return nodes.by_code[terrain.block(grid.tile_key(x, y, z)).codes[grid.index(x, y, z)]]
end

-- Luanti 5.13 added this function, which makes no tables.
local get_node_raw = core.get_node_raw
	or function(x, y, z)
		local node = core.get_node({ x = x, y = y, z = z })
		return core.get_content_id(node.name), node.param1, node.param2
	end

---A cell as it is this instant; unknown if its block is not loaded.
---@return Node
function terrain.exact(x, y, z)
	local content, _, param2 = get_node_raw(x, y, z)
	local node = node_of(content, param2)
	local block, i = blocks[grid.tile_key(x, y, z)], grid.index(x, y, z)
	if block and block.codes[i] ~= node.code and not node.unknown then
		change_cell(block, i, node)
		if not block.explained then
			block.explained = true
			table.insert(explained_blocks, block)
		end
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
	local first, last = vector.round(from), vector.round(to)
	local steps = math.ceil(vector.distance(from, to) * 4)
	for step = 1, steps do
		local cell = vector.round(vector.add(from, vector.subtract(to, from) * (step / steps)))
		if cell ~= first and cell ~= last and not terrain.exact(cell.x, cell.y, cell.z).clear then
			return false
		end
	end
	return true
end

---@param key number
local function mark_changed(key)
	local block = blocks[key]
	if not block then
		return
	end
	block.changed = true
	if next(block.looks) then
		local delay = REREAD_SECONDS
		if block.explained then
			delay = EXPLAINED_REREAD_SECONDS
		end
		rereads[block] = math.min(rereads[block] or math.huge, block.read_time + delay)
	else
		rereads[block] = nil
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
		mark_changed(key)
	end)
end

---Generates a box, and suspends the calling coroutine until that is done.
---@param min Pos
---@param max Pos
function terrain.emerge(min, max)
	local finished = false
	core.emerge_area(min, max, function(block_pos, _, remaining)
		mark_changed(grid.key_of(block_pos))
		finished = remaining == 0
	end)
	while not finished do
		budget.sleep(0)
	end
end

core.register_on_mapblocks_changed(budget.charged(function(keys)
	for key in pairs(keys) do
		mark_changed(key)
	end
	for i = #explained_blocks, 1, -1 do
		explained_blocks[i].explained = false
		explained_blocks[i] = nil
	end
end, "sight"))

---What is dug or placed by hand is copied at once, so that work in the same block cannot delay it.
---@param pos Pos
local function copy_cell(pos)
	terrain.exact(pos.x, pos.y, pos.z)
end
core.register_on_dignode(copy_cell)
core.register_on_placenode(copy_cell)

---@return Block? block The one that has been due for longest.
local function next_reread()
	local first, first_due = nil, budget.now()
	for block, due in pairs(rereads) do
		if due <= first_due then
			first, first_due = block, due
		end
	end
	return first
end

local rereader = budget.spawn(function()
	while true do
		local block = next_reread()
		if block then
			read(block, change_cell)
			budget.pause()
		else
			budget.sleep(0)
		end
	end
end)
rereader.phase = "sight"
rereader.share = SHARE

budget.every(CACHE_SECONDS, function()
	requested = {}
	for key, block in pairs(blocks) do
		if not block.used and not next(block.looks) then
			blocks[key] = nil
			rereads[block] = nil
		end
		block.used = false
	end
end)
