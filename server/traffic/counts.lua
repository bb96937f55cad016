---How often workers have stood in each cell lately. Counts are kept, faded and saved in 16 by 16 patches of a level.

local budget, grid, store = fortress.budget, fortress.grid, fortress.store
local arshift, band = bit.arshift, bit.band

-- In labour seconds. Counts are in tenths of a visit, and one that fades to under the least is forgotten.
local HALF_LIFE, FADE_INTERVAL = 600, 15
local VISIT, LEAST, MOST = 10, 1, 31000
local CELL_LIMIT = 4096

---@class Counts
---@field name string Its storage key.
---@field weights number[] With x fastest.
---@field time number The labour time to which it has faded.
---@field encode fun(): table

---@type table<Fortress, table<number, Counts|false>>
local patches = {}

---@param data table
---@return number[]
local function decode(data)
	local weights = {}
	for weight in data.weights:gmatch("%S+") do
		weights[#weights + 1] = math.min(fortress.expect.count(tonumber(weight)), MOST)
	end
	assert(#weights == 256, "it has the wrong number of cells")
	return weights
end

store.define("traffic", decode)

---@param name string
---@param weights number[]
---@param now number
---@return Counts
local function new_patch(name, weights, now)
	local function encode()
		local whole = {}
		for i = 1, 256 do
			whole[i] = math.floor(weights[i])
		end
		return { weights = table.concat(whole, " ") }
	end
	return { name = name, weights = weights, time = now, encode = encode }
end

---@param patch Counts
---@param now number
---@return boolean any_left
local function fade(patch, now)
	local weights, factor, any = patch.weights, 0.5 ^ ((now - patch.time) / HALF_LIFE), false
	for i = 1, 256 do
		weights[i] = weights[i] * factor >= LEAST and weights[i] * factor or 0
		any = any or weights[i] > 0
	end
	patch.time = now
	return any
end

---The patch that holds a cell, faded up to now.
---@param fort Fortress
---@param is_needed boolean Makes one if there is none.
---@return Counts|false
local function patch_at(fort, x, y, z, is_needed)
	patches[fort] = patches[fort] or {}
	local key, now = grid.key(arshift(x, 4), y, arshift(z, 4)), labour.board(fort).clock
	local patch = patches[fort][key]
	if patch and now - patch.time >= FADE_INTERVAL then
		if fade(patch, now) then
			store.save_lazily(patch.name, patch.encode)
		else
			store.delete(patch.name)
			patch = false
		end
	end
	if patch == nil or (is_needed and not patch) then
		local name = ("traffic:%d:%d,%d,%d"):format(fort.id, arshift(x, 4), y, arshift(z, 4))
		local weights = store.read(name, decode) or is_needed and grid.zeros(256)
		patch = weights and new_patch(name, weights, now)
	end
	patches[fort][key] = patch
	return patch
end

labour.register_on("step", function(worker)
	local pos = worker.record.pos
	local patch = patch_at(worker.fort, pos.x, pos.y, pos.z, true) --[[@as Counts]]
	local i = band(pos.z, 15) * 16 + band(pos.x, 15) + 1
	patch.weights[i] = math.min(MOST, patch.weights[i] + VISIT)
	store.save_lazily(patch.name, patch.encode)
end)

fortress.register_overlay("traffic", function(fort, y, rect)
	local flat, count = {}, 0
	for z0 = rect.z0 - band(rect.z0, 15), rect.z1, 16 do
		for x0 = rect.x0 - band(rect.x0, 15), rect.x1, 16 do
			local patch = patch_at(fort, x0, y, z0, false)
			for i = 1, patch and 256 or 0 do
				local x, z, weight = x0 + band(i - 1, 15), z0 + arshift(i - 1, 4), patch and patch.weights[i]
				if weight > 0 and count < 3 * CELL_LIMIT and grid.in_rect(rect, x, z) then
					flat[count + 1], flat[count + 2], flat[count + 3], count = x, z, math.floor(weight + 0.5), count + 3
				end
			end
			budget.pause()
		end
	end
	return flat
end)
