---The `R` records, which say where workers can walk. They are cached for each level, so all views share the work.
local reach_records = {}
overseer.reach_records = reach_records

local budget, grid = fortress.budget, fortress.grid
local band, arshift = bit.band, bit.arshift

local DEPTH_LIMIT = overseer.view_data.SLICES + 1
-- A level is not remade more often than this, however many views ask for it.
local MIN_AGE = 1
-- A level that took long to make is kept this many times as long, so that it cannot crowd out the work that it shows.
local COST_FACTOR = 2
local UNUSED_SECONDS = 30

---@class CachedReach
---@field texts table<integer, string> Its keys are the `grid.column` of each tile.
---@field revision number
---@field fresh_until number

---@type table<string, CachedReach>
local cache = {}

budget.every(UNUSED_SECONDS, function()
	for key, cached in pairs(cache) do
		if budget.now() >= cached.fresh_until + UNUSED_SECONDS then
			cache[key] = nil
		end
	end
end, "views")

---Returns one more than the levels down to a column's highest place that a worker can walk to, or 0.
---@param board JobBoard
---@param graph NavGraph
---@return integer
local function depth_at(board, graph, x, y, z)
	local least = 0
	for _, node in ipairs(graph.columns:get(x, z)) do
		local depth = y - node.y + 1
		local is_shown = board.staffed[node.region] and depth > 0 and depth <= DEPTH_LIMIT
		if is_shown and (least == 0 or depth < least) then
			least = depth
		end
	end
	return least
end

local depths = {}

---@param board JobBoard
---@param graph NavGraph
---@return string? body It is nil if workers can walk nowhere in the tile.
local function encode_tile(board, graph, tile_x, y, tile_z)
	local deepest = 0
	for i = 0, 255 do
		depths[i + 1] = depth_at(board, graph, tile_x * 16 + band(i, 15), y, tile_z * 16 + arshift(i, 4))
		deepest = math.max(deepest, depths[i + 1])
	end
	if deepest == 0 then
		return nil
	end
	return string.char(unpack(depths))
end

---@param board JobBoard
---@param graph NavGraph
---@param claim Box
---@param y integer
---@return table<integer, string>
local function encode_level(board, graph, claim, y)
	local texts = {}
	for z = arshift(claim.min.z, 4), arshift(claim.max.z, 4) do
		for x = arshift(claim.min.x, 4), arshift(claim.max.x, 4) do
			local body = encode_tile(board, graph, x, y, z)
			if body then
				texts[grid.column(x, z)] = overseer.records.new("R", x, y, z, body)
			end
			budget.pause()
		end
	end
	return texts
end

---Returns a level's records. Labour finds paths only through known cells, so they tell of no others. It may pause.
---@param fort Fortress
---@param y integer
---@return table<integer, string> texts Its keys are the `grid.column` of each tile.
function reach_records.get(fort, y)
	local board = labour.board(fort)
	local graph = board.graph
	if not graph then
		return {}
	end
	local key = ("%d:%d"):format(fort.id, y)
	local cached = cache[key]
	local revision = board:version()
	local began = budget.now()
	if cached then
		if cached.revision == revision or began < cached.fresh_until then
			return cached.texts
		end
		-- Other views use the old records while this one makes the new.
		cached.fresh_until = math.huge
	end
	local texts = encode_level(board, graph, fort.claim, y)
	local lifetime = math.max(MIN_AGE, (budget.now() - began) * COST_FACTOR)
	cache[key] = { texts = texts, revision = revision, fresh_until = budget.now() + lifetime }
	return texts
end
