---Fills a recipe's group ingredients with several kinds of item, where the kind that was chosen runs short.
local mixing = {}
industry.mixing = mixing

local budget, recipes = fortress.budget, industry.recipes

---@alias Portion {craft: Craft, times: integer}

---@class Mix
---@field plain Craft It has one kind of item for each group.
---@field stand_ins table<string, string[]> By group ingredient, the other items that are held, the best first.
---@field spare table<string, integer> How many are left of the items that can fill those groups.

---@param mix Mix
---@return table<integer, string> slots
---@return string? stand_in The last that it has put in.
local function fill_slots(mix)
	local slots, used, last = {}, {}, nil
	local function is_left(item)
		return (used[item] or 0) < mix.spare[item]
	end
	for place = 1, recipes.SIDE ^ 2 do
		local item, stand_ins = mix.plain.slots[place], mix.stand_ins[mix.plain.recipe.slots[place]]
		for _, other in ipairs(stand_ins and not is_left(item) and stand_ins or {}) do
			if is_left(other) then
				item, last = other, other
				break
			end
		end
		if item then
			slots[place], used[item] = item, (used[item] or 0) + 1
		end
	end
	return slots, last
end

---Takes a craft's inputs from what is spare, for as long as the same items would fill its places.
---@param spare table<string, integer>
---@param craft Craft
---@param limit integer
---@return integer times
local function use_spare(spare, craft, limit)
	for item, count in pairs(craft.inputs) do
		if (spare[item] or 0) > 0 then
			limit = math.min(limit, math.max(1, math.floor(spare[item] / count)))
		end
	end
	for item, count in pairs(craft.inputs) do
		spare[item] = spare[item] and spare[item] - count * limit
	end
	return limit
end

---@param plain Craft
---@param stand_ins table<string, string[]>
---@param count_spare fun(item: string): integer
---@return Mix
local function new_mix(plain, stand_ins, count_spare)
	local mix = { plain = plain, stand_ins = {}, spare = {} }
	for place, ingredient in pairs(plain.recipe.slots) do
		local chosen = plain.slots[place]
		-- What comes back from a craft does not run short.
		if stand_ins[ingredient] and stand_ins[ingredient][1] and not plain.returns[chosen] then
			mix.stand_ins[ingredient], mix.spare[chosen] = stand_ins[ingredient], count_spare(chosen)
			for _, item in ipairs(stand_ins[ingredient]) do
				mix.spare[item] = count_spare(item)
			end
		end
	end
	return mix
end

---Splits a number of crafts into those that use stand-ins and those that do not. It may pause.
---@param plain Craft
---@param times integer
---@param stand_ins table<string, string[]> By group ingredient.
---@param count_spare fun(item: string): integer
---@param refused table<string, any> The keys of crafts that may not be done.
---@return Portion[] portions Each makes what the plain craft does, and as many of it.
function mixing.split(plain, times, stand_ins, count_spare, refused)
	local mix, portions, plain_times = new_mix(plain, stand_ins, count_spare), {}, times
	while times > 0 and next(mix.spare) do
		local slots, stand_in = fill_slots(mix)
		local craft = stand_in and recipes.confirm(plain.recipe, slots)
		if not stand_in then
			times = times - use_spare(mix.spare, plain, times)
		elseif craft and craft.count == plain.count and not refused[craft.key] then
			local number = use_spare(mix.spare, craft, times)
			table.insert(portions, { craft = craft, times = number })
			times, plain_times = times - number, plain_times - number
		else
			mix.spare[stand_in] = 0
		end
		budget.pause()
	end
	if plain_times > 0 then
		table.insert(portions, 1, { craft = plain, times = plain_times })
	end
	return portions
end
