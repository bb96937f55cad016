---How often workers have stood in each cell lately. Counts are kept, faded and saved in 16 by 16 patches of a level.

local budget, grid, store = fortress.budget, fortress.grid, fortress.store
local arshift, band = bit.arshift, bit.band

-- These are in labour seconds.
local HALF_LIFE, FADE_INTERVAL = 600, 15
-- Weights are in tenths of a visit. One that fades to under the minimum is forgotten.
local VISIT_WEIGHT, MIN_WEIGHT, MAX_WEIGHT = 10, 1, 31000
local PATCH_CELLS = 256
-- An overlay lists no more cells than this.
local CELL_LIMIT = 4096

---@class TrafficPatch
---@field key string Its storage key.
---@field weights number[] By cell, with x changing fastest.
---@field faded_at number The labour time to which it has faded.
---@field encode fun(): table

---The patches by fortress, level and column. False means that none is saved.
---Indices are offset to be positive, since LuaJIT does not compile look-ups in a table that mixes signs.
---@type table<Fortress, table<integer, table<integer, TrafficPatch|false>>>
local patches = {}

---@param data table
---@return number[]
local function decode(data)
	local weights = {}
	for weight in data.weights:gmatch("%S+") do
		table.insert(weights, math.min(fortress.expect.count(tonumber(weight)), MAX_WEIGHT))
	end
	assert(#weights == PATCH_CELLS, "it has the wrong number of cells")
	return weights
end

store.define("traffic", decode)

---@param fort Fortress
---@return string
local function storage_key(fort, x, y, z)
	return ("traffic:%d:%d,%d,%d"):format(fort.id, arshift(x, 4), y, arshift(z, 4))
end

---@param key string
---@param weights number[]
---@param now number
---@return TrafficPatch
local function new_patch(key, weights, now)
	local function encode()
		local whole = {}
		for i = 1, PATCH_CELLS do
			whole[i] = math.floor(weights[i])
		end
		return { weights = table.concat(whole, " ") }
	end
	return { key = key, weights = weights, faded_at = now, encode = encode }
end

---@param patch TrafficPatch
---@param now number
---@return boolean any_left
local function fade(patch, now)
	local weights = patch.weights
	local factor = 0.5 ^ ((now - patch.faded_at) / HALF_LIFE)
	local any_left = false
	for i = 1, PATCH_CELLS do
		local weight = weights[i] * factor
		if weight >= MIN_WEIGHT then
			weights[i] = weight
			any_left = true
		else
			weights[i] = 0
		end
	end
	patch.faded_at = now
	return any_left
end

---@param fort Fortress
---@param y integer
---@return table<integer, TrafficPatch|false>
local function patches_on_level(fort, y)
	if not patches[fort] then
		patches[fort] = {}
	end
	local levels = patches[fort]
	local index = y + 32768
	if not levels[index] then
		levels[index] = {}
	end
	return levels[index]
end

---A level is at most 4,096 patches wide, so each of its patches has a number of its own.
---@return integer
local function column_of(x, z)
	return (arshift(z, 4) + 2048) * 4096 + arshift(x, 4) + 2048
end

---Finds the patch that holds a cell, and fades it up to now.
---@param fort Fortress
---@return TrafficPatch|false
local function find_patch(fort, x, y, z)
	local level = patches_on_level(fort, y)
	local column = column_of(x, z)
	local patch = level[column]
	local now = labour.time()
	if patch == nil then
		local key = storage_key(fort, x, y, z)
		local weights = store.read(key, decode)
		level[column] = weights ~= nil and new_patch(key, weights, now)
	elseif patch and now - patch.faded_at >= FADE_INTERVAL then
		if fade(patch, now) then
			store.save_lazily(patch.key, patch.encode)
		else
			store.delete(patch.key)
			level[column] = false
		end
	end
	return level[column]
end

---@param fort Fortress
---@return TrafficPatch
local function add_patch(fort, x, y, z)
	local weights = {}
	for i = 1, PATCH_CELLS do
		weights[i] = 0
	end
	local patch = new_patch(storage_key(fort, x, y, z), weights, labour.time())
	patches_on_level(fort, y)[column_of(x, z)] = patch
	return patch
end

labour.register_on("step", function(worker)
	local pos = worker.record.pos
	local patch = find_patch(worker.fort, pos.x, pos.y, pos.z) or add_patch(worker.fort, pos.x, pos.y, pos.z)
	local i = band(pos.z, 15) * 16 + band(pos.x, 15) + 1
	patch.weights[i] = math.min(MAX_WEIGHT, patch.weights[i] + VISIT_WEIGHT)
	store.save_lazily(patch.key, patch.encode)
end)

---Adds x, z and the weight of each visited cell of a patch that lies in a rectangle.
---@param flat integer[]
---@param patch TrafficPatch
---@param x0 integer The patch's lowest x.
---@param z0 integer The patch's lowest z.
---@param rect Rect
local function add_cells(flat, patch, x0, z0, rect)
	local length = #flat
	for i = 1, PATCH_CELLS do
		local weight = patch.weights[i]
		if weight > 0 and length < 3 * CELL_LIMIT then
			local x, z = x0 + band(i - 1, 15), z0 + arshift(i - 1, 4)
			if grid.in_rect(rect, x, z) then
				flat[length + 1] = x
				flat[length + 2] = z
				flat[length + 3] = math.floor(weight + 0.5)
				length = length + 3
			end
		end
	end
end

fortress.register_overlay("traffic", function(fort, y, rect)
	local flat = {}
	for z0 = rect.z0 - band(rect.z0, 15), rect.z1, 16 do
		for x0 = rect.x0 - band(rect.x0, 15), rect.x1, 16 do
			local patch = find_patch(fort, x0, y, z0)
			if patch then
				add_cells(flat, patch, x0, z0, rect)
			end
			budget.pause()
		end
	end
	return flat
end)
