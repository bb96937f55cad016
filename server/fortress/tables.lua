---Tables that mods add to the planning interface.

---@class TableDefinition
---@field title string
---@field columns string[] The heading of each column.
---@field rows fun(fort: Fortress, player_name: string, search: string): TableRow[] It may run in a coroutine.
---@field searches boolean? `rows` sees to the search. Otherwise rows are kept that have each of its words.
---@field rank number? The lowest is listed first. The default is 100.
---@field prompt string? What the player is to type for an action.
---@field actions TableAction[]?

---A button for the rows that have a key.
---@class TableAction
---@field id string
---@field title string
---@field act fun(player_name: string, key: string, text: string): boolean, string The last two are outside input.

---A value for each column, in order.
---@class TableRow
---@field pos Pos? The place that the row is about.
---@field key string? What the table's actions know it by.
---@field item string? The item whose picture it has.

local TABLE_LIMIT, COLUMN_LIMIT, ACTION_LIMIT = 16, 8, 4

---@type {name: string, definition: TableDefinition}[]
fortress.tables = {}

local DEFAULT_RANK = 100

---Adds an entry after those whose definitions have no higher a rank.
---@param list {definition: {rank: number?}}[]
---@param entry {definition: {rank: number?}}
function fortress.insert_by_rank(list, entry)
	local place, rank = 1, entry.definition.rank or DEFAULT_RANK
	while list[place] and (list[place].definition.rank or DEFAULT_RANK) <= rank do
		place = place + 1
	end
	table.insert(list, place, entry)
end

---@param name string
---@param definition TableDefinition
function fortress.register_table(name, definition)
	fortress.expect.new_name(name, fortress.tables, "a table")
	assert(#fortress.tables < TABLE_LIMIT, ("there may be %d tables"):format(TABLE_LIMIT))
	assert(type(definition.title) == "string", "a table needs a title")
	assert(type(definition.rows) == "function", "a table needs a function for its rows")
	local count = #fortress.expect.list(definition.columns, fortress.expect.text)
	assert(count >= 1 and count <= COLUMN_LIMIT, ("a table has from 1 to %d columns"):format(COLUMN_LIMIT))
	assert(#(definition.actions or {}) <= ACTION_LIMIT, ("a table may have %d actions"):format(ACTION_LIMIT))
	for _, action in ipairs(definition.actions or {}) do
		local is_sound = type(action.id) == "string"
			and type(action.title) == "string"
			and type(action.act) == "function"
		assert(is_sound, "an action needs an id, a title and a function")
	end
	fortress.insert_by_rank(fortress.tables, { name = name, definition = definition })
end
