---Counts the food that a fortress can spare.

---@class Larder
---@field stocks {food: Food, count: integer}[] The most nourishing is first, so bread is eaten before seed potatoes.
---@field points number

---Counts the food in the chests and on the workers, less what plans need.
---@param fort Fortress
---@return Larder
function needs.count_larder(fort)
	---@type Larder
	local larder = { stocks = {}, points = 0 }
	local needed = {}
	for _, need in ipairs(labour.list_needs(fort)) do
		needed[need.item] = (needed[need.item] or 0) + need.count
	end
	for item, held in pairs(fortress.stock.totals(fort)) do
		local food, count = needs.foods[item], held - (needed[item] or 0)
		if food and count > 0 then
			table.insert(larder.stocks, { food = food, count = count })
			larder.points = larder.points + count * food.points
		end
	end
	table.sort(larder.stocks, function(a, b)
		if a.food.points ~= b.food.points then
			return a.food.points > b.food.points
		end
		return a.food.item < b.food.item
	end)
	return larder
end

---For how many days a larder would feed some workers.
---@param larder Larder
---@param mouths integer
---@return number
function needs.days_of_food(larder, mouths)
	return larder.points / (needs.APPETITE * math.max(1, mouths))
end
