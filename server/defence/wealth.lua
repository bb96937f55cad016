---What a fortress is worth: its workers, and what they and its chests hold.

local WORKER_VALUE, PLAIN_VALUE = 20, 0.05
-- No game says what is precious, so an item is judged by the words of its name.
local VALUES = {
	bronze = 2,
	copper = 2,
	iron = 2,
	steel = 2,
	tin = 2,
	gold = 10,
	diamond = 20,
	emerald = 20,
	mese = 20,
	netherite = 20,
}
local SIZES = { block = 9, fragment = 1 / 9, nugget = 1 / 9 }

---@type table<string, number> By item name.
local values = {}

---@param item string An item string.
---@return number
local function value_of(item)
	local name = item:match("^%S*")
	if not values[name] then
		local value, size = nil, 1
		for word in name:match("[^:]*$"):gsub("block", "_block"):gmatch("%l+") do
			value = value or VALUES[word]
			size = SIZES[word] or size
		end
		values[name] = value and value * size or PLAIN_VALUE
	end
	return values[name]
end

---@param fort Fortress
---@return integer
function defence.wealth_of(fort)
	local wealth = WORKER_VALUE * #fort.workers
	for item, count in pairs(fortress.stock.totals(fort)) do
		wealth = wealth + count * value_of(item)
	end
	return math.floor(wealth + 0.5)
end
