---A binary heap that gives the lowest rank first. A value may be in it more than once.
---@class Heap
---@field size integer
---@field values any[]
---@field ranks number[]
local Heap = {}
Heap.__index = Heap
labour.Heap = Heap

---@return Heap
function Heap.new()
	return setmetatable({ size = 0, values = {}, ranks = {} }, Heap)
end

---@param value any
---@param rank number
function Heap:push(value, rank)
	local values, ranks = self.values, self.ranks
	self.size = self.size + 1
	local i = self.size
	while i > 1 do
		local parent = bit.rshift(i, 1)
		if ranks[parent] <= rank then
			break
		end
		values[i], ranks[i] = values[parent], ranks[parent]
		i = parent
	end
	values[i], ranks[i] = value, rank
end

---@return any value It is nil when the heap is empty.
---@return number rank
function Heap:pop()
	if self.size == 0 then
		return nil, 0
	end
	local values, ranks = self.values, self.ranks
	local first, first_rank = values[1], ranks[1]
	local last, last_rank = values[self.size], ranks[self.size]
	local size = self.size - 1
	self.size = size
	local i = 1
	while i * 2 <= size do
		local child = i * 2
		if child < size and ranks[child + 1] < ranks[child] then
			child = child + 1
		end
		if ranks[child] >= last_rank then
			break
		end
		values[i], ranks[i] = values[child], ranks[child]
		i = child
	end
	values[i], ranks[i] = last, last_rank
	return first, first_rank
end
