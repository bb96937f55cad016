---What workers burn in a furnace: coal, then logs, then planks. They burn nothing else that has been made.
local fuel = {}
industry.fuel = fuel

local sources = industry.sources

---@type string[] The best first.
fuel.items = {}
---@type table<string, number>
fuel.seconds = {}

---@param item string
---@param is_mined table<string, boolean>
---@return integer? rank
local function rank_of(item, is_mined)
	if is_mined[item] or core.get_item_group(item, "coal") > 0 then
		return 1
	elseif core.get_item_group(item, "tree") > 0 then
		return 2
	elseif core.get_item_group(item, "wood") > 0 then
		return 3
	end
end

function fuel.read()
	local is_mined, ranks = {}, {}
	for _, source in pairs(sources.nodes) do
		for _, item in ipairs(source.method == "vein" and source.items or {}) do
			is_mined[item] = true
		end
	end
	for _, item in ipairs(industry.recipes.items) do
		local rank = rank_of(item, is_mined)
		local seconds = rank and core.get_craft_result({ method = "fuel", width = 1, items = { ItemStack(item) } }).time
		if rank and seconds > 0 and sources.rarity(item) < 2 then
			table.insert(fuel.items, item)
			fuel.seconds[item], ranks[item] = seconds, rank
		end
	end
	table.sort(fuel.items, function(a, b)
		if ranks[a] ~= ranks[b] then
			return ranks[a] < ranks[b]
		end
		return a < b
	end)
end

---The fuel that is easiest to get more of. Trees stand in the open and grow again, so they count as nearer than coal.
---@param known table<string, any> The raw materials that the fortress knows where to get.
---@return string?
function fuel.easiest(known)
	local best, least = nil, math.huge
	for _, item in ipairs(fuel.items) do
		local cost = sources.raw_cost(item, known[item]) or math.huge
		cost = cost - (core.get_item_group(item, "tree") > 0 and 1 or 0)
		if cost < least then
			best, least = item, cost
		end
	end
	return best
end
