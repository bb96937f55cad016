---Mods' tables as the wire has them.
local tables = {}
overseer.tables = tables

local json, wire = overseer.json, overseer.wire

local ROW_LIMIT, TEXT_LIMIT = 256, 80
local TEMPLATE = '{"v":1,"t":"table","id":"%s","rows":[%s]}'
-- This much of a message is kept for what is not its rows.
local ENVELOPE_BYTES = 128

---Describes each table, without its rows.
---@return table[]
function tables.offered()
	local offered = {}
	for i, entry in ipairs(fortress.tables) do
		offered[i] = { id = entry.name, title = entry.definition.title, columns = entry.definition.columns }
	end
	return offered
end

---@param definition TableDefinition
---@param row TableRow
---@return string
local function encode_row(definition, row)
	local cells = {}
	for i = 1, #definition.columns do
		cells[i] = row[i] == nil and "" or json.cut(tostring(row[i]), TEXT_LIMIT)
	end
	return json.encode({ cells = cells, pos = row.pos and vector.round(row.pos) })
end

---Encodes as many of a table's rows as fit in one message. It may pause.
---@param name string
---@param definition TableDefinition
---@param fort Fortress
---@param player_name string
---@return string
function tables.message(name, definition, fort, player_name)
	local texts, bytes = {}, ENVELOPE_BYTES
	for i, row in ipairs(definition.rows(fort, player_name)) do
		local text = encode_row(definition, row)
		bytes = bytes + #text + 1
		if i > ROW_LIMIT or bytes > wire.MESSAGE_LIMIT then
			break
		end
		texts[i] = text
		fortress.budget.pause()
	end
	return TEMPLATE:format(name, table.concat(texts, ","))
end
