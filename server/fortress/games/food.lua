---What the game counts as food, and what eating it gives.
local food = {}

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
local function read_definition(def)
	if not (def.on_use or def.groups.eatable or def.on_secondary_use ~= core.item_secondary_use) then
		return nil, nil
	end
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

---@param item string
---@return number? points What eating it gives a player, in hit points or hunger points. Nil unless that is a gain.
---@return string? container What is left once it is eaten.
function food.nourishment(item)
	local def = core.registered_items[item]
	if not def or not def.groups then
		return nil, nil
	end
	local points, container = read_definition(def)
	if type(points) ~= "number" or points <= 0 then
		return nil, nil
	end
	local stack = ItemStack(container)
	return points, not stack:is_empty() and stack:is_known() and stack:to_string() or nil
end

---Whether an item nourishes, or has a group such as `food`, `food_flour` or `eatable`.
---@param item string
---@return boolean
function food.is_food(item)
	local def = core.registered_items[item]
	for group, rating in pairs(def and def.groups or {}) do
		if rating > 0 and (group == "food" or group == "eatable" or group:match("^food_")) then
			return true
		end
	end
	return food.nourishment(item) ~= nil
end

return food
