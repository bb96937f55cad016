---How a player gets items: by digging what the map generator places, and by the engine's recipes.
local sources = {}

-- Digging ground costs nothing, and each craft one more than its dearest ingredient.
local FEATURE_COST, ORE_COST = 1, 10

local landscape = dofile(core.get_modpath("fortress") .. "/games/landscape.lua")

---Every item that digging a node can give.
---@param def table
---@return string[]
function sources.drops(def)
	if def.drop == nil then
		return { def.name }
	elseif type(def.drop) ~= "table" then
		return { ItemStack(def.drop):get_name() }
	end
	local items = {}
	for _, choice in ipairs(def.drop.items or {}) do
		for _, item in ipairs(choice.items or {}) do
			items[#items + 1] = ItemStack(item):get_name()
		end
	end
	return items
end

---The items that can fill one place in a recipe.
---@param ingredient string An item, or `group:` and the groups that it must all be in.
---@return string[]
local function find_choices(ingredient)
	local groups = ingredient:match("^group:(.*)")
	if not groups then
		return { ItemStack(ingredient):get_name() }
	end
	local items, wanted = {}, groups:split(",")
	for item, def in pairs(core.registered_items) do
		local fits = true
		for _, group in ipairs(wanted) do
			fits = fits and (def.groups[group] or 0) ~= 0
		end
		if fits then
			items[#items + 1] = item
		end
	end
	return items
end

---@alias Recipe {output: string, places: string[][]}

---@return Recipe[]
local function list_recipes()
	local recipes, choices = {}, {}
	for item in pairs(core.registered_items) do
		for _, recipe in ipairs(item ~= "" and core.get_all_craft_recipes(item) or {}) do
			local places = {}
			for _, ingredient in pairs(recipe.items) do
				choices[ingredient] = choices[ingredient] or find_choices(ingredient)
				places[#places + 1] = choices[ingredient]
			end
			recipes[#recipes + 1] = { output = item, places = places }
		end
	end
	return recipes
end

---@param recipe Recipe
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
	local ground, costs, crafted = landscape.ground(), {}, {}
	for cost, nodes in pairs({ [0] = ground, [FEATURE_COST] = landscape.features(), [ORE_COST] = landscape.ores() }) do
		for node in pairs(nodes) do
			local def = core.registered_nodes[node]
			for _, item in ipairs(is_diggable(def) and sources.drops(def) or {}) do
				costs[item] = math.min(costs[item] or math.huge, cost)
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
				costs[recipe.output], is_settled = cost, false
			end
		end
	until is_settled
	return { ground = ground, costs = costs, crafted = crafted }
end

return sources
