---Finds items by what a player types: a name such as `default:wood`, or words of a title in any order and case.
local item_search = {}
industry.item_search = item_search

local S = fortress.S
local recipes = industry.recipes

local TEXT_LIMIT, NAMED_LIMIT = 200, 3

---@alias SearchWords {[integer]: string, language: string?}

---@param text string
---@param language string? Titles in it match too.
---@return SearchWords words They are in lower case, and lack the ending of a plural.
function item_search.words(text, language)
	local words = { language = language ~= "en" and language or nil }
	for word in text:sub(1, TEXT_LIMIT):lower():gmatch("%S+") do
		table.insert(words, #word > 3 and (word:gsub("e?s$", "")) or word)
	end
	return words
end

---@param item string
---@param words SearchWords
---@return boolean
function item_search.matches(item, words)
	local text = fortress.nodes.title(item):lower() .. " " .. item
	if words.language then
		text = text .. " " .. fortress.plain_text(fortress.nodes.label(item), words.language):lower()
	end
	for _, word in ipairs(words) do
		if not text:find(word, 1, true) then
			return false
		end
	end
	return true
end

---The items that a player could come by and that match some words.
---@param words SearchWords
---@return string[]
function item_search.list(words)
	local items = {}
	for _, item in ipairs(recipes.items) do
		local is_listed = recipes.making[item] or core.get_item_group(item, "not_in_creative_inventory") == 0
		items[#items + 1] = is_listed and item_search.matches(item, words) and item or nil
		fortress.budget.pause()
	end
	return items
end

---@param text string
---@param language string
---@return string? item
---@return string problem
function item_search.find(text, language)
	local words = item_search.words(text, language)
	local name = text:trim():lower()
	name = core.registered_aliases[name] or name
	if not words[1] then
		return nil, S("Name an item")
	elseif core.registered_items[name] then
		return name, ""
	end
	local function is_exact(title)
		return table.concat(item_search.words(title), " ") == table.concat(words, " ")
	end
	local items, exact = item_search.list(words), {}
	for _, item in ipairs(items) do
		local translated = fortress.plain_text(fortress.nodes.label(item), language)
		exact[#exact + 1] = (is_exact(fortress.nodes.title(item)) or is_exact(translated)) and item or nil
	end
	items = exact[1] and exact or items
	if #items == 1 then
		return items[1], ""
	elseif #items == 0 then
		return nil, S("The game has no item of that name")
	end
	local names = {}
	for i = 1, math.min(#items, NAMED_LIMIT) do
		-- Only its name tells an item from another of the same title.
		names[i] = exact[1] and items[i] or fortress.nodes.label(items[i])
	end
	return nil, S("That could be any of @1 items, such as @2", #items, table.concat(names, ", "))
end

---Gives a standing order from text such as "10 wooden doors". With no number, it is for one.
---@param player_name string
---@param mode "make"|"keep"
---@param text string
---@param workshop Pos?
---@return boolean ok
---@return string reason
function item_search.order(player_name, mode, text, workshop)
	local count, name = text:match("^%s*(%d+)%s+(.*)$")
	if text:match("^%s*[^%s%d%p]") then
		count, name = 1, text
	elseif not count then
		return false, S("Give a number and an item, such as: 10 torches")
	end
	local item, problem = item_search.find(name, fortress.language_of(player_name))
	if not item then
		return false, problem
	end
	return industry.order(player_name, { mode = mode, item = item, count = tonumber(count), workshop = workshop })
end
