---Finds out from the game what is fit to eat, and how nourishing it is.

---@class Food
---@field item string
---@field points number What it gives a player, in hit points or hunger points.
---@field container string? What is left once it is eaten.

-- A player has no more points than this to restore.
local MOST_POINTS = 20
-- Games poison players from callbacks that cannot be read, and say nowhere what is rare, so names must tell.
local UNFIT_WORDS = table.key_value_swap({
	"poison",
	"poisoned",
	"poisonous",
	"toxic",
	"rotten",
	"gold",
	"golden",
	"enchanted",
	"diamond",
	"mese",
})

---Whether the engine itself defines a function, as it does those that `core.item_eat` makes.
---@param callback any
---@return boolean
local function is_builtin(callback)
	return type(callback) == "function"
		and debug.getinfo(callback, "S").source:find(core.get_builtin_path(), 1, true) ~= nil
end

---Reads the arguments of `core.item_eat` from its callback. A mod's own callback might do anything, so is not called.
---@param item string
---@param callback any
---@return any points
---@return any container
local function read_item_eat(item, callback)
	if not is_builtin(callback) then
		return nil, nil
	end
	local do_item_eat = core.do_item_eat
	local points, container
	rawset(core, "do_item_eat", function(hp_change, replace_with_item)
		points, container = hp_change, replace_with_item
	end)
	pcall(callback, ItemStack(item), {}, { type = "nothing" })
	rawset(core, "do_item_eat", do_item_eat)
	return points, container
end

---@param def table
---@return any points
---@return any container
local function read_nourishment(def)
	for _, field in ipairs({ "on_use", "on_secondary_use" }) do
		local points, container = read_item_eat(def.name, def[field])
		if points then
			return points, container
		end
	end
	-- In the MineClone games, what can be eaten when full is eaten for its effect.
	if def.groups.eatable and not def.groups.can_eat_when_full then
		return def.groups.eatable, def._mcl_eat_replace_with
	end
	return nil, nil
end

---@param def table
---@return boolean
local function is_unfit(def)
	for word in def.name:match("[^:]*$"):gmatch("%l+") do
		if UNFIT_WORDS[word] then
			return true
		end
	end
	local game_hunger = rawget(_G, "mcl_hunger")
	local effects = game_hunger and game_hunger.registered_foods and game_hunger.registered_foods[def.name]
	if effects and effects.poisontime then
		return true
	end
	-- The foods that potions are brewed from are all poisonous or rare.
	return def.type == "tool" or def._mcl_eat_effect ~= nil or core.get_item_group(def.name, "brewitem") > 0
end

---@param def table
---@return Food?
local function describe(def)
	local points, container = read_nourishment(def)
	if type(points) ~= "number" or points <= 0 or is_unfit(def) then
		return nil
	end
	local stack = ItemStack(container)
	local is_left = not stack:is_empty() and stack:is_known()
	return { item = def.name, points = math.min(points, MOST_POINTS), container = is_left and stack:to_string() or nil }
end

---@type table<string, Food> By item name. A named item's string is longer, so it is not found here.
needs.foods = {}

-- Other mods may change items until they have all loaded, and this still comes before any work.
core.after(0, function()
	for name, def in pairs(core.registered_items) do
		if def.on_use or def.groups.eatable or def.on_secondary_use ~= core.item_secondary_use then
			needs.foods[name] = describe(def)
		end
	end
end)

---The points of food that a worker eats in a day.
needs.APPETITE = fortress.setting("needs_appetite", 5, 0, 100)

---Whether workers get hungry in this world.
---@return boolean
function needs.has_hunger()
	return needs.APPETITE > 0 and next(needs.foods) ~= nil and not needs.is_creative()
end
