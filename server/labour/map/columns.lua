---Lists of things by x and z. Each z has a table of its own, because the collector goes through a table in one
---go, and one with thousands of entries would hold up a server step for milliseconds.
---@class Columns
---@field rows table<number, table<number, any[]>>
local Columns = {}
Columns.__index = Columns
labour.Columns = Columns

local NONE = {}

---@return Columns
function Columns.new()
	return setmetatable({ rows = {} }, Columns)
end

---@return any[] list In the order added. It is not to be changed.
function Columns:get(x, z)
	local row = self.rows[z]
	return row and row[x] or NONE
end

---@param value any
function Columns:add(x, z, value)
	local row = self.rows[z] or {}
	self.rows[z], row[x] = row, row[x] or {}
	table.insert(row[x], value)
end

---@param value any
function Columns:remove(x, z, value)
	local row = self.rows[z]
	table.remove(row[x], table.indexof(row[x], value))
	row[x] = row[x][1] and row[x] or nil
end
