---How a player gets items: by digging what the map generator places, and by the engine's recipes.
local sources = {}

-- Digging ground costs nothing, and each craft one more than its dearest ingredient.
local FEATURE_COST, ORE_COST = 1, 10

local items, landscape = fortress.items, fortress.landscape

---@alias ListedRecipe {output: string, places: string[][]}

---@return ListedRecipe[]
local function list_recipes()
	local recipes, choices = {}, {}
	for item in pairs(core.registered_items) do
		-- The empty name is that of the hand, which nothing makes.
		if item ~= "" then
			for _, recipe in ipairs(core.get_all_craft_recipes(item) or {}) do
				local places = {}
				for _, ingredient in pairs(recipe.items) do
					choices[ingredient] = choices[ingredient] or items.fitting(ingredient)
					table.insert(places, choices[ingredient])
				end
				table.insert(recipes, { output = item, places = places })
			end
		end
	end
	return recipes
end

---@param recipe ListedRecipe
---@param costs table<string, number>
---@return number
local function cost_of(recipe, costs)
	local dearest = 0
	for _, choices in ipairs(recipe.places) do
		local cheapest = math.huge
		for _, item in ipairs(choices) do
			cheapest = math.min(cheapest, costs[item] or math.huge)
		end
		dearest = math.max(dearest, cheapest)
	end
	return dearest + 1
end

---@class Sources
---@field ground table<string, boolean> The nodes that the land is made of.
---@field costs table<string, number> For each item that can be traced back to the land, how far it is from there.
---@field crafted table<string, boolean> Items that have a recipe, wherever its ingredients come from.

---@param is_diggable fun(def: table): boolean
---@return Sources
function sources.trace(is_diggable)
	local ground = landscape.ground()
	local costs, crafted = {}, {}
	for cost, nodes in pairs({ [0] = ground, [FEATURE_COST] = landscape.features(), [ORE_COST] = landscape.ores() }) do
		for node in pairs(nodes) do
			local def = core.registered_nodes[node]
			if is_diggable(def) then
				for _, item in ipairs(items.drops(def)) do
					costs[item] = math.min(costs[item] or math.huge, cost)
				end
			end
		end
	end
	local recipes = list_recipes()
	repeat
		local is_settled = true
		for _, recipe in ipairs(recipes) do
			local cost = cost_of(recipe, costs)
			crafted[recipe.output] = true
			if cost < (costs[recipe.output] or math.huge) then
				costs[recipe.output] = cost
				is_settled = false
			end
		end
	until is_settled
	return { ground = ground, costs = costs, crafted = crafted }
end

return sources
