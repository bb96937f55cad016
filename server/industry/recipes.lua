---The game's recipes, indexed by what they make and by what they take.
local recipes = {}
industry.recipes = recipes

-- A player's crafting grid is this wide and this high.
local SIDE = 3
recipes.SIDE = SIDE

---@class Recipe
---@field number integer
---@field output string
---@field is_cooked boolean
---@field slots table<integer, string> The ingredient in each place of the grid: an item, or `group:` and its groups.
---@field ingredients string[] Each of them once.
---@field is_salvage boolean? It breaks up a product for a part of what went into it.

---A recipe with an item chosen for each place, as the engine has confirmed it.
---@class Craft
---@field key string
---@field recipe Recipe
---@field is_cooked boolean
---@field slots table<integer, string>
---@field inputs table<string, integer>
---@field output string
---@field count integer
---@field returns table<string, integer> What comes back, such as an empty bucket.
---@field seconds number How long it cooks.

---@type table<string, Recipe[]> By the item that they make.
recipes.making = {}
---@type table<string, Recipe[]> By ingredient.
recipes.using = {}
---@type table<string, string[]> The items of each group ingredient.
recipes.members = {}
---@type table<string, string[]> The group ingredients that each item can stand for.
recipes.groups_of = {}
---@type string[] Every item, in order of name.
recipes.items = {}

---@param lists table<string, any[]>
---@param key string
---@param value any
local function append(lists, key, value)
	lists[key] = lists[key] or {}
	table.insert(lists[key], value)
end

---Tools are never ingredients, since they may be worn or named.
---@param item string
---@return boolean
local function may_be_used_up(item)
	return core.registered_items[item] ~= nil and not core.registered_tools[item]
end

---@param ingredient string
local function index_group(ingredient)
	recipes.members[ingredient] = {}
	for _, item in ipairs(fortress.items.fitting(ingredient)) do
		if may_be_used_up(item) then
			table.insert(recipes.members[ingredient], item)
			append(recipes.groups_of, item, ingredient)
		end
	end
end

---@param listed table As `core.get_all_craft_recipes` gives it.
---@return table<integer, string>? slots Nil if it does not fit a player's grid, or takes what is never used up.
local function lay_out(listed)
	local width = listed.width > 0 and listed.method == "normal" and listed.width or SIDE
	local slots = {}
	for place, ingredient in pairs(listed.items) do
		local row, column = math.floor((place - 1) / width), (place - 1) % width
		local is_group = ingredient:match("^group:")
		local name = is_group and ingredient or ItemStack(ingredient):get_name()
		if row >= SIDE or column >= SIDE or not (is_group or may_be_used_up(name)) then
			return nil
		end
		slots[row * SIDE + column + 1] = name
	end
	return next(slots) and slots
end

---@param recipe Recipe
local function index_recipe(recipe)
	for place = 1, SIDE * SIDE do
		local ingredient = recipe.slots[place]
		if ingredient and table.indexof(recipe.ingredients, ingredient) < 0 then
			table.insert(recipe.ingredients, ingredient)
			append(recipes.using, ingredient, recipe)
			if ingredient:match("^group:") and not recipes.members[ingredient] then
				index_group(ingredient)
			end
		end
	end
	append(recipes.making, recipe.output, recipe)
end

---The game's furnace is the plainest craftable node that is called so.
---@return string?
local function find_furnace()
	local best
	for _, item in ipairs(recipes.items) do
		local is_furnace = core.registered_nodes[item] and item:match(":.*furnace")
		if
			is_furnace
			and core.get_all_craft_recipes(item)
			and (not best or #item:match(":.*") < #best:match(":.*"))
		then
			best = item
		end
	end
	return best
end

function recipes.read()
	for item in pairs(core.registered_items) do
		-- The empty name is that of the hand.
		recipes.items[#recipes.items + 1] = item ~= "" and item or nil
	end
	table.sort(recipes.items)
	recipes.furnace = find_furnace()
	local number = 0
	for _, item in ipairs(recipes.items) do
		for _, listed in ipairs(core.get_all_craft_recipes(item) or {}) do
			local is_cooked = listed.method == "cooking"
			local slots = (listed.method == "normal" or (is_cooked and recipes.furnace)) and lay_out(listed)
			if slots then
				number = number + 1
				local recipe =
					{ number = number, output = item, is_cooked = is_cooked, slots = slots, ingredients = {} }
				index_recipe(recipe)
			end
		end
	end
end

---@param slots table<integer, string>
---@param is_cooked boolean
---@return table[] grid A stack for each place.
function recipes.grid(slots, is_cooked)
	local grid = {}
	for place = 1, is_cooked and 1 or SIDE * SIDE do
		grid[place] = ItemStack(slots[place] or "")
	end
	return grid
end

---Asks the engine what some items make.
---@param slots table<integer, string>
---@param is_cooked boolean
---@return {item: table, time: number, replacements: table[]} output
---@return table[] left What stays in the grid.
function recipes.ask_engine(slots, is_cooked)
	local output, decremented = core.get_craft_result({
		method = is_cooked and "cooking" or "normal",
		width = is_cooked and 1 or SIDE,
		items = recipes.grid(slots, is_cooked),
	})
	return output, decremented.items
end

-- Each question to the engine leaves about twenty stacks for Lua's collector, whose work cannot be paused.
---@type table<string, Craft> By key, for as long as a schedule has them.
local confirmed = setmetatable({}, { __mode = "v" })

---@param recipe Recipe
---@param slots table<integer, string> An item for each of its places.
---@return Craft? craft Nil if the engine makes something else of those items.
function recipes.confirm(recipe, slots)
	local inputs, words = {}, { tostring(recipe.number) }
	for place = 1, SIDE * SIDE do
		local item = slots[place]
		if item then
			inputs[item] = (inputs[item] or 0) + 1
			table.insert(words, item)
		end
	end
	local key = table.concat(words, " ")
	if confirmed[key] then
		return confirmed[key]
	end
	local output, left = recipes.ask_engine(slots, recipe.is_cooked)
	if output.item:get_name() ~= recipe.output then
		return nil
	end
	local returns = {}
	table.insert_all(left, output.replacements)
	for _, stack in ipairs(left) do
		if not stack:is_empty() then
			returns[stack:get_name()] = (returns[stack:get_name()] or 0) + stack:get_count()
		end
	end
	local craft = {
		key = key,
		recipe = recipe,
		is_cooked = recipe.is_cooked,
		slots = slots,
		inputs = inputs,
		output = recipe.output,
		count = output.item:get_count(),
		returns = returns,
		-- Even what cooks at once needs a fire.
		seconds = math.max(1, output.time),
	}
	confirmed[key] = craft
	return craft
end

---@param recipe Recipe
---@param choices table<string, string> The item for each group ingredient.
---@return Craft? craft Nil if the engine makes something else of those items.
function recipes.resolve(recipe, choices)
	local slots = {}
	for place, ingredient in pairs(recipe.slots) do
		slots[place] = choices[ingredient] or ingredient
	end
	return recipes.confirm(recipe, slots)
end

---How many of an input must be at hand to craft something a number of times. What comes back is used again.
---@param craft Craft
---@param item string
---@param times integer
---@return integer
function recipes.count_input(craft, item, times)
	local reused = math.min(craft.inputs[item], craft.returns[item] or 0)
	return (craft.inputs[item] - reused) * times + reused
end

---How many times, up to a limit, something can be crafted from what is at hand.
---@param craft Craft
---@param limit integer
---@param count_of fun(item: string): integer
---@return integer
function recipes.count_possible(craft, limit, count_of)
	for item in pairs(craft.inputs) do
		local reused = recipes.count_input(craft, item, 0)
		local each, spare = craft.inputs[item] - reused, count_of(item) - reused
		if spare < 0 then
			return 0
		elseif each > 0 then
			limit = math.min(limit, math.floor(spare / each))
		end
	end
	return limit
end
