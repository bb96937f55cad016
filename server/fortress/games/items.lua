---What the game's definitions say of where items come from, and of which can fill a place in a recipe.
local items = {}

---@param def table A node's.
---@return string[] possible Every item that digging it can give.
---@return string[] sure Those that it always gives, whatever the tool.
function items.drops(def)
	if type(def.drop) ~= "table" then
		local only = { def.drop ~= "" and ItemStack(def.drop or def.name):get_name() or nil }
		return only, only
	end
	local possible, sure = {}, {}
	for _, choice in ipairs(def.drop.items or {}) do
		local is_sure = (choice.rarity or 1) <= 1 and not choice.tools and not choice.tool_groups
		for _, item in ipairs(choice.items or {}) do
			local name = ItemStack(item):get_name()
			table.insert(possible, name)
			sure[#sure + 1] = is_sure and name or nil
		end
	end
	return possible, sure
end

---@type table<string, string[]>?
local by_group

---@return table<string, string[]>
local function index_groups()
	local index = {}
	for item, def in pairs(core.registered_items) do
		for group in pairs(def.groups or {}) do
			index[group] = index[group] or {}
			-- The empty name is that of the hand.
			index[group][#index[group] + 1] = item ~= "" and item or nil
		end
	end
	return index
end

---Call it only once every mod has loaded.
---@param ingredient string An item, or `group:` and the groups that it must all be in.
---@return string[] fitting The items that can fill that place in a recipe, in order of name.
function items.fitting(ingredient)
	local groups = ingredient:match("^group:(.*)")
	if not groups then
		return { ItemStack(ingredient):get_name() }
	end
	by_group = by_group or index_groups()
	local wanted, fitting = groups:split(","), {}
	for _, item in ipairs(by_group[wanted[1]] or {}) do
		local fits = true
		for _, group in ipairs(wanted) do
			fits = fits and core.get_item_group(item, group) ~= 0
		end
		fitting[#fitting + 1] = fits and item or nil
	end
	table.sort(fitting)
	return fitting
end

return items
