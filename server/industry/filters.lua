---Filters on stock chests. A filter is a list, with commas between, of words that items' titles have or of groups.
local filters = {}
industry.filters = filters

local S, P = fortress.S, fortress.P
local expect, item_search = fortress.expect, industry.item_search

local ENTRY_LIMIT = 8

---@alias Filter {pos: Pos, text: string}

---@return Filter
local function decode(data)
	return { pos = expect.position(data.pos), text = expect.text(data.text) }
end

local list_of, save = fortress.store.ledger("filters", decode)

---@param text string
---@return string[]
local function split(text)
	return text:gsub(";", ","):split(",")
end

---@param text string
---@return fun(item: string): boolean
local function compile(text)
	local entries, answers = split(text:lower()), {}
	local function test(item)
		for _, entry in ipairs(entries) do
			local words = item_search.words(entry)
			local is_tool = words[1] == "tool" and not words[2] and core.registered_tools[item]
			local is_food = words[1] == "food" and not words[2] and fortress.food.is_food(item)
			if
				is_tool
				or is_food
				or core.get_item_group(item, entry:trim()) > 0
				or (words[1] and item_search.matches(item, words))
			then
				return true
			end
		end
		return false
	end
	return function(item)
		if answers[item] == nil then
			answers[item] = test(item)
		end
		return answers[item]
	end
end

---@param fort Fortress
---@param pos Pos
---@return Filter?
function filters.at(fort, pos)
	for _, filter in ipairs(list_of(fort)) do
		if filter.pos == pos then
			return filter
		end
	end
end

---@type table<Chest, string> The text of the filter that each has been given.
local applied = setmetatable({}, { __mode = "k" })

---Gives each chest its filter, and forgets those of chests that have left the stock.
---@param fort Fortress
local function apply(fort)
	local list, is_in_use = list_of(fort), {}
	for _, chest in ipairs(fort.chests) do
		local filter = filters.at(fort, chest.pos)
		local text = filter and filter.text
		if applied[chest] ~= text then
			applied[chest] = text
			fortress.stock.set_filter(fort, chest, text and compile(text))
		end
		is_in_use[filter or false] = true
	end
	for i = #list, 1, -1 do
		if not is_in_use[list[i]] then
			table.remove(list, i)
			save(fort)
		end
	end
end

industry.schedule.register_on_round(apply)

---@param text string
---@return string? problem
local function check(text)
	if #split(text) > ENTRY_LIMIT then
		return P("A filter may list @1 thing", "A filter may list @1 things", ENTRY_LIMIT)
	end
	for _, entry in ipairs(split(text)) do
		local test, is_found = compile(entry), entry:trim() == ""
		for _, item in ipairs(industry.recipes.items) do
			is_found = is_found or test(item)
		end
		if not is_found then
			return S("No item or group is called @1", entry:trim())
		end
	end
end

---@param player_name string
---@param pos Pos?
---@param typed string With none, the chest takes anything again.
---@return boolean ok
---@return string reason
function filters.set(player_name, pos, typed)
	local fort, refusal = fortress.members.with_right(player_name, "manager")
	local text, problem = fortress.typed_name(typed)
	if not fort then
		return false, refusal
	elseif not pos or not fortress.stock.chest_at(fort, pos) then
		return false, S("There is no stock chest there")
	end
	problem = problem or check(assert(text))
	if problem then
		return false, problem
	end
	local list = list_of(fort)
	local index = table.indexof(list, filters.at(fort, pos))
	if index > 0 then
		table.remove(list, index)
	end
	local is_empty = not assert(text):find("[^%s,;]")
	list[#list + 1] = not is_empty and { pos = vector.copy(pos), text = text } or nil
	fortress.store.together(function()
		save(fort)
	end)
	apply(fort)
	return true, is_empty and S("The chest takes anything") or S("The chest takes only: @1", text)
end
