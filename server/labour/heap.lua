---A binary heap of tables, the lowest `rank` first.
local heap = {}
labour.heap = heap

---@param items table[]
---@param item {rank: number}
function heap.push(items, item)
	local i = #items + 1
	while i > 1 do
		local parent = math.floor(i / 2)
		if items[parent].rank <= item.rank then
			break
		end
		items[i], i = items[parent], parent
	end
	items[i] = item
end

---@param items table[]
---@return table?
function heap.pop(items)
	local first, last = items[1], table.remove(items)
	local count, i = #items, 1
	while i * 2 <= count do
		local child = i * 2
		if child < count and items[child + 1].rank < items[child].rank then
			child = child + 1
		end
		if items[child].rank >= last.rank then
			break
		end
		items[i], i = items[child], child
	end
	if count > 0 then
		items[i] = last
	end
	return first
end
