---Tables that mods add to the planning interface.

---@class TableDefinition
---@field title string
---@field columns string[] The heading of each column.
---@field rows fun(fort: Fortress, player_name: string): TableRow[] It may run in a coroutine.

---A value for each column, in order.
---@class TableRow
---@field pos Pos? The place that the row is about.

local TABLE_LIMIT, COLUMN_LIMIT = 16, 8

---@type {name: string, definition: TableDefinition}[]
fortress.tables = {}

---@param name string
---@param definition TableDefinition
function fortress.register_table(name, definition)
	fortress.expect.new_name(name, fortress.tables, "a table")
	assert(#fortress.tables < TABLE_LIMIT, ("there may be %d tables"):format(TABLE_LIMIT))
	assert(type(definition.title) == "string", "a table needs a title")
	assert(type(definition.rows) == "function", "a table needs a function for its rows")
	local count = #fortress.expect.list(definition.columns, fortress.expect.text)
	assert(count >= 1 and count <= COLUMN_LIMIT, ("a table has from 1 to %d columns"):format(COLUMN_LIMIT))
	table.insert(fortress.tables, { name = name, definition = definition })
end
