---Which items are raw materials, how hard each is to come by, and so which are too rare to use up unasked.
local sources = {}
industry.sources = sources

local drops, recipes = fortress.items.drops, industry.recipes

-- What a raw material costs: one that the fortress knows where to get, any other of the land, one that lies about or
-- drops by chance, one from elsewhere (such as a mob), and a rare ore. Crafting adds far less than lies between these.
local KNOWN, COMMON, SCATTERED, FOUND, RARE = 1e3, 2e3, 1e4, 1e5, 1e6
-- An ore is rare if the commonest is more than this many times as dense.
local RARE_RATIO = 6

---@alias Method "chop"|"vein"|"dig"|"harvest"

---@type table<string, {method: Method, items: string[]}> What digging each of the land's nodes is sure to give.
sources.nodes = {}
---@type table<string, number>
local raw_costs = {}
---@type table<string, number> What each item costs when it is made from raw materials.
local base_costs = {}

---@param items string[]
---@param cost number
local function add_raw(items, cost)
	for _, item in ipairs(items) do
		-- Variants have longer names than the plain thing.
		raw_costs[item] = math.min(raw_costs[item] or math.huge, cost + #item / 1000)
	end
end

---@param name string
---@param method Method
---@param cost number
local function add_node(name, method, cost)
	local possible, sure = drops(core.registered_nodes[name])
	sources.nodes[name] = { method = method, items = sure }
	add_raw(sure, cost)
	add_raw(possible, math.max(cost, SCATTERED))
end

---Whether an ore lies in the game's ordinary stone, wherever that is.
---@param ore table
---@return boolean
local function is_in_stone(ore)
	local stone = core.registered_nodes.mapgen_stone
	for _, rock in ipairs(type(ore.wherein) == "table" and ore.wherein or { ore.wherein }) do
		local group = rock:match("^group:(.*)")
		if
			not stone
			or core.registered_nodes[rock] == stone
			or (group and core.get_item_group(stone.name, group) > 0)
		then
			return not ore.biomes
		end
	end
	return false
end

---@return table<string, number> densities The share of the stone that each ore takes, where it is commonest.
local function measure_ores()
	local densities = {}
	for _, ore in pairs(core.registered_ores) do
		local def, density = core.registered_nodes[ore.ore], math.huge
		if ore.ore_type == "scatter" then
			density = is_in_stone(ore) and (ore.clust_num_ores or 1) / (ore.clust_scarcity or 1) or 0
		end
		if def then
			densities[def.name] = math.max(densities[def.name] or 0, density)
		end
	end
	return densities
end

local function add_ores()
	local densities, ground, commonest = measure_ores(), fortress.landscape.ground(), 0
	for name, density in pairs(densities) do
		-- Games scatter soil and rock too, and far more thickly than any ore.
		local is_ore = density < math.huge and select(2, drops(core.registered_nodes[name]))[1] ~= name
		if is_ore and not ground[name] then
			commonest = math.max(commonest, density)
		end
	end
	for name, density in pairs(densities) do
		add_node(name, "vein", density * RARE_RATIO < commonest and RARE or COMMON)
	end
end

local function add_land()
	for name in pairs(fortress.landscape.features()) do
		add_raw(drops(core.registered_nodes[name]), SCATTERED)
	end
	add_ores()
	for name in pairs(fortress.landscape.ground()) do
		add_node(name, "dig", COMMON)
	end
	for _, item in ipairs(recipes.items) do
		local is_node, is_hidden =
			core.registered_nodes[item], core.get_item_group(item, "not_in_creative_inventory") > 0
		if is_node and core.get_item_group(item, "tree") > 0 and not recipes.making[item] then
			add_node(item, "chop", COMMON)
		elseif is_node and fortress.game.crop(item) then
			add_node(item, "harvest", COMMON)
		end
		-- An ore's own node is no easier to come by than what it drops.
		if not (recipes.making[item] or is_hidden or raw_costs[item] or sources.nodes[item]) then
			add_raw({ item }, FOUND)
		end
	end
end

---Whether a recipe undoes another, at a loss or not. Unpacking one block into its ingots does not count.
---@param recipe Recipe
---@return boolean
local function is_salvage(recipe)
	local product, first_place = recipe.ingredients[1], next(recipe.slots)
	local is_unpacking = not recipe.is_cooked and not next(recipe.slots, first_place)
	if is_unpacking or recipe.ingredients[2] or sources.base_cost(product) <= sources.base_cost(recipe.output) then
		return false
	end
	for _, other in ipairs(recipes.making[product] or {}) do
		for _, ingredient in ipairs(other.ingredients) do
			if ingredient == recipe.output or table.indexof(recipes.members[ingredient] or {}, recipe.output) > 0 then
				return true
			end
		end
	end
	return false
end

function sources.read()
	add_land()
	base_costs = industry.costs.find_ways(recipes.items, function(item)
		return raw_costs[item]
	end, function()
		return true
	end).cost
	for _, list in pairs(recipes.making) do
		for _, recipe in ipairs(list) do
			recipe.is_salvage = is_salvage(recipe)
		end
	end
end

---@param item string
---@return number
function sources.base_cost(item)
	return base_costs[item] or FOUND
end

---@param item string
---@param is_known any Whether the fortress knows where to get it.
---@return number? cost Nil unless it is a raw material.
function sources.raw_cost(item, is_known)
	local cost = raw_costs[item]
	if cost and is_known and cost < SCATTERED then
		return cost - COMMON + KNOWN
	end
	return cost
end

---An item goes only into what is at least as rare.
---@param item string
---@return integer rarity It is 0 for what the land gives, 1 for what comes from elsewhere, and 2 for a rare ore's.
function sources.rarity(item)
	local cost = sources.base_cost(item)
	return (cost >= FOUND and 1 or 0) + (cost >= RARE and 1 or 0)
end
