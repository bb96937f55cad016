---Mods' tables as the wire has them.
local tables = {}
overseer.tables = tables

local S = fortress.S
local json, wire = overseer.json, overseer.wire

local ROW_LIMIT, TEXT_LIMIT = 256, 80
-- A search, a key or an action's text may have this many bytes.
tables.TYPED_LIMIT = 400
local TEMPLATE = '{"v":1,"t":"table","id":"%s","rows":[%s]}'
-- This much of a message is kept for what is not its rows.
local ENVELOPE_BYTES = 128

---Describes each table, without its rows.
---@return table[]
function tables.offered()
	local offered = {}
	for i, entry in ipairs(fortress.tables) do
		local definition = entry.definition
		offered[i] =
			{ id = entry.name, title = definition.title, columns = definition.columns, prompt = definition.prompt }
		for place, action in ipairs(definition.actions or {}) do
			offered[i].actions = offered[i].actions or {}
			offered[i].actions[place] = { id = action.id, title = action.title }
		end
	end
	return offered
end

---@param definition TableDefinition
---@param row TableRow
---@param language string
---@return string
local function encode_row(definition, row, language)
	local cells = {}
	for i = 1, #definition.columns do
		cells[i] = row[i] == nil and "" or json.cut(fortress.plain_text(tostring(row[i]), language), TEXT_LIMIT)
	end
	return json.encode({ cells = cells, pos = row.pos and vector.round(row.pos), key = row.key, item = row.item })
end

---The rows of a table that match a search. It may pause.
---@param definition TableDefinition
---@param fort Fortress
---@param player_name string
---@param search string
---@return TableRow[]
function tables.rows(definition, fort, player_name, search)
	local rows = definition.rows(fort, player_name, search)
	if definition.searches or search == "" then
		return rows
	end
	local kept, language = {}, fortress.language_of(player_name)
	for _, row in ipairs(rows) do
		local cells, is_match = {}, true
		for i = 1, #definition.columns do
			cells[i] = fortress.plain_text(tostring(row[i] or ""), language):lower()
		end
		for word in search:lower():gmatch("%S+") do
			is_match = is_match and table.concat(cells, " "):find(word, 1, true) ~= nil
		end
		kept[#kept + 1] = is_match and row or nil
		fortress.budget.pause()
	end
	return kept
end

---@param key any
---@param text any
---@return string? problem
function tables.check_typed(key, text)
	if type(key) ~= "string" or type(text) ~= "string" or math.max(#key, #text) > tables.TYPED_LIMIT then
		return S("An action needs a key and a text, each of at most @1 bytes", tables.TYPED_LIMIT)
	end
end

---Presses one of a table's buttons for a member. All of the request is outside input.
---@param player_name string
---@param request {id: any, action: any, key: any, text: any}
---@return boolean ok
---@return string reason
function tables.act(player_name, request)
	local key, text = request.key, request.text
	local problem = tables.check_typed(key, text)
	if problem then
		return false, problem
	elseif not fortress.of(player_name) then
		return false, S("You have no fortress")
	end
	for _, entry in ipairs(fortress.tables) do
		for _, action in ipairs(entry.name == request.id and entry.definition.actions or {}) do
			if action.id == request.action then
				return action.act(player_name, key, text)
			end
		end
	end
	return false, S("There is no such action")
end

---Encodes as many of a table's rows as fit in one message. It may pause.
---@param name string
---@param definition TableDefinition
---@param fort Fortress
---@param player_name string
---@param search string
---@return string
function tables.message(name, definition, fort, player_name, search)
	local texts, bytes = {}, ENVELOPE_BYTES
	local language = fortress.language_of(player_name)
	for i, row in ipairs(tables.rows(definition, fort, player_name, search)) do
		local text = encode_row(definition, row, language)
		bytes = bytes + #text + 1
		if i > ROW_LIMIT or bytes > wire.MESSAGE_LIMIT then
			break
		end
		texts[i] = text
		fortress.budget.pause()
	end
	return TEMPLATE:format(name, table.concat(texts, ","))
end
