---Sheets: what Inspect says of a thing that has been clicked, and what can be done with it. See docs/lua-api.md.

---@class Sheet
---@field title string
---@field subtitle string?
---@field item string? The item whose picture it has.
---@field pos Pos? Where the thing is.
---@field worker string? The id of the worker that it is about.
---@field colour string? That worker's.
---@field overlay string? The overlay whose note it makes needless.
---@field facts SheetFact[]?
---@field items table<string, integer>? What the thing holds, as counts by item string.
---@field items_title string?
---@field actions SheetAction[]?

---@alias SheetFact {label: string, text: string?, percent: number?}

---A button, or with `on` a switch.
---@class SheetAction
---@field id string
---@field title string
---@field act fun(reply: Reply, value: any) The value is a switch's new state, the typed text or a choice's id.
---@field role string? The least role that may use it. The default is manager.
---@field on boolean?
---@field group string? The heading of a switch.
---@field prompt string? What the player is to type first.
---@field text string? What the field starts with.
---@field choices {id: string, title: string}[]? What the player is to choose from first.

---@class SheetDefinition
---@field describe fun(fort: Fortress, key: any, player_name: string): Sheet? It gives nil if there is no such thing.
---@field find (fun(fort: Fortress, pos: Pos): string[])? The keys of what is in a cell. Without it, a key is a cell.
---@field rank number? The lowest is shown first. The default is 100.

---@alias SheetExtension fun(sheet: Sheet, fort: Fortress, key: any, player_name: string)

---@type {name: string, definition: SheetDefinition, extensions: SheetExtension[]}[]
fortress.sheets = {}

---@param name string
---@param definition SheetDefinition
function fortress.register_sheet(name, definition)
	fortress.expect.new_name(name, fortress.sheets, "a sheet")
	assert(type(definition.describe) == "function", "a sheet needs a function that describes it")
	fortress.insert_by_rank(fortress.sheets, { name = name, definition = definition, extensions = {} })
end

---@param name string
---@param extend SheetExtension It adds to the sheet's `facts` and `actions`.
function fortress.extend_sheet(name, extend)
	assert(type(extend) == "function", "a sheet is extended by a function")
	for _, entry in ipairs(fortress.sheets) do
		if entry.name == name then
			table.insert(entry.extensions, extend)
			return
		end
	end
	error("there is no sheet called " .. name)
end
