---A binary heap, the lowest rank first. A value may be in it more than once.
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
	local values, ranks, i = self.values, self.ranks, self.size + 1
	self.size = i
	while i > 1 do
		local parent = bit.rshift(i, 1)
		if ranks[parent] <= rank then
			break
		end
		values[i], ranks[i], i = values[parent], ranks[parent], parent
	end
	values[i], ranks[i] = value, rank
end

---@return any value Nil when it is empty.
---@return number rank
function Heap:pop()
	local values, ranks, size = self.values, self.ranks, self.size - 1
	if size < 0 then
		return nil, 0
	end
	local first, first_rank, last, last_rank, i = values[1], ranks[1], values[size + 1], ranks[size + 1], 1
	while i * 2 <= size do
		local child = i * 2
		if child < size and ranks[child + 1] < ranks[child] then
			child = child + 1
		end
		if ranks[child] >= last_rank then
			break
		end
		values[i], ranks[i], i = values[child], ranks[child], child
	end
	values[i], ranks[i], self.size = last, last_rank, size
	return first, first_rank
end
