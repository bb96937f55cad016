---The cheapest way to each item from some sources. A recipe costs a little more than its dearest ingredient, so the
---ways that are found never go in a circle.
local costs = {}
industry.costs = costs

local budget, recipes = fortress.budget, industry.recipes

local CRAFTING_COST, COOKING_COST, INGREDIENT_COST = 1, 2, 0.1
local EMPTY = {}

---@class Ways
---@field cost table<string, number> By item or group ingredient.
---@field recipe table<string, Recipe> How each item is made. A source has none.
---@field choice table<string, string> The item for each group ingredient.

---@param recipe Recipe
---@param cost table<string, number>
---@return number
local function cost_of(recipe, cost)
	local dearest = 0
	for _, ingredient in ipairs(recipe.ingredients) do
		dearest = math.max(dearest, cost[ingredient] or math.huge)
	end
	return dearest + (recipe.is_cooked and COOKING_COST or CRAFTING_COST) + INGREDIENT_COST * #recipe.ingredients
end

---It may pause.
---@param items string[] Those that may be sources.
---@param source_cost fun(item: string): number?
---@param may_use fun(recipe: Recipe): any
---@return Ways
function costs.find_ways(items, source_cost, may_use)
	local ways = { cost = {}, recipe = {}, choice = {} }
	local cost, queue, is_queued = ways.cost, {}, {}
	local function lower(name, new_cost)
		if new_cost >= (cost[name] or math.huge) then
			return false
		end
		cost[name] = new_cost
		if not is_queued[name] then
			is_queued[name] = true
			table.insert(queue, name)
		end
		return true
	end
	for _, item in ipairs(items) do
		lower(item, source_cost(item) or math.huge)
		budget.pause()
	end
	for _, name in ipairs(queue) do
		is_queued[name] = nil
		for _, group in ipairs(recipes.groups_of[name] or EMPTY) do
			if lower(group, cost[name]) then
				ways.choice[group] = name
			end
		end
		for _, recipe in ipairs(recipes.using[name] or EMPTY) do
			if may_use(recipe) and lower(recipe.output, cost_of(recipe, cost)) then
				ways.recipe[recipe.output] = recipe
			end
			budget.pause()
		end
	end
	return ways
end

---All that could go into an item.
---@class Ancestry
---@field items string[] The item itself is the first.
---@field recipes table<Recipe, boolean>

---@type table<string, Ancestry>
local ancestries = setmetatable({}, { __mode = "v" })

---It may pause.
---@param target string
---@return Ancestry
function costs.ancestry(target)
	if ancestries[target] then
		return ancestries[target]
	end
	local ancestry, is_seen = { items = { target }, recipes = {} }, { [target] = true }
	local function add(name)
		if is_seen[name] then
			return
		end
		is_seen[name] = true
		if not recipes.members[name] then
			table.insert(ancestry.items, name)
		end
		for _, member in ipairs(recipes.members[name] or EMPTY) do
			add(member)
		end
	end
	for _, item in ipairs(ancestry.items) do
		for _, recipe in ipairs(recipes.making[item] or EMPTY) do
			if not recipe.is_salvage then
				ancestry.recipes[recipe] = true
				for _, ingredient in ipairs(recipe.ingredients) do
					add(ingredient)
				end
			end
		end
		budget.pause()
	end
	ancestries[target] = ancestry
	return ancestry
end
