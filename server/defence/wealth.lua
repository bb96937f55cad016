---What a fortress is worth: its workers, what they and its chests hold, and what is built of precious things.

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

---@type table<string, number> By node name.
local built_values = {}

---Only what has been crafted counts, so ores do not.
---@param node Node
---@return number value It is 0 unless the node is made of something precious.
local function value_of_built(node)
	if not built_values[node.name] then
		local def = not node.natural and core.registered_nodes[node.name]
		local source = def and fortress.game.node_source(def) or nil
		built_values[node.name] = 0
		if source and value_of(source.item) > PLAIN_VALUE and core.get_all_craft_recipes(source.item) then
			built_values[node.name] = value_of(source.item) * source.count
		end
	end
	return built_values[node.name]
end

local list_valuables = fortress.sightings("valuables", function(node)
	return value_of_built(node) > 0
end, function() end)

---@param fort Fortress
---@return integer
function defence.wealth_of(fort)
	local wealth = WORKER_VALUE * #fort.workers
	for item, count in pairs(fortress.stock.totals(fort)) do
		wealth = wealth + count * value_of(item)
	end
	for _, pos in ipairs(list_valuables(fort)) do
		if fortress.grid.contains(fort.claim, pos.x, pos.y, pos.z) then
			wealth = wealth + value_of_built(fort.knowledge:node(pos.x, pos.y, pos.z))
		end
	end
	return math.floor(wealth + 0.5)
end
