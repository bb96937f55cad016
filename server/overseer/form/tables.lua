---The fallback form's page for mods' tables, such as the stocks.
local table_page = {}
overseer.table_page = table_page

local S = fortress.S
local tables = overseer.tables

local ROW_LIMIT = 256
local LEFT, WIDTH = 0.4, 19.2

---@class TablePage
---@field number integer Which table is shown.
---@field search string
---@field typed string
---@field keys (string|false)[] Those of the rows as they were last shown.
---@field key string? That of the chosen row.

---@return TablePage
function table_page.new()
	return { number = 1, search = "", typed = "", keys = {} }
end

---Lists the rows as one element. Its text is escaped here, since commas divide it.
---@param form FormState
---@param page TablePage
---@param definition TableDefinition
---@return string
local function rows_element(form, page, definition)
	local rows = tables.rows(definition, form.fort, form.player_name, page.search)
	local cells, columns, chosen = {}, {}, 1
	for i, heading in ipairs(definition.columns) do
		cells[i], columns[i] = core.formspec_escape(heading), "text,padding=2"
	end
	page.keys = {}
	for number = 1, math.min(#rows, ROW_LIMIT) do
		local row = rows[number]
		page.keys[number] = row.key or false
		chosen = row.key and row.key == page.key and number + 1 or chosen
		for i = 1, #definition.columns do
			table.insert(cells, core.formspec_escape(tostring(row[i] or "")))
		end
	end
	page.key = page.keys[chosen - 1] or nil
	local element = "tablecolumns[%s]table[%.2f,2.3;%.2f,8.2;row;%s;%d]"
	return element:format(table.concat(columns, ";"), LEFT, WIDTH, table.concat(cells, ","), chosen)
end

---@param put Put
---@param button fun(put: Put, x: number, y: number, width: number, name: string, label: string, is_chosen: any)
---@param form FormState
---@return string rows An element to add as it is.
function table_page.lay_out(put, button, form)
	local page = assert(form.table_page)
	local width = math.min(3, 15 / #fortress.tables)
	for i, entry in ipairs(fortress.tables) do
		button(put, LEFT + (i - 1) * width, 0.4, width - 0.1, "table_" .. i, entry.definition.title, i == page.number)
	end
	button(put, 15.45, 0.4, 4.15, "tables", S("Back to the map"))
	put("field[%.2f,1.35;8,0.65;words;;%s]field_close_on_enter[words;false]", LEFT, page.search)
	button(put, 8.5, 1.35, 2.5, "refresh", S("Search"))
	local definition = fortress.tables[page.number].definition
	local rows = rows_element(form, page, definition)
	if page.key and definition.prompt then
		put("field[%.2f,11.1;6,0.65;typed;%s;%s]", LEFT, definition.prompt, page.typed)
		put("field_close_on_enter[typed;false]")
	elseif definition.actions and not page.key then
		put("label[%.2f,11.4;%s]", LEFT, S("Choose a row to give an order."))
	end
	for i, action in ipairs(page.key and definition.actions or {}) do
		button(put, 6.5 + (i - 1) * 3.3, 11.1, 3.2, "press_" .. i, action.title)
	end
	put("textarea[%.2f,12.1;%.2f,1.1;;;%s]", LEFT, WIDTH, form.status)
	return rows
end

---Takes what has been typed, which comes with whichever field was used.
---@param page TablePage
---@param fields table<string, string>
function table_page.read_text(page, fields)
	page.search = (fields.words or page.search):sub(1, tables.TYPED_LIMIT)
	page.typed = (fields.typed or page.typed):sub(1, tables.TYPED_LIMIT)
end

---What the page's fields do, as in the form's other actions.
---@type table<string, fun(form: FormState, suffix: string, value: string)>
local actions = {}
table_page.actions = actions

function actions.tables(form)
	form.table_page = not form.table_page and fortress.tables[1] and table_page.new() or nil
	form.status = ""
end

function actions.table(form, suffix)
	if fortress.tables[tonumber(suffix)] then
		form.table_page = table_page.new()
		form.table_page.number = tonumber(suffix) --[[@as integer]]
	end
end

function actions.row(form, _, value)
	local page, event = form.table_page, core.explode_table_event(value)
	if page then
		page.key = page.keys[event.row - 1] or nil
	end
end

function actions.press(form, suffix)
	local page = form.table_page
	local entry = page and page.key and fortress.tables[page.number]
	local action = entry and (entry.definition.actions or {})[tonumber(suffix)]
	if page and entry and action then
		form:report(
			tables.act(form.player_name, { id = entry.name, action = action.id, key = page.key, text = page.typed })
		)
	end
end
