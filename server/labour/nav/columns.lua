---Lists of things by x and z, in chunks of 16 by 16 columns. The collector goes through a table in one go, so one
---table for all columns would hold up a server step for milliseconds.
---@class Columns
---@field chunks table<integer, any[][]>
local Columns = {}
Columns.__index = Columns
labour.Columns = Columns

local arshift, band = bit.arshift, bit.band

local EMPTY = {}

---@return integer
local function chunk_key(x, z)
	return (arshift(z, 4) + 4096) * 8192 + arshift(x, 4) + 4096
end

---@return integer
local function index_in_chunk(x, z)
	return band(z, 15) * 16 + band(x, 15) + 1
end

---@return Columns
function Columns.new()
	return setmetatable({ chunks = {} }, Columns)
end

---@return any[] list It is in the order of adding, and is not to be changed.
function Columns:get(x, z)
	local chunk = self.chunks[chunk_key(x, z)]
	if not chunk then
		return EMPTY
	end
	return chunk[index_in_chunk(x, z)]
end

---Whether anything has ever been added to the chunk that holds a column.
---@return boolean
function Columns:has_chunk(x, z)
	return self.chunks[chunk_key(x, z)] ~= nil
end

---@param value any
function Columns:add(x, z, value)
	local chunk = self.chunks[chunk_key(x, z)]
	if not chunk then
		chunk = {}
		for i = 1, 256 do
			chunk[i] = EMPTY
		end
		self.chunks[chunk_key(x, z)] = chunk
	end
	local index = index_in_chunk(x, z)
	if chunk[index] == EMPTY then
		chunk[index] = { value }
	else
		table.insert(chunk[index], value)
	end
end

---@param value any
function Columns:remove(x, z, value)
	local column = self:get(x, z)
	table.remove(column, table.indexof(column, value))
	if not column[1] then
		self.chunks[chunk_key(x, z)][index_in_chunk(x, z)] = EMPTY
	end
end
