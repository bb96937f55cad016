---Which of the game's foods are fit for workers to eat.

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

---@type table<string, Food> By item name. A named item's string is longer, so it is not found here.
needs.foods = {}

-- Other mods may change items until they have all loaded, and this still comes before any work.
core.after(0, function()
	for name, def in pairs(core.registered_items) do
		local points, container = fortress.food.nourishment(name)
		if points and not is_unfit(def) then
			needs.foods[name] = { item = name, points = math.min(points, MOST_POINTS), container = container }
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
